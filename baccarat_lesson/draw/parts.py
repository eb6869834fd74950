"""The small pieces of HTML that pages and widgets share. Text is escaped; markup is not."""

from collections.abc import Iterable, Mapping, Set
from html import escape

from ..teach.syllabus import PAGES


def _classes(kind: str) -> str:
    return " ".join(f"bl-{name}" for name in kind.split())


def box(kind: str, *markup: str) -> str:
    return f'<div class="{_classes(kind)}">{"".join(markup)}</div>'


def panel(*markup: str, kind: str = "") -> str:
    return box(f"panel {kind}", *markup)


def say(text: str, lead: str = "", then: str = "") -> str:
    """A paragraph: an optional bold lead, the text, then any markup."""
    bold = f"<strong>{escape(lead)}</strong> " if lead else ""
    return f"<p>{bold}{escape(text)}{f' {then}' if then else ''}</p>"


def link(page: str, kind: str = "") -> str:
    styled = f' class="{_classes(kind)}"' if kind else ""
    # Every page is one folder deep, so the same path serves from all of them.
    return f'<a{styled} href="../{PAGES[page].path}">{escape(PAGES[page].title)}</a>'


def see(lesson: str, page: str = "") -> str:
    """Points to a lesson, unless that is the `page` that the reader is on."""
    return "" if lesson == page else f"See {link(lesson)}."


def button(
    label: str,
    do: str,
    value: object = "",
    key: str = "",
    kind: str = "",
    off: bool = False,
    more: str = "",
) -> str:
    """`key` lists its shortcuts, of which the first is shown. `more` holds other attributes."""
    first = key.split()[0] if key else ""
    shown = {"ArrowRight": "→", "ArrowLeft": "←"}.get(first, first.capitalize())
    hint = f' <kbd aria-hidden="true">{shown}</kbd>' if key and shown != label else ""
    keys = f' aria-keyshortcuts="{key}"' if key else ""
    disabled = ' aria-disabled="true"' if off else ""
    return (
        f'<button type="button" class="{_classes(f"button {kind}")}"{more} data-do="{do}" '
        f'data-value="{escape(str(value))}"{keys}{disabled}>{escape(label)}{hint}</button>'
    )


def next_button(after: object, ready: bool, label: str = "Next") -> str:
    """Once `ready`, it takes the focus. `after` tells it from the one that came before."""
    keys = "Space Enter ArrowRight PageDown"  # A presenter's clicker sends PageDown.
    return button(label, "next", after, keys, "primary onward" if ready else "", off=not ready)


def tabs(
    label: str, do: str, options: Iterable[str], chosen: str | Set[str], then: str = ""
) -> str:
    """A row of buttons, of which one or a set is chosen. `options` may map values to words."""
    pressed = {chosen} if isinstance(chosen, str) else chosen
    buttons = []
    for value in options:
        words = options[value] if isinstance(options, Mapping) else value
        state = f' aria-pressed="{"true" if value in pressed else "false"}"'
        buttons.append(button(words, do, value, kind="tab", more=state))
    return box("row options", say(label) if label else "", *buttons, then)


def meter(share: float, words: str) -> str:
    return f'<progress value="{share:.3f}" max="1" aria-label="{words}"></progress>'


def entry(label: str, name: str, value: str, more: str = "") -> str:
    """A box to type in. What it holds goes, under `name`, with whichever button is pressed."""
    return (
        f'<label class="bl-row">{escape(label)} <input name="{name}" value="{escape(value)}" '
        f'maxlength="200" autocomplete="off" spellcheck="false" {more}></label>'
    )


def form(do: str, submit: str, *entries: str, kind: str = "", off: bool = False) -> str:
    """Boxes in which Enter presses the button. Its action is given what the first one holds."""
    send = f'<button class="{_classes(f"button {kind}")}" data-value="{do}"'
    send += f"{' disabled' if off else ''}>{submit}</button>"
    return f'<form class="bl-row" data-do="{do}">{"".join(entries)}{send}</form>'


def upload(label: str, do: str, many: bool = False) -> str:
    chooser = f'<input type="file" class="bl-aloud" data-do="{do}"{" multiple" if many else ""}>'
    return f'<label class="bl-button">{escape(label)}{chooser}</label>'


def start_button(label: str, kind: str = "") -> str:
    """A button that runs the whole notebook. It needs no kernel, so it works before one starts."""
    command = 'data-commandlinker-command="baccarat-lesson:start"'
    return f'<button class="bl-button bl-{kind or "plain"}" {command}>{label}</button>'


def print_button(label: str, kind: str = "primary") -> str:
    """Prints the view's "paper", and nothing else on the page."""
    return button(label, "print", kind=kind)


def pip(mood: str, words: str = "", optional: bool = False) -> str:
    """A dot for one question or exercise: "right", "wrong" or "blank"."""
    sign = {"right": "✓", "wrong": "✗"}.get(mood, "\xa0")
    label = f' role="img" title="{words}" aria-label="{words}"' if words else ""
    kind = _classes(f"pip {mood} {'optional' if optional else ''}")
    return f'<span class="{kind}"{label}>{sign}</span>'


def heading(text: str, level: int = 2) -> str:
    return f"<h{level}>{escape(text)}</h{level}>"


def blanks(*labels: str) -> str:
    """Lines to write on."""
    return box("blanks", *(f"<p>{escape(label)}</p>" for label in labels))


def table(heads: Iterable[str], rows: Iterable[Iterable[object]], kind: str = "figures") -> str:
    """A table whose first column names its rows. "figures" align right, and "rules" left."""
    head = "".join(f'<th scope="col">{escape(h)}</th>' if h else "<td></td>" for h in heads)
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>'
        + "".join(f"<td>{escape(str(cell))}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    head = head and f"<thead><tr>{head}</tr></thead>"
    return f'<table class="{_classes(kind)}">{head}<tbody>{body}</tbody></table>'


def tally(figures: Mapping[str, object]) -> str:
    """A few figures side by side, each under its name."""
    return table(figures, [figures.values()], "figures tally")
