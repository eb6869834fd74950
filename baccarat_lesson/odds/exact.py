"""Exact odds, by counting every ordered sequence of six cards from a shoe.

The million sequences of values fall into 5,005 multisets. How many of a multiset's orderings each
side wins depends only on the rules; how many ways a shoe can deal one depends only on the shoe.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice, product
from math import lcm, perm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.bets import BETS, read_bet
from ..game.cards import MOST_CARDS, RANKS, VALUES, Hand
from ..game.dealer import DEALER
from ..game.house import STANDARD, HouseRules, given_house
from ..game.rules import Rules, Winner
from ..game.shoe import MOST_DECKS
from ..game.tableau import CELLS, Cell, Tableau
from .courses import ENDINGS, NO_CELL, TOTAL_OF, WINNERS, courses_under, rules_with, whole

FEWEST_CARDS = 6


@dataclass(frozen=True)
class Odds:
    """`ways` counts, for each result, the ordered six-card sequences that lead to it."""

    ways: dict[Winner, int]
    house: HouseRules
    _rules: Rules = field(repr=False, compare=False)
    _counts: list[int] = field(repr=False, compare=False)
    _deals: NDArray[Any] = field(repr=False, compare=False)

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def chance(self, winner: str) -> Fraction:
        if (name := read_bet(winner)) not in self.ways:
            raise ValueError(f"A coup's result is player, banker or tie, not {winner!r}.")
        return Fraction(self.ways[Winner(name)], self.total)

    def edge(self, bet: str) -> Fraction:
        """The average loss for each unit bet, ties included, before any commission is rounded."""
        bet = read_bet(bet)
        if not BETS[bet].by_rank:
            nets, weights = _weights(self._rules, bet, self.house)
            # Sums wrap round in 64 bits, which is harmless if the last of them fits.
            fits = self.total * nets.largest < 2**63
            gained = weights @ (self._deals if fits else self._deals.astype(object))
            return Fraction(-int(gained), nets.parts * self.total)
        if len(self._counts) != len(RANKS):
            raise ValueError(
                f"The edge of {BETS[bet].title} needs 13 counts by rank (ace to king). Counts by "
                "value cannot tell K-K from K-Q."
            )
        nets, counts, cards = _nets(bet, self.house), np.array(self._counts), sum(self._counts)
        by_ranks = nets.each.reshape(len(RANKS), -1)
        # A card cannot be paired with itself.
        gained = counts @ (by_ranks @ counts - by_ranks.diagonal())
        return Fraction(-int(gained), nets.parts * cards * (cards - 1))


class _Nets(NamedTuple):
    """What one unit nets on each of ENDINGS, or on each pair of ranks, in so many `parts` of it."""

    each: NDArray[np.int64]
    parts: int
    largest: int


def _unit_net(bet: str, hands: tuple[Hand, ...], house: HouseRules) -> Fraction:
    player, banker = hands
    rate = Fraction(DEALER.rate(BETS[bet].line(DEALER, player, banker), house))
    return rate - max(rate, Fraction()) * Fraction(DEALER.percent(bet, house)) / 100


@lru_cache(maxsize=256)
def _nets(bet: str, house: HouseRules) -> _Nets:
    pairs = ((hand, hand) for hand in map(Hand, product(RANKS, repeat=2)))
    nets = [_unit_net(bet, hands, house) for hands in (pairs if BETS[bet].by_rank else ENDINGS)]
    parts = lcm(*(net.denominator for net in nets))
    each = np.array([int(net * parts) for net in nets], np.int64)
    return _Nets(each, parts, int(abs(each).max()))


@cache
def winner_nets(bet: str) -> list[Fraction]:
    """What one unit on a main bet nets at the standard table, for each of WINNERS."""
    endings = {DEALER.winner(*ending): ending for ending in ENDINGS}
    return [_unit_net(bet, endings[winner], STANDARD) for winner in WINNERS]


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


def _orderings(labels: NDArray[Any], kinds: int = 3) -> NDArray[np.intp]:
    """For the first labels of the courses: how many orderings of each multiset bear that label."""
    sets = _multisets()
    size = len(sets.low)
    places = (labels.astype(np.intp) * size).take(sets.course_of_sequence) + sets.of_sequence
    return np.bincount(places, minlength=kinds * size)[: kinds * size].reshape(kinds, size)


@lru_cache(maxsize=64)
def _wins(rules: Rules) -> NDArray[np.intp]:
    return _orderings(courses_under(rules).winner)


@lru_cache(maxsize=256)
def _weights(rules: Rules, bet: str, house: HouseRules) -> tuple[_Nets, NDArray[np.int64]]:
    """A bet's nets, and for each multiset their sum over its orderings."""
    nets, courses, sets = _nets(bet, house), courses_under(rules), _multisets()
    of_sequence = nets.each.astype(float).take(courses.ending).take(sets.course_of_sequence)
    # At most 720 whole numbers of up to 10^9 are added, which floats do exactly.
    return nets, np.bincount(sets.of_sequence, of_sequence).astype(np.int64)


def _deals(counts: list[int]) -> NDArray[Any]:
    """How many ways this shoe can deal any one ordering of each multiset."""
    sets, counts = _multisets(), by_value(counts)
    # Past 27 decks the counts outgrow 64 bits, and Python's own integers take over.
    kind = np.int64 if perm(sum(counts), 6) < 2**63 else object
    falling = np.array([perm(count, taken) for count in counts for taken in range(7)], dtype=kind)
    halves = falling.take(sets.halves).prod(axis=0)
    return np.asarray(halves.take(sets.low) * halves.take(sets.high))


def by_value(counts: list[int]) -> list[int]:
    if len(counts) == 10:
        return counts
    summed = [0] * 10
    for rank, count in zip(RANKS, counts, strict=True):
        summed[VALUES[rank]] += count
    return summed


def shoe_counts(decks: int = 8) -> list[int]:
    """How many cards of each value a full shoe holds."""
    return by_value(_full(decks))


def _full(decks: int) -> list[int]:
    return [4 * whole(decks, "decks", 1, MOST_DECKS)] * len(RANKS)


def _read_counts(counts: Iterable[int]) -> list[int]:
    listed = list(islice(counts, 14)) if isinstance(counts, Iterable) else []
    if len(listed) not in (10, 13) or isinstance(counts, Mapping | Set):
        raise ValueError(
            "counts must list 10 numbers by value (0 to 9) or 13 by rank (ace to king)."
        )
    given = [whole(count, "Each count", 0, MOST_CARDS) for count in listed]
    if not FEWEST_CARDS <= sum(given) <= MOST_CARDS:
        raise ValueError(f"A shoe needs from six to {MOST_CARDS:,} cards, not {sum(given):,}.")
    return given


def exact_odds(
    decks: int | None = None,
    counts: Iterable[int] | None = None,
    tableau: Tableau | None = None,
    house: HouseRules | None = None,
) -> Odds:
    """The odds of the next coup, from full `decks` (by default the house's) or from `counts`."""
    if decks is not None and counts is not None:
        raise ValueError("Give decks or counts, not both.")
    house = given_house(house)
    full = house.decks if decks is None else decks
    cards = _full(full) if counts is None else _read_counts(counts)
    return odds_under(rules_with(tableau), cards, house)


def odds_under(rules: Rules, counts: list[int] | None = None, house: HouseRules = STANDARD) -> Odds:
    """The odds when coups are dealt by these rules, right or wrong."""
    counts = counts or _full(house.decks)
    ways = (_wins(rules) @ (deals := _deals(counts))).tolist()
    return Odds(dict(zip(WINNERS, ways, strict=True)), house, rules, counts, deals)


@cache
def _ways_by_cell(move: str) -> dict[Cell, list[int]]:
    """Each result's ways in each cell of an eight-deck game, if Banker makes this move there."""
    courses = courses_under(rules_with(Tableau(frozenset(CELLS if move == "draw" else ()))))
    kinds = len(CELLS) * len(WINNERS)
    labels = np.where(courses.cell == NO_CELL, kinds, courses.cell * len(WINNERS) + courses.winner)
    ways = (_orderings(labels, kinds) @ _deals(shoe_counts())).reshape(len(CELLS), -1)
    return dict(zip(CELLS, ways.tolist(), strict=True))


def prospects(cell: Cell, win: Fraction = Fraction(1)) -> dict[str, Fraction]:
    """Banker's average result in this cell, for "draw" and for "stand".

    A loss counts -1 and a tie 0. A win counts 1 by default: the choice is older than commission.
    """
    ways = {move: _ways_by_cell(move)[cell] for move in ("draw", "stand")}
    return {move: (win * b - p) / (p + b + t) for move, (p, b, t) in ways.items()}
