"""What each house rule may be. A reader gives the tidy value, or raises with what is allowed."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from .bets import SIDE_BETS, spelling

Reader = Callable[[Any], Any]


class Allowed(Exception):
    """Its text finishes the sentence "It must be …"."""


def _word(*words: str) -> Reader:
    def read(value: Any) -> str:
        for word in words:
            if isinstance(value, str) and spelling(value) == spelling(word):
                return word
        raise Allowed(" or ".join(f'"{word}"' for word in words))

    return read


def _number(low: float, high: int, places: int = 0) -> Reader:
    def read(value: Any) -> int | Decimal:
        exact = Decimal(str(value) if type(value) in (int, float, Decimal) else "NaN")
        if (
            exact.is_finite()
            and Decimal(str(low)) <= exact <= high
            and exact == round(exact, places)
        ):
            return Decimal(f"{abs(exact).normalize():f}") if places else int(exact)
        fine = f", with at most {places} decimal places" if places else ""
        raise Allowed(f"a {'' if places else 'whole '}number from {low} to {high:,}{fine}")

    return read


def _either(one: Reader, other: Reader) -> Reader:
    def read(value: Any) -> Any:
        try:
            return one(value)
        except Allowed as first:
            try:
                return other(value)
            except Allowed as second:
                raise Allowed(f"{first}, or {second}") from None

    return read


def _list(each: Reader, fewest: int, most: int) -> Reader:
    def read(value: Any) -> tuple[Any, ...]:
        wanted = f"a list of {fewest} to {most} things in square brackets"
        if not isinstance(value, list | tuple) or not fewest <= len(value) <= most:
            raise Allowed(wanted)
        try:
            return tuple(sorted(set(map(each, value))))
        except Allowed as allowed:
            raise Allowed(f"{wanted}, each {allowed}") from None

    return read


def _text(*needs: str, may: tuple[str, ...] = ()) -> Reader:
    def read(value: Any) -> str:
        text = " ".join(value.split()) if isinstance(value, str) else ""
        rest = re.sub("|".join(rf"\{{{name}\}}" for name in (*needs, *may)), "", text)
        if 0 < len(text) <= 80 and not set(rest) & set("{}") and text.isprintable():  # noqa: SIM102
            if all(f"{{{name}}}" in text for name in needs):
                return text
        braces = "".join(
            f"; it {verb} hold {' and '.join(f'{{{name}}}' for name in names)}"
            for verb, names in (("must", needs), ("may", may))
            if names
        )
        raise Allowed(f"1 to 80 characters in quotation marks{braces}; and no other braces")

    return read


def _chips(value: Any) -> tuple[Decimal, ...]:
    chips: tuple[Decimal, ...] = _list(_number(0.01, 100_000, 2), 1, 10)(value)
    if not any(chip == int(chip) for chip in chips):
        raise Allowed("a list with at least one whole chip, which is the smallest bet")
    return chips


def _percent(value: Any) -> Decimal:
    # 0.05 is refused: it is far more likely a slip for 5 than a twentieth of one per cent.
    try:
        return Decimal(_either(_number(1, 25, 2), _number(0, 0))(value))
    except Allowed:
        raise Allowed("0, or a number from 1 to 25: for 5%, write 5") from None


_EXTRA_CARD = ("burn", "keep", "void", "supervisor")
REMEDIES = {
    "player_card": ("pass", *_EXTRA_CARD),
    "player_card_late": _EXTRA_CARD,
    "banker_card": _EXTRA_CARD,
    "unseen_card": _EXTRA_CARD,
    "missing_card": ("void", "complete", "supervisor"),
    "wrong_call": ("correct", "void", "supervisor"),
    "wrong_payout": ("correct", "supervisor"),
}
# A setting under a heading that has no reader of its own takes its heading's.
READERS: dict[str, Reader] = {
    "name": _text(),
    "decks": _number(1, 12),
    "burn": _either(_word("value"), _number(0, 20)),
    "cut_card": _number(6, 312),
    "coups_after_cut": _number(0, 1),
    "commission_percent": _percent,
    "commission_step": _number(0.01, 100, 2),
    "commission_rounding": _word("nearest", "up", "down"),
    "commission_collected": _word("at once", "marked"),
    "side_bets": _list(_word(*SIDE_BETS), 0, len(SIDE_BETS)),
    "chips": _chips,
    "settle_from": _word("lowest seat", "highest seat"),
    "player_side": _word("left", "right"),
    "pays": _number(0, 1000, 2),
    "calls": _text(),
    "calls.totals": _text("player", "banker"),
    "calls.natural": _text(may=("hand", "total")),
    "calls.draws": _text("hand"),
    "calls.stands": _text("hand", may=("total",)),
    "calls.wins": _text("hand", may=("high", "low")),
    "calls.tie": _text(may=("total",)),
    **{f"remedies.{error}": _word(*remedies) for error, remedies in REMEDIES.items()},
    "pass_marks": _number(0, 100, 2),
    "pass_marks.coups_per_hour": _number(10, 300),
    "pass_marks.most_mispaid": _number(0, 1_000_000, 2),
}
