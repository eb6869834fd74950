"""The practice engine's targets, on simulated learners."""

from math import inf
from statistics import median

from baccarat_lesson.game.rules import Rules
from baccarat_lesson.game.tableau import CELLS, Tableau
from baccarat_lesson.teach.skills import DEALING, MIX, SKILLS
from tests.simulated import follows, guesses, guesses_row, sit


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%}"


def report(skill, seeds):
    print(f"\n{skill}, {len(seeds)} runs of each learner")
    runs = [sit(follows(), skill, seed, 400) for seed in seeds]
    print("  knows it: mastered within", max(asked or inf for asked, _ in runs))
    runs = [sit(follows(slips=0.03), skill, seed, 1000) for seed in seeds]
    print(
        f"  slips 3%: median {median(asked or inf for asked, _ in runs)},",
        f"false diagnosis {share(bool(named) for _, named in runs)}",
    )
    for wrong in SKILLS[skill].suspects:

        def named(practice, name=wrong.name):
            return name in [diagnosis.name for diagnosis in practice.diagnoses]

        firm = [sit(follows(wrong), skill, seed, 25, named) for seed in seeds]
        shaky = [sit(follows(wrong, 0.03), skill, seed, 25, named) for seed in seeds]
        print(
            f"  {wrong.name}: named within 25 {share(bool(asked) for asked, _ in firm)},",
            f"median {median(asked or inf for asked, _ in firm)},",
            f"another named {share(bool(names - {wrong.name}) for _, names in firm)};",
            f"with 3% slips {share(bool(asked) for asked, _ in shaky)}",
        )
    runs = [sit(guesses, skill, seed, 1000) for seed in seeds]
    print(
        f"  guesses: mastered {share(bool(asked) for asked, _ in runs)},",
        f"diagnosis {share(bool(named) for _, named in runs)}",
    )
    if skill == "tableau":
        runs = [sit(guesses_row(seed % 8), skill, seed, 400) for seed in seeds]
        print(
            f"  guesses one row: mastered {share(bool(asked) for asked, _ in runs)},",
            f"diagnosis {share(bool(named) for _, named in runs)}",
        )
        runs = [sit(follows(Rules(Tableau().flip(c))), skill, seeds[0], 400) for c in CELLS]
        print(f"  wrong on one cell, each of 88: mastered {share(bool(n) for n, _ in runs)}")


def main(_):
    for name in MIX + DEALING:
        report(name, range(1000, 1200))
