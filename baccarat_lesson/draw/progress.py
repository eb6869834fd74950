"""The progress page: a heat map of the tableau, and a table of lessons."""

from ..game.tableau import Cell
from ..teach.exercises import exercises_of
from ..teach.judging import Status
from ..teach.mastery import Stage
from ..teach.progress import RECENT_PER_CELL, Progress, Tally
from ..teach.syllabus import LESSONS, PAGES
from .audition import standing
from .chart import cell_in_words, grid
from .parts import box, link, meter, pip, say
from .verdicts import MOODS


def heat_map(cells: dict[Cell, Tally], by_speed: bool = False, caption: str = "") -> str:
    """With a `caption` of its own it is of many learners, and shows percentages."""

    def square(cell: Cell) -> str:
        tally = cells.get(cell)
        if tally is None or (by_speed and tally.seconds is None):
            return f'<td class="bl-stand" title="{cell_in_words(cell)}: nothing yet">·</td>'
        if by_speed and tally.seconds is not None:
            shown = f"{tally.seconds:.1f}" if tally.seconds < 9.95 else f"{tally.seconds:.0f}"
            heat = (tally.seconds > 3) + (tally.seconds > 6)
        else:
            percent = 100 * tally.right // tally.asked
            shown = str(percent) if caption else f"{tally.right}/{tally.asked}"
            heat = (percent < 90) + (percent <= 50)
        return f'<td class="bl-heat-{heat}" title="{cell_in_words(cell)}">{shown}</td>'

    what = "Average seconds over" if by_speed else "Right answers among"
    about = caption or f"{what} your last {RECENT_PER_CELL} unaided tries at each cell."
    key = "3 s or less; red, over 6" if by_speed else "90% or more; red, half or less"
    return grid(square, f"{about} Green is {key}.")


def lessons(progress: Progress) -> str:
    rows = ""
    for number, lesson in LESSONS.items():
        tried = any(e.number in progress.checked for e in exercises_of(lesson.exercises))
        skill = "started" if tried or number in progress.opened else Stage.NEW.value
        skill = "worked through" if number in progress.finished else skill
        bar = ""
        if names := [name for name in lesson.skills if name in progress.practice.standings]:
            stages = [progress.practice.stage(name) for name in names]
            share = sum(progress.practice.standings[name].share for name in names) / len(names)
            if set(stages) != {Stage.NEW}:
                mastered = f"{sum(stage.mastered for stage in stages)} of {len(names)} mastered"
                skill = stages[0] if len(set(stages)) == 1 else mastered
            bar = meter(share, f"{share:.0%} shown")
        marks = ""
        for exercise in exercises_of(lesson.exercises):
            status = progress.checked.get(exercise.number, Status.NOT_ATTEMPTED)
            words = f"{exercise.number}{'' if exercise.required else ' (optional)'}: {status}"
            marks += pip(MOODS.get(status, "wrong"), words, optional=not exercise.required)
        if marks:
            marks = f'<a href="../{PAGES[f"exercises {lesson.exercises}"].path}">{marks}</a>'
        rows += box(
            "lesson",
            box("text", link(number)),
            box("stage", box("bar", bar), skill),
            box("pips", marks),
        )
    result = standing(progress.sittings) or "not sat"
    rows += box(
        "lesson", box("text", link("audition")), box("stage", box("bar"), result), box("pips")
    )
    key = "A bar shows how near you are to mastery. Dots are exercises; squares, optional Python."
    return box("small", say(key)) + rows
