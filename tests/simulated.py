"""Simulated learners. Each is a function from a question to an answer."""

from functools import cache
from random import Random

from baccarat_lesson import Record, my_sample
from baccarat_lesson.game.dealer import DEALER
from baccarat_lesson.teach.exercises import EXERCISES, exercises_of
from baccarat_lesson.teach.practice import Practice
from baccarat_lesson.teach.syllabus import skills_of
from tests.refresh import MASTERS, code_cells, read


def follows(rules=DEALER, slips=0.0):
    def answer(question, random):
        believed = question.as_choice(question.answer_by(rules))
        offered = question.typed or believed in [choice.answer for choice in question.choices]
        if random.random() < slips or not offered:
            others = [c.answer for c in question.choices if c.answer != believed]
            return random.choice(others) if others else float(believed) + 1
        return believed

    return answer


def guesses(question, random):
    if question.typed and not question.choices:
        return random.randrange(11)
    if question.typed:
        rate = random.choice([-1, 0, 0.9, 0.95, 1, 8])
        return {-1: "lost", 0: "returned"}.get(rate, f"{rate * question.stake:.2f}")
    return random.choice(question.choices).answer


def guesses_row(total):
    def answer(question, random):
        return guesses(question, random) if question.banker.total == total else question.answer

    return answer


def sit(learner, skill, seed, most, until=lambda practice: practice.mastered, house=None):
    """Practise until `until` holds: the questions it took (None if it never did), and the
    names of all the diagnoses given on the way."""
    practice, random, named = (
        Practice(skill, seed=seed, house=house),
        Random(f"learner {seed}"),
        set(),
    )
    for asked in range(1, most + 1):
        practice.answer(learner(practice.next(), random))
        named |= {diagnosis.name for diagnosis in practice.diagnoses}
        if until(practice):
            return asked, named
    return None, named


@cache
def solved(programming):
    """Each exercise's right answer as the record holds it, by running the solved notebooks."""
    events = {}

    def check(number, answer):
        verdict = EXERCISES[number].judge(answer)
        given = answer if isinstance(answer, str) else f"def {answer.__name__}(): ..."
        events[number] = {"given": given, "answers": list(verdict.answers)}

    for path in MASTERS:
        names = {}
        for cell in code_cells(read(path))[1:]:
            if programming or not cell.source.startswith("def "):
                exec(cell.source, names := names | {"check": check})
    my_sample("")
    return events


def study(path, seed, lessons="12345", rules=DEALER, programming=False):
    """A simulated learner's record: these lessons' exercises, then practice with 3% slips."""
    record, random = Record(path), Random(seed)
    rows, record.add = [], lambda *added: rows.extend(added) or []
    for lesson in lessons:
        for exercise in exercises_of(lesson):
            if detail := solved(programming).get(exercise.number):
                if case := exercise.only_case:
                    detail = {"given": case.answer_by(rules), "answers": [case.answer_by(rules)]}
                record.note("checked", exercise.number, "passed", **detail)
        for skill in skills_of(lesson):
            practice = Practice(skill, record, seed)
            for _ in range(300):
                practice.answer(follows(rules, 0.03)(practice.next(), random), random.uniform(1, 5))
                if practice.mastered:
                    break
    del record.add
    record.add(*rows)
    return record
