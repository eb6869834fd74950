"""The teacher's page: grading and worksheets, with buttons in place of the command line."""

import secrets
from collections.abc import Iterator

from ..classroom import reports, worksheets
from ..classroom.assessing import Scheme
from ..classroom.collecting import File, Pile, unreadable, uploaded
from ..classroom.grading import COLUMN, Graded, grade, local_files
from ..classroom.roster import Roster
from ..classroom.saving import zipped
from ..draw.parts import box, button, form, meter, print_button, say, tabs, upload
from ..game.house import HouseRules
from ..teach.skills import SKILLS
from ..teach.syllabus import EXERCISE_PAGES
from .view import Stale, View

MOST_UPLOADED = 300_000_000
_SOURCES = {"files": "Hand-ins", "local": "Learners on this computer"}


class Gradebook(View):
    title = "Grade a class"
    tall = True
    _working = ""

    def __init__(self) -> None:
        self._lessons = set(Scheme.lessons)
        self._programming, self._source = False, "files"
        self.do_forget()
        super().__init__()

    def do_forget(self) -> None:
        self.house, self.typed["column"] = self.learner.house, COLUMN
        self._files: dict[tuple[str, int], File] = {}
        self._held = 0
        self._roster: tuple[str, Roster] | None = None
        self.graded: Graded | None = None

    def do_hand_ins(self, name: str) -> None:
        content = self.take_upload()
        self._held += len(content)
        full = unreadable(name, f"this page holds at most {MOST_UPLOADED // 10**6} MB")
        self._files[name, hash(content)] = (
            uploaded(name, content) if self._held <= MOST_UPLOADED else full
        )
        raise Stale  # More may be on their way, and the browser says when they are all here.

    def do_roster(self, name: str) -> None:
        self._roster = name, Roster(name, self.take_upload())
        self.do_uploaded()

    def do_house(self, name: str) -> None:
        self.house = HouseRules.read(self.take_upload(), name)
        self.do_uploaded()

    def do_source(self, source: str) -> None:
        self._source = source
        self.do_uploaded()

    def do_lesson(self, lesson: str) -> None:
        self._lessons = self._lessons ^ {lesson} or self._lessons
        self._count_again()

    def do_programming(self, counts: str) -> None:
        self._programming = counts == "yes"
        self._count_again()

    @property
    def _scheme(self) -> Scheme:
        return Scheme(self.house, tuple(sorted(self._lessons, key=int)), self._programming)

    def _count_again(self) -> None:
        self.graded = self.graded and self.graded.counted_by(self._scheme)

    def do_uploaded(self) -> None:
        files = list(local_files(self.learner) if self._source == "local" else self._files.values())
        self.graded = None
        if files:
            roster = self._roster and self._roster[1]
            self.graded = grade(files, self._scheme, roster, self._showing_progress)
            self.said = f"Learners graded: {len(self.graded.learners)}."

    def _showing_progress(self, piles: list[Pile]) -> Iterator[Pile]:
        for done, pile in enumerate(piles):
            if done % 10 == 0:
                bar = meter(done / len(piles), "Graded so far")
                self._working = box("body more", say(f"Graded {done} of {len(piles)}", then=bar))
                self.redraw()
                self._working = ""
            yield pile

    def do_download(self) -> None:
        if self.graded:
            files = reports.everything(self.graded, self.typed["column"])
            self.download("baccarat-marks.zip", zipped(files))

    def draw(self) -> str:
        files = [
            upload("Add hand-ins or a ZIP", "hand_ins", True) if self._source == "files" else "",
            upload("Add a roster", "roster"),
            upload("Add house rules", "house"),
            button("Clear all files", "forget", kind="quiet"),
        ]
        roster = f"Roster: {self._roster[0] if self._roster else 'none'}"
        counts = {"no": "does not count", "yes": "counts"}
        controls = box(
            "body",
            tabs("Grade:", "source", _SOURCES, self._source),
            tabs("Lessons:", "lesson", list(EXERCISE_PAGES), self._lessons),
            tabs("Programming:", "programming", counts, "yes" if self._programming else "no"),
            box("row", *files),
            self.entry("The roster's column for marks:", "column") if self._roster else "",
            box("small", say(f"{roster}. House rules: {self.house.name}.")),
        )
        if not self.graded:
            nobody = box("body more", say("Nobody has worked on this computer yet."))
            return controls + (self._working or (nobody if self._source == "local" else ""))
        save = button("Download the gradebook and feedback", "download", kind="primary")
        if self.graded.learners:
            controls += box("row body more", save, print_button("Print the report", ""))
        return controls + reports.class_report(self.graded)


class Worksheets(View):
    title = "Make worksheets"

    def __init__(self) -> None:
        self._skills = {"tableau"}
        self.typed.update(seats="30", count="12")
        super().__init__()

    def do_skill(self, name: str) -> None:
        self._skills ^= {name}

    def do_make(self) -> None:
        set_number = self.typed["seed"].strip() or str(secrets.randbelow(10**4))
        numbers = self.typed["seats"], self.typed["count"], set_number
        if not all(number.strip().isdecimal() for number in numbers):
            raise ValueError("Give the seats, the questions and any set number in digits, like 30.")
        seats, count, seed = map(int, numbers)
        chosen = [name for name in SKILLS if name in self._skills]
        files = worksheets.papers(chosen, seats, count, seed, self.house)
        self.download(f"baccarat-set-{seed}.zip", zipped(files))
        self.said = f"Set {seed} is in your downloads. Unzip it, open each file, and print."

    def draw(self) -> str:
        titles = {name: skill.title for name, skill in SKILLS.items()}
        labels = {"seats": "Seats:", "count": "Questions:", "seed": "Set number, to repeat one:"}
        boxes = (self.entry(label, name) for name, label in labels.items())
        asked = form("make", "Download the papers", *boxes, kind="primary")
        told = say(self.said) if self.said else ""
        return box("body fields", tabs("", "skill", titles, self._skills), asked, told)
