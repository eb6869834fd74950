"""The strip at the top of every page: whose it is, and the button that starts it."""

import os
from html import escape
from pathlib import Path
from urllib.parse import quote

from ..draw import cards
from ..draw.parts import box, form, link, panel, say, start_button
from ..draw.progress import lessons
from ..game.cards import Hand
from ..game.house import STANDARD
from ..places import Learner
from ..teach.progress import Advice, Progress
from ..teach.syllabus import LESSONS, PAGES
from .view import Keeping


class Banner(Keeping):
    def __init__(self, page: str) -> None:
        if page not in PAGES:
            raise ValueError(f"Unknown page {page!r}. Choose from {', '.join(PAGES)}.")
        self.page, self.title = page, PAGES[page].title
        Keeping.page_running = page
        self.record.note("opened", page)
        super().__init__()

    def _strip(self, button: str) -> str:
        others = [("home", "Home"), ("practice", "Practice"), ("progress", "Progress")]
        links = " · ".join(
            f'<a href="../{PAGES[page].path}">{label}</a>'
            for page, label in others
            if page != self.page
        )
        whose = f"<p>Learner: <strong>{escape(self.learner.name)}</strong>"
        house = f" · House rules: <strong>{escape(self.house.name)}</strong>"
        whose += (house if self.house != STANDARD else "") + "</p>"
        return box("row body banner", button, whose, f"<p>{links}</p>")

    def poster(self) -> str:
        label = "▶ Start the lesson" if self.page in LESSONS else "▶ Start"
        return panel(self._strip(start_button(label, "primary")))

    def draw(self) -> str:
        return self._strip(start_button("✓ Running. Refresh"))


class Welcome(Banner):
    """The banner of the start and home pages. It adds where you left off, and who is learning."""

    def __init__(self, page: str = "0") -> None:
        self._enrolled: Learner | None = None
        super().__init__(page)

    def do_refresh(self) -> None:
        self._enrolled = None

    def do_enrol(self, name: str) -> None:
        from ..course import enrol  # It loads nbformat, which lessons have no other use for.

        self._enrolled = None
        try:
            self._enrolled = enrol(self.learner, name)
        except OSError as error:
            raise ValueError(f"A folder for that name could not be made: {error}") from None
        self.typed["name"], self.said = "", f"{self._enrolled.name}'s course is ready."

    def _door(self, learner: Learner, label: str, kind: str = "") -> str:
        up = "../" if self.learner.folder == self.learner.course else "../../../"
        path = (learner.folder / PAGES[self.page].path).relative_to(learner.course).as_posix()
        return f'<a class="bl-button {kind}" href="{up}{quote(path)}">{escape(label)}</a>'

    def draw(self) -> str:
        return self._greeting(Progress(self.record, self.house))

    def _greeting(self, progress: Progress) -> str:
        lines = []
        if progress.left_off:
            lines.append(say("", "You left off at", f"{link(progress.left_off)}."))
        if progress.left_off or self.page == "home":
            advice = progress.advice if progress.left_off else Advice("0", "What the game is.")
            onward = link(advice.page, "button primary")
            lines.append(box("row way", say("", "Next:"), onward, box("why", say(advice.why))))
        # Links between learners hold only inside a course folder, which a bare checkout is not.
        # On a hub, each learner already has an account of their own.
        if Learner.at(Path.cwd()) and "JUPYTERHUB_USER" not in os.environ:
            lines.append(self._who())
        return super().draw() + (box("body more", *lines) if lines else "")

    def _who(self) -> str:
        name, new = self.learner.name, self._enrolled
        if new and new != self.learner:
            # With no work to leave behind there is nothing to read, so view.js follows the link.
            kind = "bl-primary bl-onward" if self.record.has_work else "bl-primary bl-follow"
            door = self._door(new, f"Open {new.name}’s course", kind)
            return box("row", say(f"Work done so far stays under {name}.", "Ready."), door)
        doors = [self._door(e, e.name) for e in self.learner.everyone() if e != self.learner]
        switch = box("row", say(f"Not {name}? Pick your name:"), *doors) if doors else ""
        adding = self.entry("Sharing this computer? Add your name:", "name")
        return switch + form("enrol", "Add", adding)


class Home(Welcome):
    """The front door: who is learning, and a way to every page."""

    def __init__(self) -> None:
        super().__init__("home")

    def draw(self) -> str:
        ways = ("0", "practice", "audition", "progress", "teacher", "projector")
        doors = box("doors", *(link(page, "button") for page in ways))
        natural = box("single", cards.hand(Hand("4♦ 5♠"), scored=False))
        masthead = box("felt masthead", natural, say("Closest to nine wins."))
        progress = Progress(self.record, self.house)
        return masthead + self._greeting(progress) + box("body more", doors, lessons(progress))
