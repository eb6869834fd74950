"""Pick cards, and watch the sum lose its tens digit."""

from ..draw import cards
from ..draw.parts import box, button, say
from ..game import reasons
from ..game.cards import NO_CARDS, RANKS, Card, Cards, Hand
from ..game.rules import RULES
from .view import View


class HandBuilder(View):
    title = "Build a hand"

    def __init__(self, cards: Cards = "7 8") -> None:
        self.hand = self._first = Hand(cards)
        self._dealt = 0
        super().__init__()

    def do_pick(self, rank: str) -> None:
        """Add a card. A full hand is cleared away first."""
        self._show(Hand.of(*(() if self.hand.third else self.hand), Card(rank)), dealt=1)

    def do_undo(self) -> None:
        self._show(Hand.of(*self.hand[:-1]))

    def do_clear(self) -> None:
        self._show(NO_CARDS)

    def _show(self, hand: Hand, dealt: int = 0) -> None:
        self.hand, self._dealt = hand, dealt
        self.said = self._reason()

    def _reason(self) -> str:
        if not self.hand:
            return "Pick a card."
        full = " A hand holds three cards at most: your next pick starts a new one."
        return reasons.total_reason(self.hand) + (full if self.hand.third else "")

    def still(self) -> str:
        return cards.image(cards.hand(self._first))

    def draw(self) -> str:
        hand, added = self.hand, "&nbsp;"
        if len(hand) > 1:
            tens = RULES.points(hand) // 10
            dropped = f'<s class="bl-tens">{tens}</s>' if tens else ""
            added = f"{' + '.join(str(c.value) for c in hand)} = {dropped}<b>{hand.total}</b>"
        picks = (button(r, "pick", r, "t" if r == "10" else r.lower(), "rank") for r in RANKS)
        return box(
            "felt",
            box("single", cards.hand(hand, new=self._dealt)),
            f'<div class="bl-sum" aria-hidden="true">{added}</div>',
        ) + box(
            "body",
            box("row", *picks),
            box("reason", say(self._reason())),
            box(
                "row",
                button("Take one back", "undo", key="Backspace", off=not hand),
                button("Clear", "clear", key="c", off=not hand),
            ),
        )
