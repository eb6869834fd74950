"""The question widget: cards, a question, and feedback that explains the rule."""

from html import escape

from ..draw import cards
from ..draw.chart import chart
from ..draw.parts import box, button, diagnosed, field, link, picture, say
from ..teach.practice import Feedback, Practice
from ..teach.questions import Question
from .view import Keeping


class Asking(Keeping):
    """Asks the questions of one `Practice`. Subclasses add what stands above and after them."""

    chart_allowed = hints_allowed = True
    chart_shown = False
    _asked = 0

    def begin(self, practice: Practice) -> None:
        self.practice, self.over = practice, practice.finished
        if not self.over:
            self._ask()

    def _ask(self) -> None:
        last = self.practice.feedback
        self.question = question = self.practice.next()
        self._dealt = (3, 3)
        if last and last.question.follow_up():
            before = last.question
            self._dealt = (
                len(question.player) - len(before.player),
                len(question.banker) - len(before.banker),
            )
        self._asked += 1
        self._hints, self.aside = 0, ""
        self._help = "chart" if self.chart_shown and self._charted else ""
        shown = (question.player, question.banker)
        words = cards.table_in_words(*shown) if question.banker else cards.hand_in_words(shown[0])
        self.said = f"{self.said} {words} {question.prompt}".strip()

    @property
    def _charted(self) -> bool:
        return self.chart_allowed and self.question.kind in ("banker", "call")

    @property
    def _waiting(self) -> bool:
        return not self.over and self.practice.feedback is None

    def do_answer(self, given: str) -> None:
        self._dealt = (0, 0)
        if self._waiting:
            feedback = self.practice.answer(given, self.seconds, self._help)
            found = " ".join(diagnosis.message for diagnosis in self.practice.diagnoses)
            self.said = f"{headline(feedback)} {feedback.explanation} {found}".strip()

    def do_next(self, _: str) -> None:
        self._dealt = (0, 0)
        if self.practice.feedback is None:
            return
        self.over = self.practice.finished
        if self.over:
            self.said = "That is the end."
        else:
            self._ask()

    def do_hint(self, _: str) -> None:
        self._dealt = (0, 0)
        if self._waiting and self._hints < len(self.question.hints):
            self.said = self.question.hints[self._hints]
            self._hints, self._help = self._hints + 1, self._help or "hint"

    def do_chart(self, _: str) -> None:
        self.chart_shown, self._dealt = not self.chart_shown, (0, 0)
        if self.chart_shown and self._waiting:
            self._help = "chart"

    def see(self, lesson: str) -> str:
        return "" if lesson == self.page_running else f"See {link(lesson)}."

    def above(self) -> str:
        raise NotImplementedError

    def ending(self) -> str:
        raise NotImplementedError

    def draw(self) -> str:
        found = "".join(map(diagnosed, self.practice.diagnoses))
        return self.above() + (self.ending() if self.over else self._asking(bool(found))) + found

    def _asking(self, diagnosed: bool) -> str:
        question, feedback = self.question, self.practice.feedback
        felt = box(
            "table" if question.banker else "single", picture(question, bool(feedback), self._dealt)
        )
        if self.chart_shown and self._charted:
            felt += chart(lit=[question.cell] if feedback else [])
        if feedback:
            back = "" if feedback.correct else self.see(feedback.lesson)
            if diagnosed and not feedback.correct:
                back += " <strong>Your answers show a pattern: see below.</strong>"
            told = say(feedback.explanation, headline(feedback), back)
        else:
            told = "".join(say(hint, "Hint:") for hint in question.hints[: self._hints])
            told = told or self.aside
        mood = "" if not feedback else "right" if feedback.correct else "wrong"
        return box("felt", felt) + box(
            "body",
            f'<p class="bl-prompt" data-question="{self._asked}">{escape(question.prompt)}</p>',
            box("row choices", *_choices(question, feedback)),
            box(f"reason {mood}", told),
            box("row tools", *self._tools(feedback)),
        )

    def _tools(self, feedback: Feedback | None) -> list[str]:
        onward = "primary onward" if feedback else ""
        tools = [
            button("Next", "next", self._asked, "Space Enter ArrowRight", onward, not feedback)
        ]
        if self.hints_allowed:
            spent = bool(feedback) or self._hints == len(self.question.hints)
            tools.append(button("Hint", "hint", self._asked, "h", "quiet", spent))
        if self._charted:
            label = "Hide chart" if self.chart_shown else "Show chart"
            tools.append(button(label, "chart", self._asked, "c", "quiet"))
        return tools


def headline(feedback: Feedback) -> str:
    if feedback.correct:
        return "✓ Right, but over your pace." if feedback.slow else "✓ Right."
    question = feedback.question
    return f"✗ The answer is “{question.label(question.answer)}”."


def _choices(question: Question, feedback: Feedback | None) -> list[str]:
    buttons = []
    if question.stake:
        typed = feedback.given if feedback and feedback.given not in ("lost", "returned") else ""
        buttons.append(field("It wins", "answer", typed, "Pay", amount=True, off=bool(feedback)))
    for choice in question.choices:
        kind = "choice"
        if feedback and choice.answer in (question.answer, feedback.given):
            kind += " right" if choice.answer == question.answer else " wrong"
        buttons.append(
            button(choice.label, "answer", choice.answer, choice.key, kind, bool(feedback))
        )
    return buttons
