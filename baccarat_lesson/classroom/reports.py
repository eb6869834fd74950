"""The teacher's report, and each learner's page of feedback."""

from collections import Counter
from dataclasses import replace
from datetime import date
from html import escape
from pathlib import PurePosixPath
from statistics import median

from ..draw import audition
from ..draw.documents import document
from ..draw.parts import box, heading, say, table
from ..draw.progress import heat_map
from ..draw.scene import diagnosed, picture
from ..draw.verdicts import told
from ..game.rules import RULES
from ..teach.progress import RECENT_PER_CELL
from ..teach.syllabus import LESSONS, row_lesson
from .assessing import Assessment, Scheme
from .grading import COLUMN, Graded
from .handin import file_name

RETEACH = 5
REMEDY = (
    "To match someone, put the ID or name that they used into your roster and grade again, or ask "
    "them to hand in again with the roster's."
)


def _scrolling(title: str, markup: str) -> str:
    return f'<div class="bl-scrolls" tabindex="0" role="group" aria-label="{title}">{markup}</div>'


def _section(title: str, heads: tuple[str, ...], rows: list[tuple[object, ...]], none: str) -> str:
    """With no rows it says `none`, or is left out if there is nothing to say."""
    body = _scrolling(title, table(heads, rows, "rules")) if rows else none and say(none)
    return body and heading(title, 3) + body


def _scheme(scheme: Scheme) -> str:
    track = "with" if scheme.programming else "without"
    today = date.today()
    return (
        f"{today.day} {today:%B %Y} · Lessons {', '.join(scheme.lessons)}, {track} the programming "
        f"track · House rules: {scheme.house.name}"
    )


def _reteach(graded: Graded) -> list[tuple[object, ...]]:
    """The points that touch the most learners: wrong rules, weak rows, and failed exercises."""
    points: list[tuple[int, str, str]] = []
    for wrong, holders in graded.holders.items():
        points.append((len(holders), wrong.lesson, wrong.says.replace("You seem", "They seem")))
    # Someone whose wrong rule is known is counted under it, not under each row that it spoils.
    shaky: Counter[int] = Counter()
    for each in (each for each in graded.learners if not each.diagnoses):
        shaky.update({row for (row, _), seen in each.cells.items() if 2 * seen.right <= seen.asked})
    for total, count in shaky.items():
        rule = f"Row {total} is shaky. On {total}, Banker {RULES.tableau.row_rule(total)}."
        points.append((count, row_lesson(total, 0), rule))
    failed = Counter(
        n
        for each in graded.learners
        for n, verdict in each.wrong.items()
        if not verdict.misconceptions
    )
    for number, count in failed.items():
        lesson = next(n for n, page in LESSONS.items() if page.exercises == number.split(".")[0])
        points.append(
            (count, lesson, f"Exercise {number} is still wrong, for no one known reason.")
        )
    for lesson in graded.scheme.lessons:
        if idle := sum(not each.begun(lesson) for each in graded.learners):
            points.append((idle, "4a" if lesson == "4" else lesson, "Not yet begun."))
            break  # Later lessons would only repeat the point.
    points = [point for point in points if point[1].rstrip("ab") in graded.scheme.lessons]
    points.sort(key=lambda point: -point[0])
    size = len(graded.learners)
    return [(LESSONS[n].title, what, f"{count} of {size}") for count, n, what in points[:RETEACH]]


def class_report(graded: Graded) -> str:
    learners, scheme = graded.learners, graded.scheme
    middle = f" The median total is {median(e.total for e in learners):g}." if learners else ""
    problems: list[tuple[object, ...]] = [
        *(
            (each.person.name, "; ".join(dict.fromkeys(each.notes)))
            for each in learners
            if each.notes
        ),
        *((name, "On the roster, but no hand-in matched.") for name in graded.matching.missing),
        *((file, f"Not graded. {why}") for file, why in graded.refused),
    ]
    attention = _section("Needs your attention", (), problems, "")
    if graded.matching.unmatched:
        attention += box("small", say(REMEDY))
    if not learners:
        return box("paper", heading("No hand-in has been found"), attention)
    holders = graded.holders.items()
    caption = f"Average percent right, over each learner's last {RECENT_PER_CELL} unaided tries."
    sat = [
        (
            s.name if s in each.borrowed else each.person.name,
            s.attempt,
            audition.when(s),
            audition.verdict(s),
            ", ".join(m.title for m in s.measures if not m.met),
        )
        for each in learners
        for s in each.auditions + each.borrowed
    ]
    marks = [
        (
            e.person.name,
            e.person.id,
            *(round(e.mark(n)) for n in scheme.lessons),
            f"{e.total:g}",
            len(e.solutions) or "",
        )
        for e in learners
    ]
    return box(
        "paper",
        heading("Class report"),
        say(f"Learners graded: {len(learners)}.{middle}"),
        box("small", say(_scheme(scheme))),
        _section(
            "What to reteach",
            ("Go back to", "The point", "Learners"),
            _reteach(graded),
            "Nothing stands out.",
        ),
        attention,
        heading("The tableau, across the class", 3),
        box("felt heat", heat_map(graded.cells, caption=caption)),
        _section(
            "Misconceptions",
            (
                "The wrong rule",
                "Learners",
                "Who (? marks a likely cause, seen only in an exercise)",
            ),
            [(wrong.name.capitalize(), len(who), ", ".join(who)) for wrong, who in holders],
            "None was found.",
        ),
        _section(
            "Who is stuck",
            (),
            [(e.person.name, "; ".join(e.stuck)) for e in learners if e.stuck],
            "Nobody.",
        ),
        _section(
            "Auditions", ("Trainee", "Attempt", "When", "Result", "Marks missed"), list(sat), ""
        ),
        _section(
            "Marks out of 100, by lesson",
            ("Name", "ID", *scheme.lessons, "Total", "Solutions viewed"),
            list(marks),
            "",
        ),
    )


def feedback(work: Assessment) -> str:
    scheme, rows = work.scheme, []
    for lesson in scheme.lessons:
        exercises = scheme.exercises(lesson)
        titles = {work.standings[n].skill.title: work.mastered(n) for n in scheme.skills(lesson)}
        skills = (f"{title}: {'mastered' if done else 'not yet'}" for title, done in titles.items())
        passed = f"{sum(map(work.passed, exercises))} of {len(exercises)}"
        rows.append((f"Lesson {lesson}", passed, "; ".join(skills), round(work.mark(lesson))))
    looked_at, told_of = "", {diagnosis.misconception for diagnosis in work.diagnoses}
    for number, verdict in work.verdicts.items():
        if verdict.exercise.required and work.passed(number):
            continue
        looked_at += heading(f"Exercise {number}", 3)
        if not verdict.exercise.required:
            looked_at += f"<pre>{escape(work.typed[number])}</pre>"
        # Each likely cause is told once.
        causes = tuple(wrong for wrong in verdict.misconceptions if wrong not in told_of)
        told_of.update(causes)
        words = told(replace(verdict, misconceptions=causes))
        if case := verdict.case:
            words = box(
                "pair", box("worked", picture(case, True)), box("text", say("", case.prompt), words)
            )
        looked_at += words
    unmastered = any(not work.mastered(name) for n in scheme.lessons for name in scheme.skills(n))
    advice = "To master a skill, choose it on the Practice page and go on until it says so."
    return box(
        "paper",
        heading(f"Feedback for {work.person.name}"),
        say(f"{work.total:g} out of 100.", "Total:"),
        box("small", say(f"{_scheme(scheme)} · From {PurePosixPath(work.files[0]).name}")),
        table(("", "Exercises passed", "Skills", "Mark"), rows, "rules"),
        say(advice) if unmastered else "",
        *map(diagnosed, work.diagnoses),
        heading("Your tableau", 3) + box("felt heat", heat_map(work.cells)) if work.cells else "",
        looked_at,
    ) + "".join(map(audition.result, work.auditions[-1:]))


def everything(graded: Graded, column: str = COLUMN) -> dict[str, bytes]:
    """Every file for the teacher, by its name."""
    files = {"gradebook.csv": graded.gradebook(), **graded.filled_roster(column)}
    files["report.html"] = document("Class report", class_report(graded))
    named: Counter[str] = Counter()
    for work in graded.learners:
        name = file_name(f"{work.person.name} {work.person.id}", "feedback")
        named[name.casefold()] += 1
        count = f"-{named[name.casefold()]}" if named[name.casefold()] > 1 else ""
        files[f"feedback/{name}{count}.html"] = document("Your feedback", feedback(work))
    return files
