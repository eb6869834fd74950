"""Exact odds, by counting every ordered sequence of six cards from a shoe.

The million sequences of values fall into 5,005 multisets. How many of a multiset's orderings each
side wins depends only on the rules; how many ways a shoe can deal one depends only on the shoe.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice
from math import perm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.bets import read_bet
from ..game.cards import MOST_CARDS, RANKS, VALUES
from ..game.money import PayTable
from ..game.rules import Rules, Winner
from ..game.shoe import MOST_DECKS
from ..game.tableau import CELLS, Cell, Tableau
from .courses import TOTAL_OF, WINNERS, courses_under, rules_with, whole

FEWEST_CARDS = 6


@dataclass(frozen=True)
class Odds:
    """`ways` counts, for each result, the ordered six-card sequences that lead to it."""

    ways: dict[Winner, int]

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def chance(self, winner: str) -> Fraction:
        return Fraction(self.ways[read_bet(winner)], self.total)

    def edge(self, bet: str, pays: PayTable | None = None) -> Fraction:
        """The average loss for each unit bet, ties included."""
        rules, backed = Rules(pays=pays), read_bet(bet)
        return -sum(Fraction(rules.net(backed, w)) * self.ways[w] for w in Winner) / Fraction(
            self.total
        )


@dataclass(frozen=True)
class _Multisets:
    of_sequence: NDArray[np.intp]
    course_of_sequence: NDArray[np.intp]
    # A multiset is a pair of halves, for values 0 to 4 and 5 to 9. Each half is five places in
    # the table of falling factorials, whose product is the number of ways to deal it.
    halves: NDArray[np.intp]
    low: NDArray[np.intp]
    high: NDArray[np.intp]


@cache
def _multisets() -> _Multisets:
    def numbered(size: int) -> NDArray[Any]:
        """Each multiset of `size` as the sum of 7 ** value: its counts, written in base 7."""
        return np.sort((7 ** np.array([*combinations_with_replacement(range(10), size)])).sum(1))

    threes, sixes = numbered(3), numbered(6)
    first, second, third = np.indices((10,) * 3).reshape(3, -1)
    three = np.searchsorted(threes, 7**first + 7**second + 7**third)
    of_sequence = np.searchsorted(sixes, threes[:, None] + threes)[three][:, three].ravel()
    a, b, c, d = np.indices((10,) * 4).reshape(4, -1)
    course = ((TOTAL_OF[a + c] * 10 + TOTAL_OF[b + d]) * 100)[:, None] + np.arange(100)
    keys, places = np.unique([sixes % 7**5, sixes // 7**5], return_inverse=True)
    low, high = places.reshape(2, -1)
    half = np.array([7 * value + keys // 7**value % 7 for value in range(5)])
    halves = np.hstack([half, half + 35])
    return _Multisets(of_sequence, course.ravel(), halves, low, high + len(keys))


def _orderings(labels: NDArray[Any]) -> NDArray[np.intp]:
    """For labels 0 to 2 of the courses: how many orderings of each multiset bear that label."""
    sets = _multisets()
    size = len(sets.low)
    places = (labels.astype(np.intp) * size).take(sets.course_of_sequence) + sets.of_sequence
    return np.bincount(places, minlength=3 * size)[: 3 * size].reshape(3, size)


@lru_cache(maxsize=64)
def _wins(rules: Rules) -> NDArray[np.intp]:
    return _orderings(courses_under(rules).winner)


def _count(orderings: NDArray[np.intp], counts: list[int]) -> Odds:
    sets = _multisets()
    # Past 27 decks the counts outgrow 64 bits, and Python's own integers take over.
    kind = np.int64 if perm(sum(counts), 6) < 2**63 else object
    falling = np.array([perm(count, taken) for count in counts for taken in range(7)], dtype=kind)
    halves = falling.take(sets.halves).prod(axis=0)
    ways = orderings @ (halves.take(sets.low) * halves.take(sets.high))
    return Odds(dict(zip(WINNERS, ways.tolist(), strict=True)))


def shoe_counts(decks: int | None = None, counts: Iterable[int] | None = None) -> list[int]:
    """How many cards of each value a shoe holds."""
    if counts is None:
        counts = [4 * whole(8 if decks is None else decks, "decks", 1, MOST_DECKS)] * len(RANKS)
    elif decks is not None:
        raise ValueError("Give decks or counts, not both.")
    listed = list(islice(counts, 14)) if isinstance(counts, Iterable) else []
    if len(listed) not in (10, 13) or isinstance(counts, Mapping | Set):
        raise ValueError(
            "counts must list 10 numbers by value (0 to 9) or 13 by rank (ace to king)."
        )
    given = [whole(count, "Each count", 0, MOST_CARDS) for count in listed]
    if not FEWEST_CARDS <= sum(given) <= MOST_CARDS:
        raise ValueError(f"A shoe needs from six to {MOST_CARDS:,} cards, not {sum(given):,}.")
    if len(given) == 10:
        return given
    by_value = [0] * 10
    for rank, count in zip(RANKS, given, strict=True):
        by_value[VALUES[rank]] += count
    return by_value


def exact_odds(
    decks: int | None = None, counts: Iterable[int] | None = None, tableau: Tableau | None = None
) -> Odds:
    """The odds of the next coup, from full `decks` (eight by default) or from `counts` of cards."""
    return _count(_wins(rules_with(tableau)), shoe_counts(decks, counts))


def odds_under(rules: Rules) -> Odds:
    """The eight-deck odds when coups are dealt by these rules, right or wrong."""
    return _count(_wins(rules), shoe_counts())


@cache
def prospects(cell: Cell) -> dict[str, Fraction]:
    """Banker's average result in this cell of an eight-deck game, for "draw" and for "stand".

    A win counts 1, a loss -1 and a tie 0: the choice is older than the commission.
    """
    results = {}
    for tableau in (Tableau(), Tableau().flip(cell)):
        courses = courses_under(rules_with(tableau))
        here = np.where(courses.cell == CELLS.index(cell), courses.winner, len(WINNERS))
        odds = _count(_orderings(here), shoe_counts())
        results["draw" if tableau.draws(*cell) else "stand"] = odds.chance("banker") - odds.chance(
            "player"
        )
    return results
