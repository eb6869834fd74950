"""The learner's folder: laid out, updated, reset and shared."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from baccarat_lesson import course as laying
from baccarat_lesson.cli import main
from baccarat_lesson.course import enrol, lay_out
from baccarat_lesson.places import MANIFEST, RECORD_VARIABLE, Learner, this_learner
from baccarat_lesson.teach.syllabus import PAGES
from tests.refresh import ROOT, read

LESSON, EXERCISES = PAGES["1"].path, PAGES["exercises 1"].path


def edit(path, words):
    notebook = read(path)
    notebook.cells[0].source += words
    nbformat.write(notebook, path)


def contents(learner):
    return {path: path.read_bytes() for path in learner.folder.rglob("*.ipynb")}


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A copy of the material, to be changed as a newer release would change it."""
    for folder in ("notebooks", "exercises"):
        shutil.copytree(ROOT / folder, tmp_path / "release" / folder)
    monkeypatch.setattr(laying, "MATERIAL", tmp_path / "release")
    return tmp_path / "release"


def test_the_folder_holds_every_page_and_no_solved_notebook(course):
    assert set(contents(course)) == {course.folder / page.path for page in PAGES.values()}


@pytest.mark.parametrize("manifest", [None, "", "[]", '{"a": 1}'])
def test_opening_again_never_overwrites_work(course, manifest):
    edit(course.folder / EXERCISES, " My work.")
    before = contents(course)
    if manifest is not None:
        (course.folder / MANIFEST).write_text(manifest, encoding="utf-8")
    lay_out(course)
    assert before.items() <= contents(course).items()
    assert manifest is not None or contents(course) == before


def test_on_another_computer_untouched_pages_are_signed_again(course, tmp_path, monkeypatch):
    edit(course.folder / EXERCISES, " My work.")
    before = contents(course)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "elsewhere"))
    assert (lay_out(course), contents(course)) == ([], before)
    with NotebookNotary() as notary:
        signed = [notary.check_signature(read(course.folder / p)) for p in (LESSON, EXERCISES)]
    assert signed == [True, False]


def test_a_newer_release_replaces_untouched_pages_and_stands_beside_worked_ones(course, release):
    ran = read(course.folder / LESSON)
    ran.cells[1].execution_count = 99
    ran.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(ran, course.folder / LESSON)
    edit(course.folder / EXERCISES, " My work.")
    for page in (LESSON, EXERCISES):
        edit(release / page, " Newer.")
    [note] = lay_out(course)
    beside = course.folder / EXERCISES.replace(".ipynb", " (new).ipynb")
    assert beside.name in note
    assert read(course.folder / LESSON).cells[0].source.endswith("Newer.")
    assert read(course.folder / EXERCISES).cells[0].source.endswith("My work.")
    assert read(beside).cells[0].source.endswith("Newer.")
    assert lay_out(course) == []


def test_a_damaged_page_is_reported_and_reset_with_the_old_copy_kept(course):
    page = course.folder / EXERCISES
    for attempt, name in enumerate([str(page), "exercises/01-cards-and-scoring"]):
        page.write_text(f"{{ broken {attempt}", encoding="utf-8")
        assert "baccarat-lesson reset" in lay_out(course)[0]
        assert main(["reset", name, "--dir", str(course.folder)]) == 0
        assert read(page).cells[0].source.startswith("# Exercises 1")
    kept = {path.read_text(encoding="utf-8") for path in (course.folder / "old copies").iterdir()}
    assert kept == {"{ broken 0", "{ broken 1"}


def test_a_folder_that_is_up_to_date_opens_on_a_full_disk(course, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    assert lay_out(course) == []


def test_reset_does_not_make_a_course_in_a_mistyped_folder(tmp_path):
    assert main(["reset", "practice", "--dir", str(tmp_path / "typo")]) == 2
    assert not (tmp_path / "typo").exists()


def test_reset_does_not_guess_between_two_pages(course, capsys):
    assert main(["reset", "02-naturals", "--dir", str(course.folder)]) == 2
    assert "notebooks/02-naturals.ipynb\n  exercises/02-naturals.ipynb" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["--dir", str(tmp_path / "file" / "course")]) == 2
    assert "--dir" in capsys.readouterr().err


def test_each_name_has_its_own_pages_and_record(course, monkeypatch):
    zoe = enrol(course, "  Zoë   O'Neil & co ")
    assert enrol(zoe, "ZOE\u0308 o'neil & CO") == zoe
    assert enrol(zoe, "guest") == course
    assert [learner.name for learner in zoe.everyone()] == ["Guest", "Zoë O'Neil & co"]
    for page in PAGES.values():
        assert "Zoë O&#x27;Neil &amp; co" in (zoe.folder / page.path).read_text(encoding="utf-8")
    monkeypatch.chdir(zoe.folder / "exercises")
    assert this_learner().record_path == zoe.folder / "record.sqlite" != course.record_path
    monkeypatch.setenv(RECORD_VARIABLE, str(course.folder / "other.sqlite"))
    assert this_learner().record_path == course.folder / "other.sqlite"


@pytest.mark.parametrize("name", ["", " ", "..", "../x", "a/b", "<b>", "NUL", "x.", "x" * 41])
def test_a_name_that_cannot_be_a_folder_is_refused(course, name):
    with pytest.raises(ValueError, match="A name needs"):
        enrol(course, name)
    assert course.everyone() == [Learner(course.folder)]
