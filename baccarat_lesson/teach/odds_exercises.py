"""The figures behind the exercises on bets and odds. Each is computed when it is checked."""

from fractions import Fraction
from itertools import groupby
from math import sqrt

from ..game.tableau import CELLS, Tableau
from .figuring import Computed, Fact, Figures, Plot, Working, mine
from .judging import Exercise
from .misconceptions import MISCONCEPTIONS
from .sample import SIZE

Z_95 = 1.96


def _edge(bet: str, tableau: Tableau | None = None) -> float:
    from ..odds.exact import exact_odds  # NumPy stays out of the lessons that do not need it.

    return float(exact_odds(tableau=tableau).edge(bet))


def _counts() -> tuple[int, int]:
    return mine().wins["player"], mine().wins["banker"]


def _share() -> Working:
    player, banker = _counts()
    how = f"Banker won {banker} of {SIZE} coups, and {banker} ÷ {SIZE} = {banker / SIZE:.3f}."
    return Working(
        (banker / SIZE,), 0.001, how, {banker / (player + banker): "Ties are coups too."}, True
    )


def _player_mean() -> Working:
    player, banker = _counts()
    mean = (player - banker) / SIZE
    how = f"({player} wins − {banker} losses) ÷ {SIZE} = {mean:.3f}."
    return Working((mean,), 0.0005, how, {-mean: "Check the sign: a loss is negative."})


def _banker_mean() -> Working:
    player, banker = _counts()
    mean = (0.95 * banker - player) / SIZE
    how = f"(0.95 × {banker} wins − {player} losses) ÷ {SIZE} = {mean:.4f}."
    return Working((mean,), 0.0006, how, {(banker - player) / SIZE: "The commission is missing."})


def _variance() -> Working:
    player, banker = _counts()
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


def _interval() -> Working:
    share = _counts()[1] / SIZE
    error = sqrt(share * (1 - share) / SIZE)
    low, high = share - Z_95 * error, share + Z_95 * error
    how = (
        f"The standard error is √({share:.3f} × {1 - share:.3f} ÷ {SIZE}) = {error:.4f}. "
        f"{Z_95} of those on each side of {share:.3f} gives {low:.3f} to {high:.3f}. "
    )
    from ..odds.exact import exact_odds

    true = float(exact_odds().chance("banker"))
    luck = "holds it, as 19 in 20 do" if low <= true <= high else "misses it, as 1 in 20 does"
    how += f"The true chance is {true:.4f}. Your interval {luck}."
    return Working(
        (low, high), 0.002, how, {share - error: "That is just one standard error."}, True
    )


def _streak_score() -> Working:
    repeats, changes = mine().repeats, mine().changes
    score = (repeats - changes) / sqrt(repeats + changes)
    how = f"z = ({repeats} − {changes}) ÷ √{repeats + changes} = {score:.2f}."
    return Working((score,), 0.011, how, {-score: "Check the sign: repeats come first."})


def _streak_verdict() -> tuple[str, str]:
    [score] = _streak_score().figures
    if abs(score) > Z_95:
        return "yes", (
            f"Your z of {score:.2f} is beyond ±{Z_95}, so the test says yes. It is a false alarm: "
            "these shoes were fair, and one fair sample in twenty does this."
        )
    return "no", f"Your z of {score:.2f} is within ±{Z_95}, as it is for 19 fair samples in 20."


def _longest_streak() -> Working:
    decided = (row.winner for row in mine().rows if row.winner != "tie")
    longest = max(len(list(streak)) for _, streak in groupby(decided))
    return Working((longest,), 0, f"With ties skipped, your longest streak is {longest}.")


def _evening() -> Working:
    edge = _edge("banker")
    how = f"200 × 25 = 5,000 is bet, and {edge:.2%} of that is about {5000 * edge:.0f}."
    return Working(
        (5000 * edge,), 0.2, how, {25 * edge: "That is the cost of one bet."}, also=(-5000 * edge,)
    )


def _better_move() -> tuple[str, str]:
    from ..odds.exact import prospects

    results = {move: float(result) for move, result in prospects((4, 1)).items()}
    best = max(results, key=results.__getitem__)
    return best, (
        f"Drawing averages {results['draw']:+.4f} and standing {results['stand']:+.4f}. The "
        "tableau says stand, so here it is not quite Banker's best."
    )


def _flipped_edge() -> Working:
    edge = _edge("player", Tableau().flip((5, None)))
    how = f"The Player bet's edge falls from {_edge('player'):.2%} to {edge:.2%}."
    slips = {_edge("banker", Tableau().flip((5, None))): "That is the Banker bet's edge."}
    return Working((edge,), 0.00006, how, slips, True)


def _misprint() -> Working:
    gain = -_edge("player", MISCONCEPTIONS["rows 3 and 4 inverted"].tableau)
    how = f"{gain:.2%} of 10,000 is about {10_000 * gain:.0f}."
    return Working((10_000 * gain,), 0.3, how, also=(-10_000 * gain,))


def _fives() -> Working:
    from ..odds.chemin_de_fer import solve

    habit = solve().habit
    how = f"The best habit is to draw {habit} of the time, and {habit} of 110 is {110 * habit}."
    return Working(
        (float(110 * habit),), 0, how, {float(110 * (1 - habit)): "That is how often to stand."}
    )


def _improvable() -> Working:
    from ..odds.exact import prospects

    weighed = {cell: prospects(cell, win=Fraction(95, 100)) for cell in CELLS}
    better = sum((w["draw"] > w["stand"]) != Tableau().draws(*c) for c, w in weighed.items())
    return Working((better,), 0, f"Of the 88 flips, {better} lower the Banker bet's edge.")


_BY_MEAN = "A mean is the sum of all the results, divided by how many there are."
_LOOK = "The editable tableau in Lesson 8 shows this."

NINE_FOR_ONE = Figures(
    "6.6",
    ladder=(
        "“For” counts your own stake in what comes back.",
        "“9 for 1” is the same as “8 to 1”.",
    ),
    work=lambda: Working(
        (80,),
        0,
        "90 comes back, and 10 of it was yours: you gain 80.",
        {90: "That includes your stake."},
    ),
)
ODDS_EXERCISES: tuple[Exercise, ...] = (
    Figures("7.1", ladder=("Divide Banker's wins by all the coups, ties included.",), work=_share),
    Figures(
        "7.2", ladder=(_BY_MEAN, "Ties add 0, but they still count as bets."), work=_player_mean
    ),
    Figures("7.3", ladder=(_BY_MEAN, "Each Banker win adds 0.95, not 1."), work=_banker_mean),
    Figures(
        "7.4",
        ladder=("Squared, a win and a loss are both 1, and a tie is 0.", "The mean is from 7.2."),
        work=_variance,
    ),
    Figures(
        "7.5",
        ladder=("p is your answer to 7.1, and n is 500.", "The margin should be close to 0.044."),
        work=_interval,
    ),
    Figures("7.6", ladder=("Both counts are in the table of your sample.",), work=_streak_score),
    Fact(
        "7.7",
        ladder=("Compare your z with −1.96 and 1.96.",),
        choices=("yes", "no"),
        work=_streak_verdict,
    ),
    Figures("7.8", ladder=("The edge applies to all the money bet, added up.",), work=_evening),
    Computed(
        "7.9",
        ladder=("Skip the ties first.", "Count up while the winner stays the same; keep the best."),
        work=_longest_streak,
    ),
    Plot(
        "7.10",
        ladder=(
            "After each coup, divide Banker's wins so far by the coups so far.",
            "figure, axes = plt.subplots(), then axes.plot(x, y) and axes.set(xlabel=, ylabel=).",
        ),
    ),
    Fact(
        "8.1",
        ladder=(_LOOK, "Choose row 4, column 1."),
        choices=("draw", "stand"),
        work=_better_move,
    ),
    Figures(
        "8.2", ladder=(_LOOK, "Choose row 5 under Player stood, and flip it."), work=_flipped_edge
    ),
    Figures(
        "8.3",
        ladder=("Look at the small words.", "On 3, Banker nearly always draws."),
        work=lambda: Working(
            (3,), 0, "Line 3 is wrong: on 3, Banker draws unless the card is an 8."
        ),
    ),
    Figures("8.4", ladder=("An advantage applies to all the money bet.",), work=_misprint),
    Fact(
        "8.5",
        ladder=("It is the one that casinos bank, and that this course teaches.",),
        choices=("punto banco", "chemin de fer", "banque"),
        work=lambda: ("punto banco", "In Punto Banco, rules decide every card for both hands."),
    ),
    Figures("8.6", ladder=("Lesson 8's last chart is lowest at the best habit.",), work=_fives),
    Computed(
        "8.7",
        ladder=(
            "The cells are (total, third) for totals 0 to 7, with third None or 0 to 9.",
            'Compare exact_odds(tableau=Tableau().flip(cell)).edge("banker") with the usual edge.',
        ),
        work=_improvable,
        on_sample=False,
    ),
)
