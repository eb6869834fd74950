"""Take and pay: the order of work, commission, other tables and side bets."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from random import Random

from ...game import reasons
from ...game.bets import BETS, LOST, RETURNED, SIDE_BETS
from ...game.coup import Coup
from ...game.dealer import DEALER, Dealer, Payout, Wager
from ...game.house import HouseRules
from ...game.money import money
from ...game.payouts import commission_reason, pay_rule, payout_reason, rounding_rule
from ..answers import as_amount, as_payout
from ..questions import KINDS, Choice, Kind, Question
from ..spots import Deal, Groups, any_coup, stake_of

SEATS = range(1, 6)
Fits = Callable[[Coup], bool]


def bets(wagers: Iterable[Wager]) -> str:
    return ", ".join(map(str, sorted(wagers)))


def order_rule(house: HouseRules) -> str:
    way = "seat 1 upward" if house.settle_from == "lowest seat" else "the highest seat down"
    order = f"Take every losing bet, then pay every winner, each from {way}."
    return f"{order} Leave a bet that is returned."


def in_hand(q: Question) -> Wager:
    """The bet that is being settled."""
    return next(w for w in q.wagers if str(w.seat) == q.facts.get("seat", str(w.seat)))


def _payout(dealer: Dealer, q: Question) -> Payout:
    _, bet, stake = in_hand(q)
    return dealer.payout(bet, stake, q.player, q.banker, q.here)


def _placed(wager: Wager) -> str:
    return f"Seat {wager.seat} has {wager.stake:,} on {BETS[wager.bet].title}."


def _next_seat(dealer: Dealer, q: Question) -> str:
    order = dealer.working_order(q.wagers, q.player, q.banker, q.here)
    return str(order[0].seat) if order else "clear"


def _explain_seat(q: Question) -> str:
    result = reasons.winner_reason(q.player, q.banker)
    if q.answer == "clear":
        return f"{result} What is left is returned, so it stays where it is."
    fate = "loser" if _payout(DEALER, q.then(seat=q.answer)).line == LOST else "winner"
    return f"{result} {order_rule(q.here)} Seat {q.answer} is the first {fate} left."


def _after_seat(q: Question) -> Question | None:
    if q.answer == "clear":
        return None
    chosen = q.then("pay", seat=q.answer)
    return replace(chosen, stake=in_hand(chosen).stake)


def _after_settling(q: Question) -> Question | None:
    if "seat" not in q.facts:  # The bet was asked about alone, not reached by working a table.
        return None
    if q.kind == "pay" and q.here.marks_commission and _payout(DEALER, q).commission:
        return q.then("commission")
    left = set(q.wagers) - {in_hand(q)}
    return replace(q, stake=0).then("seat", seat="", bets=bets(left)) if left else None


def _explain_pay(q: Question) -> str:
    _, bet, stake = in_hand(q)
    paid = payout_reason(bet, stake, q.player, q.banker, q.here, True, "seat" in q.facts)
    if BETS[bet].by_rank:
        first, second = (q.player if bet.startswith("player") else q.banker).first_two
        return f"The cards are {first.name} and {second.name}. {paid}"
    if "three-card" in BETS[bet].wins_when:
        paid = f"Player has {len(q.player)} cards and Banker has {len(q.banker)}. {paid}"
    return f"{reasons.winner_reason(q.player, q.banker)} {paid}"


def _pay_hint(q: Question) -> str:
    bet = in_hand(q).bet
    wins = f"It wins only when {BETS[bet].wins_when}. " if bet in SIDE_BETS else ""
    hint = f"{wins}{BETS[bet].title} pays {pay_rule(bet, q.here)}."
    marked = bet == "banker" and q.here.marks_commission
    return f"{hint} Here the commission is marked, not held back." if marked else hint


def _owed(q: Question) -> list[Decimal]:
    return [Decimal(each) for each in q.facts["marks"].split()]


def _explain_change(q: Question) -> str:
    owed = sum(_owed(q), Decimal(0))
    added = f"{' + '.join(map(money, _owed(q)))} = {money(owed)}. " if len(_owed(q)) > 1 else ""
    return f"{added}{q.stake:,} less {money(owed)} leaves {q.answer}. Then clear the marker."


def _explain_count(q: Question) -> str:
    piles = (f"{count}\xa0×\xa0{money(chip)}" for chip, count in q.here.piles(q.stake))
    return f"Count a pile at a time, largest first: {' + '.join(piles)} = {q.stake:,}."


KINDS["seat"] = Kind(
    "Which seat do you go to next?",
    lambda q: (
        *(Choice(str(w.seat), f"Seat {w.seat}", str(w.seat)) for w in q.wagers),
        Choice("clear", "None: clear the cards", "0"),
    ),
    _next_seat,
    _explain_seat,
    lambda q: order_rule(q.here),
    "10",
    shows="dealer",
    follow_up=_after_seat,
)
KINDS["pay"] = Kind(
    lambda q: f"{_placed(in_hand(q))} What do you do with it?",
    (Choice(LOST, "Take it", "t"), Choice(RETURNED, "Leave it", "l")),
    lambda dealer, q: as_payout(_payout(dealer, q).handed_over(q.here), q.stake),
    _explain_pay,
    _pay_hint,
    "10",
    typed="Pay",
    shows="dealer",
    follow_up=_after_settling,
)
KINDS["commission"] = Kind(
    lambda q: (
        f"{_placed(in_hand(q))} It wins. How much commission do you "
        f"{'mark' if q.here.marks_commission else 'hold back'}?"
    ),
    (),
    lambda dealer, q: as_amount(_payout(dealer, q).commission),
    lambda q: commission_reason(_payout(DEALER, q).gross, q.here, by_chip=True),
    lambda q: f"It is {q.here.commission_percent}% of the win, rounded {rounding_rule(q.here)}.",
    "10",
    typed="Commission",
    shows="dealer",
    follow_up=_after_settling,
)
KINDS["collect"] = Kind(
    lambda q: (
        f"The shoe is over. Seat {q.facts['seat']} is marked for "
        f"{' and '.join(map(money, _owed(q)))}, and hands you {q.stake:,}. What is the change?"
    ),
    (),
    lambda _, q: as_amount(q.stake - sum(_owed(q), Decimal(0))),
    _explain_change,
    "Count up from what is owed to the next whole number, then on to what you were handed.",
    "10",
    typed="Change",
    shows="shoe",
)
KINDS["count"] = Kind(
    lambda q: f"How much has seat {in_hand(q).seat} bet?",
    (),
    lambda _, q: q.stake,
    _explain_count,
    "The top chip of each pile shows what each chip in it is worth.",
    "10",
    typed="Stake",
    shows="dealer",
)


def collecting(seat: int, marks: list[Decimal], house: HouseRules) -> Question:
    owed = sum(marks)
    chip = next((chip for chip in house.chips if chip > owed and chip >= 1), house.chips[-1])
    handed = int((owed // int(chip) + 1) * int(chip))
    return Question("collect", stake=handed).then(
        bets="", seat=seat, marks=" ".join(map(as_amount, marks))
    )


def _one_bet(house: HouseRules, kind: str, bet: str, size: str, fits: Fits) -> Deal:
    def deal(random: Random) -> Question:
        coup = any_coup(random, fits)
        wager = Wager(random.choice(SEATS), bet, stake_of(size, house, random))
        return Question(kind, coup.player, coup.banker, stake=wager.stake).then(bets=wager)

    return deal


def on_line(bet: str, *lines: str) -> Fits:
    return lambda coup: BETS[bet].line(DEALER, coup.player, coup.banker) in lines


def laid_out(coup: Coup, placed: str, house: HouseRules, random: Random) -> Question:
    """A finished coup with bets such as "banker awkward, tie small", each at a seat of its own."""
    plans = [plan.split() for plan in placed.split(",")]
    seats = random.sample(SEATS, len(plans))
    wagers = [
        Wager(seat, bet, stake_of(size, house, random))
        for seat, (bet, size) in zip(seats, plans, strict=True)
    ]
    return Question("seat", coup.player, coup.banker, house=house).then(bets=bets(wagers))


_PLAIN = on_line("banker", "even_money")
_SIX, _SEVEN = on_line("banker", "banker_six"), on_line("banker", "banker_three_card_seven")


def table_spots(house: HouseRules) -> Groups:
    def table(fits: Fits, placed: str) -> Deal:
        return lambda random: laid_out(any_coup(random, fits), placed, house, random)

    def count(size: str) -> Deal:
        def deal(random: Random) -> Question:
            wager = Wager(random.choice(SEATS), "player", stake_of(size, house, random))
            return Question("count", stake=wager.stake).then(bets=wager)

        return deal

    return {
        "stacks": {"a stack": count("awkward"), "a large stack": count("large")},
        "a hand wins": {
            "Banker wins": table(_PLAIN, "banker fives, player fives, tie small"),
            "Player wins": table(on_line("player", "even_money"), "player awkward, banker round"),
        },
        "watch for these": {
            "a tie": table(on_line("tie", "tie"), "tie small, banker fives, player round"),
            "Banker wins with 6": table(_SIX, "banker fives, player round"),
            "Banker's three-card 7": table(_SEVEN, "banker round, player fives"),
        },
    }


def commission_spots(house: HouseRules) -> Groups:
    def collect(random: Random) -> Question:
        won = (stake_of("fives", house, random) * house.commission_percent / 100 for _ in range(2))
        return collecting(random.choice(SEATS), [DEALER.rounded(c, house) for c in won], house)

    def each(kind: str, *sizes: str) -> dict[str, Deal]:
        return {f"{kind}, {size}": _one_bet(house, kind, "banker", size, _PLAIN) for size in sizes}

    return {
        "by head": each("commission", "round", "fives", "awkward", "large"),
        "paying": each("pay", "fives", "awkward")
        | ({"collecting": collect} if house.marks_commission else {}),
    }


def _side_bet(house: HouseRules, bet: str) -> dict[str, Deal]:
    lines, lost = list(BETS[bet].lines), on_line(bet, LOST)
    ways = {
        "wins": on_line(bet, lines[0]),
        "just loses": lambda c: lost(c) and BETS[bet].tempts(c.player, c.banker),
    }
    if len(lines) > 1:
        ways["wins more"] = on_line(bet, *lines[1:])
    return {
        f"{BETS[bet].title} {way}": _one_bet(house, "pay", bet, "small", fits)
        for way, fits in ways.items()
    }


def side_bet_spots(house: HouseRules) -> Groups:
    return {BETS[bet].title: _side_bet(house, bet) for bet in house.side_bets}


def elsewhere(table: str, deals: dict[str, Deal]) -> dict[str, Deal]:
    """The same spots, asked at a preset table that the question names."""

    def there(deal: Deal, random: Random) -> Question:
        return deal(random).then(table=table)

    return {name: partial(there, deal) for name, deal in deals.items()}


def other_table_spots(house: HouseRules) -> Groups:
    def banker(table: str, ways: dict[str, Fits]) -> dict[str, Deal]:
        deal = partial(_one_bet, HouseRules.preset(table), "pay", "banker", "fives")
        return {f"{table}, {way}": deal(fits) for way, fits in ways.items()}

    ways = {"a plain win": _PLAIN, "a 6": _SIX, "a three-card 7": _SEVEN}
    ez, marked = HouseRules.preset("ez"), commission_spots(HouseRules.preset("marked"))
    rounding = {"rounding": marked["by head"]["commission, awkward"]}
    return {
        "no commission": elsewhere("no_commission", banker("no_commission", ways)),
        "EZ": elsewhere("ez", banker("ez", ways)),
        "EZ side bets": elsewhere("ez", _side_bet(ez, "dragon_7") | _side_bet(ez, "panda_8")),
        "marked": elsewhere("marked", rounding | marked["paying"]),
    }
