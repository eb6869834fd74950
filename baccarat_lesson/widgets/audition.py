"""The audition: an untimed rehearsal, a timed sitting, and its result."""

from collections.abc import Sequence
from html import escape

from ..draw import audition as papers
from ..draw.parts import box, button, print_button, say
from ..draw.scene import picture
from ..places import GUEST
from ..teach.audition import FORMS, script
from ..teach.practice import Feedback
from ..teach.rounds import Round, Scripted
from ..teach.sitting import Sitting, sittings
from .quiz import Quizzing
from .view import View


class Audition(Quizzing):
    """Opens on a sitting that is still running, or else on the choice of what to do.

    While it has a `round`, that is the rehearsal, which is asked as a lesson's questions are.
    """

    title = about = "The audition"

    def __init__(self, seed: int | None = None) -> None:
        self.typed["seed"] = "" if seed is None else str(seed)
        self.typed["name"] = "" if self.learner.name == GUEST else self.learner.name
        self.do_menu()
        super().__init__()

    def do_menu(self) -> None:
        self.sitting: Sitting | None = None
        self.round, self.chart_shown = None, False
        self._earlier = sittings(self.record)
        if self._earlier and not self._earlier[-1].over:
            self._sit(self._earlier[-1])

    def deal(self, seed: int) -> Round:
        return Scripted(script("short", self.house, seed))

    @property
    def results(self) -> list[list[Feedback]]:
        """Each answer counts by itself, as in a sitting."""
        return [[call] for calls in super().results for call in calls]

    def resume(self, seed: int | None = None, given: Sequence[str] = (), help: str = "") -> None:
        self.do_menu()  # A sitting may have begun in another tab.
        if not self.sitting:
            super().resume(seed, given, help)

    def do_start(self, form: str) -> None:
        name, seed = " ".join(self.typed["name"].split())[:40], self.typed["seed"].strip()
        if not name:
            raise ValueError("Type your name first. It goes on the result.")
        if seed and not (seed.isdecimal() and len(seed) <= 12):
            raise ValueError("A seed is a number, as printed on a result. Or leave its box empty.")
        if self.record.trouble:
            raise ValueError("An audition cannot start while answers are not being saved.")
        self._sit(Sitting.begin(self.record, form, self.house, name, int(seed) if seed else None))
        self.typed["seed"] = ""

    def do_show(self, attempt: str) -> None:
        self._sit(self._earlier[int(attempt)])

    def _sit(self, sitting: Sitting) -> None:
        self.sitting, self._leaving, self._replayed = sitting, False, 0
        self._finished = sitting.over
        if self._finished:
            self.said = f"{papers.verdict(sitting)}. Errors: {len(sitting.errors)}."
        else:
            self.pose(sitting.question)

    def do_answer(self, given: str) -> None:
        if self.round:
            super().do_answer(given)
        elif self.sitting and not self._finished:
            counted = self.sitting.answer(given, self.seconds)
            self._sit(self.sitting)
            if not counted and not self._finished:
                raise ValueError("That was already answered in another tab. Carry on from here.")

    def do_refresh(self) -> None:
        if self.sitting and not self._finished and (self.sitting.catch_up() or self.sitting.over):
            self._sit(self.sitting)

    def do_leave(self, sure: str) -> None:
        self._leaving = sure == "ask"
        if self.sitting and sure == "yes":
            self.sitting.give_up()
            self._sit(self.sitting)

    def do_replay(self, step: str) -> None:
        if self.sitting and (errors := self.sitting.errors):
            self._replayed = (self._replayed + int(step)) % len(errors)
            self.said = errors[self._replayed].explanation

    def still(self) -> str:
        return picture(script("short", self.house, 1)[4])

    def draw(self) -> str:
        if self.round:
            return super().draw()
        if not self.sitting:
            return self._menu()
        return self._result(self.sitting) if self._finished else self._sitting(self.sitting)

    def _menu(self) -> str:
        minutes = 12 * 60 / float(self.house.pass_marks["coups_per_hour"])
        ways = {
            button("Rehearse", "again"): "Twelve coups, untimed, with hints. It does not count.",
            button("Start the short form", "start", "short", kind="primary"): (
                f"Twelve coups in {minutes:.0f} minutes, with no help. The clock starts at once."
            ),
            button("Start a whole shoe", "start", "shoe"): "To the cut card, at the same pace.",
        }
        named = say("", f"Trainee: {self.learner.name}")
        menu = box(
            "body",
            self.entry("Your name, for the result:", "name")
            if self.learner.name == GUEST
            else named,
            *(box("row way", action, box("why", say(words))) for action, words in ways.items()),
            self.entry("To repeat a shoe, give the seed on its result:", "seed"),
        )
        latest = list(enumerate(self._earlier))[:-21:-1]
        attempts = [button(papers.summary(each), "show", n, kind="line") for n, each in latest]
        results = box("body more", say("", "Results"), box("sheet", *attempts))
        return menu + results if attempts else menu

    def _where(self, coups: int) -> str:
        coup = self.question.facts.get("coup")
        return f"<strong>{f'Coup {coup} of {coups}' if coup else 'The shoe'}</strong>"

    def _sitting(self, sitting: Sitting) -> str:
        tools = [button("Give up…", "leave", "ask", kind="quiet")]
        if self._leaving:
            stay = button("Carry on", "leave", "no", kind="primary")
            tools = [
                say("It will count as a failed attempt."),
                stay,
                button("Give up", "leave", "yes"),
            ]
        left = f'<b role="timer" data-left="{sitting.seconds_left:.1f}"></b> left'
        about = f"{escape(sitting.name)} · {FORMS[sitting.start.status]} · {left}"
        head = box("row head lead exam", f"<p>{self._where(sitting.coups)}</p><p>{about}</p>")
        return head + self.posed("", tools)

    def _result(self, sitting: Sitting) -> str:
        errors, replay = sitting.errors, ""
        if errors:
            where = say("", f"Replay: error {self._replayed + 1} of {len(errors)}")
            back = button("Back", "replay", -1, "ArrowLeft")
            steps = back + button("Next", "replay", 1, "ArrowRight") if len(errors) > 1 else ""
            replay = box(
                "body more replay",
                box("row", where, steps),
                box("pair", self.missed(errors[self._replayed])),
            )
        controls = box("row body", print_button("Print the result"), button("Done", "menu"))
        return controls + papers.result(sitting) + replay

    def above(self) -> str:
        stop = button("Leave the rehearsal", "menu", kind="tab")
        return box("row head lead", f"<p>{self._where(12)} · Rehearsal</p>", stop)


class Checklist(View):
    title = "A checklist for the trainer, to print"

    def draw(self) -> str:
        folded = f"<details><summary>Read it here</summary>{papers.checklist(self.house)}</details>"
        return box("body", print_button("Print the checklist"), folded)
