"""What bets pay at a house, and how one payout is worked out, in plain sentences."""

from decimal import Decimal

from .bets import BETS, LOST, RETURNED, SIDE_BETS
from .cards import Hand
from .dealer import DEALER
from .house import HouseRules
from .money import money


def odds(rate: Decimal) -> str:
    return "nothing" if not rate else "half" if 2 * rate == 1 else f"{rate} to 1"


def pay_rule(bet: str, house: HouseRules) -> str:
    """Such as "1 to 1, less 5%", or "with two cards, 12 to 1; with three cards, 20 to 1"."""
    lines = [(house.pays[line], when) for line, when in BETS[bet].lines.items()]
    if bet not in ("player", "banker"):
        return "; ".join(f"{when}, {odds(rate)}" if when else odds(rate) for rate, when in lines)
    percent = DEALER.percent(bet, house)
    exceptions = (
        f", but a win {when} {f'pays {odds(rate)}' if rate else 'is only returned'}"
        for rate, when in lines
        if rate != 1
    )
    return f"1 to 1{f', less {percent}%' if percent else ''}{''.join(exceptions)}"


def rounding_rule(house: HouseRules) -> str:
    step = money(house.commission_step)
    if house.commission_rounding == "nearest":
        return "to the nearest cent" if step == "0.01" else f"to the nearest {step}"
    return f"{house.commission_rounding} to a multiple of {step}"


def _fine(amount: Decimal) -> str:
    """Money that may hold a part of a cent."""
    return money(amount) if amount == round(amount, 2) else f"{amount.normalize():,f}"


def commission_reason(won: Decimal, house: HouseRules, by_chip: bool = False) -> str:
    """The shortcut, worked for this very amount."""
    percent = house.commission_percent
    exact = won * percent / 100
    if percent == 5:
        why = f"A tenth of {money(won)} is {_fine(won / 10)}, and half of that is {_fine(exact)}."
    else:
        why = (
            f"1% of {money(won)} is {_fine(won / 100)}, and {percent} times that is {_fine(exact)}."
        )
    piles = house.piles(won)
    if by_chip and len(piles) > 1:
        costs = " + ".join(_fine(chip * count * percent / 100) for chip, count in piles)
        why += f" Or, pile by pile: {costs}."
    if (rounded := DEALER.rounded(exact, house)) != exact:
        why += f" Rounded {rounding_rule(house)}, it is {money(rounded)}."
    return why


def payout_reason(
    bet: str,
    stake: int,
    player: Hand,
    banker: Hand,
    house: HouseRules,
    dealing: bool = False,
    marking_next: bool = False,
) -> str:
    """`dealing` tells it for the dealer, who may mark a commission rather than hold it back.

    With `marking_next`, that commission is about to be asked for, and is left unsaid.
    """
    definition, payout = BETS[bet], DEALER.payout(bet, stake, player, banker, house)
    placed, rule = f"The {stake:,} on {definition.title}", ""
    if bet in SIDE_BETS:
        placed, rule = f"The stake of {stake:,}", f"This bet wins when {definition.wins_when}. "
    if payout.line == RETURNED and rule:
        return f"Two equal naturals are the one tie that it survives. {placed} is returned."
    if payout.line in (LOST, RETURNED):
        return f"{rule}{placed} is {payout.line}."
    rate = DEALER.rate(payout.line, house)
    if (when := definition.lines.get(payout.line)) and (rule or rate != 1):
        pays = f"pays {odds(rate)}" if rate else "neither gains nor loses"
        rule += f"This is a win {when}, which {pays}{'' if rule else ' here'}. "
    if not rate:
        return f"{rule}{placed} is returned."
    if not DEALER.percent(bet, house):
        if when and rule:
            return f"{rule}{placed} wins {money(payout.net)}."
        full = ", with no commission" if house.commission_percent and bet == "player" else ""
        worked = "" if rate == 1 else f" That is {money(payout.net)}."
        return f"{rule}{placed} wins {odds(rate)}{full}.{worked}"
    working = commission_reason(payout.gross, house, by_chip=dealing)
    if dealing and house.marks_commission:
        paid = f"{rule}{placed} is paid {money(payout.gross)}, and the commission is marked."
        return paid if marking_next else f"{paid} {working} Mark {money(payout.commission)}."
    less = f"{placed} wins {odds(rate)}, less {house.commission_percent}%."
    return f"{rule}{less} {working} That leaves {money(payout.net)}."
