from itertools import combinations
from random import Random

import pytest

from baccarat_lesson.game.dealer import DEALER
from baccarat_lesson.teach.misconceptions import CATALOGUE, MISCONCEPTIONS
from baccarat_lesson.teach.questions import Question
from baccarat_lesson.teach.skills import SKILLS

# For each mistake: a case that shows it, the right answer, and what its holder would say.
CASES = {
    "tens kept": ("player", "9 5 / K 7", "draw", "stand"),
    "over nine is zero": ("total", "7 8", "5", "0"),
    "ace is zero": ("natural", "A 7", "yes", "no"),
    "pictures are ten": ("value", "Q", "0", "10"),
    "blackjack": ("total", "A K", "1", "21"),
    "three-card natural": ("natural", "2 3 3", "no", "yes"),
    "banker's natural ignored": ("player", "2 3 / K 8", "stand", "draw"),
    "player's natural ignored": ("banker", "K 9 / K 2", "stand", "draw"),
    "two naturals tie": ("winner", "9 K / 8 K", "player", "tie"),
    "player stands on zero": ("player", "K Q / K 7", "draw", "stand"),
    "player stands on five": ("player", "2 3 / K 7", "draw", "stand"),
    "three draws against eight": ("banker", "2 3 8 / K 3", "stand", "draw"),
    "three stands against ten": ("banker", "2 3 K / K 3", "draw", "stand"),
    "four draws against ace": ("banker", "2 3 A / K 4", "stand", "draw"),
    "six draws after player stood": ("banker", "K 7 / K 6", "stand", "draw"),
    "ten means stood": ("banker", "2 3 K / K 5", "stand", "draw"),
    "player's total": ("banker", "2 3 3 / K 3", "draw", "stand"),
    "banker copies player": ("banker", "2 3 9 / K 5", "stand", "draw"),
    "rows 3 and 4 inverted": ("banker", "2 3 5 / K 4", "draw", "stand"),
    "rows 5 and 6 inverted": ("banker", "2 3 7 / K 6", "draw", "stand"),
    "banker wins ties": ("winner", "K 7 / 3 4", "tie", "banker"),
    "bets lose on a tie": ("bet on banker", "K 7 / 3 4", "returned", "lost"),
    "commission forgotten": ("pay banker", "K 6 / K 7 for 35", "33.25", "35"),
    "commission is a tenth": ("pay banker", "K 6 / K 7 for 100", "95", "90"),
    "commission on player": ("pay player", "K 7 / K 6 for 40", "40", "38"),
    "eight for one": ("pay tie", "K 7 / K 7 for 5", "40", "35"),
    "stake counted as winnings": ("pay tie", "K 7 / K 7 for 10", "80", "90"),
    "commission not rounded": (
        "commission",
        "K 6 / K 7 | bets=1 banker 67; table=marked",
        "3.50",
        "3.35",
    ),
    "banker's exception missed": (
        "pay",
        "K 5 / K 6 for 50 | bets=1 banker 50; table=no_commission",
        "25",
        "50",
    ),
    "pair by value": ("pay", "K Q 5 / K 7 for 5 | bets=1 player_pair 5", "lost", "55"),
    "pays before taking": ("seat", "K 6 / K 7 | bets=1 banker 20, 4 player 5", "4", "1"),
    "tens burn nothing": ("burn", "J", "10", "0"),
    "turned card counted": ("burn", "6", "6", "5"),
    "a tie ends a streak": ("ring", "| results=PBT; next=B", "below", "new column"),
    "red means banker": ("colour", "| results=PB; next=B; road=big_eye_boy", "blue", "red"),
}


@pytest.mark.parametrize("name", MISCONCEPTIONS)
def test_each_gets_its_own_case_wrong(name):
    kind, cards, right, wrong = CASES[name]
    question = Question.about(kind, cards)
    assert (question.answer, question.answer_by(MISCONCEPTIONS[name])) == (right, wrong)


@pytest.mark.parametrize("skill", SKILLS)
def test_within_a_skill_each_differs_from_the_truth_and_from_every_other(skill):
    random = Random(1)
    questions = [spot.deal(random) for spot in SKILLS[skill].spots for _ in range(10)]
    for one, other in combinations((DEALER, *SKILLS[skill].suspects), 2):
        assert any(
            q.as_choice(q.answer_by(one)) != q.as_choice(q.answer_by(other)) for q in questions
        ), (one.name, other.name)


def test_no_two_in_the_catalogue_are_the_same():
    questions = [Question.about(kind, cards) for kind, cards, *_ in CASES.values()]
    answers = {tuple(q.answer_by(rules) for q in questions) for rules in (DEALER, *CATALOGUE)}
    assert len(answers) == len(CATALOGUE) + 1
    assert len({wrong.says for wrong in CATALOGUE}) == len(CATALOGUE)
