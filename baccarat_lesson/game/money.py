"""Amounts of play money. Money is always a Decimal."""

from decimal import ROUND_HALF_DOWN, Context, Decimal, InvalidOperation
from typing import TypeAlias

Amount: TypeAlias = Decimal | int | float | str
CENT = Decimal("0.01")
LARGEST = 10**12
# Our own context, so that a caller's precision cannot round a payout.
EXACT = Context(prec=50, rounding=ROUND_HALF_DOWN)


def read_amount(amount: Amount, what: str) -> Decimal:
    try:
        read = Decimal(str(amount))
    except InvalidOperation:
        read = Decimal("NaN")
    if not read.is_finite() or not 0 <= read <= LARGEST:
        raise ValueError(f"{what} must be a number from 0 to {LARGEST:,}, not {amount!r}.")
    if read != read.quantize(CENT, context=EXACT):
        raise ValueError(f"{what} has at most 2 decimal places, not {amount!r}.")
    return read


def money(amount: Decimal | int, signed: bool = False) -> str:
    """An amount as it is written for a learner: 35, 33.25, 1,900."""
    size = f"{abs(amount):,.2f}".removesuffix(".00")
    return size if size == "0" else f"{'−' if amount < 0 else '+' if signed else ''}{size}"
