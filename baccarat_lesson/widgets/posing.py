"""One question on the screen: its cards, its buttons, the chart, and chips to build a payout."""

from contextlib import suppress
from decimal import Decimal
from html import escape

from ..draw.chart import chart
from ..draw.chips import colours, stack
from ..draw.parts import box, button, entry, form, say
from ..draw.scene import in_words, picture
from ..game.money import money
from ..teach.answers import as_amount, read_sum
from ..teach.practice import Feedback
from ..teach.questions import Question
from .view import Keeping

# Phrases stand three to a row, unless another number makes the rows even.
_ACROSS = {4: 2, 8: 4}


class Posing(Keeping):
    question: Question
    feedback: Feedback | None = None
    chart_shown = False
    _asked = 0
    # How many of each hand's cards were not on the table a moment ago.
    _dealt = (0, 0)

    def pose(self, question: Question) -> None:
        last, player, banker = getattr(self, "question", None), question.player, question.banker
        self._dealt = (3, 3)
        if last and player[:2] == last.player[:2] and banker[:1] == last.banker[:1]:
            self._dealt = len(player) - len(last.player), len(banker) - len(last.banker)
        self.question, self.feedback, self.typed["answer"] = question, None, ""
        self._asked += 1
        self.said = " ".join(filter(None, [self.said, in_words(question), question.prompt]))

    @property
    def _built(self) -> Decimal:
        with suppress(ValueError):
            return Decimal(read_sum(self.typed["answer"], strict=True))
        return Decimal(0)

    def do_chip(self, worth: str) -> None:
        self.typed["answer"] = as_amount(self._built + Decimal(worth)) if worth else ""
        self.said = f"{money(self._built)} in chips."

    def do_chart(self) -> None:
        self.chart_shown = not self.chart_shown

    def chart_button(self) -> str:
        label = "Hide chart" if self.chart_shown else "Show chart"
        return button(label, "chart", self._asked, "c", "quiet") if self.question.charted else ""

    def posed(self, told: str, tools: list[str], mood: str = "") -> str:
        question, feedback = self.question, self.feedback
        mood = mood or ("" if not feedback else "right" if feedback.correct else "wrong")
        row = "row choices"
        if question.listed and question.kind != "seat":
            across = 5 if question.kind == "call" else _ACROSS.get(len(question.choices), 3)
            row += f" phrases across-{across}"
        if question.typed == "Pay" and not feedback:
            told = self._rack() + told
        felt = picture(question, bool(feedback), self._dealt, live=True)
        self._dealt = (0, 0)  # Cards are dealt in once, not at every redrawing.
        if self.chart_shown and question.charted:
            felt += chart(lit=[question.cell] if feedback else [])
        return box("felt", felt) + box(
            "body",
            f'<p class="bl-prompt" data-question="{self._asked}">{escape(question.prompt)}</p>',
            box(row, *self._choices()),
            box(f"reason {mood}", told),
            box("row tools", *tools),
        )

    def _choices(self) -> list[str]:
        question, feedback, buttons = self.question, self.feedback, []
        if question.typed:
            # With a decimal keypad, view.js leaves letters as shortcuts.
            typed, state = self.typed["answer"], 'inputmode="decimal" class="bl-onward"'
            if feedback:
                typed, state = "" if feedback.given.isalpha() else feedback.given, "disabled"
            amount = entry(question.typed, "answer", typed, state)
            buttons.append(form("answer", "OK", amount, off=bool(feedback)))
        for choice in question.choices:
            kind = "choice"
            if feedback and choice.answer in (question.answer, feedback.given):
                kind += " right" if choice.answer == question.answer else " wrong"
            buttons.append(
                button(choice.label, "answer", choice.answer, choice.key, kind, bool(feedback))
            )
        return buttons

    def _rack(self) -> str:
        house, rack = self.question.here, []
        for chip in house.rack:
            painted = ' style="background:{};color:{}"'.format(*colours(chip, house))
            rack.append(button(money(chip), "chip", chip, kind="chip", more=painted))
        rack.append(button("Clear", "chip", "", kind="tab"))
        if not self._built:
            return box("row rack", *rack, box("built blank", say("Or build it from chips.")))
        return box("row rack", *rack, box("built", stack(self._built, house)))
