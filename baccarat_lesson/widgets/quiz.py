"""A lesson's short round of questions."""

from collections.abc import Sequence
from functools import partial
from html import escape

from ..draw.parts import box, button, say
from ..draw.scene import picture
from ..teach.rounds import Round
from .asking import Asking


class Quiz(Asking):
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
        self.chart_allowed = self.hints_allowed = help != "none"
        self.chart_shown = help == "chart"
        self.open_record()
        self._deal = partial(Round, skill, only, count, house=self.house)
        self.do_again("", seed)
        unit = "coups to call" if skill == "coup" else "questions"
        self.title = f"{len(self.round.spots)} {unit}"
        super().__init__()

    def do_again(self, _: str, seed: int | None = None) -> None:
        self.round = self._deal(self.record, seed)
        self.begin(self.round)

    def do_answer(self, given: str) -> None:
        waiting = self._waiting
        super().do_answer(given)
        if waiting and self.round.finished and self.record and self.page_running:
            self.record.note("finished", self.page_running)

    def still(self) -> str:
        return picture(self._deal(seed=1).next())

    def above(self) -> str:
        results, count = self.round.results, len(self.round.spots)
        pips = ""
        for place in range(count):
            calls = results[place] if place < len(results) else []
            missed = not all(call.correct for call in calls)
            done = calls and not calls[-1].question.follow_up()
            mood, sign = ("wrong", "✗") if missed else ("right", "✓") if done else ("blank", "")
            pips += f'<span class="bl-pip bl-{mood}">{sign}</span>'
        where = f"<p><strong>{len(results)} of {count}</strong> · {escape(self.learner.name)}</p>"
        return box("row head", where, f'<div class="bl-pips" aria-hidden="true">{pips}</div>')

    def ending(self) -> str:
        results = self.round.results
        right = sum(all(call.correct for call in calls) for calls in results)
        missed = [call for calls in results for call in calls if not call.correct]
        advice = (
            "Look over what you missed, then try again." if missed else "Carry on down the page."
        )
        self.said = f"{right} of {len(results)} right. {advice}"
        again = button("Again, with new cards", "again", key="a")
        return box(
            "ending",
            box("felt score", f"<p><b>{right} of {len(results)}</b> right</p>"),
            box("body", box("row", say(advice), again), box("pair", *map(self.missed, missed))),
        )
