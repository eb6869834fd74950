"""Exercises whose answer is a figure or a fact, rather than what some cards do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import isclose
from typing import Any

from .answers import read_figures, read_word
from .functions import run_once
from .judging import Exercise, Status, Stop, Verdict, attempted
from .sample import Sample


@dataclass(frozen=True)
class Working:
    """The right figures and how to reach them. `slips` are wrong first figures, with their cause.

    A `share` may be given as a percentage without its sign. `also` are other right answers.
    """

    figures: tuple[float, ...]
    within: float
    how: str
    slips: dict[float, str] = field(default_factory=dict)
    share: bool = False
    also: tuple[float, ...] = ()

    def fits(self, right: float, given: tuple[float, bool]) -> bool:
        figure, percent = given
        readings = [figure / 100] if percent else [figure, figure / 100] if self.share else [figure]
        return any(abs(reading - right) <= self.within + 1e-12 for reading in readings)


def mine() -> Sample:
    if Sample.mine is None:
        message = "You have no sample yet. Type your name at the top of the page. Press Start."
        raise Stop(message, status=Status.NOT_ATTEMPTED)
    return Sample.mine


@dataclass(eq=False)
class Figures(Exercise):
    work: Callable[[], Working] = field(kw_only=True)

    @property
    def worked(self) -> str:
        return self.work().how

    def answers(self, given: object) -> list[str]:
        return [str(attempted(given))]

    def verdict(self, answers: Sequence[str]) -> Verdict:
        [typed], working = answers, self.work()
        figures = read_figures(typed, len(working.figures))
        rights = [working.figures, *((other,) for other in working.also)]
        if any(all(map(working.fits, right, sorted(figures))) for right in rights):
            return Verdict(self, Status.PASSED, working.how)
        # The working is held back: with it, any guess would hand over a figure to copy.
        causes = (says for slip, says in working.slips.items() if working.fits(slip, min(figures)))
        cause = next(causes, "Check your working and your rounding, or open a hint.")
        return Verdict(self, Status.WRONG, cause)


@dataclass(eq=False)
class Fact(Exercise):
    """`work` gives the right one of `choices`, and the reason."""

    choices: Sequence[str] = field(kw_only=True)
    work: Callable[[], tuple[str, str]] = field(kw_only=True)

    @property
    def worked(self) -> str:
        return self.work()[1]

    def answers(self, given: object) -> list[str]:
        return [read_word(attempted(given), self.choices)]

    def verdict(self, answers: Sequence[str]) -> Verdict:
        right, why = self.work()
        return Verdict(self, Status.PASSED if list(answers) == [right] else Status.WRONG, why)


@dataclass(eq=False)
class Computed(Figures):
    """Asks for a function that returns the figures. It may be given the sample's rows."""

    on_sample: bool = True
    required = False

    def answers(self, given: object) -> list[str]:
        arguments = [list(mine().rows)] if self.on_sample else []
        return super().answers(run_once(given, *arguments))


class Plot(Exercise):
    """Asks for a function that plots Banker's running share of wins, and returns the axes."""

    required = False

    def answers(self, given: object) -> list[str]:
        """The two labels, then the heights of each line that has a point for every coup."""
        rows = mine().rows
        axes: Any = run_once(given, list(rows))
        if not hasattr(axes, "get_xlabel"):
            raise Stop("Return the axes that you drew on: the second thing from plt.subplots().")
        lines = (line.get_ydata() for line in axes.lines[:5])
        heights = (" ".join(f"{y:.4f}" for y in line) for line in lines if len(line) == len(rows))
        return [axes.get_xlabel(), axes.get_ylabel(), *heights]

    def verdict(self, answers: Sequence[str]) -> Verdict:
        across, up, *lines = answers
        wins = accumulate(row.winner == "banker" for row in mine().rows)
        shares = [won / coups for coups, won in enumerate(wins, start=1)]
        if not any(
            all(
                isclose(float(y), scale * share, abs_tol=scale / 1000)
                for y, share in zip(line.split(), shares, strict=True)
            )
            for line in lines
            for scale in (1, 100)
        ):
            ends = f"{shares[0]:g} and end at {shares[-1]:g}"
            wrong = f"No line shows the running share. Its {len(shares)} points start at {ends}."
            return Verdict(self, Status.WRONG, wrong)
        if not (across and up):
            wrong = "The line is right. Now label both axes, so that a reader knows what it is."
            return Verdict(self, Status.WRONG, wrong)
        return Verdict(self, Status.PASSED, "It swings widely at first, then settles.")
