"""Dealing whole shoes, thousands side by side, with the standard burn and cut card."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ..game.cards import RANK_WORTH, Card
from ..game.house import STANDARD
from ..game.rules import Winner
from ..game.shoe import burned_in_all
from ..game.tableau import Tableau
from .courses import WINNERS, Courses, courses_under, rules_with, whole
from .exact import shoe_counts

MOST_COUPS = 10**11
# Sizes in cards, chosen to stay in the processor's cache. Changing them changes what a seed deals.
_BATCH, _SORTED_AT_ONCE = 600_000, 60_000
_VALUE_BITS = 4
_BURNED_BY = np.array([burned_in_all(Card(rank), STANDARD) for rank in RANK_WORTH])


@dataclass(frozen=True)
class Simulation:
    wins: dict[Winner, int]

    @property
    def coups(self) -> int:
        return sum(self.wins.values())


def shuffled(values: NDArray[np.uint8], shoes: int, random: Any) -> NDArray[np.uint8]:
    """One shuffle of `values` to a row: each card rides in the low bits of a random sort key."""
    size = shoes * len(values)
    keys = random.random_raw((size + 1) // 2).view(np.uint32)[:size].reshape(shoes, -1)
    keys <<= _VALUE_BITS
    keys |= values
    keys.sort()
    cards: NDArray[np.uint8] = keys.astype(np.uint8) & (2**_VALUE_BITS - 1)
    # Equal keys would sort by card value, which is a bias, so such a shoe is shuffled again.
    flat = keys.ravel()
    tied = np.flatnonzero((flat[1:] ^ flat[:-1]) < 2**_VALUE_BITS)
    if len(tied):
        again = np.unique(tied // len(values))
        cards[again] = shuffled(values, len(again), random)
    return cards


def play(shoes: NDArray[np.uint8], courses: Courses) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The winner of every coup, shoe after shoe, as places in WINNERS; and each shoe's coups."""
    count, size = shoes.shape
    cards = shoes.ravel()
    # The course of a coup that began at each card, whether or not one does.
    totals = cards[:-2] + cards[2:]
    np.minimum(totals, totals - 10, out=totals)  # Below ten, the unsigned difference wraps high.
    opening, following = totals[:-3] * 10 + totals[1:-2], cards[4:-1] * 10 + cards[5:]
    course_at = opening * np.uint16(100) + following

    place = np.arange(count) * size
    cut = place + (size - STANDARD.cut_card)
    place += _BURNED_BY.take(shoes[:, 0])
    dealt = np.empty((size // 4, count), np.uint16)
    going_on = np.ones((size // 4 + 1, count), bool)
    for coup, row in enumerate(dealt):
        course_at.take(place, out=row, mode="clip")
        # Another coup follows unless the cut card was already out when this one began.
        if not np.less_equal(place, cut, out=going_on[coup + 1]).any():
            break
        place += courses.used.take(row)
    winners = courses.winner.take(dealt[: coup + 1])
    played = going_on[: coup + 1]
    return winners.T.ravel()[played.T.ravel()], played.sum(axis=0)


def results(
    coups: int, seed: int | None = None, decks: int = 8, tableau: Tableau | None = None
) -> Iterator[NDArray[np.uint8]]:
    """Exactly `coups` winners, a batch at a time. A shorter run is the start of a longer one."""
    left = whole(coups, "coups", 0, MOST_COUPS)
    random = np.random.SFC64(seed if seed is None else whole(seed, "seed", 0, 2**128))
    values = np.repeat(np.arange(10, dtype=np.uint8), shoe_counts(decks))
    courses, at_once = courses_under(rules_with(tableau)), _SORTED_AT_ONCE // len(values)
    while left:
        # A shoe gives at least one coup for every eight cards, so a short run shuffles few.
        sorts = min(_BATCH // _SORTED_AT_ONCE, 8 * left // (at_once * (len(values) - 20)) + 1)
        shoes = np.concatenate([shuffled(values, at_once, random) for _ in range(sorts)])
        winners = play(shoes, courses)[0][:left]
        left -= len(winners)
        yield winners


def simulate(
    coups: int, seed: int | None = None, decks: int = 8, tableau: Tableau | None = None
) -> Simulation:
    """Deal this many coups and count the wins. A run of over two seconds shows its progress."""
    wins = dict.fromkeys(WINNERS, 0)
    total = whole(coups, "coups", 0, MOST_COUPS)
    with tqdm(total=total, unit=" coups", unit_scale=True, delay=2, leave=False) as bar:
        for winners in results(coups, seed, decks, tableau):
            for place, winner in enumerate(WINNERS):
                wins[winner] += int(np.count_nonzero(winners == place))
            bar.update(len(winners))
    return Simulation(wins)
