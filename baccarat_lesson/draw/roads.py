"""The scoreboards, as SVG."""

from collections.abc import Sequence

from ..game.roads import DERIVED, HEIGHT, Mark, Roads, snake
from ..teach.school.scoreboards import road_name
from .cards import BANKER, PLAYER, image, svg, text
from .parts import box

CELL = 28
_TIE = "#187a41"
_GLOW = '<rect x="-14" y="-14" width="28" height="28" fill="#ffe08a"/>'
_INK = {"B": BANKER, "P": PLAYER, "T": _TIE, "red": BANKER, "blue": PLAYER}
# "The same again" and "different", as strokes: a b for blue would be taken for Banker.
_SIGNS = {"red": "M-5-2.5H5M-5 2.5H5", "blue": "M-5-2.5H5M-5 2.5H5M-2.5 6L2.5-6"}


def _sign(mark: Mark, ink: str, size: int) -> str:
    if mark.sign in _SIGNS:
        return f'<path d="{_SIGNS[mark.sign]}" stroke="{ink}" stroke-width="1.8"/>'
    return text(0, size * 0.36, mark.sign, size, ink)


def _mark(road: str, mark: Mark) -> str:
    ink = _INK[mark.sign]
    if road == "cockroach_pig":
        slash = f'<path d="M-7 11L11-7" stroke="{ink}" stroke-width="4" stroke-linecap="round"/>'
        return f'{slash}<g transform="translate(-6 -6)">{_sign(mark, ink, 11)}</g>'
    if road in ("bead_plate", "small_road"):
        return f'<circle r="12" fill="{ink}"/>{_sign(mark, "#fff", 14)}'
    drawn = f'<circle r="10.5" fill="none" stroke="{ink}" stroke-width="3"/>{_sign(mark, ink, 12)}'
    if mark.ties:  # The slash is broken, to leave the letter clear.
        drawn += f'<path d="M-13 13L-5 5M5-5L13-13" stroke="{_TIE}" stroke-width="4"/>'
    if mark.ties > 1:
        drawn += f'<circle cx="9" cy="9" r="7" fill="{_TIE}"/>{text(9, 13, mark.ties, 12, "#fff")}'
    return drawn


def _in_words(road: str, marks: Sequence[Mark]) -> str:
    columns: dict[int, list[str]] = {}
    for mark in marks:
        ties = f" with {mark.ties} {'ties' if mark.ties > 1 else 'tie'}" if mark.ties else ""
        columns.setdefault(mark.column, []).append(mark.sign + ties)
    listed = "; ".join(", ".join(columns[column]) for column in sorted(columns))
    return f"The {road_name(road)}, column by column: {listed or 'empty'}."


def board(roads: Roads, road: str, columns: int = 12, lit: int | None = None) -> str:
    """One titled road. Like a casino's screen, it scrolls to keep its latest columns in view.

    `lit` is the place of a mark to pick out: -1 for the one that the last result made, if any.
    """
    marks: list[Mark] = snake(roads.derived(road)) if road in DERIVED else getattr(roads, road)
    unmarked = road in DERIVED and roads.results.endswith("T")
    picked = marks[lit] if marks and lit is not None and not unmarked else None
    first = max(0, max((mark.column for mark in marks), default=0) + 1 - columns)
    width, height = columns * CELL, HEIGHT * CELL
    lines = "".join(f"M{x} 0V{height}" for x in range(CELL, width, CELL))
    lines += "".join(f"M0 {y}H{width}" for y in range(CELL, height, CELL))
    body = f'<path d="{lines}" stroke="#d9d6cc"/>'
    for mark in marks:
        if mark.column >= first:
            x, y = (mark.column - first + 0.5) * CELL, (mark.row + 0.5) * CELL
            glow = _GLOW if mark is picked else ""
            body += f'<g transform="translate({x:g} {y:g})">{glow}{_mark(road, mark)}</g>'
    picture = svg(width, height, body, _in_words(road, marks), fill="#fffdf8", corner=4)
    return box(f"road {road}", f"<small>{road_name(road).capitalize()}</small>", image(picture))
