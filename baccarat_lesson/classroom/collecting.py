"""From a heap of files to one pile for each learner. Files are known by content, not by name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO, FileIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZipFile

from . import handin
from .handin import HandIn
from .roster import Person, name_words

MOST_FILES, MOST_UNPACKED = 5_000, 2_000_000_000


class File(NamedTuple):
    """It is opened anew for each reading, so that a whole school is never in memory at once."""

    name: str
    open: Callable[[], IO[bytes]]

    def read(self) -> HandIn:
        try:
            with self.open() as file:
                content = file.read(handin.LARGEST + 1)
        except Exception as error:  # zipfile lets through whatever its decompressors raise.
            cause = getattr(error, "strerror", "") or "the ZIP is damaged or locked"
            raise ValueError(f"It cannot be read: {cause}.") from None
        return handin.read(content)


@dataclass(eq=False)
class Pile:
    """One learner's hand-ins. `person` is as the latest of them gives it."""

    person: Person
    files: list[File] = field(default_factory=list)
    records: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def takes(self, person: Person, record: str) -> bool:
        """One record may be two people's, and one person may have worked on two computers."""
        alike = same_name(person.name, self.person.name)
        # An ID and an email may both be one person's.
        if person.id and self.person.id and ("@" in person.id) == ("@" in self.person.id):
            same_id = person.id.casefold() == self.person.id.casefold()
            return same_id and (alike or record in self.records)
        return alike and record in self.records


def same_name(one: str, other: str) -> bool:
    """Is one the other, or the other cut short? "Ana" may be "Ana Silva"; "Ana Reis" is not."""
    shorter, longer = sorted((set(name_words(one)), set(name_words(other))), key=len)
    return shorter <= longer


def unpacked(file: File) -> Iterator[File]:
    """A ZIP's members, or else the file itself."""
    try:
        with file.open() as opened:
            # An .xlsx or .docx is a ZIP too, but its parts are nobody's hand-in.
            packed = opened.read(4) == b"PK\3\4"
        archive = ZipFile(file.open()) if packed else None
    except Exception:  # Reading it as a hand-in will report it.
        archive = None
    if archive is None or "[Content_Types].xml" in archive.namelist():
        yield file
        return
    size = sum(min(member.file_size, handin.LARGEST) for member in archive.filelist)
    if size > MOST_UNPACKED or len(archive.filelist) > MOST_FILES:
        yield unreadable(file.name, f"it holds over {MOST_FILES:,} files, or over 2 GB")
        return
    for member in archive.filelist:
        if not member.is_dir() and not _litter(PurePosixPath(member.filename).parts):
            yield File(f"{file.name}/{member.filename}", partial(archive.open, member))


def unreadable(name: str, cause: str) -> File:
    def refuse() -> IO[bytes]:
        raise OSError(0, cause)

    return File(name, refuse)


def uploaded(name: str, content: bytes) -> File:
    return File(name, partial(BytesIO, content))


def _litter(parts: Iterable[str]) -> bool:
    return any(re.fullmatch(r"\.[^.].*|__MACOSX|Thumbs\.db|desktop\.ini", part) for part in parts)


def files_in(path: Path, but: Iterable[Path] = ()) -> Iterator[File]:
    """Every file under a folder, other than those in `but`; or the one file."""
    if not path.exists():
        raise ValueError(f"There is no folder or file called {path}.")
    skipped = [each.resolve() for each in but]
    for each in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = each.relative_to(path) if path.is_dir() else Path(each.name)
        wanted = not _litter(name.parts) and not any(map(each.resolve().is_relative_to, skipped))
        if wanted and each.is_file():
            yield File(name.as_posix(), partial(FileIO, each))


def collect(files: Iterable[File]) -> tuple[list[Pile], list[tuple[str, str]]]:
    """A pile for each learner, in order of name; and each other file with what is wrong with it."""
    found: list[tuple[float, str, Person, File]] = []
    refused: list[tuple[str, str]] = []
    listed = list(islice(files, MOST_FILES + 1))
    if len(listed) > MOST_FILES:
        raise ValueError(f"There are over {MOST_FILES:,} files. Is it the right folder?")
    for file in (member for each in listed for member in unpacked(each)):
        try:
            read = file.read()
            found.append((read.made, read.learner, Person(read.name, read.id), file))
        except ValueError as cause:
            refused.append((file.name, str(cause)))
    piles: list[Pile] = []
    near: dict[str, list[Pile]] = defaultdict(list)
    for _, record, person, file in sorted(found, key=lambda each: -each[0]):
        keys = [record, *filter(None, [person.id.casefold()])]
        pile = next((p for key in keys for p in near[key] if p.takes(person, record)), None)
        if pile is None:
            pile = Pile(person)
            piles.append(pile)
            for other in near[record]:
                other.notes.append(f"made from the same record as {person.name}'s")
                pile.notes.append(f"made from the same record as {other.person.name}'s")
        pile.person = pile.person._replace(id=pile.person.id or person.id)
        pile.files.append(file)
        pile.records.add(record)
        for key in keys:
            if pile not in near[key]:
                near[key].append(pile)
    return sorted(piles, key=lambda pile: (name_words(pile.person.name), pile.person.id)), refused
