"""Chips, and tables of figures."""

from collections.abc import Iterable
from html import escape

CHIPS = {500: "#7a4bb0", 100: "#23262b", 25: "#1f8a4c", 5: "#c1272d", 1: "#f4f1e8"}


def figures(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table whose first column names its rows."""
    head = "".join(f'<th scope="col">{escape(text)}</th>' for text in heads)
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>'
        + "".join(f"<td>{escape(str(cell))}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return f'<table class="bl-figures"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def stack(amount: int) -> str:
    """An amount in the fewest chips, one pile for each colour. The caller writes the amount."""
    piles = []
    for worth, colour in CHIPS.items():
        count, amount = divmod(amount, worth)
        piles += [(worth, colour, count)] if count else []
    drawn = ""
    for place, (worth, colour, count) in enumerate(piles):
        x = 21 + 42 * place
        for y in range(38, 38 - 5 * count, -5):
            face = f'<ellipse cx="{x}" rx="19" ry="11" fill="{colour}"'
            drawn += f'{face} cy="{y + 4}" stroke="#000"/>'
            drawn += f'{face} cy="{y}" stroke="#fff" stroke-width="2" stroke-dasharray="5 6"/>'
        ink = "#1c2128" if worth == 1 else "#fff"
        drawn += f'<text x="{x}" y="{y + 4}" fill="{ink}" font-size="12">{worth}</text>'
    width = 42 * max(1, len(piles))
    return f'<svg viewBox="0 0 {width} 56" text-anchor="middle" aria-hidden="true">{drawn}</svg>'
