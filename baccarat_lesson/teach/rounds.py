"""A set number of questions: a lesson's round, or a rehearsal."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from ..game.house import HouseRules
from .practice import Feedback, Practice
from .questions import Question
from .record import Record
from .skills import SKILLS
from .spots import Skill, Spot


class Round(Practice):
    """A set number of questions for a lesson, spread evenly over chosen spots of one skill.

    `only` names spots or groups of spots; without it the round covers the whole skill.
    """

    # Its questions are set, so a lesson opens without replaying the whole record.
    _adapts = False

    def __init__(
        self,
        skill: str,
        only: Sequence[str] = (),
        count: int | None = None,
        record: Record | None = None,
        seed: int | None = None,
        house: HouseRules | None = None,
    ) -> None:
        if skill not in SKILLS:
            raise ValueError(f"Unknown skill {skill!r}. Choose from {', '.join(SKILLS)}.")
        super().__init__(skill, record, seed, house=house)
        every = self.skills[skill].spots
        named = {name: [s for s in every if name in (s.name, s.group)] for name in only}
        if unknown := [name for name, spots in named.items() if not spots]:
            raise ValueError(f"The skill {skill!r} has no spot or group called {unknown[0]!r}.")
        if count is not None and count not in range(1, 1001):
            raise ValueError(f"A round has 1 to 1,000 questions, not {count!r}.")
        spots = [spot for name in only for spot in named[name]] or list(every)
        self._random.shuffle(spots)
        self.spots = list(islice(cycle(spots), count or len(spots)))
        self._random.shuffle(self.spots)
        # One list for each spot so far: a whole coup takes up to three calls.
        self.results: list[list[Feedback]] = []

    @property
    def finished(self) -> bool:
        done = self.feedback is not None and not self.feedback.question.follow_up()
        return done and len(self.results) >= len(self.spots)

    def answer(self, given: object, seconds: float | None = None, help: str = "") -> Feedback:
        feedback = super().answer(given, seconds, help)
        self.results[-1].append(feedback)
        return feedback

    def retrace(self, answers: Sequence[str]) -> None:
        """Go over answers given before a reload. The record has them, so they are not counted."""
        for given in answers:
            self.feedback = Feedback(self.next(), given)
            self._scored |= not self.feedback.correct
            self.results[-1].append(self.feedback)

    def _choose(self) -> tuple[Skill, Spot, Question]:
        spot = self.spots[len(self.results) % len(self.spots)]
        self.results.append([])
        skill = self.skills[self.skill]
        return skill, spot, skill.ask(spot, self._random)


class Scripted(Round):
    """A round of these very questions, in order. Nothing is recorded."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__("coup", house=questions[0].house)
        self.spots = [Spot("", "", partial(lambda asked, _: asked, each)) for each in questions]
