"""`baccarat-lesson check`: run an exercise notebook through nbval and mark each exercise.

The count of green cells proves nothing, so marks come from what `check` itself reports, held
against the list of exercises that the notebook should have. This module is also the pytest
plugin, in the child process, that reports cells which fail or time out.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

import baccarat_lesson

from .notebooks import read_notebook
from .places import RECORD_VARIABLE
from .teach.checking import VERDICTS_VARIABLE, checked_in, report
from .teach.exercises import EXERCISES, exercises_of
from .teach.judging import Status

MOST_AT_ONCE = 15
# It is only for the eye, and would load the widget libraries in every kernel.
_BANNER = re.compile(r'from baccarat_lesson import [\w, ]+\n+Banner\("[\w ]+"\)\s*')
# Of several verdicts on one exercise the worst stands, so that a copied cell cannot hide a miss.
_WORST_FIRST = (Status.WRONG, Status.TIMED_OUT, Status.PASSED, Status.NOT_ATTEMPTED)


@dataclass(frozen=True)
class Mark:
    exercise: str
    status: Status
    says: str = ""
    detail: dict[str, Any] = field(default_factory=dict)

    @property
    def required(self) -> bool:
        return EXERCISES[self.exercise].required

    @property
    def acceptable(self) -> bool:
        skipped = self.status == Status.NOT_ATTEMPTED and not self.required
        return self.status == Status.PASSED or skipped


def mark_all(paths: Sequence[Path], timeout: float) -> Iterator[list[Mark] | ValueError]:
    """Each notebook's marks, in order, or why it has none.

    Each has a kernel of its own. Starting pytest takes longer, so one serves a whole batch.
    """
    workers = (os.cpu_count() or 1) + 1
    size = min(MOST_AT_ONCE, len(paths) // workers or 1)
    batches = [paths[start : start + size] for start in range(0, len(paths), size)]
    with ThreadPoolExecutor(workers) as pool:
        for marked in pool.map(partial(_mark_batch, timeout), batches):
            yield from marked


def _mark_batch(timeout: float, paths: Sequence[Path]) -> list[list[Mark] | ValueError]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copies: list[_Copy | ValueError] = []
        for place, path in enumerate(paths):
            try:
                copies.append(_Copy(path, Path(scratch) / str(place)))
            except ValueError as error:
                copies.append(error)
        # If one notebook stops the run, those after it are run afresh.
        while waiting := [c.folder for c in copies if isinstance(c, _Copy) and not c.begun]:
            _run(waiting, timeout)
        return [copy.marks() if isinstance(copy, _Copy) else copy for copy in copies]


class _Copy:
    """A notebook's code in a folder of its own, with nothing left that can switch a cell off."""

    def __init__(self, path: Path, folder: Path) -> None:
        notebook, self.folder = read_notebook(path), folder
        self._named = {number for source in notebook.code for number in checked_in(source)}
        lessons = {number.split(".")[0] for number in self._named}
        if notebook.page.startswith("exercises "):
            lessons = {notebook.page.removeprefix("exercises ")}
        self._expected = [e.number for lesson in sorted(lessons) for e in exercises_of(lesson)]
        if not self._expected:
            raise ValueError("This notebook holds none of the course's exercises.")
        setup = f"import os; os.environ[{VERDICTS_VARIABLE!r}] = {str(folder / 'verdicts')!r}"
        run = [source for source in notebook.code if not _BANNER.fullmatch(source)]
        # A learner's own kernel starts with all of the package's names. This loads those used.
        used = {"check", *re.findall(r"\w+", " ".join(run))} & set(dir(baccarat_lesson))
        sources = [f"{setup}\nfrom baccarat_lesson import {', '.join(used)}"]
        sources += (re.sub(r"#[#\s]*NBVAL_", "# nbval ", source) for source in run)
        blank: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
        cells = [blank | {"cell_type": "code", "source": source} for source in sources]
        copy = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        folder.mkdir()
        (folder / "copy.ipynb").write_text(json.dumps(copy), encoding="utf-8")

    @property
    def begun(self) -> bool:
        return (self.folder / "verdicts").exists()

    def marks(self) -> list[Mark]:
        lines = (self.folder / "verdicts").read_text(encoding="utf-8").split("\n")[:-1]
        marks = [Mark(n, Status(status), *rest) for n, status, *rest in map(json.loads, lines)]

        def worst(number: str) -> Mark:
            absent = Mark(number, Status.NOT_ATTEMPTED, "Its check is missing from the notebook.")
            if number in self._named and not (self.folder / "finished").exists():
                absent = Mark(number, Status.TIMED_OUT, "The notebook stopped before reaching it.")
            given = (each for each in marks if each.exercise == number)
            return min(given, key=lambda each: _WORST_FIRST.index(each.status), default=absent)

        return list(map(worst, self._expected))


def _run(folders: list[Path], timeout: float) -> None:
    """Run copies under nbval, until they are done or one takes too long."""
    (scratch := folders[0].parent).joinpath("pytest.ini").touch()
    (folders[0] / "verdicts").touch()
    command = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "-p", __name__]
    command += ["--nbval-lax", "--nbval-current-env", f"--nbval-cell-timeout={timeout}"]
    command += [f"{folder.name}/copy.ipynb" for folder in folders]
    environment = os.environ | {
        RECORD_VARIABLE: str(scratch / "unused.sqlite"),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "--tb=no --assert=plain",
    }
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    child, began = psutil.Popen(command, cwd=scratch, env=environment, **quiet), dict[int, float]()
    try:
        while child.poll() is None:
            begun = sum((folder / "verdicts").exists() for folder in folders)
            if time.monotonic() > began.setdefault(begun, time.monotonic()) + 30 + 5 * timeout:
                break
            time.sleep(0.05)
    finally:
        with suppress(psutil.Error):
            for process in [*child.children(recursive=True), child]:
                with suppress(psutil.Error):
                    process.kill()


def find_page(usual: Path, page: str) -> Path:
    """A page's notebook: under its usual name, or renamed within the same folder."""
    for path in () if usual.exists() else sorted(usual.parent.glob("*.ipynb")):
        with suppress(ValueError):
            if read_notebook(path).page == page:
                return path
    return usual


def pytest_runtest_logstart(location: tuple[str, ...]) -> None:
    Path(location[0]).with_name("verdicts").touch()


def pytest_runtest_teardown(item: Any, nextitem: Any) -> None:
    if nextitem is None or nextitem.parent is not item.parent:
        item.path.with_name("finished").touch()
        # Asking a kernel to stop takes a third as long as starting it, and it has nothing to save.
        with suppress(AttributeError):
            item.parent.kernel.km.shutdown_kernel(now=True)


def pytest_runtest_makereport(item: Any, call: Any) -> None:
    if call.when != "call" or call.excinfo is None:
        return
    errors = [out for out in item.test_outputs or () if out.output_type == "error"]
    if errors and errors[0].ename != "KeyboardInterrupt":
        status, says = Status.WRONG, f"Its cell stopped with {errors[0].ename}: {errors[0].evalue}"
    else:
        status, says = Status.TIMED_OUT, "Its cell, or one before it, did not finish."
    for number in checked_in(item.cell.source):
        report(item.path.with_name("verdicts"), number, status, says[:300], {})
