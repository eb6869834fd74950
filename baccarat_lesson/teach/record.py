"""A learner's record: one SQLite file of everything answered. Progress is computed from it."""

import json
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"bacc")
AUDITION, GAVE_UP, ERASED = "audition", "gave up", "erased audition"
# The years 1970 to 2399. A row on any other day has been spoiled.
SOUND = "day BETWEEN 719163 AND 876216"
_IN_SPAN = "FROM answers NOT INDEXED WHERE id > ? AND id <= ?"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_TABLES = (
    "learner (id TEXT NOT NULL)",
    """answers (id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, day INTEGER NOT NULL,
        skill TEXT NOT NULL, spot TEXT NOT NULL, kind TEXT NOT NULL, cards TEXT NOT NULL,
        rules TEXT NOT NULL, given TEXT NOT NULL, correct INTEGER NOT NULL, seconds REAL,
        help TEXT NOT NULL, CHECK (typeof(day) = 'integer' AND typeof(seconds) != 'text'))""",
    """events (id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, what TEXT NOT NULL,
        subject TEXT NOT NULL, status TEXT NOT NULL, detail TEXT NOT NULL)""",
)


class RecordError(Exception):
    """The file is damaged or from a newer release. It has been left untouched."""


class Answer(NamedTuple):
    """A question as asked, and what the learner made of it. `day` is the local date's ordinal."""

    at: float
    day: int
    skill: str
    spot: str
    kind: str
    cards: str
    rules: str
    given: str
    correct: bool
    seconds: float | None
    help: str


def day_of(at: float) -> int:
    return date.fromtimestamp(at).toordinal()


class Event(NamedTuple):
    """A page "opened" or "finished", or an exercise "checked", or a "hint" or "solution",
    or the start of an "audition", or its end if the trainee "gave up"."""

    at: float
    what: str
    subject: str
    status: str
    detail: str


_EVENTS = f"SELECT {', '.join(Event._fields)} FROM events"


class Record:
    """Each row is committed before `add` returns, so what was shown outlives a killed kernel.

    When the file cannot be written, `trouble` says so; the rows wait and go in with the next one.
    """

    def __init__(self, path: str | Path, *, insist: bool = True) -> None:
        """Unless we `insist`, a file that cannot be used raises nothing, and reads as empty."""
        self.path = Path(path)
        self.trouble = ""
        self.failures = 0
        self._waiting: list[Answer | Event] = []
        self._examined = False
        (self._read if insist else self.select)("SELECT 1")

    @property
    def learner_id(self) -> str:
        return next((str(row[0]) for row in self.select("SELECT id FROM learner")), "")

    @property
    def has_work(self) -> bool:
        work = "SELECT 1 FROM answers UNION ALL SELECT 1 FROM events WHERE what != 'opened' LIMIT 1"
        return bool(self.select(work))

    @property
    def answers(self) -> list[Answer]:
        rows = self._read(f"SELECT {', '.join(Answer._fields)} FROM answers ORDER BY id")
        return list(map(Answer._make, rows))

    @property
    def events(self) -> list[Event]:
        return list(map(Event._make, self._read(f"{_EVENTS} ORDER BY id")))

    def happened(self, what: str) -> list[Event]:
        """The events of one kind, oldest first."""
        return list(map(Event._make, self.select(f"{_EVENTS} WHERE what = ? ORDER BY id", what)))

    def span(self) -> tuple[int, int]:
        """The ids of the oldest and the newest answer, or zeros."""
        ends = "SELECT (SELECT min(id) FROM answers), (SELECT max(id) FROM answers)"
        [(oldest, newest)] = self.select(ends) or [(0, 0)]
        return oldest or 0, newest or 0

    def history(self, span: tuple[int, int], skills: list[str]) -> list[Any]:
        """What mastery needs of each answer in these skills, after one id and up to another."""
        query = f"SELECT id, skill, rules, spot, correct, help != '', seconds, day {_IN_SPAN} "
        query += f"AND skill IN ({', '.join('?' * len(skills))}) AND {SOUND} ORDER BY id"
        return self.select(query, *span, *skills)

    def unaided(self, span: tuple[int, int], skill: str, rules: str, last: int) -> list[Any]:
        """What diagnosis needs of the `last` unaided answers in a skill, oldest first."""
        query = f"SELECT id, spot, kind, cards, given {_IN_SPAN} "
        query += "AND skill = ? AND rules = ? AND help = '' ORDER BY id DESC LIMIT ?"
        return self.select(query, *span, skill, rules, last)[::-1]

    def select(self, query: str, *values: object) -> list[Any]:
        """The rows of a query. If the file has gone bad there are none, and `trouble` says why."""
        with suppress(RecordError):
            return self._read(query, *values)
        return []

    def _read(self, query: str, *values: object) -> list[Any]:
        with suppress(sqlite3.Error, OSError), self._open() as file:
            return file.execute(query, values).fetchall()
        return []

    def add(self, *rows: Answer | Event) -> list[int]:
        """Store rows. Returns the ids of the answers that went in."""
        self._waiting += rows
        with suppress(sqlite3.Error, OSError, RecordError):
            with self._open() as file:
                ids = [(_insert(file, waiting), waiting) for waiting in self._waiting]
            self._waiting, self.trouble = [], ""
            return [number for number, saved in ids if isinstance(saved, Answer)]
        return []

    def note(self, what: str, subject: str, status: str = "", **detail: object) -> None:
        """Store an event. A check that repeats the last one is not stored again."""
        text = json.dumps(detail)
        last = "SELECT status, detail FROM events WHERE what = ? AND subject = ? ORDER BY id DESC"
        if what != "checked" or self.select(f"{last} LIMIT 1", what, subject) != [(status, text)]:
            self.add(Event(time.time(), what, subject, status, text))

    def erase(self) -> None:
        """Forget all but how many auditions were sat. The caller asks the learner first."""
        with suppress(sqlite3.Error, OSError, RecordError), self._open() as file:
            file.execute("PRAGMA secure_delete = ON")
            file.execute("DELETE FROM answers")
            file.execute("DELETE FROM events WHERE what NOT IN (?, ?)", (AUDITION, ERASED))
            file.execute("UPDATE events SET what = ?, status = '', detail = '{}'", (ERASED,))
            self._waiting = []

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        # One connection for each use: it then suits any thread, and no lock is left held.
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as file:
                self._recognise(file)
                with file:
                    yield file
        except UnicodeDecodeError:  # SQLite has quoted damaged text in its own message.
            self.failures += 1
            raise self._damaged() from None
        except RecordError as error:
            self.failures += 1
            self.trouble = str(error)
            raise
        except (sqlite3.Error, OSError) as error:
            self.failures += 1
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self._damaged() from None
            self.trouble = (
                f"Your answers are not being saved: {self.path} cannot be written ({error}). "
                "You can carry on. Check that the disk has room, that the folder is writable, "
                "and that no other program has the file open."
            )
            raise

    def _recognise(self, file: sqlite3.Connection) -> None:
        identity = "SELECT *, (SELECT count(*) FROM sqlite_master) "
        identity += "FROM pragma_application_id, pragma_user_version"
        if file.execute(identity).fetchone() == (0, 0, 0):
            with file:
                file.execute("BEGIN IMMEDIATE")
                # Another notebook may have got here first.
                if file.execute(identity).fetchone() == (0, 0, 0):
                    _create(file)
        application, version, _ = file.execute(identity).fetchone()
        if application != APPLICATION_ID:
            raise self._damaged()
        if version > FORMAT:
            raise RecordError(
                f"Your answers are not being saved: {self.path} was written by a newer release of "
                "the course. It has been left untouched. Update the course to carry on with it."
            )
        if not self._examined:
            file.execute("SELECT 1 FROM learner, answers, events LIMIT 0")
            if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged()
            self._examined = True

    def _damaged(self) -> RecordError:
        self.trouble = (
            f"Your answers are not being saved: {self.path} is damaged, or is not a record. It has "
            "been left untouched. Put a backup in its place, or rename it to start a new record."
        )
        return RecordError(self.trouble)


@cache
def shared_record(path: Path) -> Record:
    """One Record for all of a page, so that its trouble and its waiting rows are shared."""
    return Record(path, insist=False)


def _create(file: sqlite3.Connection) -> None:
    for table in _TABLES:
        file.execute(f"CREATE TABLE {table}")
    file.execute("CREATE INDEX answers_by_spot ON answers (skill, spot)")
    file.execute("INSERT INTO learner VALUES (?)", (str(uuid.uuid4()),))
    file.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    file.execute(f"PRAGMA user_version = {FORMAT}")


def _insert(file: sqlite3.Connection, row: Answer | Event) -> int:
    table = "answers" if isinstance(row, Answer) else "events"
    columns, blanks = ", ".join(row._fields), ", ".join("?" * len(row))
    return file.execute(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", row).lastrowid or 0
