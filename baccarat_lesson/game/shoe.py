"""A dealing shoe: shuffled, burned, and ended by a cut card."""

from collections.abc import Iterator
from random import Random

from .cards import DECK, MOST_CARDS, Card
from .coup import Coup, deal
from .dealer import DEALER
from .house import HouseRules, given_house

MOST_DECKS = MOST_CARDS // len(DECK)


def burned_in_all(first: Card, house: HouseRules) -> int:
    return DEALER.burns(first, house) + (house.burn == "value")


class Shoe:
    """Deals coups until the cut card ends it. The same seed deals the same cards."""

    def __init__(
        self, decks: int | None = None, seed: int | None = None, house: HouseRules | None = None
    ) -> None:
        self.house = given_house(house)
        self.decks = self.house.decks if decks is None else decks
        if type(self.decks) is not int or not 1 <= self.decks <= MOST_DECKS:
            raise ValueError(f"A shoe holds 1 to {MOST_DECKS} whole decks, not {decks!r}.")
        if 26 * self.decks < self.house.cut_card:
            raise ValueError(f"This house's cut card is too deep for a shoe of {decks} decks.")
        self._random = Random(seed)
        self.shuffle()

    def shuffle(self) -> None:
        """Start afresh: shuffle and burn."""
        self.cards: list[Card] = list(DECK) * self.decks
        self._random.shuffle(self.cards)
        self.burned = self.cards[: burned_in_all(self.cards[0], self.house)]
        del self.cards[: len(self.burned)]
        self.finished = False

    @property
    def last_hand(self) -> bool:
        """Has the cut card come out, with one more coup to deal?"""
        return len(self.cards) < self.house.cut_card and not self.finished

    def deal(self) -> Coup:
        """The next coup. A finished shoe is shuffled first, as it is at a table."""
        if self.finished:
            self.shuffle()
        was_last = self.last_hand
        coup = deal(self.cards[:6])
        del self.cards[: len(coup.cards)]
        self.finished = was_last or (self.last_hand and not self.house.coups_after_cut)
        return coup

    def __iter__(self) -> Iterator[Coup]:
        """The coups left before the next shuffle."""
        while not self.finished:
            yield self.deal()

    def __repr__(self) -> str:
        return f"<Shoe of {self.decks} decks, {len(self.cards)} cards left>"
