"""A class, graded: its gradebook, and every file that `grade` writes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from ..draw.audition import standing
from ..game.tableau import Cell
from ..places import Learner
from ..teach.misconceptions import Misconception
from ..teach.progress import Tally
from ..teach.record import Record, RecordError
from ..teach.skills import skills_at
from . import handin
from .assessing import Assessment, Scheme, assess
from .collecting import File, Pile, collect, unreadable, uploaded
from .roster import Matching, Roster
from .saving import csv_bytes

COLUMN = "Baccarat"


@dataclass(frozen=True)
class Graded:
    """`refused` pairs each file that is no hand-in with the cause."""

    scheme: Scheme
    learners: list[Assessment]
    refused: list[tuple[str, str]]
    roster: Roster | None
    matching: Matching

    @cached_property
    def holders(self) -> dict[Misconception, list[str]]:
        """Who holds each misconception, the commonest first. A "?" is weaker evidence."""
        holders = defaultdict(list)
        for each in self.learners:
            named = [diagnosis.misconception for diagnosis in each.diagnoses]
            likely = [v.misconceptions[0] for v in each.wrong.values() if v.misconceptions]
            # One slip in an exercise is outweighed by mastering the skill.
            mastered = set(filter(each.mastered, each.standings))
            likely = [wrong for wrong in likely if wrong.skills[0] not in mastered]
            for wrong in dict.fromkeys(named + likely):
                holders[wrong].append(each.person.name + ("?" if wrong not in named else ""))
        return dict(sorted(holders.items(), key=lambda held: -len(held[1])))

    @property
    def cells(self) -> dict[Cell, Tally]:
        """Out of 100, with each learner weighing the same however often they were asked."""
        shares = defaultdict(list)
        for cell, tally in (tallied for each in self.learners for tallied in each.cells.items()):
            shares[cell].append(100 * tally.right / tally.asked)
        return {cell: Tally(100, round(mean(each)), None) for cell, each in shares.items()}

    def counted_by(self, scheme: Scheme) -> "Graded":
        """The same work with other lessons counting. The house must be the same."""
        learners = [replace(each, scheme=scheme) for each in self.learners]
        return replace(self, scheme=scheme, learners=learners)

    def gradebook(self) -> bytes:
        scheme = self.scheme
        skills = [name for lesson in scheme.lessons for name in scheme.skills(lesson)]
        marks = [f"Lesson {lesson}" for lesson in scheme.lessons]
        marks += [f"Mastered: {skills_at(scheme.house)[name].title}" for name in skills]
        marks += ["Solutions viewed", "Audition", "Total"]
        rows: list[list[object]] = [["Name", "ID", *marks, "Status", "Files"]]
        for each in self.learners:
            rows.append([
                each.person.name,
                # Excel would drop an ID's leading zeros, or round a long one.
                f'="{each.person.id}"' if _mangled(each.person.id) else each.person.id,
                *(round(each.mark(lesson)) for lesson in scheme.lessons),
                *("yes" if each.mastered(skill) else "no" for skill in skills),
                f"yes: {' '.join(each.solutions)}" if each.solutions else "no",
                standing(each.auditions),
                each.total,
                each.status,
                " | ".join(each.files),
            ])  # fmt: skip
        blank = [""] * len(marks)
        rows += ([name, "", *blank, "no hand-in matched", ""] for name in self.matching.missing)
        rows += (["", "", *blank, f"not graded: {why}", file] for file, why in self.refused)
        return csv_bytes(rows)

    def filled_roster(self, column: str = COLUMN) -> dict[str, bytes]:
        if not self.roster:
            return {}
        totals = [each.total for each in self.learners]
        filled = self.roster.filled(self.matching, column, totals, 100)
        return {f"roster-with-marks{self.roster.suffix}": filled}


def _mangled(own_id: str) -> bool:
    return own_id.isdecimal() and (own_id.startswith("0") or len(own_id) > 11)


def grade(
    files: Iterable[File],
    scheme: Scheme,
    roster: Roster | None = None,
    watch: Callable[[list[Pile]], Iterable[Pile]] = iter,
) -> Graded:
    """Each learner's pile passes through `watch`, which may show how far the grading has got."""
    piles, refused = collect(files)
    with TemporaryDirectory() as scratch:
        learners = [assess(pile, scheme, Path(scratch) / "record.sqlite") for pile in watch(piles)]
    people = [each.person for each in learners]
    matching, names = roster.match(people) if roster else Matching({}, [], {}, {}), Counter(people)
    samples = Counter(sample for each in learners for sample in each.samples)
    for each in learners:
        if names[each.person] > 1:
            each.notes.append(f"shares a name with another learner; this one sent {each.files[0]}")
        for sample in sorted(sample for sample in each.samples if samples[sample] > 1):
            each.notes.append(f"shares lesson 7's sample “{sample:.100}” with another learner")
    for place, why in (matching.unmatched | matching.remarks).items():
        learners[place].notes.append(why)
    return Graded(scheme, learners, refused, roster, matching)


def local_files(course: Learner) -> Iterator[File]:
    """A hand-in for everyone who has worked at this computer, straight from their record."""
    for learner in course.everyone():
        if learner.record_path.is_file():
            try:
                record = Record(learner.record_path)
                if record.has_work:
                    yield uploaded(learner.name, handin.write(record, learner.name))
            except (RecordError, ValueError):
                yield unreadable(learner.name, "their record is damaged, or from a newer release")
