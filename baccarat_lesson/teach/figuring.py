"""Exercises whose answer is a figure or a fact, rather than what some cards do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from inspect import signature
from itertools import accumulate
from math import isclose
from typing import Any, NamedTuple

from .answers import read_figures, read_word
from .functions import run_once
from .judging import Exercise, Status, Stop, Verdict, attempted
from .sample import Sample, sample_of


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


class Finding(NamedTuple):
    word: str
    how: str


def mine() -> Sample:
    if Sample.mine is None:
        message = "You have no sample yet. Type your name under “Your sample”, and press Enter."
        raise Stop(message, status=Status.NOT_ATTEMPTED)
    return Sample.mine


@dataclass(eq=False)
class Figures(Exercise):
    """`work` finds the right figures. If it takes a sample, each learner has their own, and its
    name follows the answer: a hand-in can then be marked against the same coups."""

    work: Callable[..., Any] = field(kw_only=True)

    def __post_init__(self) -> None:
        self.on_sample = bool(signature(self.work).parameters)

    def _samples(self) -> list[Sample]:
        return [mine()] if self.on_sample else []

    @property
    def worked(self) -> str:
        return str(self.work(*self._samples()).how)

    def answers(self, given: object) -> list[str]:
        return [self._read(given), *(sample.name for sample in self._samples())]

    def _read(self, given: object) -> str:
        return str(attempted(given))

    def verdict(self, answers: Sequence[str]) -> Verdict:
        typed, *names = answers
        return self._against(self.work(*map(sample_of, names)), typed)

    def _against(self, working: Any, typed: str) -> Verdict:
        figures = read_figures(typed, len(working.figures))
        rights = [working.figures, *((other,) for other in working.also)]
        if any(all(map(working.fits, right, sorted(figures))) for right in rights):
            return Verdict(self, Status.PASSED, working.how)
        # The working is held back: with it, any guess would hand over a figure to copy.
        causes = (says for slip, says in working.slips.items() if working.fits(slip, min(figures)))
        cause = next(causes, "Check your working and your rounding, or open a hint.")
        return Verdict(self, Status.WRONG, cause)


class Computed(Figures):
    """Asks for a function that returns the figures. It is given the sample's rows, if any."""

    required = False

    def _read(self, given: object) -> str:
        return str(run_once(given, *(list(sample.rows) for sample in self._samples())))


@dataclass(eq=False)
class Fact(Figures):
    """Asks for a word, where `work` gives a Finding."""

    choices: tuple[str, ...] = field(kw_only=True)

    def _read(self, given: object) -> str:
        return read_word(attempted(given), self.choices)

    def _against(self, working: Finding, typed: str) -> Verdict:
        return Verdict(self, Status.PASSED if typed == working.word else Status.WRONG, working.how)


class Plot(Exercise):
    """Asks for a function that plots Banker's running share of wins, and returns the axes."""

    required, on_sample = False, True

    def answers(self, given: object) -> list[str]:
        """The two labels, the heights of each full-length line, and the sample's name."""
        rows = mine().rows
        axes: Any = run_once(given, list(rows))
        if not hasattr(axes, "get_xlabel"):
            raise Stop("Return the axes that you drew on: the second thing from plt.subplots().")
        lines = (line.get_ydata() for line in axes.lines[:5])
        heights = (" ".join(f"{y:.4f}" for y in line) for line in lines if len(line) == len(rows))
        return [axes.get_xlabel(), axes.get_ylabel(), *heights, mine().name]

    def verdict(self, answers: Sequence[str]) -> Verdict:
        across, up, *lines, name = answers
        wins = accumulate(row.winner == "banker" for row in sample_of(name).rows)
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
