"""The rules as lookup tables.

Four digits fix the course of a coup: both opening totals, and the values of the fifth and sixth
cards. Read as one number, they index the 10,000 courses.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..game.cards import RANK_WORTH, Card, Hand, last_digit
from ..game.rules import Rules, Winner
from ..game.tableau import COLUMNS, Tableau

WINNERS = tuple(Winner)
NO_CELL = -1
_WORTH = [Card(rank) for rank in RANK_WORTH]
_OPENING = [Hand.of(_WORTH[0], card) for card in _WORTH]
# How a coup can end, but for ranks: each hand's total, in two cards or in three.
ENDINGS = tuple(product(_OPENING + [Hand.of(*hand, _WORTH[0]) for hand in _OPENING], repeat=2))
TOTAL_OF = np.array([last_digit(points) for points in range(19)])


@dataclass(frozen=True, eq=False)
class Courses:
    """For each course: its place in WINNERS, the cards it uses, its place in CELLS and ENDINGS."""

    winner: NDArray[np.uint8]
    used: NDArray[np.intp]
    cell: NDArray[np.intp]
    ending: NDArray[np.intp]


@lru_cache(maxsize=64)
def courses_under(rules: Rules) -> Courses:
    """Ask `rules` each decision once, and spread the answers over all the courses."""
    hands = _OPENING
    afterwards = [[*(Hand.of(*hand, card) for card in _WORTH), hand] for hand in hands]
    natural = np.array([[rules.natural_ends(p, b) for b in hands] for p in hands])
    player_draws = np.array([[rules.player_draws(p, b) for b in hands] for p in hands])
    banker_draws = np.array(
        [[[rules.banker_draws(p, b) for p in row] for b in hands] for row in afterwards]
    )
    winners = np.array([[WINNERS.index(rules.winner(p, b)) for b in hands] for p in hands])

    player, banker, fifth, sixth = np.indices((10,) * 4).reshape(4, -1)
    drew = player_draws[player, banker]
    third = np.where(drew, fifth, -1)
    draws = banker_draws[player, banker, third]
    ends = TOTAL_OF[player + drew * fifth], TOTAL_OF[banker + draws * np.where(drew, sixth, fifth)]
    cell = np.where(natural[player, banker], NO_CELL, banker * len(COLUMNS) + third + 1)
    ending = (drew * 10 + ends[0]) * 20 + draws * 10 + ends[1]
    return Courses(winners[ends].astype(np.uint8), 4 + drew + draws.astype(np.intp), cell, ending)


@lru_cache(maxsize=64)
def _rules(tableau: Tableau) -> Rules:
    return Rules(tableau)


def rules_with(tableau: Tableau | None) -> Rules:
    """One object for each tableau, so that its tables are built once."""
    return _rules(Rules(tableau).tableau)


def whole(number: object, what: str, low: int, high: int) -> int:
    if isinstance(number, int | np.integer) and type(number) is not bool and low <= number <= high:
        return int(number)
    raise ValueError(f"{what} must be a whole number from {low:,} to {high:,}, not {number!r}.")
