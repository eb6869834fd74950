"""Which wrong rule explains a learner's recent answers better than anything else does?

A suspect is named only when it beats every rival account by a margin of log-likelihood. Until
then, the rival that it has not yet beaten says which question would settle the matter.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from math import lgamma, log
from random import Random

from ..game.dealer import DEALER, Dealer
from .misconceptions import Misconception
from .questions import Question
from .spots import Skill, Spot

WINDOW = 60
FEWEST_SIGHTINGS = 3
SLIP_RATES = {0.02: 0.7, 0.1: 0.2, 0.2: 0.1}
OVER_SLIPS, OVER_GUESSING, OVER_GUESSING_A_GROUP, OVER_ANOTHER = 5.0, 8.0, 3.0, 2.5

Wanted = Callable[[Spot, Question], bool]


@dataclass(frozen=True)
class Diagnosis:
    """`contrast` is a question that the learner missed, and one like it with another answer."""

    misconception: Misconception
    contrast: tuple[Question, Question]

    @property
    def name(self) -> str:
        return self.misconception.name

    @property
    def message(self) -> str:
        return self.misconception.says

    @property
    def lesson(self) -> str:
        return self.misconception.lesson

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, eq=False)
class _Clue:
    spot: Spot
    question: Question
    given: str
    says: dict[Dealer, str]


def _says(rules: Dealer, question: Question) -> str:
    return question.as_choice(question.answer if rules is DEALER else question.answer_by(rules))


def _tell_apart(one: Dealer, other: Dealer) -> Wanted:
    return lambda _, question: _says(one, question) != _says(other, question)


@cache
def _slipping(answers: int, slips: int) -> float:
    chance = sum(w * p**slips * (1 - p) ** (answers - slips) for p, w in SLIP_RATES.items())
    return log(chance)


def _following(rules: Dealer, clues: list[_Clue]) -> float:
    """Log-likelihood of the answers from someone who follows `rules` and sometimes slips."""
    slips = [clue for clue in clues if clue.given != clue.says[rules]]
    which = sum(log(clue.question.breadth - 1) for clue in slips)
    return _slipping(len(clues), len(slips)) - which


def _guessing(clues: list[_Clue]) -> float:
    """Log-likelihood for a guesser, who picks evenly or has a favourite button."""
    evenly = -sum(log(clue.question.breadth) for clue in clues)
    pressed = Counter((clue.given, clue.question.breadth) for clue in clues)
    asked = Counter(clue.question.breadth for clue in clues)
    by_habit = sum(lgamma(count + 1) for count in pressed.values())
    by_habit += sum(lgamma(buttons) - lgamma(count + buttons) for buttons, count in asked.items())
    return max(evenly, by_habit)


class Evidence:
    """The last unaided answers in one skill."""

    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self._clues: deque[_Clue] = deque()
        # For each suspect, the clues that would have shown it, and those of them that did.
        self._tests: dict[Dealer, list[_Clue]] = defaultdict(list)
        self._sightings: dict[Dealer, list[_Clue]] = defaultdict(list)

    def add(self, spot: Spot, question: Question, given: str) -> None:
        says = {rules: _says(rules, question) for rules in (DEALER, *self.skill.suspects)}
        self._clues.append(clue := _Clue(spot, question, given, says))
        for suspect in self.skill.suspects:
            if says[suspect] != says[DEALER]:
                self._tests[suspect].append(clue)
                if says[suspect] == given:
                    self._sightings[suspect].append(clue)
        if len(self._clues) > WINDOW:
            oldest = self._clues.popleft()
            for clues in (*self._tests.values(), *self._sightings.values()):
                if clues and clues[0] is oldest:
                    del clues[0]
        vars(self).pop("diagnoses", None)

    @cached_property
    def diagnoses(self) -> list[Diagnosis]:
        named = [s for s in self.skill.suspects if self._live(s) and not any(self._doubts(s))]
        return [Diagnosis(s, self._contrast(self._sightings[s][-1])) for s in named]

    def wanted(self) -> Wanted | None:
        """A test for the question that would tell us most, if any would."""
        clues = list(self._clues)
        live = [suspect for suspect in self.skill.suspects if self._live(suspect)]
        if live:
            leader = max(live, key=lambda suspect: _following(suspect, clues))
            clues = self._bearing_on(leader)
            plausible = _following(leader, clues) > _guessing(clues) - 1
            if plausible and (doubt := next(self._doubts(leader), None)):
                return doubt
        untried = [suspect for suspect in self.skill.suspects if not self._tests[suspect]]
        tests = [_tell_apart(suspect, DEALER) for suspect in untried]
        return (lambda spot, asked: any(test(spot, asked) for test in tests)) if tests else None

    def _live(self, suspect: Misconception) -> bool:
        """Was it seen at either of its last two chances?"""
        return any(clue.given == clue.says[suspect] for clue in self._tests[suspect][-2:])

    def _bearing_on(self, suspect: Misconception) -> list[_Clue]:
        """The clues, less those taken up by a second, separate mistake that is made every time."""
        clues, seen = list(self._clues), self._sightings[suspect]
        for other in self.skill.suspects:
            theirs = self._sightings[other]
            firm = len(theirs) > FEWEST_SIGHTINGS and len(theirs) >= 0.9 * len(self._tests[other])
            if firm and not any(clue.says[other] == clue.given for clue in seen):
                clues = [
                    c
                    for c in clues
                    if c.says[other] in (c.says[DEALER], c.says[suspect]) or c in seen
                ]
        return clues

    def _doubts(self, suspect: Misconception) -> Iterator[Wanted]:
        """For each rival account still standing, the questions that would test it."""
        clues, seen = self._bearing_on(suspect), self._sightings[suspect]
        fit = _following(suspect, clues)
        for other in self.skill.suspects:
            alike = 2 * sum(clue.says[other] == clue.given for clue in seen) > len(seen)
            if other is not suspect and alike and fit < _following(other, clues) + OVER_ANOTHER:
                yield _tell_apart(suspect, other)
        if len(seen) < FEWEST_SIGHTINGS or fit < _following(DEALER, clues) + OVER_SLIPS:
            yield _tell_apart(suspect, DEALER)
        group = seen[-1].spot.group
        inside = [clue for clue in clues if clue.spot.group == group]
        outside = [clue for clue in clues if clue.spot.group != group]
        evenly = -sum(log(clue.question.breadth) for clue in inside)
        if fit < evenly + _following(DEALER, outside) + OVER_GUESSING_A_GROUP:
            yield lambda spot, _: spot.group == group
        if fit < _guessing(clues) + OVER_GUESSING:
            [(favourite, _)] = Counter(clue.given for clue in clues).most_common(1)
            yield lambda _, question: _says(suspect, question) != favourite

    def _contrast(self, missed: _Clue) -> tuple[Question, Question]:
        spots, random = self.skill.spots, Random(missed.question.cards)
        place = spots.index(missed.spot)
        nearby = sorted(range(len(spots)), key=lambda i: abs(i - place))[:24]
        others = [
            (spots[i].group, self.skill.ask(spots[i], random)) for i in nearby for _ in range(2)
        ]
        _, other = max(
            others,
            key=lambda dealt: (
                dealt[1].answer != missed.question.answer,
                dealt[1].kind == missed.question.kind,
                dealt[0] == missed.spot.group,
                dealt[1].answer == missed.given,
            ),
        )
        return missed.question, other
