"""The pages of the course, and what each one teaches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    title: str
    path: str
    skill: str = ""
    exercises: str = ""
    has_quiz: bool = True


LESSONS = {
    "0": Page("Start here", "notebooks/00-start-here.ipynb", has_quiz=False),
    "1": Page(
        "Lesson 1: Cards and scoring", "notebooks/01-cards-and-scoring.ipynb", "scoring", "1"
    ),
    "2": Page("Lesson 2: Naturals", "notebooks/02-naturals.ipynb", "naturals", "2"),
    "3": Page(
        "Lesson 3: Player's third card", "notebooks/03-player-third-card.ipynb", "player", "3"
    ),
    "4a": Page("Lesson 4a: The Banker tableau", "notebooks/04a-banker-tableau.ipynb"),
    "4b": Page("Lesson 4b: The staircase", "notebooks/04b-the-staircase.ipynb", "tableau", "4"),
    "5": Page("Lesson 5: The whole coup", "notebooks/05-the-whole-coup.ipynb", "winner", "5"),
    "6": Page("Lesson 6: Bets and payouts", "notebooks/06-bets-and-payouts.ipynb", "payouts", "6"),
    "7": Page("Lesson 7: The odds", "notebooks/07-the-odds.ipynb", "", "7", False),
    "8": Page("Lesson 8: Why these rules", "notebooks/08-why-these-rules.ipynb", "", "8", False),
}
EXERCISE_PAGES = {
    "1": Page("Exercises 1: Cards and scoring", "exercises/01-cards-and-scoring.ipynb"),
    "2": Page("Exercises 2: Naturals", "exercises/02-naturals.ipynb"),
    "3": Page("Exercises 3: Player's third card", "exercises/03-player-third-card.ipynb"),
    "4": Page("Exercises 4: The Banker tableau", "exercises/04-banker-tableau.ipynb"),
    "5": Page("Exercises 5: The whole coup", "exercises/05-the-whole-coup.ipynb"),
    "6": Page("Exercises 6: Bets and payouts", "exercises/06-bets-and-payouts.ipynb"),
    "7": Page("Exercises 7: The odds", "exercises/07-the-odds.ipynb"),
    "8": Page("Exercises 8: Why these rules", "exercises/08-why-these-rules.ipynb"),
}
PAGES = {
    **LESSONS,
    **{f"exercises {number}": page for number, page in EXERCISE_PAGES.items()},
    "practice": Page("Practice", "notebooks/practice.ipynb"),
    "progress": Page("Progress", "notebooks/progress.ipynb"),
}


def row_lesson(total: int, third: int | None) -> str:
    """The lesson that teaches this cell of the tableau."""
    return "4b" if total in (5, 6) and third is not None else "4a"
