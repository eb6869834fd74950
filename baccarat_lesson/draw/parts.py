"""The small pieces of HTML that pages and widgets share. Text is escaped; markup is not."""

from html import escape

from ..teach.diagnosis import Diagnosis
from ..teach.questions import Question
from ..teach.syllabus import PAGES
from . import cards


def box(kind: str, *markup: str) -> str:
    classes = " ".join(f"bl-{name}" for name in kind.split())
    return f'<div class="{classes}">{"".join(markup)}</div>'


def panel(*markup: str, kind: str = "") -> str:
    return box(f"panel {kind}", *markup)


def say(text: str, lead: str = "", then: str = "") -> str:
    """A paragraph: an optional bold lead, the text, then any markup."""
    bold = f"<strong>{escape(lead)}</strong> " if lead else ""
    return f"<p>{bold}{escape(text)}{f' {then}' if then else ''}</p>"


def link(page: str) -> str:
    # Every page is one folder deep, so the same path serves from all of them.
    return f'<a href="../{PAGES[page].path}">{escape(PAGES[page].title)}</a>'


def button(
    label: str, do: str, value: object = "", key: str = "", kind: str = "", off: bool = False
) -> str:
    """A widget's button. `key` lists its shortcuts, of which the first is shown."""
    first = key.split()[0] if key else ""
    shown = {"ArrowRight": "→", "ArrowLeft": "←"}.get(first, first.capitalize())
    hint = f' <kbd aria-hidden="true">{shown}</kbd>' if key and shown != label else ""
    keys = f' aria-keyshortcuts="{key}"' if key else ""
    disabled = ' aria-disabled="true"' if off else ""
    classes = "".join(f" bl-{name}" for name in kind.split())
    return (
        f'<button type="button" class="bl-button{classes}" data-do="{do}" '
        f'data-value="{escape(str(value))}"{keys}{disabled}>{escape(label)}{hint}</button>'
    )


def tabs(label: str, do: str, options: dict[str, str], chosen: str) -> str:
    """A row of buttons, of which one is chosen. `options` gives each value its words."""
    buttons = (
        button(words, do, value, kind="tab chosen" if value == chosen else "tab").replace(
            ">", f' aria-pressed="{str(value == chosen).lower()}">', 1
        )
        for value, words in options.items()
    )
    return box("row options", say(label) if label else "", *buttons)


def meter(share: float, words: str) -> str:
    return f'<progress value="{share:.3f}" max="1" aria-label="{words}"></progress>'


def field(
    label: str,
    do: str,
    value: str,
    submit: str,
    example: str = "",
    amount: bool = False,
    off: bool = False,
) -> str:
    """A line to type in. One for an `amount` takes the focus, and leaves letters as shortcuts."""
    extra = "disabled" if off else 'inputmode="decimal" class="bl-onward"' if amount else ""
    return (
        f'<form class="bl-row" data-do="{do}"><label>{escape(label)} <input data-do="{do}" {extra} '
        f'value="{escape(value)}" placeholder="{example}" maxlength="200" autocomplete="off" '
        f'spellcheck="false"></label><button class="bl-button" data-value="{do}" '
        f"{'disabled' if off else ''}>{submit}</button></form>"
    )


def start_button(label: str, kind: str = "") -> str:
    """A button that runs the whole notebook. It needs no kernel, so it works before one starts."""
    command = 'data-commandlinker-command="baccarat-lesson:start"'
    return f'<button class="bl-button bl-{kind or "plain"}" {command}>{label}</button>'


def picture(question: Question, scored: bool = False, new: tuple[int, int] = (0, 0)) -> str:
    """A question's cards as SVG."""
    if not question.banker:
        return cards.hand(question.player, scored, new[0])
    return cards.table(question.player, question.banker, scored, new)


def worked(question: Question) -> str:
    """A question with its answer and the reason."""
    answer = say(question.explanation, question.caption)
    return box("worked", cards.image(picture(question, scored=True)), answer)


def diagnosed(diagnosis: Diagnosis) -> str:
    return box(
        "diagnosis",
        say(diagnosis.message, "One rule to fix.", f"See {link(diagnosis.lesson)}."),
        box("pair", *map(worked, diagnosis.contrast)),
    )
