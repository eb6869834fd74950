"""The progress page: a heat map of the tableau, a table of lessons, and a chart over time."""

import io
from base64 import b64encode
from datetime import date

from ..game.tableau import Cell
from ..teach.exercises import exercises_of
from ..teach.judging import Status
from ..teach.mastery import Stage
from ..teach.progress import RECENT_PER_CELL, Progress, Tally
from ..teach.syllabus import LESSONS, PAGES
from .chart import cell_in_words, grid
from .parts import box, link, say

# Mid-tones that keep their contrast on both JupyterLab's white and its near-black.
_AXES, _RIGHT, _SECONDS = "#7b8187", "#1f9470", "#b97f12"


def meter(share: float, words: str) -> str:
    return f'<progress value="{share:.3f}" max="1" aria-label="{words}"></progress>'


def heat_map(cells: dict[Cell, Tally], by_speed: bool) -> str:
    def square(cell: Cell) -> str:
        tally = cells.get(cell)
        if tally is None or (by_speed and tally.seconds is None):
            return f'<td class="bl-stand" title="{cell_in_words(cell)}: nothing yet">·</td>'
        if by_speed and tally.seconds is not None:
            shown = f"{tally.seconds:.1f}" if tally.seconds < 9.95 else f"{tally.seconds:.0f}"
            heat = (tally.seconds > 3) + (tally.seconds > 6)
        else:
            shown = f"{tally.right}/{tally.asked}"
            heat = (tally.right < tally.asked) + (2 * tally.right <= tally.asked)
        return f'<td class="bl-heat-{heat}" title="{cell_in_words(cell)}">{shown}</td>'

    what = "Average seconds over" if by_speed else "Right answers among"
    return grid(square, f"{what} your last {RECENT_PER_CELL} unaided tries at each cell.")


def lessons(progress: Progress) -> str:
    rows = ""
    for number, lesson in LESSONS.items():
        skill = "started" if number in progress.opened else Stage.NEW.value
        if lesson.skill:
            stage = progress.practice.stage(lesson.skill)
            share = progress.practice.standings[lesson.skill].share
            words = skill if stage == Stage.NEW else stage
            skill = f"{meter(share, f'{share:.0%} shown')} {words}"
        marks = ""
        for exercise in exercises_of(lesson.exercises):
            status = progress.checked.get(exercise.number, Status.NOT_ATTEMPTED)
            mood, sign = {"passed": ("right", "✓"), "not attempted": ("blank", "·")}.get(
                status, ("wrong", "✗")
            )
            words = f"{exercise.number}{'' if exercise.required else ' (optional)'}: {status}"
            kind = f"bl-pip bl-{mood}{'' if exercise.required else ' bl-optional'}"
            label = f'role="img" title="{words}" aria-label="{words}"'
            marks += f'<span class="{kind}" {label}>{sign}</span>'
        if marks:
            marks = f'<a href="../{PAGES[f"exercises {lesson.exercises}"].path}">{marks}</a>'
        rows += box("lesson", box("text", link(number)), box("text", skill), box("pips", marks))
    return rows + box("small", say("The marks are exercises. Square ones are optional."))


def over_time(days: dict[date, Tally]) -> str:
    """Accuracy and speed by day, as an image with the same figures in its text alternative."""
    # Imported here so that lessons without a chart stay quick to start and small in memory.
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    when = [day.toordinal() for day in days]
    right = [tally.right / tally.asked for tally in days.values()]
    timed = {day.toordinal(): t.seconds for day, t in days.items() if t.seconds is not None}
    figure = Figure(figsize=(5.2, 3.4))
    figure.subplots_adjust(left=0.11, right=0.94, top=0.92, bottom=0.09, hspace=0.4)
    accuracy, speed = figure.subplots(2, sharex=True)
    marker = "o" if len(days) < 40 else ""
    accuracy.plot(when, right, color=_RIGHT, marker=marker, clip_on=False)
    accuracy.set(ylim=(0, 1), yticks=(0, 0.5, 1), xlim=(when[0] - 1, when[-1] + 1))
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    speed.plot(list(timed), list(timed.values()), color=_SECONDS, marker=marker, clip_on=False)
    speed.set_ylim(0, 1.2 * max([1.0, *timed.values()]))
    speed.yaxis.set_major_locator(MaxNLocator(3))
    speed.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    speed.xaxis.set_major_formatter(lambda day, _: _day(date.fromordinal(int(day))))
    for axes, title in ((accuracy, "Answers right"), (speed, "Seconds per answer")):
        axes.set_title(title, loc="left", color=_AXES, fontsize=11, fontweight="bold", y=1.02)
        axes.tick_params(colors=_AXES, length=0, pad=6)
        axes.spines[:].set_visible(False)
        axes.grid(axis="y", color=_AXES, alpha=0.3)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", transparent=True)
    words = "; ".join(
        f"{_day(day)}: {t.right} of {t.asked} right"
        + (f", {t.seconds:.1f} seconds each" if t.seconds else "")
        for day, t in list(days.items())[-7:]
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
    return f'<img class="bl-picture" alt="Your latest days. {words}." src="{source}">'


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"
