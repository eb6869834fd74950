"""Parlour chemin de fer, solved: Player may choose on 5, and Banker may choose everywhere.

Cards are drawn with replacement, as in Kemeny and Snell's solution. `habit` is the share of fives
on which Player draws. Results are Player's: 1 for a win, -1 for a loss.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from ..game.cards import VALUES, last_digit
from ..game.rules import RULES
from ..game.tableau import CELLS, ROWS, Cell, Tableau

FREE_TOTAL = 5
_CARD = [Fraction(list(VALUES.values()).count(value), len(VALUES)) for value in range(10)]
_TWO_CARDS = [
    sum(_CARD[v] * _CARD[last_digit(total - v)] for v in range(10)) for total in range(10)
]


@dataclass(frozen=True)
class Solution:
    """Player's best habit and its value, and how often Banker draws in the cell left open."""

    habit: Fraction
    value: Fraction
    open_cell: Cell
    banker_draws: Fraction


def _result(player: int, banker: int) -> int:
    return (player > banker) - (player < banker)


@cache
def _shares(draws_on_five: bool) -> dict[tuple[Cell, bool], Fraction]:
    """What each cell adds to Player's result, when Banker draws there and when Banker stands."""
    shares: dict[tuple[Cell, bool], Fraction] = defaultdict(Fraction)
    for player, banker in product(ROWS, ROWS):
        draws = draws_on_five if player == FREE_TOTAL else RULES.player_draws_on(player)
        for third, chance in enumerate(_CARD) if draws else [(None, Fraction(1))]:
            ends = last_digit(player + (third or 0))
            weight = _TWO_CARDS[player] * _TWO_CARDS[banker] * chance
            drawing = sum(c * _result(ends, last_digit(banker + v)) for v, c in enumerate(_CARD))
            shares[(banker, third), True] += weight * drawing
            shares[(banker, third), False] += weight * _result(ends, banker)
    return shares


def _share(cell: Cell, draws: bool, habit: Fraction) -> Fraction:
    return habit * _shares(True)[cell, draws] + (1 - habit) * _shares(False)[cell, draws]


def _gain(cell: Cell, habit: Fraction) -> Fraction:
    """What Banker gains by drawing in this cell."""
    return _share(cell, False, habit) - _share(cell, True, habit)


def best_reply(habit: Fraction) -> Tableau:
    """Banker's best play against a known habit. Where it makes no difference, Banker stands."""
    return Tableau(frozenset(cell for cell in CELLS if _gain(cell, habit) > 0))


def value(habit: Fraction, reply: Tableau | None = None) -> Fraction:
    """Player's average result. Naturals favour neither side, so they add nothing."""
    drawing = (reply or best_reply(habit)).drawing
    return sum((_share(cell, cell in drawing, habit) for cell in CELLS), Fraction())


@cache
def solve() -> Solution:
    never, always = Fraction(0), Fraction(1)
    # Against the best reply, the value peaks at a habit where some cell changes sides.
    turns = {
        _gain(cell, never) / (_gain(cell, never) - _gain(cell, always)): cell
        for cell in CELLS
        if _gain(cell, never) * _gain(cell, always) < 0
    }
    habit = max(turns, key=value)
    standing = best_reply(habit)
    # Banker mixes in that cell so that Player gains nothing by drawing more or less often.
    stand, draw = (
        value(always, t) - value(never, t) for t in (standing, standing.flip(turns[habit]))
    )
    return Solution(habit, value(habit), turns[habit], stand / (stand - draw))
