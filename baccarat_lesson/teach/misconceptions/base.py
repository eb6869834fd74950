"""What every misconception has."""

from ...game.dealer import Dealer
from ...game.house import HouseRules


class Misconception(Dealer):
    """`says` is what the learner is told; `skills` are those in which practice looks for it."""

    says: str
    lesson: str
    skills: tuple[str, ...]

    def possible_at(self, house: HouseRules) -> bool:
        """One house's mistake can be another's rule."""
        return True
