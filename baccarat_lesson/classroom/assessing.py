"""One learner's work, judged again from the questions and answers alone."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mean

from ..draw import audition
from ..game.house import HouseRules, written_house
from ..game.tableau import Cell
from ..teach.diagnosis import Diagnosis
from ..teach.exercises import EXERCISES, exercise_at, exercises_of
from ..teach.judging import Status, Stop, Verdict
from ..teach.mastery import Standing
from ..teach.progress import Progress, Tally
from ..teach.questions import UNREADABLE, Question
from ..teach.record import AUDITION, Answer, Event, Record
from ..teach.sitting import Sitting, sittings
from ..teach.skills import skills_at
from ..teach.spots import rules_written
from ..teach.syllabus import EXERCISE_PAGES, skills_of
from .collecting import Pile, same_name
from .roster import Person

OTHER_RULES = "work done under other house rules"
# Someone who knows a skill masters it well inside this many times the fewest possible answers.
STUCK_AFTER = 3


@dataclass(frozen=True)
class Scheme:
    """What counts. In a lesson, exercises passed and skills mastered weigh half each."""

    house: HouseRules
    lessons: tuple[str, ...] = ("1", "2", "3", "4", "5")
    programming: bool = False

    def __post_init__(self) -> None:
        if not self.lessons or not set(self.lessons) <= set(EXERCISE_PAGES):
            raise ValueError(f"Choose one or more lessons from 1 to {len(EXERCISE_PAGES)}.")

    def exercises(self, lesson: str) -> list[str]:
        return [e.number for e in exercises_of(lesson) if e.required or self.programming]

    def skills(self, lesson: str) -> list[str]:
        return [name for name in skills_of(lesson) if skills_at(self.house)[name].needed]


@dataclass
class Assessment:
    """`typed` is what was given for each exercise, as text. `notes` qualify the marks."""

    person: Person
    scheme: Scheme
    files: list[str]
    notes: list[str]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)
    solutions: list[str] = field(default_factory=list)
    samples: set[str] = field(default_factory=set)
    standings: dict[str, Standing] = field(default_factory=dict)
    diagnoses: list[Diagnosis] = field(default_factory=list)
    cells: dict[Cell, Tally] = field(default_factory=dict)
    auditions: list[Sitting] = field(default_factory=list)
    # Sat by other people, who shared this record.
    borrowed: list[Sitting] = field(default_factory=list)

    def passed(self, exercise: str) -> bool:
        return exercise in self.verdicts and self.verdicts[exercise].status == Status.PASSED

    def mastered(self, skill: str) -> bool:
        """At any time: practising on afterwards, and slipping, must never cost a mark."""
        return bool(self.standings[skill].shown_on)

    def mark(self, lesson: str) -> float:
        exercises, skills = self.scheme.exercises(lesson), self.scheme.skills(lesson)
        halves = (list(map(self.passed, exercises)), list(map(self.mastered, skills)))
        return 100 * mean(sum(half) / len(half) for half in halves if half)

    def begun(self, lesson: str) -> bool:
        tried = any(number in self.verdicts for number in self.scheme.exercises(lesson))
        return tried or any(self.standings[name].asked for name in self.scheme.skills(lesson))

    @property
    def total(self) -> float:
        return round(mean(map(self.mark, self.scheme.lessons)), 1)

    @property
    def status(self) -> str:
        return "; ".join(["graded", *dict.fromkeys(self.notes)])

    @property
    def wrong(self) -> dict[str, Verdict]:
        return {n: verdict for n, verdict in self.verdicts.items() if not self.passed(n)}

    @property
    def stuck(self) -> list[str]:
        """Where effort has not paid off, as against work that has not been begun."""
        drilling = [
            f"{standing.skill.title}, after {standing.asked} questions"
            for name, standing in self.standings.items()
            if not self.mastered(name)
            and standing.asked >= STUCK_AFTER * len(standing.skill.spots) * standing.skill.shows
        ]
        wrong = [f"Exercises {', '.join(self.wrong)}"] if len(self.wrong) > 2 else []
        return drilling + wrong


def assess(pile: Pile, scheme: Scheme, scratch: Path) -> Assessment:
    """Rebuild the learner's record in `scratch` with our own verdicts, and read it as they do."""
    work = Assessment(pile.person, scheme, [file.name for file in pile.files], list(pile.notes))
    answers: dict[Answer, None] = {}
    events: dict[Event, None] = {}
    for read in (file.read() for file in pile.files):
        answers |= dict.fromkeys(read.answers)
        events |= dict.fromkeys(read.events)
    in_order = sorted(events, key=lambda event: event.at)
    for event in in_order:
        checked = event.what == "checked" and event.subject in EXERCISES
        if checked and not work.passed(event.subject):
            _check_again(work, event)
    work.verdicts = {n: work.verdicts[n] for n in EXERCISES if n in work.verdicts}
    viewed = {event.subject for event in in_order if event.what == "solution"}
    work.solutions = [number for number in EXERCISES if number in viewed]

    record = Record(scratch)
    judged = _judge_again(work, sorted(answers, key=lambda answer: answer.at))
    record.add(*judged, *(event for event in in_order if event.what != "checked"))
    progress = Progress(record, scheme.house)
    work.standings, work.diagnoses = progress.practice.standings, progress.practice.diagnoses
    work.cells = progress.cells
    # One wrong answer fits many mistakes. Where practice has shown the cause, it stands alone.
    for number, verdict in work.wrong.items():
        named = (diagnosis.misconception for diagnosis in work.diagnoses)
        case = verdict.case if verdict.expected else None
        if cause := next((m for m in named if case and case.answer_by(m) == verdict.actual), None):
            work.verdicts[number] = replace(verdict, misconceptions=(cause,))
    _sit_again(work, sittings(record, scheme.house), sum(e.what == AUDITION for e in events))
    if record.trouble:
        raise ValueError(
            f"The temporary folder {scratch.parent} cannot be written. Is the disk full?"
        )
    scratch.unlink()
    return work


def _sit_again(work: Assessment, sat: list[Sitting], begun: int) -> None:
    house, shared = work.scheme.house, len({each.name.casefold() for each in sat}) > 1
    if len(sat) < begun:
        work.notes.append("an audition could not be read")
    for sitting in sat:
        try:
            audition.result(sitting)  # If it can be drawn, it is whole.
            if written_house(sitting.detail["house"]).but(name=house.name) != house:
                work.notes.append(OTHER_RULES)
        except UNREADABLE:
            work.notes.append("an audition could not be read")
            continue
        own = same_name(sitting.name, work.person.name)
        (work.borrowed if shared and not own else work.auditions).append(sitting)
        if not own:
            work.notes.append(f"holds an audition sat as “{sitting.name}”")


def _judge_again(work: Assessment, answers: Sequence[Answer]) -> list[Answer]:
    house, judged = work.scheme.house, []
    skills = skills_at(house)
    for answer in answers:
        if answer.skill == AUDITION:
            judged.append(answer)
            continue
        try:
            rules = skills[answer.skill].rules
            question = Question.about(answer.kind, answer.cards, house)
            judged.append(answer._replace(rules=rules, correct=answer.given == question.answer))
            if answer.rules != rules:
                work.notes.append(OTHER_RULES)
        except UNREADABLE:
            work.notes.append("some answers could not be read, and were left out")
    return judged


def _check_again(work: Assessment, event: Event) -> None:
    house, detail = work.scheme.house, json.loads(event.detail)
    exercise = exercise_at(event.subject, house)
    # Code that crashed gave no answers, and neither does a hand-in that has been spoiled.
    verdict = Verdict(exercise, Status.WRONG, "It gave no answer that could be checked.")
    with suppress(*UNREADABLE, Stop):
        verdict = exercise.verdict([str(answer) for answer in detail["answers"]])
        if exercise.on_sample:
            work.samples.add(str(detail["answers"][-1]).casefold())
    work.verdicts[exercise.number] = replace(verdict, answers=())
    work.typed[exercise.number] = str(detail.get("given", ""))[:5000]
    with suppress(*UNREADABLE):
        theirs = written_house(detail.get("rules", "{}"))
        for skill in map(skills_at(house).__getitem__, skills_of(exercise.lesson)):
            if exercise.required and rules_written(theirs, *skill.depends_on) != skill.rules:
                work.notes.append(OTHER_RULES)
