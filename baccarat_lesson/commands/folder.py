"""Commands about the course folder: open it, reset a page, and write its house rules."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import Any

import tomlkit

from .. import course as pages
from ..game.house import PRESETS, TEMPLATE
from ..places import HOUSE_FILE, MANIFEST, Learner


def serve(course: Learner, options: Namespace) -> int:
    if course.house_source:
        print(f"House rules: {course.house.name}, from {course.house_source}")
    for learner in course.everyone():
        try:
            for note in pages.lay_out(learner):
                print(note)
        except OSError as error:
            if not (course.folder / MANIFEST).is_file():
                raise
            print(f"The pages in {learner.folder} could not be updated: {error.strerror}.")
    server = import_module(f"..jupyter.{options.server}", __package__)
    server.serve(course, getattr(options, "port", 8888), not hasattr(options, "no_browser"))
    print("The course has stopped.")
    return 0


def reset(course: Learner, options: Namespace) -> int:
    path, name = Path(options.page).expanduser().resolve(), options.page
    if path.is_file() and (owner := Learner.at(path)):
        course, name = owner, path.relative_to(owner.folder).as_posix()
    old = pages.reset(course, name)
    print("The page is as new.", f"Your old copy is {old}" if old.exists() else "")
    return 0


def house(course: Learner, options: Namespace) -> int:
    document: Any = tomlkit.parse(TEMPLATE.read_text(encoding="utf-8"))
    for key, value in PRESETS[options.preset].items():
        if isinstance(value, dict):
            document[key].update(value)
        else:
            document[key] = value
    out = options.out or course.folder / HOUSE_FILE
    if out.exists():
        raise ValueError(f"{out} is already there. Edit it, or name another file with --out.")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(tomlkit.dumps(document), encoding="utf-8")
    print(f"Edit {out} in any text editor.")
    return 0
