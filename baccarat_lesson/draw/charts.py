"""Every matplotlib chart, in one style: chalk on felt, so that it reads alike in either theme.

Import this module only where a chart is drawn: matplotlib is slow to load and large in memory.
"""

import io
from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter

from ..odds import chemin_de_fer
from ..odds.bankrolls import Evenings
from ..teach.progress import Tally
from .cards import CHALK, FELT, GOLD, img
from .figures import Figure
from .parts import box, panel

_BAND = "#8fd3b6"


def _canvas(titles: Sequence[str], across: str = "") -> tuple[Canvas, Any]:
    canvas = Canvas(figsize=(4.7, 3.2), facecolor=FELT)
    # Fixed margins keep the frame still when the data change.
    canvas.subplots_adjust(0.145, 0.17 if across else 0.1, 0.95, 0.88, hspace=0.6)
    panels = canvas.subplots(len(titles), sharex=True, squeeze=False)[:, 0]
    for axes, title in zip(panels, titles, strict=True):
        axes.set_facecolor(FELT)
        axes.set_title(title, loc="left", color=CHALK, fontsize=11, fontweight="bold", y=1.02)
        axes.tick_params(colors=CHALK, length=0, pad=5)
        axes.spines[:].set_visible(False)
        axes.grid(axis="y", color=CHALK, alpha=0.15)
        axes.yaxis.set_major_locator(MaxNLocator(6 // len(titles), steps=[1, 2, 5, 10]))
    panels[-1].set_xlabel(across, color=CHALK)
    return canvas, panels


def _key(axes: Any, where: str, columns: int = 1) -> None:
    axes.legend(
        loc=where, ncols=columns, facecolor=FELT, edgecolor="none", labelcolor=CHALK, fontsize=9
    )


def _image(canvas: Canvas, words: str) -> str:
    svg = io.StringIO()
    # A fixed salt and no date give the same bytes each time, so stored lessons do not churn.
    with rc_context({"svg.hashsalt": "baccarat", "svg.fonttype": "path"}):
        canvas.savefig(svg, format="svg", facecolor=FELT, metadata={"Date": None, "Creator": None})
    return box("plot", img(svg.getvalue(), words, "plotted"))


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"


def over_time(days: dict[date, Tally]) -> str:
    when = [day.toordinal() for day in days]
    timed = {day.toordinal(): t.seconds for day, t in days.items() if t.seconds is not None}
    canvas, (accuracy, speed) = _canvas(["Answers right", "Seconds per answer"])
    look = {"marker": "o" if len(days) < 40 else "", "clip_on": False}
    accuracy.plot(when, [t.right / t.asked for t in days.values()], color=GOLD, **look)
    accuracy.set(ylim=(0, 1), xlim=(when[0] - 1, when[-1] + 1))
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    speed.plot(list(timed), list(timed.values()), color=_BAND, **look)
    speed.set_ylim(0, 2 * ceil(max([1.0, *timed.values()]) / 2 + 0.1))
    if len(days) == 1:  # A lone dot draws no line, so it is given its figure.
        beside = {"xytext": (9, -4), "textcoords": "offset points", "color": CHALK}
        for axes, shape in ((accuracy, "{:.0%}"), (speed, "{:.1f}")):
            for x, y in zip(*axes.lines[0].get_data(), strict=True):
                axes.annotate(shape.format(y), (x, y), **beside)
    speed.tick_params(axis="x", pad=9)
    speed.set_xticks(range(when[-1], when[0] - 1, -((when[-1] - when[0]) // 4 + 1)))
    speed.xaxis.set_major_formatter(lambda day, _: _day(date.fromordinal(int(day))))
    words = "; ".join(
        f"{_day(day)}: {t.right} of {t.asked} right"
        + (f", {t.seconds:.1f} seconds each" if t.seconds else "")
        for day, t in list(days.items())[-7:]
    )
    return _image(canvas, f"Your latest days. {words}.")


def convergence(
    bet: str, losses: dict[int, float], edge: float, margin: float, coups: int, words: str
) -> str:
    """The average loss after each number of coups. `margin` is the 95% margin for a single coup."""
    canvas, [axes] = _canvas([f"Average loss on the {bet.title()} bet"], "Coups dealt")
    across = np.geomspace(coups // 1000, coups, 60)
    band = margin / np.sqrt(across)
    reach = 1.1 * band[0]
    axes.fill_between(
        across, edge - band, edge + band, color=_BAND, alpha=0.3, lw=0, label="95% band"
    )
    axes.axhline(edge, color=CHALK, ls="--", lw=1, label=f"Exact edge, {edge:.2%}")
    axes.plot(list(losses), list(losses.values()), color=GOLD, lw=2, label="This run")
    axes.set(xscale="log", xlim=(across[0], coups), ylim=(edge - reach, edge + reach))
    ticks = [coups // 10**step for step in (3, 2, 1, 0)]
    axes.set_xticks(ticks, [f"{t // 10**6} million" if t >= 10**6 else f"{t:,}" for t in ticks])
    axes.get_xticklabels()[-1].set_horizontalalignment("right")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _key(axes, "upper right")
    return _image(canvas, words)


def fan(system: str, evenings: Evenings, words: str) -> str:
    canvas, [axes] = _canvas([f"{system}: money in hand"], "Coups played")
    held = evenings.bankrolls[::5] / 100
    coups = 5 * np.arange(len(held))
    low, lower, upper, high = np.percentile(held, [5, 25, 75, 95], axis=1)
    axes.fill_between(coups, low, high, color=_BAND, alpha=0.28, lw=0, label="9 gamblers in 10")
    axes.fill_between(coups, lower, upper, color=_BAND, alpha=0.5, lw=0, label="Half of them")
    axes.plot(evenings.bankrolls[:, :4] / 100, color=CHALK, lw=0.8, alpha=0.85)
    axes.lines[0].set_label("One gambler")
    axes.plot(coups, held.mean(axis=1), color=GOLD, lw=2.5, label="Average")
    axes.set(xlim=(0, coups[-1]), ylim=(0, 2900))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    _key(axes, "upper left", 2)
    return _image(canvas, words)


def habit_chart() -> Figure:
    """What each habit on 5 costs Player in chemin de fer, against Banker's best reply."""
    best = chemin_de_fer.solve()
    habits = sorted({best.habit, *(Fraction(step, 44) for step in range(45))})
    canvas, [axes] = _canvas(
        ["Player's average loss per coup"], "Share of fives on which Player draws"
    )
    losses = [-float(chemin_de_fer.value(habit)) for habit in habits]
    axes.plot(list(map(float, habits)), losses, color=GOLD, lw=2.5)
    point = float(best.habit), -float(best.value)
    axes.plot(*point, "o", color=CHALK)
    below = {"xytext": (0, -18), "textcoords": "offset points", "ha": "center"}
    axes.annotate(f"least at {best.habit}", point, color=CHALK, **below)
    axes.set(xlim=(0, 1), ylim=(0.012, 0.016))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
    words = (
        f"Player loses {losses[0]:.2%} by never drawing on 5 and {losses[-1]:.2%} by always "
        f"drawing. The loss is least, {point[1]:.2%}, when drawing {best.habit} of the time."
    )
    return Figure(words, panel(box("felt", _image(canvas, words))))
