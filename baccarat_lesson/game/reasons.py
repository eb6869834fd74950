"""Why each thing happens, in plain sentences about the very cards on the table."""

from .cards import Card, Hand
from .rules import RULES, Rules, Winner

PLAYER_RULE = "Player draws on 0 to 5 and stands on 6 or 7"


def value_reason(card: Card) -> str:
    rule = {0: "Tens, jacks, queens and kings count nothing", 1: "An ace is always low"}
    why = rule.get(card.value, "Cards from 2 to 9 count their own number")
    return f"{why}, so {card.name} is worth {card.value}."


def total_reason(hand: Hand) -> str:
    if len(hand) == 1:
        return value_reason(hand[0])
    added = f"{' + '.join(str(card.value) for card in hand)} = {RULES.points(hand)}"
    if RULES.points(hand) == hand.total:
        return f"{added}, so the total is {hand.total}."
    return f"{added}. Drop the tens digit, and the total is {hand.total}."


def natural_reason(hand: Hand) -> str:
    if RULES.is_natural(hand):
        verdict = f"Two cards that total {hand.total} are a natural."
    elif hand.total >= 8:
        verdict = "But it took three cards, and a natural is made with the first two."
    else:
        verdict = "A natural needs 8 or 9 from the first two cards."
    return f"{total_reason(hand)} {verdict}"


def naturals_reason(player: Hand, banker: Hand) -> str:
    hands = {"Player": player.first_two, "Banker": banker.first_two}
    naturals = [f"{s} has a natural {h.total}" for s, h in hands.items() if RULES.is_natural(h)]
    if naturals:
        return f"{' and '.join(naturals)}, so neither hand draws."
    totals = " and ".join(f"{side} has {hand.total}" for side, hand in hands.items())
    return f"{totals}. Neither is 8 or 9, so there is no natural."


def player_reason(player: Hand, banker: Hand) -> str:
    player, banker = player.first_two, banker.first_two
    if RULES.natural_ends(player, banker):
        return naturals_reason(player, banker)
    verb = "draws" if RULES.player_draws(player, banker) else "stands"
    return f"{PLAYER_RULE}. Player has {player.total}, so Player {verb}."


def banker_reason(player: Hand, banker: Hand, rules: Rules = RULES) -> str:
    banker = banker.first_two
    if rules.natural_ends(player, banker):
        return naturals_reason(player, banker)
    verb = "draws" if rules.banker_draws(player, banker) else "stands"
    if player.third is None:
        rule = f"After Player stands, Banker {rules.tableau.stood_rule()}"
        return f"{rule}. Banker has {banker.total}, so Banker {verb}."
    rule = f"On {banker.total}, Banker {rules.tableau.row_rule(banker.total)}"
    worth = "" if player.third.rank == str(player.third.value) else f", worth {player.third.value}"
    return f"{rule}. That card is {player.third.name}{worth}, so Banker {verb}."


def winner_reason(player: Hand, banker: Hand) -> str:
    winner = RULES.winner(player, banker)
    if winner == Winner.TIE:
        return f"Both hands have {player.total}, so it is a tie."
    low, high = sorted((player.total, banker.total))
    return f"{winner.title()} is closer to nine and wins, {high} over {low}."


def bet_reason(bet: Winner, player: Hand, banker: Hand) -> str:
    fate = RULES.fate(bet, RULES.winner(player, banker))
    if fate == "returned":
        return f"{winner_reason(player, banker)} On a tie, Player and Banker bets are returned."
    return f"{winner_reason(player, banker)} The bet on {bet.title()} is {fate}."
