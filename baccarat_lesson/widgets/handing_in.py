"""The button that makes a hand-in, and shows the learner what it holds."""

import json

from ..classroom import handin
from ..draw.parts import box, fields, say
from ..places import GUEST
from .view import Keeping


class HandIn(Keeping):
    title = "Hand in your work"

    def __init__(self) -> None:
        self.open_record()
        self._typed = ["" if self.learner.name == GUEST else self.learner.name, ""]
        self._holds: list[str] = []
        super().__init__()

    def do_hand_in(self, typed: str) -> None:
        name, own_id = self._typed = json.loads(typed)
        if self.record:
            content = handin.write(self.record, name, own_id)
            self._file, self._holds = (
                handin.file_name(name, "baccarat.json"),
                handin.read(content).holds,
            )
            self.said = f"Saved {self._file}. {'. '.join(self._holds)}."
            self.download(self._file, content)

    def draw(self) -> str:
        labels = ("Full name:", "ID or email, if your teacher asks:")
        form = fields(dict(zip(labels, self._typed, strict=True)), "hand_in", "Download my hand-in")
        if not self._holds:
            return box("body", form)
        told = say("is in your downloads. Send it to your teacher. It holds:", self._file)
        return box(
            "body", form, box("reason right", told, *(say(f"• {line}") for line in self._holds))
        )
