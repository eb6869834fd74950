"""The audition on paper: its result, and the checklist for what no screen can judge."""

from datetime import datetime

from ..game.cards import Hand
from ..game.house import STANDARD, HouseRules
from ..teach.audition import FORMS
from ..teach.practice import Feedback
from ..teach.school.paying import order_rule
from ..teach.school.shoe import burn_rule, cut_rule
from ..teach.sitting import PART_OF, PARTS, Sitting
from .parts import blanks, box, heading, say, table

# More would not fit on the page. The replay on screen has them all.
ERRORS_PRINTED = 18


def verdict(sitting: Sitting) -> str:
    if sitting.passed:
        return "Pass"
    if not sitting.over:
        return "Under way"
    if sitting.gave_up:
        return "Fail: given up"
    return "Fail" if sitting.complete else "Fail: out of time"


def standing(sittings: list[Sitting]) -> str:
    """A pass stands, whatever was sat after it."""
    if passed := next((sitting for sitting in sittings if sitting.passed), None):
        return f"passed at attempt {passed.attempt}"
    return "" if not sittings else "not passed" if sittings[-1].over else "under way"


def when(sitting: Sitting) -> str:
    at = datetime.fromtimestamp(sitting.start.at)
    return f"{at.day} {at:%B %Y, %H:%M}"


def summary(sitting: Sitting) -> str:
    return f"{sitting.name}, attempt {sitting.attempt}: {verdict(sitting)} · {when(sitting)}"


def _ranks(hand: Hand) -> str:
    return "\xa0".join(card.rank for card in hand)


def _error(error: Feedback) -> tuple[str, ...]:
    question = error.question
    what = {
        "announce": "Next call",
        "seat": "Next seat",
        "commission": "Commission",
        "collect": "Change",
    }
    asked = what.get(question.kind, PARTS[PART_OF[question.kind]][0])
    if question.kind.endswith("total"):
        asked = question.kind.capitalize().replace(" ", "'s ")
    elif question.kind == "pay":
        asked = question.prompt.partition(". ")[0].replace(" has", ":")
    hands = " / ".join(_ranks(hand) for hand in (question.player, question.banker) if hand)
    labels = [question.label(error.given), question.label(question.answer)]
    if question.kind == "announce":  # A button's words trail off where the totals would be.
        labels = [
            " ".join(call.split()[::-1]).capitalize() for call in (error.given, question.answer)
        ]
    return question.facts.get("coup") or "–", hands, asked, *labels


def result(sitting: Sitting) -> str:
    house, errors, detail = sitting.house, sitting.errors, sitting.detail
    seed = f"{'Chosen seed' if detail['chosen'] else 'Fresh shoe, seed'} {detail['seed']}"
    taken = "{}:{:02}".format(*divmod(round(sitting.seconds_taken), 60))
    about = f"Attempt {sitting.attempt} · {FORMS[sitting.start.status]} · {when(sitting)}"
    ours = house.pass_marks == STANDARD.pass_marks
    marks = "this course's own defaults, not an industry standard" if ours else "set by the house"
    met = {True: "✓\xa0met" if sitting.complete else "✓\xa0so\xa0far", False: "✗\xa0missed"}
    measures = ((m.title, m.result, m.needed, met[m.met]) for m in sitting.measures)
    heads = ("Coup", "Player / Banker", "Asked", "Given", "Right")
    listed = table(heads, map(_error, errors[:ERRORS_PRINTED]), "rules errors")
    stamp = box(f"stamp {'right' if sitting.passed else 'wrong'}", verdict(sitting))
    more = len(errors) - ERRORS_PRINTED
    return box(
        "paper",
        box("row title", heading(f"Audition: {sitting.name}"), stamp),
        say(f"{about} · {taken} taken"),
        table(("", "Result", "Needed", ""), measures, "rules"),
        box("small", say(f"House rules: {house.name}. Pass marks: {marks}. {seed}.")),
        heading(f"Errors: {len(errors) or 'none'}", 3),
        listed if errors else "",
        say(f"And {more} more, which the replay on screen shows.") if more > 0 else "",
        blanks("Trainer's signature", "Date"),
    )


def checklist(house: HouseRules) -> str:
    marking = ["Mark each commission before going to the next seat."]
    watched = {
        "The shoe": [
            "Shuffle low over the table, with no card's face showing.",
            f"Have the cards cut, and put the cut card {house.cut_card} from the back.",
            burn_rule(house),
            cut_rule(house),
        ],
        "Cards": [
            f"Say “{house.call('bets_closed')}”, and watch the layout while saying it.",
            "Draw one card at a time, and turn it so that every seat can see.",
            "Keep the two hands apart, with third cards sideways.",
            "Make every call clearly, before acting on it.",
        ],
        "Chips": [
            order_rule(house),
            "Cut chips into piles that can be counted at a glance.",
            "Pay beside the bet, never on top of it or into a hand.",
            *(marking if house.marks_commission else []),
            "Leave the cards out until the last bet is paid.",
        ],
        "Bearing": [
            "Show empty hands before and after touching the rack.",
            "Keep an even pace, and stay courteous under a question.",
            "Stop at an error, and call the supervisor rather than hide it.",
        ],
    }
    parts = (
        table((part, "Yes", "Not yet"), ((item, "☐", "☐") for item in items), "rules ticks")
        for part, items in watched.items()
    )
    top = heading("Watching a trainee deal") + blanks("Trainee", "Date")
    whose = say(f"House rules: {house.name}. The points on handling are our own suggestions.")
    return box("paper", top, *parts, box("small", whose), blanks("Trainer's signature"))
