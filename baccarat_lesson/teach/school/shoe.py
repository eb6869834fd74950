"""Running the shoe: the burn, and the order of work."""

from functools import partial
from random import Random

from ...game.cards import DECK, NO_CARDS, Hand
from ...game.dealer import Dealer
from ...game.house import HouseRules
from ..questions import KINDS, Choice, Kind, Question, lettered, numbered
from ..spots import Deal, Groups, any_coup


def burn_rule(house: HouseRules) -> str:
    if house.burn != "value":
        return f"Burn {house.burn or 'no'} {'card' if house.burn == 1 else 'cards'}, and turn none."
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
    "over": ("The last hand is settled.", "end last burn",
             "No coup is dealt from the cards that are left."),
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
    if q.facts["moment"] in ("after cut", "over") and q.here.marks_commission:
        offered.append("collect")
    Random(q.cards).shuffle(offered)
    return numbered({action: actions(q.here)[action] for action in offered})


def _explain_action(q: Question) -> str:
    why = _MOMENTS[q.facts["moment"]][2].format(burn=burn_rule(q.here), cut=cut_rule(q.here))
    owed = " Marked commission is collected before the shuffle." if q.answer == "collect" else ""
    return why + owed


def _explain_burn(q: Question) -> str:
    if q.here.burn != "value":
        return "This house burns the same number from every shoe, and turns none."
    [card] = q.player
    why = "Burn as many as it shows" if card.value else "Here alone, tens and pictures count ten"
    return f"{why}. This is {card.name}, so burn {q.answer} more."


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
    def moments(*names: str) -> dict[str, Deal]:
        return {name: partial(at_moment, name) for name in names}

    cards: dict[str, Deal] = {f"card {n + 1}": partial(_next_card, n) for n in (1, 2, 3)}
    last_hand = moments("over") if house.coups_after_cut else {}
    return {
        "a new shoe": moments("shuffled", "cut", "loaded"),
        "a coup": moments("bets", "closed", "dealt", "drawn") | cards,
        "settling": moments("called", "taken", "paid"),
        "the cut card": moments("cut card", "after cut") | last_hand,
    }
