"""Exercises that ask for a function: running a learner's code, and reading what it returns."""

import _thread
import os
import reprlib
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from decimal import Decimal
from numbers import Number
from pathlib import Path
from typing import Any

from ..game.cards import Hand
from ..game.tableau import CELLS, Tableau
from ..places import PACKAGE
from .judging import Exercise, Status, Stop, Verdict
from .misconceptions import MISCONCEPTIONS
from .questions import Question

TIME_LIMIT = 5.0


@dataclass(eq=False)
class Function(Exercise):
    """Asks for a function, and calls it with `arguments` of every case."""

    arguments: Callable[[Question], tuple[object, ...]] = lambda case: ()
    required = False

    def answers(self, given: object) -> list[str]:
        calls = [(case, self.arguments(case)) for case in self.cases]
        with _guarded():
            results = [_call(given, arguments, case) for case, arguments in calls]
        if all(result is ... for result in results):
            raise _unwritten()
        return [self._read(given, *pair) for pair in zip(self.cases, results, strict=True)]

    def _read(self, function: object, case: Question, result: Any) -> str:
        if result is None or result is ...:
            raise _no_return(_written(function, self.arguments(case), case), case)
        try:
            if case.kind in ("value", "total") and not isinstance(result, Number):
                raise TypeError
            if case.kind != "hands":
                return case.read(
                    round(result, 2) if isinstance(result, float | Decimal) else result
                )
            player, banker = result
            return f"{Hand(player)} / {Hand(banker)}"
        except (ValueError, TypeError):
            wants = {"hands": "two lists of cards", "value": "a number", "total": "a number"}
            wanted = wants.get(case.kind, "what the exercise asks for")
            call = _written(function, self.arguments(case), case)
            raise Stop(
                f"{call} returned {reprlib.repr(result)}, which is not {wanted}.", case
            ) from None


class BugHunt(Exercise):
    """Asks for a test that accepts the true tableau and rejects each of these wrong ones."""

    required = False
    planted = tuple(
        MISCONCEPTIONS[name].tableau
        for name in (
            "three draws against eight",
            "four draws against ace",
            "six draws after player stood",
        )
    )

    def answers(self, given: object) -> list[str]:
        def tried(tableau: Tableau) -> str:
            def banker_draws(total: int, third: int | None) -> bool:
                return tableau.draws(total, third)

            try:
                with _guarded():
                    if _call(given, (banker_draws,), lets=AssertionError) is ...:
                        raise _unwritten()
            except AssertionError:
                return "rejects"
            return "accepts"

        return list(map(tried, (Tableau(), *self.planted)))

    def verdict(self, answers: Sequence[str]) -> Verdict:
        if answers[0] != "accepts":
            message = "Your test rejects a correct banker_draws, so one assert is mistaken."
            return Verdict(self, Status.WRONG, message)
        for tableau, answer in zip(self.planted, answers[1:], strict=True):
            if answer != "rejects":
                case = self.cases[min(map(CELLS.index, tableau.flipped))]
                message = "A planted bug got past your test. It misdeals these cards."
                return Verdict(self, Status.WRONG, f"{message} {case.explanation}", case)
        return Verdict(self, Status.PASSED, "Your test accepts the true rule and caught each bug.")


def run_once(given: object, *arguments: object) -> object:
    """What a learner's function returns."""
    with _guarded():
        result = _call(given, arguments)
    if result is None or result is ...:
        raise _unwritten() if result is ... else _no_return(_written(given))
    return result


def _call(
    function: object,
    arguments: tuple[object, ...],
    case: Question | None = None,
    lets: type[Exception] | tuple[()] = (),
) -> object:
    if not callable(function):
        raise Stop("Give check the function itself: its name alone, with no quotes or brackets.")
    try:
        return function(*arguments)
    except lets:
        raise
    except KeyboardInterrupt:
        raise _endless(_written(function, arguments, case), case) from None
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f.line for f in frames if f.line and not Path(f.filename).is_relative_to(PACKAGE)]
        where = f" at the line “{lines[-1]}”" if lines else ""
        crash = f"stopped{where} with {type(error).__name__}: {str(error)[:200]}"
        raise Stop(f"{_written(function, arguments, case)} {crash}", case) from None


def _written(function: object, arguments: Sequence[object] = (), case: object = None) -> str:
    """The call as a learner would write it. Only a case's arguments are short enough to show."""
    name = str(getattr(function, "__name__", "your function"))
    return f"{name}({', '.join(map(repr, arguments))})" if case else name


def _unwritten() -> Stop:
    message = "This one is optional. To try it, put your code in place of the line with three dots."
    return Stop(message, status=Status.NOT_ATTEMPTED)


def _no_return(call: str, case: Question | None = None) -> Stop:
    return Stop(
        f"{call} gave nothing back. Is a return missing? Every way through the function needs "
        "one; print shows a value but does not return it.",
        case,
    )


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
