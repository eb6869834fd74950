"""Laying the course out in a learner's folder, without ever overwriting their work."""

import json
import re
import unicodedata
from contextlib import closing
from datetime import datetime
from html import escape
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from .notebooks import read_notebook
from .places import GUEST, MANIFEST, MATERIAL, OLD_COPIES, Learner, digest
from .teach.syllabus import PAGES

_NAME = re.compile(r"[^\x00-\x1f<>:\"/\\|?*#%.][^\x00-\x1f<>:\"/\\|?*#%]{0,39}(?<!\.)")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def lay_out(learner: Learner) -> list[str]:
    """Bring a folder up to this release. Returns anything that the learner should be told."""
    learner.folder.mkdir(parents=True, exist_ok=True)
    laid, notes = _manifest(learner), []
    before = dict(laid)
    # A signature holds on one computer only, so on another the untouched pages are laid anew.
    with closing(NotebookNotary()) as notary:
        signer = notary.secret
    for page in PAGES.values():
        shipped, own = MATERIAL / page.path, learner.folder / page.path
        release, cells = laid.get(page.path, (None, None))
        latest = digest(signer + shipped.read_bytes())
        newer = release != latest
        if not own.exists():
            _copy(shipped, own, learner)
        elif (theirs := _cells(own)) is None:
            notes.append(f'{own} is damaged. To replace it, run: baccarat-lesson reset "{own}"')
            continue
        elif newer and theirs == cells:
            _copy(shipped, own, learner)
        elif newer and _cells(shipped) not in (cells, theirs):
            beside = _free(own.with_stem(f"{own.stem} (new)"))
            _copy(shipped, beside, learner)
            notes.append(
                f"You have worked in {own}, so its new version is beside it: {beside.name}"
            )
        if newer:
            laid[page.path] = (latest, _cells(shipped))
    if laid != before:
        _write(learner.folder / MANIFEST, json.dumps(laid, indent=1))
    return notes


def reset(learner: Learner, name: str) -> Path:
    """Put a fresh copy of one page in place. Returns where the old copy went."""
    learner.must_exist()
    wanted = name.replace("\\", "/").lower().removesuffix(".ipynb")
    paths = [page.path for page in PAGES.values()]
    matches = [path for path in paths if f"/{path}".removesuffix(".ipynb").endswith(f"/{wanted}")]
    if len(matches) != 1:
        listed = "\n  ".join(matches or paths)
        raise ValueError(f"“{name}” does not name one page. Choose from:\n  {listed}")
    own = learner.folder / matches[0]
    kept = f"{own.parent.name} {own.stem} {datetime.now():%Y-%m-%d %H.%M}.ipynb"
    old = _free(learner.folder / OLD_COPIES / kept)
    if own.exists():
        old.parent.mkdir(exist_ok=True)
        own.rename(old)
    lay_out(learner)
    return old


def enrol(course: Learner, typed: str) -> Learner:
    """The learner with this name, who is given a folder if they are new."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise ValueError(
            "A name needs 1 to 40 characters, and must do as a folder's name: none of "
            '< > : " / \\ | ? * # %, and no full stop at either end.'
        )
    known = {unicodedata.normalize("NFC", each.name).casefold(): each for each in course.everyone()}
    if name.casefold() in known:
        return known[name.casefold()]
    learner = Learner(course.course / "learners" / name)
    lay_out(learner)
    return learner


def _manifest(learner: Learner) -> dict[str, tuple[str | None, str | None]]:
    """For each page, digests of the file and of the cells that we last laid out."""
    try:
        laid = json.loads((learner.folder / MANIFEST).read_text(encoding="utf-8"))
        return {path: (release, cells) for path, (release, cells) in laid.items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        # Without it every changed page counts as the learner's work, which is the safe reading.
        return {}


def _cells(path: Path) -> str | None:
    """A digest of what is written in a notebook; running it changes nothing. None if damaged."""
    try:
        sources = read_notebook(path).sources
    except ValueError:
        return None
    return digest(json.dumps([source for source in sources if source.strip()]).encode())


def _free(path: Path) -> Path:
    candidate, count = path, 1
    while candidate.exists():
        count += 1
        candidate = path.with_stem(f"{path.stem} {count}")
    return candidate


def _write(path: Path, text: str) -> None:
    """Whole or not at all, even on a full disk."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def _copy(shipped: Path, own: Path, learner: Learner) -> None:
    notebook = nbformat.read(shipped, as_version=4)
    # The banner is the first code cell. It must show whose page this is before anything runs.
    banner = next(cell for cell in notebook.cells if cell.cell_type == "code").outputs[0].data
    banner["text/html"] = banner["text/html"].replace(GUEST, escape(learner.name))
    _write(own, nbformat.writes(notebook))
    # JupyterLab asks before it obeys a button in a notebook that is not signed as trusted.
    with NotebookNotary() as notary:
        notary.sign(notebook)
