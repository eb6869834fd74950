"""Dealer school's questions, and the audition."""

import re
from collections import Counter
from random import Random

import pytest

from baccarat_lesson import Audition, Banner, Home, HouseRules, Practice, Quiz, Record
from baccarat_lesson.course import enrol
from baccarat_lesson.draw import audition as papers
from baccarat_lesson.draw.scene import worked
from baccarat_lesson.game.bets import SIDE_BETS
from baccarat_lesson.game.house import PRESETS, STANDARD
from baccarat_lesson.teach.audition import FORMS, script
from baccarat_lesson.teach.questions import Question
from baccarat_lesson.teach.sitting import Sitting, sittings
from baccarat_lesson.teach.skills import DEALING, skills_at
from baccarat_lesson.teach.syllabus import LESSONS
from tests.refresh import ROOT, read
from tests.simulated import follows
from tests.simulated import sit as sit_down

ODD = HouseRules(
    decks=1, burn=0, cut_card=6, coups_after_cut=0, commission_percent=4, commission_step=1,
    commission_collected="marked", side_bets=SIDE_BETS, chips=[2.5, 10, 50, 1000],
    settle_from="highest seat", calls={"wins": "{hand} gagne"}, pays={"tie": 9, "banker_six": 0},
    remedies={"banker_card": "void"},
)  # fmt: skip
HOUSES = {**{name: HouseRules.preset(name) for name in PRESETS}, "standard": STANDARD, "odd": ODD}


def answers(kind, cards, house="standard"):
    return [q.answer for q in Question.about(kind, cards, HOUSES[house]).in_turn()]


@pytest.mark.parametrize(
    ("kind", "cards", "house", "expected"),
    [
        ("burn", "A", "standard", "1"),
        ("burn", "K", "france", "10"),
        ("burn", "K", "odd", "0"),
        ("action", "| moment=after cut", "standard", "last"),
        ("action", "| moment=after cut", "france", "end"),
        ("action", "| moment=over", "marked", "collect"),
        ("action", "| moment=loaded", "odd", "close"),
        ("say", "9 6 / K 3 | moment=totals", "standard", "totals 5 3"),
        ("say", "2 3 / K 8 | moment=player", "standard", "natural Banker 8"),
        ("say", "2 3 8 / K 3 | moment=banker", "standard", "stands Banker 3"),
        ("say", "2 3 K / K 7 | moment=result", "standard", "wins Banker 7 5"),
        (
            "seat",
            "K 6 / K 7 | bets=1 banker 35, 2 tie 5, 5 player 9",
            "standard",
            "2, lost, 5, lost, 1, 33.25",
        ),
        ("seat", "K 7 / K 7 | bets=1 banker 35, 2 tie 5, 5 player 9", "standard", "2, 40, clear"),
        (
            "seat",
            "K 6 / K 7 | bets=1 banker 33, 3 banker 10",
            "marked",
            "1, 33, 1.75, 3, 10, 0.50",
        ),
        (
            "seat",
            "K 6 / K 7 | bets=1 tie 10, 2 banker 70, 3 player 10",
            "odd",
            "3, lost, 1, lost, 2, 70, 3",
        ),
        ("seat", "K 6 / 2 2 3 | bets=1 banker 35, 2 dragon_7 5", "ez", "2, 200, clear"),
        ("announce", "2 3 / K 8 | moment=player", "standard", "natural, wins Banker"),
        (
            "announce",
            "K 6 / K 5 / A | moment=player",
            "standard",
            "stands Player, draws Banker, tie",
        ),
        (
            "announce",
            "2 3 / K 5 / 3 | moment=player",
            "odd",
            "draws Player, stands Banker, wins Player",
        ),
        ("collect", "for 25 | seat=1; marks=1.75 4.50", "marked", "18.75"),
        ("spot", "K 6 5 / 2 2", "standard", "player_card, pass"),
        ("spot", "K 6 5 / 3 4", "standard", "player_card, burn"),
        ("spot", "K 6 5 / 3 4", "odd", "player_card, void"),
        ("spot", "K 6 5 / 2 2", "france", "player_card, burn"),
        ("spot", "2 3 K / K 8 | said=wins Banker 8 5", "france", "player_card, void"),
        ("spot", "2 3 8 / K 3 5", "standard", "banker_card, burn"),
        ("spot", "2 3 4 / K 5 | said=wins Player 9 5", "standard", "missing_card, void"),
        ("spot", "K 7 / K 6 | said=wins Banker 8 7", "standard", "wrong_call, correct"),
        (
            "spot",
            "K 6 / K 7 | said=wins Banker 7 6; bets=1 banker 40; paid=40",
            "standard",
            "wrong_payout, supervisor",
        ),
        ("spot", "K 6 / K 7 | said=wins Banker 7 6; bets=1 banker 40; paid=40", "ez", "none"),
    ],
)
def test_the_job_by_each_house(kind, cards, house, expected):
    assert answers(kind, cards, house) == expected.split(", ")


def test_the_shortcut_is_worked_for_the_very_amount():
    def why(house):
        return Question.about("commission", "K 6 / K 7 | bets=1 banker 67", house).explanation

    assert "A tenth of 67 is 6.70, and half of that is 3.35" in why(STANDARD)
    assert "2.50 + 0.75 + 0.10" in why(STANDARD)
    assert why(HOUSES["marked"]).endswith("Rounded up to a multiple of 0.25, it is 3.50.")
    assert "1% of 67 is 0.67, and 4 times that is 2.68" in why(ODD)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("name", [*DEALING, "payouts"])
def test_every_question_can_be_drawn_answered_and_read_back(name, house):
    skill, random = skills_at(HOUSES[house])[name], Random(1)
    for spot in skill.spots * 3:
        for question in skill.ask(spot, random).in_turn():
            assert Question.about(question.kind, question.cards, skill.house) == question
            assert question.read(question.answer) == question.answer
            assert question.typed or question.answer in [c.answer for c in question.choices]
            assert len({c.label for c in question.choices}) == len(question.choices)
            assert question.stake % question.here.smallest_bet == 0
            words = " ".join([question.prompt, question.explanation, *question.hints])
            assert "{" not in words and worked(question)
            assert question.here.commission_percent == 5 or "5%" not in words


@pytest.mark.parametrize("house", [*HOUSES.values(), HouseRules(side_bets=["player_pair"])])
def test_every_skill_can_be_mastered_at_every_house_but_not_with_hints(house):
    for name in DEALING:
        assert sit_down(follows(), name, 1, 120, house=house)[0], name
    practice = Practice("coup", seed=1)
    for _ in range(200):
        practice.answer(
            practice.next().answer, help="hint" if practice.question.follow_up() else ""
        )
    assert not practice.mastered


def test_each_planted_error_is_the_one_that_its_spot_names():
    random, errors = Random(1), skills_at(STANDARD)["errors"]
    named = {
        "Player's card": "player_card",
        "Banker's card": "banker_card",
        "a card too few": "missing_card",
        "a wrong call": "wrong_call",
        "a wrong payout": "wrong_payout",
        "an unseen card": "keep",
    }
    for spot in errors.spots * 30:
        assert errors.ask(spot, random).answer == named.get(spot.name.split(",")[0], "none")


def test_mastery_of_money_does_not_carry_to_a_house_that_pays_otherwise(tmp_path):
    record = Record(tmp_path / "record.sqlite")
    for skill in ("payouts", "naturals"):
        practice = Practice(skill, record, 1, house=HOUSES["ez"])
        while not practice.mastered:
            practice.answer(practice.next().answer)
    assert Practice("payouts", record, house=HOUSES["ez"].but(name="Renamed", decks=6)).mastered
    assert Practice("naturals", record).mastered
    assert not Practice("payouts", record).mastered and not Practice("payouts", record).diagnoses


@pytest.mark.parametrize("number", ["0", "6", "9", "10", "11"])
def test_prose_gives_a_house_figure_only_as_what_is_usual(number):
    cells = read(ROOT / LESSONS[number].path).cells
    for block in "\n\n".join(c.source for c in cells if c.cell_type == "markdown").split("\n\n"):
        if re.search(r"5%|8 to 1|eight decks|\b14\b(?!\.)|[Ll]ast hand”", block):
            assert re.search(r"(?i)usual|For 5%|some tables|The table says|\| Table \|", block), (
                block
            )


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("form", FORMS)
def test_sittings_differ_but_are_equally_hard(form, house):
    house, shapes, seen = HOUSES[house], set(), set()
    for seed in range(6):
        questions = [q for each in script(form, house, seed) for q in each.in_turn()]
        shapes.add(frozenset(Counter(q.kind for q in questions if q.kind != "collect").items()))
        seen.add(tuple(q.cards for q in questions))
        cells = {q.cell for q in questions}
        assert {(3, 8), (5, 4), (5, None), (6, None)} <= cells and cells & {(6, 6), (6, 7)}
        ends = [q for q in questions if q.facts.get("moment") == "result"]
        cards = Counter(card for q in ends for card in q.order)
        assert max(cards.values()) <= max(4, house.decks)
        assert questions[0].kind == "burn" and questions[-1].kind in ("action", "collect")
        if form == "shoe" and house.decks > 1:
            assert 0 < 52 * house.decks - cards.total() < 45
    assert len(shapes) == 1 and len(seen) == 6
    assert script(form, house, 3) == script(form, house, 3)


def test_no_prompt_or_choice_gives_away_whose_draw_is_next():
    calls = [
        q for each in script("shoe", STANDARD, 1) for q in each.in_turn() if q.kind == "announce"
    ]
    assert len({(q.prompt, q.choices) for q in calls}) == 1 < len({q.answer for q in calls})


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def begin(tmp_path):
    def begin(name="Ana", form="short", house=STANDARD):
        record = Record(tmp_path / "record.sqlite")
        return Sitting.begin(record, form, house, name, 1, begin.clock)

    begin.clock = Clock()
    return begin


def sit(sitting, seconds=2.0, wrong=lambda question: None):
    while not sitting.over:
        sitting.clock.now += seconds
        sitting.answer(wrong(sitting.question) or sitting.question.answer)
    return {measure.title: measure for measure in sitting.measures}


@pytest.mark.parametrize("house", HOUSES)
def test_a_faultless_whole_shoe_passes(begin, house):
    sitting = begin(form="shoe", house=HOUSES[house])
    sitting.record.add = lambda row: []
    sit(sitting)
    assert sitting.passed and not sitting.errors


def test_the_pace_is_by_the_wall_clock_and_the_result_is_kept(begin):
    sitting = begin()
    measures = sit(sitting, 360 / len(sitting.questions) - 1e-4)
    assert measures["Coups per hour"].result == "120" and sitting.seconds_allowed == 600
    [kept] = sittings(sitting.record)
    assert papers.result(kept) == papers.result(sitting) and "course&#x27;s own" in papers.result(
        kept
    )


def test_time_runs_out(begin):
    sitting = begin()
    assert not sit(sitting, 10)["Coups dealt"].met
    assert len(sitting.given) == 59 and papers.verdict(sitting) == "Fail: out of time"


def test_over_and_underpayments_do_not_cancel(begin):
    slips = [4, -4]

    def wrong(question):
        if question.kind == "pay" and "." in question.answer and slips:
            return f"{float(question.answer) + slips.pop():.2f}"

    lenient = STANDARD.but(pass_marks={"payouts": 80})
    measures = sit(sitting := begin(house=lenient), wrong=wrong)
    assert [title for title, measure in measures.items() if not measure.met] == ["Money mispaid"]
    assert sitting.mispaid == 8 and "set by the house" in papers.result(sitting)


def test_a_second_tab_gets_no_second_try(begin):
    first = begin()
    second = begin()
    assert second.start == first.start
    first.answer(99)
    second.answer(second.question.answer)
    assert [given for given, _ in second.given] == ["99"] == [a.given for a in first.record.answers]


def test_giving_up_counts_and_attempts_are_by_name(begin):
    for name in ("Ana", "Ben", "ANA"):
        (sitting := begin(name)).give_up()
    assert [each.attempt for each in sittings(sitting.record)] == [1, 1, 2]
    assert papers.verdict(sitting) == "Fail: given up"


def test_erasing_the_record_does_not_reset_the_attempts(begin):
    (sitting := begin()).record.erase()
    sitting.answer(1)
    assert sitting.over
    assert not sittings(sitting.record) and "Ana" not in str(sitting.record.events)
    assert begin().attempt == 2


@pytest.mark.parametrize("slip", ["3o", "33/25", "33.25 l", "-5", "12.345", "5%", "", "1.2.3", "0"])
def test_a_slip_of_the_finger_is_no_payout(slip):
    question = Question.about("pay", "K 6 / K 7 for 35 | bets=1 banker 35")
    assert {question.read(typed) for typed in ("33,25", " $33.25 ", "33.250")} == {"33.25"}
    assert question.read(",75") == "0.75"
    with pytest.raises(ValueError, match="could not be read"):
        question.read(slip)


def test_chips_add_to_what_is_typed(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    quiz = Quiz("side_bets", seed=1)
    quiz.act("chip", "5", typed={"answer": "20"})
    quiz.act("chip", "0.25")
    assert 'value="25.25"' in quiz.frame["html"]


def test_an_unreadable_answer_is_no_answer(begin):
    with pytest.raises(ValueError, match="could not be read"):
        (sitting := begin()).answer("lots")
    assert not sitting.given


def test_the_widget_rehearses_with_help_and_records_nothing(course, monkeypatch):
    monkeypatch.chdir(enrol(course, "Ana").folder)
    view = Audition()
    view.act("again")
    while not view.over:
        assert "Hint" in view.frame["html"] and "data-left" not in view.frame["html"]
        view.act("answer", view.question.answer)
        view.act("next")
    assert "<b>120 of 120</b> right" in view.frame["html"]
    assert not view.record.answers and not sittings(view.record)


def test_a_second_tab_is_told_and_home_shows_a_running_clock_and_keeps_a_pass(course, monkeypatch):
    monkeypatch.chdir(enrol(course, "Ana").folder)
    Banner("audition")
    (first := Audition()).act("start", "short")
    second = Audition()
    for view in (first, second):
        view.act("answer", view.question.answer)
    assert "another tab" in second.problem and second.question == first.question
    assert "clock is running" in Home().frame["html"]
    while not first.sitting.over:
        first.act("answer", first.question.answer)
    for action in (("menu",), ("start", "short"), ("leave", "yes")):
        first.act(*action)
    assert "passed at attempt 1" in Home().frame["html"]


def test_a_guest_must_give_a_name_and_it_stays_text(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    view = Audition(seed=7)
    view.act("start", "short")
    assert "Type your name" in view.problem
    for action in (("start", "short"), ("leave", "ask"), ("leave", "yes")):
        view.act(*action, typed={"name": "<b>Ana"})
    assert "Audition: &lt;b&gt;Ana" in view.frame["html"] and "Chosen seed 7" in view.frame["html"]
