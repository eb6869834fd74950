"""Practice, on seeded simulated learners. tests/bench/simulated_learners.py runs many more."""

from itertools import cycle
from random import Random
from statistics import median

import pytest

from baccarat_lesson import Practice, Record, deal
from baccarat_lesson.game.rules import Rules
from baccarat_lesson.game.tableau import CELLS, Tableau
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from baccarat_lesson.teach.progress import Progress
from baccarat_lesson.teach.questions import Question
from baccarat_lesson.teach.rounds import Round
from baccarat_lesson.teach.skills import DEALING, MIX, SKILLS
from tests.simulated import follows, guesses, guesses_row, sit

DAY, NOON = 86400, 1_800_014_400


def answer(practice, count, learner=None, **how):
    random, learner = Random(0), learner or follows()
    return [practice.answer(learner(practice.next(), random), **how) for _ in range(count)]


def wrongly(question, _):
    return next(choice.answer for choice in question.choices if choice.answer != question.answer)


@pytest.mark.parametrize("skill", [s for s in SKILLS if s not in ("burn", "next_action", "errors")])
def test_questions_are_fresh_and_can_really_occur(skill):
    questions = [feedback.question for feedback in answer(Practice(skill, seed=1), 300)]
    assert len({question.cards for question in questions}) > 220
    for question in (question for question in questions if question.banker):
        coup = deal([*question.order, "K", "K"])
        assert coup.player[: len(question.player)] == question.player
        assert coup.banker[: len(question.banker)] == question.banker
        if question.kind == "banker":
            assert coup.player == question.player and not coup.natural
        if skill in ("winner", "payouts"):
            assert (coup.player, coup.banker) == (question.player, question.banker)


@pytest.mark.parametrize("skill", MIX + DEALING)
def test_knowing_it_is_mastered_quickly_even_with_slips(skill):
    assert all(sit(follows(), skill, seed, 120)[0] for seed in range(10))
    runs = [sit(follows(slips=0.03), skill, seed, 600) for seed in range(21)]
    assert median(asked for asked, _ in runs) <= 140
    assert not any(named for _, named in runs)


@pytest.mark.parametrize(
    ("skill", "name"),
    [(skill, wrong.name) for skill in MIX + DEALING for wrong in SKILLS[skill].suspects],
)
def test_each_misconception_is_named_within_25_questions(skill, name):
    for seed in range(10):
        learner = follows(MISCONCEPTIONS[name])
        asked, named = sit(learner, skill, seed, 25, until=lambda practice: practice.diagnoses)
        assert asked and named == {name}


def test_one_wrong_cell_is_never_mastered():
    for seed, cell in enumerate(CELLS):
        assert sit(follows(Rules(Tableau().flip(cell))), "tableau", seed, 150)[0] is None


def test_guessing_a_row_is_not_mastered():
    assert not any(sit(guesses_row(seed % 8), "tableau", seed, 400)[0] for seed in range(16))


@pytest.mark.parametrize("skill", MIX + DEALING)
def test_guessing_is_neither_mastered_nor_diagnosed(skill):
    assert [sit(guesses, skill, seed, 1000) for seed in range(3)] == [(None, set())] * 3


@pytest.mark.parametrize("skill", ["tableau", "player"])
def test_patterns_are_not_mastered(skill):
    turns, last = cycle(["draw", "stand"]), ["draw"]

    def repeats_the_last_right_answer(question, _):
        last.append(question.answer)
        return last[-2]

    for learner in (lambda *_: "draw", lambda *_: next(turns), repeats_the_last_right_answer):
        assert sit(learner, skill, 1, 1000) == (None, set())


def test_a_diagnosis_has_two_contrasting_coups_and_goes_away():
    practice = Practice("tableau", seed=1)
    answer(practice, 25, follows(MISCONCEPTIONS["player's total"]))
    [diagnosis] = practice.diagnoses
    assert str(diagnosis) == "You seem to use Player's total; only the third card counts."
    assert {question.answer for question in diagnosis.contrast} == {"draw", "stand"}
    assert diagnosis.lesson == "4a"
    answer(practice, 10)
    assert practice.diagnoses == []


def test_two_separate_mistakes_are_both_named():
    learner = follows(Rules(Tableau().flip((3, 8), (6, None))))
    _, named = sit(learner, "tableau", 1, 60)
    assert named == {"three draws against eight", "six draws after player stood"}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("how", ["missed", "slow", "over the pace"])
def test_a_missed_or_slow_cell_comes_back_soon_but_not_at_once(how, seed):
    practice = Practice("tableau", seed=seed, pace=2 if how == "over the pace" else None)
    answer(practice, 20, seconds=1)
    seconds = {"missed": 1, "slow": 9, "over the pace": 2.5}[how]
    [first] = answer(practice, 1, wrongly if how == "missed" else None, seconds=seconds)
    later = [feedback.question.cell for feedback in answer(practice, 8, seconds=1)]
    assert later.index(first.question.cell) >= 2


@pytest.mark.parametrize("help", ["chart", "hint"])
def test_helped_answers_do_not_count(help):
    practice = Practice("player", seed=1)
    answer(practice, 200, help=help)
    assert not practice.mastered
    assert practice.standings["player"].share == 0


def test_a_mix_is_mastered_when_every_skill_is():
    asked, _ = sit(follows(), "mix", 1, 400)
    assert asked >= 88 + 5 * 22


def test_mastered_today_becomes_still_known_through_spaced_reviews(tmp_path):
    record = Record(tmp_path / "record.sqlite")

    def on(day, skill="review"):
        return Practice(skill, record, seed=day, clock=lambda: NOON + day * DAY)

    answer(today := on(0, "player"), 60)
    assert today.stage("player") == "mastered today"
    assert on(0).finished
    for day in (1, 4, 11, 25):
        assert on(day - 1).due == []
        review = on(day)
        assert review.due == ["player"]
        answer(review, 11)
        assert not review.finished
        answer(review, 5)
        assert review.finished and on(day).stage("player") == "still known"
    answer(lapsed := on(55), 1, wrongly)
    assert lapsed.stage("player") == "learning"
    answer(lapsed, 20)
    assert lapsed.stage("player") == "mastered today"
    assert on(56).due == ["player"]


@pytest.mark.parametrize("wrong", SKILLS["tableau"].suspects, ids=lambda wrong: wrong.name)
def test_a_mistake_picked_up_overnight_fails_the_review(wrong, tmp_path):
    record = Record(tmp_path / "record.sqlite")
    answer(Practice("tableau", record, seed=1, clock=lambda: NOON), 100)
    review = Practice("review", record, seed=1, clock=lambda: NOON + DAY)
    for _ in range(30):
        assert not review.finished
        answer(review, 1, follows(wrong))


@pytest.mark.parametrize("wrong", SKILLS["tableau"].suspects, ids=lambda wrong: wrong.name)
def test_no_catalogued_tableau_masters_whole_coups(wrong):
    assert sit(follows(), "coup", 1, 70)[0]
    assert not any(sit(follows(wrong), "coup", seed, 200)[0] for seed in range(3))


def test_erasing_reaches_a_page_that_is_open(tmp_path):
    practice = Practice("player", record := Record(tmp_path / "record.sqlite"), seed=1)
    answer(practice, 40)
    assert practice.mastered
    Record(record.path).erase()
    practice.next()
    assert practice.stage("player") == "not started"


def test_open_notebooks_learn_from_each_other_and_a_restart_changes_nothing(tmp_path):
    one, other = (Practice("tableau", Record(tmp_path / "r.sqlite"), seed) for seed in (1, 2))
    for _ in range(15):
        for practice in (one, other):
            answer(practice, 1, follows(MISCONCEPTIONS["ten means stood"]))
    one.next()
    restarted = Practice("tableau", Record(tmp_path / "r.sqlite"))
    assert one.standings["tableau"].asked == 30
    assert one.standings["tableau"].owed == restarted.standings["tableau"].owed
    assert one.diagnoses == restarted.diagnoses != []


@pytest.mark.parametrize("seed", range(10))
def test_twenty_coups_cover_every_row(seed):
    test = Round("coup", seed=seed)
    while not test.finished:
        answer(test, 1)
    coups = [calls[0].question.coup for calls in test.results]
    drew = {(c.cell[0], len(c.banker)) for c in coups if len(c.player) == 3}
    assert len(coups) == 20
    assert drew == {(row, 3) for row in range(7)} | {(row, 2) for row in range(3, 8)}
    assert sum(coup.natural for coup in coups) == 3
    assert [calls[-1].given for calls in test.results] == [coup.winner for coup in coups]


@pytest.mark.parametrize(
    ("cards", "given", "lesson"),
    [
        ("2 3 / K 8", "player draws", "2"),
        ("2 3 / K 7", "banker", "3"),
        ("2 3 / K 2", "banker draws", "3"),
        ("K 6 / K 7", "player draws", "3"),
        ("K 7 / K 6", "banker draws", "4a"),
        ("2 3 8 / K 3", "banker draws", "4a"),
        ("2 3 7 / K 6", "banker", "4b"),
        ("2 3 7 / K 6 5", "banker", "5"),
    ],
)
def test_a_missed_call_links_to_the_lesson_that_explains_it(cards, given, lesson):
    assert Question.about("call", cards).lesson(given) == lesson


def test_bad_input_is_refused_and_the_question_is_kept():
    with pytest.raises(ValueError, match="Unknown skill 'poker'"):
        Practice("poker")
    practice = Practice("tableau", seed=1)
    with pytest.raises(ValueError, match=r"next\(\)"):
        practice.answer("draw")
    question = practice.next()
    for bad in ({"given": "fold"}, {"seconds": float("nan")}, {"seconds": -1}, {"help": "friend"}):
        with pytest.raises(ValueError, match=r"draw or stand|seconds must|help must"):
            practice.answer(**{"given": "draw"} | bad)
    assert practice.answer(question.answer.upper()).correct
    with pytest.raises(ValueError, match=r"next\(\)"):
        practice.answer("draw")


def test_progress_advises_one_thing_at_a_time(tmp_path):
    record = Record(tmp_path / "record.sqlite")
    assert (Progress(record).advice.page, Progress(record).left_off) == ("1", None)
    for page in ("1", "2", "3", "4a", "4b", "5", "2", "progress"):
        record.note("opened", page)
    assert (Progress(record).advice.page, Progress(record).left_off) == ("1", "2")
    record.note("finished", "1")
    assert Progress(record).advice.page == "exercises 1"
    practice = Practice("tableau", record, seed=1)
    answer(practice, 25, follows(MISCONCEPTIONS["three draws against eight"]), seconds=2)
    progress = Progress(record)
    assert progress.advice.page == "4a"
    assert (progress.cells[3, 8].right, progress.cells[3, 8].seconds) == (0, 2)
    assert sum(tally.asked for tally in progress.days.values()) == 25
