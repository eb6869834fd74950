"""A skill is a list of spots: the situations a learner must show, each dealt afresh when asked."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import product
from random import Random

from ..game.cards import DECK, Hand
from ..game.coup import Coup
from ..game.rules import RULES
from ..game.tableau import CELLS, Cell, cell_name
from .misconceptions import CATALOGUE, Misconception
from .questions import Question

LOW, HIGH, NATURAL, NO_NATURAL = range(6), (6, 7), (8, 9), range(8)
Deal = Callable[[Random], Question]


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
    """

    name: str
    title: str
    spots: tuple[Spot, ...]
    shows: int = 2
    key_spots: tuple[str, ...] = ()

    @cached_property
    def suspects(self) -> tuple[Misconception, ...]:
        return tuple(wrong for wrong in CATALOGUE if self.name in wrong.skills)

    @cached_property
    def reviewed(self) -> tuple[Spot, ...]:
        return tuple(self.spot[name] for name in self.key_spots) or self.spots

    @cached_property
    def spot(self) -> dict[str, Spot]:
        return {spot.name: spot for spot in self.spots}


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


def _hand(kind: str, size: int, fits: Callable[[Hand], bool]) -> Deal:
    def deal(random: Random) -> Question:
        while True:
            hand = Hand.of(*random.choices(DECK, k=size))
            if fits(hand) and (size < 3 or hand.first_two.total in LOW):
                return Question(kind, hand)

    return deal


def _opening(kind: str, player: Iterable[int], banker: Iterable[int]) -> Deal:
    return lambda random: Question(kind, two_cards(random, player), two_cards(random, banker))


def _ending(kind: str, fits: Callable[[Coup], bool]) -> Deal:
    def deal(random: Random) -> Question:
        while True:
            coup = Coup(*RULES.play(random.choices(DECK, k=6)))
            if fits(coup):
                return Question(kind, coup.player, coup.banker)

    return deal


def _banker_turn(cell: Cell, random: Random) -> Question:
    coup = coup_at(cell, random)
    return Question("banker", coup.player, coup.banker.first_two)


def _call(deal: Callable[[Random], Coup], random: Random) -> Question:
    coup = deal(random)
    return Question("call", coup.player.first_two, coup.banker.first_two, coup.cards[4:])


def _has(hand: Hand, *ranks: str) -> bool:
    return any(card.rank in ranks for card in hand)


def _spots(groups: dict[str, dict[str, Deal]]) -> tuple[Spot, ...]:
    return tuple(Spot(name, g, deal) for g, deals in groups.items() for name, deal in deals.items())


_points = RULES.points
_PICTURES = ("J", "Q", "K")

_SCORING = {
    "card values": {
        "ace": _hand("value", 1, lambda h: _has(h, "A")),
        "number card": _hand("value", 1, lambda h: h.total > 1),
        "ten": _hand("value", 1, lambda h: _has(h, "10")),
        "picture": _hand("value", 1, lambda h: _has(h, *_PICTURES)),
    },
    "two cards": {
        "under ten": _hand("total", 2, lambda h: _points(h) < 10 and all(c.value for c in h)),
        "exactly ten": _hand("total", 2, lambda h: _points(h) == 10),
        "over ten": _hand("total", 2, lambda h: _points(h) > 10),
        "with an ace": _hand("total", 2, lambda h: _has(h, "A")),
        "with a picture": _hand("total", 2, lambda h: _has(h, *_PICTURES)),
    },
    "three cards": {
        "three under ten": _hand("total", 3, lambda h: _points(h) < 10),
        "three in the teens": _hand("total", 3, lambda h: 10 < _points(h) < 20),
        "three in the twenties": _hand("total", 3, lambda h: _points(h) >= 20),
    },
}
_NATURALS = {
    "a natural": {
        "natural 8": _hand("natural", 2, lambda h: _points(h) == 8),
        "natural 9": _hand("natural", 2, lambda h: h.total == 9),
        "natural with an ace": _hand("natural", 2, lambda h: h.total == 8 and _has(h, "A")),
        "two nines": _hand("natural", 2, lambda h: _points(h) == 18),
    },
    "not a natural": {
        "three-card 8": _hand("natural", 3, lambda h: h.total == 8),
        "three-card 9": _hand("natural", 3, lambda h: h.total == 9),
        "just short": _hand("natural", 2, lambda h: h.total == 7),
        "just over": _hand("natural", 2, lambda h: _points(h) in (10, 11)),
    },
    "on the table": {
        "Player's natural": _opening("ends", NATURAL, LOW),
        "Banker's natural": _opening("ends", LOW, NATURAL),
        "two naturals": _opening("ends", NATURAL, NATURAL),
        "Player nearly": _opening("ends", HIGH, LOW),
        "Banker nearly": _opening("ends", LOW, HIGH),
    },
}
_PLAYER = {
    "low totals": {f"Player {t}": _opening("player", [t], NO_NATURAL) for t in range(4)},
    "near the line": {f"Player {t}": _opening("player", [t], NO_NATURAL) for t in range(4, 8)},
    "looking across": {
        "Player's own natural": _opening("player", NATURAL, NO_NATURAL),
        "low against natural 8": _opening("player", LOW, [8]),
        "low against natural 9": _opening("player", LOW, [9]),
        "6 against 7": _opening("player", [6], [7]),
    },
}
_WINNER = {
    "a hand wins": {
        "Player ahead": _ending("winner", lambda c: c.winner == "player" and not c.natural),
        "Banker ahead": _ending("winner", lambda c: c.winner == "banker" and not c.natural),
        "bigger sum loses": _ending(
            "winner", lambda c: c.winner == "banker" and _points(c.player) > _points(c.banker)
        ),
        "past ten and ahead": _ending(
            "winner", lambda c: c.winner == "player" and _points(c.banker) < 10 < _points(c.player)
        ),
    },
    "close results": {
        "natural 9 over 8": _opening("winner", [9], [8]),
        "natural 8 under 9": _opening("winner", [8], [9]),
        "equal naturals": _opening("winner", [8], [8]),
        "equal totals": _ending("winner", lambda c: c.winner == "tie" and not c.natural),
    },
    "bets": {
        "Player bet, no tie": _ending("bet on player", lambda c: c.winner != "tie"),
        "Banker bet, no tie": _ending("bet on banker", lambda c: c.winner != "tie"),
        "Player bet on a tie": _ending("bet on player", lambda c: c.winner == "tie"),
        "Banker bet on a tie": _ending("bet on banker", lambda c: c.winner == "tie"),
        "Tie bet": _ending("bet on tie", lambda c: abs(c.player.total - c.banker.total) < 2),
    },
}


def _pay(bet: str, winner: str, stakes: Iterable[int]) -> Deal:
    deal = _ending(f"pay {bet}", lambda coup: coup.winner == winner)
    return lambda random: replace(deal(random), stake=random.choice(tuple(stakes)))


_ROUND, _FIVES, _AWKWARD = range(20, 501, 20), range(15, 200, 10), range(7, 100, 5)
_PAYOUTS = {
    "commission": {
        "Banker wins, round stake": _pay("banker", "banker", _ROUND),
        "Banker wins, stake in fives": _pay("banker", "banker", _FIVES),
        "Banker wins, awkward stake": _pay("banker", "banker", _AWKWARD),
    },
    "paid in full": {
        "Player wins": _pay("player", "player", _FIVES),
        "Tie wins": _pay("tie", "tie", range(5, 51, 5)),
        "Tie wins, awkward stake": _pay("tie", "tie", range(3, 30, 2)),
    },
    "nothing to pay": {
        "Player loses": _pay("player", "banker", _FIVES),
        "Banker loses": _pay("banker", "player", _FIVES),
        "Tie loses": _pay("tie", "player", _FIVES),
        "Player on a tie": _pay("player", "tie", _FIVES),
        "Banker on a tie": _pay("banker", "tie", _ROUND),
    },
}


# Cells at the edges of the rows, chosen so that each catalogued mistake gets one of them wrong.
_EDGES = tuple(
    cell_name((total, third))
    for total, thirds in {3: (0, 8), 4: (1, 2, 7, 8), 5: (None, 0, 3, 4), 6: (None, 5, 6)}.items()
    for third in thirds
)


def _tableau_spots() -> Iterator[Spot]:
    for cell in CELLS:
        total, third = cell
        weight = 3 if 3 <= total <= 6 else 1
        yield Spot(cell_name(cell), f"row {total}", partial(_banker_turn, cell), str(third), weight)


def _coup_spots() -> Iterator[Spot]:
    """Twenty coups: each kind of natural, Player standing, and every row both ways."""

    def spot(name: str, group: str, deal: Callable[[Random], Coup]) -> Spot:
        return Spot(name, group, partial(_call, deal))

    def natural(name: str, player: Iterable[int], banker: Iterable[int]) -> Spot:
        return spot(name, "naturals", lambda r: Coup(two_cards(r, player), two_cards(r, banker)))

    def among(name: str, group: str, cells: list[Cell]) -> Spot:
        return spot(name, group, lambda random: coup_at(random.choice(cells), random))

    yield natural("Player's natural", NATURAL, LOW)
    yield natural("Banker's natural", LOW, NATURAL)
    yield natural("two naturals", NATURAL, NATURAL)
    for totals in ((3, 4, 5), (6,)):
        yield among(f"stood, Banker {totals[-1]}", "Player stood", [(t, None) for t in totals])
    for trap in ((3, 0), (4, 1), (5, 0)):
        yield among(cell_name(trap), f"row {trap[0]}", [trap])
    for total, draws in product(range(8), (True, False)):
        row: list[Cell] = [(total, third) for third in range(10)]
        if cells := [cell for cell in row if RULES.tableau.draws(*cell) == draws]:
            yield among(f"{total} {'draws' if draws else 'stands'}", f"row {total}", cells)


SKILLS = {
    skill.name: skill
    for skill in (
        Skill("scoring", "Scoring", _spots(_SCORING)),
        Skill("naturals", "Naturals", _spots(_NATURALS)),
        Skill("player", "Player's rule", _spots(_PLAYER)),
        Skill("tableau", "Banker's tableau", tuple(_tableau_spots()), 1, _EDGES),
        Skill("winner", "Who wins", _spots(_WINNER)),
        Skill("coup", "Whole coups", tuple(_coup_spots()), shows=1),
        Skill("payouts", "Payouts", _spots(_PAYOUTS)),
    )
}
# A whole coup is made of other skills, so a mix leaves it out.
MIX = tuple(name for name in SKILLS if name != "coup")
