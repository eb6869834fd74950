"""A statistics student's own data: coups dealt from shoes that their name has seeded."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, pairwise
from typing import ClassVar, NamedTuple

from ..game.shoe import Shoe

SIZE = 500


class Row(NamedTuple):
    coup: int
    player_cards: str
    banker_cards: str
    player_total: int
    banker_total: int
    winner: str


class Sample:
    # The one that `check` marks against, so that a learner need not pass it to every exercise.
    mine: ClassVar["Sample | None"] = None

    def __init__(self, name: object) -> None:
        self.name = unicodedata.normalize("NFC", " ".join(str(name).split())[:100])
        self.rows = list(islice(self._deal(), SIZE))
        self.wins = Counter(row.winner for row in self.rows)
        decided = [row.winner for row in self.rows if row.winner != "tie"]
        self.repeats = sum(last == now for last, now in pairwise(decided))
        self.changes = len(decided) - 1 - self.repeats

    def _deal(self) -> Iterator[Row]:
        shoe = Shoe(seed=int.from_bytes(self.name.casefold().encode(errors="replace")))
        for number in count(1):
            coup = shoe.deal()
            # Ranks alone keep the file plain ASCII, which every spreadsheet reads alike.
            player, banker = (" ".join(c.rank for c in h) for h in (coup.player, coup.banker))
            totals = coup.player.total, coup.banker.total
            yield Row(number, player, banker, *totals, str(coup.winner))

    @property
    def csv(self) -> str:
        text = io.StringIO()
        csv.writer(text).writerows([Row._fields, *self.rows])
        return text.getvalue()

    def __repr__(self) -> str:
        wins = ", ".join(f"{side} {self.wins[side]}" for side in ("player", "banker", "tie"))
        streaks = f"{self.repeats} repeats, {self.changes} changes"
        return f"<{SIZE} coups for {self.name}: {wins}; {streaks}>"


sample_of = lru_cache(maxsize=1)(Sample)


def my_sample(name: object) -> Sample | None:
    """Deal the sample that the statistics exercises are marked on. With no name there is none."""
    Sample.mine = sample_of(str(name)) if str(name).strip() else None
    return Sample.mine
