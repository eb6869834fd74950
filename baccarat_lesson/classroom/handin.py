"""The hand-in: one JSON file of what a learner was asked and what they answered. No verdicts."""

import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from ..teach.judging import Status
from ..teach.record import AUDITION, ERASED, GAVE_UP, Answer, Event, Record, day_of

FORMAT = 1
LARGEST, MOST_ROWS, LONGEST_NAME = 30_000_000, 200_000, 100
_ANSWER = ("at", "day", "skill", "spot", "kind", "cards", "rules", "given", "seconds", "help")
# Dates that every system can show.
_EARLIEST, _LATEST = 10**9, 10**10
_Time = Annotated[float, Meta(gt=_EARLIEST, lt=_LATEST)]
_Day = Annotated[int, Meta(ge=day_of(_EARLIEST), lt=day_of(_LATEST))]
_Seconds = Annotated[float, Meta(ge=0, lt=_LATEST)]
_Name = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=r"[^\s\0-\x1f]")]
_Rows = Meta(max_length=MOST_ROWS)


class _Written(Struct):
    """The file's shape. An answer has the fields in _ANSWER, and an event those of an Event."""

    format: Literal[1]
    learner: _Name
    name: _Name
    id: Annotated[str, Meta(max_length=LONGEST_NAME)]
    made: _Time
    answers: Annotated[
        list[tuple[_Time, _Day, str, str, str, str, str, str, _Seconds | None, str]], _Rows
    ]
    events: Annotated[list[tuple[_Time, str, str, str, dict[str, Any]]], _Rows]


@dataclass(frozen=True)
class HandIn:
    """`learner` is the record's random id. `answers` are not yet judged: each says it is wrong."""

    learner: str
    name: str
    id: str
    made: float
    answers: list[Answer]
    events: list[Event]

    @property
    def holds(self) -> list[str]:
        """What is in it, in the learner's terms."""

        def count(what: str) -> int:
            return len({event.subject for event in self.events if event.what == what})

        practised = sum(answer.skill != AUDITION for answer in self.answers)
        return [
            f"Your name: {self.name}" + (f", and your ID: {self.id}" if self.id else ""),
            f"Answers in lessons and practice, with their times and any help used: {practised:,}",
            f"Exercises, each with your best answer or code: {count('checked')}",
            f"Exercises whose solution you viewed: {count('solution')}",
            f"Auditions: {count(AUDITION)}",
        ]


def file_name(name: str, ending: str) -> str:
    """A name that is safe on any system. Joined to the ending, it cannot be a Windows device."""
    words = "-".join(re.findall(r"[^\W_]+", name))[:40]
    return f"{words or 'learner'}-{ending}"


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"[\0-\x1f]", " ", text).split())


def write(record: Record, name: str, own_id: str = "") -> bytes:
    name, own_id = _tidy(name), _tidy(own_id)
    if not name:
        raise ValueError("A hand-in needs your name.")
    if max(len(name), len(own_id)) > LONGEST_NAME:
        raise ValueError(f"A name or an ID may have at most {LONGEST_NAME} characters.")
    failures, answers, events = record.failures, record.answers, record.events
    if record.failures > failures:
        raise ValueError(f"{record.path} cannot be read just now, so nothing was handed in.")
    kept = ("checked", "solution", AUDITION, ERASED, GAVE_UP)
    # Of an exercise's checks, the last that passed is kept, or else simply the last.
    events.sort(key=lambda event: event.status == Status.PASSED)
    latest = {(event.what, event.subject): event for event in events if event.what in kept}
    content = {
        "baccarat_lesson": "hand-in",
        "format": FORMAT,
        "learner": record.learner_id,
        "name": name,
        "id": own_id,
        "made": time.time(),
        "answers": [[getattr(answer, field) for field in _ANSWER] for answer in answers],
        "events": [
            [e.at, e.what, e.subject, e.status if e.what == AUDITION else "", _detail(e)]
            for e in latest.values()
        ],
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _detail(event: Event) -> object:
    """A row that the disk has spoiled is handed in empty, and the rest still count."""
    with suppress(ValueError, TypeError):
        return dict(json.loads(event.detail))
    return {}


def read(content: bytes) -> HandIn:
    """Raises ValueError, in a teacher's words, for anything that is not a whole hand-in."""
    if len(content) > LARGEST:
        raise ValueError(f"It is over the limit of {LARGEST // 10**6} MB.")
    try:
        data = json.loads(content)
    except RecursionError:
        raise ValueError("It is nested far too deeply to be a hand-in.") from None
    except ValueError:
        begun = b'"hand-in"' in content[:100]
        cause = "It is cut short or damaged." if begun else "It is not a hand-in."
        raise ValueError(cause if content else "It is empty.") from None
    if not isinstance(data, dict) or data.get("baccarat_lesson") != "hand-in":
        if isinstance(data, dict) and "cells" in data:
            raise ValueError("It is a notebook. Ask for the file from the Progress page instead.")
        raise ValueError("It is not a hand-in.")
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise ValueError("It is from a newer release of the course. Update yours to grade it.")
    try:
        file = msgspec.convert(data, _Written)
        # Half of a surrogate pair is legal in JSON, but can be neither stored nor shown.
        msgspec.json.encode(file)
        events = [Event(*event[:4], json.dumps(event[4])) for event in file.events]
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"It is damaged or has been edited, so ask for a new one. ({error})"
        ) from None
    answers = [Answer(*row[:8], False, *row[8:]) for row in file.answers]
    return HandIn(file.learner, _tidy(file.name), _tidy(file.id), file.made, answers, events)
