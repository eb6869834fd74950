"""Judging an exercise. Whatever the learner gives is turned into answers to a list of questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from ..game.house import STANDARD, HouseRules
from .answers import read_numbers, read_values
from .misconceptions import CATALOGUE, Misconception
from .questions import Question
from .syllabus import skills_of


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
    def compared(self) -> str:
        case = self.case
        if case and isinstance(self.exercise, Values):
            fault = "leaves out" if self.expected == "draw" else "should not include"
            value = self.exercise.cases.index(case)
            return f"Your list {fault} {value}: here the answer is “{self.expected}”."
        worded = case.quoted if case and (case.listed or case.scene) else "“{}”".format
        return f"Here the answer is {worded(self.expected)}; yours is {worded(self.actual)}."

    @property
    def detail(self) -> str:
        """Everything there is to say, as plain text."""
        parts = [self.message]
        if self.case and self.expected:
            parts.insert(
                0, self.compared if self.case.scene else f"{self.case.cards}. {self.compared}"
            )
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


@dataclass(eq=False)
class Exercise:
    """Asks for one typed answer to each case. `deal` gives the cases, simplest first.

    Marking has two halves, so that a hand-in can be marked again with no code run: `answers`
    turns what was given into text, and `verdict` judges that text.
    """

    number: str
    deal: Callable[[], list[Question]] = list
    ladder: tuple[str, ...] = ()
    house: HouseRules = field(default=STANDARD, kw_only=True)
    required = True
    # If so, the last of its `answers` is the name of the learner's own sample.
    on_sample = False

    @property
    def lesson(self) -> str:
        return self.number.partition(".")[0]

    @cached_property
    def cases(self) -> list[Question]:
        cases = self.deal()
        return cases if self.house == STANDARD else [replace(c, house=self.house) for c in cases]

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
            answers = self.answers(given)
            return replace(self.verdict(answers), answers=answers)
        except Stop as stop:
            return Verdict(self, stop.status, str(stop), stop.case or self.only_case)
        except ValueError as unreadable:
            return Verdict(self, Status.WRONG, str(unreadable), self.only_case)

    def answers(self, given: object) -> list[str]:
        typed = attempted(given)
        if self.only_case:
            return [self.only_case.read(typed)]
        return read_numbers(typed, len(self.cases))

    def verdict(self, answers: Sequence[str]) -> Verdict:
        pairs = list(zip(self.cases, answers, strict=True))
        failed = [(case, answer) for case, answer in pairs if answer != case.answer]
        if not failed:
            only, count = self.only_case, len(pairs)
            message = only.explanation if only else f"All {count:,} are right."
            return Verdict(self, Status.PASSED, message, only)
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
        return Verdict(
            self, Status.WRONG, case.explanation, case, case.answer, actual, (*fits[:2],)
        )

    def _could_be(self, wrong: Misconception) -> bool:
        # One two-way answer fits many mistakes by chance; keep to those that the case is about.
        case = self.cases[0]
        skills = {*skills_of(case.lesson().rstrip("ab")), *skills_of(self.lesson)}
        return bool(case.shoe or skills & set(wrong.skills)) and wrong.possible_at(case.here)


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
