"""Mistakes about scoring and drawing."""

from ...game.cards import Card, Hand
from ...game.rules import Winner
from ...game.tableau import CELLS, Cell, Tableau
from .base import Misconception


class TensKept(Misconception):
    name, lesson, skills = "tens kept", "1", ("scoring", "naturals", "player", "winner")
    says = "You seem to keep the tens digit. Only the last digit counts: 9 + 5 is 4, not 14."

    def total(self, hand: Hand) -> int:
        return self.points(hand)


class OverNineIsZero(Misconception):
    name, lesson, skills = "over nine is zero", "1", ("scoring", "winner")
    says = "You seem to turn any sum over 9 into 0. It only loses its tens digit: 7 + 8 is 5."

    def total(self, hand: Hand) -> int:
        return 0 if self.points(hand) > 9 else self.points(hand)


class AceIsZero(Misconception):
    name, lesson, skills = "ace is zero", "1", ("scoring", "naturals")
    says = "You seem to count an ace as 0. An ace is worth 1, so an ace and a 7 make 8."

    def value(self, card: Card) -> int:
        return 0 if card.rank == "A" else card.value


class PicturesAreTen(Misconception):
    name, lesson, skills = "pictures are ten", "1", ("scoring",)
    says = "You seem to value tens and picture cards at 10. In baccarat each is worth 0."

    def value(self, card: Card) -> int:
        return card.value or 10


class Blackjack(Misconception):
    name, lesson, skills = "blackjack", "1", ("scoring",)
    says = (
        "You seem to count as in blackjack. Here an ace is 1, tens and pictures are 0, "
        "and no hand busts: a sum just loses its tens digit."
    )

    def value(self, card: Card) -> int:
        return 11 if card.rank == "A" else card.value or 10

    def total(self, hand: Hand) -> int:
        return self.points(hand)


class ThreeCardNatural(Misconception):
    name, lesson, skills = "three-card natural", "2", ("naturals",)
    says = "You seem to call any 8 or 9 a natural. Only the first two cards can make one."

    def is_natural(self, hand: Hand) -> bool:
        return self.total(hand) >= 8


class BankerNaturalIgnored(Misconception):
    name, lesson, skills = "banker's natural ignored", "2", ("naturals", "player")
    says = "You seem to overlook Banker's natural. It stops Player drawing, even on a low total."

    def natural_ends(self, player: Hand, banker: Hand) -> bool:
        return self.is_natural(player)


class PlayerNaturalIgnored(Misconception):
    name, lesson, skills = "player's natural ignored", "2", ("naturals",)
    says = "You seem to let Banker play on against Player's natural. It stops both hands."

    def natural_ends(self, player: Hand, banker: Hand) -> bool:
        return self.is_natural(banker)


class NaturalsTie(Misconception):
    name, lesson, skills = "two naturals tie", "2", ("winner",)
    says = "You seem to think that two naturals always tie. A natural 9 beats a natural 8."

    def winner(self, player: Hand, banker: Hand) -> Winner:
        both = self.is_natural(player) and self.is_natural(banker)
        return Winner.TIE if both else super().winner(player, banker)


class PlayerStandsOnZero(Misconception):
    name, lesson, skills = "player stands on zero", "3", ("player",)
    says = "You seem to let Player stand on 0. Zero is the worst total, and Player draws on it."

    def player_draws_on(self, total: int) -> bool:
        return 1 <= total <= 5


class PlayerStandsOnFive(Misconception):
    name, lesson, skills = "player stands on five", "3", ("player",)
    says = "You seem to let Player stand on 5. Player draws on 5; standing starts at 6."

    def player_draws_on(self, total: int) -> bool:
        return total <= 4


class WrongTableau(Misconception):
    """The opposite decision in a few cells."""

    skills = ("tableau",)

    def __init__(self, name: str, lesson: str, cells: list[Cell], says: str) -> None:
        super().__init__(Tableau().flip(*cells))
        self.name, self.lesson, self.says = name, lesson, says


class UsesPlayerTotal(Misconception):
    name, lesson, skills = "player's total", "4a", ("tableau",)
    says = "You seem to use Player's total; only the third card counts."

    def cell(self, player: Hand, banker: Hand) -> Cell:
        return self.total(banker), None if player.third is None else self.total(player)


class BankerWinsTies(Misconception):
    name, lesson, skills = "banker wins ties", "5", ("winner",)
    says = "You seem to give equal totals to Banker. Equal totals are a tie: neither hand wins."

    def winner(self, player: Hand, banker: Hand) -> Winner:
        winner = super().winner(player, banker)
        return Winner.BANKER if winner == Winner.TIE else winner


def _rows(*totals: int) -> list[Cell]:
    return [(total, third) for total in totals for third in range(10)]


ABOUT_CARDS = (
    TensKept(),
    OverNineIsZero(),
    AceIsZero(),
    PicturesAreTen(),
    Blackjack(),
    ThreeCardNatural(),
    BankerNaturalIgnored(),
    PlayerNaturalIgnored(),
    NaturalsTie(),
    PlayerStandsOnZero(),
    PlayerStandsOnFive(),
    WrongTableau(
        "three draws against eight",
        "4a",
        [(3, 8)],
        "You seem to let Banker always draw on 3. There is one exception: Banker stands when "
        "Player's third card is an 8.",
    ),
    WrongTableau(
        "three stands against ten",
        "4a",
        [(3, 0)],
        "You seem to let Banker stand on 3 against a ten or a picture. Those are worth 0, and "
        "only an 8 stops Banker drawing on 3.",
    ),
    WrongTableau(
        "four draws against ace",
        "4a",
        [(4, 1)],
        "You seem to let Banker draw on 4 against an ace. On 4, Banker's drawing starts at 2.",
    ),
    WrongTableau(
        "six draws after player stood",
        "4b",
        [(6, None)],
        "You seem to let Banker draw on 6 after Player stood. The '6 or 7' in Banker's rule is "
        "Player's third card, not Player's total; with no third card, Banker stands on 6.",
    ),
    WrongTableau(
        "ten means stood",
        "4b",
        [(4, 0), (5, 0)],
        "You seem to treat a ten or a picture as if Player had stood. It is a third card worth "
        "0, and Banker stands against it on 4 and 5.",
    ),
    UsesPlayerTotal(),
    WrongTableau(
        "banker copies player",
        "4a",
        [cell for cell in CELLS if Tableau().draws(*cell) != Tableau().draws(cell[0], None)],
        "You seem to give Banker the same rule as Player. That holds only when Player stood; "
        "once Player draws, the third card decides on 3, 4, 5 and 6.",
    ),
    WrongTableau(
        "rows 3 and 4 inverted",
        "4a",
        _rows(3, 4),
        "You seem to have rows 3 and 4 back to front. Banker stands, not draws, on 3 against "
        "an 8, and on 4 against 0, 1, 8 or 9.",
    ),
    WrongTableau(
        "rows 5 and 6 inverted",
        "4b",
        _rows(5, 6),
        "You seem to have rows 5 and 6 back to front. Banker draws, not stands, on 5 against "
        "4 to 7, and on 6 against 6 or 7.",
    ),
    BankerWinsTies(),
)
