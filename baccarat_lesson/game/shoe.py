"""A dealing shoe: shuffled, burned, and ended by a cut card."""

from collections.abc import Iterator
from random import Random

from .cards import DECK, MOST_CARDS, Card
from .coup import Coup, deal

CARDS_BEHIND_CUT = 14
# The first card is turned, and as many more are burned as it shows; one worth 0 shows ten.
BURNED_BY = tuple(1 + (value or 10) for value in range(10))
MOST_DECKS = MOST_CARDS // len(DECK)


class Shoe:
    """Deals coups until the cut card, then one last coup. The same seed deals the same cards."""

    def __init__(self, decks: int = 8, seed: int | None = None) -> None:
        if type(decks) is not int or not 1 <= decks <= MOST_DECKS:
            raise ValueError(f"A shoe holds 1 to {MOST_DECKS} whole decks, not {decks!r}.")
        self.decks = decks
        self._random = Random(seed)
        self.shuffle()

    def shuffle(self) -> None:
        """Start afresh: shuffle, turn one card, and burn as many more as it shows."""
        self.cards: list[Card] = list(DECK) * self.decks
        self._random.shuffle(self.cards)
        self.burned = self.cards[: BURNED_BY[self.cards[0].value]]
        del self.cards[: len(self.burned)]
        self.finished = False

    @property
    def last_hand(self) -> bool:
        """Has the cut card come out, so that the next coup is the last?"""
        return len(self.cards) < CARDS_BEHIND_CUT and not self.finished

    def deal(self) -> Coup:
        """The next coup. A finished shoe is shuffled first, as it is at a table."""
        if self.finished:
            self.shuffle()
        self.finished = self.last_hand
        coup = deal(self.cards[:6])
        del self.cards[: len(coup.cards)]
        return coup

    def __iter__(self) -> Iterator[Coup]:
        """The coups left before the next shuffle."""
        while not self.finished:
            yield self.deal()

    def __repr__(self) -> str:
        return f"<Shoe of {self.decks} decks, {len(self.cards)} cards left>"
