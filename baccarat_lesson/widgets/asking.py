"""The question widget: cards, a question, and feedback that explains the rule."""

from contextlib import suppress
from decimal import Decimal
from html import escape

from ..draw.chart import chart
from ..draw.chips import colours, stack
from ..draw.parts import box, button, field, link, say
from ..draw.scene import diagnosed, in_words, picture, worked
from ..game.money import money
from ..teach.answers import as_amount, read_sum
from ..teach.practice import Feedback, Practice
from ..teach.questions import Question
from .view import Keeping


class Posing(Keeping):
    """Shows one question at a time, with its buttons, and chips to build a payout from."""

    question: Question
    feedback: Feedback | None = None
    _asked, _entry = 0, ""
    _dealt = (0, 0)

    def pose(self, question: Question) -> None:
        last, self.feedback = getattr(self, "question", None), None
        # Only cards that were not on the table a moment ago are dealt in.
        same = (
            last
            and question.player[:2] == last.player[:2]
            and last.banker[:1] == question.banker[:1]
        )
        self._dealt = (3, 3)
        if last and same:
            self._dealt = (
                len(question.player) - len(last.player),
                len(question.banker) - len(last.banker),
            )
        self.question, self._entry = question, ""
        self._asked += 1
        self.said = " ".join(filter(None, [self.said, in_words(question), question.prompt]))

    def before_acting(self, typed: dict[str, str]) -> None:
        self._dealt, self._entry = (0, 0), typed.get("answer", self._entry)

    @property
    def _built(self) -> Decimal:
        with suppress(ValueError):
            return Decimal(read_sum(self._entry, strict=True))
        return Decimal(0)

    def do_chip(self, worth: str) -> None:
        self._entry = as_amount(self._built + Decimal(worth)) if worth else ""
        self.said = f"{money(self._built)} in chips."

    def posed(self, told: str, tools: list[str], beside: str = "", mood: str = "") -> str:
        question, feedback = self.question, self.feedback
        mood = mood or ("" if not feedback else "right" if feedback.correct else "wrong")
        wordy = question.listed and question.kind not in ("call", "seat")
        if question.typed == "Pay" and not feedback:
            told = self._rack() + told
        return box("felt", picture(question, bool(feedback), self._dealt, live=True), beside) + box(
            "body",
            f'<p class="bl-prompt" data-question="{self._asked}">{escape(question.prompt)}</p>',
            box(f"row choices {'phrases' * wordy}", *self.choices()),
            box(f"reason {mood}", told),
            box("row tools", *tools),
        )

    def choices(self) -> list[str]:
        question, feedback, buttons = self.question, self.feedback, []
        if question.typed:
            typed = feedback.given if feedback else self._entry
            typed = "" if typed in ("lost", "returned") else typed
            buttons.append(
                field(question.typed, "answer", typed, "OK", amount=True, off=bool(feedback))
            )
        for choice in question.choices:
            kind = "choice"
            if feedback and choice.answer in (question.answer, feedback.given):
                kind += " right" if choice.answer == question.answer else " wrong"
            buttons.append(
                button(choice.label, "answer", choice.answer, choice.key, kind, bool(feedback))
            )
        return buttons

    def _rack(self) -> str:
        house = self.question.here
        chips = (
            button(
                money(chip),
                "chip",
                chip,
                kind="chip",
                more=' style="background:{};color:{}"'.format(*colours(chip, house)),
            )
            for chip in house.rack
        )
        built = box("built", stack(self._built, house))
        built = built if self._built else box("built blank", say("Or build it from chips."))
        return box("row rack", *chips, button("Clear", "chip", "", kind="tab"), built)


class Asking(Posing):
    """Asks the questions of one `Practice`. Subclasses add what stands above and after them."""

    chart_allowed = hints_allowed = True
    chart_shown = False

    def begin(self, practice: Practice) -> None:
        self.practice, self.over = practice, practice.finished
        if not self.over:
            self._ask()

    def _ask(self) -> None:
        self.pose(self.practice.next())
        self._hints, self.aside = 0, ""
        self._help = "chart" if self.chart_shown and self._charted else ""

    @property
    def _charted(self) -> bool:
        return self.chart_allowed and self.question.kind in ("banker", "call", "spot", "announce")

    @property
    def _waiting(self) -> bool:
        return not self.over and self.feedback is None

    def do_answer(self, given: str) -> None:
        if self._waiting:
            self.feedback = feedback = self.practice.answer(given, self.seconds, self._help)
            found = " ".join(diagnosis.message for diagnosis in self.practice.diagnoses)
            self.said = f"{headline(feedback)} {feedback.explanation} {found}".strip()

    def do_next(self, _: str) -> None:
        if self.feedback is None or self.over:
            return
        self.over = self.practice.finished
        if self.over:
            self.said = "That is the end."
        else:
            self._ask()

    def do_hint(self, _: str) -> None:
        if self._waiting and self._hints < len(self.question.hints):
            self.said = self.question.hints[self._hints]
            self._hints, self._help = self._hints + 1, self._help or "hint"

    def do_chart(self, _: str) -> None:
        self.chart_shown = not self.chart_shown
        if self.chart_shown and self._waiting:
            self._help = "chart"

    def see(self, lesson: str) -> str:
        return "" if lesson == self.page_running else f"See {link(lesson)}."

    def missed(self, feedback: Feedback) -> str:
        question = feedback.question
        asked = "" if question.scene else f"{question.prompt} "
        given = question.quoted(feedback.given)
        return worked(question, f"{asked}You said {given}. The answer:", self.see(feedback.lesson))

    def above(self) -> str:
        raise NotImplementedError

    def ending(self) -> str:
        raise NotImplementedError

    def draw(self) -> str:
        found = "".join(map(diagnosed, self.practice.diagnoses))
        return self.above() + (self.ending() if self.over else self._asking(bool(found))) + found

    def _asking(self, diagnosed: bool) -> str:
        question, feedback = self.question, self.feedback
        if feedback:
            back = "" if feedback.correct else self.see(feedback.lesson)
            if diagnosed and not feedback.correct:
                back += " <strong>Your answers show a pattern: see below.</strong>"
            told = say(feedback.explanation, headline(feedback), back)
        else:
            told = "".join(say(hint, "Hint:") for hint in question.hints[: self._hints])
        charted = self.chart_shown and self._charted
        beside = chart(lit=[question.cell] if feedback else []) if charted else ""
        return self.posed(told or self.aside, self.tools(), beside)

    def tools(self) -> list[str]:
        answered = bool(self.feedback)
        onward = "primary onward" if answered else ""
        tools = [
            button("Next", "next", self._asked, "Space Enter ArrowRight", onward, not answered)
        ]
        if self.hints_allowed:
            spent = answered or self._hints == len(self.question.hints)
            tools.append(button("Hint", "hint", self._asked, "h", "quiet", spent))
        if self._charted:
            label = "Hide chart" if self.chart_shown else "Show chart"
            tools.append(button(label, "chart", self._asked, "c", "quiet"))
        return tools


def headline(feedback: Feedback) -> str:
    if feedback.correct:
        return "✓ Right, but over your pace." if feedback.slow else "✓ Right."
    question = feedback.question
    return f"✗ The answer is {question.quoted(question.answer)}."
