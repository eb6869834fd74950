"""Every figure in the lessons' prose is computed here, so that none can drift."""

from fractions import Fraction

import pytest

from baccarat_lesson import HouseRules, Tableau, deal, exact_odds, settle
from baccarat_lesson.game.tableau import CELLS
from baccarat_lesson.odds import bankrolls, chemin_de_fer
from baccarat_lesson.odds.exact import odds_under, prospects
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from baccarat_lesson.teach.sample import SIZE
from baccarat_lesson.teach.syllabus import PAGES
from baccarat_lesson.widgets.betting import BANKROLL
from tests.refresh import ROOT, read

BETS = ("player", "banker", "tie")


def banker_edge(preset):
    return f"{float(exact_odds(house=HouseRules.preset(preset)).edge('banker')):.2%}"


def sentences():
    odds = exact_odds()
    player, banker, tie = (float(odds.chance(bet)) for bet in BETS)
    on_player, on_banker, on_tie = edges = [float(odds.edge(bet)) for bet in BETS]
    won, lost = round(10_000 * player), round(10_000 * banker)
    removed = [
        float(odds.edge("banker") - exact_odds(counts=counts).edge("banker"))
        for counts in (
            [n - (v == gone) for v, n in enumerate([128] + [32] * 9)] for gone in range(10)
        )
    ]
    three = {move: float(result) for move, result in prospects((3, 8)).items()}
    flipped = {
        c: float(exact_odds(tableau=Tableau().flip(c)).edge("player")) for c in ((3, 8), (5, None))
    }
    agree = sum(
        (prospects(c)["draw"] > prospects(c)["stand"]) == Tableau().draws(*c) for c in CELLS
    )
    inverted = -float(odds_under(MISCONCEPTIONS["rows 3 and 4 inverted"]).edge("player"))
    solution = chemin_de_fer.solve()
    habits = [n for n in range(101) if chemin_de_fer.best_reply(Fraction(n, 100)) == Tableau()]
    assert habits == list(range(min(habits), int(100 * solution.habit) + 1))
    mixing = solution.banker_draws
    eight, nine = (
        int(settle("tie", 10, deal("8 8 K K"), HouseRules(pays={"tie": pays}))) for pays in (8, 9)
    )
    assert (
        solution.habit == Fraction(9, 11)
        and exact_odds(house=HouseRules(commission_percent=0)).edge("banker") < 0
    )
    return {
        "0": [f"| {100 * edge:.2f} |" for edge in edges],
        "6": [
            f"| 8 to 1 | 10 | {eight + 10} | {eight} |",
            f"| 9 for 1 | 10 | {eight + 10} | {eight} |",
            f"| 9 to 1 | 10 | {nine + 10} | {nine} |",
            f"You have {BANKROLL:,} in play chips",
        ],
        "7": [
            f"Banker wins {banker:.2%} of coups, Player wins {player:.2%}, and {tie:.2%} are ties",
            f"{won:,} win, {lost:,} lose, and the rest are returned. You end {lost - won} down",
            f"{round(10_000 * on_player)} in 10,000, or **{on_player:.2%}**",
            f"{on_banker / (1 - tie):.2%} quoted for Banker and {on_player / (1 - tie):.2%} for",
            f"{lost:,} wins at 0.95 bring in about {0.95 * lost:,.0f}, while the {won:,} losses",
            f"Here are {bankrolls.GAMBLERS:,} simulated gamblers",
            f"brings {bankrolls.BANKROLL // 100:,} and plays {bankrolls.COUPS} coups",
            f"until they cannot bet {bankrolls.UNIT // 100}.",
            f"both lose {100 * on_banker:.2f} per 100",
            f"is a {removed.index(max(removed))}, and one of those moves its edge",
            f"by about {100 * max(removed):.3f} of a percentage point",
            f"70 coups an hour and you bet 25 each time. That is {70 * 25:,} bet",
            f"**{1750 * on_banker:.0f}** on Banker, **{1750 * on_player:.0f}** on Player",
            f"**{1750 * on_tie:.0f}** on Tie",
            f"{on_banker:.2%} on Banker, {on_player:.2%} on Player and {on_tie:.2%} on Tie",
        ],
        "8": [
            f"{three['stand']:+.4f} by standing and {three['draw']:+.4f} by drawing",
            f"from {on_player:.3%} to {flipped[3, 8]:.3%}",
            f"falls to {flipped[5, None]:.3%}",
            f"In {agree} cells",
            f"a {inverted:.2%} advantage",
            "nine times in eleven",
            f"from about {min(habits)}% up to that",
            f"{mixing.numerator} times in {mixing.denominator:,}",
        ],
        "10": [
            f"{banker_edge('no_commission')} of the stake there, against {on_banker:.2%} at the",
            f"table and {banker_edge('ez')} at EZ",
            f"For 85: {85 / 10:.2f}, then {85 - settle('banker', 85, deal('K K 6 7'))}",
        ],
        "exercises 7": [f"{SIZE} coups", f"true chance, {banker:.4f}", f"edge is {on_banker:.2%}"],
        "exercises 8": [f"a {inverted:.2%} advantage"],
    }


@pytest.mark.parametrize(("page", "expected"), list(sentences().items()), ids=list(sentences()))
def test_the_prose_gives_the_computed_figures(page, expected):
    prose = "\n".join(cell.source for cell in read(ROOT / PAGES[page].path).cells)
    assert [sentence for sentence in expected if sentence not in prose] == []
