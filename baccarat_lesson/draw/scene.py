"""A question as a picture, and as a worked example."""

from html import escape

from ..game.house import HouseRules
from ..game.roads import Roads
from ..teach.diagnosis import Diagnosis
from ..teach.questions import Question
from ..teach.school.calls import spoken
from . import cards
from .chips import close_up, seats
from .parts import box, say, see
from .roads import board


def picture(
    question: Question, scored: bool = False, new: tuple[int, int] = (0, 0), live: bool = False
) -> str:
    """`scored` is for a question that has been answered. Only a `live` picture can move: in a
    stored output each part must be an <img>."""
    framed = str if live else cards.image
    if "results" in question.facts:
        return _roads(question, scored)
    if question.kind == "count" and not live:
        return box("table", framed(close_up(question.stake, question.here)))
    if question.staged:
        watched = "table slowly" if question.shows == "watch" else "table"
        above, below = _around_the_dealer(question, scored)
        return box(watched, above, framed(_dealers_side(question, scored, new)), below)
    if not question.banker:
        return box("single", framed(cards.hand(question.player, scored, new[0])))
    hands, note = (question.player, question.banker), ""
    if question.kind in ("outcome", "hands"):
        ranks = ", ".join(card.rank for card in question.shoe)
        note = (
            f"After four cards, the shoe held {ranks}" if scored else f"Next in the shoe: {ranks}"
        )
        hands = (question.coup.player, question.coup.banker) if scored else hands
    elif question.kind.startswith(("pay ", "bet on ")) and not live:
        # A live question names its bet in the prompt, and a line more would make the table jump.
        stake = f"{question.stake:,}" if question.stake else "A bet"
        note = f"{stake} on {question.kind.split()[-1].title()}"
    return box("table", framed(cards.table(*hands, scored, new)), note and box("note", note))


def _roads(question: Question, scored: bool) -> str:
    facts = question.facts
    roads = Roads(facts["results"] + (facts.get("next", "") if scored else ""))
    if question.shows == "beads":
        return box(
            "roads", board(roads, "bead_plate", lit=int(facts["coup"]) - 1 if scored else None)
        )
    lit = -1 if scored and "next" in facts else None
    names = ["big_road", *facts.get("road", "").split()]
    return box("roads", *(board(roads, name, lit=lit) for name in names))


def _dealers_side(question: Question, scored: bool, new: tuple[int, int]) -> str:
    house = question.here
    if question.kind == "count":
        return close_up(question.stake, house)
    if question.shows == "shoe" and not question.banker:
        turned = question.player if house.burn == "value" else ()
        return cards.shoe(turned, moment=question.facts.get("moment", question.kind))
    error = question.facts.get("error") or (question.answer if scored else "")
    ringed = error[:6] if error.startswith(("player_card", "banker_card")) else ""
    flipped = house.player_side == "right"
    return cards.table(question.player, question.banker, scored, new, "", flipped, ringed)


def _around_the_dealer(question: Question, scored: bool) -> tuple[str, str]:
    """The seats across the table, and in an audition the dealer's last call."""
    facts, house, across = question.facts, question.here, ""
    if "bets" in facts and question.kind not in ("spot", "remedy"):
        counted = scored or question.kind != "count"
        across = seats(question.wagers, house, facts.get("seat", ""), counted)
    last = [facts["last"]] if "last" in facts else []
    return across, speech(last, house) if "coup" in facts else ""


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
        return say("Type the amount to pay, or the word “take” or “leave”.")
    if question.kind == "seat":
        return say("Type a seat number, or the word “none”.")
    listed = (f"<li><b>{c.key}.</b> {escape(c.label)}</li>" for c in question.choices)
    if question.listed:
        return f'<ul class="bl-listed">{"".join(listed)}</ul>'
    return say(f"Type {' or '.join(f'“{c.answer}”' for c in question.choices) or 'a number'}.")


def worked(question: Question, lead: str = "", then: str = "") -> str:
    """A question with its answer and the reason."""
    asked = say(question.prompt) if question.staged else ""
    answer = say(question.explanation, f"{lead} {question.caption}".strip(), then)
    if not lead and question.explanation.endswith(f" {question.caption}"):  # Once is enough.
        why = question.explanation.removesuffix(question.caption).strip()
        answer = say(why, then=f"<b>{escape(question.caption)}</b> {then}")
    return box("worked", picture(question, scored=True), asked, answer)


def diagnosed(diagnosis: Diagnosis, page: str = "") -> str:
    lead = "One rule to fix, from your recent answers."
    return box(
        "diagnosis",
        say(diagnosis.message, lead, see(diagnosis.lesson, page)),
        box("pair", *map(worked, diagnosis.contrast)),
    )
