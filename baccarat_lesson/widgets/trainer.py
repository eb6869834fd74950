"""Open-ended practice: choose a skill, and go on until it is mastered."""

from html import escape
from typing import Any

from ..draw.parts import box, button, link, meter, say, tabs
from ..teach.mastery import Stage
from ..teach.practice import Feedback, Practice
from ..teach.skills import DEALING, SKILLS
from .asking import Asking

PACES = {"Untimed": None, "5 s": 5.0, "3 s": 3.0, "2 s": 2.0}
_TITLES = {name: skill.title for name, skill in SKILLS.items()} | {"mix": "Mix"}


class Trainer(Asking):
    """Opens on today's review if one is due, or else on the first skill not yet mastered."""

    title = "Practice questions"

    def __init__(self, skill: str | None = None, seed: int | None = None) -> None:
        self._seed, self.about = seed, None if skill else self.title
        self._pace: float | None = None
        self._times: list[float] = []
        practice = Practice(skill or "review", self.record, seed, house=self.house)
        self._review_due = practice.skill == "review" and not practice.finished
        if skill or self._review_due:
            self.begin(practice)
        else:
            unmastered = (s for s, standing in practice.standings.items() if not standing.shown)
            self.do_skill(next(unmastered, "mix"))
        super().__init__()

    def bookmark(self) -> list[Any] | None:
        return [self.practice.skill, self._pace]

    def resume(self, skill: str = "mix", pace: float | None = None) -> None:
        """A review that is due comes first, and so does the next skill after a mastered one."""
        self._pace = self.practice.pace = pace
        if not self._review_due and skill not in ("review", self.practice.skill):
            chosen = Practice(skill, self.record, self._seed, house=self.house, pace=pace)
            if pace or not chosen.mastered:
                self.begin(chosen)

    def do_skill(self, skill: str) -> None:
        self._times = []
        self.begin(Practice(skill, self.record, self._seed, house=self.house, pace=self._pace))

    def do_pace(self, name: str) -> None:
        self._pace = self.practice.pace = PACES[name]
        self._times = []
        if not self.over:
            self._ask()

    def _ask(self) -> None:
        super()._ask()
        self._was_mastered = self.practice.mastered

    def answered(self, feedback: Feedback) -> None:
        self._times += [feedback.seconds] if feedback.seconds else []
        if self.practice.mastered and not self._was_mastered:
            self.said += " You have mastered this skill."
        elif self._pace and feedback.correct and not feedback.slow:
            self.said = "Right."
            self.do_next()
            took = f" in {feedback.seconds:.1f} s" if feedback.seconds else ""
            self.aside = say("", f"✓ Right{took}.")

    def above(self) -> str:
        practice = self.practice
        if practice.skill == "review" and practice.finished:
            self._review_due = False
        dealing = practice.skill in DEALING
        titles = {"review": "Review"} if self._review_due else {}
        titles |= {
            name: title
            for name, title in _TITLES.items()
            if (name in DEALING) == dealing and (name == "mix" or practice.skills[name].needed)
        }
        other = ("← The rules", "skill", "mix") if dealing else ("Dealing →", "skill", DEALING[0])
        skills = tabs("", "skill", titles, practice.skill, button(*other, kind="tab quiet"))
        pace = next(name for name, seconds in PACES.items() if seconds == self._pace)
        paces = tabs("Pace:", "pace", list(PACES), pace)
        status, clock = f"{escape(self.learner.name)} · {self._standing()}", ""
        if self._pace:
            if times := self._times[-10:]:
                status += f" · {sum(times) / len(times):.1f} s each"
            running = f'<div style="animation-duration:{self._pace}s"></div>'
            clock = box("clock", running if self._waiting else "")
        standing = box("row head tabs", box("status", f"<p>{status}</p>"), paces)
        return box("row head tabs lead", skills) + standing + clock

    def _standing(self) -> str:
        practice = self.practice
        if practice.skill == "review":
            due = ", ".join(_TITLES[name] for name in practice.due)
            return f"<strong>Review:</strong> {escape(due) or 'nothing more is due'}"
        standings = practice.standings.values()
        share = sum(standing.share for standing in standings) / len(standings)
        words = f"{int(100 * share)}% of the way to mastery"
        if practice.mastered:
            stages = {practice.stage(name) for name in practice.standings}
            stage = next(stage for stage in Stage if stage in stages)
            words = f"<strong>✓ {stage.capitalize()}.</strong>"
            if not practice.due:
                words += f" Review on {practice.next_review}."
        return f"{meter(share, 'Share of the skill shown')} {words}"

    def ending(self) -> str:
        when = self.practice.next_review and f"The next is on {self.practice.next_review}. "
        advice = say(f"{when}Choose a skill above, or see your", then=f"{link('progress')}.")
        return box("ending", box("felt score", "<p><b>Review done</b></p>"), box("body", advice))
