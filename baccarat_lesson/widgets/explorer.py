"""The tableau to click on: see a coup for any cell, or fill the chart in from memory."""

from random import Random

from ..draw import cards
from ..draw.chart import cell_in_words, chart, grid, square, square_button
from ..draw.parts import box, button, link, say
from ..game import reasons
from ..game.rules import RULES
from ..game.tableau import CELLS, COLUMNS, Cell, Tableau
from ..teach.misconceptions import CATALOGUE
from ..teach.spots import coup_at
from ..teach.syllabus import row_lesson
from .view import View


class TableauExplorer(View):
    title = "Explore the tableau"

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)
        self.do_choose(str(CELLS.index((3, 8))))
        super().__init__()

    def do_choose(self, place: str) -> None:
        self.cell = CELLS[int(place)]
        self.coup = coup_at(self.cell, self._random)
        self.said = reasons.banker_reason(self.coup.player, self.coup.banker)

    def still(self) -> str:
        return chart()

    def draw(self) -> str:
        def decision(cell: Cell) -> str:
            draws = RULES.tableau.draws(*cell)
            return square_button(
                cell, draws, "SD"[draws], self.cell, "bl-lit" if cell == self.cell else ""
            )

        coup = self.coup
        step = next(step for step in coup.steps if step.cell)
        return box(
            "felt",
            grid(decision, "D: Banker draws. S: Banker stands. Choose any cell."),
            box("table", cards.table(coup.player, coup.banker, new=(3, 3))),
        ) + box("body", box("reason", say(step.reason, f"{cell_in_words(self.cell)}.")))


class BlankChart(View):
    title = "Fill in the tableau from memory"

    def __init__(self) -> None:
        self.do_clear()
        super().__init__()

    def do_clear(self) -> None:
        self.tableau, self.marked, self._chosen = Tableau(frozenset()), False, CELLS[0]

    def do_choose(self, place: str) -> None:
        self._chosen = cell = CELLS[int(place)]
        self.tableau, self.marked = self.tableau.flip(cell), False
        self.said = "Draws." if cell in self.tableau.drawing else "Stands."

    def do_row(self, total: str) -> None:
        row = [(int(total), third) for third in COLUMNS]
        empty = [cell for cell in row if cell not in self.tableau.drawing]
        self.tableau, self.marked = self.tableau.flip(*(empty or row)), False
        self.said = f"Row {total} {'filled' if empty else 'emptied'}."

    def do_mark(self) -> None:
        self.marked = True
        self.said = " ".join(f"{lead} {text}" for lead, text, _ in self._marking())

    def _marking(self) -> list[tuple[str, str, str]]:
        """Lines of feedback: a lead, its text, and the lesson to go back to."""
        if not self.tableau.flipped:
            return [("✓ All 88 right.", "That is the whole tableau, from memory.", "")]
        lines = [(f"{88 - len(self.tableau.flipped)} of 88 right.", "The others are marked ✗.", "")]
        lines += [
            ("Likely cause:", m.says, m.lesson) for m in CATALOGUE if m.tableau == self.tableau
        ]
        if any(third is None for _, third in self.tableau.flipped):
            lines.append(("Player stood:", f"Banker {RULES.tableau.stood_rule()}.", "4a"))
        for total in sorted({total for total, third in self.tableau.flipped if third is not None}):
            rule = f"Banker {RULES.tableau.row_rule(total)}."
            lines.append((f"Row {total}:", rule, row_lesson(total, 0)))
        return lines

    def still(self) -> str:
        return grid(lambda _: square(False, "&nbsp;"), "Mark the cells where Banker draws.")

    def draw(self) -> str:
        wrong = self.tableau.flipped if self.marked else frozenset()

        def entry(cell: Cell) -> str:
            draws = cell in self.tableau.drawing
            if cell in wrong:
                return square_button(
                    cell, draws, "✗", self._chosen, "bl-heat-2", ", which is wrong"
                )
            return square_button(cell, draws, "D" if draws else "&nbsp;", self._chosen)

        def heading(total: int) -> str:
            return (
                f'<button type="button" data-do="row" data-value="{total}" tabindex="-1" '
                f'aria-label="Banker {total}: fill or empty the row">{total}</button>'
            )

        lines = [
            say("A row’s number fills the whole row. Cells left empty mean that Banker stands.")
        ]
        if self.marked:
            lines = [say(text, lead, page and link(page)) for lead, text, page in self._marking()]
        marks = button("Check my chart", "mark", key="c", kind="primary"), button("Clear", "clear")
        return box(
            "felt", grid(entry, "Choose each cell where Banker draws.", heading=heading)
        ) + box("body", box("row", *marks), box("reason", *lines))
