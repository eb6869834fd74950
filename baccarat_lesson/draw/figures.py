"""The still figures of a lesson. Their answers come from the rules, so the two cannot drift."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..game.cards import Cards, read_cards
from ..game.rules import RULES
from ..game.tableau import ROWS
from ..places import this_house
from ..teach.questions import Question
from . import cards
from .chart import chart
from .parts import box, panel, say
from .scene import picture, worked


@dataclass(frozen=True)
class Figure:
    words: str
    html: str

    def __repr__(self) -> str:
        return self.words


def _side_by_side(kind: str, situations: Iterable[str], draw: Callable[[Question], str]) -> Figure:
    house = this_house()
    questions = [Question.about(kind, situation, house) for situation in situations]
    words = (f"{q.cards}. {q.prompt} {q.caption} {q.explanation}" for q in questions)
    return Figure("\n".join(words), panel(box("pair", *map(draw, questions)), kind="bare"))


def _folded(question: Question) -> str:
    answer = say(question.explanation, question.caption)
    reveal = f"<details><summary>Decide, then reveal</summary>{answer}</details>"
    return box("worked", picture(question), say("", question.prompt), reveal)


def example(kind: str, *situations: str) -> Figure:
    """Worked examples side by side, such as example("banker", "2 3 8 / K 3")."""
    return _side_by_side(kind, situations, worked)


def predict(kind: str, *situations: str) -> Figure:
    """Questions with their answers folded away. They work without running the notebook."""
    return _side_by_side(kind, situations, _folded)


def card_values(typed: Cards) -> Figure:
    read = read_cards(typed)
    words = ", ".join(f"{card} is {card.value}" for card in read)
    return Figure(words, panel(box("felt", cards.image(cards.spread(read)))))


def tableau_rows(*totals: int) -> Figure:
    """Some rows of the chart."""
    if not totals or not set(totals) <= set(ROWS):
        raise ValueError(f"Choose rows from 0 to 7, not {totals}.")
    words = "\n".join(f"On {total}, Banker {RULES.tableau.row_rule(total)}." for total in totals)
    return Figure(words, panel(box("felt", chart(rows=totals))))
