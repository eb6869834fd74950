"""Cards and hands, read as people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Self, TypeAlias

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
VALUES = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))
# One rank for each value from 0 to 9.
RANK_WORTH = ("K", *RANKS[:9])
MOST_CARDS = 5200

_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_RANK_SPELLINGS = (
    {rank.lower(): rank for rank in RANKS}
    | {name: rank for rank, name in _NAMES.items()}
    | {"t": "10", "ten": "10"}
)
_SUIT_SPELLINGS = {"": ""} | {
    spelling: suit
    for (suit, name), hollow in zip(SUITS.items(), "♤♡♢♧", strict=True)
    for spelling in (suit, name[0], hollow)
}


@dataclass(frozen=True, slots=True)
class Card:
    """One playing card. The suit never matters in baccarat, so it may be left out."""

    rank: str
    suit: str = ""

    def __post_init__(self) -> None:
        if self.rank not in VALUES or (self.suit and self.suit not in SUITS):
            raise ValueError(
                f"Unknown card '{self}': ranks are {' '.join(RANKS)}; suits are {' '.join(SUITS)}."
            )

    @property
    def value(self) -> int:
        return VALUES[self.rank]

    @property
    def name(self) -> str:
        """The card as it is said in a sentence: "an ace", "a 7", "an 8"."""
        return f"{'an' if self.rank in ('A', '8') else 'a'} {_NAMES.get(self.rank, self.rank)}"

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
Cards: TypeAlias = str | Iterable[Card | str | int]

_SPELLINGS = {
    rank_spelling + suit_spelling: Card(rank, suit)
    for rank_spelling, rank in _RANK_SPELLINGS.items()
    for suit_spelling, suit in _SUIT_SPELLINGS.items()
}


def _read_card(typed: object) -> Card:
    if isinstance(typed, Card):
        return typed
    text = str(typed).strip()
    # Phones add U+FE0F to a suit to draw it as an emoji.
    if card := _SPELLINGS.get(text.lower().replace("\ufe0f", "")):
        return card
    raise ValueError(
        f"Unknown card {text[:20]!r}. Write A, 2 to 10, J, Q or K, with a space between cards "
        "and a suit if you like: kh, 10♠."
    )


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Read "K 7", "kh, 10♠" or a list of cards."""
    if isinstance(cards, str):
        cards = (match[0] for match in re.finditer(r"[^\s,;]+", cards))
    elif not isinstance(cards, Iterable):
        raise ValueError(f'Give the cards as text, like "K 7", or as a list, not as {cards!r}.')
    read = tuple(map(_read_card, islice(cards, MOST_CARDS + 1)))
    if len(read) > MOST_CARDS:
        raise ValueError(f"Too many cards: the limit is {MOST_CARDS:,}.")
    return read


def last_digit(points: int) -> int:
    return points % 10


class Hand(tuple[Card, ...]):
    """The cards on one side of the table, in the order they were dealt."""

    __slots__ = ()

    def __new__(cls, cards: Cards) -> Self:
        read = read_cards(cards)
        if not read:
            raise ValueError('Too few cards: a hand needs at least one, as in Hand("7 9").')
        if len(read) > 3:
            raise ValueError(f"Too many cards: a hand holds at most three, not {len(read)}.")
        return super().__new__(cls, read)

    @classmethod
    def of(cls, *cards: Card) -> Self:
        """A hand of cards that need no reading; with none, a side not yet dealt to."""
        return tuple.__new__(cls, cards)

    @property
    def total(self) -> int:
        return last_digit(sum(card.value for card in self))

    @property
    def third(self) -> Card | None:
        return self[2] if len(self) == 3 else None

    @property
    def first_two(self) -> "Hand":
        return Hand.of(*self[:2])

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"


NO_CARDS = Hand.of()
