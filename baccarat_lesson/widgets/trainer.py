"""Open-ended practice: choose a skill, and go on until it is mastered."""

from datetime import date
from html import escape

from ..draw.parts import box, button, link, meter, say, tabs
from ..teach.mastery import Stage
from ..teach.practice import Practice
from ..teach.skills import DEALING, SKILLS
from .asking import Asking

PACES = {"Untimed": None, "5 s": 5.0, "3 s": 3.0, "2 s": 2.0}
_TITLES = {name: skill.title for name, skill in SKILLS.items()} | {"mix": "Mix"}


class Trainer(Asking):
    """Opens on today's review if one is due, or else on the first skill not yet mastered."""

    title = "Practice questions"

    def __init__(self, skill: str | None = None, seed: int | None = None) -> None:
        self._seed = seed
        self._pace: float | None = None
        self._times: list[float] = []
        record = self.open_record()
        practice = Practice(skill or "review", record, seed, house=self.house)
        self._review_due = practice.skill == "review" and not practice.finished
        if skill or self._review_due:
            self.begin(practice)
        else:
            unmastered = (s for s, standing in practice.standings.items() if not standing.shown)
            self.do_skill(next(unmastered, "mix"))
        super().__init__()

    def do_skill(self, skill: str) -> None:
        self._times = []
        self.begin(Practice(skill, self.record, self._seed, house=self.house, pace=self._pace))

    def do_pace(self, name: str) -> None:
        self._pace = self.practice.pace = PACES[name]
        self._times = []
        if not self.over:
            self._ask()

    def do_answer(self, given: str) -> None:
        waiting, was_mastered = self._waiting, self.practice.mastered
        super().do_answer(given)
        feedback = self.feedback
        if not waiting or not feedback:
            return
        self._times += [feedback.seconds] if feedback.seconds else []
        if self.practice.mastered and not was_mastered:
            self.said += " You have mastered this skill."
        elif self._pace and feedback.correct and not feedback.slow:
            self.said = "Right."
            self.do_next("")
            self.aside = say(
                "", f"✓ Right{f' in {feedback.seconds:.1f} s' if feedback.seconds else ''}."
            )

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
        paces = tabs("Pace:", "pace", {name: name for name in PACES}, pace)
        status, clock = f"{escape(self.learner.name)} · {self._standing()}", ""
        if self._pace:
            if times := self._times[-10:]:
                status += f" · {sum(times) / len(times):.1f} s each"
            running = (
                f'<div style="animation-duration:{self._pace}s"></div>' if self._waiting else ""
            )
            clock = box("clock", running)
        return (
            box("row head tabs lead", skills)
            + box("row head tabs", box("status", f"<p>{status}</p>"), paces)
            + clock
        )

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
                words += f" Review on {self._next_review()}."
        return f"{meter(share, 'Share of the skill shown')} {words}"

    def _next_review(self) -> str:
        day = date.fromordinal(min(s.due_on for s in self.practice.standings.values() if s.shown))
        return f"{day.day} {day:%B}"

    def ending(self) -> str:
        any_shown = any(standing.shown for standing in self.practice.standings.values())
        when = f"The next is on {self._next_review()}. " if any_shown else ""
        return box(
            "ending",
            box("felt score", "<p><b>Review done</b></p>"),
            box(
                "body", say(f"{when}Choose a skill above, or see your", then=f"{link('progress')}.")
            ),
        )
