"""Judging an exercise. Whatever the learner gives is turned into answers to a list of questions."""

import _thread
import os
import reprlib
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from numbers import Number
from pathlib import Path
from typing import Any

from ..game.cards import Hand
from ..game.tableau import CELLS, Tableau
from ..places import PACKAGE
from .answers import read_numbers, read_values
from .misconceptions import CATALOGUE, MISCONCEPTIONS, Misconception
from .questions import Question
from .syllabus import LESSONS

TIME_LIMIT = 5.0


class Status(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    NOT_ATTEMPTED = "not attempted"
    TIMED_OUT = "timed out"


@dataclass(frozen=True)
class Verdict:
    """`case` is the question to picture: the smallest that failed, or the only one asked."""

    exercise: "Exercise"
    status: Status
    message: str
    case: Question | None = None
    expected: str = ""
    actual: str = ""
    misconceptions: tuple[Misconception, ...] = ()
    answers: Sequence[str] = field(default=(), compare=False)
    trouble: str = ""

    @property
    def detail(self) -> str:
        """Everything there is to say, as plain text."""
        parts = [self.message]
        if self.case and self.expected:
            parts.insert(0, f"{self.case.cards}: expected {self.expected}, got {self.actual}.")
        if self.misconceptions:
            parts.append(" Or: ".join(wrong.says for wrong in self.misconceptions))
        return " ".join(parts)

    def __repr__(self) -> str:
        return f"Exercise {self.exercise.number}: {self.status}. {self.detail}"


class Stop(Exception):
    """Ends the judging early, with what to tell the learner."""

    def __init__(self, message: str, case: Question | None = None, status: Status = Status.WRONG):
        super().__init__(message)
        self.case, self.status = case, status


@dataclass
class Exercise:
    """Asks for one typed answer to each case. `deal` gives the cases, simplest first."""

    number: str
    deal: Callable[[], list[Question]] = list
    ladder: tuple[str, ...] = ()
    required = True

    @cached_property
    def cases(self) -> list[Question]:
        return self.deal()

    @property
    def hints(self) -> tuple[str, ...]:
        return self.ladder or self.cases[0].hints

    @property
    def only_case(self) -> Question | None:
        return self.cases[0] if self.required and len(self.cases) == 1 else None

    @property
    def worked(self) -> str:
        """The reasoning that leads to the answer."""
        return self.only_case.explanation if self.only_case else ""

    def judge(self, given: object) -> Verdict:
        try:
            return self.mark(given)
        except Stop as stop:
            return Verdict(self, stop.status, str(stop), stop.case or self.only_case)
        except ValueError as unreadable:
            return Verdict(self, Status.WRONG, str(unreadable), self.only_case)

    def mark(self, given: object) -> Verdict:
        answers = self.answers(given)
        pairs = list(zip(self.cases, answers, strict=True))
        failed = [(case, answer) for case, answer in pairs if answer != case.answer]
        if not failed:
            only, count = self.only_case, len(pairs)
            message = only.explanation if only else f"Right in all {count:,} cases."
            return Verdict(self, Status.PASSED, message, only, answers=answers)
        case, actual = failed[0]
        # The failures are tried first, as they rule out most of the catalogue at once.
        fits = [
            wrong
            for wrong in CATALOGUE
            if self._could_be(wrong) and all(c.answer_by(wrong) == a for c, a in failed + pairs)
        ]
        if case.shoe:
            # Any slip in scoring can change a coup's result, so mistakes about drawing come first.
            fits.sort(key=lambda wrong: "scoring" in wrong.skills)
        found = (case, case.answer, actual, tuple(fits[:2]), answers)
        return Verdict(self, Status.WRONG, case.explanation, *found)

    def answers(self, given: object) -> list[str]:
        typed = attempted(given)
        if self.only_case:
            return [self.only_case.read(typed)]
        return read_numbers(typed, len(self.cases))

    def _could_be(self, wrong: Misconception) -> bool:
        # One two-way answer fits many mistakes by chance; keep to those that the case is about.
        case = self.cases[0]
        lessons = (case.lesson().rstrip("ab"), self.number.split(".")[0])
        skills = {page.skill for page in LESSONS.values() if page.exercises in lessons}
        return bool(case.shoe or skills & set(wrong.skills))


def attempted(given: object) -> object:
    if given is None or given is ... or not str(given).strip():
        message = "Type your answer between the quotation marks after answer=, then check it."
        raise Stop(message, status=Status.NOT_ATTEMPTED)
    return given


class Values(Exercise):
    """Asks for the values on which a hand draws. Case 0 is about the value 0, and so on."""

    def answers(self, given: object) -> list[str]:
        values = read_values(attempted(given), highest=len(self.cases) - 1)
        return ["draw" if value in values else "stand" for value in range(len(self.cases))]


@dataclass
class Function(Exercise):
    """Asks for a function, and calls it with `arguments` of every case."""

    arguments: Callable[[Question], tuple[object, ...]] = lambda case: ()
    required = False

    def answers(self, given: object) -> list[str]:
        cases, function = self.cases, _function(given)
        with _guarded():
            results = [self._call(function, case) for case in cases]
        if all(result is ... for result in results):
            raise _unwritten()
        return [self._read(function, *pair) for pair in zip(cases, results, strict=True)]

    def _written(self, function: Callable[..., object], case: Question) -> str:
        return f"{_name(function)}({', '.join(map(repr, self.arguments(case)))})"

    def _call(self, function: Callable[..., object], case: Question) -> object:
        try:
            return function(*self.arguments(case))
        except KeyboardInterrupt:
            raise _endless(self._written(function, case), case) from None
        except BaseException as error:
            raise Stop(f"{self._written(function, case)} {_crash(error)}", case) from None

    def _read(self, function: Callable[..., object], case: Question, result: Any) -> str:
        if result is None or result is ...:
            raise Stop(
                f"{self._written(function, case)} gave nothing back. Is a return missing? Every "
                "way through the function needs one; print shows a value but does not return it.",
                case,
            )
        try:
            if case.kind in ("value", "total") and not isinstance(result, Number):
                raise TypeError
            if case.kind != "hands":
                return case.read(result)
            player, banker = result
            return f"{Hand(player)} / {Hand(banker)}"
        except (ValueError, TypeError):
            wants = {"hands": "two lists of cards", "value": "a number", "total": "a number"}
            wanted = wants.get(case.kind, "what the exercise asks for")
            returned = f"{self._written(function, case)} returned {reprlib.repr(result)}"
            raise Stop(f"{returned}, which is not {wanted}.", case) from None


class BugHunt(Exercise):
    """Asks for a test that accepts the true tableau and rejects each of these wrong ones."""

    required = False
    planted = (
        "three draws against eight",
        "four draws against ace",
        "six draws after player stood",
    )

    def mark(self, given: object) -> Verdict:
        test = _function(given)
        if not self._accepts(test, Tableau()):
            raise Stop("Your test rejects a correct banker_draws, so one assert is mistaken.")
        for name in self.planted:
            tableau = MISCONCEPTIONS[name].tableau
            if self._accepts(test, tableau):
                [cell] = tableau.flipped
                case = self.cases[CELLS.index(cell)]
                message = "A planted bug got past your test. It misdeals these cards."
                raise Stop(f"{message} {case.explanation}", case)
        return Verdict(self, Status.PASSED, "Your test accepts the true rule and caught each bug.")

    def _accepts(self, test: Callable[..., object], tableau: Tableau) -> bool:
        def banker_draws(total: int, third: int | None) -> bool:
            return tableau.draws(total, third)

        with _guarded():
            try:
                result = test(banker_draws)
            except AssertionError:
                return False
            except (Exception, SystemExit) as error:
                raise Stop(f"{_name(test)} {_crash(error)}") from None
        if result is ...:
            raise _unwritten()
        return True


def run_once(given: object, *arguments: object) -> object:
    """What a learner's function returns."""
    function = _function(given)
    with _guarded():
        try:
            result = function(*arguments)
        except (Exception, SystemExit) as error:
            raise Stop(f"{_name(function)} {_crash(error)}") from None
    if result is None:
        raise Stop(f"{_name(function)} gave nothing back. Is a return missing?")
    if result is ...:
        raise _unwritten()
    return result


def _unwritten() -> Stop:
    message = "This one is optional. To try it, put your code in place of the line with three dots."
    return Stop(message, status=Status.NOT_ATTEMPTED)


def _function(given: object) -> Callable[..., object]:
    if not callable(given):
        raise Stop("Give check the function itself: its name alone, with no quotes or brackets.")
    return given


def _name(function: object) -> str:
    return getattr(function, "__name__", "your function")


def _crash(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f.line for f in frames if f.line and not Path(f.filename).is_relative_to(PACKAGE)]
    where = f" at the line “{lines[-1]}”" if lines else ""
    return f"stopped{where} with {type(error).__name__}: {str(error)[:200]}"


def _endless(what: str, case: Question | None = None) -> Stop:
    message = f"{what} was still running after {TIME_LIMIT:g} seconds. Does a loop never end?"
    return Stop(message, case, Status.TIMED_OUT)


@contextmanager
def _guarded() -> Iterator[None]:
    """Run a learner's code quietly, and interrupt it if it goes on too long."""
    alarm = threading.Timer(TIME_LIMIT, _thread.interrupt_main)
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            alarm.start()
            yield
    except KeyboardInterrupt:
        raise _endless("Your code") from None
    finally:
        alarm.cancel()
