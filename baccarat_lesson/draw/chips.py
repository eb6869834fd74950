"""Chips, and the row of seats that a dealer looks across at."""

from collections.abc import Sequence
from decimal import Decimal

from ..game.bets import BETS
from ..game.dealer import Wager
from ..game.house import STANDARD, HouseRules
from ..game.money import money
from ..teach.school.paying import SEATS
from .cards import INK, TABLE, image, svg, text
from .parts import box

_COLOURS = {1: "#f4f1e8", 5: "#c1272d", 25: "#187a41", 100: "#33373e", 500: "#7a4bb0"}
_OTHERS = ("#2563b8", "#9a5a12", "#a8327d", "#0f6f7a", "#5d6b1b")
_COIN = "#d5d9de"


def colours(chip: Decimal, house: HouseRules) -> tuple[str, str]:
    """A chip's own colour, and the ink that shows on it."""
    if chip <= 1:
        return _COLOURS[1] if chip == 1 else _COIN, INK
    unusual = [each for each in house.chips if each not in _COLOURS]
    usual = _COLOURS.get(int(chip)) if chip == int(chip) else None
    return usual or _OTHERS[unusual.index(chip) % len(_OTHERS)], "#fff"


def _piles(amount: Decimal | int, house: HouseRules, across: int) -> tuple[int, int, str, str]:
    """The width, height, shapes and words of an amount in the fewest chips."""
    piles, drawn = house.piles(amount), ""
    for place, (chip, count) in enumerate(piles):
        fill, ink = colours(chip, house)
        x, base = 21 + 42 * (place % across), 40 + 47 * (place // across)
        face = f'<ellipse cx="{x}" rx="19" ry="10" fill="{fill}"'
        # A pile too tall to draw is one chip, with its count above it.
        for y in range(base, base - 6 * (count if count < 6 else 1), -6):
            drawn += f'{face} cy="{y + 4}" stroke="#0a2a20"/>'
            drawn += f'{face} cy="{y}" stroke="#fff" stroke-width="1.6" stroke-dasharray="6 4"/>'
        drawn += text(x, y + 4, money(chip).lstrip("0"), 13 if chip < 1000 else 9, ink)
        drawn += text(x, y - 14, f"{count} ×", 13, "#fff") if count >= 6 else ""
    width, height = 42 * max(1, min(across, len(piles))), 57 + 47 * ((len(piles) - 1) // across)
    words = ", ".join(f"{count} of {money(chip)}" for chip, count in piles) or "none"
    return width, max(57, height), drawn, f"Chips: {words}"


def stack(amount: Decimal | int, house: HouseRules = STANDARD, across: int = 7) -> str:
    """A pile for each kind of chip, with `across` piles to a row."""
    return image(svg(*_piles(amount, house, across), fill="none"), "stack")


def close_up(amount: int, house: HouseRules) -> str:
    """A stake large enough to count, in place of the cards."""
    width, _, drawn, words = _piles(amount, house, len(house.rack))
    scale = min(3.2, TABLE[0] / width)
    placed = f"translate({(TABLE[0] - scale * width) / 2:g} 0)scale({scale:g})"
    return svg(*TABLE, f'<g transform="{placed}">{drawn}</g>', words)


def seats(wagers: Sequence[Wager], house: HouseRules, lit: str = "", counted: bool = True) -> str:
    """`lit` is the seat being settled. Unless `counted`, stakes are shown by chips alone."""
    placed, row = {wager.seat: wager for wager in wagers}, []
    for seat in SEATS:
        label = f"<small>Seat {seat}</small>"
        if seat not in placed:
            row.append(box("seat vacant", label))
            continue
        _, bet, stake = placed[seat]
        title = BETS[bet].title.replace("Dragon Bonus on", "Bonus:")
        amount = f"<b>{stake:,}</b> " if counted else ""
        tag = f'<span class="bl-on-{bet}">{amount}{title}</span>'
        row.append(
            box("seat lit" if str(seat) == lit else "seat", label, stack(stake, house, 2), tag)
        )
    return box("seats", *row)
