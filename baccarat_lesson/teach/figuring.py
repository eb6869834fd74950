"""Exercises whose answer is a figure or a fact, rather than what some cards do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import isclose
from typing import Any

from .answers import read_figures, read_word
from .judging import Exercise, Status, Stop, Verdict, attempted, run_once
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


@dataclass
class Figures(Exercise):
    work: Callable[[], Working] = field(kw_only=True)

    @property
    def worked(self) -> str:
        return self.work().how

    def mark(self, given: object) -> Verdict:
        typed, working = attempted(given), self.work()
        figures = read_figures(typed, len(working.figures))
        rights = [working.figures, *((other,) for other in working.also)]
        if any(all(map(working.fits, right, sorted(figures))) for right in rights):
            return Verdict(self, Status.PASSED, working.how, answers=[str(typed)])
        # The working is held back: with it, any guess would hand over a figure to copy.
        causes = (says for slip, says in working.slips.items() if working.fits(slip, min(figures)))
        cause = next(causes, "Check your working and your rounding, or open a hint.")
        return Verdict(self, Status.WRONG, cause, answers=[str(typed)])


@dataclass
class Fact(Exercise):
    """`work` gives the right one of `choices`, and the reason."""

    choices: Sequence[str] = field(kw_only=True)
    work: Callable[[], tuple[str, str]] = field(kw_only=True)

    @property
    def worked(self) -> str:
        return self.work()[1]

    def mark(self, given: object) -> Verdict:
        answer = read_word(attempted(given), self.choices)
        right, why = self.work()
        return Verdict(
            self, Status.PASSED if answer == right else Status.WRONG, why, answers=[answer]
        )


@dataclass
class Computed(Figures):
    """Asks for a function that returns the figures. It may be given the sample's rows."""

    on_sample: bool = True
    required = False

    def mark(self, given: object) -> Verdict:
        arguments = [list(mine().rows)] if self.on_sample else []
        return super().mark(run_once(given, *arguments))


class Plot(Exercise):
    """Asks for a function that plots Banker's running share of wins, and returns the axes."""

    required = False

    def mark(self, given: object) -> Verdict:
        rows = mine().rows
        axes: Any = run_once(given, list(rows))
        if not hasattr(axes, "get_xlabel"):
            raise Stop("Return the axes that you drew on: the second thing from plt.subplots().")
        wins = accumulate(row.winner == "banker" for row in rows)
        shares = [won / coups for coups, won in enumerate(wins, start=1)]
        lines = [
            list(line.get_ydata()) for line in axes.lines if len(line.get_ydata()) == len(rows)
        ]
        if not any(
            all(
                isclose(y, scale * share, abs_tol=scale / 1000)
                for y, share in zip(line, shares, strict=True)
            )
            for line in lines
            for scale in (1, 100)
        ):
            ends = f"{shares[0]:g} and end at {shares[-1]:g}"
            raise Stop(f"No line shows the running share. Its {len(rows)} points start at {ends}.")
        if not (axes.get_xlabel() and axes.get_ylabel()):
            raise Stop("The line is right. Now label both axes, so that a reader knows what it is.")
        return Verdict(self, Status.PASSED, "It swings widely at first, then settles.")
