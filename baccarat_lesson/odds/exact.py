"""Exact odds, by counting every ordered sequence of six cards from a shoe.

The million sequences of values fall into 5,005 multisets. How many of a multiset's orderings each
side wins depends only on the rules; how many ways a shoe can deal one depends only on the shoe.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice, product
from math import perm
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.bets import BETS, read_bet
from ..game.cards import MOST_CARDS, RANKS, VALUES, Card, Hand
from ..game.dealer import DEALER
from ..game.house import STANDARD, HouseRules, given_house
from ..game.rules import Rules, Winner
from ..game.shoe import MOST_DECKS
from ..game.tableau import CELLS, Cell, Tableau
from .courses import ENDINGS, TOTAL_OF, WINNERS, courses_under, rules_with, whole

FEWEST_CARDS = 6


@dataclass(frozen=True)
class Odds:
    """`ways` counts, for each result, the ordered six-card sequences that lead to it."""

    ways: dict[Winner, int]
    house: HouseRules
    _rules: Rules = field(repr=False, compare=False)
    _counts: list[int] = field(repr=False, compare=False)

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def chance(self, winner: str) -> Fraction:
        if (name := read_bet(winner)) not in self.ways:
            raise ValueError(f"A coup's result is player, banker or tie, not {winner!r}.")
        return Fraction(self.ways[Winner(name)], self.total)

    def edge(self, bet: str) -> Fraction:
        """The average loss for each unit bet, ties included, before any commission is rounded."""
        if BETS[bet := read_bet(bet)].by_rank:
            return -self._on_first_two(bet)
        nets, labels, by_winner = _nets(bet, self.house)
        if by_winner:
            nets, ways = by_winner, list(self.ways.values())
        else:
            ways = _count(_paid(self._rules, labels), self._counts)
        return -sum(map(mul, nets, ways), Fraction()) / self.total

    def _on_first_two(self, bet: str) -> Fraction:
        if len(self._counts) != len(RANKS):
            raise ValueError(
                f"The edge of {BETS[bet].title} needs 13 counts by rank (ace to king). Counts by "
                "value cannot tell K-K from K-Q."
            )
        net = Fraction()
        for (a, first), (b, second) in product(zip(RANKS, self._counts, strict=True), repeat=2):
            hand = Hand.of(Card(a), Card(b))
            net += first * (second - (a == b)) * _unit_net(bet, hand, hand, self.house)
        return net / perm(sum(self._counts), 2)


def _unit_net(bet: str, player: Hand, banker: Hand, house: HouseRules) -> Fraction:
    rate = Fraction(DEALER.rate(BETS[bet].line(DEALER, player, banker), house))
    return rate - max(rate, Fraction()) * Fraction(DEALER.percent(bet, house)) / 100


@lru_cache(maxsize=256)
def _nets(bet: str, house: HouseRules) -> tuple[list[Fraction], bytes, list[Fraction]]:
    """A bet's different nets; which of them each ending pays; and, if the winner alone decides
    that, the net for each winner."""
    paid = [_unit_net(bet, player, banker, house) for player, banker in ENDINGS]
    nets = sorted(set(paid))
    pairs = {(DEALER.winner(*ending), net) for ending, net in zip(ENDINGS, paid, strict=True)}
    by_winner = [dict(pairs)[winner] for winner in WINNERS] if len(pairs) == len(WINNERS) else []
    return nets, bytes(map(nets.index, paid)), by_winner


def winner_nets(bet: str) -> list[Fraction]:
    """What one unit on a main bet nets at the standard table, for each of WINNERS."""
    return _nets(bet, STANDARD)[2]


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


@lru_cache(maxsize=64)
def _paid(rules: Rules, labels: bytes) -> NDArray[np.intp]:
    of_course = np.frombuffer(labels, np.uint8).take(courses_under(rules).ending)
    return _orderings(of_course, max(labels) + 1)


def _count(orderings: NDArray[np.intp], counts: list[int]) -> list[int]:
    sets, counts = _multisets(), by_value(counts)
    # Past 27 decks the counts outgrow 64 bits, and Python's own integers take over.
    kind = np.int64 if perm(sum(counts), 6) < 2**63 else object
    falling = np.array([perm(count, taken) for count in counts for taken in range(7)], dtype=kind)
    halves = falling.take(sets.halves).prod(axis=0)
    return list((orderings @ (halves.take(sets.low) * halves.take(sets.high))).tolist())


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
    return odds_under(
        rules_with(tableau), _full(full) if counts is None else _read_counts(counts), house
    )


def odds_under(rules: Rules, counts: list[int] | None = None, house: HouseRules = STANDARD) -> Odds:
    """The odds when coups are dealt by these rules, right or wrong."""
    counts = counts or _full(house.decks)
    return Odds(dict(zip(WINNERS, _count(_wins(rules), counts), strict=True)), house, rules, counts)


@cache
def prospects(cell: Cell) -> dict[str, Fraction]:
    """Banker's average result in this cell of an eight-deck game, for "draw" and for "stand".

    A win counts 1, a loss -1 and a tie 0: the choice is older than the commission.
    """
    results = {}
    for tableau in (Tableau(), Tableau().flip(cell)):
        courses = courses_under(rules_with(tableau))
        here = np.where(courses.cell == CELLS.index(cell), courses.winner, len(WINNERS))
        player, banker, tie = _count(_orderings(here), shoe_counts())
        move = "draw" if tableau.draws(*cell) else "stand"
        results[move] = Fraction(banker - player, player + banker + tie)
    return results
