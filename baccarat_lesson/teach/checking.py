"""The three words of an exercise notebook: check, hint and solution."""

import inspect
import json
import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..game.house import STANDARD
from ..notebooks import read_notebook
from ..places import MATERIAL, Learner, this_house
from .exercises import EXERCISES, exercise_at
from .judging import Exercise, Status, Stop, Verdict
from .progress import Progress
from .record import shared_record
from .syllabus import EXERCISE_PAGES

# `baccarat-lesson check` names a file here, and reads the verdicts from it.
VERDICTS_VARIABLE = "BACCARAT_LESSON_VERDICTS"

_rungs_climbed: Counter[str] = Counter()


@dataclass(frozen=True)
class Note:
    """A hint, a solution, or a word about an exercise that does not exist."""

    title: str
    lines: tuple[str, ...] = ()
    code: str = ""

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, *self.lines, self.code]))


def check(exercise: str, answer: object = None) -> Verdict | Note:
    """Judge an answer. It never raises, so Run All always reaches the end."""
    if not (found := _find(exercise)):
        return _no_such(exercise)
    verdict = found.judge(answer)
    detail: dict[str, object] = {"given": _as_text(answer), "answers": list(verdict.answers)}
    if found.house != STANDARD:
        detail["rules"] = found.house.changes()
    if verdicts := os.environ.get(VERDICTS_VARIABLE):
        report(Path(verdicts), found.number, verdict.status, verdict.detail, detail)
        return verdict
    learner = Learner.at(Path.cwd())
    blank = verdict.status == Status.NOT_ATTEMPTED
    if blank and learner and Progress(shared_record(learner.record_path)).passed(found.number):
        return replace(verdict, message="You have passed this one before, and that still counts.")
    trouble = keep(learner, "checked", found.number, verdict.status, **detail)
    return replace(verdict, trouble=trouble)


def hint(exercise: str, answer: object = None) -> Note:
    """One more hint each time. `answer` is ignored, so the word can stand in for `check`."""
    if not (found := _find(exercise)):
        return _no_such(exercise)
    _rungs_climbed[found.number] += 1
    keep(Learner.at(Path.cwd()), "hint", found.number)
    hints = found.hints[: _rungs_climbed[found.number]]
    more = "Run this again for another hint." if hints != found.hints else "That is every hint."
    return Note(f"Hints for exercise {found.number}", (*hints, more))


def solution(exercise: str, answer: object = None) -> Note:
    """The solved cell. `answer` is ignored, so the word can stand in for `check`."""
    if not (found := _find(exercise)):
        return _no_such(exercise)
    keep(Learner.at(Path.cwd()), "solution", found.number)
    name = Path(EXERCISE_PAGES[found.lesson].path).name
    master = read_notebook(MATERIAL / "exercises" / "solutions" / name)
    code = next(source for source in master.code if found.number in checked_in(source))
    title = f"Solution to exercise {found.number}"
    try:
        why = (found.worked,) if found.worked else ()
    except Stop as stop:
        return Note(title, (str(stop),))
    if case := found.only_case:
        # The master's answer is the standard house's.
        key = next((c.key for c in case.choices if case.listed and c.answer == case.answer), "")
        code = f'check("{found.number}", answer="{key or case.answer}")'
    # The master's typed figures are for its own sample, so there the working is the solution.
    return Note(title, why, "" if found.required and not found.cases else code)


def checked_in(source: str) -> list[str]:
    """The exercises that a cell checks. It need not be valid Python."""
    call = r"""\bcheck\([^"')]*?["']?(?<![\w.])(\d+\.\d+)"""
    return re.findall(call, re.sub(r"#.*", "", source))


def report(verdicts: Path, number: str, status: Status, says: str, detail: object) -> None:
    with verdicts.open("a", encoding="utf-8") as file:
        print(json.dumps([number, status, says, detail]), file=file)


def _find(exercise: object) -> Exercise | None:
    # As numbers, 5.1 and 5.10 would be the same exercise.
    known = isinstance(exercise, str) and exercise.strip() in EXERCISES
    return exercise_at(str(exercise).strip(), this_house()) if known else None


def _no_such(exercise: object) -> Note:
    advice = 'The exercise\'s number goes in quotation marks, as in check("1.2", answer="7").'
    return Note(f"There is no exercise “{str(exercise)[:40]}”", (advice,))


def _as_text(answer: object) -> str:
    with suppress(OSError, TypeError):
        return inspect.getsource(answer)  # type: ignore[arg-type]
    return str(answer)[:1000]


def keep(learner: Learner | None, what: str, number: str, status: str = "", **detail: Any) -> str:
    """Add to a learner's record, if there is a learner. Returns any trouble in saving."""
    # What was never judged must not displace an earlier pass. Code that fails was judged.
    judged = detail.get("answers") or (detail and not EXERCISES[number].required)
    if learner is None or status == Status.NOT_ATTEMPTED or (status and not judged):
        return ""
    record = shared_record(learner.record_path)
    record.note(what, number, status, **detail)
    return record.trouble
