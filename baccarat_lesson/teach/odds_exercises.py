"""The exercises on bets and odds: each one's number and hints, over the working that solves it."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from math import sqrt
from typing import TYPE_CHECKING, Any

from ..game.tableau import CELLS, Cell, Tableau
from ..odds.chemin_de_fer import solve
from .figuring import Computed, Fact, Figures, Finding, Plot, Working
from .judging import Exercise
from .misconceptions import MISCONCEPTIONS
from .sample import SIZE, Sample

if TYPE_CHECKING:
    from ..odds.exact import Odds

Z_95 = 1.96
_BY_MEAN = "A mean is the sum of all the results, divided by how many there are."
_LOOK = "The editable tableau in Lesson 8 shows this."
_PLOTTING = (
    "After each coup, divide Banker's wins so far by the coups so far.",
    "figure, axes = plt.subplots(), then axes.plot(x, y) and axes.set(xlabel=, ylabel=).",
)
ODDS_EXERCISES: list[Exercise] = [Plot("7.10", ladder=_PLOTTING)]


def _asks(kind: type[Figures], number: str, *hints: str, **more: Any) -> Callable[[Any], None]:
    return lambda work: ODDS_EXERCISES.append(kind(number, ladder=hints, work=work, **more))


def _odds(tableau: Tableau | None = None) -> "Odds":
    from ..odds.exact import exact_odds  # NumPy stays out of the lessons that do not need it.

    return exact_odds(tableau=tableau)


def _prospects(cell: Cell, win: Fraction = Fraction(1)) -> dict[str, Fraction]:
    from ..odds.exact import prospects

    return prospects(cell, win)


@_asks(
    Figures,
    "6.6",
    "“For” counts your own stake in what comes back.",
    "“9 for 1” is the same as “8 to 1”.",
)
def _nine_for_one() -> Working:
    how = "90 comes back, and 10 of it was yours: you gain 80."
    return Working((80,), 0, how, {90: "That includes your stake."})


@_asks(Figures, "7.1", "Divide Banker's wins by all the coups, ties included.")
def _share(sample: Sample) -> Working:
    player, banker = sample.wins["player"], sample.wins["banker"]
    how = f"Banker won {banker} of {SIZE} coups, and {banker} ÷ {SIZE} = {banker / SIZE:.3f}."
    slips = {banker / (player + banker): "Ties are coups too."}
    return Working((banker / SIZE,), 0.001, how, slips, share=True)


@_asks(Figures, "7.2", _BY_MEAN, "Ties add 0, but they still count as bets.")
def _player_mean(sample: Sample) -> Working:
    player, banker = sample.wins["player"], sample.wins["banker"]
    mean = (player - banker) / SIZE
    how = f"({player} wins − {banker} losses) ÷ {SIZE} = {mean:.3f}."
    return Working((mean,), 0.0005, how, {-mean: "Check the sign: a loss is negative."})


@_asks(Figures, "7.3", _BY_MEAN, "Each Banker win adds 0.95, not 1.")
def _banker_mean(sample: Sample) -> Working:
    player, banker = sample.wins["player"], sample.wins["banker"]
    mean = (0.95 * banker - player) / SIZE
    how = f"(0.95 × {banker} wins − {player} losses) ÷ {SIZE} = {mean:.4f}."
    return Working((mean,), 0.0006, how, {(banker - player) / SIZE: "The commission is missing."})


@_asks(
    Figures, "7.4", "Squared, a win and a loss are both 1, and a tie is 0.", "The mean is from 7.2."
)
def _variance(sample: Sample) -> Working:
    player, banker = sample.wins["player"], sample.wins["banker"]
    squares, mean = (player + banker) / SIZE, (player - banker) / SIZE
    variance = squares - mean**2
    how = (
        f"The mean square is ({player} + {banker}) ÷ {SIZE} = {squares:.3f}. Less the square of "
        f"the mean, {mean**2:.4f}, that leaves {variance:.4f}."
    )
    slips = {
        squares: "That is the mean square. Now take away the square of the mean.",
        sqrt(variance): "That is the standard deviation.",
    }
    return Working((variance,), 0.0001, how, slips, also=(variance * SIZE / (SIZE - 1),))


@_asks(
    Figures, "7.5", "p is your answer to 7.1, and n is 500.", "The margin should be close to 0.044."
)
def _interval(sample: Sample) -> Working:
    share, true = sample.wins["banker"] / SIZE, float(_odds().chance("banker"))
    error = sqrt(share * (1 - share) / SIZE)
    low, high = share - Z_95 * error, share + Z_95 * error
    luck = "holds it, as 19 in 20 do" if low <= true <= high else "misses it, as 1 in 20 does"
    how = (
        f"The standard error is √({share:.3f} × {1 - share:.3f} ÷ {SIZE}) = {error:.4f}. "
        f"{Z_95} of those on each side of {share:.3f} gives {low:.3f} to {high:.3f}. "
        f"The true chance is {true:.4f}. Your interval {luck}."
    )
    slips = {share - error: "That is just one standard error."}
    return Working((low, high), 0.002, how, slips, share=True)


def _z(sample: Sample) -> float:
    return (sample.repeats - sample.changes) / sqrt(sample.repeats + sample.changes)


@_asks(Figures, "7.6", "Both counts are in the table of your sample.")
def _streak_score(sample: Sample) -> Working:
    repeats, changes, z = sample.repeats, sample.changes, _z(sample)
    how = f"z = ({repeats} − {changes}) ÷ √{repeats + changes} = {z:.2f}."
    return Working((z,), 0.011, how, {-z: "Check the sign: repeats come first."})


@_asks(Fact, "7.7", "Compare your z with −1.96 and 1.96.", choices=("yes", "no"))
def _streak_verdict(sample: Sample) -> Finding:
    if abs(z := _z(sample)) <= Z_95:
        how = f"Your z of {z:.2f} is within ±{Z_95}, as it is for 19 fair samples in 20."
        return Finding("no", how)
    how = (
        f"Your z of {z:.2f} is beyond ±{Z_95}, so the test says yes. It is a false alarm: "
        "these shoes were fair, and one fair sample in twenty does this."
    )
    return Finding("yes", how)


@_asks(Figures, "7.8", "The edge applies to all the money bet, added up.")
def _evening() -> Working:
    edge = float(_odds().edge("banker"))
    how = f"200 × 25 = 5,000 is bet, and {edge:.2%} of that is about {5000 * edge:.0f}."
    slips = {25 * edge: "That is the cost of one bet."}
    return Working((5000 * edge,), 0.2, how, slips, also=(-5000 * edge,))


@_asks(
    Computed,
    "7.9",
    "Skip the ties first.",
    "Count up while the winner stays the same; keep the best.",
)
def _longest_streak(sample: Sample) -> Working:
    decided = (row.winner for row in sample.rows if row.winner != "tie")
    longest = max(len(list(streak)) for _, streak in groupby(decided))
    return Working((longest,), 0, f"With ties skipped, your longest streak is {longest}.")


@_asks(Fact, "8.1", _LOOK, "Choose row 4, column 1.", choices=("draw", "stand"))
def _better_move() -> Finding:
    draw, stand = (float(_prospects((4, 1))[move]) for move in ("draw", "stand"))
    how = (
        f"Drawing averages {draw:+.4f} and standing {stand:+.4f}. The "
        "tableau says stand, so here it is not quite Banker's best."
    )
    return Finding("draw" if draw > stand else "stand", how)


@_asks(Figures, "8.2", _LOOK, "Choose row 5 under Player stood, and flip it.")
def _flipped_edge() -> Working:
    flipped = _odds(Tableau().flip((5, None)))
    usual, edge = float(_odds().edge("player")), float(flipped.edge("player"))
    how = f"The Player bet's edge falls from {usual:.2%} to {edge:.2%}."
    slips = {float(flipped.edge("banker")): "That is the Banker bet's edge."}
    return Working((edge,), 0.00006, how, slips, share=True)


@_asks(Figures, "8.3", "Look at the small words.", "On 3, Banker nearly always draws.")
def _wrong_line() -> Working:
    return Working((3,), 0, "Line 3 is wrong: on 3, Banker draws unless the card is an 8.")


@_asks(Figures, "8.4", "An advantage applies to all the money bet.")
def _misprint() -> Working:
    gain = -float(_odds(MISCONCEPTIONS["rows 3 and 4 inverted"].tableau).edge("player"))
    how = f"{gain:.2%} of 10,000 is about {10_000 * gain:.0f}."
    return Working((10_000 * gain,), 0.3, how, also=(-10_000 * gain,))


@_asks(
    Fact,
    "8.5",
    "It is the one that casinos bank, and that this course teaches.",
    choices=("punto banco", "chemin de fer", "banque"),
)
def _no_choices() -> Finding:
    return Finding("punto banco", "In Punto Banco, rules decide every card for both hands.")


@_asks(Figures, "8.6", "Lesson 8's last chart is lowest at the best habit.")
def _fives() -> Working:
    habit = solve().habit
    how = f"The best habit is to draw {habit} of the time, and {habit} of 110 is {110 * habit}."
    slips = {float(110 * (1 - habit)): "That is how often to stand."}
    return Working((float(110 * habit),), 0, how, slips)


@_asks(
    Computed,
    "8.7",
    "The cells are (total, third) for totals 0 to 7, with third None or 0 to 9.",
    'Compare exact_odds(tableau=Tableau().flip(cell)).edge("banker") with the usual edge.',
)
def _improvable() -> Working:
    weighed = {cell: _prospects(cell, win=Fraction(95, 100)) for cell in CELLS}
    better = sum((w["draw"] > w["stand"]) != Tableau().draws(*c) for c, w in weighed.items())
    return Working((better,), 0, f"Of the 88 flips, {better} lower the Banker bet's edge.")
