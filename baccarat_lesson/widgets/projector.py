"""The question widget for a whole room: large, and silent until the teacher reveals the answer."""

from ..draw.parts import box, button, next_button, say, tabs
from ..draw.scene import picture
from ..teach.rounds import Round
from ..teach.skills import SKILLS
from .posing import Posing


class Projector(Posing):
    """Nothing is recorded: the answers are the room's, not one learner's."""

    title = "Questions for the projector"

    def __init__(self, skill: str = "tableau", seed: int | None = None) -> None:
        self._seed = seed
        self.do_skill(skill)
        super().__init__()

    def do_skill(self, name: str) -> None:
        key_spots = SKILLS[name].key_spots if name in SKILLS else ()
        self.round = Round(name, key_spots, seed=self._seed, house=self.house)
        self.pose(self.round.next())

    def do_answer(self, given: str) -> None:
        """The teacher may press the room's answer, which reveals the right one beside it."""
        if not self.feedback:
            self.feedback = self.round.answer(given)
            self.said = f"{self.question.caption} {self.question.explanation}"

    def do_next(self) -> None:
        if self.feedback:
            self.pose(self.round.next())
        else:
            self.do_answer(self.question.answer)

    def still(self) -> str:
        return picture(Round(self.round.skill, seed=1, house=self.house).next())

    def draw(self) -> str:
        question, shown = self.question, self.feedback
        tools = [
            next_button("", True, "Next" if shown else "Reveal"),
            button("Full screen", "fullscreen", key="f", kind="quiet"),
            self.chart_button(),
        ]
        told = say(question.explanation, question.caption) if shown else ""
        titles = {name: skill.title for name, skill in SKILLS.items()}
        skills = box("row head tabs backstage lead", tabs("", "skill", titles, self.round.skill))
        return skills + box("large", self.posed(told, tools, "right" if shown else ""))
