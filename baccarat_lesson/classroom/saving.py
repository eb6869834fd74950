"""Writing results: as CSV, as a ZIP, or into a folder without overwriting what is not ours."""

import csv
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..places import digest

# Numbers, Moodle's "-" for no mark and Canvas's ="quoted text" are harmless, and must not change.
_FORMULA = re.compile(r'(?![-+]?[\d.,]*%?\Z|="[^"]*"\Z)\s*[-=+@]')


def save(files: dict[str, bytes], folder: Path, command: str) -> list[Path]:
    """Replace what `command` last wrote here, and return the files removed as out of date.

    A file that has been edited since is not ours.
    """
    if folder.is_file():
        raise ValueError(f"--out needs a folder, and {folder} is a file.")
    manifest, written = folder / f".{command}.json", {}
    with suppress(FileNotFoundError, ValueError, TypeError):
        written = dict(json.loads(manifest.read_bytes()))
    there = (path for name in {*files, *written} if (path := folder / name).is_file())
    known = set(map(str, written.values()))
    ours = {path: digest(path.read_bytes()) in known for path in there}
    if theirs := [str(folder / name) for name in files if not ours.get(folder / name, True)]:
        raise ValueError(
            f"Nothing was written, because {theirs[0]} is not as {command} left it, and may hold "
            "your work. Move it, or choose another folder with --out."
        )
    folder.mkdir(parents=True, exist_ok=True)
    digests = {name: digest(content) for name, content in files.items()}
    # Until every file is written, both versions are ours: Excel may be holding one open.
    halfway = {f"old {place}": old for place, old in enumerate(known)}
    manifest.write_text(json.dumps(written | digests | halfway), encoding="utf-8")
    # Stale files go first: where case is ignored, one may be the same file as a new one.
    stale = ours.keys() - {folder / name for name in files}
    removed = [p for p in sorted(stale) if ours[p] and p.resolve().is_relative_to(folder.resolve())]
    for path in removed:
        path.unlink(missing_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    manifest.write_text(json.dumps(digests), encoding="utf-8")
    return removed


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe not to run a formula."""
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
