"""Commands for a class: hand in, grade, and print worksheets."""

import secrets
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..classroom import handin, reports, worksheets
from ..classroom.assessing import Scheme
from ..classroom.collecting import files_in
from ..classroom.grading import grade as graded_by
from ..classroom.roster import Roster
from ..classroom.saving import save
from ..places import Learner
from ..teach.record import Record, RecordError


def _whose(course: Learner, options: Namespace) -> Learner:
    """The learner named, or else the only one with any work. Never a guess among several."""
    everyone = [each for each in course.everyone() if each.record_path.is_file()]
    wanted = " ".join((options.learner or options.name).split()).casefold()
    named = [each for each in everyone if each.name.casefold() == wanted]
    if not named and not options.learner:
        named = [each for each in everyone if Record(each.record_path).has_work]
    if len({each.record_path for each in named}) != 1:
        names = ", ".join(each.name for each in named or everyone)
        raise ValueError(
            f"Say whose record to hand in, with --learner and one of: {names}."
            if len(everyone) > 1 or options.learner
            else f"There is no work in {course.folder} yet. If it is elsewhere, name it with --dir."
        )
    return named[0]


def hand_in(course: Learner, options: Namespace) -> int:
    try:
        learner = _whose(course, options)
        content = handin.write(Record(learner.record_path), options.name, options.id)
    except RecordError as error:
        raise ValueError(error) from None
    if options.out.is_dir():
        options.out /= handin.file_name(options.name, "baccarat.json")
    made, ours = handin.read(content), not options.out.exists()
    with suppress(ValueError, OSError):
        earlier = handin.read(options.out.read_bytes())
        ours = earlier.learner == made.learner and earlier.name == made.name
    if not ours:
        raise ValueError(f"{options.out} is not an earlier hand-in of yours. Choose another --out.")
    options.out.write_bytes(content)
    print(
        f"Wrote {options.out}, from the record of {learner.name}. It holds:",
        *made.holds,
        sep="\n  ",
    )
    return 0


def grade(course: Learner, options: Namespace) -> int:
    scheme, roster = Scheme(course.house, options.lessons, options.programming), None
    if options.roster:
        from ..classroom.spreadsheets import MAX_BYTES

        with options.roster.open("rb") as file:
            roster = Roster(options.roster.name, file.read(MAX_BYTES + 1))
    if options.out.resolve() == options.source.resolve():
        raise ValueError("Give --out a folder of its own, apart from the hand-ins.")
    source = options.source.resolve()
    ours = [p for p in (options.out, options.roster) if p and p.resolve() not in source.parents]
    bar = partial(tqdm, desc="Grading", unit=" learners", delay=1, leave=False)
    graded = graded_by(files_in(options.source, but=ours), scheme, roster, bar)
    for file, why in graded.refused:
        print(f"Not graded: {file}. {why}")
    if not graded.learners:
        raise ValueError(f"There is no hand-in in {options.source}, so nothing was written.")
    for path in save(reports.everything(graded, options.column), options.out, "grade"):
        print(f"Removed {path}, which an earlier run wrote and is now out of date.")
    for each in (each for each in graded.learners if each.notes):
        print(f"{each.person.name}: {each.status}")
    if graded.matching.missing:
        print(f"On the roster, with no hand-in matched: {'; '.join(graded.matching.missing)}")
    print(f"Learners graded: {len(graded.learners)}. Open {options.out / 'report.html'}")
    return 0


def worksheet(course: Learner, options: Namespace) -> int:
    seed = secrets.randbelow(10**4) if options.seed is None else options.seed
    files = worksheets.papers(options.skills, options.seats, options.questions, seed, course.house)
    out = options.out or Path(f"worksheets-{seed}")
    save(files, out, "worksheet")
    print(f"Set {seed} is in {out}. Open each in a browser, and print:", *files, sep="\n  ")
    return 0
