"""The `baccarat-lesson` command line. It imports little, so that --help is instant."""

import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from .game.bets import spelling
from .game.house import PRESETS
from .places import HOUSE_FILE, HOUSE_VARIABLE, RECORD_VARIABLE, Learner, default_folder, is_preset


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    # Suits and learners' names must not stop a console that cannot print them.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Kernels start in different folders, and must all mean the same files.
    if record := os.environ.get(RECORD_VARIABLE):
        os.environ[RECORD_VARIABLE] = str(_path(record).resolve())
    if house := getattr(options, "house", os.environ.get(HOUSE_VARIABLE)):
        os.environ[HOUSE_VARIABLE] = house if is_preset(house) else str(_path(house).resolve())
    course = Learner(getattr(options, "dir", default_folder()).resolve())
    module, action = options.action.split(".")
    try:
        if module == "classroom" and hasattr(options, "dir"):
            course.must_exist()  # A mistyped folder would quietly lose its house rules.
        command = getattr(import_module(f".commands.{module}", __package__), action)
        return int(command(course, options))
    except OSError as error:
        advice = "Is it open in another program, or in a folder that cannot be written?"
        if action == "serve":
            advice = "Choose another course folder with --dir."
        elif isinstance(error, FileNotFoundError):
            advice = "Check the spelling."
        place = error.filename or course.folder
        print(f"Cannot use {place}: {error.strerror}. {advice}", file=sys.stderr)
    except ValueError as error:
        print(error, file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return read


def _skills(text: str) -> list[str]:
    return list(map(spelling, text.split(",")))


def _lessons(text: str) -> tuple[str, ...]:
    spans = [
        re.fullmatch(r"\s*(\d\d?)[ab]?(?:\s*[-–]\s*(\d\d?)[ab]?)?\s*", part)
        for part in text.split(",")
    ]
    listed = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else () for span in spans]
    if not all(listed):
        raise ArgumentTypeError(f"{text!r} is not a list of lessons, such as 1-6,9")
    return tuple(map(str, sorted({lesson for span in listed for lesson in span})))


def _parser() -> ArgumentParser:
    # These may stand before or after the command's name, so neither place may set a default.
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    add = shared.add_argument
    add("--dir", type=_path, help="the course folder (default: ~/baccarat-course)")
    add("--house", metavar="FILE", help=f"house rules, or a preset (default: DIR/{HOUSE_FILE})")
    serving = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    add = serving.add_argument
    add("--port", type=_between(1, 65535), metavar="N", help="default: 8888, or a free one near it")
    add("--no-browser", action="store_true", help="only print the address")
    about = "Open the baccarat course in JupyterLab."
    parser = ArgumentParser("baccarat-lesson", description=about, parents=[shared, serving])
    parser.set_defaults(action="folder.serve", server="launch")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    def command(name: str, action: str, about: str, *more: ArgumentParser) -> Callable[..., object]:
        own = commands.add_parser(name, parents=[shared, *more], help=about, description=about)
        own.set_defaults(action=action, server=name.removesuffix("-user"))
        return own.add_argument

    command("app", "folder.serve", "open the course as plain pages, with no code in sight", serving)

    own = command("hand-in", "classroom.hand_in", "write one file of your work, for your teacher")
    own("--name", required=True, help="your full name")
    own("--id", default="", help="your student ID or email")
    own("--out", required=True, type=_path, metavar="FILE")
    own("--learner", help="whose record, if several share this computer")

    own = command("grade", "classroom.grade", "grade hand-ins, say what to reteach; runs no code")
    own("source", type=_path, metavar="FOLDER_OR_ZIP")
    own("--out", required=True, type=_path, metavar="DIR")
    own("--roster", type=_path, metavar="FILE", help="a Canvas or Moodle export, a CSV or an xlsx")
    own("--column", default="Baccarat", help="the roster's column for marks (default: Baccarat)")
    own("--lessons", type=_lessons, default="1-5", help="those that count (default: 1-5)")
    own("--programming", action="store_true", help="count the optional programming exercises")

    own = command("worksheet", "classroom.worksheet", "make papers, keys and rule cards to print")
    own("--skills", type=_skills, default="tableau", help="like scoring,payouts (default: tableau)")
    own("--seats", type=_between(1, 300), default=30, metavar="N", help="versions (default: 30)")
    own("--questions", type=_between(1, 60), default=12, metavar="N", help="on each (default: 12)")
    own("--seed", type=_between(0, 10**9), metavar="N", help="repeats a set (default: a new one)")
    own("--out", type=_path, metavar="DIR", help="default: worksheets-SEED")

    own = command("check", "checking.check", "mark exercise notebooks; this runs the code in them")
    own("paths", nargs="*", type=_path, metavar="PATH", help="notebooks or folders (default: DIR)")
    own("--csv", type=_path, metavar="FILE", help="also write the results here")
    seconds = _between(1, 600)
    own("--timeout", type=seconds, default=15, metavar="SECONDS", help="a cell (default: 15)")

    own = command("house", "folder.house", "write a commented file of house rules, for you to edit")
    own("preset", nargs="?", default="standard", type=spelling, choices=PRESETS, help="its start")
    own("--out", type=_path, metavar="FILE", help=f"default: DIR/{HOUSE_FILE}")

    own = command("reset", "folder.reset", "replace a page with a fresh copy, and keep the old one")
    own("page", help="its file, or a name such as exercises/02-naturals")

    command("hub-user", "folder.serve", "serve one learner's course; JupyterHub runs this itself")
    return parser
