"""After editing a notebook: regenerate the learner's exercises, and store every page's outputs.

uv run python -m tests.refresh
"""

import ast
import os
import re
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from baccarat_lesson.jupyter.saving import put_widgets_to_rest
from baccarat_lesson.places import HOUSE_VARIABLE, RECORD_VARIABLE
from baccarat_lesson.teach.checking import checked_in

ROOT = Path(__file__).parent.parent
MASTERS = sorted((ROOT / "exercises" / "solutions").glob("*.ipynb"))
LESSON_FILES = sorted((ROOT / "notebooks").glob("*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def blank(master):
    """The learner's copy: typed answers emptied, and functions cut off after their docstring."""
    notebook = deepcopy(master)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace("(../../", "(../")
        elif "my_sample(" in cell.source:
            cell.source = re.sub(r'my_sample\(".*"\)', 'my_sample("")', cell.source)
        elif checked_in(cell.source):
            lines = re.sub(r'answer="[^"]*"', 'answer=""', cell.source).split("\n")
            if isinstance(function := ast.parse(cell.source).body[0], ast.FunctionDef):
                lines[function.body[0].end_lineno : function.end_lineno] = ["    return ..."]
            cell.source = "\n".join(lines)
    return notebook


def store(notebook, path):
    NotebookClient(notebook, record_timing=False).execute()
    put_widgets_to_rest(notebook)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ[RECORD_VARIABLE] = str(Path(scratch) / "record.sqlite")
        os.environ[HOUSE_VARIABLE] = "standard"
        for path in LESSON_FILES:
            store(read(path), path)
        for path in MASTERS:
            store(blank(read(path)), ROOT / "exercises" / path.name)
