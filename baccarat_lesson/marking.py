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
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import psutil

from .places import RECORD_VARIABLE
from .teach.checking import VERDICTS_VARIABLE, checked_in, report
from .teach.exercises import EXERCISES, exercises_of
from .teach.judging import Status

LARGEST_NOTEBOOK = 20_000_000
MOST_CELLS = 500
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
    """Each notebook's marks, in order, or why it has none. They are run side by side."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for marking in [pool.submit(mark, path, timeout) for path in paths]:
            try:
                yield marking.result()
            except ValueError as error:
                yield error


def mark(path: Path, timeout: float) -> list[Mark]:
    """A mark for every exercise. Raises ValueError for a file that is no exercise notebook."""
    sources, page = _read(path)
    named = {number for source in sources for number in checked_in(source)}
    lessons = {number.split(".")[0] for number in named}
    if page.startswith("exercises "):
        lessons = {page.removeprefix("exercises ")}
    expected = [exercise.number for lesson in sorted(lessons) for exercise in exercises_of(lesson)]
    if not expected:
        raise ValueError("This notebook holds none of the course's exercises.")
    lines, finished = _run(sources, timeout)
    marks = [Mark(status=Status(line.pop("status")), **line) for line in lines]

    def worst(number: str) -> Mark:
        absent = Mark(number, Status.NOT_ATTEMPTED, "Its check is missing from the notebook.")
        if number in named and not finished:
            absent = Mark(number, Status.TIMED_OUT, "The notebook stopped before reaching it.")
        given = (each for each in marks if each.exercise == number)
        return min(given, key=lambda each: _WORST_FIRST.index(each.status), default=absent)

    return list(map(worst, expected))


def find_page(usual: Path, page: str) -> Path:
    """A page's notebook: under its usual name, or renamed within the same folder."""
    for path in () if usual.exists() else sorted(usual.parent.glob("*.ipynb")):
        with suppress(ValueError):
            if _read(path)[1] == page:
                return path
    return usual


def _read(path: Path) -> tuple[list[str], str]:
    """The code cells of a notebook, and the page of the course that it says it is."""
    try:
        if path.stat().st_size > LARGEST_NOTEBOOK:
            raise OSError(0, f"it is over the limit of {LARGEST_NOTEBOOK // 10**6} MB")
        notebook = json.loads(path.read_bytes())
        sources = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
        page = str(notebook.get("metadata", {}).get("baccarat_lesson", {}).get("page", ""))
    except OSError as error:
        raise ValueError(f"This file cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("This is not a Jupyter notebook, or it is damaged.") from None
    if len(sources) > MOST_CELLS:
        raise ValueError(f"This notebook has over {MOST_CELLS} code cells, which is the limit.")
    return sources, page


def _run(sources: Iterable[str], timeout: float) -> tuple[list[dict[str, Any]], bool]:
    """Run a copy under nbval: the lines reported, and whether it ran to its end in time."""
    # The copy has no tags, and no comment that nbval obeys, so nothing can switch a cell off.
    cells = [re.sub(r"#[#\s]*NBVAL_", "# nbval ", source) for source in sources]
    cells.insert(0, "from baccarat_lesson import *")
    copy = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        nbformat.write(copy, folder / "copy.ipynb")
        (folder / "pytest.ini").touch()
        (verdicts := folder / "verdicts.jsonl").touch()
        command = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "-p", __name__]
        command += ["--nbval-lax", "--nbval-current-env", f"--nbval-cell-timeout={timeout}"]
        environment = os.environ | {
            VERDICTS_VARIABLE: str(verdicts),
            RECORD_VARIABLE: str(folder / "unused.sqlite"),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_ADDOPTS": "--tb=no --assert=plain copy.ipynb",
        }
        quiet = subprocess.DEVNULL
        child = psutil.Popen(
            command, cwd=folder, env=environment, stdin=quiet, stdout=quiet, stderr=quiet
        )
        try:
            finished = child.wait(30 + 5 * timeout) in (0, 1)
        except psutil.TimeoutExpired:
            finished = False
        finally:
            with suppress(psutil.Error):
                for process in [*child.children(recursive=True), child]:
                    process.kill()
        lines = verdicts.read_text(encoding="utf-8").split("\n")[:-1]
    return list(map(json.loads, lines)), finished


def pytest_runtest_makereport(item: Any, call: Any) -> None:
    if call.when != "call" or call.excinfo is None:
        return
    errors = [out for out in item.test_outputs or () if out.output_type == "error"]
    if errors and errors[0].ename != "KeyboardInterrupt":
        status, says = Status.WRONG, f"Its cell stopped with {errors[0].ename}: {errors[0].evalue}"
    else:
        status, says = Status.TIMED_OUT, "Its cell, or one before it, did not finish."
    for number in checked_in(item.cell.source):
        report(exercise=number, status=status, says=says[:300])
