"""Simulated learners. Each is a function from a question to an answer."""

from random import Random

from baccarat_lesson.game.rules import RULES
from baccarat_lesson.teach.practice import Practice


def follows(rules=RULES, slips=0.0):
    def answer(question, random):
        believed = question.as_choice(question.answer_by(rules))
        if random.random() < slips:
            return random.choice([c.answer for c in question.choices if c.answer != believed])
        return believed

    return answer


def guesses(question, random):
    if question.stake:
        rate = random.choice([-1, 0, 0.9, 0.95, 1, 8])
        return f"{rate * question.stake:.2f}"
    return random.choice(question.choices).answer


def guesses_row(total):
    def answer(question, random):
        return guesses(question, random) if question.banker.total == total else question.answer

    return answer


def sit(learner, skill, seed, most, until=lambda practice: practice.mastered):
    """Practise until `until` holds: the questions it took (None if it never did), and the
    names of all the diagnoses given on the way."""
    practice, random, named = Practice(skill, seed=seed), Random(f"learner {seed}"), set()
    for asked in range(1, most + 1):
        practice.answer(learner(practice.next(), random))
        named |= {diagnosis.name for diagnosis in practice.diagnoses}
        if until(practice):
            return asked, named
    return None, named
