"""A no-code exercise in the question widget, for app mode. It is checked and recorded alike."""

from ..draw.parts import box, button, form, say
from ..draw.verdicts import told
from ..teach.checking import check, keep
from ..teach.exercises import exercise_at
from ..teach.figuring import Fact
from ..teach.judging import Status, Verdict
from ..teach.practice import Feedback
from ..teach.progress import Progress
from .posing import Posing


class AnswerBox(Posing):
    def __init__(self, number: str) -> None:
        self.title = f"Exercise {number}"
        self.exercise = exercise_at(number, self.house)
        self._passed = Progress(self.record).passed(number)
        self._hints = 0
        self.do_again()
        super().__init__()

    def do_again(self) -> None:
        self.verdict: Verdict | None = None
        if self.exercise.only_case:
            self.pose(self.exercise.only_case)

    def do_answer(self, given: str) -> None:
        if self.feedback:
            return
        if not given.strip():
            raise ValueError("Type your answer first.")
        verdict = check(self.exercise.number, given)
        assert isinstance(verdict, Verdict)
        if not verdict.answers:
            raise ValueError(verdict.message)
        self.verdict, self._passed, self.said = verdict, False, repr(verdict)
        if self.exercise.only_case:
            self.feedback = Feedback(self.question, self.question.as_choice(verdict.answers[0]))

    def do_hint(self) -> None:
        self.verdict = self.verdict if self.feedback else None
        self._hints = min(self._hints + 1, len(self.exercise.hints))
        self.said = self.exercise.hints[self._hints - 1]
        keep(self.learner, "hint", self.exercise.number)

    def draw(self) -> str:
        verdict, hints = self.verdict, self.exercise.hints
        words = told(verdict) if verdict else "".join(say(h, "Hint:") for h in hints[: self._hints])
        words = words or (say("", "✓ You have passed this one.") if self._passed else "")
        mood = "" if not verdict else "right" if verdict.status == Status.PASSED else "wrong"
        spent = bool(self.feedback) or self._hints == len(hints)
        tools = [button("Hint", "hint", key="h", kind="quiet", off=spent)]
        if self.feedback and not self.feedback.correct:
            tools.insert(0, button("Try again", "again", key="Space", kind="primary onward"))
        if self.exercise.only_case:
            return self.posed(words, tools, mood)
        typing = form("answer", "Check", self.entry("Your answer:", "answer"))
        if isinstance(self.exercise, Fact):
            typing = "".join(button(c.capitalize(), "answer", c) for c in self.exercise.choices)
        return box("body", box("row typing", typing, *tools), box(f"reason brief {mood}", words))
