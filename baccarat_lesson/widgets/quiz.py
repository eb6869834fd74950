"""A set round of questions, as a lesson asks them."""

import secrets
from collections.abc import Sequence
from html import escape
from typing import Any

from ..draw.parts import box, button, pip, say
from ..draw.scene import picture
from ..teach.practice import Feedback
from ..teach.rounds import Round
from .asking import Asking


class Quizzing(Asking):
    """Asks a round that a seed deals, so that it can be taken up again from a bookmark."""

    round: Round | None = None

    def deal(self, seed: int) -> Round:
        raise NotImplementedError

    def resume(self, seed: int | None = None, given: Sequence[str] = (), help: str = "") -> None:
        """With nothing to go on from, a new round begins."""
        self._seed = secrets.randbelow(10**9) if seed is None else seed
        self.round = self.deal(self._seed)
        self.round.retrace(given)
        self.begin(self.round)
        self._help = help or self._help

    def bookmark(self) -> list[Any] | None:
        if not self.round or self.round.finished:
            return None
        given = [call.given for calls in self.results for call in calls]
        # Help that has been seen still counts against the coup that is on the table.
        done = self.feedback and not self.question.follow_up()
        return [self._seed, given, "" if done else self._help]

    def do_again(self) -> None:
        self.resume()

    @property
    def results(self) -> list[list[Feedback]]:
        return self.round.results if self.round else []

    def ending(self) -> str:
        right = sum(all(call.correct for call in calls) for calls in self.results)
        missed = [call for calls in self.results for call in calls if not call.correct]
        advice = "Look over what you missed, then try again." if missed else "Carry on when ready."
        self.said = f"{right} of {len(self.results)} right. {advice}"
        again = button("Again, with new cards", "again", key="a")
        return box(
            "ending",
            box("felt score", f"<p><b>{right} of {len(self.results)}</b> right</p>"),
            box("body", box("row", say(advice), again), box("pair", *map(self.missed, missed))),
        )


class Quiz(Quizzing):
    """`only` names spots or groups of a skill. `help` is "offered", "chart" (shown) or "none"."""

    def __init__(
        self,
        skill: str,
        only: Sequence[str] = (),
        count: int | None = None,
        help: str = "offered",
        seed: int | None = None,
    ) -> None:
        if help not in ("offered", "chart", "none"):
            raise ValueError(f'help must be "offered", "chart" or "none", not {help!r}.')
        self.helps, self.chart_shown = help != "none", help == "chart"
        self._asks, self.about = (skill, only, count), (skill, only, count, help, seed)
        self.resume(seed)
        self.title = f"{self._count} {'coups to call' if skill == 'coup' else 'questions'}"
        super().__init__()

    def deal(self, seed: int) -> Round:
        dealt = Round(*self._asks, self.record, seed, self.house)
        self._count = len(dealt.spots)
        return dealt

    def answered(self, feedback: Feedback) -> None:
        if self.practice.finished and self.page_running:
            self.record.note("finished", self.page_running)

    def still(self) -> str:
        return picture(Round(*self._asks, seed=1, house=self.house).next())

    def above(self) -> str:
        moods = ["blank"] * self._count
        for place, calls in enumerate(self.results):
            if not all(call.correct for call in calls):
                moods[place] = "wrong"
            elif calls and not calls[-1].question.follow_up():
                moods[place] = "right"
        where = f"<strong>{len(self.results)} of {self._count}</strong>"
        pips = f'<div class="bl-pips" aria-hidden="true">{"".join(map(pip, moods))}</div>'
        return box("row head", f"<p>{where} · {escape(self.learner.name)}</p>", pips)
