"""The pages of the course, and what each one teaches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    title: str
    path: str
    skills: tuple[str, ...] = ()
    exercises: str = ""


# Each lesson's title, file and skills. Its exercises share its title, and its file but for 4.
_LESSONS = {
    "1": ("Cards and scoring", "01-cards-and-scoring", "scoring"),
    "2": ("Naturals", "02-naturals", "naturals"),
    "3": ("Player's third card", "03-player-third-card", "player"),
    "4a": ("The Banker tableau", "04a-banker-tableau", ""),
    "4b": ("The staircase", "04b-the-staircase", "tableau"),
    "5": ("The whole coup", "05-the-whole-coup", "winner"),
    "6": ("Bets and payouts", "06-bets-and-payouts", "payouts"),
    "7": ("The odds", "07-the-odds", ""),
    "8": ("Why these rules", "08-why-these-rules", ""),
    "9": ("Running the shoe", "09-running-the-shoe", "burn next_action calls"),
    "10": ("Take and pay", "10-take-and-pay", "take_and_pay commission other_tables side_bets"),
    "11": ("When it goes wrong", "11-when-it-goes-wrong", "errors"),
    "12": ("Scoreboards", "12-scoreboards", "roads"),
}
WITHOUT_QUIZ = ("0", "7", "8")
LESSONS = {"0": Page("Start here", "notebooks/00-start-here.ipynb")} | {
    number: Page(
        f"Lesson {number}: {title}",
        f"notebooks/{file}.ipynb",
        tuple(skills.split()),
        {"4a": "", "4b": "4"}.get(number, number),
    )
    for number, (title, file, skills) in _LESSONS.items()
}
EXERCISE_PAGES = {
    number.rstrip("a"): Page(
        f"Exercises {number.rstrip('a')}: {title}", f"exercises/{file.replace('4a', '4')}.ipynb"
    )
    for number, (title, file, _) in _LESSONS.items()
    if number != "4b"
}
PAGES = {
    **LESSONS,
    **{f"exercises {number}": page for number, page in EXERCISE_PAGES.items()},
    **{
        name: Page(name.capitalize(), f"notebooks/{name}.ipynb")
        for name in ("home", "practice", "progress", "audition", "teacher", "projector")
    },
}


def row_lesson(total: int, third: int | None) -> str:
    """The lesson that teaches this cell of the tableau."""
    return "4b" if total in (5, 6) and third is not None else "4a"


def skills_of(exercises: str) -> tuple[str, ...]:
    """The skills of the lesson that this set of exercises belongs to."""
    return next(page.skills for page in LESSONS.values() if page.exercises == exercises)
