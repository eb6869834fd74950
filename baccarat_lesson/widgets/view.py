"""What every widget shares: it draws itself as HTML, and its buttons call its `do_` methods."""

import json
from collections import defaultdict
from functools import cached_property
from inspect import signature
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from ..draw.parts import box, entry, panel, say, start_button
from ..game.house import HouseRules
from ..places import Learner, this_learner
from ..teach.questions import UNREADABLE
from ..teach.record import Record, RecordError, shared_record

HERE = Path(__file__).parent


class Stale(Exception):
    """An action that a newer one has overtaken. It is dropped, and nothing is redrawn."""


class View(anywidget.AnyWidget):
    """A subclass sets itself up, and only then calls `super().__init__()`, which draws it.

    An action tells the learner what is wrong by raising ValueError, and sets `said` to what a
    screen reader should hear.
    """

    _esm = HERE / "view.js"
    _css = HERE / "view.css"
    frame = traitlets.Dict().tag(sync=True)
    # It changes with every action, so the browser always hears that the kernel is alive.
    turn = 0
    # In a tall view a problem is shown at the top, where the controls are.
    tall = False
    title = said = problem = ""
    seconds: float | None = None

    def __init__(self) -> None:
        self.said = ""
        super().__init__(frame=self._frame())
        self._upload: list[bytes] = []
        self.on_msg(lambda _, message, parts: self.receive(message, *parts))

    @cached_property
    def learner(self) -> Learner:
        return this_learner()

    @cached_property
    def house(self) -> HouseRules:
        return self.learner.house

    @cached_property
    def typed(self) -> dict[str, str]:
        """What each box holds, by its name."""
        return defaultdict(str)

    def entry(self, label: str, name: str, more: str = "") -> str:
        return entry(label, name, self.typed[name], more)

    def draw(self) -> str:
        raise NotImplementedError

    def still(self) -> str:
        """The picture that stands in for the widget in a notebook that is not running."""
        return ""

    def poster(self) -> str:
        caption = box("row body", say("", self.title), start_button("▶ Start to use this"))
        still = self.still()
        return panel(still and box("felt", still), caption)

    def act(
        self,
        do: str,
        value: str = "",
        seconds: float | None = None,
        typed: dict[str, str] | None = None,
    ) -> None:
        """Do what a button asks, and draw the result."""
        self.problem, self.said, self.seconds = "", "", seconds
        self.typed.update(typed or {})
        action = getattr(self, f"do_{do}")
        try:
            action(value) if signature(action).parameters else action()
        except Stale:
            return
        except (ValueError, RecordError) as error:
            self.problem = str(error)
        self.redraw()

    def redraw(self) -> None:
        self.turn += 1
        self.frame = self._frame()

    def take_upload(self) -> bytes:
        """The file that came, in parts, ahead of this action."""
        parts, self._upload = self._upload, []
        return b"".join(parts)

    def download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])

    def receive(self, message: dict[str, Any], *parts: bytes) -> None:
        if parts:
            self._upload += parts
            return
        try:
            self.act(**message)
        except Exception as error:
            # Jupyter would hide it, and the learner would be left with a dead button.
            self.log.exception("A widget failed")
            words = f"Something went wrong ({error}). Start or reload the page to begin again."
            self.turn += 1
            self.frame = {"html": _problem(words), "said": words, "turn": self.turn}

    def _frame(self) -> dict[str, Any]:
        parts = [self.draw(), _problem(self.problem)]
        html = "".join(reversed(parts) if self.tall else parts)
        # A view that can be refreshed is, whenever its page comes back to the front.
        about = {"title": self.title, "live": hasattr(self, "do_refresh")}
        return about | {"html": html, "said": self.problem or self.said, "turn": self.turn}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": self.title, "text/html": self.poster()}, metadata


def _problem(words: str) -> str:
    return box("problem", say(words)) if words else ""


class Keeping(View):
    """A view that uses this page's learner's record, and says so when it cannot be saved."""

    # Set by the banner: a kernel runs one page.
    page_running: ClassVar[str] = ""
    # In a view that has a bookmark: what tells it from others on the page.
    about: object = None

    @cached_property
    def record(self) -> Record:
        return shared_record(self.learner.record_path)

    def bookmark(self) -> list[Any] | None:
        """What `resume` needs to go on from here. The browser keeps it, and gives it to the next
        view with the same `about` on this page, unless the record has been erased."""
        return None

    def resume(self, *bookmark: Any, **named: Any) -> None:
        raise NotImplementedError

    def do_resume(self, bookmark: str) -> None:
        try:
            self.resume(*json.loads(bookmark))
        except UNREADABLE:  # It is from another release.
            self.resume()

    @cached_property
    def _place(self) -> str:
        first = self.record.select("SELECT min(at) FROM events WHERE what = 'opened'")
        whose = self.record.learner_id, first, self.house.changes()
        return f"baccarat {whose} {self.page_running} {self.about}"

    def _frame(self) -> dict[str, Any]:
        frame = super()._frame()
        if self.about:
            bookmark = self.bookmark()
            frame |= {"place": self._place, "bookmark": bookmark and json.dumps(bookmark)}
        if (trouble := self.record.trouble) and trouble != self.problem:
            frame["html"] += _problem(trouble)
            frame["said"] += f" {trouble}"
        return frame
