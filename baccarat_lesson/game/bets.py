"""Settling a bet."""

from decimal import Decimal

from .coup import Coup
from .money import CENT, EXACT, Amount, PayTable, read_amount
from .rules import Rules, Winner


def read_bet(bet: str) -> Winner:
    try:
        return Winner(str(bet).strip().lower())
    except ValueError:
        raise ValueError(f"Unknown bet {bet!r}. Choose player, banker or tie.") from None


def settle(bet: str, stake: Amount, coup: Coup, pays: PayTable | None = None) -> Decimal:
    """The net result of a bet, to the cent. An odd half cent of commission goes to the house."""
    if not isinstance(coup, Coup):
        raise ValueError(f"A bet is settled on a Coup, such as deal(...) gives, not on {coup!r}.")
    rules = coup.rules if pays is None else Rules(pays=pays)
    exact = EXACT.multiply(rules.net(read_bet(bet), coup.winner), read_amount(stake, "A stake"))
    return EXACT.plus(exact.quantize(CENT, context=EXACT))
