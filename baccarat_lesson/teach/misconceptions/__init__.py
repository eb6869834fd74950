"""The catalogue of mistakes. Each is a wrong rule that runs, so we can ask what it would answer."""

from .base import Misconception
from .cards import ABOUT_CARDS
from .table import ABOUT_THE_TABLE

__all__ = ["CATALOGUE", "MISCONCEPTIONS", "Misconception"]

# Where several fit one answer, the earlier is named first, so narrow ones come before broad ones.
CATALOGUE: tuple[Misconception, ...] = (*ABOUT_CARDS, *ABOUT_THE_TABLE)
MISCONCEPTIONS = {misconception.name: misconception for misconception in CATALOGUE}
