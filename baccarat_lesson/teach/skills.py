"""Every skill, as it is at a given house."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from random import Random

from ..game.bets import BETS, SIDE_BETS
from ..game.cards import DECK, Hand
from ..game.coup import Coup
from ..game.house import STANDARD, HouseRules
from ..game.rules import RULES
from ..game.tableau import CELLS, Cell, cell_name
from .questions import Question
from .school import calls, errors, paying, scoreboards, shoe
from .spots import (
    HIGH,
    LOW,
    NATURAL,
    NO_NATURAL,
    Deal,
    Groups,
    Skill,
    Spot,
    coup_at,
    ending,
    opening,
    spots_of,
    stake_of,
    two_cards,
)


def _hand(kind: str, size: int, fits: Callable[[Hand], bool]) -> Deal:
    def deal(random: Random) -> Question:
        while True:
            hand = Hand.of(*random.choices(DECK, k=size))
            if fits(hand) and (size < 3 or hand.first_two.total in LOW):
                return Question(kind, hand)

    return deal


def _banker_turn(cell: Cell, random: Random) -> Question:
    coup = coup_at(cell, random)
    return Question("banker", coup.player, coup.banker.first_two)


def _call(deal: Callable[[Random], Coup], random: Random) -> Question:
    coup = deal(random)
    return Question("call", coup.player.first_two, coup.banker.first_two, coup.cards[4:])


def _has(hand: Hand, *ranks: str) -> bool:
    return any(card.rank in ranks for card in hand)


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
        "Player's natural": opening("ends", NATURAL, LOW),
        "Banker's natural": opening("ends", LOW, NATURAL),
        "two naturals": opening("ends", NATURAL, NATURAL),
        "Player nearly": opening("ends", HIGH, LOW),
        "Banker nearly": opening("ends", LOW, HIGH),
    },
}
_PLAYER = {
    "low totals": {f"Player {t}": opening("player", [t], NO_NATURAL) for t in range(4)},
    "near the line": {f"Player {t}": opening("player", [t], NO_NATURAL) for t in range(4, 8)},
    "looking across": {
        "Player's own natural": opening("player", NATURAL, NO_NATURAL),
        "low against natural 8": opening("player", LOW, [8]),
        "low against natural 9": opening("player", LOW, [9]),
        "6 against 7": opening("player", [6], [7]),
    },
}
_WINNER = {
    "a hand wins": {
        "Player ahead": ending("winner", lambda c: c.winner == "player" and not c.natural),
        "Banker ahead": ending("winner", lambda c: c.winner == "banker" and not c.natural),
        "bigger sum loses": ending(
            "winner", lambda c: c.winner == "banker" and _points(c.player) > _points(c.banker)
        ),
        "past ten and ahead": ending(
            "winner", lambda c: c.winner == "player" and _points(c.banker) < 10 < _points(c.player)
        ),
    },
    "close results": {
        "natural 9 over 8": opening("winner", [9], [8]),
        "natural 8 under 9": opening("winner", [8], [9]),
        "equal naturals": opening("winner", [8], [8]),
        "equal totals": ending("winner", lambda c: c.winner == "tie" and not c.natural),
    },
    "bets": {
        "Player bet, no tie": ending("bet on player", lambda c: c.winner != "tie"),
        "Banker bet, no tie": ending("bet on banker", lambda c: c.winner != "tie"),
        "Player bet on a tie": ending("bet on player", lambda c: c.winner == "tie"),
        "Banker bet on a tie": ending("bet on banker", lambda c: c.winner == "tie"),
        "Tie bet": ending("bet on tie", lambda c: abs(c.player.total - c.banker.total) < 2),
    },
}


def _payouts(house: HouseRules) -> Groups:
    def pay(bet: str, winner: str, size: str) -> Deal:
        deal = ending(f"pay {bet}", winner=winner)
        return lambda random: replace(deal(random), stake=stake_of(size, house, random))

    return {
        "commission": {
            "Banker wins, round stake": pay("banker", "banker", "round"),
            "Banker wins, stake in fives": pay("banker", "banker", "fives"),
            "Banker wins, awkward stake": pay("banker", "banker", "awkward"),
        },
        "paid in full": {
            "Player wins": pay("player", "player", "fives"),
            "Tie wins": pay("tie", "tie", "small"),
            "Tie wins, awkward stake": pay("tie", "tie", "awkward"),
        },
        "nothing to pay": {
            "Player loses": pay("player", "banker", "fives"),
            "Banker loses": pay("banker", "player", "fives"),
            "Tie loses": pay("tie", "player", "fives"),
            "Player on a tie": pay("player", "tie", "fives"),
            "Banker on a tie": pay("banker", "tie", "round"),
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


_OF_CARDS = (
    Skill("scoring", "Scoring", spots_of(_SCORING)),
    Skill("naturals", "Naturals", spots_of(_NATURALS)),
    Skill("player", "Player's rule", spots_of(_PLAYER)),
    Skill("tableau", "Banker's tableau", tuple(_tableau_spots()), 1, _EDGES),
    Skill("winner", "Who wins", spots_of(_WINNER)),
    Skill("coup", "Whole coups", tuple(_coup_spots()), shows=1),
)
_MONEY = ("commission_", "pays.banker", "pays.tie")
_SIDE_PAYS = tuple(f"pays.{line}" for bet in SIDE_BETS for line in BETS[bet].lines)
_SHOE = ("burn", "coups_after_cut", "commission_collected")
# Each skill that varies by house: its title, its spots, and the settings that decide its answers.
_OF_THE_HOUSE: dict[str, tuple[str, Callable[[HouseRules], Groups], tuple[str, ...]]] = {
    "payouts": ("Payouts", _payouts, _MONEY),
    "burn": ("The burn", shoe.burn_spots, ("burn",)),
    "next_action": ("Next action", shoe.action_spots, _SHOE),
    "calls": ("Calls", calls.call_spots, ()),
    "take_and_pay": ("Take and pay", paying.table_spots, (*_MONEY, "settle_from")),
    "commission": ("Commission", paying.commission_spots, ("commission_",)),
    "side_bets": ("Side bets", paying.side_bet_spots, _SIDE_PAYS),
    "other_tables": ("Other tables", paying.other_table_spots, ()),
    "errors": ("Errors", errors.error_spots, ("remedies", *_MONEY)),
    "roads": ("Scoreboards", scoreboards.road_spots, ()),
}


@lru_cache(maxsize=16)
def skills_at(house: HouseRules) -> dict[str, Skill]:
    skills = {skill.name: replace(skill, house=house) for skill in _OF_CARDS}
    absent = {"commission": not house.commission_percent, "side_bets": not house.side_bets}
    for name, (title, spots, depends_on) in _OF_THE_HOUSE.items():
        groups, needed = spots(house), name != "other_tables" or house == STANDARD
        if absent.get(name):
            groups = {g: paying.elsewhere("standard", d) for g, d in spots(STANDARD).items()}
            needed, depends_on = False, ()
        skills[name] = Skill(name, title, spots_of(groups), 2, (), house, depends_on, needed)
    skills["take_and_pay"] = replace(skills["take_and_pay"], shows=1, longest_run=3)
    return skills


SKILLS = skills_at(STANDARD)
# A whole coup is made of other skills, so a mix leaves it out.
MIX = ("scoring", "naturals", "player", "tableau", "winner", "payouts")
DEALING = tuple(name for name in _OF_THE_HOUSE if name not in MIX)
