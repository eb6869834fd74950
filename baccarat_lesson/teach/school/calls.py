"""The dealer's spoken calls, in a house's own words."""

import re
from dataclasses import replace

from ...game import reasons
from ...game.cards import Hand
from ...game.coup import Coup
from ...game.dealer import DEALER, Dealer
from ...game.house import HouseRules
from ..questions import KINDS, Choice, Kind, Question, numbered
from ..spots import HIGH, LOW, NATURAL, NO_NATURAL, Deal, Groups, ending, opening

_PARTS = {
    "totals": ("player", "banker"),
    "natural": ("hand", "total"),
    "draws": ("hand",),
    "stands": ("hand", "total"),
    "wins": ("hand", "high", "low"),
    "tie": ("total",),
}
_MOMENTS = {
    "totals": "Four cards are down.",
    "player": "You have called the totals.",
    "banker": "Player's turn is over.",
    "result": "Both hands are complete.",
}


def spoken(call: str, house: HouseRules) -> str:
    """A call such as "wins Banker 7 5", in this house's words."""
    name, *parts = call.split()
    facts = (int(part) if part.isdigit() else part for part in parts)
    return house.call(name, **dict(zip(_PARTS.get(name, ()), facts, strict=True)))


def result_call(player: int, banker: int, winner: str) -> str:
    if winner == "tie":
        return f"tie {player}"
    own, other = (player, banker) if winner == "player" else (banker, player)
    return f"wins {winner.title()} {own} {other}"


def right_call(dealer: Dealer, player: Hand, banker: Hand, moment: str) -> str:
    p, b = dealer.total(player), dealer.total(banker)
    if moment == "totals":
        return f"totals {p} {b}"
    if moment == "result":
        return result_call(p, b, dealer.winner(player, banker))
    if moment == "banker":
        return "draws Banker" if dealer.banker_draws(player, banker) else f"stands Banker {b}"
    if dealer.natural_ends(player, banker):
        return f"natural {'Player' if p >= b else 'Banker'} {max(p, b)}"
    return "draws Player" if dealer.player_draws(player, banker) else f"stands Player {p}"


def calls_in(coup: Coup) -> list[list[str]]:
    """What is said before the first card, and then at each of the coup's steps."""
    player, banker = coup.player.first_two, coup.banker.first_two
    totals, first = (right_call(DEALER, player, banker, moment) for moment in ("totals", "player"))
    second = right_call(DEALER, coup.player, banker, "banker")
    middle = [[totals, first]] if coup.natural else [[totals], [first], [second]]
    result = right_call(DEALER, coup.player, coup.banker, "result")
    return [["bets_closed"], [], [], [], [], *middle, [result]]


def _call_choices(q: Question) -> tuple[Choice, ...]:
    p, b = q.player.total, q.banker.total
    results = [result_call(p, b, winner) for winner in ("player", "banker", "tie")]
    others = [(p, b), (b, p), ((p + 1) % 10, b), ((p + 1) % 10, (b + 1) % 10), (p, (b + 1) % 10)]
    calls = {
        "totals": [f"totals {one} {other}" for one, other in sorted(others)],
        "player": [
            f"natural {'Player' if p >= b else 'Banker'} {max(p, b, 8)}",
            *("draws Player", f"stands Player {p}", "draws Banker"),
        ],
        "banker": ["draws Player", "draws Banker", f"stands Banker {b}"],
        "result": results,
    }[q.facts["moment"]]
    return numbered({call: f"“{spoken(call, q.here)}”" for call in calls})


def _explain_call(q: Question) -> str:
    if q.facts["moment"] == "totals":
        return f"Player: {reasons.total_reason(q.player)} Banker: {reasons.total_reason(q.banker)}"
    if q.facts["moment"] == "banker":
        return reasons.banker_reason(q.player, q.banker)
    why = reasons.player_reason if q.facts["moment"] == "player" else reasons.winner_reason
    return why(q.player, q.banker)


KINDS["say"] = Kind(
    lambda q: f"{_MOMENTS[q.facts['moment']]} What do you say?",
    _call_choices,
    lambda dealer, q: right_call(dealer, q.player, q.banker, q.facts["moment"]),
    _explain_call,
    "Calls follow the coup: totals, a natural or Player's turn, Banker's turn, the result.",
    "9",
    shows="dealer",
)


_CALLS = (
    "natural",
    "draws Player",
    "stands Player",
    "draws Banker",
    "stands Banker",
    "wins Player",
    "wins Banker",
    "tie",
)


def _every_call(q: Question) -> tuple[Choice, ...]:
    """The same at every moment, and without their numbers, so that they give nothing away."""
    words = {}
    for call in _CALLS:
        name, _, hand = call.partition(" ")
        blanks = dict.fromkeys(("total", "high", "low"), "…")
        words[call] = q.here.call(name, hand=hand or "…", **blanks)
    short = {call: re.sub(r"(?<=\w)\W*….*", "…", text) for call, text in words.items()}
    return numbered(short if len(set(short.values())) == len(short) else words)


def _announced(dealer: Dealer, q: Question) -> str:
    name, hand, *_ = right_call(dealer, q.player, q.banker, q.facts["moment"]).split()
    return name if name in _CALLS else f"{name} {hand}"


def _after_announcing(q: Question) -> Question | None:
    moment = q.facts["moment"]
    if moment == "result":
        return None
    last = right_call(DEALER, q.player, q.banker, moment)
    if last.startswith("draws"):
        q = q.drawn_to(moment)
    onward = "banker" if moment == "player" and not last.startswith("natural") else "result"
    return q.then(moment=onward, last=last)


KINDS["announce"] = Kind(
    "What do you call next?",
    _every_call,
    _announced,
    _explain_call,
    KINDS["say"].hint,
    "9",
    shows="dealer",
    follow_up=_after_announcing,
)


def call_spots(house: HouseRules) -> Groups:
    def say(moment: str, deal: Deal) -> Deal:
        return lambda random: deal(random).then("say", moment=moment)

    def banker(draws: bool) -> Deal:
        def fits(coup: Coup) -> bool:
            return bool(coup.cell and coup.cell[0] > 2) and bool(coup.banker.third) == draws

        deal = ending("say", fits)
        return say("banker", lambda r: replace(q := deal(r), banker=q.banker.first_two))

    return {
        "the opening": {
            "totals": say("totals", opening("say", NO_NATURAL, NO_NATURAL)),
            "totals past ten": say(
                "totals", ending("say", lambda c: len(c.cards) == 4 and DEALER.points(c.player) > 9)
            ),
            "Player's natural": say("player", opening("say", NATURAL, LOW)),
            "Banker's natural": say("player", opening("say", LOW, NATURAL)),
        },
        "third cards": {
            "Player draws": say("player", opening("say", LOW, NO_NATURAL)),
            "Player stands": say("player", opening("say", HIGH, LOW)),
            "Banker draws": banker(True),
            "Banker stands": banker(False),
        },
        "the result": {
            winner: say("result", ending("say", winner=winner))
            for winner in ("player", "banker", "tie")
        },
    }
