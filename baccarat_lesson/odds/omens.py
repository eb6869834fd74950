"""Following the scoreboards through simulated shoes, to see whether they foretell anything."""

import numpy as np

from ..game.roads import DERIVED, colour
from ..game.rules import RULES, Winner
from .courses import WINNERS, courses_under
from .exact import shoe_counts
from .simulation import play, shuffled

_BANKER, _TIE = WINNERS.index(Winner.BANKER), WINNERS.index(Winner.TIE)


class Omens:
    """The big road points to the last winner. A derived road points to the hand whose win would
    repeat its last colour. `tallies` has Banker's wins and the coups, for each way it pointed."""

    def __init__(self, seed: int | None) -> None:
        self._random, self.shoes = np.random.SFC64(seed), 0
        self.tallies = {road: ([0, 0], [0, 0]) for road in ("big_road", *DERIVED)}

    def deal(self, shoes: int) -> None:
        values = np.repeat(np.arange(10, dtype=np.uint8), shoe_counts())
        winners, lengths = play(shuffled(values, shoes, self._random), courses_under(RULES))
        for shoe in np.split(winners, lengths.cumsum()[:-1]):
            self.follow((shoe[shoe != _TIE] == _BANKER).tolist())
        self.shoes += shoes

    def follow(self, banker_won: list[bool]) -> None:
        streaks, last, marked = [1], banker_won[0], dict.fromkeys(DERIVED, "")
        for won in banker_won[1:]:
            self._tally("big_road", last, won)
            for road, back in DERIVED.items():
                # The two hands always give opposite colours, so one question settles both.
                if_same = colour(streaks, len(streaks) - 1, streaks[-1], back)
                if marked[road]:
                    self._tally(road, last == (if_same == marked[road]), won)
                marked[road] = if_same if won == last else colour(streaks, len(streaks), 0, back)
            if won == last:
                streaks[-1] += 1
            else:
                streaks.append(1)
            last = won

    def _tally(self, road: str, to_banker: bool, banker_won: bool) -> None:
        tally = self.tallies[road][not to_banker]
        tally[0] += banker_won
        tally[1] += 1
