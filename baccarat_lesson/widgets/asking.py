"""The question widget: question after question, with hints and feedback that explains the rule."""

from ..draw.parts import button, next_button, say, see
from ..draw.scene import diagnosed, worked
from ..teach.practice import Feedback, Practice
from .posing import Posing


class Asking(Posing):
    """Asks the questions of one `Practice`. Subclasses add what stands above and after them."""

    helps = True
    _help = ""

    def begin(self, practice: Practice) -> None:
        self.practice, self.over = practice, practice.finished
        if not self.over:
            self._ask()

    def _ask(self) -> None:
        going_on = self.practice.feedback and self.practice.feedback.question.follow_up()
        self.pose(self.practice.next())
        self._hints, self.aside, self._help = 0, "", self._help if going_on else ""
        if self.chart_shown and self.question.charted:
            self._help = "chart"

    @property
    def _waiting(self) -> bool:
        return not self.over and self.feedback is None

    def do_answer(self, given: str) -> None:
        if self._waiting:
            self.feedback = feedback = self.practice.answer(given, self.seconds, self._help)
            found = " ".join(diagnosis.message for diagnosis in self.practice.diagnoses)
            self.said = f"{_headline(feedback)} {feedback.explanation} {found}".strip()
            self.answered(feedback)

    def answered(self, feedback: Feedback) -> None:
        """Called once for each answer."""

    def do_next(self) -> None:
        if self.feedback and not self.over:
            self.said = "That is the end." if self.practice.finished else self.said
            self.begin(self.practice)

    def do_hint(self) -> None:
        if self._waiting and self._hints < len(self.question.hints):
            self.said = self.question.hints[self._hints]
            self._hints, self._help = self._hints + 1, self._help or "hint"

    def do_chart(self) -> None:
        super().do_chart()
        if self.chart_shown and self._waiting:
            self._help = "chart"

    def missed(self, feedback: Feedback) -> str:
        question = feedback.question
        asked = "" if question.staged else f"{question.prompt} "
        lead = f"{asked}You said {question.quoted(feedback.given)}. The answer:"
        return worked(question, lead, see(feedback.lesson, self.page_running))

    def above(self) -> str:
        raise NotImplementedError

    def ending(self) -> str:
        raise NotImplementedError

    def draw(self) -> str:
        found = "".join(diagnosed(each, self.page_running) for each in self.practice.diagnoses)
        return self.above() + (self.ending() if self.over else self._asking(bool(found))) + found

    def _asking(self, diagnosed: bool) -> str:
        hints, feedback = self.question.hints, self.feedback
        if feedback:
            back = "" if feedback.correct else see(feedback.lesson, self.page_running)
            if diagnosed and not feedback.correct:
                back += " <strong>Your answers show a pattern: see below.</strong>"
            told = say(feedback.explanation, _headline(feedback), back)
        else:
            told = "".join(say(hint, "Hint:") for hint in hints[: self._hints])
        tools = [next_button(self._asked, bool(feedback))]
        if self.helps:
            spent = bool(feedback) or self._hints == len(hints)
            tools += [button("Hint", "hint", self._asked, "h", "quiet", spent), self.chart_button()]
        return self.posed(told or self.aside, tools)


def _headline(feedback: Feedback) -> str:
    if feedback.correct:
        return "✓ Right, but over your pace." if feedback.slow else "✓ Right."
    question = feedback.question
    return f"✗ The answer is {question.quoted(question.answer)}."
