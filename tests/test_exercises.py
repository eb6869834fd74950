"""check, hint and solution, called as a notebook calls them."""

import pytest

from baccarat_lesson import Record, check, hint, my_sample, solution
from baccarat_lesson.draw.formatters import FORMATTERS
from baccarat_lesson.teach import functions
from baccarat_lesson.teach.exercises import EXERCISES, exercises_of
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS


@pytest.mark.parametrize("lesson", "12345678")
def test_each_lesson_has_six_exercises_that_need_no_programming(lesson):
    assert sum(exercise.required for exercise in exercises_of(lesson)) >= 6


def test_functions_are_checked_on_their_whole_domain():
    sizes = {n: len(e.cases) for n, e in EXERCISES.items() if isinstance(e, functions.Function)}
    hands = 13**2 + 13**3
    assert list(sizes.values()) == [13, hands, hands, 8, 88, 100, 10_000, 4500]
    assert len({case.player for case in EXERCISES["5.9"].cases}) == 13**2


@pytest.mark.parametrize("blank", ["", "  ", None, ...])
def test_not_attempted_is_neutral(blank):
    verdict = check("1.3", blank)
    assert verdict.status == "not attempted"
    assert "✗" not in FORMATTERS[type(verdict)](verdict)


def test_a_wrong_function_is_shown_its_smallest_failing_case():
    verdict = check("4.9", lambda total, third: total <= 5)
    assert (verdict.case.cards, verdict.expected, verdict.actual) == (
        "2 3 8 / Q 3",
        "stand",
        "draw",
    )
    assert [wrong.name for wrong in verdict.misconceptions] == ["banker copies player"]


def test_no_misconception_is_named_unless_every_answer_fits_it():
    assert check("4.3", "2-6").misconceptions == ()
    assert check("1.3", "7").misconceptions == ()


@pytest.mark.parametrize(
    ("number", "name"),
    [
        ("5.4", "banker's natural ignored"),
        ("5.6", "six draws after player stood"),
        ("5.7", "three draws against eight"),
    ],
)
def test_a_played_out_coup_names_the_mistake_that_it_was_set_to_catch(number, name):
    believed = EXERCISES[number].only_case.answer_by(MISCONCEPTIONS[name])
    assert check(number, believed).misconceptions[0].name == name


def forgets_return(total):
    print(total <= 5)


def divides(total):
    return 5 / total >= 1


def exits(total):
    raise SystemExit


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (forgets_return, "forgets_return(0) gave nothing back. Is a return missing?"),
        (divides, "divides(0) stopped at the line “return 5 / total >= 1” with ZeroDivisionError"),
        (exits, "SystemExit"),
        (lambda: True, "TypeError"),
        (lambda total: [total], "returned [0]"),
        ("player_draws", "the function itself"),
    ],
)
def test_a_learners_slip_gets_a_kind_message(answer, says, capsys):
    verdict = check("3.7", answer)
    assert verdict.status == "wrong"
    assert says in verdict.message
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("number", ["3.7", "5.10"])
def test_an_endless_loop_is_stopped(number, monkeypatch):
    monkeypatch.setattr(functions, "TIME_LIMIT", 0.1)

    def loops(_):
        while True:
            pass

    assert check(number, loops).status == "timed out"


def test_a_test_must_accept_the_truth_and_catch_each_bug():
    def lazy(banker_draws):
        assert not banker_draws(3, 8)

    def mistaken(banker_draws):
        assert banker_draws(7, 7)

    assert check("5.10", lazy).case.cards == "2 3 A / Q 4"
    assert "rejects a correct" in check("5.10", mistaken).message


def test_hints_climb_and_then_stay():
    rungs = [len(hint("4.9").lines) - 1 for _ in range(4)]
    assert rungs == [1, 2, 3, 3]


@pytest.mark.parametrize("number", EXERCISES)
def test_every_solution_passes(number):
    my_sample("anyone")
    if EXERCISES[number].required and not EXERCISES[number].cases:
        assert solution(number).lines == (EXERCISES[number].worked,) != ("",)
    elif EXERCISES[number].required:
        assert eval(solution(number).code, {"check": check}).status == "passed"
    else:
        assert solution(number).code.startswith("def ")


def test_an_unknown_exercise_is_a_message():
    assert "no exercise “9.9”" in repr(check("9.9", "x"))
    assert "quotation marks" in repr(check(5.10, "x"))


def test_a_function_must_return_a_number_not_something_that_reads_as_one():
    values = {"A": 1, "10": 0, "J": 0, "Q": 0, "K": 0}
    assert "returned '2', which is not a number" in check("1.7", lambda r: values.get(r, r)).message


def test_what_is_typed_stays_text():
    verdict = check("1.2", "<img src=x>")
    assert "&lt;img src=x&gt;" in FORMATTERS[type(verdict)](verdict)


def test_checks_are_recorded_once_and_only_in_the_learners_folder(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check("1.2", "7")
    assert list(tmp_path.rglob("*.sqlite")) == []
    monkeypatch.chdir(course.folder / "exercises")
    for answer in ("", "hmm", "6", "7", "7"):
        check("1.2", answer)
    solution("1.3")
    events = [(e.what, e.subject, e.status) for e in Record(course.record_path).events]
    assert events == [
        ("checked", "1.2", "wrong"),
        ("checked", "1.2", "passed"),
        ("solution", "1.3", ""),
    ]
