"""Simulated learners. Each is a function from a question to an answer."""

from random import Random

from baccarat_lesson.game.dealer import DEALER
from baccarat_lesson.teach.practice import Practice


def follows(rules=DEALER, slips=0.0):
    def answer(question, random):
        believed = question.as_choice(question.answer_by(rules))
        if random.random() < slips:
            others = [c.answer for c in question.choices if c.answer != believed]
            return random.choice(others) if others else float(believed) + 1
        return believed

    return answer


def guesses(question, random):
    if question.typed and not question.choices:
        return random.randrange(11)
    if question.typed:
        rate = random.choice([-1, 0, 0.9, 0.95, 1, 8])
        return f"{rate * question.stake:.2f}"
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
