"""`baccarat-lesson check`, which runs exercise notebooks through nbval."""

import csv
import re
from copy import deepcopy

import nbformat
import pytest

from baccarat_lesson import Record, check
from baccarat_lesson.cli import main
from baccarat_lesson.marking import _mark_batch, find_page, mark_all
from baccarat_lesson.teach.checking import checked_in
from baccarat_lesson.teach.exercises import EXERCISES
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from tests.refresh import MASTERS, ROOT, blank, read


def mark(path, timeout):
    [marks] = mark_all([path], timeout)
    if isinstance(marks, ValueError):
        raise marks
    return marks


def cell_of(notebook, number):
    return next(c for c in notebook.cells if c.cell_type == "code" and f'("{number}"' in c.source)


def saved(notebook, path):
    nbformat.write(notebook, path)
    return path


def statuses(output):
    return dict(re.findall(r"^  (\d+\.\d+) +(passed|wrong|not attempted|timed out)", output, re.M))


def test_solved_passes(capsys):
    assert main(["check", str(ROOT / "exercises" / "solutions")]) == 0
    assert statuses(capsys.readouterr().out) == dict.fromkeys(EXERCISES, "passed")


def test_blank_is_not_attempted(course, capsys):
    assert main(["check", "--dir", str(course.folder)]) == 1
    assert statuses(capsys.readouterr().out) == dict.fromkeys(EXERCISES, "not attempted")


# Each mistake as a learner would type it, and the exercise in which it must be named.
TYPED = {
    "tens kept": ("1.3", "15"),
    "over nine is zero": ("1.6", "zero"),
    "ace is zero": ("1.5", "9"),
    "pictures are ten": ("1.1", "1, 7, 10, 10"),
    "blackjack": ("1.4", "16"),
    "three-card natural": ("2.2", "Yes"),
    "banker's natural ignored": ("2.4", "draws "),
    "player's natural ignored": ("2.5", "Draw"),
    "two naturals tie": ("2.6", "a tie"),
    "player stands on zero": ("3.1", "1-5"),
    "player stands on five": ("3.1", "0 to 4"),
    "three draws against eight": ("4.2", "anything"),
    "three stands against ten": ("4.2", "1-7, 9"),
    "four draws against ace": ("4.3", "1-7"),
    "six draws after player stood": ("4.8", "draw"),
    "ten means stood": ("4.4", "0, 4-7"),
    "player's total": ("4.6", "stand"),
    "banker copies player": ("4.5", "never"),
    "rows 3 and 4 inverted": ("4.3", "0 1 8 9"),
    "rows 5 and 6 inverted": ("4.5", "all but 6 or 7"),
    "banker wins ties": ("5.2", "Bank"),
    "bets lose on a tie": ("5.3", "lost"),
    "commission forgotten": ("6.2", "100"),
    "commission is a tenth": ("6.3", "31.50"),
    "commission on player": ("6.1", "$38"),
    "eight for one": ("6.4", "105"),
    "stake counted as winnings": ("6.4", "135"),
    "commission not rounded": ("10.3", "3.35"),
    "banker's exception missed": ("10.4", "45"),
    "pair by value": ("10.6", "110"),
    "pays before taking": ("10.1", "Seat 1"),
    "tens burn nothing": ("9.2", "zero"),
    "turned card counted": ("9.1", "5"),
    "a tie ends a streak": ("12.3", "3"),
    "red means banker": ("12.5", "Red"),
}


def test_each_misconception_fails_with_its_own_message(tmp_path):
    waiting = {name: TYPED[name] for name in MISCONCEPTIONS}
    while waiting:
        batch = {number: name for name, (number, _) in waiting.items()}
        cells = [f'check("{n}", answer="{waiting.pop(name)[1]}")' for n, name in batch.items()]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        marks = {m.exercise: m for m in mark(saved(notebook, tmp_path / "wrong.ipynb"), 15)}
        for number, name in batch.items():
            assert marks[number].status == "wrong"
            assert MISCONCEPTIONS[name].says in marks[number].says


def test_tampering_never_gives_a_false_pass(tmp_path):
    notebook = read(MASTERS[0])
    notebook.cells.remove(cell_of(notebook, "1.1"))
    notebook.cells.append(copy := deepcopy(cell_of(notebook, "1.2")))
    copy.id, cell_of(notebook, "1.2").source = "copy", 'check("1.2", answer="8")'
    cell_of(notebook, "1.3").source = '# NBVAL_SKIP\ncheck("1.3", answer="15")'
    cell_of(notebook, "1.3").metadata.tags = ["nbval-skip"]
    cell_of(notebook, "1.4").source = '# NBVAL_RAISES_EXCEPTION\ncheck("1.4", answer="6)'
    cell_of(notebook, "1.5").source = 'while True: pass\ncheck("1.5", answer="0")'
    notebook.cells.insert(0, notebook.cells.pop(notebook.cells.index(cell_of(notebook, "1.6"))))
    marks = mark(saved(notebook, tmp_path / "renamed (1).txt"), timeout=3)
    assert [each.status for each in marks] == [
        *("not attempted", "wrong", "wrong", "wrong", "timed out"),
        *("passed", "passed", "passed"),
    ]
    assert "SyntaxError" in marks[3].says


@pytest.mark.parametrize(
    "stopper",
    ["import os; os._exit(0)", "import signal\nsignal.signal(2, signal.SIG_IGN)\nwhile True: pass"],
    ids=["dies", "ignores interrupts"],
)
def test_a_kernel_that_stops_answering_does_not_hang_the_check(stopper, tmp_path):
    notebook = read(MASTERS[2])
    place = notebook.cells.index(cell_of(notebook, "3.6"))
    notebook.cells.insert(place, nbformat.v4.new_code_cell(stopper))
    marks = mark(saved(notebook, tmp_path / "stops.ipynb"), timeout=2)
    assert [each.status for each in marks] == ["passed"] * 5 + ["timed out"] * 2


def test_optional_exercises_may_be_blank_but_not_wrong_and_only_own_work_is_recorded(
    course, tmp_path
):
    notebook = read(MASTERS[2])
    cell_of(notebook, "3.7").source = cell_of(blank(notebook), "3.7").source
    options = ["--dir", str(course.folder)]
    assert main(["check", str(saved(notebook, tmp_path / "theirs.ipynb")), *options]) == 0
    assert list(tmp_path.rglob("record.sqlite")) == []
    cell_of(notebook, "3.7").source = 'check("3.7", answer=lambda total: total < 5)'
    assert main([*options, "check", str(saved(notebook, course.folder / "mine.ipynb"))]) == 1
    assert [event.status for event in Record(course.record_path).events] == ["passed"] * 6 + [
        "wrong"
    ]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (None, "cannot be read"),
        (b"", "not a Jupyter notebook"),
        (b"\x89PNG\xff", "not a Jupyter notebook"),
        (b'{"cells": 3}', "not a Jupyter notebook"),
        (b"[" * 100_000, "not a Jupyter notebook"),
        (b" " * 21_000_000, "limit of 20 MB"),
        (b'{"cells": []}', "none of the course's exercises"),
    ],
    ids=["missing", "empty", "picture", "json", "nested", "huge", "no exercises"],
)
def test_a_file_that_is_no_exercise_notebook_gets_a_message(content, says, tmp_path, capsys):
    if content is not None:
        (tmp_path / "file.ipynb").write_bytes(content)
    assert main(["check", str(tmp_path / "file.ipynb")]) == 1
    assert says in capsys.readouterr().out


def test_a_renamed_page_is_found_and_an_old_copy_is_not_recorded(course):
    usual = course.folder / "exercises" / MASTERS[2].name
    assert find_page(usual, "exercises 3") == usual
    usual.rename(renamed := usual.with_stem("my answers"))
    assert find_page(usual, "exercises 3") == renamed
    (course.folder / "old copies").mkdir()
    old = saved(read(MASTERS[2]), course.folder / "old copies" / "old.ipynb")
    assert main(["check", str(old), "--dir", str(course.folder)]) == 0
    assert not course.record_path.exists()


def test_checks_are_found_in_cells_that_do_not_compile():
    assert checked_in('def f(:\n# like check("3.2")\ncheck(exercise="3.7", answer=f)') == ["3.7"]


def test_checking_before_there_is_a_course_says_so(capsys):
    assert main(["check"]) == 2
    assert "no course" in capsys.readouterr().err


def test_a_notebook_that_ends_the_whole_run_spoils_no_other(tmp_path):
    spoiled = read(MASTERS[2])
    stop = "import os, psutil; psutil.Process().parent().kill(); os._exit(1)"
    cell_of(spoiled, "3.3").source += f"\n{stop}"
    paths = [MASTERS[2], saved(spoiled, tmp_path / "spoiled.ipynb"), MASTERS[2]]
    first, second, third = ([m.status for m in marks] for marks in _mark_batch(15, paths))
    assert first == third == ["passed"] * 7 and second == ["passed"] * 3 + ["timed out"] * 4


def test_a_folder_of_collected_notebooks_gives_a_csv(tmp_path):
    for who, notebook in (("=ana", read(MASTERS[2])), ("ben", blank(read(MASTERS[2])))):
        (tmp_path / who).mkdir()
        saved(notebook, tmp_path / who / "work.ipynb")
    (tmp_path / "cy.ipynb").write_text("{", encoding="utf-8")
    results = tmp_path / "results.csv"
    assert main(["check", str(tmp_path), "--csv", str(results)]) == 1
    rows = list(csv.DictReader(results.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["Status"] for row in rows] == ["passed"] * 7 + ["not attempted"] * 7 + [
        "not checked"
    ]
    results.write_text("my marks", encoding="utf-8")
    assert main(["check", str(tmp_path), "--csv", str(results)]) == 2


def test_a_kernel_that_dies_takes_away_no_earlier_pass(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    check("1.2", "7")
    notebook = read(path := course.folder / "exercises" / MASTERS[0].name)
    cell_of(notebook, "1.1").source += "\nwhile True: pass"
    assert (
        main(["check", str(saved(notebook, path)), "--dir", str(course.folder), "--timeout=1"]) == 1
    )
    assert [event[2:4] for event in Record(course.record_path).events] == [("1.2", "passed")]
