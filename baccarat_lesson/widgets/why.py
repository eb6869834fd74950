"""Why the rules are what they are: change them, audit them, and play the game they came from."""

from fractions import Fraction
from random import Random

from ..draw import cards
from ..draw.chart import cell_in_words, chart, grid, square_button
from ..draw.parts import box, button, next_button, say, see, tabs
from ..game import reasons
from ..game.cards import DECK, NO_CARDS
from ..game.coup import Coup
from ..game.rules import RULES, Rules, Winner
from ..game.tableau import CELLS, Cell, Tableau, cell_name
from ..odds import chemin_de_fer
from ..odds.exact import exact_odds, odds_under, prospects
from ..teach.sheets import SHEETS, misdealt
from ..teach.spots import NO_NATURAL, two_cards
from .odds import edges, edges_in_words
from .view import View


class TableauEditor(View):
    title = "Weigh a cell, and flip it"

    def __init__(self) -> None:
        self.tableau = Tableau()
        self.do_choose(str(CELLS.index((3, 8))))
        super().__init__()

    def do_choose(self, place: str) -> None:
        self.cell = CELLS[int(place)]
        draw, stand = (float(prospects(self.cell)[move]) for move in ("draw", "stand"))
        agrees = (draw > stand) == RULES.tableau.draws(*self.cell)
        self.said = self._weighed = (
            f"Banker averages {draw:+.4f} by drawing and {stand:+.4f} by standing. "
            f"{'Drawing' if draw > stand else 'Standing'} is better by {abs(draw - stand):.4f}, "
            + ("as the usual tableau has it." if agrees else "though the usual tableau disagrees.")
        )

    def do_flip(self) -> None:
        self.tableau = self.tableau.flip(self.cell)
        self.said = edges_in_words(exact_odds(tableau=self.tableau))

    def do_reset(self) -> None:
        self.tableau, self.said = Tableau(), "This is the usual tableau."

    def still(self) -> str:
        return chart(lit=[self.cell]) + edges(exact_odds()) + say(self._weighed, "3 against 8.")

    def draw(self) -> str:
        changed = self.tableau.flipped

        def decision(cell: Cell) -> str:
            draws = self.tableau.draws(*cell)
            lit = "bl-lit" if cell == self.cell else ""
            star, mark, note = ("*", " bl-heat-2", ", flipped") if cell in changed else ("", "", "")
            return square_button(cell, draws, "SD"[draws] + star, self.cell, lit + mark, note)

        return box(
            "felt",
            grid(decision, "Choose a cell. Flipped ones are starred."),
            edges(exact_odds(tableau=self.tableau), exact_odds()),
        ) + box(
            "body",
            box(
                "row",
                button("Flip this cell", "flip", key="f", kind="primary"),
                button("Put all back", "reset", off=not changed),
            ),
            box("reason", say(self._weighed, f"{cell_in_words(self.cell)}.")),
        )


class Audit(View):
    title = "Audit a rule sheet"

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)
        self._sheets = [SHEETS[0], *self._random.sample(SHEETS[1:], len(SHEETS) - 1)]
        self.place, self.accused = 0, ""
        super().__init__()

    def do_accuse(self, line: str) -> None:
        if self.accused:
            return
        self.accused, sheet = line, self._sheets[self.place]
        lead = "✓ Right." if line == str(sheet.wrong_line) else "✗ Not quite."
        self.said = f"{lead} Every line of this sheet is correct."
        self._finding = say("Every line of this sheet is correct.", lead)
        if sheet.error is None or sheet.wrong_line is None:
            return
        odds = odds_under(sheet.error)
        best = min(Winner, key=odds.edge)
        cost = ""
        if (edge := float(odds.edge(best))) < 0:
            cost = f" Dealt this way, the {best.title()} bet has a {-edge:.2%} advantage."
        told = f"Line {sheet.wrong_line + 1} is wrong. It should say: “{sheet.correction}”{cost}"
        self.said = f"{lead} {told}"
        shown = []
        coups = misdealt(sheet.error, self._random)
        for by, coup in zip(("By this sheet:", "By the rules:"), coups, strict=True):
            result = reasons.winner_reason(coup.player, coup.banker)
            shown.append(box("worked", cards.finished(coup), say(result, by)))
        self._finding = say(told, lead, see(sheet.error.lesson))
        self._finding += box("pair", *shown) + edges(odds, exact_odds())

    def do_next(self) -> None:
        if self.accused:
            self.place, self.accused = (self.place + 1) % len(SHEETS), ""
            self.said = f"Sheet {self.place + 1}. " + " ".join(self._sheets[self.place].lines)

    def still(self) -> str:
        return f"<ol>{''.join(f'<li>{line}</li>' for line in SHEETS[0].lines)}</ol>"

    def draw(self) -> str:
        sheet, buttons = self._sheets[self.place], []
        lines = {str(n): (line, str(n + 1)) for n, line in enumerate(sheet.lines)}
        for value, (line, key) in (lines | {"None": ("Every line is correct.", "0")}).items():
            label, kind = line if key == "0" else f"{key}. {line}", "line"
            if self.accused and value == str(sheet.wrong_line):
                sign, kind = ("✗", "line wrong") if sheet.error else ("✓", "line right")
                label = f"{sign} {label}"
            buttons.append(button(label, "accuse", value, key, kind, bool(self.accused)))
        return box(
            "body",
            say("Which line is wrong, if any?", f"Sheet {self.place + 1} of {len(SHEETS)}."),
            box("sheet", *buttons),
            self._finding if self.accused else "",
            box("row tools", next_button(self.place, bool(self.accused), "Next sheet")),
        )


class _Choosing(Rules):
    """Chemin de fer for one coup: Player's choice on 5, against Banker's chosen reply."""

    def __init__(self, draws: bool, reply: Tableau) -> None:
        super().__init__(reply)
        self._draws = draws

    def player_draws_on(self, total: int) -> bool:
        return self._draws


class CheminDeFer(View):
    title = "You hold a 5. Draw or stand?"

    def __init__(self, seed: int | None = None) -> None:
        self._random, self._watching = Random(seed), "yours"
        self.choices: list[bool] = []
        self._deal()
        super().__init__()

    @property
    def habit(self) -> Fraction:
        if self._watching != "yours":
            return Fraction(self._watching)
        return Fraction(sum(self.choices), len(self.choices)) if self.choices else Fraction(1, 2)

    def _deal(self) -> None:
        player = two_cards(self._random, [chemin_de_fer.FREE_TOTAL])
        self.coup, self.over = Coup(player, two_cards(self._random, NO_NATURAL)), False
        self.said = self._told = "You have 5. Banker has no natural, and keeps both cards hidden."

    def do_choose(self, move: str) -> None:
        if self.over:
            return
        rules = _Choosing(move == "draw", chemin_de_fer.best_reply(self.habit))
        coup = Coup(*rules.play([*self.coup.cards, *self._random.choices(DECK, k=2)]))
        self.coup, self.over = coup, True
        self.choices.append(move == "draw")
        verb = "draws" if coup.banker.third else "stands"
        reply = f"Banker has {coup.banker.first_two.total} and {verb}."
        self.said = self._told = (
            f"You {move}. {reply} {reasons.winner_reason(coup.player, coup.banker)}"
        )

    def do_next(self) -> None:
        if self.over:
            self._deal()

    def do_habit(self, habit: str) -> None:
        self._watching = habit
        self.said = self._reply()

    def _reply(self) -> str:
        cells = sorted(map(cell_name, chemin_de_fer.best_reply(self.habit).flipped))
        reply = f"differs from the tableau at {' and '.join(cells)}" if cells else "is the tableau"
        if self._watching == "yours" and not self.choices:
            return "Banker knows nothing of you yet, and supposes that you draw half the time."
        return (
            f"Against a Player who draws on {float(self.habit):.0%} of fives, Banker's best reply "
            f"{reply}. Player then loses {-float(chemin_de_fer.value(self.habit)):.3%} a coup."
        )

    def still(self) -> str:
        return cards.image(cards.table(two_cards(Random(1), [5]), NO_CARDS))

    def draw(self) -> str:
        coup, over, reply = self.coup, self.over, chemin_de_fer.best_reply(self.habit)
        table = cards.table(
            coup.player, coup.banker if over else NO_CARDS, winner=coup.winner if over else ""
        )
        moves = (button(m.title(), "choose", m, m[0], "choice", over) for m in ("draw", "stand"))
        best = str(chemin_de_fer.solve().habit)
        habits = {"yours": "As you play", "0": "Never", best: best, "1": "Always"}
        plan = chart(reply, reply.flipped, also="Lit: not as usual.")
        return box("felt", box("table", table), plan) + box(
            "body",
            box("row", *moves, next_button(len(self.choices), over)),
            box("reason", say(self._told), say(self._reply())),
            tabs("Banker expects you to draw:", "habit", habits, self._watching),
        )
