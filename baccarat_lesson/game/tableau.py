"""Banker's drawing rule: 88 decisions, as data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

# Banker's total, and the value of Player's third card (None when Player stood).
Cell: TypeAlias = tuple[int, int | None]

ROWS = range(8)
COLUMNS: tuple[int | None, ...] = (None, *range(10))
CELLS: tuple[Cell, ...] = tuple((total, third) for total in ROWS for third in COLUMNS)

_DRAWS_AGAINST: dict[int, Iterable[int | None]] = {
    0: COLUMNS,
    1: COLUMNS,
    2: COLUMNS,
    3: (None, 0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (None, 2, 3, 4, 5, 6, 7),
    5: (None, 4, 5, 6, 7),
    6: (6, 7),
    7: (),
}


def cell_name(cell: Cell) -> str:
    total, third = cell
    return f"{total} v {'stood' if third is None else third}"


def in_words(values: list[int]) -> str:
    """Sorted values as "8", "6 or 7", "2 to 7" or "0, 1, 8 or 9"."""
    if len(values) > 2 and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]} to {values[-1]}"
    *most, last = map(str, values)
    return f"{', '.join(most)} or {last}" if most else last


@dataclass(frozen=True)
class Tableau:
    """The cells in which Banker draws. `Tableau()` is the one that casinos use."""

    drawing: frozenset[Cell] = frozenset(
        (total, third) for total, row in _DRAWS_AGAINST.items() for third in row
    )

    def __post_init__(self) -> None:
        for cell in self.drawing:
            if cell not in CELLS:
                raise ValueError(
                    f"{cell!r} is not a cell: rows are 0 to 7, columns None or 0 to 9."
                )
        object.__setattr__(self, "drawing", frozenset(self.drawing))

    def draws(self, total: int, third: int | None) -> bool:
        """Does Banker draw on `total` against a third card worth `third` (None: Player stood)?"""
        if total not in range(10):
            raise ValueError(f"Banker's total is 0 to 9, not {total!r}.")
        if third not in COLUMNS:
            raise ValueError(f"A third card is worth 0 to 9 (None if Player stood), not {third!r}.")
        return (total, third) in self.drawing

    def flip(self, *cells: Cell) -> "Tableau":
        """A tableau with the opposite decision in each of these cells."""
        return Tableau(self.drawing ^ frozenset(cells))

    @property
    def flipped(self) -> frozenset[Cell]:
        """The cells in which this differs from the tableau that casinos use."""
        return self.drawing ^ Tableau.drawing

    def row_rule(self, total: int) -> str:
        """What Banker does on `total` once Player has drawn, in the shortest wording."""
        draws = [third for third in range(10) if self.draws(total, third)]
        stands = [third for third in range(10) if third not in draws]
        if not draws or not stands:
            return f"{'draws' if draws else 'stands'} whatever Player's third card is"
        if len(stands) <= 2:
            return f"draws unless Player's third card is worth {in_words(stands)}"
        return f"draws only if Player's third card is worth {in_words(draws)}"

    def stood_rule(self) -> str:
        """What Banker does once Player has stood."""
        draws = [total for total in ROWS if self.draws(total, None)]
        stands = [total for total in ROWS if total not in draws]
        parts = (("draws", draws), ("stands", stands))
        return " and ".join(f"{verb} on {in_words(totals)}" for verb, totals in parts if totals)

    def __repr__(self) -> str:
        rows = (
            f"{total:>6}     " + " ".join("D" if self.draws(total, c) else "S" for c in COLUMNS)
            for total in ROWS
        )
        return "\n".join(["Banker stood 0 1 2 3 4 5 6 7 8 9", *rows])
