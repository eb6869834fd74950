"""Every decision of the game, one method each, so that a wrong rule can replace just one."""

from collections.abc import Sequence
from enum import StrEnum

from .cards import Card, Hand, last_digit
from .tableau import Cell, Tableau


class Winner(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


class Rules:
    name = "punto banco"
    tableau = Tableau()

    def __init__(self, tableau: Tableau | None = None) -> None:
        if not isinstance(tableau, Tableau | None):
            raise ValueError(f"Expected a Tableau, not {type(tableau).__name__}.")
        self.tableau = tableau or self.tableau

    def value(self, card: Card) -> int:
        return card.value

    def points(self, hand: Hand) -> int:
        return sum(map(self.value, hand))

    def total(self, hand: Hand) -> int:
        return last_digit(self.points(hand))

    def is_natural(self, hand: Hand) -> bool:
        return len(hand) == 2 and self.total(hand) in (8, 9)

    def is_pair(self, hand: Hand) -> bool:
        return hand[0].rank == hand[1].rank

    def natural_ends(self, player: Hand, banker: Hand) -> bool:
        return self.is_natural(player) or self.is_natural(banker)

    def player_draws_on(self, total: int) -> bool:
        return total <= 5

    def player_draws(self, player: Hand, banker: Hand) -> bool:
        return not self.natural_ends(player, banker) and self.player_draws_on(self.total(player))

    def cell(self, player: Hand, banker: Hand) -> Cell:
        third = player.third
        return self.total(banker), None if third is None else last_digit(self.value(third))

    def banker_draws(self, player: Hand, banker: Hand) -> bool:
        if self.natural_ends(player, banker):
            return False
        return self.cell(player, banker) in self.tableau.drawing

    def winner(self, player: Hand, banker: Hand) -> Winner:
        lead = self.total(player) - self.total(banker)
        return Winner.PLAYER if lead > 0 else Winner.BANKER if lead < 0 else Winner.TIE

    def fate(self, bet: Winner, winner: Winner) -> str:
        """What becomes of a bet: "won", "lost" or "returned"."""
        return "won" if bet == winner else "returned" if winner == Winner.TIE else "lost"

    def play(self, cards: Sequence[Card]) -> tuple[Hand, Hand]:
        """The finished Player and Banker hands, from cards in the order they leave the shoe."""

        def card(place: int, need: str) -> Card:
            if place >= len(cards):
                raise ValueError(f"Too few cards: {need}, and only {len(cards)} were given.")
            return cards[place]

        card(3, "a coup starts with four")
        player, banker = Hand.of(cards[0], cards[2]), Hand.of(cards[1], cards[3])
        if self.player_draws(player, banker):
            player = Hand.of(*player, card(4, "Player must draw a third card"))
        if self.banker_draws(player, banker):
            banker = Hand.of(*banker, card(len(player) + 2, "Banker must draw a third card"))
        return player, banker


RULES = Rules()
