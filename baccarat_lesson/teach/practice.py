"""Asking questions adaptively, until a skill is mastered."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import cycle, islice
from random import Random

from ..game.house import HouseRules, given_house
from .diagnosis import WINDOW, Diagnosis, Evidence
from .mastery import Stage, Standing
from .questions import UNREADABLE, Question
from .record import Answer, Record, day_of
from .skills import MIX, SKILLS, skills_at
from .spots import Skill, Spot

HELP = ("", "hint", "chart")


@dataclass(frozen=True)
class Feedback:
    question: Question
    given: str
    seconds: float | None = None
    slow: bool = False

    @property
    def correct(self) -> bool:
        return self.given == self.question.answer

    @property
    def explanation(self) -> str:
        return self.question.explanation

    @property
    def lesson(self) -> str:
        return self.question.lesson(self.given)


class Practice:
    """Chooses each question, finds the rule that the learner has wrong, and knows when to stop.

    `skill` is one of SKILLS, "mix", or "review" for the skills due today. With `pace`, an answer
    that takes more seconds than that is slow. `clock` gives the time, as `time.time` does.
    """

    _adapts = True

    def __init__(
        self,
        skill: str = "mix",
        record: Record | None = None,
        seed: int | None = None,
        *,
        house: HouseRules | None = None,
        pace: float | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        if skill not in (*SKILLS, "mix", "review"):
            raise ValueError(f"Unknown skill {skill!r}. Choose {', '.join(SKILLS)}, mix or review.")
        self.skill, self.record, self.pace = skill, record, pace
        self.skills = skills_at(given_house(house))
        self.question: Question | None = None
        self.feedback: Feedback | None = None
        self._clock, self._random = clock, Random(seed)
        self._forget()
        self._came_back = False
        self._catch_up()
        self._reviewing = self.due if skill == "review" else []

    @property
    def diagnoses(self) -> list[Diagnosis]:
        found = {d.name: d for evidence in self._evidence.values() for d in evidence.diagnoses}
        return list(found.values())

    @property
    def mastered(self) -> bool:
        return all(self.stage(name).mastered for name in self.standings)

    @property
    def due(self) -> list[str]:
        """The skills mastered on an earlier day and now due for their review."""
        return [name for name in self.standings if self.stage(name) == Stage.DUE]

    @property
    def next_review(self) -> str:
        """Its date in words, or "" while nothing is mastered."""
        days = [date.fromordinal(each.due_on) for each in self.standings.values() if each.shown]
        return f"{min(days).day} {min(days):%B}" if days else ""

    @property
    def finished(self) -> bool:
        """Has a review or a round come to its end? Other practice goes on as long as you like."""
        return self.skill == "review" and not self._unfinished(self._reviewing)

    def stage(self, skill: str) -> Stage:
        stage = self.standings[skill].stage(self._today)
        return Stage.LEARNING if stage.mastered and self._evidence[skill].diagnoses else stage

    def next(self) -> Question:
        """A new question, or the next call in the coup on the table."""
        self._catch_up()
        follow_up = self.feedback and self.feedback.question.follow_up()
        if follow_up:
            self.question = follow_up
        else:
            self._skill, self._spot, self.question = self._choose()
            self._scored, self._help = False, ""
        self.feedback = None
        return self.question

    def answer(self, given: object, seconds: float | None = None, help: str = "") -> Feedback:
        """Judge and store an answer. `help` is "hint" or "chart" if one was in sight."""
        question = self.question
        if question is None or self.feedback:
            raise ValueError("No question is waiting for an answer. Call next() first.")
        if not isinstance(seconds, int | float | None) or not 0 <= (seconds or 0) < math.inf:
            raise ValueError(f"seconds must be a number from 0 up, or None, not {seconds!r}.")
        if help not in HELP:
            raise ValueError(f'help must be "hint", "chart" or "", not {help!r}.')
        choice = question.as_choice(question.read(given))
        # Help with one step of a coup or a table is help with the whole of it.
        help = self._help = help or self._help
        slow = bool(self.pace and seconds and seconds > self.pace)
        self.feedback = feedback = Feedback(question, choice, seconds, slow)
        now, skill, spot = self._clock(), self._skill.name, self._spot
        day = day_of(now)
        # A whole coup is scored once: at its first miss, or else at its last call.
        scores = not self._scored and not (feedback.correct and question.follow_up())
        self._scored |= scores
        name = spot.name if scores else ""
        if self.record:
            asked = (skill, name, question.kind, question.cards, self._skill.rules)
            row = Answer(now, day, *asked, choice, feedback.correct, seconds, help)
            self._own.update(self.record.add(row))
        self.standings[skill].learn(name, feedback.correct, bool(help), seconds, day)
        if slow and feedback.correct:
            self.standings[skill].come_back_slow(spot.name)
        if not help:
            self._evidence[skill].add(spot, question, choice)
        return feedback

    @property
    def _today(self) -> int:
        return day_of(self._clock())

    def _unfinished(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if self.stage(name) not in (Stage.MASTERED, Stage.KNOWN)]

    def _choose(self) -> tuple[Skill, Spot, Question]:
        random = self._random
        names = self._reviewing or list(self.standings)
        name = random.choice(names if len(names) == 1 else self._unfinished(names) or names)
        standing = self.standings[name]
        # Comebacks take turns with other questions, so that a few misses cannot fill the drill.
        spot = None if self._came_back else standing.overdue()
        self._came_back = spot is not None
        wanted = self._evidence[name].wanted()
        if wanted:
            spots = [spot] if spot else standing.rested
            random.shuffle(spots)
            spots.sort(key=lambda s: s.name not in standing.owed)
            for candidate in islice(cycle(spots), 4 * len(spots)):
                if wanted(candidate, question := standing.skill.ask(candidate, random)):
                    return standing.skill, candidate, question
        spot = spot or standing.pick(random, self._today)
        return standing.skill, spot, standing.skill.ask(spot, random)

    def _forget(self) -> None:
        needed = [name for name, skill in self.skills.items() if skill.needed and name != "coup"]
        names = {"mix": MIX, "review": needed}.get(self.skill, [self.skill])
        self.standings = {name: Standing(self.skills[name]) for name in names}
        self._evidence = {name: Evidence(self.skills[name]) for name in names}
        self._oldest = self._read_to = 0
        self._own: set[int] = set()

    def _catch_up(self) -> None:
        """Take in what is new in the record: its history, then other notebooks' answers."""
        record = self.record
        if not record or (record.trouble and self._read_to):
            return
        failures, (oldest, newest) = record.failures, record.span()
        if record.failures > failures:
            return
        if self._oldest and oldest != self._oldest:
            self._forget()  # The record has been erased.
        self._oldest, new = oldest, (self._read_to, newest)
        if newest <= self._read_to:
            return
        # An answer given under other house rules shows nothing about these.
        ours = {name: self.skills[name].rules for name in self.standings}
        history = record.history(new, list(ours)) if self._adapts else []
        latest = {name: record.unaided(new, name, ours[name], WINDOW) for name in ours}
        if record.failures > failures:
            return
        for number, skill, rules, spot, correct, helped, seconds, day in history:
            if rules == ours[skill] and number not in self._own:
                self.standings[skill].learn(spot, correct, helped, seconds, day)
        for name, rows in latest.items():
            for number, spot, kind, cards, given in rows:
                # A row that this release cannot read is merely no evidence.
                with suppress(*UNREADABLE):
                    if number not in self._own:
                        question = Question.about(kind, cards, self.skills[name].house)
                        self._evidence[name].add(self.skills[name].spot[spot], question, given)
        self._read_to = newest
