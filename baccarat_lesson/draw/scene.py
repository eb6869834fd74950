"""A question as a picture, and as a worked example."""

from html import escape

from ..game.house import HouseRules
from ..game.roads import Roads
from ..teach.diagnosis import Diagnosis
from ..teach.questions import Question
from ..teach.school.calls import spoken
from . import cards
from .chips import seats
from .parts import box, link, say
from .roads import board


def picture(
    question: Question, scored: bool = False, new: tuple[int, int] = (0, 0), live: bool = False
) -> str:
    """Only a `live` picture can move: in a stored output each part must be an <img>."""
    shows, facts, house = question.shows, question.facts, question.here
    framed = str if live else cards.image
    if "results" in facts:
        roads = Roads(facts["results"] + (facts.get("next", "") if scored else ""))
        names = ["bead_plate" if shows == "beads" else "big_road", *facts.get("road", "").split()]
        return box("roads", *(board(roads, name, lit=scored and "next" in facts) for name in names))
    if not question.staged:
        if question.banker:
            return box("table", framed(cards.table(question.player, question.banker, scored, new)))
        return box("single", framed(cards.hand(question.player, scored, new[0])))
    if shows == "shoe" and not question.banker:
        turned = question.player if house.burn == "value" else ()
        table = cards.shoe(turned, moment=facts.get("moment", question.kind))
    else:
        flipped = house.player_side == "right"
        table = cards.table(question.player, question.banker, scored, new, flipped=flipped)
    across = ""
    if "bets" in facts and question.kind not in ("spot", "remedy"):
        counted = scored or question.kind != "count"
        across = seats(question.wagers, house, facts.get("seat", ""), counted)
    if question.kind == "count" and not live:
        return box("table", across, box("gap"))
    # A dealer remembers their last call.
    last = speech([facts["last"]] if "last" in facts else [], house) if "coup" in facts else ""
    return box("table slowly" if shows == "watch" else "table", across, framed(table), last)


def speech(calls: list[str], house: HouseRules) -> str:
    """What the dealer says. The line is kept when empty, so that nothing jumps."""
    words = ". ".join(spoken(call, house) for call in calls)
    return f'<p class="bl-speech">{escape(f"“{words}”") if words else "&nbsp;"}</p>'


def in_words(question: Question) -> str:
    """What a screen reader hears of the cards. Chips and roads have their own descriptions."""
    if question.banker:
        return cards.table_in_words(question.player, question.banker)
    return cards.hand_in_words(question.player) if question.player else ""


def options(question: Question) -> str:
    """What may be typed, for a page that has no buttons."""
    if question.typed and question.choices:
        return say("Type the amount to pay, or take, or leave.")
    if question.kind == "seat":
        return say("Type a seat number, or none.")
    listed = (f"<li><b>{c.key}.</b> {escape(c.label)}</li>" for c in question.choices)
    if question.listed:
        return f'<ul class="bl-listed">{"".join(listed)}</ul>'
    return say(f"Type {' or '.join(c.answer for c in question.choices) or 'a number'}.")


def worked(question: Question, lead: str = "", then: str = "") -> str:
    """A question with its answer and the reason."""
    asked = say(question.prompt) if question.staged else ""
    answer = say(question.explanation, f"{lead} {question.caption}".strip(), then)
    if not lead and question.explanation.endswith(f" {question.caption}"):  # Once is enough.
        why = question.explanation.removesuffix(question.caption).strip()
        answer = say(why, then=f"<strong>{escape(question.caption)}</strong> {then}")
    return box("worked", picture(question, scored=True), asked, answer)


def diagnosed(diagnosis: Diagnosis) -> str:
    return box(
        "diagnosis",
        say(diagnosis.message, "One rule to fix.", f"See {link(diagnosis.lesson)}."),
        box("pair", *map(worked, diagnosis.contrast)),
    )
