"""The kinds of question about cards, results and the three main bets."""

from dataclasses import replace

from ..game import reasons
from ..game.dealer import Dealer
from ..game.payouts import pay_rule, payout_reason
from ..game.rules import Rules, Winner
from .answers import as_payout
from .questions import KINDS, OVER_NINE, Choice, Kind, Question, lettered


def _next_call(question: Question) -> Question | None:
    side, _, draws = question.answer.partition(" ")
    return question.drawn_to(side) if draws else None


def _call(rules: Rules, question: Question) -> str:
    player, banker = question.player, question.banker
    if len(banker) == 2:
        if len(player) == 2 and rules.player_draws(player, banker):
            return "player draws"
        if rules.banker_draws(player, banker):
            return "banker draws"
    return rules.winner(player, banker)


def _explain_call(question: Question) -> str:
    player, banker, why = question.player, question.banker, []
    if len(player) == len(banker) == 2:
        why.append(reasons.player_reason(player, banker))
    if question.cell:
        why.append(reasons.banker_reason(player, banker))
    if not question.answer.endswith("draws"):
        why.append(reasons.winner_reason(player, banker))
    return " ".join(why)


def _explain_coup(question: Question) -> str:
    return "\n".join(step.reason for step in question.coup.steps[4:])


def _bet(bet: Winner) -> Kind:
    return Kind(
        f"You bet on {bet.title()}. What happens to your bet?",
        lettered("won", "lost", "returned"),
        lambda rules, q: rules.fate(bet, rules.winner(q.player, q.banker)),
        lambda q: reasons.bet_reason(bet, q.player, q.banker),
        "Find the result first. If neither hand won, has a bet on a hand lost?",
        "5",
    )


def _payout(bet: Winner) -> Kind:
    def answer(dealer: Dealer, q: Question) -> str:
        return as_payout(dealer.payout(bet, q.stake, q.player, q.banker, q.here).net, q.stake)

    def explain(q: Question) -> str:
        paid = payout_reason(bet, q.stake, q.player, q.banker, q.here)
        return f"{reasons.winner_reason(q.player, q.banker)} {paid}"

    return Kind(
        lambda q: f"You bet {q.stake:,} on {bet.title()}. How much do you win, if anything?",
        lettered("lost", "returned"),
        answer,
        explain,
        lambda q: f"Find the result first. {bet.title()} pays {pay_rule(bet, q.here)}.",
        "6",
        typed="Wins",
    )


def _total(side: str) -> Kind:
    return Kind(
        f"Call {side.title()}'s total.",
        _NUMBER[:-1],
        lambda rules, q: rules.total(getattr(q, side)),
        lambda q: reasons.total_reason(getattr(q, side)),
        "Add the values of the cards, then keep only the last digit.",
        "1",
    )


_NUMBER = (*lettered(*"0123456789"), Choice(OVER_NINE, "10 or more", "m"))
_YES_NO = lettered("yes", "no")
_DRAW_STAND = lettered("draw", "stand")
_RESULTS = (
    Choice("player", "Player wins", "p"),
    Choice("banker", "Banker wins", "b"),
    Choice("tie", "Tie", "t"),
)
_CALLS = (
    Choice("player draws", "Card for Player", "1"),
    Choice("banker draws", "Card for Banker", "2"),
    # Numbered throughout: B could be taken for either of Banker's calls.
    *(replace(result, key=key) for result, key in zip(_RESULTS, "345", strict=True)),
)
_IN_ORDER = "Go in order: look for a natural, then Player's turn, then Banker's, then compare."

KINDS |= {
    "value": Kind(
        "What is this card worth?",
        _NUMBER,
        lambda rules, q: rules.value(q.player[0]),
        lambda q: reasons.value_reason(q.player[0]),
        "No card is worth more than 9.",
        "1",
        "Worth {}",
    ),
    "total": Kind(
        "What is this hand's total?",
        _NUMBER,
        lambda rules, q: rules.total(q.player),
        lambda q: reasons.total_reason(q.player),
        "Add the values of the cards, then keep only the last digit.",
        "1",
        "Total {}",
    ),
    "natural": Kind(
        "Is this hand a natural?",
        _YES_NO,
        lambda rules, q: "yes" if rules.is_natural(q.player) else "no",
        lambda q: reasons.natural_reason(q.player),
        "Two things matter: the total, and how many cards made it.",
        "2",
        "A natural? {label}",
    ),
    "ends": Kind(
        "Does a natural end this coup?",
        _YES_NO,
        lambda rules, q: "yes" if rules.natural_ends(q.player, q.banker) else "no",
        lambda q: reasons.naturals_reason(q.player, q.banker),
        "Score both hands. One natural is enough, on either side.",
        "2",
        "Ended by a natural? {label}",
    ),
    "player": Kind(
        "Does Player draw or stand?",
        _DRAW_STAND,
        lambda rules, q: "draw" if rules.player_draws(q.player, q.banker) else "stand",
        lambda q: reasons.player_reason(q.player, q.banker),
        "Look for a natural on either side. If there is none, only Player's own total matters.",
        "3",
        "Player {}s",
    ),
    "banker": Kind(
        "Does Banker draw or stand?",
        _DRAW_STAND,
        lambda rules, q: "draw" if rules.banker_draws(q.player, q.banker) else "stand",
        lambda q: reasons.banker_reason(q.player, q.banker),
        "With no natural, Banker's total picks the row. Player's third card, or the lack of one, "
        "picks the column.",
        "4a",
        "Banker {}s",
    ),
    "winner": Kind(
        "The cards are all out. Who wins?",
        _RESULTS,
        lambda rules, q: rules.winner(q.player, q.banker),
        lambda q: reasons.winner_reason(q.player, q.banker),
        "Only the two totals matter, not how many cards made them.",
        "5",
    ),
    **{f"bet on {bet}": _bet(bet) for bet in Winner},
    **{f"pay {bet}": _payout(bet) for bet in Winner},
    "call": Kind(
        "What happens next?", _CALLS, _call, _explain_call, _IN_ORDER, "5", follow_up=_next_call
    ),
    "player total": _total("player"),
    "banker total": _total("banker"),
    "outcome": Kind(
        "Play the coup out. Who wins?",
        _RESULTS,
        lambda rules, q: rules.winner(*rules.play(q.order)),
        _explain_coup,
        _IN_ORDER,
        "5",
    ),
    "hands": Kind(
        "Play the coup out. What are the two hands?",
        (),
        lambda rules, q: " / ".join(map(str, rules.play(q.order))),
        _explain_coup,
        _IN_ORDER,
        "5",
    ),
}
