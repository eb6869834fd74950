"""A skill is a list of spots: the situations a learner must show, each dealt afresh when asked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

from ..game.cards import DECK, Hand
from ..game.coup import Coup
from ..game.house import STANDARD, HouseRules
from ..game.rules import RULES
from ..game.tableau import Cell
from .misconceptions import CATALOGUE, Misconception
from .questions import Question

LOW, HIGH, NATURAL, NO_NATURAL = range(6), (6, 7), (8, 9), range(8)
Deal = Callable[[Random], Question]
Groups = dict[str, dict[str, Deal]]


@dataclass(frozen=True, eq=False)
class Spot:
    """Spots in one `group` share a rule. Spots with one `looks` are easily taken for each other."""

    name: str
    group: str
    deal: Deal
    looks: str = ""
    weight: int = 1


@dataclass(frozen=True)
class Skill:
    """`shows` is how often each spot must be answered rightly: more when there are few.

    A review asks each spot once, or only the `key_spots` of a skill that has too many.
    `depends_on` names the house rules that decide its answers. One that is not `needed` at this
    house is asked about other tables, and counts toward nothing.
    """

    name: str
    title: str
    spots: tuple[Spot, ...]
    shows: int = 2
    key_spots: tuple[str, ...] = ()
    house: HouseRules = STANDARD
    depends_on: tuple[str, ...] = ()
    needed: bool = True
    # The longest run that a group can owe. It is shorter where a spot takes many answers.
    longest_run: int = 14

    @cached_property
    def rules(self) -> str:
        """The rules that it is judged by, as the record writes them."""
        return rules_written(self.house, *self.depends_on)

    def ask(self, spot: Spot, random: Random) -> Question:
        question = spot.deal(random)
        return question if question.house is self.house else replace(question, house=self.house)

    @cached_property
    def suspects(self) -> tuple[Misconception, ...]:
        return tuple(w for w in CATALOGUE if self.name in w.skills and w.possible_at(self.house))

    @cached_property
    def reviewed(self) -> tuple[Spot, ...]:
        return tuple(self.spot[name] for name in self.key_spots) or self.spots

    @cached_property
    def spot(self) -> dict[str, Spot]:
        return {spot.name: spot for spot in self.spots}


def rules_written(house: HouseRules, *depends_on: str) -> str:
    """The usual game's name, or else how these of the house's settings differ from it."""
    changes = house.changes(*depends_on) if depends_on else "{}"
    return RULES.name if changes == "{}" else changes


_WORTH = [[card for card in DECK if card.value == value] for value in range(10)]


@cache
def _pairs_on(total: int) -> list[Hand]:
    return [Hand.of(a, b) for a in DECK for b in _WORTH[(total - a.value) % 10]]


def two_cards(random: Random, totals: Iterable[int]) -> Hand:
    """Two cards that make one of these totals."""
    return random.choice(_pairs_on(random.choice(tuple(totals))))


def coup_at(cell: Cell, random: Random) -> Coup:
    """A finished coup in which this cell decides Banker's move."""
    total, third = cell
    player, banker = two_cards(random, HIGH if third is None else LOW), two_cards(random, [total])
    drawn = [] if third is None else [random.choice(_WORTH[third])]
    return Coup(*RULES.play([*Coup(player, banker).cards, *drawn, *random.choices(DECK, k=2)]))


def any_coup(random: Random, fits: Callable[[Coup], bool]) -> Coup:
    while not fits(coup := Coup(*RULES.play(random.choices(DECK, k=6)))):
        pass
    return coup


def opening(kind: str, player: Iterable[int], banker: Iterable[int]) -> Deal:
    return lambda random: Question(kind, two_cards(random, player), two_cards(random, banker))


def ending(kind: str, fits: Callable[[Coup], bool] = bool, winner: str = "") -> Deal:
    def deal(random: Random) -> Question:
        coup = any_coup(random, lambda coup: winner in ("", coup.winner) and fits(coup))
        return Question(kind, coup.player, coup.banker)

    return deal


_STAKES = {
    "small": range(3, 16),
    "round": range(20, 501, 20),
    "fives": range(15, 200, 10),
    "awkward": [stake for stake in range(7, 100) if stake % 5],
    "large": range(215, 500, 10),
}


def stake_of(size: str, house: HouseRules, random: Random) -> int:
    """A stake that this house's chips can make."""
    return random.choice(_STAKES[size]) * house.smallest_bet


def spots_of(groups: Groups) -> tuple[Spot, ...]:
    return tuple(Spot(name, g, deal) for g, deals in groups.items() for name, deal in deals.items())
