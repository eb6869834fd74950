"""The hand-in: one JSON file of what a learner was asked and what they answered. No verdicts."""

import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from ..teach.judging import Status
from ..teach.record import AUDITION, ERASED, GAVE_UP, Answer, Event, Record

FORMAT = 1
LARGEST, MOST_ROWS, LONGEST_NAME = 30_000_000, 200_000, 100
_ANSWER = ("at", "day", "skill", "spot", "kind", "cards", "rules", "given", "seconds", "help")
_NUMBER, _TEXT = (int, float), (str,)
_SHAPES = {
    "answers": (_NUMBER, (int,), *[_TEXT] * 6, (*_NUMBER, type(None)), _TEXT),
    "events": (_NUMBER, _TEXT, _TEXT, _TEXT, (dict,)),
}
# Dates that every system can show.
_EARLIEST, _LATEST = 10**9, 10**10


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


def write(record: Record, name: str, own_id: str = "") -> bytes:
    name, own_id = (" ".join(text.split()) for text in (name, own_id))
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
        return _checked(data)
    except (TypeError, KeyError, RecursionError):
        raise ValueError(
            "It is damaged or has been edited: a part is missing or malformed."
        ) from None
    except ValueError as error:
        raise ValueError(f"It is damaged or has been edited: {error}.") from None


def _checked(data: dict[str, Any]) -> HandIn:
    for part, shape in _SHAPES.items():
        if type(data[part]) is not list or len(data[part]) > MOST_ROWS:
            raise ValueError(f"its {part} are not a list of at most {MOST_ROWS:,}")
        for row in data[part]:
            typed = type(row) is list and len(row) == len(shape)
            if not (typed and all(map(isinstance, row, shape)) and _EARLIEST < row[0] < _LATEST):
                raise ValueError(f"one of its {part} is malformed")
    texts = data["learner"], data["name"], data["id"]
    if not all(type(text) is str and len(text) <= LONGEST_NAME for text in texts) or not all(
        map(str.strip, texts[:2])
    ):
        raise ValueError("it does not say whose it is")
    if data["format"] != FORMAT or not _EARLIEST < data["made"] < _LATEST:
        raise ValueError("its heading is malformed")
    # Half of a surrogate pair is legal in JSON, but can be neither stored nor shown.
    json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    days = range(date.fromtimestamp(_EARLIEST).toordinal(), date.fromtimestamp(_LATEST).toordinal())
    if not all(row[1] in days and 0 <= (row[8] or 0) < _LATEST for row in data["answers"]):
        raise ValueError("one of its answers has an impossible time")
    answers = [Answer._make((*row[:8], False, *row[8:])) for row in data["answers"]]
    events = [Event._make((*row[:4], json.dumps(row[4]))) for row in data["events"]]
    learner, name, own_id = (" ".join(re.sub(r"[\0-\x1f]", " ", text).split()) for text in texts)
    return HandIn(learner, name, own_id, data["made"], answers, events)
