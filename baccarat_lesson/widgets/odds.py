"""Exact odds for a shoe and pay table of the learner's choosing."""

from ..draw.parts import box, button, say, table, tabs
from ..game.house import STANDARD
from ..game.payouts import pay_rule
from ..game.rules import Winner
from ..odds.exact import FEWEST_CARDS, Odds, exact_odds, shoe_counts
from .view import View

PAY_TABLES = {
    "Usual": STANDARD,
    "Tie 9 to 1": STANDARD.but(pays={"tie": 9}),
    "4% commission": STANDARD.but(commission_percent=4),
}


def edges(odds: Odds, usual: Odds | None = None) -> str:
    """Each bet's chance and edge, and how far the edge is from the `usual` one."""
    rows = []
    for bet in Winner:
        edge = odds.edge(bet)
        moved = (
            f"{float(100 * (edge - usual.edge(bet))):+.3f}" if usual else pay_rule(bet, odds.house)
        )
        rows.append((bet.title(), f"{float(odds.chance(bet)):.3%}", f"{float(edge):.3%}", moved))
    return table(("Bet", "Wins", "House edge", "Edge moved by" if usual else "Pays"), rows)


def edges_in_words(odds: Odds) -> str:
    return (
        "House edges: " + ", ".join(f"{b.title()} {float(odds.edge(b)):.2%}" for b in Winner) + "."
    )


class OddsTable(View):
    title = "Exact odds"

    def __init__(self) -> None:
        self.decks, self._pays = 8, "Usual"
        super().__init__()

    @property
    def odds(self) -> Odds:
        return exact_odds(self.decks, house=PAY_TABLES[self._pays])

    def do_decks(self, decks: str) -> None:
        self.decks = int(decks)
        self.said = edges_in_words(self.odds)

    def do_pays(self, name: str) -> None:
        self._pays = name
        self.do_decks(str(self.decks))

    def still(self) -> str:
        return edges(exact_odds())

    def draw(self) -> str:
        odds = self.odds
        return box("felt", edges(odds)) + box(
            "body",
            tabs("Decks:", "decks", ("1", "2", "4", "6", "8"), str(self.decks)),
            tabs("Payouts:", "pays", list(PAY_TABLES), self._pays),
            say(f"Counted over all {odds.total:,} ways that six cards can leave this shoe."),
        )


class CardRemover(View):
    title = "Take cards out of the shoe"

    def __init__(self) -> None:
        self.counts = shoe_counts()
        super().__init__()

    def do_take(self, value: str) -> None:
        if self._can_take(int(value)):
            self.counts[int(value)] -= 1
        self.said = edges_in_words(exact_odds(counts=self.counts))

    def do_reset(self) -> None:
        self.counts, self.said = shoe_counts(), "The shoe is full."

    def _can_take(self, value: int) -> bool:
        return self.counts[value] > 0 and sum(self.counts) > FEWEST_CARDS

    def still(self) -> str:
        return edges(exact_odds(counts=[128, 32, 32, 32, 31, *[32] * 5]), exact_odds()) + say(
            "Eight decks, with one 4 taken out."
        )

    def draw(self) -> str:
        gone = [full - left for full, left in zip(shoe_counts(), self.counts, strict=True)]
        taken = ", ".join(f"{count} worth {value}" for value, count in enumerate(gone) if count)
        takes = (
            button(str(v), "take", v, str(v), "rank", not self._can_take(v)) for v in range(10)
        )
        return box("felt", edges(exact_odds(counts=self.counts), exact_odds())) + box(
            "body",
            say("", "Take out a card worth:"),
            box("row", *takes, button("Put all back", "reset")),
            say(f"{sum(self.counts)} cards are left. Taken out: {taken or 'none'}."),
        )
