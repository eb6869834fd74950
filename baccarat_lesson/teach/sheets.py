"""Rule sheets to audit. The errors are of kinds that published guides have; the words are ours."""

from dataclasses import dataclass
from random import Random

from ..game.cards import DECK
from ..game.coup import Coup
from ..game.rules import RULES
from .misconceptions import MISCONCEPTIONS, Misconception

# Each line of a sheet, in two right wordings.
_LINES = (
    (
        "If either hand opens with 8 or 9, nobody draws.",
        "A two-card 8 or 9, for Player or for Banker, ends the coup.",
    ),
    (
        "Otherwise Player draws on 0 to 5.",
        "Failing that, Player stands on 6 or 7, and takes a card on anything lower.",
    ),
    (
        "If Player stood, Banker draws on 0 to 5.",
        "When Player has stood, Banker stands on 6 or 7, and otherwise draws.",
    ),
    (
        "If Player drew, Banker goes by the value of that card, as follows.",
        "After Player draws, Banker plays against the value of the third card.",
    ),
    (
        "Banker always draws on 0 to 2, and never on 7.",
        "Banker takes a card with 2 or less, and stands with 7.",
    ),
    (
        "On 3, Banker draws unless it is 8. On 4, unless it is 0, 1, 8 or 9.",
        "On 3, Banker draws against 0 to 7, or 9. On 4, against 2 to 7.",
    ),
    (
        "On 5, Banker draws if it is 4 to 7. On 6, if it is 6 or 7.",
        "On 5, Banker stands against 0 to 3, 8 or 9. On 6, against anything but 6 or 7.",
    ),
)
# For each error: the line that it spoils, the wording that it belongs with, and what it says.
_ERRORS = {
    "rows 3 and 4 inverted": (5, 0, "On 3, Banker draws if it is 8. On 4, if it is 0, 1, 8 or 9."),
    "rows 5 and 6 inverted": (6, 1, "On 5, Banker stands against 4 to 7. On 6, against 6 or 7."),
    "three stands against ten": (
        5,
        1,
        "On 3, Banker draws against 1 to 7, or 9. On 4, against 2 to 7.",
    ),
    "player's total": (3, 0, "If Player drew, Banker goes by Player's new total, as follows."),
    "six draws after player stood": (
        2,
        1,
        "When Player has stood, Banker stands on 7, and otherwise draws.",
    ),
    "banker's natural ignored": (0, 0, "If Player opens with 8 or 9, nobody draws."),
    "player stands on zero": (1, 0, "Otherwise Player draws on 1 to 5."),
}


@dataclass(frozen=True)
class Sheet:
    lines: tuple[str, ...]
    wrong_line: int | None = None
    error: Misconception | None = None
    correction: str = ""


def _spoiled(name: str, line: int, wording: int, text: str) -> Sheet:
    lines = tuple(text if place == line else both[wording] for place, both in enumerate(_LINES))
    return Sheet(lines, line, MISCONCEPTIONS[name], _LINES[line][wording])


SHEETS = (
    *(_spoiled(name, *error) for name, error in _ERRORS.items()),
    *(Sheet(wording) for wording in zip(*_LINES, strict=True)),
)


def misdealt(error: Misconception, random: Random) -> tuple[Coup, Coup]:
    """The same cards dealt by the error and by the rules, with different results."""
    while True:
        cards = random.choices(DECK, k=6)
        theirs, ours = Coup(*error.play(cards)), Coup(*RULES.play(cards))
        if theirs.winner != ours.winner:
            return theirs, ours
