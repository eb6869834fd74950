"""The scoreboards that a casino shows beside the table."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from .coup import Coup

HEIGHT = 6
MOST_RESULTS = 10_000
# Each derived road, and how many streaks it looks back.
DERIVED = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}
_LETTERS = {spelt: word[0] for word in ("BANKER", "PLAYER", "TIE") for spelt in (word, word[0])}


class Mark(NamedTuple):
    """`ties` counts those that followed this coup; the first mark takes any before it too."""

    column: int
    row: int
    sign: str
    ties: int = 0


def snake(signs: Iterable[str]) -> list[Mark]:
    """A column for each streak. It turns right at the floor or above a mark, and stays level."""
    marks: list[Mark] = []
    taken: set[tuple[int, int]] = set()
    start = 0
    for sign, streak in groupby(signs):
        while (start, 0) in taken:
            start += 1
        column, row = start, 0
        for _ in streak:
            marks.append(Mark(column, row, sign))
            taken.add((column, row))
            drops = column == start and row + 1 < HEIGHT and (column, row + 1) not in taken
            column, row = (column, row + 1) if drops else (column + 1, row)
    return marks


class Roads:
    """From results such as "BPPTB", or a list of coups or winners."""

    def __init__(self, results: str | Iterable[Coup | str] = "") -> None:
        if isinstance(results, str):
            found = re.finditer(r"banker|player|tie|[^\s,;]", results, re.IGNORECASE)
            results = (match[0] for match in found)
        elif not isinstance(results, Iterable):
            raise ValueError(f'Give results like "BPPTB", or a list of coups, not {results!r}.')
        given = islice(results, MOST_RESULTS + 1)
        words = [str(each.winner if isinstance(each, Coup) else each).upper() for each in given]
        if len(words) > MOST_RESULTS:
            raise ValueError(f"Too many results: the limit is {MOST_RESULTS:,}.")
        if unknown := [word for word in words if word not in _LETTERS]:
            raise ValueError(f"Unknown result {unknown[0][:20]!r}. Write B, P or T for each coup.")
        self.results = "".join(_LETTERS[word] for word in words)

    @property
    def bead_plate(self) -> list[Mark]:
        return [Mark(*divmod(place, HEIGHT), sign) for place, sign in enumerate(self.results)]

    @property
    def big_road(self) -> list[Mark]:
        decided = re.findall("T*[BP]T*", self.results)
        marks = snake(coup.strip("T") for coup in decided)
        return [m._replace(ties=len(coup) - 1) for m, coup in zip(marks, decided, strict=True)]

    @cached_property
    def streaks(self) -> list[int]:
        return [len(list(streak)) for _, streak in groupby(self.results.replace("T", ""))]

    @property
    def big_eye_boy(self) -> list[str]:
        return self.derived("big_eye_boy")

    @property
    def small_road(self) -> list[str]:
        return self.derived("small_road")

    @property
    def cockroach_pig(self) -> list[str]:
        return self.derived("cockroach_pig")

    def derived(self, road: str) -> list[str]:
        streaks, back = self.streaks, DERIVED[road]
        marks = ((c, depth) for c, length in enumerate(streaks) for depth in range(length))
        return [found for mark in marks if (found := colour(streaks, *mark, back))]

    def next_colour(self, road: str, result: str) -> str:
        """What one more result would add to a derived road: "red", "blue" or "nothing"."""
        added = Roads(self.results + result).derived(road)[len(self.derived(road)) :]
        return added[0] if added else "nothing"

    def next_place(self, result: str) -> str:
        """What one more result does on the big road: "slash", "new column", "below" or "right"."""
        if result == "T":
            return "slash"
        *before, mark = Roads(self.results + result).big_road
        if not before or before[-1].sign != result:
            return "new column"
        return "below" if mark.row > before[-1].row else "right"

    def __repr__(self) -> str:
        return f"Roads({self.results!r})"


def colour(streaks: Sequence[int], streak: int, depth: int, back: int) -> str:
    """The derived mark for one mark of the big road, or "" if there is too little to compare."""
    if depth == 0:
        alike = streak > back and streaks[streak - 1] == streaks[streak - 1 - back]
        return "" if streak <= back else "red" if alike else "blue"
    return "" if streak < back else "blue" if streaks[streak - back] == depth else "red"
