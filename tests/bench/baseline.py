"""The usual way to draw in a notebook, to measure against: matplotlib in an Output widget."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
from matplotlib.patches import FancyBboxPatch

from baccarat_lesson import Shoe

CENTRED = {"ha": "center", "va": "center"}


def same_picture(axes, name, hand, left):
    """What the question widget shows of a hand: its label, total, and cards with pips."""
    axes.figure.set_facecolor("#14523f")
    axes.add_patch(FancyBboxPatch((left, -0.3), 3, 1.9, "round,pad=0.1", fill=False, ec="grey"))
    axes.text(left + 0.6, 1.7, name, color="white", bbox={"boxstyle": "round"}, **CENTRED)
    axes.text(left + 2.7, 1.7, hand.total, bbox={"boxstyle": "circle", "fc": "white"}, **CENTRED)
    for place, card in enumerate(hand):
        x, ink = left + place, {"color": "red" if card.suit in "♥♦" else "black", **CENTRED}
        axes.add_patch(FancyBboxPatch((x + 0.05, 0.05), 0.8, 1.2, "round,pad=0.05", fc="white"))
        axes.text(x + 0.12, 1.05, f"{card.rank}\n{card.suit}", **ink)
        axes.text(x + 0.78, 0.25, f"{card.rank}\n{card.suit}", rotation=180, **ink)
        for pip in range(int(card.rank) if card.rank.isdigit() else 1):
            axes.text(x + 0.35 + 0.2 * (pip % 2), 1.05 - 0.2 * (pip // 2), card.suit, **ink)
        axes.text(x + 0.45, -0.2, card.value, color="white", **CENTRED)


def bare_outlines(axes, name, hand, left):
    """The least that matplotlib could draw: a rectangle and a label for each card."""
    for place, card in enumerate(hand):
        axes.add_patch(plt.Rectangle((left + place, 0), 0.9, 1.3, fill=False))
        axes.text(left + place + 0.45, 0.65, str(card), size=16, **CENTRED)


def redrawing(picture):
    shoe, output, button = Shoe(seed=1), widgets.Output(), widgets.Button(description="Redraw")

    @output.capture(clear_output=True, wait=True)
    def redraw(_):
        coup = shoe.deal()
        _, axes = plt.subplots(figsize=(7.8, 2.6))
        picture(axes, "Player", coup.player, 0)
        picture(axes, "Banker", coup.banker, 3.5)
        axes.set(xlim=(-0.2, 6.7), ylim=(-0.5, 1.9))
        axes.axis("off")
        plt.show()

    button.on_click(redraw)
    return widgets.VBox([button, output])
