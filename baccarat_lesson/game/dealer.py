"""The dealer's decisions about money and procedure, one method each, under any house's rules."""

from collections.abc import Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal, localcontext
from typing import NamedTuple

from .bets import BETS, EVEN_MONEY, LOST, RETURNED, SIDE_BETS, read_bet
from .cards import Card, Hand
from .coup import Coup
from .house import HouseRules, given_house
from .money import CENT, EXACT, Amount, read_amount
from .roads import Roads
from .rules import Rules

_ROUNDING = {"nearest": ROUND_HALF_UP, "up": ROUND_CEILING, "down": ROUND_FLOOR}
_FIXED = {LOST: Decimal(-1), RETURNED: Decimal(0), EVEN_MONEY: Decimal(1)}


class Wager(NamedTuple):
    seat: int
    bet: str
    stake: int

    def __str__(self) -> str:
        return f"{self.seat} {self.bet} {self.stake}"


class Payout(NamedTuple):
    """`gross` is before commission, and below zero for a bet that is lost."""

    line: str
    gross: Decimal
    commission: Decimal

    @property
    def net(self) -> Decimal:
        return EXACT.plus(EXACT.subtract(self.gross, self.commission))

    def handed_over(self, house: HouseRules) -> Decimal:
        return self.gross if house.marks_commission else self.net


class Dealer(Rules):
    takes_first = True

    def rate(self, line: str, house: HouseRules) -> Decimal:
        """The gain or loss for each unit staked, before commission."""
        return _FIXED[line] if line in _FIXED else house.pays[line]

    def percent(self, bet: str, house: HouseRules) -> Decimal:
        """The commission on this bet's winnings."""
        return house.commission_percent if bet == "banker" else Decimal(0)

    def rounded(self, commission: Decimal, house: HouseRules) -> Decimal:
        steps = commission / house.commission_step
        return steps.quantize(1, _ROUNDING[house.commission_rounding]) * house.commission_step

    def payout(
        self, bet: str, stake: Decimal | int, player: Hand, banker: Hand, house: HouseRules
    ) -> Payout:
        line = BETS[bet].line(self, player, banker)
        with localcontext(EXACT):
            gross = (self.rate(line, house) * stake).quantize(CENT)
            won = max(gross, Decimal(0))
            commission = self.rounded(won * self.percent(bet, house) / 100, house)
        return Payout(line, gross, min(won, commission))

    def working_order(
        self, wagers: Iterable[Wager], player: Hand, banker: Hand, house: HouseRules
    ) -> list[Wager]:
        """Losers, then winners, each in the house's order of seats. Returned bets are left."""
        seated = sorted(wagers, reverse=house.settle_from == "highest seat")
        gross = {w: self.payout(w.bet, w.stake, player, banker, house).gross for w in seated}
        losers, winners = [w for w in seated if gross[w] < 0], [w for w in seated if gross[w] > 0]
        return losers + winners if self.takes_first else winners + losers

    def burns(self, turned: Card, house: HouseRules) -> int:
        """How many cards are burned face down, after the one turned if the house turns one."""
        return house.burn if isinstance(house.burn, int) else turned.value or 10

    def roads(self, results: str) -> Roads:
        return Roads(results)


DEALER = Dealer()


def settle(bet: str, stake: Amount, coup: Coup, house: HouseRules | None = None) -> Decimal:
    """The net result of a bet, to the cent. An odd half cent goes to the house."""
    if not isinstance(coup, Coup):
        raise ValueError(f"A bet is settled on a Coup, such as deal(...) gives, not on {coup!r}.")
    bet, house = read_bet(bet), given_house(house)
    if bet in SIDE_BETS and bet not in house.side_bets:
        raise ValueError(
            f"The house “{house.name}” does not offer {BETS[bet].title}. Pass house= with rules "
            f'that do, such as HouseRules(side_bets=["{bet}"]).'
        )
    return DEALER.payout(bet, read_amount(stake, "A stake"), coup.player, coup.banker, house).net
