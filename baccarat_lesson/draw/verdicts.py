"""What `check` shows under an exercise."""

from ..teach.judging import Status, Verdict
from .parts import box, panel, say, see, start_button
from .scene import options, picture

MOODS: dict[str, str] = {Status.PASSED: "right", Status.NOT_ATTEMPTED: "blank"}
_HEADLINES = {
    Status.PASSED: "✓ Passed.",
    Status.WRONG: "✗ Not yet.",
    Status.NOT_ATTEMPTED: "Not attempted.",
    Status.TIMED_OUT: "✗ Timed out.",
}


def told(verdict: Verdict) -> str:
    headline = _HEADLINES[verdict.status]
    text = say(verdict.message, headline)
    if verdict.expected:
        text = say(verdict.compared, headline) + say(verdict.message)
    for place, wrong in enumerate(verdict.misconceptions):
        text += say(wrong.says, "Or:" if place else "Likely cause:", see(wrong.lesson))
    return text


def verdict_panel(verdict: Verdict) -> str:
    mood = MOODS.get(verdict.status, "wrong")
    case, figure, text = verdict.case, "", box(f"reason {mood} brief", told(verdict))
    if case:
        figure = picture(case, scored=bool(verdict.expected) or verdict.status == Status.PASSED)
        # A question that follows the house's rules cannot be worded in the notebook itself.
        if case.staged:
            text = say("", case.prompt) + options(case) + text
    if verdict.trouble:
        text += box("problem", say(verdict.trouble))
    if verdict.status != Status.PASSED:
        ladder = ""
        for rung, hint in reversed(list(enumerate(verdict.exercise.hints, start=1))):
            ladder = f"<details><summary>Hint {rung}</summary>{say(hint)}{ladder}</details>"
        # Once the answer has been shown, there is nothing left to hint at.
        text += "" if verdict.expected and verdict.exercise.only_case else ladder
        text += start_button("Check my answer")
    return panel(box("pair body", figure and box("worked", figure), box("text", text)), kind=mood)
