"""Where the course's own files are, and where a learner's are."""

import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from .game.bets import spelling
from .game.house import PRESETS, HouseRules

PACKAGE = Path(__file__).parent
# A wheel carries notebooks/ and exercises/ inside the package; a checkout has them beside it.
MATERIAL = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent
MANIFEST = ".course.json"
RECORD_VARIABLE = "BACCARAT_LESSON_RECORD"
HOUSE_VARIABLE = "BACCARAT_LESSON_HOUSE"
HOUSE_FILE = "house.toml"
OLD_COPIES = "old copies"
GUEST = "Guest"


def default_folder() -> Path:
    return Path.home() / "baccarat-course"


def digest(content: bytes) -> str:
    """What we note of a file that we write, to tell later whether anyone has changed it."""
    return sha256(content).hexdigest()


def is_preset(house: str) -> bool:
    return spelling(house) in PRESETS


@dataclass(frozen=True)
class Learner:
    """A learner is a folder. The course folder is the guest's; named ones are in learners/."""

    folder: Path

    @classmethod
    def at(cls, path: Path) -> "Learner | None":
        """The learner whose folder holds `path`."""
        path = path.resolve()
        return next((cls(f) for f in (path, *path.parents) if (f / MANIFEST).is_file()), None)

    @property
    def course(self) -> Path:
        above = self.folder.parent
        named = above.name == "learners" and (above.parent / MANIFEST).is_file()
        return above.parent if named else self.folder

    @property
    def name(self) -> str:
        own = os.environ.get("JUPYTERHUB_USER") or GUEST
        return own if self.folder == self.course else self.folder.name

    @property
    def record_path(self) -> Path:
        return Path(os.environ.get(RECORD_VARIABLE) or self.folder / "record.sqlite").expanduser()

    @property
    def house_source(self) -> str:
        """What was named with --house, or else the course folder's file of rules, if any."""
        # Windows hides extensions, so Notepad's "house.toml.txt" looks right there.
        files = self.course.glob("*")
        found = (str(f) for f in files if f.name.lower().removesuffix(".txt") == HOUSE_FILE)
        return os.environ.get(HOUSE_VARIABLE) or min(found, default="")

    @property
    def house(self) -> HouseRules:
        source = self.house_source or "standard"
        return HouseRules.preset(source) if is_preset(source) else HouseRules.load(source)

    def must_exist(self) -> None:
        if not (self.folder / MANIFEST).is_file():
            raise ValueError(f"There is no course in {self.folder} yet. Run baccarat-lesson first.")

    def first_page(self, page: str) -> str:
        """Where the course opens. If only one learner is named, it is on their own page."""
        _, *named = self.everyone()
        return f"learners/{named[0].name}/{page}" if len(named) == 1 else page

    def everyone(self) -> list["Learner"]:
        named = sorted(self.course.glob(f"learners/*/{MANIFEST}"))
        return [Learner(self.course), *(Learner(manifest.parent) for manifest in named)]


def this_learner() -> Learner:
    """Whose page this kernel runs. A kernel starts in its notebook's folder, and stays there."""
    return Learner.at(Path.cwd()) or Learner(default_folder())


def this_house() -> HouseRules:
    return this_learner().house
