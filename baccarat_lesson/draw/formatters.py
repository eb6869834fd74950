"""How the package's objects draw themselves in a notebook, all in one place."""

from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote

from ..game.cards import Card, Hand
from ..game.coup import Coup
from ..game.roads import Roads
from ..game.tableau import Tableau
from ..teach.checking import Note
from ..teach.diagnosis import Diagnosis
from ..teach.judging import Verdict
from ..teach.questions import Question
from ..teach.sample import SIZE, Sample
from . import cards
from .chart import chart
from .figures import Figure
from .parts import box, panel, say, start_button, tally
from .roads import board
from .scene import diagnosed, picture
from .verdicts import verdict_panel


def _coup(coup: Coup) -> str:
    steps = "".join(f"<li>{say(step.reason, f'{step.call}.')}</li>" for step in coup.steps[4:])
    return panel(box("felt", cards.image(cards.finished(coup))), box("body", f"<ol>{steps}</ol>"))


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
    return panel(box("felt", tally(counts)), box("body", about))


FORMATTERS: dict[type, Callable[[Any], str]] = {
    Card: lambda card: cards.image(cards.spread([card])),
    Hand: lambda hand: cards.image(cards.hand(hand)),
    Coup: _coup,
    Tableau: lambda tableau: panel(box("felt", chart(tableau))),
    Question: lambda question: panel(picture(question), say(question.prompt), kind="bare"),
    Diagnosis: lambda diagnosis: panel(diagnosed(diagnosis)),
    Figure: lambda figure: figure.html,
    Verdict: verdict_panel,
    Roads: lambda roads: panel(box("felt", board(roads, "big_road", 24))),
    Note: _note,
    Sample: _sample,
}


def register(shell: Any) -> None:
    for kind, formatter in FORMATTERS.items():
        shell.display_formatter.formatters["text/html"].for_type(kind, formatter)
