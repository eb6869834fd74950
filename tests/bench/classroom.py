"""Grading a simulated class, against nbgrader in the same run."""

import json
import shutil
import subprocess
import sys
import time
import uuid
from functools import partial
from pathlib import Path

import nbformat
import psutil

from baccarat_lesson.classroom import handin
from baccarat_lesson.game.dealer import DEALER
from baccarat_lesson.teach.misconceptions import CATALOGUE
from baccarat_lesson.teach.syllabus import EXERCISE_PAGES
from tests import app
from tests.bench.speed import fill, seconds
from tests.lab import chromium
from tests.refresh import MASTERS
from tests.simulated import study

OURS = (sys.executable, "-m", "baccarat_lesson")
# In an environment of its own, or it would add its menus to the course's JupyterLab.
NBGRADER = ("uv", "tool", "run", "nbgrader@0.9.6")


def run(*command, cwd=None):
    """The seconds that a command takes, and the peak megabytes of its own process."""
    began, peak, quiet = time.perf_counter(), 0, subprocess.DEVNULL
    child = psutil.Popen(list(map(str, command)), cwd=cwd, stdout=quiet, stderr=quiet)
    while child.poll() is None:
        peak = max(peak, child.memory_info().rss)
        time.sleep(0.01)
    assert child.returncode == 0, command
    return time.perf_counter() - began, peak / 1e6


def hand_ins(folder, lessons):
    """Thirty who did the programming track. Every third holds a misconception."""
    folder.mkdir()
    for seat in range(30):
        rules = DEALER if seat % 3 else CATALOGUE[seat * 2 // 3]
        record = study(folder.parent / f"{folder.name} {seat}", seat, lessons, rules, True)
        (folder / f"{seat}.json").write_bytes(handin.write(record, f"Simulated {seat}", str(seat)))
    return folder


def nbgrader_seconds(root):
    """`autograde` alone, on thirty notebooks of five one-line exercises."""
    cells = []
    for n in range(5):
        body = "### BEGIN SOLUTION\n    return (a + b) % 10\n    ### END SOLUTION"
        solved = f"def f{n}(a, b):\n    {body}"
        for source, marked in ((solved, False), (f"assert f{n}(7, 8) == 5", True)):
            about = {"grade_id": f"cell{len(cells)}", "schema_version": 3, "task": False}
            about |= {"grade": marked, "solution": not marked, "locked": marked}
            about |= {"points": 1} if marked else {}
            cells.append(nbformat.v4.new_code_cell(source, metadata={"nbgrader": about}))
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    for folder in ("source", *(f"submitted/s{seat}" for seat in range(30))):
        (root / folder / "set").mkdir(parents=True)
        nbformat.write(notebook, root / folder / "set" / "work.ipynb")
    run(*NBGRADER, "generate_assignment", "set", cwd=root)
    return run(*NBGRADER, "autograde", "set", cwd=root)[0]


def with_buttons(scratch, hand_ins):
    """The Teacher and Progress pages, from the click until the result is there."""
    with app.serving(scratch / "course", scratch) as server, chromium() as browser:
        page = (tab := app.AppTab(browser, server.address).open("notebooks/teacher.ipynb")).page

        def upload():
            page.get_by_label("Add hand-ins").set_input_files(sorted(hand_ins.iterdir()))
            page.get_by_role("heading", name="Class report").wait_for()

        def download(button):
            with page.expect_download():
                page.get_by_role("button", name=button).click()

        print(f"Teacher page, 30 hand-ins to the report: {seconds(upload):.2f} s")
        for button in ("Download the gradebook", "Download the papers"):
            print(f"Teacher page, {button}: {seconds(partial(download, button)):.2f} s")
        fill(scratch / "course" / "record.sqlite", 100_000)
        tab.open("notebooks/progress.ipynb").page.get_by_label("Full name").fill("Simulated")
        print(f"Hand-in button, 100,000 answers: {seconds(partial(download, 'my hand-in')):.2f} s")


def main(scratch: Path):
    theirs = nbgrader_seconds(scratch / "nbgrader") if shutil.which("uv") else 0
    print(f"nbgrader autograde, 30 notebooks: {theirs:.1f} s" if theirs else "nbgrader needs uv.")

    def report(what, *command):
        took, peak = run(*OURS, *command)
        ratio = f", {theirs / took:.1f}x nbgrader's 30" * bool(theirs)
        print(f"{what}: {took:.2f} s, {peak:.0f} MB{ratio}")

    for name, lessons in (("1-5", "12345"), ("1-12", EXERCISE_PAGES)):
        folder = hand_ins(scratch / name, lessons)
        size = sum(path.stat().st_size for path in folder.iterdir()) / 30e3
        what = f"grade, 30 hand-ins of lessons {name}, {size:.0f} kB each"
        report(what, "grade", folder, "--lessons", name, "--out", scratch / f"out {name}")
    (school := scratch / "school").mkdir()
    for seat in range(300):
        content = json.loads((scratch / "1-5" / f"{seat % 30}.json").read_bytes())
        content |= {"learner": str(uuid.uuid4()), "name": f"Simulated {seat}", "id": str(seat)}
        (school / f"{seat}.json").write_text(json.dumps(content), encoding="utf-8")
    report("grade, 300 hand-ins of lessons 1-5", "grade", school, "--out", scratch / "out school")
    (collected := scratch / "notebooks").mkdir()
    for seat in range(30):
        shutil.copy(MASTERS[2], collected / f"{seat}.ipynb")
    report("check, 30 notebooks of seven exercises", "check", collected)
    with_buttons(scratch, scratch / "1-5")
    course, mine = ("--dir", scratch / "course"), scratch / "mine.json"
    for command in (
        ("hand-in", "--name", "Simulated", "--out", mine),
        ("grade", mine, "--out", scratch / "one"),
    ):
        took, peak = run(*OURS, *command, *course)
        print(f"{command[0]}, one learner with 100,000 answers: {took:.2f} s, {peak:.0f} MB")
    for seats in (30, 300):
        out = scratch / f"papers {seats}"
        took, peak = run(*OURS, "worksheet", "--seats", seats, "--out", out)
        print(f"worksheet, {seats} seats: {took:.2f} s, {peak:.0f} MB")
