"""One round of the game, and the steps that explain it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from . import reasons
from .cards import Card, Cards, Hand, read_cards
from .rules import RULES, Rules, Winner
from .tableau import Cell, Tableau


@dataclass(frozen=True)
class Step:
    """One thing that happens in a coup, and the table just after it."""

    call: str
    reason: str
    player: Hand
    banker: Hand
    card: Card | None = None
    cell: Cell | None = None


@dataclass(frozen=True)
class Coup:
    player: Hand
    banker: Hand
    rules: Rules = field(default=RULES, compare=False)

    @property
    def winner(self) -> Winner:
        return self.rules.winner(self.player, self.banker)

    @property
    def natural(self) -> bool:
        return self.rules.natural_ends(self.player.first_two, self.banker.first_two)

    @property
    def cell(self) -> Cell | None:
        """The tableau cell that decided Banker's move; None after a natural."""
        return None if self.natural else self.rules.cell(self.player, self.banker.first_two)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards used, in the order they left the shoe."""
        player, banker = self.player, self.banker
        return (player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:])

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._steps())

    def _steps(self) -> Iterator[Step]:
        player, banker = self.player, self.banker
        for dealt, card in enumerate(self.cards[:4], start=1):
            shown = Hand.of(*player[: (dealt + 1) // 2]), Hand.of(*banker[: dealt // 2])
            side, hand = ("Player", shown[0]) if dealt % 2 else ("Banker", shown[1])
            reason = f"{side} is dealt {card.name}. {reasons.total_reason(hand)}"
            call = f"{side}'s {'first' if dealt <= 2 else 'second'} card"
            yield Step(call, reason, *shown, card)
        call = "A natural" if self.natural else "No natural"
        yield Step(call, reasons.naturals_reason(player, banker), *shown)
        if not self.natural:
            reason = reasons.player_reason(player, banker)
            yield Step(*_turn("Player", player, reason), player, banker.first_two, player.third)
            reason = reasons.banker_reason(player, banker, self.rules)
            yield Step(*_turn("Banker", banker, reason), player, banker, banker.third, self.cell)
        call = "Tie" if self.winner == Winner.TIE else f"{self.winner.title()} wins"
        yield Step(call, reasons.winner_reason(player, banker), player, banker)

    def __repr__(self) -> str:
        return f"<Coup: Player {self.player}, Banker {self.banker}. {self.steps[-1].reason}>"


def _turn(side: str, hand: Hand, reason: str) -> tuple[str, str]:
    if hand.third is None:
        return f"{side} stands", reason
    return f"{side} draws", f"{reason} {side} gets {hand.third.name} and ends on {hand.total}."


def deal(cards: Cards, tableau: Tableau | None = None) -> Coup:
    """Play one coup from cards in the order they leave the shoe. Spare cards are left."""
    rules = RULES if tableau is None else Rules(tableau)
    return Coup(*rules.play(read_cards(cards)), rules)
