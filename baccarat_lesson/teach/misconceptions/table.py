"""Mistakes about money, procedure and the scoreboards."""

from decimal import ROUND_HALF_UP, Decimal

from ...game.bets import EVEN_MONEY
from ...game.cards import Card, Hand
from ...game.house import HouseRules
from ...game.money import CENT
from ...game.roads import Roads
from ...game.rules import Winner
from .base import Misconception


class BetsLoseOnTie(Misconception):
    name, lesson, skills = "bets lose on a tie", "5", ("winner", "payouts")
    says = "You seem to think that Player and Banker bets lose on a tie. They are returned."

    def fate(self, bet: Winner, winner: Winner) -> str:
        return "won" if bet == winner else "lost"


class CommissionForgotten(Misconception):
    name, lesson, skills = "commission forgotten", "6", ("payouts",)
    says = "You seem to pay Banker in full. The house keeps a commission from what it wins."

    def percent(self, bet: str, house: HouseRules) -> Decimal:
        return Decimal(0)

    def possible_at(self, house: HouseRules) -> bool:
        return bool(house.commission_percent)


class CommissionIsATenth(Misconception):
    name, lesson, skills = "commission is a tenth", "6", ("payouts", "commission")
    says = "You seem to take a tenth as commission. It is 5%: take a tenth, then halve it."

    def percent(self, bet: str, house: HouseRules) -> Decimal:
        return 2 * super().percent(bet, house)

    def possible_at(self, house: HouseRules) -> bool:
        return house.commission_percent == 5


class CommissionOnPlayer(Misconception):
    name, lesson, skills = "commission on player", "6", ("payouts",)
    says = "You seem to take commission from Player bets. Only a winning Banker bet pays it."

    def percent(self, bet: str, house: HouseRules) -> Decimal:
        return house.commission_percent if bet in ("player", "banker") else Decimal(0)

    def possible_at(self, house: HouseRules) -> bool:
        return bool(house.commission_percent)


class ForOne(Misconception):
    name, lesson, skills = "eight for one", "6", ("payouts",)
    says = (
        "You seem to pay a Tie one stake short. Its odds are “to 1”: the bet gains that many "
        "stakes, and keeps its own too."
    )

    def rate(self, line: str, house: HouseRules) -> Decimal:
        return super().rate(line, house) - (line == "tie")


class StakeCounted(Misconception):
    name, lesson, skills = "stake counted as winnings", "6", ("payouts",)
    says = "You seem to count the stake as winnings. Give only what is gained on top of it."

    def rate(self, line: str, house: HouseRules) -> Decimal:
        rate = super().rate(line, house)
        return rate + (rate > 0)

    def percent(self, bet: str, house: HouseRules) -> Decimal:
        return super().percent(bet, house) / 2  # The commission is still on the win alone.


class NotRounded(Misconception):
    name, lesson, skills = "commission not rounded", "10", ("commission",)
    says = "You seem to work commission to the cent. This table rounds it."

    def rounded(self, commission: Decimal, house: HouseRules) -> Decimal:
        return commission.quantize(CENT, ROUND_HALF_UP)

    def possible_at(self, house: HouseRules) -> bool:
        return bool(house.smallest_bet * house.commission_percent / 100 % house.commission_step)


class AlwaysEvenMoney(Misconception):
    name, lesson, skills = "banker's exception missed", "10", ("other_tables",)
    says = (
        "You seem to pay every Banker win alike. A table with no commission has an exception "
        "instead: check whether Banker won with 6, or with a three-card 7."
    )

    def rate(self, line: str, house: HouseRules) -> Decimal:
        return super().rate(EVEN_MONEY if line.startswith("banker_") else line, house)


class PairByValue(Misconception):
    name, lesson, skills = "pair by value", "10", ("side_bets",)
    says = "You seem to pay any two cards of one value as a pair. Ranks must match: K-Q loses."

    def is_pair(self, hand: Hand) -> bool:
        return hand[0].value == hand[1].value

    def possible_at(self, house: HouseRules) -> bool:
        return any(bet.endswith("_pair") for bet in house.side_bets)


class PaysFirst(Misconception):
    name, lesson, skills = "pays before taking", "10", ("take_and_pay", "next_action")
    says = "You seem to pay before you take. Every losing bet comes off the layout first."
    takes_first = False


class TensBurnNothing(Misconception):
    name, lesson, skills = "tens burn nothing", "9", ("burn",)
    says = "You seem to burn nothing for a ten or a picture. For the burn alone, they count ten."

    def burns(self, turned: Card, house: HouseRules) -> int:
        return turned.value

    def possible_at(self, house: HouseRules) -> bool:
        return house.burn == "value"


class TurnedCardCounted(TensBurnNothing):
    name = "turned card counted"
    says = "You seem to count the turned card as one of those it calls for. They all follow it."

    def burns(self, turned: Card, house: HouseRules) -> int:
        return (turned.value or 10) - 1


class TieEndsStreak(Misconception):
    name, lesson, skills = "a tie ends a streak", "12", ("roads",)
    says = "You seem to let a tie end a streak. It is only a slash: the streak goes on through it."

    class Board(Roads):
        def next_place(self, result: str) -> str:
            changed = not self.results.endswith(result)
            return "new column" if changed else super().next_place(result)

    def roads(self, results: str) -> Roads:
        return self.Board(results)


class RedMeansBanker(Misconception):
    name, lesson, skills = "red means banker", "12", ("roads",)
    says = (
        "You seem to mark red for Banker on the derived roads. There, red means “the same again”."
    )

    class Board(Roads):
        def next_colour(self, road: str, result: str) -> str:
            return {"B": "red", "P": "blue", "T": "nothing"}[result]

    def roads(self, results: str) -> Roads:
        return self.Board(results)


ABOUT_THE_TABLE = (
    BetsLoseOnTie(),
    CommissionForgotten(),
    CommissionIsATenth(),
    CommissionOnPlayer(),
    ForOne(),
    StakeCounted(),
    NotRounded(),
    AlwaysEvenMoney(),
    PairByValue(),
    PaysFirst(),
    TensBurnNothing(),
    TurnedCardCounted(),
    TieEndsStreak(),
    RedMeansBanker(),
)
