"""The widgets, driven through the actions that their buttons send."""

import re
from html import unescape
from random import Random

import pytest
from IPython.core.interactiveshell import InteractiveShell

import baccarat_lesson as course_kit
from baccarat_lesson import (
    Banner,
    BlankChart,
    Hand,
    HandBuilder,
    ProgressPage,
    Quiz,
    Record,
    Table,
    Tableau,
    TableauExplorer,
    Trainer,
    Welcome,
    deal,
)
from baccarat_lesson.draw.formatters import register
from baccarat_lesson.game.tableau import CELLS
from baccarat_lesson.teach.exercises import EXERCISES
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from tests.simulated import guesses

ODDS_WIDGETS = ("PlayTable", "OddsTable", "CardRemover", "Convergence", "BettingSystems")
ODDS_WIDGETS += ("TableauEditor", "Audit", "CheminDeFer", "Scoreboard", "Projector")


@pytest.fixture(autouse=True)
def in_a_course(course, monkeypatch):
    monkeypatch.chdir(course.folder / "notebooks")


def text(view):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", view.frame["html"])).split())


@pytest.mark.parametrize(
    "make",
    [
        *(HandBuilder, Table, TableauExplorer, BlankChart, Trainer, ProgressPage, Welcome),
        *(getattr(course_kit, name) for name in ODDS_WIDGETS),
        lambda: Quiz("payouts", count=3),
        lambda: Quiz("take_and_pay", count=2),
        lambda: Quiz("errors", count=2),
        lambda: course_kit.AnswerBox("10.2"),
        lambda: Quiz("scoring", count=3),
        lambda: Quiz("coup", count=2, help="chart"),
    ],
)
def test_no_button_is_dead_whatever_the_order(make):
    view, random = make(), Random(1)
    for turn in range(1, 30 if hasattr(view, "do_limit") or hasattr(view, "do_run") else 200):
        buttons = re.findall(r'data-do="(\w+)" data-value="([^"]*)"', view.frame["html"])
        buttons = [each for each in buttons if each[0] != "fullscreen"]  # The browser does it.
        do, value = random.choice(buttons or [("enrol", "Guest")])
        view.act(do, unescape(value), random.choice([None, 0.0, 1.0, 9.0]))
        assert (view.problem, view.frame["turn"]) == ("", turn)


def test_a_fault_of_ours_is_a_message():
    view = Table()
    view.receive({"do": "nothing"})
    assert "reload the page" in text(view)


def test_the_builder_strikes_out_the_tens_digit():
    builder = HandBuilder("7 8")
    builder.act("pick", "9")
    assert '7 + 8 + 9 = <s class="bl-tens">2</s><b>4</b>' in builder.frame["html"]
    builder.act("pick", "K")
    assert builder.hand == Hand("K")


def test_the_table_steps_both_ways_and_lights_the_deciding_cell():
    table = Table()
    table.act("typed", "2, kh, 3, 3, 8")
    for _ in range(6):
        assert "bl-lit" not in table.frame["html"]
        table.act("next")
    assert table.frame["said"].startswith("Banker stands. On 3")
    squares = re.findall(r'<td class="([^"]*)"', table.frame["html"])
    assert [cell for cell, look in zip(CELLS, squares, strict=True) if "lit" in look] == [(3, 8)]
    table.act("back")
    assert table.step.call == "Player draws"
    table.act("typed", '"><b>')
    assert "Unknown card" in text(table) and '"><b>' not in table.frame["html"]
    assert table.step.call == "Player draws"


def test_the_explorer_deals_a_coup_for_each_of_the_88_cells():
    explorer = TableauExplorer(seed=1)
    for place, cell in enumerate(CELLS):
        explorer.act("choose", str(place))
        assert deal(explorer.coup.cards).cell == cell


def test_a_blank_chart_is_marked():
    chart = BlankChart()
    for cell in MISCONCEPTIONS["four draws against ace"].tableau.drawing:
        chart.act("choose", str(CELLS.index(cell)))
    chart.act("mark")
    assert "87 of 88" in text(chart) and "on 4 against an ace" in text(chart)
    chart.act("choose", str(CELLS.index((4, 1))))
    chart.act("mark")
    assert "All 88 right" in text(chart)


def test_a_quiz_explains_links_back_and_counts_a_repeated_key_once(course):
    quiz = Quiz("tableau", ["3 v 8"], seed=1)
    quiz.act("answer", "draw", 1.5)
    quiz.act("answer", "stand", 1.6)
    assert "That card is an 8, so Banker stands." in text(quiz)
    assert "../notebooks/04a-banker-tableau.ipynb" in quiz.frame["html"]
    quiz.act("next")
    assert "0 of 1 right" in text(quiz)
    assert "Does Banker draw or stand? You said “Draw”." in text(quiz)
    assert [(a.given, a.seconds) for a in Record(course.record_path).answers] == [("draw", 1.5)]


@pytest.mark.parametrize("skill", ["player", "coup", "take_and_pay", "errors"])
def test_a_resumed_round_is_the_same_round_and_counts_nothing_twice(skill):
    Banner("1")
    quiz, random, given = Quiz(skill, count=4), Random(1), 0
    while not quiz.over:
        quiz.act("answer", str(guesses(quiz.question, random)))
        given, frame = given + 1, quiz.frame
        quiz.act("next")
        if frame["bookmark"]:
            before, quiz = quiz, Quiz(skill, count=4)
            quiz.act("resume", frame["bookmark"])
            assert (quiz.frame["place"], text(quiz)[:200]) == (frame["place"], text(before)[:200])
            assert quiz.question == before.question
    answers = quiz.record.answers
    assert (len(answers), sum(bool(answer.spot) for answer in answers)) == (given, 4)
    quiz.record.erase()
    assert Quiz(skill, count=4).frame["place"] != quiz.frame["place"]


def test_practice_goes_back_to_the_chosen_skill_and_pace():
    (first := Trainer()).act("skill", "tableau")
    first.act("pace", "3 s")
    (again := Trainer()).act("resume", first.frame["bookmark"])
    assert (again.practice.skill, again.practice.pace, again.question.kind) == (
        "tableau",
        3,
        "banker",
    )


def test_a_reload_does_not_wipe_out_a_hint_and_a_spoiled_bookmark_begins_afresh():
    (quiz := Quiz("tableau")).act("hint")
    (again := Quiz("tableau")).act("resume", quiz.frame["bookmark"])
    for _ in range(2):
        again.act("answer", "draw")
        again.act("next")
    assert [answer.help for answer in again.record.answers] == ["hint", ""]
    again.act("resume", "[1, 2, 3, 4]")
    assert "1 of 88" in text(again)


def test_every_required_exercise_has_a_way_to_answer_in_the_widget():
    for number in (number for number, exercise in EXERCISES.items() if exercise.required):
        assert 'data-do="answer"' in course_kit.AnswerBox(number).frame["html"], number


def test_a_glance_at_the_chart_or_a_hint_is_recorded_as_help(course):
    quiz = Quiz("tableau", seed=1)
    for actions in ([], ["hint"], ["chart", "chart"], ["chart"], []):
        for action in actions:
            quiz.act(action)
        quiz.act("answer", "draw")
        quiz.act("next")
    helps = [answer.help for answer in Record(course.record_path).answers]
    assert helps == ["", "hint", "chart", "chart", "chart"]
    assert not re.search("Hint|chart", text(Quiz("coup", help="none")))


def test_the_trainer_names_a_wrong_rule_and_then_mastery():
    trainer = Trainer("player", seed=1)
    for _ in range(20):
        trainer.act("answer", trainer.question.answer_by(MISCONCEPTIONS["player stands on five"]))
        trainer.act("next")
    assert "You seem to let Player stand on 5" in text(trainer)
    for _ in range(80):
        trainer.act("answer", trainer.question.answer)
        trainer.act("next")
    assert "Mastered today" in text(trainer) and "You seem" not in text(trainer)


def test_at_a_pace_only_a_quick_right_answer_moves_on():
    trainer = Trainer("tableau", seed=1)
    trainer.act("pace", "2 s")
    first = trainer.question
    trainer.act("answer", first.answer, 1.0)
    assert trainer.question != first
    trainer.act("answer", trainer.question.answer, 2.5)
    assert "over your pace" in text(trainer)


def test_the_start_page_shows_where_you_left_off():
    Banner("3")
    assert "You left off at Lesson 3" in text(Welcome())


def test_progress_has_a_chart_and_erasing_asks_first(course):
    Quiz("tableau").act("answer", "draw", 2.0)
    page = ProgressPage()
    page.act("plot")
    assert re.search(r'alt="Your latest days. .* of 1 right, 2.0 seconds', page.frame["html"])
    for action in ("erase", "ask", "keep", "erase"):
        page.act(action)
    assert len(Record(course.record_path).answers) == 1
    page.act("ask")
    page.act("erase")
    assert Record(course.record_path).answers == []


@pytest.mark.parametrize("make", [lambda: Quiz("player"), Trainer, ProgressPage, Welcome])
@pytest.mark.parametrize("opened_first", [False, True])
def test_pages_go_on_with_a_damaged_record_and_say_so(make, opened_first, course):
    if opened_first:
        Banner("1")
    course.record_path.write_bytes(b"damaged " * 99)
    assert "not being saved" in text(make())
    assert course.record_path.read_bytes() == b"damaged " * 99


def test_hands_coups_and_tableaux_draw_themselves_with_a_text_equivalent():
    register(shell := InteractiveShell.instance())
    hand, coup, chart = (
        shell.display_formatter.format(thing)[0]
        for thing in (Hand("7h 9"), deal("2 K 3 3 K 5"), Tableau())
    )
    assert 'alt="A hand with a 7 of hearts, a 9: total 6."' in hand["text/html"]
    assert hand["text/plain"] == "Hand('7♥ 9')"
    assert "8 over 5" in coup["text/html"] and "8 over 5" in coup["text/plain"]
    assert chart["text/html"].count("<td") == 88
    assert all(hasattr(course_kit, name) for name in dir(course_kit))
