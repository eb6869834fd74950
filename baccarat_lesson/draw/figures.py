"""The still figures of a lesson. Their answers come from the rules, so the two cannot drift."""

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


def _in_words(question: Question) -> str:
    return f"{question.cards}. {question.prompt} {question.caption} {question.explanation}"


def example(kind: str, *situations: str) -> Figure:
    """Worked examples side by side, such as example("banker", "2 3 8 / K 3")."""
    questions = [Question.about(kind, situation, this_house()) for situation in situations]
    html = panel(box("pair", *map(worked, questions)), kind="bare")
    return Figure("\n".join(map(_in_words, questions)), html)


def predict(kind: str, *situations: str) -> Figure:
    """Questions with their answers folded away. They work without running the notebook."""
    questions = [Question.about(kind, situation, this_house()) for situation in situations]
    folded = (
        box(
            "worked",
            picture(question),
            say("", question.prompt),
            "<details><summary>Decide, then reveal</summary>",
            say(question.explanation, question.caption),
            "</details>",
        )
        for question in questions
    )
    return Figure("\n".join(map(_in_words, questions)), panel(box("pair", *folded), kind="bare"))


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
