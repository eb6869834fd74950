"""Writing a folder of results, without overwriting anything that is not ours."""

import json
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..places import digest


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


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
