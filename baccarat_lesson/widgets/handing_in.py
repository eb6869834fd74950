"""The button that makes a hand-in, and shows the learner what it holds."""

from ..classroom import handin
from ..draw.parts import box, form, say
from ..places import GUEST
from .view import Keeping


class HandIn(Keeping):
    title = "Hand in your work"

    def __init__(self) -> None:
        self.typed["name"] = "" if self.learner.name == GUEST else self.learner.name
        self._told = ""
        super().__init__()

    def do_hand_in(self) -> None:
        self._told = ""
        content = handin.write(self.record, self.typed["name"], self.typed["id"])
        file = handin.file_name(self.typed["name"], "baccarat.json")
        holds = handin.read(content).holds
        self.download(file, content)
        self.said = f"Saved {file}. {'. '.join(holds)}."
        saved = say("is in your downloads. Send it to your teacher. It holds:", file)
        self._told = box("reason right", saved, *(say(f"• {line}") for line in holds))

    def draw(self) -> str:
        name = self.entry("Full name:", "name")
        own_id = self.entry("ID or email, if your teacher asks:", "id")
        asked = form("hand_in", "Download my hand-in", name, own_id, kind="primary")
        return box("body fields", asked, self._told)
