"""`baccarat-lesson check`: mark exercise notebooks by running them."""

import os
import sys
import textwrap
from argparse import Namespace
from collections import Counter
from pathlib import Path

from ..classroom.saving import csv_bytes
from ..marking import Mark, find_page, mark_all
from ..places import HOUSE_VARIABLE, OLD_COPIES, Learner
from ..teach.checking import keep
from ..teach.syllabus import EXERCISE_PAGES

_HEADINGS = ("Notebook", "Exercise", "Required", "Status", "Message")


def _notebooks(path: Path) -> list[Path]:
    if Learner.at(path) == Learner(path.resolve()):
        return [find_page(path / page.path, f"exercises {n}") for n, page in EXERCISE_PAGES.items()]
    under = (
        each for each in sorted(path.rglob("*.ipynb")) if ".ipynb_checkpoints" not in each.parts
    )
    if not (found := list(under) if path.is_dir() else [path]):
        raise ValueError(f"There are no notebooks in {path}.")
    return found


def _show(marks: list[Mark]) -> None:
    for each in marks:
        print(f"  {each.exercise:<5} {each.status}{'' if each.required else ' (optional)'}")
        if each.status in ("wrong", "timed out") or not each.detail:
            print(textwrap.indent(each.says, " " * 8))
    print()


def check(course: Learner, options: Namespace) -> int:
    if not options.paths:
        course.must_exist()
    heading = ",".join(_HEADINGS).encode("utf-8-sig")
    if options.csv and options.csv.exists() and not options.csv.read_bytes().startswith(heading):
        raise ValueError(f"{options.csv} is not from an earlier check. Choose another --csv.")
    # The copies run in a scratch folder, far from the course's own file of rules.
    if course.house_source and course.house:
        os.environ[HOUSE_VARIABLE] = course.house_source
    paths = [notebook for path in options.paths or [course.folder] for notebook in _notebooks(path)]
    rows: list[tuple[object, ...]] = [_HEADINGS]
    counts: Counter[str] = Counter()
    troubles, success = {""}, True
    for path, marks in zip(paths, mark_all(paths, options.timeout), strict=True):
        print(path)
        if isinstance(marks, ValueError):
            print(f"  {marks}\n")
            rows.append((str(path), "", "", "not checked", str(marks)))
            success = False
            continue
        _show(marks)
        # Excel would take 5.10 for the number 5.1.
        rows += (
            (str(path), f'="{m.exercise}"', "yes" if m.required else "no", m.status, m.says)
            for m in marks
        )
        counts.update(each.status for each in marks)
        success &= all(each.acceptable for each in marks)
        owner = Learner.at(path)
        if owner in course.everyone() and path.resolve().parent.name != OLD_COPIES:
            troubles |= {keep(owner, "checked", m.exercise, m.status, **m.detail) for m in marks}
    for trouble in troubles - {""}:
        print(trouble, file=sys.stderr)
    if options.csv:
        options.csv.write_bytes(csv_bytes(rows))
    summary = ", ".join(f"{count} {status}" for status, count in counts.items())
    print(summary or "Nothing was checked.")
    return 0 if success else 1
