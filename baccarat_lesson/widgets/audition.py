"""The audition: an untimed rehearsal, a timed sitting, and its result."""

import secrets
from html import escape

from ..draw import audition as papers
from ..draw.parts import box, button, field, print_button, say
from ..draw.scene import picture
from ..places import GUEST, this_house
from ..teach.answers import read_numbers
from ..teach.audition import FORMS, script
from ..teach.rounds import Scripted
from ..teach.sitting import Sitting, sittings
from .asking import Asking
from .view import View


class Audition(Asking):
    """Opens on a sitting that is still running, or else on the choice of what to do."""

    title = "The audition"

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self.open_record()
        self._name = "" if self.learner.name == GUEST else self.learner.name
        self.do_menu("")
        super().__init__()

    def do_menu(self, _: str) -> None:
        self.sitting: Sitting | None = None
        self._rehearsing = self._leaving = False
        self._earlier = sittings(self.record) if self.record else []
        if self._earlier and not self._earlier[-1].over:
            self._sit(self._earlier[-1])

    def before_acting(self, typed: dict[str, str]) -> None:
        super().before_acting(typed)
        for box_name in typed.keys() & {"name", "seed"}:
            getattr(self, f"do_{box_name}")(typed[box_name])

    def do_name(self, name: str) -> None:
        self._name = " ".join(name.split())[:40]

    def do_seed(self, typed: str) -> None:
        self._seed = int(read_numbers(typed, 1)[0][:12]) if typed.strip() else None

    def do_rehearse(self, _: str) -> None:
        self.do_menu("")  # A sitting may have begun in another tab.
        if not self.sitting:
            self._rehearsing = True
            self.begin(Scripted(script("short", self.house, secrets.randbelow(10**6))))

    def do_start(self, form: str) -> None:
        if not self._name:
            raise ValueError("Type your name first. It goes on the result.")
        if not self.record or self.record.trouble:
            raise ValueError("An audition cannot start while answers are not being saved.")
        self._sit(Sitting.begin(self.record, form, self.house, self._name, self._seed))
        self._seed = None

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
        if self._rehearsing:
            super().do_answer(given)
        elif self.sitting and not self._finished:
            self.sitting.answer(given, self.seconds)
            self._sit(self.sitting)

    def do_refresh(self, _: str) -> None:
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
        if self._rehearsing:
            return super().draw()
        if not self.sitting:
            return self._menu()
        return self._result(self.sitting) if self._finished else self._sitting(self.sitting)

    def _menu(self) -> str:
        minutes = 12 * 60 / float(self.house.pass_marks["coups_per_hour"])
        ways = {
            button("Rehearse", "rehearse"): "Twelve coups, untimed, with hints. Nothing is kept.",
            button("Start the short form", "start", "short", kind="primary"): (
                f"Twelve coups in {minutes:.0f} minutes, with no help. The clock starts at once."
            ),
            button("Start a whole shoe", "start", "shoe"): "To the cut card, at the same pace.",
        }
        who = field("Your name, for the result:", "name", self._name, "Save")
        seed = "" if self._seed is None else str(self._seed)
        attempts = (
            button(
                papers.summary(each),
                "show",
                place,
                kind="line",
            )
            for place, each in reversed(list(enumerate(self._earlier))[-20:])
        )
        return box(
            "body",
            who if self.learner.name == GUEST else "",
            say("", f"Trainee: {self._name}") if self._name else "",
            *(box("row way", action, say(words)) for action, words in ways.items()),
            field("To repeat a shoe, give its seed:", "seed", seed, "Use it"),
            say(f"The next sitting will use seed {seed}, and its result will say so.")
            if seed
            else "",
        ) + (box("body more", say("", "Results"), box("sheet", *attempts)) if self._earlier else "")

    def _where(self, coups: int) -> str:
        coup = self.question.facts.get("coup")
        return f"<strong>{f'Coup {coup} of {coups}' if coup else 'The shoe'}</strong>"

    def _sitting(self, sitting: Sitting) -> str:
        tools = [button("Give up…", "leave", "ask", kind="quiet")]
        if self._leaving:
            carry_on = button("Carry on", "leave", "no", kind="primary")
            tools = [
                say("It will count as a failed attempt."),
                carry_on,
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
            back = button("Back", "replay", -1, "ArrowLeft") + button(
                "Next", "replay", 1, "ArrowRight"
            )
            replay = box(
                "body more replay",
                box("row", where, back if len(errors) > 1 else ""),
                box("pair", self.missed(errors[self._replayed])),
            )
        controls = box("row body", print_button("Print the result"), button("Done", "menu"))
        return controls + papers.result(sitting) + replay

    def above(self) -> str:
        stop = button("Leave the rehearsal", "menu", kind="tab")
        return box("row head lead", f"<p>{self._where(12)} · Rehearsal</p>", stop)

    def ending(self) -> str:
        assert isinstance(self.practice, Scripted)
        answers = [call for calls in self.practice.results for call in calls]
        missed = [call for call in answers if not call.correct]
        score = f"<p><b>{len(answers) - len(missed)} of {len(answers)}</b> right</p>"
        return box("felt score", score) + box("body pair", *map(self.missed, missed))


class Checklist(View):
    title = "A checklist for the trainer, to print"

    def draw(self) -> str:
        folded = (
            f"<details><summary>Read it here</summary>{papers.checklist(this_house())}</details>"
        )
        return box("body", print_button("Print the checklist"), folded)
