"""Running the shoe: the burn, the order of work, and the spoken calls."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from ...game import reasons
from ...game.cards import DECK, NO_CARDS, Hand
from ...game.coup import Coup
from ...game.dealer import DEALER, Dealer
from ...game.house import HouseRules
from ..questions import KINDS, Choice, Kind, Question, lettered, numbered
from ..spots import HIGH, LOW, NATURAL, NO_NATURAL, Deal, Groups, any_coup, ending, opening

_PARTS = {
    "totals": ("player", "banker"),
    "natural": ("hand", "total"),
    "draws": ("hand",),
    "stands": ("hand", "total"),
    "wins": ("hand", "high", "low"),
    "tie": ("total",),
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
        sums = (
            f"{s}: {reasons.total_reason(h)}"
            for s, h in (("Player", q.player), ("Banker", q.banker))
        )
        return " ".join(sums)
    why: dict[str, Callable[[Hand, Hand], str]] = {
        "player": reasons.player_reason,
        "banker": reasons.banker_reason,
        "result": reasons.winner_reason,
    }
    return why[q.facts["moment"]](q.player, q.banker)


def burn_rule(house: HouseRules) -> str:
    if house.burn != "value":
        return f"Burn {house.burn or 'no'} card{'s' * (house.burn != 1)}, and turn none."
    return (
        "Turn the first card, then burn as many more as it shows. Here alone, tens and pictures "
        "count ten."
    )


def cut_rule(house: HouseRules) -> str:
    last = f"Then say “{house.call('last_hand')}” and deal one more."
    return "When the cut card comes out, set it aside and finish that coup. " + (
        last if house.coups_after_cut else "The shoe ends there, with no further coup."
    )


def actions(house: HouseRules) -> dict[str, str]:
    return {
        "shuffle": f"Shuffle the {house.decks} decks" if house.decks > 1 else "Shuffle the deck",
        "cut": "Have a patron cut the cards",
        "place": f"Put the cut card {house.cut_card} from the back",
        "burn": "Burn",
        "close": f"Say “{house.call('bets_closed')}”",
        "deal": "Deal two cards to each hand",
        "totals": "Call the totals",
        "thirds": "Deal any third cards",
        "result": "Call the result",
        "take": "Take the losing bets",
        "pay": "Pay the winning bets",
        "clear": "Clear the cards",
        "finish": "Set it aside and finish the coup",
        "void": "Void the coup",
        "last": f"Say “{house.call('last_hand')}” and deal one more",
        "collect": "Collect the marked commission",
        "end": "End the shoe and shuffle",
    }


# For each moment: what has just happened, the actions offered (the usual one first), and why.
_MOMENTS = {
    "shuffled": ("The cards are shuffled.", "cut burn place deal",
                 "A patron's cut shows that nobody chose the order."),
    "cut": ("A patron has cut the cards.", "place burn shuffle close",
            "The cut card goes in before the cards enter the shoe."),
    "loaded": ("The cards are in the shoe.", "burn deal close cut", "{burn}"),
    "bets": ("Bets are on the layout.", "close deal totals take",
             "No card moves while a bet still can."),
    "closed": ("Betting is closed.", "deal burn totals thirds",
               "Cards go Player, Banker, Player, Banker."),
    "dealt": ("Four cards are down.", "totals thirds result take",
              "Say both totals before any third card, so that anyone can check you."),
    "drawn": ("Both hands are complete.", "result take pay clear",
              "The result is called before any chip is touched."),
    "called": ("You have called the result.", "take pay clear close",
               "Losers are taken first, so that no losing bet can be paid or picked up."),
    "taken": ("The losing bets are in.", "pay clear close result",
              "The cards stay out until every winner is paid."),
    "paid": ("The last winner is paid.", "clear close result deal",
             "Only now do the cards leave: they are the proof of every payout."),
    "cut card": ("The cut card comes out in the middle of a coup.", "finish void end last",
                 "{cut}"),
    "after cut": ("The coup in which the cut card came out is settled.", "last end burn", "{cut}"),
    "over": ("The last hand is settled.", "end last burn", "{over}"),
}  # fmt: skip


def _action(dealer: Dealer, q: Question) -> str:
    moment, house = q.facts["moment"], q.here
    if moment == "over" or (moment == "after cut" and not house.coups_after_cut):
        return "collect" if house.marks_commission else "end"
    if moment == "loaded" and not house.burn:
        return "close"
    usual = _MOMENTS[moment][1].split()[0]
    return "pay" if usual == "take" and not dealer.takes_first else usual


def _action_choices(q: Question) -> tuple[Choice, ...]:
    offered = _MOMENTS[q.facts["moment"]][1].split()
    offered += ["collect"] * ("burn" in offered and "end" in offered and q.here.marks_commission)
    Random(q.cards).shuffle(offered)
    return numbered({action: actions(q.here)[action] for action in offered})


def _explain_action(q: Question) -> str:
    house = q.here
    over = "No coup is dealt from the cards that are left."
    owed = " Marked commission is collected before the shuffle." if q.answer == "collect" else ""
    return (
        _MOMENTS[q.facts["moment"]][2].format(burn=burn_rule(house), cut=cut_rule(house), over=over)
        + owed
    )


def _explain_burn(q: Question) -> str:
    shown = f" This is {q.player[0].name}, so burn {q.answer}." if q.here.burn == "value" else ""
    return burn_rule(q.here) + shown


KINDS["burn"] = Kind(
    lambda q: (
        "A new shoe. You turn this card. How many more do you burn?"
        if q.here.burn == "value"
        else "A new shoe. How many cards do you burn?"
    ),
    (),
    lambda dealer, q: dealer.burns(q.player[0], q.here),
    _explain_burn,
    lambda q: burn_rule(q.here),
    "9",
    typed="Burn",
    shows="shoe",
)
KINDS["action"] = Kind(
    lambda q: f"{_MOMENTS[q.facts['moment']][0]} What do you do next?",
    _action_choices,
    _action,
    _explain_action,
    "A shoe goes: shuffle, cut, cut card, burn. A coup goes: close, deal, call, take, pay, clear.",
    "9",
    shows="shoe",
)
KINDS["next card"] = Kind(
    "Which hand gets the next card?",
    lettered("player", "banker"),
    lambda _, q: "banker" if len(q.player) > len(q.banker) else "player",
    lambda _: "The first four cards go Player, Banker, Player, Banker.",
    "The hands take turns, and Player is first.",
    "9",
    shows="dealer",
)
KINDS["say"] = Kind(
    lambda q: (
        {
            "totals": "Four cards are down.",
            "player": "You have called the totals.",
            "banker": "Player's turn is over.",
            "result": "Both hands are complete.",
        }[q.facts["moment"]]
        + " What do you say?"
    ),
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
        hand = Hand.of(*getattr(q, moment), q.shoe[0])
        q = replace(q, player=hand) if moment == "player" else replace(q, banker=hand)
        q = replace(q, shoe=q.shoe[1:])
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


def _turned(*ranks: str) -> Deal:
    cards = [card for card in DECK if card.rank in ranks]
    return lambda random: Question("burn", Hand.of(random.choice(cards)))


def burn_spots(house: HouseRules) -> Groups:
    return {
        "as it shows": {
            "an ace": _turned("A"),
            "a low card": _turned(*"2345"),
            "a high card": _turned(*"6789"),
        },
        "counting ten": {"a ten": _turned("10"), "a picture": _turned(*"JQK")},
    }


def at_moment(moment: str, random: Random) -> Question:
    coup = any_coup(random, lambda coup: moment != "dealt" or not coup.natural)
    hands = {
        "dealt": (coup.player.first_two, coup.banker.first_two),
        "cut card": (coup.player.first_two, Hand.of(coup.banker[0])),
    } | dict.fromkeys(("drawn", "called", "taken", "paid"), (coup.player, coup.banker))
    question = Question("action", *hands.get(moment, (NO_CARDS, NO_CARDS)))
    return question.then(moment=moment, order=random.randrange(100))


def _next_card(dealt: int, random: Random) -> Question:
    cards = random.choices(DECK, k=dealt)
    return Question("next card", Hand.of(*cards[::2]), Hand.of(*cards[1::2]))


def action_spots(house: HouseRules) -> Groups:
    moments: list[tuple[str, Deal]] = [(name, partial(at_moment, name)) for name in _MOMENTS]
    deal: dict[str, Deal] = {f"card {n + 1}": partial(_next_card, n) for n in (1, 2, 3)}
    return {
        "a new shoe": dict(moments[:3]),
        "a coup": dict(moments[3:7]) | deal,
        "settling": dict(moments[7:10]),
        "the cut card": dict(moments[10 : 12 + house.coups_after_cut]),
    }


def call_spots(house: HouseRules) -> Groups:
    def say(moment: str, deal: Deal) -> Deal:
        return lambda random: deal(random).then("say", moment=moment)

    def banker(draws: bool) -> Deal:
        def fits(coup: Coup) -> bool:
            return (
                not coup.natural
                and coup.banker.first_two.total > 2
                and bool(coup.banker.third) == draws
            )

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
