"""What the record says about a learner, and the one thing to do next."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from ..game.house import STANDARD, HouseRules
from ..game.tableau import CELLS, Cell, cell_name
from .exercises import exercises_of
from .judging import Status
from .practice import Practice
from .record import AUDITION, SOUND, Record
from .sitting import Sitting, sittings
from .skills import SKILLS
from .syllabus import LESSONS, PAGES, WITHOUT_QUIZ

RECENT_PER_CELL = 5
# Pages that nobody can be said to have left off at.
_WAYSTATIONS = ("0", "home", "progress", "teacher", "projector")


@dataclass(frozen=True)
class Tally:
    asked: int
    right: int
    seconds: float | None


@dataclass(frozen=True)
class Advice:
    page: str
    why: str


class Progress:
    """Accuracy and speed are of unaided answers only."""

    def __init__(
        self, record: Record, house: HouseRules = STANDARD, clock: Callable[[], float] = time.time
    ) -> None:
        self.record, self.house = record, house
        self._clock = clock

    @cached_property
    def practice(self) -> Practice:
        return Practice("review", self.record, house=self.house, clock=self._clock)

    @cached_property
    def sittings(self) -> list[Sitting]:
        return sittings(self.record, clock=self._clock)

    @cached_property
    def opened(self) -> list[str]:
        """The pages that have been started, the latest last."""
        return [event.subject for event in self.record.happened("opened") if event.subject in PAGES]

    @cached_property
    def finished(self) -> set[str]:
        """The lessons in which a round of questions has been taken to its end."""
        return {event.subject for event in self.record.happened("finished")}

    @property
    def left_off(self) -> str | None:
        return next((page for page in reversed(self.opened) if page not in _WAYSTATIONS), None)

    @cached_property
    def checked(self) -> dict[str, str]:
        """Each tried exercise's latest status. A pass stays: an old page may be run again."""
        query = "SELECT subject, status FROM events WHERE what = 'checked'"
        return dict(self.record.select(f"{query} ORDER BY status = ?, id", Status.PASSED))

    def passed(self, exercise: str) -> bool:
        return self.checked.get(exercise) == Status.PASSED

    @cached_property
    def cells(self) -> dict[Cell, Tally]:
        """The last few answers in each cell of the tableau."""
        query = (
            "SELECT count(*), sum(correct), avg(seconds) FROM (SELECT correct, seconds FROM answers"
            " WHERE skill = 'tableau' AND spot = ? AND help = ''"
            f" ORDER BY id DESC LIMIT {RECENT_PER_CELL})"
        )
        rows = self.record.select(" UNION ALL ".join([query] * len(CELLS)), *map(cell_name, CELLS))
        return {cell: Tally(*row) for cell, row in zip(CELLS, rows, strict=False) if row[0]}

    @cached_property
    def days(self) -> dict[date, Tally]:
        query = "SELECT day, count(*), sum(correct), avg(seconds) FROM answers WHERE help = ''"
        rows = self.record.select(f"{query} AND {SOUND} GROUP BY day ORDER BY day")
        return {date.fromordinal(day): Tally(*tally) for day, *tally in rows}

    @property
    def advice(self) -> Advice:
        practice = self.practice
        if self.sittings and not self.sittings[-1].over:
            return Advice(AUDITION, "Your sitting is under way, and its clock is running.")
        if diagnoses := practice.diagnoses:
            return Advice(diagnoses[0].lesson, "Look again at one rule, then practise it.")
        if practice.due:
            return Advice("practice", "Today's short review is waiting.")
        taught = []
        # A trainee who has gone on to dealer school is not sent back for the odds.
        skipped = WITHOUT_QUIZ if {"9", "10", "11", "12"} & set(self.opened) else ("0",)
        for number, lesson in LESSONS.items():
            if number in skipped:
                continue
            if number not in (self.opened if number in WITHOUT_QUIZ else self.finished):
                if number in self.opened:
                    return Advice(number, "Take its questions from start to finish.")
                return Advice(number, "It is the next lesson.")
            required = [e.number for e in exercises_of(lesson.exercises) if e.required]
            if left := sum(not self.passed(each) for each in required):
                return Advice(f"exercises {lesson.exercises}", f"{left} still to pass.")
            taught += [skill for skill in lesson.skills if skill in practice.standings]
            shaky = [s for s in taught if not practice.stage(s).mastered]
            # The rules are met whole before any of them is drilled.
            if shaky and "winner" in taught:
                return Advice("practice", f"Next to master: {SKILLS[shaky[0]].title}.")
        if not any(sitting.passed for sitting in self.sittings):
            return Advice(AUDITION, "You have mastered everything that it asks.")
        return Advice("practice", f"All mastered. Your next review is on {practice.next_review}.")
