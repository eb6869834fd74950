"""The tableau as a table: to read, to explore, to fill in, or to show progress on."""

from collections.abc import Callable, Collection

from ..game.rules import RULES
from ..game.tableau import CELLS, COLUMNS, ROWS, Cell, Tableau


def cell_in_words(cell: Cell) -> str:
    total, third = cell
    return f"Banker {total}, " + ("Player stood" if third is None else f"third card {third}")


def grid(
    square: Callable[[Cell], str],
    caption: str,
    rows: Collection[int] = ROWS,
    heading: Callable[[int], str] = str,
) -> str:
    """The chart's frame. `square` gives each cell's <td>, and `heading` each row's label."""
    values = "".join(f'<th scope="col">{third}</th>' for third in COLUMNS[1:])
    body = "".join(
        f'<tr><th scope="row">{heading(total)}</th>'
        f"{''.join(square((total, third)) for third in COLUMNS)}</tr>"
        for total in rows
    )
    return (
        f'<table class="bl-chart"><caption>{caption}</caption><thead><tr>'
        '<th rowspan="2" scope="col" class="bl-wide">Banker total</th>'
        '<th rowspan="2" scope="col" class="bl-wide">Player stood</th>'
        '<th colspan="10" scope="colgroup">Value of Player’s third card</th></tr>'
        f"<tr>{values}</tr></thead><tbody>{body}</tbody></table>"
    )


def square(draws: bool, content: str = "", mark: str = "") -> str:
    return f'<td class="{"bl-draw" if draws else "bl-stand"} {mark}">{content or "SD"[draws]}</td>'


def square_button(
    cell: Cell, draws: bool, shown: str, chosen: Cell, mark: str = "", note: str = ""
) -> str:
    # Only the chosen cell is a tab stop; the arrow keys reach the rest.
    words = f"{cell_in_words(cell)}: {'draws' if draws else 'stands'}{note}"
    return square(
        draws,
        f'<button type="button" data-do="choose" data-value="{CELLS.index(cell)}" '
        f'tabindex="{0 if cell == chosen else -1}" aria-label="{words}">{shown}</button>',
        mark,
    )


def chart(
    tableau: Tableau = RULES.tableau,
    lit: Collection[Cell | None] = (),
    rows: Collection[int] = ROWS,
    also: str = "",
) -> str:
    def decision(cell: Cell) -> str:
        return square(tableau.draws(*cell), mark="bl-lit" if cell in lit else "")

    return grid(decision, f"D: Banker draws. S: Banker stands. {also}".strip(), rows)
