"""Amounts of play money, and pay tables. Money is always a Decimal."""

from dataclasses import dataclass, fields
from decimal import ROUND_HALF_DOWN, Context, Decimal, InvalidOperation
from typing import TypeAlias

Amount: TypeAlias = Decimal | int | float | str
CENT = Decimal("0.01")
LARGEST = 10**12
# Our own context, so that a caller's precision cannot round a payout.
EXACT = Context(prec=50, rounding=ROUND_HALF_DOWN)


def read_amount(amount: Amount, what: str, places: int = 2) -> Decimal:
    try:
        read = Decimal(str(amount))
    except InvalidOperation:
        read = Decimal("NaN")
    if not read.is_finite() or not 0 <= read <= LARGEST:
        raise ValueError(f"{what} must be a number from 0 to {LARGEST:,}, not {amount!r}.")
    if read != read.quantize(Decimal(1).scaleb(-places), context=EXACT):
        raise ValueError(f"{what} has at most {places} decimal places, not {amount!r}.")
    return read


def money(amount: Decimal | int, signed: bool = False) -> str:
    """An amount as it is written for a learner: 35, 33.25, 1,900."""
    size = f"{abs(amount):,.2f}".removesuffix(".00")
    return size if size == "0" else f"{'−' if amount < 0 else '+' if signed else ''}{size}"


@dataclass(frozen=True)
class PayTable:
    """What a winning bet gains for each unit staked. Banker's is after its commission."""

    player: Amount = 1
    banker: Amount = "0.95"
    tie: Amount = 8

    def __post_init__(self) -> None:
        for bet in fields(self):
            self.rate(bet.name)

    def rate(self, bet: str) -> Decimal:
        return read_amount(getattr(self, bet), f"What {bet.title()} pays", places=4)
