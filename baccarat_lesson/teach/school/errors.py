"""When it goes wrong: spotting another dealer's error, and the house's remedy for it."""

from collections.abc import Callable
from functools import partial
from random import Random

from ...game import reasons
from ...game.bets import BETS
from ...game.cards import DECK, Hand
from ...game.coup import Coup
from ...game.dealer import DEALER, Dealer, Wager
from ...game.house import HouseRules
from ...game.payouts import payout_reason
from ...game.rules import RULES
from ...game.settings import REMEDIES
from ..answers import as_amount
from ..questions import KINDS, Choice, Kind, Question, numbered
from ..spots import Deal, Groups, any_coup, ending, stake_of
from .calls import result_call, right_call, spoken
from .paying import SEATS

_SEEN = {
    "none": "No error",
    "player_card": "Player has a card too many",
    "banker_card": "Banker has a card too many",
    "missing_card": "A card too few",
    "wrong_call": "A wrong call",
    "wrong_payout": "A wrong payout",
}
ERRORS = {
    "player_card": "Player is given a card wrongly, and it is noticed at once",
    "player_card_late": "Player was given a card wrongly, and the result has been called",
    "banker_card": "Banker is given a card wrongly, face up",
    "unseen_card": "An extra card leaves the shoe, but nobody sees its face",
    "missing_card": "The result is called with a card too few",
    "wrong_call": "The wrong result is called",
    "wrong_payout": "A bet is paid the wrong amount",
}
_REMEDIES = {
    "pass": "Give the card to Banker",
    "burn": "Burn the card",
    "keep": "Keep the card for the next coup",
    "complete": "Deal the missing card",
    "correct": "Correct it aloud, by the cards",
    "void": "Void the coup and return the bets",
    "supervisor": "Stop, and leave it to the supervisor",
    "ignore": "Let it stand",
}
_OUTCOMES = {
    "burn": "such a card leaves the game, and the coup counts without it",
    "keep": "such a card is not wasted: it is the first card of the next coup",
    "complete": "the coup is finished as it should have been, and then settled",
    "correct": "the cards decide, whatever was said or paid",
    "void": "such a coup does not count, so nobody wins or loses",
    "supervisor": "a dealer never puts this right alone",
}


def remedy_rule(error: str, house: HouseRules) -> str:
    rule = _REMEDIES[house.remedies[error]]
    if house.remedies[error] == "pass":
        otherwise = _REMEDIES[house.remedies["banker_card"]].lower()
        return f"{rule}, if Banker must draw. If not, {otherwise}."
    return f"{rule}."


def _right_payout(dealer: Dealer, q: Question) -> str:
    [(_, bet, stake)] = q.wagers
    return as_amount(dealer.payout(bet, stake, q.player, q.banker, q.here).handed_over(q.here))


def _error(dealer: Dealer, q: Question) -> str:
    player, banker, said = q.player, q.banker, q.facts.get("said")
    player_draws = dealer.player_draws(player.first_two, banker.first_two)
    banker_draws = dealer.banker_draws(player, banker.first_two)
    if player.third and not player_draws:
        return "player_card"
    # A card is missing only once that hand's turn has gone by.
    if player_draws and not player.third and (said or banker.third):
        return "missing_card"
    if banker.third and not banker_draws:
        return "banker_card"
    if banker_draws and not banker.third and said:
        return "missing_card"
    if said and said != right_call(dealer, player, banker, "result"):
        return "wrong_call"
    wrong = "paid" in q.facts and q.facts["paid"] != _right_payout(dealer, q)
    return "wrong_payout" if wrong else "none"


def _story(q: Question) -> str:
    if "said" not in q.facts:
        return f"The dealer has just drawn for {'Banker' if q.banker.third else 'Player'}."
    story = f"The dealer calls “{spoken(q.facts['said'], q.here)}”"
    if "paid" in q.facts:
        [(seat, bet, stake)] = q.wagers
        story += f", and pays {q.facts['paid']} on seat {seat}'s {stake:,} on {BETS[bet].title}"
    return f"{story}."


def _before_drawing(side: str, hand: Hand) -> str:
    return f"{side}'s first two cards made {hand.first_two.total}. " if hand.third else ""


def _explain_error(q: Question) -> str:
    player, banker, said = q.player, q.banker, "said" in q.facts
    if q.answer == "wrong_call":
        return reasons.winner_reason(player, banker)
    paid = ""
    if "paid" in q.facts:
        [(_, bet, stake)] = q.wagers
        paid = payout_reason(bet, stake, player, banker, q.here, dealing=True)
    if q.answer == "wrong_payout":
        return paid
    player_wrong = RULES.player_draws(player.first_two, banker.first_two) != bool(player.third)
    if player_wrong or not (said or banker.third):
        return _before_drawing("Player", player) + reasons.player_reason(player, banker)
    why = _before_drawing("Banker", banker) + reasons.banker_reason(player, banker)
    if q.answer == "none" and said:
        why += f" {paid or reasons.winner_reason(player, banker)}"
    return why


def _after_spotting(q: Question) -> Question | None:
    late = "_late" if q.answer == "player_card" and "said" in q.facts else ""
    return None if q.answer == "none" else q.then("remedy", error=q.answer + late)


def _remedy(dealer: Dealer, q: Question) -> str:
    remedy = q.here.remedies[q.facts["error"]]
    if remedy == "pass" and not dealer.banker_draws(q.player.first_two, q.banker.first_two):
        return q.here.remedies["banker_card"]
    return remedy


def _remedy_choices(q: Question) -> tuple[Choice, ...]:
    offered = {*REMEDIES[q.facts["error"]], "void", "ignore"}
    return numbered({name: words for name, words in _REMEDIES.items() if name in offered})


def _explain_remedy(q: Question) -> str:
    error = q.facts["error"]
    if q.here.remedies[error] != "pass":
        return f"At this house, {_OUTCOMES[q.answer]}."
    bankers_turn = reasons.banker_reason(q.player.first_two, q.banker)
    return f"This house's rule: {remedy_rule(error, q.here)} {bankers_turn}"


KINDS["spot"] = Kind(
    lambda q: f"{_story(q)} Is anything wrong?",
    numbered(_SEEN),
    _error,
    _explain_error,
    "Deal it again in your head: a natural, Player's turn, Banker's turn, the call, the payout.",
    "11",
    shows="watch",
    follow_up=_after_spotting,
)
KINDS["remedy"] = Kind(
    lambda q: f"{ERRORS[q.facts['error']]}. What is this house's remedy?",
    _remedy_choices,
    _remedy,
    _explain_remedy,
    "Ask which card or chip is out of place, who has seen it, and how far the coup has gone.",
    "11",
    shows="dealer",
)


def _called(player: Hand, banker: Hand) -> Question:
    return Question("spot", player, banker).then(said=right_call(DEALER, player, banker, "result"))


def _extra(hand: Hand, random: Random) -> Hand:
    return Hand.of(*hand, random.choice(DECK))


def _close(coup: Coup) -> bool:
    """Is Banker's decision one that dealers really get wrong?"""
    return 3 <= coup.banker.first_two.total <= 6 and not coup.natural


def _close_draw(coup: Coup) -> bool:
    return _close(coup) and bool(coup.banker.third)


def error_spots(house: HouseRules) -> Groups:
    def on(fits: Callable[[Coup], object], spoil: Callable[[Coup, Random], Question]) -> Deal:
        return lambda random: spoil(any_coup(random, lambda coup: bool(fits(coup))), random)

    def player_card(coup: Coup, random: Random) -> Question:
        return Question("spot", _extra(coup.player, random), coup.banker.first_two)

    def miscalled(coup: Coup, random: Random) -> Question:
        # The loser is given a total that wins, as when a hand is added up wrongly.
        p, b = coup.player.total, coup.banker.total
        p, b = (random.randint(b + 1, 9), b) if p < b else (p, random.randint(p + 1, 9))
        said = result_call(p, b, "player" if p > b else "banker")
        return Question("spot", coup.player, coup.banker).then(said=said)

    def paid(wrongly: bool, coup: Coup, random: Random) -> Question:
        wager = Wager(random.choice(SEATS), coup.winner, stake_of("fives", house, random))
        right = DEALER.payout(wager.bet, wager.stake, coup.player, coup.banker, house)
        amount, unit = right.handed_over(house), house.smallest_bet
        slips = {right.gross, right.gross * 9 / 10, amount + unit, amount + 5 * unit} - {amount}
        amount = random.choice(sorted(slips)) if wrongly else amount
        return _called(coup.player, coup.banker).then(bets=wager, paid=as_amount(amount))

    def pays(c: Coup) -> bool:
        return DEALER.payout(c.winner, 100, c.player, c.banker, house).gross > 0

    def stood(draws: bool) -> Callable[[Coup], bool]:
        return lambda c: c.cell is not None and not c.player.third and bool(c.banker.third) == draws

    return {
        "nothing wrong": {
            "Player's right card": on(
                lambda c: c.player.third,
                lambda c, _: Question("spot", c.player, c.banker.first_two),
            ),
            "Banker's right card": ending("spot", _close_draw),
            "a right call": on(_close, lambda c, _: _called(c.player, c.banker)),
            "a right payout": on(pays, partial(paid, False)),
        },
        "cards": {
            "Player's card, Banker to draw": on(stood(True), player_card),
            "Player's card, Banker to stand": on(stood(False), player_card),
            "Player's card, seen late": on(
                lambda c: c.natural and c.player.total < 6,
                lambda c, r: _called(_extra(c.player, r), c.banker),
            ),
            "Banker's card": on(
                lambda c: _close(c) and not c.banker.third,
                lambda c, r: Question("spot", c.player, _extra(c.banker, r)),
            ),
            "a card too few": on(_close_draw, lambda c, _: _called(c.player, c.banker.first_two)),
            "an unseen card": lambda r: ending("remedy")(r).then(error="unseen_card"),
        },
        "words and chips": {
            "a wrong call": on(
                lambda c: c.winner != "tie" and max(c.player.total, c.banker.total) < 9, miscalled
            ),
            "a wrong payout": on(pays, partial(paid, True)),
        },
    }
