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
# "The same again" and "different": a b for blue would be taken for Banker.
_LETTERS = {"red": "=", "blue": "≠"}


def _mark(road: str, mark: Mark) -> str:
    ink, letter = _INK[mark.sign], _LETTERS.get(mark.sign, mark.sign)
    if road == "cockroach_pig":
        slash = f'<path d="M-8 9L9-8" stroke="{ink}" stroke-width="4" stroke-linecap="round"/>'
        return slash + text(-7, -3, letter, 11, ink)
    if road in ("bead_plate", "small_road"):
        return f'<circle r="12" fill="{ink}"/>' + text(0, 5, letter, 14, "#fff")
    ring = f'<circle r="10.5" fill="none" stroke="{ink}" stroke-width="3"/>'
    slash = f'<path d="M-12 12L12-12" stroke="{_TIE}" stroke-width="3"/>' if mark.ties else ""
    badge = f'<circle cx="8" cy="8" r="6.5" fill="{_TIE}"/>' + text(8, 12, mark.ties, 11, "#fff")
    return ring + text(0, 4, letter, 11, ink) + slash + (badge if mark.ties > 1 else "")


def _in_words(road: str, marks: Sequence[Mark]) -> str:
    columns: dict[int, list[str]] = {}
    for mark in marks:
        ties = f" with {mark.ties} {'ties' if mark.ties > 1 else 'tie'}" if mark.ties else ""
        columns.setdefault(mark.column, []).append(mark.sign + ties)
    listed = "; ".join(", ".join(columns[column]) for column in sorted(columns))
    return f"The {road_name(road)}, column by column: {listed or 'empty'}."


def board(roads: Roads, road: str, columns: int = 12, lit: bool = False) -> str:
    """One titled road. Like a casino's screen, it scrolls to keep its latest columns in view."""
    marks: list[Mark] = snake(roads.derived(road)) if road in DERIVED else getattr(roads, road)
    first = max(0, max((mark.column for mark in marks), default=0) + 1 - columns)
    width, height = columns * CELL, HEIGHT * CELL
    lines = "".join(f"M{x} 0V{height}" for x in range(CELL, width, CELL))
    lines += "".join(f"M0 {y}H{width}" for y in range(CELL, height, CELL))
    body = f'<path d="{lines}" stroke="#d9d6cc"/>'
    for mark in marks:
        if mark.column >= first:
            x, y = (mark.column - first + 0.5) * CELL, (mark.row + 0.5) * CELL
            glow = _GLOW if lit and mark is marks[-1] else ""
            body += f'<g transform="translate({x:g} {y:g})">{glow}{_mark(road, mark)}</g>'
    picture = svg(width, height, body, _in_words(road, marks), fill="#fffdf8", corner=4)
    return box(f"road {road}", f"<small>{road_name(road).capitalize()}</small>", image(picture))
