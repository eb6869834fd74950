"""One attempt at the audition. It lives in the record, so a reload changes nothing."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from ..game.house import HouseRules, written_house
from ..game.money import money
from .audition import script
from .practice import Feedback
from .questions import UNREADABLE, Question
from .record import AUDITION, ERASED, GAVE_UP, Answer, Event, Record, day_of

# Each part of the result, by its name in [pass_marks]: its title, and the kinds that it counts.
PARTS = {
    "procedure": ("Burn and cut card", ("burn", "action")),
    "totals": ("Totals", ("player total", "banker total")),
    "draws": ("Draws and calls", ("announce",)),
    "order": ("Order of work", ("seat",)),
    "payouts": ("Takes and payouts", ("pay", "commission", "collect")),
}
PART_OF = {kind: part for part, (_, kinds) in PARTS.items() for kind in kinds}


class Measure(NamedTuple):
    title: str
    result: str
    needed: str
    met: bool


@dataclass(eq=False)
class Sitting:
    """`given` holds each answer so far, and when it was given."""

    record: Record
    start: Event
    attempt: int
    house: HouseRules
    clock: Callable[[], float] = time.time
    given: list[tuple[str, float]] = field(default_factory=list)
    gave_up: bool = False

    @classmethod
    def begin(
        cls,
        record: Record,
        form: str,
        house: HouseRules,
        name: str,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> "Sitting":
        """A new sitting, unless one is still running."""
        earlier = sittings(record, clock=clock)
        if earlier and not earlier[-1].over:
            return earlier[-1]
        dealt = secrets.randbelow(10**6) if seed is None else seed
        # The questions are stored as asked, so a result outlives any change in how they are dealt.
        asked = [(q.kind, q.cards) for each in script(form, house, dealt) for q in each.in_turn()]
        detail = {
            "name": name,
            "seed": dealt,
            "chosen": seed is not None,
            "house": house.changes(),
            "asked": asked,
        }
        start = Event(clock(), AUDITION, secrets.token_hex(4), form, json.dumps(detail))
        record.add(start)
        return cls(record, start, _attempt(name, earlier, record), house, clock)

    @cached_property
    def detail(self) -> dict[str, Any]:
        return dict(json.loads(self.start.detail))

    @property
    def name(self) -> str:
        return str(self.detail["name"])

    @cached_property
    def questions(self) -> list[Question]:
        return [Question.about(kind, cards, self.house) for kind, cards in self.detail["asked"]]

    @cached_property
    def coups(self) -> int:
        return sum(question.kind == "player total" for question in self.questions)

    @property
    def seconds_allowed(self) -> float:
        return 3600 * self.coups / float(self.house.pass_marks["coups_per_hour"])

    @property
    def seconds_left(self) -> float:
        return self.start.at + self.seconds_allowed - self.clock()

    @property
    def complete(self) -> bool:
        return len(self.given) >= len(self.questions)

    @property
    def over(self) -> bool:
        return self.gave_up or self.complete or self.seconds_left <= 0

    @property
    def question(self) -> Question:
        return self.questions[len(self.given)]

    def catch_up(self) -> bool:
        """Take in what the record holds, perhaps from another tab. Was there anything new?"""
        name, before = self.start.subject, (len(self.given), self.gave_up)
        query = "SELECT spot, given, at FROM answers WHERE skill = ? AND spot BETWEEN ? AND ?"
        rows = self.record.select(f"{query} ORDER BY id DESC", AUDITION, self._spot, f"{name}~")
        # If two tabs answered one question, the first answer stands.
        stored = {spot: (given, at) for spot, given, at in rows}
        while self._spot in stored and not self.complete:
            self.given.append(stored[self._spot])
        ended = self.record.happened(GAVE_UP) + self.record.happened(ERASED)
        self.gave_up |= any(event.subject == name for event in ended)
        return before != (len(self.given), self.gave_up)

    @property
    def _spot(self) -> str:
        return f"{self.start.subject} {len(self.given):04}"

    def answer(self, typed: object, seconds: float | None = None) -> bool:
        """Store an answer, unless time is up or the question has been answered elsewhere."""
        if self.catch_up() or self.over:
            return False
        question, now = self.question, self.clock()
        given, day = question.read(typed), day_of(now)
        asked = (AUDITION, self._spot, question.kind, question.cards, AUDITION)
        self.record.add(Answer(now, day, *asked, given, given == question.answer, seconds, ""))
        self.given.append((given, now))
        return True

    def give_up(self) -> None:
        if not self.over:
            self.record.add(Event(self.clock(), GAVE_UP, self.start.subject, "", "{}"))
            self.gave_up = True

    @property
    def answered(self) -> list[Feedback]:
        return [
            Feedback(q, given) for q, (given, _) in zip(self.questions, self.given, strict=False)
        ]

    @property
    def errors(self) -> list[Feedback]:
        return [each for each in self.answered if not each.correct]

    @property
    def coups_dealt(self) -> int:
        coups = [question.facts.get("coup") for question in self.questions]
        return len(set(coups) - set(coups[len(self.given) :]) - {""})

    @property
    def seconds_taken(self) -> float:
        if not (self.complete or self.gave_up):
            return self.seconds_allowed
        return max(1.0, self.given[-1][1] - self.start.at if self.given else 0)

    @property
    def mispaid(self) -> Decimal:
        """Overpayments and underpayments added together: they do not cancel."""

        def worth(question: Question, answer: str) -> Decimal:
            return Decimal({"lost": -question.stake, "returned": 0}.get(answer, answer))

        wrong = (
            (e.question, e.given) for e in self.errors if PART_OF[e.question.kind] == "payouts"
        )
        return sum((abs(worth(q, given) - worth(q, q.answer)) for q, given in wrong), Decimal(0))

    @property
    def measures(self) -> list[Measure]:
        marks, answered = self.house.pass_marks, self.answered
        asked = Counter(PART_OF[each.question.kind] for each in answered)
        right = Counter(PART_OF[each.question.kind] for each in answered if each.correct)
        dealt = f"{self.coups_dealt} of {self.coups}"
        measures = [Measure("Coups dealt", dealt, "all, to the end", self.complete)]
        for part, (title, _) in PARTS.items():
            score = f"{right[part]} of {asked[part]}"
            score += f", {100 * right[part] // asked[part]}%" if asked[part] else ""
            met = asked[part] > 0 and 100 * right[part] >= marks[part] * asked[part]
            measures.append(Measure(title, score, f"{marks[part]}%", met))
        pace, least = int(3600 * self.coups_dealt / self.seconds_taken), marks["coups_per_hour"]
        mispaid, most = self.mispaid, marks["most_mispaid"]
        return [
            *measures,
            Measure("Coups per hour", f"{pace:,}", str(least), pace >= least),
            Measure("Money mispaid", money(mispaid), f"at most {money(most)}", mispaid <= most),
        ]

    @property
    def passed(self) -> bool:
        return all(measure.met for measure in self.measures)


def _attempt(name: str, earlier: list[Sitting], record: Record) -> int:
    theirs = [each for each in earlier if each.name.casefold() == name.casefold()]
    return len(record.happened(ERASED)) + len(theirs) + 1


def sittings(
    record: Record, house: HouseRules | None = None, clock: Callable[[], float] = time.time
) -> list[Sitting]:
    """Every attempt, judged by the rules that it was sat under, or else by `house`."""
    found: list[Sitting] = []
    for start in record.happened(AUDITION):
        with suppress(*UNREADABLE):
            detail = json.loads(start.detail)
            own = house or written_house(detail["house"])
            sitting = Sitting(record, start, _attempt(detail["name"], found, record), own, clock)
            sitting.catch_up()
            found.append(sitting)
    return found
