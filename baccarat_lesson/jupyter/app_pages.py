"""A page of the course as app mode shows it."""

import nbformat

from ..places import MATERIAL
from ..teach.syllabus import PAGES

HOME = "0"


def app_notebook(page: str) -> nbformat.NotebookNode:
    """Built from the shipped page, so that nothing a learner has typed is ever run."""
    notebook: nbformat.NotebookNode = nbformat.read(MATERIAL / PAGES[page].path, as_version=4)
    return notebook
