"""The teacher's report, and each learner's page of feedback."""

from collections import Counter
from collections.abc import Sequence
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

Row = tuple[object, ...]
RETEACH = 5
REMEDY = (
    "To match someone, put the ID or name that they used into your roster and grade again, or ask "
    "them to hand in again with the roster's."
)


def _section(title: str, heads: Sequence[str], rows: Sequence[Row], none: str = "") -> str:
    """With no rows it says `none`, or is left out if there is nothing to say."""
    if not rows:
        return none and heading(title, 3) + say(none)
    scrolls = f'<div class="bl-scrolls" tabindex="0" role="group" aria-label="{title}">'
    return f"{heading(title, 3)}{scrolls}{table(heads, rows, 'rules')}</div>"


def _scheme(scheme: Scheme) -> str:
    track = "with" if scheme.programming else "without"
    today = date.today()
    return (
        f"{today.day} {today:%B %Y} · Lessons {', '.join(scheme.lessons)}, {track} the programming "
        f"track · House rules: {scheme.house.name}"
    )


def _reteach(graded: Graded) -> list[Row]:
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
    wrongs = (verdict for each in graded.learners for verdict in each.wrong.values())
    for exercise, count in Counter(v.exercise for v in wrongs if not v.misconceptions).items():
        why = f"Exercise {exercise.number} is still wrong, for no one known reason."
        points.append((count, exercise.lesson, why))
    for lesson in graded.scheme.lessons:
        if idle := sum(not each.begun(lesson) for each in graded.learners):
            points.append((idle, lesson, "Not yet begun."))
            break  # Later lessons would only repeat the point.
    points = [point for point in points if point[1].rstrip("ab") in graded.scheme.lessons]
    points.sort(key=lambda point: -point[0])
    size = len(graded.learners)
    titles = {"4": "Lessons 4a and 4b"} | {number: page.title for number, page in LESSONS.items()}
    return [(titles[n], what, f"{count} of {size}") for count, n, what in points[:RETEACH]]


def _attention(graded: Graded) -> str:
    rows = [(e.person.name, "; ".join(dict.fromkeys(e.notes))) for e in graded.learners if e.notes]
    rows += [(name, "On the roster, but no hand-in matched.") for name in graded.matching.missing]
    rows += [(file, f"Not graded. {why}") for file, why in graded.refused]
    remedy = box("small", say(REMEDY)) if graded.matching.unmatched else ""
    return _section("Needs your attention", (), rows) + remedy


def _misconceptions(graded: Graded) -> str:
    heads = ("The wrong rule", "Learners", "Who (? marks a likely cause, seen only in an exercise)")
    rows = [(m.name.capitalize(), len(who), ", ".join(who)) for m, who in graded.holders.items()]
    return _section("Misconceptions", heads, rows, "None was found.")


def _auditions(graded: Graded) -> str:
    rows = []
    for each in graded.learners:
        for sat in each.auditions + each.borrowed:
            name = sat.name if sat in each.borrowed else each.person.name
            missed = ", ".join(measure.title for measure in sat.measures if not measure.met)
            rows.append((name, sat.attempt, audition.when(sat), audition.verdict(sat), missed))
    return _section("Auditions", ("Trainee", "Attempt", "When", "Result", "Marks missed"), rows)


def _marks(graded: Graded) -> str:
    lessons, rows = graded.scheme.lessons, []
    for each in graded.learners:
        marks = f"{each.total:g}", *(round(each.mark(lesson)) for lesson in lessons)
        rows.append((each.person.name, each.person.id, *marks, len(each.solutions) or ""))
    heads = ("Name", "ID", "Total", *lessons, "Solutions viewed")
    return _section("Marks out of 100, by lesson", heads, rows)


def class_report(graded: Graded) -> str:
    if not (learners := graded.learners):
        return box("paper", heading("No hand-in has been found"), _attention(graded))
    middle = median(each.total for each in learners)
    reteach = ("Go back to", "The point", "Learners")
    caption = f"Average percent right, over each learner's last {RECENT_PER_CELL} unaided tries."
    stuck = [(each.person.name, "; ".join(each.stuck)) for each in learners if each.stuck]
    return box(
        "paper",
        heading("Class report"),
        say(f"Learners graded: {len(learners)}. The median total is {middle:g}."),
        box("small", say(_scheme(graded.scheme))),
        _section("What to reteach", reteach, _reteach(graded), "Nothing stands out."),
        _attention(graded),
        heading("The tableau, across the class", 3),
        box("felt heat", heat_map(graded.cells, caption=caption)),
        _misconceptions(graded),
        _section("Who is stuck", (), stuck, "Nobody."),
        _auditions(graded),
        _marks(graded),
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
            words = box("text", say("", case.prompt), words)
            words = box("pair", box("worked", picture(case, True)), words)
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
