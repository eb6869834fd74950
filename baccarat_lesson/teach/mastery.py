"""Where a learner stands in one skill, worked out answer by answer."""

from collections import Counter, deque
from enum import StrEnum
from random import Random

from .spots import Skill, Spot

# A missed spot must be right twice. Its group must also show an unbroken run, longer with each
# miss: one slip costs a few questions, while guessing a group runs up a debt luck cannot pay.
REPAIR, RUN_PER_MISS = 2, 4
# How many questions later a spot comes back.
AFTER_MISS, AFTER_SLOW, AFTER_REPAIR = 3, 6, 8
REVIEW_GAPS = (1, 3, 7, 14, 30)
SLOW_SECONDS, SLOW_RATIO = 3.0, 2.0


class Stage(StrEnum):
    NEW = "not started"
    LEARNING = "learning"
    MASTERED = "mastered today"
    DUE = "review due"
    KNOWN = "still known"

    @property
    def mastered(self) -> bool:
        return self not in (Stage.NEW, Stage.LEARNING)


class Standing:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.asked = 0
        self.owed = {spot.name: skill.shows for spot in skill.spots}
        self.run: dict[str, int] = {}
        self.comeback: dict[str, int] = {}
        self.last_asked: dict[str, int] = {}
        self.recent: deque[Spot] = deque(maxlen=AFTER_MISS - 1)
        self.shown_on = 0
        self.reviews = 0
        self._reviewed: dict[str, int] = {}
        self._misses: Counter[str] = Counter()
        self._usual_seconds = SLOW_SECONDS

    @property
    def shown(self) -> bool:
        return not self.owed and not self.run

    @property
    def share(self) -> float:
        """How much of the skill has been shown, from 0 to 1."""
        whole = len(self.skill.spots) * self.skill.shows
        return max(0.0, 1 - max(sum(self.owed.values()), sum(self.run.values())) / whole)

    @property
    def rested(self) -> list[Spot]:
        return [spot for spot in self.skill.spots if spot not in self.recent]

    @property
    def due_on(self) -> int:
        return self.shown_on + REVIEW_GAPS[min(self.reviews, len(REVIEW_GAPS) - 1)]

    def stage(self, today: int) -> Stage:
        if not self.shown:
            return Stage.LEARNING if self.asked else Stage.NEW
        if today >= self.due_on:
            return Stage.DUE
        return Stage.KNOWN if self.reviews else Stage.MASTERED

    def learn(
        self, name: str, correct: bool, helped: bool, seconds: float | None, day: int
    ) -> None:
        spot = self.skill.spot.get(name)
        if spot is None:
            return
        self.asked += 1
        self.last_asked[name] = self.asked
        self.recent.append(spot)
        if not correct:
            self.comeback[name] = self.asked + AFTER_MISS
            if not helped:
                self._miss(spot)
            return
        self.comeback.pop(name, None)
        if helped:
            return
        if seconds is not None:
            if seconds > SLOW_SECONDS and seconds > SLOW_RATIO * self._usual_seconds:
                self.come_back_slow(name)
            self._usual_seconds += (min(seconds, 30) - self._usual_seconds) / 10
        if self.owed or self.run:
            self._repay(spot, day)
        elif day >= self.due_on:
            self._review(name, day)

    def come_back_slow(self, name: str) -> None:
        self.comeback[name] = self.asked + AFTER_SLOW

    def _miss(self, spot: Spot) -> None:
        if self.shown:
            self.reviews, self._reviewed = 0, {}
        self.owed[spot.name] = max(REPAIR, self.skill.shows)
        self._misses[spot.group] += 1
        self.run[spot.group] = min(self.skill.longest_run, RUN_PER_MISS * self._misses[spot.group])

    def _repay(self, spot: Spot, day: int) -> None:
        name, group = spot.name, spot.group
        for debts, key in ((self.owed, name), (self.run, group)):
            if debts.get(key, 0) > 1:
                debts[key] -= 1
            else:
                debts.pop(key, None)
        if name in self.owed and self._misses[group]:
            self.comeback[name] = self.asked + AFTER_REPAIR
        settled = self._misses[group] and group not in self.run
        if settled and all(self.skill.spot[owed].group != group for owed in self.owed):
            del self._misses[group]
        if self.shown:
            self.shown_on = day

    def _unreviewed(self, day: int) -> list[Spot]:
        return [spot for spot in self.skill.reviewed if self._reviewed.get(spot.name) != day]

    def _review(self, name: str, day: int) -> None:
        self._reviewed[name] = day
        if not self._unreviewed(day):
            self.shown_on, self.reviews = day, self.reviews + 1

    def overdue(self) -> Spot | None:
        """The missed or slow spot that has waited longest, if its time has come."""
        name = min(self.comeback, key=self.comeback.__getitem__, default=None)
        due = name is not None and self.comeback[name] <= self.asked + 1
        return self.skill.spot[name] if due and name else None

    def pick(self, random: Random, today: int) -> Spot:
        """A spot still to be shown, favouring hard ones and look-alikes of the last."""
        spots = self.rested or list(self.skill.spots)
        wanted = [s for s in spots if s.name in self.owed and s.name not in self.comeback]
        wanted = wanted or [s for s in spots if s.group in self.run or s.name in self.owed]
        if self.stage(today) == Stage.DUE:
            wanted = [spot for spot in self._unreviewed(today) if spot in spots]
        # With one group left its answers could be guessed from habit, so others are mixed in.
        if not wanted or (len({s.group for s in wanted}) == 1 and random.random() < 0.25):
            wanted = spots
        looks = self.recent[-1].looks if self.recent else ""
        weights = [
            spot.weight
            * (4 if looks and spot.looks == looks else 1)
            * min(self.asked + 1 - self.last_asked.get(spot.name, 0), 200)
            for spot in wanted
        ]
        return random.choices(wanted, weights)[0]
