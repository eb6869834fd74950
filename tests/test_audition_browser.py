"""A trainee sits the short audition in app mode, in a real browser."""

import io
import re
from decimal import Decimal

import pytest
from pypdf import PdfReader

from baccarat_lesson import Record
from baccarat_lesson.course import enrol
from baccarat_lesson.game.house import STANDARD
from baccarat_lesson.teach.sitting import sittings
from tests.app import AppTab, serving


class Trainee:
    def __init__(self, tab, learner, touch):
        self.tab, self.learner, self.touch = tab, learner, touch
        self.view = tab.view("The audition")

    @property
    def sitting(self):
        return sittings(Record(self.learner.record_path))[-1]

    def start(self):
        self.view.get_by_role("button", name="Start the short form").click()
        self.view.locator("[role=timer]").wait_for()
        return self.sitting.questions

    def give(self, question, answer):
        prompt, page = self.view.locator(".bl-prompt"), self.tab.page
        assert prompt.inner_text() == question.prompt
        turn = prompt.get_attribute("data-question")
        choice = next((c for c in question.choices if c.answer == answer), None)
        key = choice.key if choice else answer[0]
        if key == getattr(self, "last", ""):
            page.wait_for_timeout(300)  # Sooner, it would be taken for a key pressed twice.
        self.last = key
        if choice and self.touch:
            page.wait_for_timeout(300)  # Sooner, it could be taken for a double tap.
            self.view.locator(f'.bl-choice[data-value="{answer}"]').tap()
        elif choice:
            page.keyboard.press(choice.key)
        elif self.touch and question.typed == "Pay":
            for chip, count in STANDARD.piles(Decimal(answer)):
                for _ in range(count):
                    self.view.locator(f'.bl-chip[data-value="{chip}"]').tap()
            self.view.locator(f'input[value="{answer}"]').wait_for()
            self.view.get_by_role("button", name="OK").tap()
        else:
            if self.touch:
                self.view.locator("input").tap()
            page.keyboard.type(answer)
            page.keyboard.press("Enter")
        self.view.locator(f'[data-question="{turn}"]').wait_for(state="detached")

    def rows(self, table):
        rows = self.view.locator(f"{table} tbody tr").all()
        return [row.locator("th, td").all_inner_texts() for row in rows]

    def printed(self, button, paper):
        # Headless Chromium has no print dialog, and would tidy up at once.
        self.tab.page.evaluate("window.print = () => {}")
        self.tab.notebook.get_by_role("button", name=button).click()
        return PdfReader(io.BytesIO(self.tab.page.pdf(format=paper))).pages


@pytest.fixture
def trainee(browser, course, tmp_path):
    learner = enrol(course, "Zoë O'Neil")
    with serving(course.folder, tmp_path / "home") as server:
        tabs = []

        def arrive(touch=False):
            options = {"width": 390, "has_touch": True, "is_mobile": True} if touch else {}
            tabs.append(AppTab(browser, server.address, **options))
            tabs[-1].open(f"learners/{learner.name}/notebooks/audition.ipynb")
            return Trainee(tabs[-1], learner, touch)

        yield arrive
        for tab in tabs:
            assert (tab.errors, tab.outside) == ([], [])
            tab.page.close()


def test_a_faultless_sitting_by_keyboard_passes_despite_a_reload(trainee):
    zoe = trainee()
    for place, question in enumerate(zoe.start()):
        if place == 40:
            zoe.tab.page.reload()
            zoe.tab.wait_until_live().page.locator(".bl-view:focus-within").wait_for()
            assert len(zoe.sitting.given) == 40
        assert not zoe.view.get_by_role("button", name=re.compile("Hint|chart")).count()
        zoe.give(question, question.answer)
    assert zoe.view.locator(".bl-stamp").inner_text() == "Pass"
    for paper in ("A4", "Letter"):
        [page] = zoe.printed("Print the result", paper)
        for words in ("Zoë O'Neil", "Attempt 1", "Coups per hour", "signature", "our", "none"):
            assert words in page.extract_text()
        assert "How it works" not in page.extract_text()
        [page] = zoe.printed("Print the checklist", paper)
        assert "14 from the back" in page.extract_text()


def test_planted_errors_by_touch_are_named_exactly(trainee):
    zoe = trainee(touch=True)
    questions = zoe.start()

    def first(fits):
        return next(place for place, question in enumerate(questions) if fits(question))

    rare = first(lambda q: q.cell == (3, 8))
    paid = first(lambda q: q.kind == "pay" and "." in q.answer)
    total = first(lambda q: q.kind == "banker total")
    planted = {
        rare: "draws Banker",
        paid: str(questions[paid].stake),
        total: str((int(questions[total].answer) + 1) % 10),
    }
    for place, question in enumerate(questions):
        zoe.give(question, planted.get(place, question.answer))
    assert zoe.view.locator(".bl-stamp").inner_text() == "Fail"
    expected = {
        rare: ("Banker draws", "Banker stands"),
        paid: (f"Pay {questions[paid].stake}", f"Pay {questions[paid].stake * 0.95:.2f}"),
        total: (planted[total], questions[total].answer),
    }
    assert [(row[0], *row[3:]) for row in zoe.rows(".bl-errors")] == [
        (questions[place].facts["coup"], *expected[place]) for place in sorted(planted)
    ]
    measures = {row[0]: row[1:] for row in zoe.rows(".bl-rules:not(.bl-errors)")}
    assert measures["Money mispaid"][0] == f"{questions[paid].stake * 0.05:.2f}"
    assert measures["Draws and calls"][2] == "✗\xa0missed"
    assert measures["Order of work"][2] == "✓\xa0met"
    assert "Replay: error 1 of 3" in zoe.view.inner_text()
    assert zoe.tab.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert len(zoe.printed("Print the result", "Letter")) == 1


def test_a_rehearsal_goes_on_after_a_reload_until_it_is_left(trainee):
    zoe = trainee()
    zoe.view.get_by_role("button", name="Rehearse").click()
    zoe.view.locator("input.bl-onward").fill("3")
    zoe.tab.page.keyboard.press("Enter")
    zoe.view.locator("button.bl-onward").wait_for()
    zoe.tab.page.reload()
    zoe.view.get_by_text("Bets are on the layout").first.wait_for()
    zoe.view.get_by_role("button", name="Leave the rehearsal").click()
    zoe.view.get_by_role("button", name="Rehearse").wait_for()
    zoe.tab.page.reload()
    zoe.tab.wait_until_live().page.wait_for_timeout(500)
    assert "Start the short form" in zoe.view.inner_text()


def test_a_double_click_or_a_key_pressed_twice_answers_once(trainee):
    zoe = trainee()
    questions = zoe.start()
    for question in questions[:2]:
        zoe.give(question, question.answer)
    zoe.tab.page.wait_for_timeout(300)
    zoe.view.locator('.bl-choice[data-value="4"]').dblclick(delay=40)
    zoe.tab.page.wait_for_timeout(300)
    zoe.tab.page.keyboard.type("11", delay=150)
    zoe.view.get_by_text("pressed twice, and counted once").wait_for()
    assert [given for given, _ in zoe.sitting.given[2:]] == ["4", "1"]


def test_a_doubled_seat_key_neither_starts_a_payout_nor_costs_it_a_digit_unseen(trainee):
    zoe = trainee()
    questions, sitting = zoe.start(), zoe.sitting
    while sitting.question.kind != "seat":
        sitting.answer(sitting.question.answer)
    zoe.view.dispatch_event("bl-shown")
    zoe.view.get_by_text("Which seat").first.wait_for()
    zoe.tab.page.keyboard.type(2 * sitting.question.answer + "5\n", delay=200)
    zoe.view.get_by_text("Check the amount").wait_for()
    assert zoe.view.locator("input").input_value() == "5"
    assert zoe.sitting.question == questions[len(sitting.given) + 1]


def test_an_exercise_answered_in_the_widget_counts(trainee):
    zoe = trainee()
    tab = zoe.tab.open(f"learners/{zoe.learner.name}/exercises/04-banker-tableau.ipynb")
    assert not re.search(r"check\(|quotation|Python", tab.notebook.inner_text())
    tab.view("Exercise 4.3").locator("input").fill("2 to 7")
    tab.page.keyboard.press("Enter")
    tab.view("Exercise 4.3").get_by_text("✓ Passed.").wait_for()
    tab.view("Exercise 4.6").get_by_role("button", name="Stand").click()
    tab.view("Exercise 4.6").locator(".bl-reason").get_by_text("Likely cause").wait_for()
    checked = [e[2:4] for e in Record(zoe.learner.record_path).events if e.what == "checked"]
    assert checked == [("4.3", "passed"), ("4.6", "wrong")]
