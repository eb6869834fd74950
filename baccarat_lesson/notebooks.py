"""What is written in a notebook file. nbformat is not used: it takes most of a second to load."""

import json
from pathlib import Path
from typing import NamedTuple

LARGEST, MOST_CELLS = 20_000_000, 500


class Notebook(NamedTuple):
    """`page` is the page of the course that it says it is."""

    page: str
    sources: list[str]
    code: list[str]


def read_notebook(path: Path) -> Notebook:
    try:
        if path.stat().st_size > LARGEST:
            raise OSError(0, f"it is over the limit of {LARGEST // 10**6} MB")
        notebook = json.loads(path.read_bytes())
        cells = [("".join(cell["source"]), cell["cell_type"]) for cell in notebook["cells"]]
        page = str(notebook.get("metadata", {}).get("baccarat_lesson", {}).get("page", ""))
    except OSError as error:
        raise ValueError(f"This file cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("This is not a Jupyter notebook, or it is damaged.") from None
    code = [source for source, kind in cells if kind == "code"]
    if len(code) > MOST_CELLS:
        raise ValueError(f"This notebook has over {MOST_CELLS} code cells, which is the limit.")
    return Notebook(page, [source for source, _ in cells], code)
