"""The lessons and exercises as files: under nbval, and against their masters."""

import re
import subprocess
import sys

import nbformat
import pytest

from baccarat_lesson import Hand
from baccarat_lesson.teach.checking import checked_in
from baccarat_lesson.teach.exercises import EXERCISES
from baccarat_lesson.teach.syllabus import LESSONS, PAGES, WITHOUT_QUIZ
from tests.refresh import LESSON_FILES, MASTERS, ROOT, blank, code_cells, read

SHIPPED = [ROOT / page.path for page in PAGES.values()]


def name(path):
    return f"{path.parent.name}/{path.stem}"


def nbval(path):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", str(path)]
    command += ["--nbval-cell-timeout=60", "-p", "no:cacheprovider", "-n", "0"]
    command += ["--nbval-sanitize-with", str(ROOT / "tests" / "charts.cfg")]
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")


@pytest.mark.parametrize("path", SHIPPED, ids=name)
def test_stored_outputs_are_what_the_page_gives_now(path):
    cells = code_cells(read(path))
    # nbval compares nothing for a cell that has not been run.
    assert all(cell.execution_count for cell in cells)
    assert path not in LESSON_FILES or all(cell.outputs for cell in cells)
    run = nbval(path)
    assert f" {len(cells)} passed" in run.stdout, (
        f"Run python -m tests.refresh\n{run.stdout[-3000:]}"
    )


def test_nbval_notices_a_stale_output(tmp_path):
    notebook = read(ROOT / LESSONS["2"].path)
    code_cells(notebook)[1].outputs[0].data["text/plain"] += " Stale."
    nbformat.write(notebook, tmp_path / "stale.ipynb")
    assert "1 failed" in nbval(tmp_path / "stale.ipynb").stdout


@pytest.mark.parametrize("path", MASTERS, ids=name)
def test_learner_copies_have_not_drifted_from_their_masters(path):
    def written(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    assert written(read(ROOT / "exercises" / path.name)) == written(blank(read(path)))


def test_each_exercise_is_asked_once_with_the_cards_that_it_is_checked_on():
    asked = []
    for cells in (read(path).cells for path in MASTERS):
        for cell in cells:
            if cell.cell_type == "markdown":
                prompt = cell
            for number in checked_in(cell.source) if cell.cell_type == "code" else ():
                asked.append(number)
                assert prompt.source.startswith(f"### {number} ")
                if (case := EXERCISES[number].only_case) and "\n" in prompt.source:
                    shown = re.findall(r"\*\*(.+?)\*\*", prompt.source.replace(",\xa0", " "))
                    assert " / ".join(shown) == case.cards.replace(" for ", " / ")
    assert asked == list(EXERCISES)


def test_every_notebook_is_in_the_syllabus():
    assert {*LESSON_FILES, *(ROOT / "exercises").glob("*.ipynb")} == set(SHIPPED)


@pytest.mark.parametrize("path", SHIPPED + MASTERS, ids=name)
def test_links_lead_to_pages_of_the_course(path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    for target in re.findall(r"\]\((.+?)\)", text):
        assert (path.parent / target).resolve() in SHIPPED


@pytest.mark.parametrize(("page", "path"), list(zip(PAGES, SHIPPED, strict=True)))
def test_pages_are_safe_to_open_unrun(page, path):
    notebook = read(path)
    assert notebook.metadata.baccarat_lesson.page == page
    assert "widget-view" not in path.read_text(encoding="utf-8")
    assert all(cell.metadata.deletable is False for cell in notebook.cells)
    assert "baccarat-lesson:start" in code_cells(notebook)[0].outputs[0].data["text/html"]


@pytest.mark.parametrize("number", [number for number in LESSONS if number not in WITHOUT_QUIZ])
def test_lessons_share_one_shape(number):
    text = "\n".join(cell.source for cell in read(ROOT / LESSONS[number].path).cells)
    shape = (
        "you will be able to",
        "example(",
        "predict(",
        "Quiz(",
        "In short",
        "exercises/",
        "Next:",
    )
    places = [text.index(part) for part in shape]
    assert places == sorted(places)


def test_every_situation_in_a_lesson_can_really_occur():
    text = "\n".join(cell.source for path in LESSON_FILES for cell in read(path).cells)
    situations = re.findall(r'"([\w ]+) / ([\w ]+?)(?: for \d+)?"', text)
    assert len(situations) > 30
    for player, banker in ((Hand(player), Hand(banker)) for player, banker in situations):
        assert len(player) == 2 or (player.first_two.total < 6 and banker.first_two.total < 8)
