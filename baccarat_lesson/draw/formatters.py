"""How the package's objects draw themselves in a notebook, all in one place."""

from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote

from ..game.cards import Card, Hand
from ..game.coup import Coup
from ..game.tableau import Tableau
from ..teach.checking import Note
from ..teach.diagnosis import Diagnosis
from ..teach.judging import Status, Verdict
from ..teach.questions import Question
from ..teach.sample import SIZE, Sample
from . import cards
from .accounts import figures
from .chart import chart
from .figures import Figure
from .parts import box, diagnosed, link, panel, picture, say, start_button

_HEADLINES = {
    Status.PASSED: ("right", "✓ Passed."),
    Status.WRONG: ("wrong", "✗ Not yet."),
    Status.NOT_ATTEMPTED: ("blank", "Not attempted."),
    Status.TIMED_OUT: ("wrong", "✗ Timed out."),
}


def _coup(coup: Coup) -> str:
    table = cards.image(cards.finished(coup))
    steps = "".join(f"<li>{say(step.reason, f'{step.call}.')}</li>" for step in coup.steps[4:])
    return panel(box("felt", table), box("body", f"<ol>{steps}</ol>"))


def _verdict(verdict: Verdict) -> str:
    mood, headline = _HEADLINES[verdict.status]
    case, figure, text = verdict.case, "", say(verdict.message, headline)
    if case:
        scored = bool(verdict.expected) or verdict.status == Status.PASSED
        figure = cards.image(picture(case, scored))
        if case.shoe:
            figure += say(", ".join(map(str, case.shoe)), "Next in the shoe:")
    if verdict.expected:
        text = say(
            f"For these cards the answer is “{verdict.expected}”; yours is “{verdict.actual}”.",
            headline,
        )
        text += say(verdict.message)
    for place, wrong in enumerate(verdict.misconceptions):
        text += say(wrong.says, "Or:" if place else "Likely cause:", f"See {link(wrong.lesson)}.")
    if verdict.trouble:
        text += box("problem", say(verdict.trouble))
    if verdict.status != Status.PASSED:
        ladder = ""
        for rung, hint in reversed(list(enumerate(verdict.exercise.hints, start=1))):
            ladder = f"<details><summary>Hint {rung}</summary>{say(hint)}{ladder}</details>"
        text += ladder + start_button("Check my answer")
    return panel(box("pair body", figure and box("worked", figure), box("text", text)), kind=mood)


def _note(note: Note) -> str:
    code = f"<pre>{escape(note.code)}</pre>" if note.code else ""
    again = start_button("Run again")
    return panel(box("body", say("", note.title), *map(say, note.lines), code, again), kind="blank")


def _sample(sample: Sample) -> str:
    counts = {
        "Player won": sample.wins["player"],
        "Banker won": sample.wins["banker"],
        "Ties": sample.wins["tie"],
        "Repeats": sample.repeats,
        "Changes": sample.changes,
    }
    download = (
        f'<a download="my-sample.csv" href="data:text/csv,{quote(sample.csv, safe=",")}">'
        "Download every coup as a CSV file</a>"
    )
    about = say(f"{SIZE} coups for “{sample.name}”.", then=download)
    return panel(box("felt", figures(counts, [counts.values()])), box("body", about))


FORMATTERS: dict[type, Callable[[Any], str]] = {
    Card: lambda card: cards.image(cards.spread([card])),
    Hand: lambda hand: cards.image(cards.hand(hand)),
    Coup: _coup,
    Tableau: lambda tableau: panel(box("felt", chart(tableau))),
    Question: lambda question: cards.image(picture(question)) + say(question.prompt),
    Diagnosis: lambda diagnosis: panel(diagnosed(diagnosis)),
    Figure: lambda figure: figure.html,
    Verdict: _verdict,
    Note: _note,
    Sample: _sample,
}


def register(shell: Any) -> None:
    for kind, formatter in FORMATTERS.items():
        shell.display_formatter.formatters["text/html"].for_type(kind, formatter)
