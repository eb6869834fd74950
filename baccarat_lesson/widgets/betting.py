"""A play-money table, with a running account of luck against expectation."""

from decimal import Decimal
from fractions import Fraction

from ..draw import cards
from ..draw.chips import stack
from ..draw.parts import box, button, say, tabs, tally
from ..game import reasons
from ..game.cards import NO_CARDS
from ..game.coup import Coup
from ..game.dealer import settle
from ..game.money import money
from ..game.payouts import pay_rule, payout_reason
from ..game.rules import Winner
from ..game.shoe import Shoe
from ..odds.exact import exact_odds
from .view import View

BANKROLL, TABLE_LIMIT, MANY = 1000, 500, 50
_SPOTS = (Winner.PLAYER, Winner.TIE, Winner.BANKER)


class PlayTable(View):
    title = "A play-money table"

    def __init__(self, seed: int | None = None) -> None:
        self.shoe, self._chip = Shoe(seed=seed, house=self.house), 25
        self.do_reset()
        super().__init__()

    def do_reset(self) -> None:
        self.balance, self.staked, self.expected = Decimal(BANKROLL), 0, Fraction()
        self.coup: Coup | None = None
        self.coups = 0
        self.do_clear()

    def do_clear(self) -> None:
        self.bets = dict.fromkeys(_SPOTS, 0)
        self._tell("Choose a chip, put it on Player, Tie or Banker, and deal.")

    def do_chip(self, worth: str) -> None:
        self._chip, self._dealt = int(worth), 0

    def do_bet(self, on: str) -> None:
        bet = Winner(on)
        if self.bets[bet] + self._chip > TABLE_LIMIT:
            self._tell(f"The table's limit is {TABLE_LIMIT} on each bet.")
        elif sum(self.bets.values()) + self._chip > self.balance:
            self._tell(f"You have only {money(self.balance)}.")
        else:
            self.bets[bet] += self._chip
            self._tell(f"{self.bets[bet]} on {bet.title()}. Your bets stay until you clear them.")

    def do_deal(self, count: str) -> None:
        before, dealt, told = self.balance, 0, ""
        while dealt < int(count) and sum(self.bets.values()) <= self.balance:
            told, dealt = self._play(), dealt + 1
        if dealt > 1:
            told = f"Over {dealt} coups: {money(self.balance - before, signed=True)}."
        if sum(self.bets.values()) > self.balance:
            self.bets = dict.fromkeys(_SPOTS, 0)
            told += " You cannot cover those bets again, so they are off the table."
        self._tell(told, dealt=3)

    def _play(self) -> str:
        told = ["A new shoe is shuffled."] if self.shoe.finished else []
        self.coup = coup = self.shoe.deal()
        self.coups += 1
        told.append(reasons.winner_reason(coup.player, coup.banker))
        for bet, stake in self.bets.items():
            if stake:
                self.balance += settle(bet, stake, coup, self.house)
                self.staked += stake
                self.expected -= stake * exact_odds(house=self.house).edge(bet)
                told.append(payout_reason(bet, stake, coup.player, coup.banker, self.house))
        return " ".join(told)

    def _tell(self, words: str, dealt: int = 0) -> None:
        self.said = self._told = words
        self._dealt = dealt

    def still(self) -> str:
        return cards.image(cards.finished(Shoe(seed=1).deal()))

    def draw(self) -> str:
        coup, new = self.coup, (self._dealt, self._dealt)
        hands = (coup.player, coup.banker) if coup else (NO_CARDS, NO_CARDS)
        dealt = cards.table(*hands, True, new, coup.winner if coup else "")
        spots = (
            f'<button type="button" class="bl-spot bl-{bet}" data-do="bet" data-value="{bet}" '
            f'aria-keyshortcuts="{bet[0]}"><span>{bet.title()} '
            f'<kbd aria-hidden="true">{bet[0].upper()}</kbd></span>'
            f"<small>{pay_rule(bet, self.house)}</small>"
            f"{stack(stake, self.house)}<b>{stake}</b></button>"
            for bet, stake in self.bets.items()
        )
        result = self.balance - BANKROLL
        expected = Decimal(round(100 * self.expected)) / 100
        account = {"You have": money(self.balance), "Total bet": money(self.staked)}
        for name, amount in (
            ("Expected", expected),
            ("Luck", result - expected),
            ("Result", result),
        ):
            account[name] = money(amount, signed=True)
        controls = (
            button("Deal", "deal", 1, "d Space", "primary"),
            button(f"Deal {MANY}", "deal", MANY),
            button("Clear bets", "clear", key="c"),
            tabs("Chip:", "chip", ("1", "5", "25", "100"), str(self._chip)),
        )
        shoe = f"Coups dealt: {self.coups:,}. Cards left in the shoe: {len(self.shoe.cards)}."
        afresh = button(f"Begin again with {BANKROLL:,}", "reset", kind="quiet")
        return box("felt", box("table", dealt), box("spots", *spots)) + box(
            "body",
            box("row", *controls),
            box("reason", say(self._told)),
            tally(account),
            box("row small", say(shoe), afresh),
        )
