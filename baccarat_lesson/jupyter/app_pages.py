"""A page of the course as app mode shows it."""

from html import escape
from itertools import pairwise, takewhile

import nbformat

from ..game.house import HouseError
from ..places import MATERIAL, Learner
from ..teach.exercises import EXERCISES
from ..teach.syllabus import PAGES

HOME = "home"


def app_notebook(page: str, course: Learner) -> nbformat.NotebookNode:
    """Built from the shipped page, so that nothing a learner has typed is ever run."""
    notebook: nbformat.NotebookNode = nbformat.read(MATERIAL / PAGES[page].path, as_version=4)
    cells = takewhile(lambda cell: not cell.source.startswith("## Optional"), notebook.cells)
    notebook.cells = [cell for cell in cells if "lab-only" not in cell.metadata.get("tags", ())]
    for above, cell in pairwise(notebook.cells):
        if number := cell.metadata.get("baccarat_lesson", {}).get("exercise"):
            # The widget shows a single question whole, so only its heading is needed.
            if EXERCISES[number].only_case:
                above.source = above.source.partition("\n")[0]
            cell.source = f'from baccarat_lesson import AnswerBox\nAnswerBox("{number}")'
        elif "my_sample(" in cell.source:
            cell.source = (
                "from baccarat_lesson.places import this_learner\nmy_sample(this_learner().name)"
            )
    try:
        _ = course.house
    except HouseError as error:
        notebook.cells = [nbformat.v4.new_markdown_cell(f"<p>{escape(str(error))}</p>")]
    return notebook
