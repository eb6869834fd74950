"""The house's rules as a lesson shows them. Lesson prose leaves every such figure to these."""

from collections.abc import Callable

from ..game.bets import BETS, SIDE_BETS
from ..game.house import STANDARD, HouseRules
from ..game.money import money
from ..game.payouts import pay_rule, rounding_rule
from ..places import this_house
from ..teach.school.calls import spoken
from ..teach.school.errors import ERRORS, remedy_rule
from ..teach.school.paying import order_rule
from ..teach.school.shoe import burn_rule, cut_rule
from ..teach.sitting import PARTS
from .figures import Figure
from .parts import box, panel, say, table

Rows = list[tuple[str, ...]]


def _shoe(house: HouseRules) -> Rows:
    return [
        ("Decks", f"{house.decks}, which is {52 * house.decks} cards."),
        ("Cut card", f"It goes in {house.cut_card} cards from the back."),
        ("Burn", burn_rule(house)),
    ]


def _calls(house: HouseRules) -> Rows:
    calls = {
        "Before any card": "bets_closed",
        "Four cards are down": "totals 5 3",
        "A natural": "natural Banker 8",
        "A hand draws": "draws Player",
        "A hand stands": "stands Banker 6",
        "A hand wins": "wins Banker 7 5",
        "A tie": "tie 6",
    }
    return [(moment, f"“{spoken(call, house)}”") for moment, call in calls.items()]


def _commission(house: HouseRules) -> Rows:
    if not house.commission_percent:
        return [("Commission", f"None. Banker pays {pay_rule('banker', house)}.")]
    marked = "Pay in full, mark it before the next seat, and collect it by the end of the shoe."
    chips = [chip for chip in house.chips if chip >= 1]
    by_chip = (f"{money(c)} costs {money(c * house.commission_percent / 100)}" for c in chips)
    return [
        ("Commission", f"{house.commission_percent}% of the win, rounded {rounding_rule(house)}."),
        ("By the chip", f"{'; '.join(by_chip)}."),
        ("When", marked if house.marks_commission else "Hold it back from the payout."),
    ]


def _side_bets(house: HouseRules) -> Rows:
    from ..odds.exact import exact_odds  # NumPy stays out of the lessons that do not need it.

    odds = exact_odds(house=house)
    rows: Rows = []
    for name in sorted(SIDE_BETS, key=lambda name: name not in house.side_bets):
        bet, edge = BETS[name], f"Edge\xa0{float(odds.edge(name)):.2%}"
        title = bet.title if name in house.side_bets else f"{bet.title} (not offered here)"
        lines = pay_rule(name, house).replace(" to ", "\xa0to\xa0").replace(",", ":").split("; ")
        pays = "\n".join(map(str.capitalize, lines)) if lines[1:] else f"Pays {lines[0]}"
        twin = rows and lines[2:] and rows[-1][2] == pays
        rows.append((title, bet.wins_when, "Pays as above" if twin else pays, edge))
    return rows


def _pass_marks(house: HouseRules) -> Rows:
    marks = house.pass_marks
    return [
        *((title, f"{marks[part]}% right.") for part, (title, _) in PARTS.items()),
        ("Pace", f"{marks['coups_per_hour']} coups an hour, which sets the clock."),
        ("Money mispaid", f"At most {money(marks['most_mispaid'])} in all."),
    ]


def _pays(bet: str) -> Callable[[HouseRules], Rows]:
    return lambda house: [(BETS[bet].title, f"A win pays {pay_rule(bet, house)}.")]


TOPICS: dict[str, Callable[[HouseRules], Rows]] = {
    **{bet: _pays(bet) for bet in ("player", "banker", "tie")},
    "shoe": _shoe,
    "cut card": lambda house: [("Cut card", cut_rule(house))],
    "calls": _calls,
    "order": lambda house: [("Order of work", order_rule(house))],
    "commission": _commission,
    "side bets": _side_bets,
    "pass marks": _pass_marks,
    "remedies": lambda house: [(words, remedy_rule(e, house)) for e, words in ERRORS.items()],
}


def house_rule(topic: str) -> Figure:
    """What the house in force says on one of TOPICS."""
    if topic not in TOPICS:
        raise ValueError(f"Unknown topic {topic!r}. Choose from {', '.join(TOPICS)}.")
    house = this_house()
    rows = TOPICS[topic](house)
    whose = "At the standard table" if house == STANDARD else f"House rules: {house.name}"
    heads = ("Bet", "Wins when", "Payout", "Cost") if topic == "side bets" else ()
    html = panel(box("body", box("small", say(whose)), table(heads, rows, "rules")), kind="house")
    return Figure("\n".join([whose, *(" | ".join(row) for row in rows)]), html)
