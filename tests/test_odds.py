"""Settling, exact odds and simulation, against published figures and against `deal`."""

import tracemalloc
from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import permutations
from math import perm, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_lesson import Card, HouseRules, Shoe, Tableau, deal, exact_odds, settle, simulate
from baccarat_lesson.game.tableau import CELLS
from baccarat_lesson.odds import bankrolls, chemin_de_fer
from baccarat_lesson.odds.courses import WINNERS, courses_under, rules_with
from baccarat_lesson.odds.exact import odds_under, prospects
from baccarat_lesson.odds.simulation import play, results, shuffled
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from tests.test_rules import FACES

COUPS = {"player": deal("9 8 K K"), "banker": deal("8 9 K K"), "tie": deal("8 8 K K")}
TABLEAUX = st.frozensets(st.sampled_from(CELLS)).map(Tableau)


@pytest.mark.parametrize(
    ("bet", "nets"),
    [
        ("player", ["35.00", "-35.00", "0.00"]),
        ("Banker ", ["-35.00", "33.25", "0.00"]),
        ("tie", ["-35.00", "-35.00", "280.00"]),
    ],
)
def test_every_bet_on_every_result(bet, nets):
    assert [settle(bet, 35, coup) for coup in COUPS.values()] == list(map(Decimal, nets))


def test_money_is_exact_to_the_cent():
    assert str(settle("banker", 0.1, COUPS["banker"])) == "0.09"
    assert str(settle("banker", "12.34", COUPS["banker"])) == "11.72"
    assert str(settle("banker", 0, COUPS["player"])) == "0.00"
    assert settle("tie", 10, COUPS["tie"], HouseRules(pays={"tie": 9})) == 90
    with localcontext(prec=3):
        assert str(settle("banker", 999_999_999_999, COUPS["banker"])) == "949999999999.05"


@pytest.mark.parametrize(
    ("decks", "banker", "player", "tie"),
    [
        (1, 6737232640, 6548674432, 1372227328),
        (6, 403095751234560, 392220492728832, 83552962932288),
        (8, 2292252566437888, 2230518282592256, 475627426473216),
    ],
)
def test_published_counts(decks, banker, player, tie):
    ways = {"banker": banker, "player": player, "tie": tie}
    for shoe in (
        {"decks": decks},
        {"counts": [4 * decks] * 13},
        {"counts": [16 * decks] + [4 * decks] * 9},
    ):
        assert exact_odds(**shoe).ways == ways
    assert type(exact_odds(decks).ways["tie"]) is int


def percent(edge):
    return f"{float(100 * edge):.4f}"


def test_published_edges():
    odds = exact_odds()
    assert isinstance(odds.edge("player"), Fraction)
    assert [percent(odds.edge(bet)) for bet in COUPS] == ["1.2351", "1.0579", "14.3596"]
    assert percent(exact_odds(house=HouseRules(pays={"tie": 9})).edge("tie")) == "4.8440"
    inverted = odds_under(MISCONCEPTIONS["rows 3 and 4 inverted"])
    assert [percent(inverted.edge(bet)) for bet in ("player", "banker")] == ["-0.7877", "3.0320"]


def test_published_effects_of_removing_a_card():
    full = [128] + [32] * 9
    shoes = ([n - (value == gone) for value, n in enumerate(full)] for gone in range(10))
    effects = [exact_odds().edge("banker") - exact_odds(counts=s).edge("banker") for s in shoes]
    assert [round(10**7 * effect) for effect in effects] == [
        188,
        440,
        522,
        649,
        1157,
        -827,
        -1132,
        -827,
        -502,
        -231,
    ]


@settings(max_examples=15)
@given(st.lists(st.integers(0, 9), min_size=6, max_size=7), TABLEAUX)
def test_a_small_shoe_matches_dealing_every_order(values, tableau):
    orders = permutations([Card(FACES[value]) for value in values], 6)
    counted = exact_odds(counts=np.bincount(values, minlength=10), tableau=tableau).ways
    assert Counter(counted) == Counter(deal(order, tableau).winner for order in orders)


@pytest.mark.parametrize("decks", [9, 27, 28, 29, 100])
def test_big_shoes_do_not_overflow(decks):
    assert exact_odds(decks).total == perm(52 * decks, 6)
    assert abs(exact_odds(decks).chance("banker") - 0.4586) < 0.0003
    assert exact_odds(counts=[52 * decks] + [0] * 9).ways["tie"] == perm(52 * decks, 6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: exact_odds(counts=[5] + [0] * 9), "from six to 5,200 cards, not 5"),
        (lambda: exact_odds(counts=[-1] + [9] * 9), "not -1"),
        (lambda: exact_odds(counts=[float("nan")] * 10), "not nan"),
        (lambda: exact_odds(counts=[5000] * 10), "5,200 cards"),
        (lambda: exact_odds(counts=[4] * 12), "10 numbers by value"),
        (lambda: exact_odds(counts=dict.fromkeys(range(10), 4)), "10 numbers by value"),
        (lambda: exact_odds(decks=101), "1 to 100"),
        (lambda: exact_odds(6, [4] * 13), "not both"),
        (lambda: exact_odds(tableau="usual"), "Expected a Tableau"),
        (lambda: exact_odds().edge("dragon"), "Unknown bet"),
        (lambda: simulate(-1), "coups must be"),
        (lambda: simulate(float("nan")), "coups must be"),
        (lambda: simulate(10**12), "100,000,000,000"),
        (lambda: simulate(10, seed=-1), "seed must be"),
        (lambda: simulate(10, decks=0), "decks must be"),
        (lambda: settle("banker", -5, COUPS["tie"]), "from 0 to"),
        (lambda: settle("banker", float("nan"), COUPS["tie"]), "not nan"),
        (lambda: settle("banker", "lots", COUPS["tie"]), "not 'lots'"),
        (lambda: settle("banker", 10**13, COUPS["tie"]), "1,000,000,000,000"),
        (lambda: settle("banker", "0.001", COUPS["tie"]), "2 decimal places"),
        (lambda: settle("banker", 35, "banker"), "settled on a Coup"),
        (lambda: exact_odds(tableau=Tableau({(3, "8")})), "not a cell"),
        (lambda: exact_odds(counts=set(range(10))), "10 numbers by value"),
        (lambda: HouseRules(pays={"tie": -1}), "pays.tie cannot be -1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@settings(max_examples=25)
@given(st.integers(1, 8), st.integers(0, 10**6), st.none() | TABLEAUX)
def test_the_simulator_agrees_with_deal_coup_for_coup(decks, seed, tableau):
    rows, winners = [], []
    for shoe in (Shoe(decks, seed + n) for n in range(12)):
        rows.append([card.value for card in shoe.burned + shoe.cards])
        cards, last = list(shoe.cards), False
        while not last:
            last = len(cards) < 14
            coup = deal(cards[:6], tableau)
            winners.append(coup.winner)
            del cards[: len(coup.cards)]
            assert tableau or shoe.deal() == coup
        assert tableau or shoe.finished
    played, _ = play(np.array(rows, np.uint8), courses_under(rules_with(tableau)))
    assert [WINNERS[winner] for winner in played] == winners


class FewKeys:
    """A source with so few different keys that ties, and any bias from them, are common."""

    def __init__(self):
        self.source = np.random.SFC64(1)

    def random_raw(self, size):
        return self.source.random_raw(size) & 0x0000000F0000000F


@pytest.mark.parametrize("source", [np.random.SFC64(1), FewKeys()], ids=["real", "tie-prone"])
def test_every_order_of_a_small_shoe_is_equally_likely(source):
    orders = Counter(map(bytes, shuffled(np.arange(4, dtype=np.uint8), 120_000, source)))
    assert len(orders) == 24
    # 49.7 is the 99.9th percentile of chi-squared with 23 degrees of freedom.
    assert sum((seen - 5000) ** 2 / 5000 for seen in orders.values()) < 49.7


def test_every_value_is_equally_likely_at_every_place_in_eight_decks():
    counts = np.array([128] + [32] * 9)
    values = np.repeat(np.arange(10, dtype=np.uint8), counts)
    shoes = shuffled(values, 20_000, np.random.SFC64(2))
    assert (np.sort(shoes) == values).all()
    seen = np.array([(shoes == value).sum(axis=0) for value in range(10)])
    expected, freedom = 20_000 * counts[:, None] / 416, 9 * 415
    assert abs(((seen - expected) ** 2 / expected).sum() - freedom) < 4 * sqrt(2 * freedom)


@pytest.mark.parametrize("decks", [1, 8, 100])
@pytest.mark.parametrize("coups", [0, 1, 79, 12_345, 300_001])
def test_exactly_the_coups_asked_for_and_the_same_for_a_seed(coups, decks):
    run = simulate(coups, seed=5, decks=decks)
    longer = np.concatenate([*results(coups + 50_000, 5, decks)])
    assert run.coups == coups
    assert list(run.wins.values()) == np.bincount(longer[:coups], minlength=3).tolist()


@pytest.mark.parametrize("tableau", [None, MISCONCEPTIONS["rows 3 and 4 inverted"].tableau])
def test_simulation_converges_on_the_exact_odds(tableau):
    run, odds = simulate(10**7, seed=1, tableau=tableau), exact_odds(tableau=tableau)
    assert run != simulate(10**7, seed=2, tableau=tableau)
    for winner, wins in run.wins.items():
        chance = odds.chance(winner)
        assert abs(wins / 10**7 - chance) < 4 * sqrt(chance * (1 - chance) / 10**7)


def test_a_long_run_holds_one_batch_at_a_time():
    tracemalloc.start()
    next(batches := results(10**11, seed=1))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(next(batches)) < 200_000 and held < 10**7


def test_a_cell_is_weighed():
    assert prospects((0, None))["stand"] == -1
    assert prospects((5, None))["stand"] == -1
    disagree = [
        c for c in CELLS if (prospects(c)["draw"] > prospects(c)["stand"]) != Tableau().draws(*c)
    ]
    assert disagree == [(4, 1), (6, None)]


@pytest.mark.parametrize("decks", [1, 8, 12, 27, 28, 100])
def test_an_edge_does_not_overflow_however_much_a_bet_pays(decks):
    odds = exact_odds(decks, house=HouseRules(pays={"tie": 999.99}, commission_percent=24.99))
    player, banker, tie = map(odds.chance, ("player", "banker", "tie"))
    assert odds.edge("tie") == player + banker - Fraction("999.99") * tie
    assert odds.edge("banker") == player - Fraction("0.7501") * banker


def test_chemin_de_fer_has_its_published_solution():
    solution = chemin_de_fer.solve()
    assert (solution.habit, solution.value) == (Fraction(9, 11), Fraction(-679568, 53094899))
    assert (solution.open_cell, solution.banker_draws) == ((6, None), Fraction(859, 2288))
    assert chemin_de_fer.best_reply(solution.habit) == Tableau()
    never, always = (chemin_de_fer.best_reply(Fraction(habit)).drawing for habit in (0, 1))
    assert never ^ always == {(3, 9), (4, 1), (5, 4), (6, None)}


@pytest.mark.parametrize(
    ("system", "limit", "played", "held"),
    [
        ("Flat betting", 500, "PPTB", [990, 980, 980, 989.5]),
        ("Doubling after a loss", 500, "PPTBB", [990, 970, 970, 1008, 1017.5]),
        ("Doubling after a loss", 30, "PPPP", [990, 970, 940, 910]),
        ("Doubling after a loss", 5000, "PPPPPPPB", [990, 970, 930, 850, 690, 370, 0, 0]),
        ("Following streaks", 500, "PTPBB", [990, 990, 1000, 990, 999.5]),
    ],
)
def test_each_system_bets_as_the_lesson_says(system, limit, played, held):
    winners = np.array([["PBT".index(letter)] for letter in played], np.uint8)
    assert (bankrolls.gamble(system, 100 * limit, winners).bankrolls[1:, 0] / 100).tolist() == held


@pytest.mark.parametrize("system", bankrolls.SYSTEMS)
def test_no_system_changes_the_edge(system):
    runs = [bankrolls.gamble(system, 500_00, bankrolls.deal_evenings(seed)) for seed in range(8)]
    loss, margin = np.mean([run.loss_per_unit for run in runs], axis=0)
    low, high = 0.010579, 0.012351 if system == "Following streaks" else 0.010579
    assert low - 1e-6 < runs[0].edge < high + 1e-6
    assert low - margin / 2 < loss < high + margin / 2
