"""The `baccarat-lesson` command. Each action imports what it needs, so that --help is instant."""

import argparse
import os
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

from .game.house import PRESETS, TEMPLATE
from .game.settings import spelling
from .places import (
    HOUSE_FILE,
    HOUSE_VARIABLE,
    MANIFEST,
    OLD_COPIES,
    RECORD_VARIABLE,
    Learner,
    default_folder,
    is_preset,
)


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    # Suits and learners' names must not stop a console that cannot print them.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    if os.environ.get(RECORD_VARIABLE):
        # Kernels start in different folders, and must all mean the same file.
        os.environ[RECORD_VARIABLE] = str(Path(os.environ[RECORD_VARIABLE]).expanduser().resolve())
    course = Learner(Path(getattr(options, "dir", default_folder())).expanduser().resolve())
    if house := getattr(options, "house", ""):
        named = house if is_preset(house) else Path(house).expanduser().resolve()
        os.environ[HOUSE_VARIABLE] = str(named)
    try:
        return int(options.action(course, options))
    except OSError as error:
        advice = "Choose another course folder with --dir."
        print(
            f"Cannot use {error.filename or course.folder}: {error.strerror}. {advice}",
            file=sys.stderr,
        )
    except ValueError as error:
        print(error, file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return read


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--dir", default=argparse.SUPPRESS, help="the course folder (default: ~/baccarat-course)"
    )
    shared.add_argument(
        "--house",
        default=argparse.SUPPRESS,
        metavar="FILE",
        help=f"house rules, or a preset: {', '.join(PRESETS)} (default: the course's {HOUSE_FILE})",
    )
    serving = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    serving.add_argument(
        "--port", type=_between(1, 65535), metavar="N", help="default: 8888, or a free port near it"
    )
    serving.add_argument("--no-browser", action="store_true", help="only print the address")
    about = "Open the baccarat course in JupyterLab."
    parser = argparse.ArgumentParser(
        "baccarat-lesson", description=about, parents=[shared, serving]
    )
    parser.set_defaults(action=_open, server="launch")
    commands = parser.add_subparsers(title="other commands")
    about = "open the course as plain pages, with no code in sight"
    app = commands.add_parser("app", parents=[shared, serving], help=about, description=about)
    app.set_defaults(server="app")
    about = "serve one learner's course for JupyterHub, which runs this itself"
    hub = commands.add_parser("hub-user", parents=[shared], help=about, description=about)
    hub.set_defaults(server="hub")
    about = "mark exercise notebooks; this runs the code in them"
    check = commands.add_parser("check", parents=[shared], help=about, description=about)
    check.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="notebooks or folders (default: the course's)",
    )
    check.add_argument(
        "--timeout",
        type=_between(1, 600),
        default=15,
        metavar="SECONDS",
        help="for one cell (default: 15)",
    )
    check.set_defaults(action=_check)
    about = "replace a page with a fresh copy, and keep the old one"
    reset = commands.add_parser("reset", parents=[shared], help=about, description=about)
    reset.add_argument("page", help="its file, or a name such as exercises/02-naturals")
    reset.set_defaults(action=_reset)
    about = "write a commented file of house rules, for you to edit"
    house = commands.add_parser("house", parents=[shared], help=about, description=about)
    house.add_argument(
        "preset",
        nargs="?",
        default="standard",
        type=spelling,
        choices=PRESETS,
        help="where to start from",
    )
    house.add_argument(
        "--out", type=Path, metavar="FILE", help=f"default: the course's {HOUSE_FILE}"
    )
    house.set_defaults(action=_house)
    return parser


def _house(course: Learner, options: argparse.Namespace) -> int:
    import tomlkit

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


def _open(course: Learner, options: argparse.Namespace) -> int:
    from .course import lay_out

    print(f"House rules: {course.house.name}")
    for learner in course.everyone():
        try:
            for note in lay_out(learner):
                print(note)
        except OSError as error:
            if not (course.folder / MANIFEST).is_file():
                raise
            print(f"The pages in {learner.folder} could not be updated: {error.strerror}.")
    server = import_module(f".jupyter.{options.server}", __package__)
    server.serve(course, getattr(options, "port", 8888), not hasattr(options, "no_browser"))
    return 0


def _reset(course: Learner, options: argparse.Namespace) -> int:
    from .course import reset

    path, name = Path(options.page).expanduser().resolve(), options.page
    if path.is_file() and (owner := Learner.at(path)):
        course, name = owner, path.relative_to(owner.folder).as_posix()
    old = reset(course, name)
    print("The page is as new.", f"Your old copy is {old}" if old.exists() else "")
    return 0


def _notebooks(path: Path) -> list[Path]:
    from .marking import find_page
    from .teach.syllabus import EXERCISE_PAGES

    if Learner.at(path) == Learner(path.resolve()):
        return [find_page(path / page.path, f"exercises {n}") for n, page in EXERCISE_PAGES.items()]
    found = sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
    if not found:
        raise ValueError(f"There are no notebooks in {path}.")
    return found


def _check(course: Learner, options: argparse.Namespace) -> int:
    from .marking import mark
    from .teach.checking import keep
    from .teach.exercises import EXERCISES

    if not options.paths:
        course.must_exist()
    # The copies run in a scratch folder, far from the course's own file of rules.
    if source := course.house_source:
        os.environ[HOUSE_VARIABLE] = source
    _ = course.house
    paths = [notebook for path in options.paths or [course.folder] for notebook in _notebooks(path)]
    counts: Counter[str] = Counter()
    troubles: set[str] = set()
    success = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for path, marking in [(p, pool.submit(mark, p, options.timeout)) for p in paths]:
            print(path)
            try:
                marks = marking.result()
            except ValueError as error:
                print(f"  {error}\n")
                success = False
                continue
            for each in marks:
                optional = "" if EXERCISES[each.exercise].required else " (optional)"
                print(f"  {each.exercise:<5} {each.status}{optional}")
                if each.status in ("wrong", "timed out") or not each.detail:
                    print(textwrap.indent(each.says, " " * 8))
            print()
            counts.update(each.status for each in marks)
            success &= all(each.acceptable for each in marks)
            if (
                owner := Learner.at(path)
            ) in course.everyone() and path.resolve().parent.name != OLD_COPIES:
                troubles.update(
                    keep(owner, "checked", m.exercise, m.status, **m.detail) for m in marks
                )
    for trouble in troubles - {""}:
        print(trouble, file=sys.stderr)
    print(
        ", ".join(f"{count} {status}" for status, count in counts.items()) or "Nothing was checked."
    )
    return 0 if success else 1
