"""Each bet, defined once: which line of the pay table a finished coup puts it on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .cards import Hand
from .rules import RULES, Rules, Winner

LOST, RETURNED, EVEN_MONEY = "lost", "returned", "even_money"
Line = Callable[[Rules, Hand, Hand], str]


@dataclass(frozen=True, eq=False)
class Bet:
    """`lines` are its lines in a house's [pays], in words. One `by_rank` looks at a first two."""

    title: str
    wins_when: str
    line: Line
    lines: dict[str, str]
    by_rank: bool = False
    # Of a losing coup: does it look like a winner? Drills ask about those.
    tempts: Callable[[Hand, Hand], bool] = lambda player, banker: True


def _main(side: Winner, won: Callable[[Hand], str]) -> Line:
    def line(rules: Rules, player: Hand, banker: Hand) -> str:
        fate = rules.fate(side, rules.winner(player, banker))
        return won(banker) if fate == "won" else fate

    return line


def _banker_line(hand: Hand) -> str:
    if hand.total == 7 and hand.third:
        return "banker_three_card_seven"
    return "banker_six" if hand.total == 6 else EVEN_MONEY


def _wins_with(side: Winner, total: int, lines: dict[int, str]) -> Line:
    """`lines` gives the line for each number of cards that counts."""

    def line(rules: Rules, player: Hand, banker: Hand) -> str:
        hand = player if side == Winner.PLAYER else banker
        won = rules.winner(player, banker) == side and hand.total == total
        return lines.get(len(hand), LOST) if won else LOST

    return line


def _pair(side: Winner) -> Bet:
    def line(rules: Rules, player: Hand, banker: Hand) -> str:
        return "pair" if rules.is_pair(player if side == Winner.PLAYER else banker) else LOST

    def tempts(player: Hand, banker: Hand) -> bool:
        return len({card.value for card in (player if side == Winner.PLAYER else banker)[:2]}) == 1

    when = f"{side.title()}'s first two cards have the same rank"
    return Bet(f"{side.title()} Pair", when, line, {"pair": ""}, True, tempts)


def _dragon_bonus(side: Winner) -> Bet:
    def line(rules: Rules, player: Hand, banker: Hand) -> str:
        hand, other = (player, banker) if side == Winner.PLAYER else (banker, player)
        lead = hand.total - other.total
        if rules.is_natural(hand) and lead >= 0:
            return "dragon_bonus_natural" if lead else RETURNED
        return f"dragon_bonus_by_{lead}" if lead >= 4 else LOST

    def tempts(player: Hand, banker: Hand) -> bool:
        return RULES.winner(player, banker) in (side, Winner.TIE)

    lines = {"dragon_bonus_natural": "with a natural"}
    lines |= {f"dragon_bonus_by_{lead}": f"by {lead}" for lead in range(4, 10)}
    when = f"{side.title()} wins with a natural, or by 4 or more"
    return Bet(f"Dragon Bonus on {side.title()}", when, line, lines, tempts=tempts)


_LUCKY = {2: "lucky_6_two_cards", 3: "lucky_6_three_cards"}
BETS = {
    "player": Bet("Player", "Player wins", _main(Winner.PLAYER, lambda _: EVEN_MONEY), {}),
    "banker": Bet(
        "Banker",
        "Banker wins",
        _main(Winner.BANKER, _banker_line),
        {"banker_six": "with 6", "banker_three_card_seven": "with a three-card 7"},
    ),
    "tie": Bet("Tie", "the totals are equal", _main(Winner.TIE, lambda _: "tie"), {"tie": ""}),
    "player_pair": _pair(Winner.PLAYER),
    "banker_pair": _pair(Winner.BANKER),
    "lucky_6": Bet(
        "Lucky 6",
        "Banker wins with 6",
        _wins_with(Winner.BANKER, 6, _LUCKY),
        {_LUCKY[2]: "with two cards", _LUCKY[3]: "with three cards"},
        tempts=lambda _, banker: banker.total == 6,
    ),
    "dragon_7": Bet(
        "Dragon 7",
        "Banker wins with a three-card 7",
        _wins_with(Winner.BANKER, 7, {3: "dragon_7"}),
        {"dragon_7": ""},
        tempts=lambda _, banker: banker.total == 7,
    ),
    "panda_8": Bet(
        "Panda 8",
        "Player wins with a three-card 8",
        _wins_with(Winner.PLAYER, 8, {3: "panda_8"}),
        {"panda_8": ""},
        tempts=lambda player, _: player.total == 8,
    ),
    "dragon_bonus_player": _dragon_bonus(Winner.PLAYER),
    "dragon_bonus_banker": _dragon_bonus(Winner.BANKER),
}
SIDE_BETS = tuple(name for name in BETS if name not in tuple(Winner))


def spelling(text: str) -> str:
    """A name without regard to case, or to spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "_", text.strip().casefold())


def read_bet(bet: str) -> str:
    name = spelling(str(bet))
    if name not in BETS:
        raise ValueError(f"Unknown bet {bet!r}. Choose from {', '.join(BETS)}.")
    return name
