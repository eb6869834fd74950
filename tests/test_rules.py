"""The rules, against expectations written without them and against published figures."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat_lesson import Card, Hand, Shoe, Tableau, deal
from baccarat_lesson.game.cards import DECK
from baccarat_lesson.game.tableau import CELLS

FACES = "KA23456789"


def banker_takes(banker, third):
    """The rule column by column, as an independent check on the package's rows."""
    if third is None:
        return banker < 6
    return banker <= (3, 3, 4, 4, 5, 5, 6, 6, 2, 3)[third]


def expected(values):
    player, banker, rest = [values[0], values[2]], [values[1], values[3]], list(values[4:])
    if sum(player) % 10 < 8 and sum(banker) % 10 < 8:
        if sum(player) % 10 < 6:
            player.append(rest.pop(0))
        if banker_takes(sum(banker) % 10, player[2] if len(player) == 3 else None):
            banker.append(rest.pop(0))
    lead = sum(player) % 10 - sum(banker) % 10
    return player, banker, "tie" if lead == 0 else "player" if lead > 0 else "banker"


@pytest.fixture(scope="module")
def every_coup():
    """Every sequence of values that a coup can use, with what the package makes of it."""
    cards, coups, open_ = [Card(face) for face in FACES], {}, list(product(range(10), repeat=4))
    while open_:
        values = open_.pop()
        try:
            coup = deal([cards[value] for value in values])
        except ValueError:
            open_ += [(*values, value) for value in range(10)]
        else:
            player, banker = ([card.value for card in hand] for hand in (coup.player, coup.banker))
            coups[values] = (player, banker, coup.winner)
    return coups


def test_every_combination_of_values(every_coup):
    assert sum(10 ** (6 - len(values)) for values in every_coup) == 10**6
    assert [values for values, coup in every_coup.items() if coup != expected(values)] == []


def ways(every_coup, decks, classify):
    counts, found = [16 * decks] + [4 * decks] * 9, Counter()
    for values, coup in every_coup.items():
        used = prod(perm(counts[value], values.count(value)) for value in set(values))
        found[classify(*coup)] += used * perm(52 * decks - len(values), 6 - len(values))
    return found


def test_one_deck_matches_the_exact_counts(every_coup):
    found = ways(every_coup, 1, lambda player, banker, winner: winner)
    assert found == {"banker": 6737232640, "player": 6548674432, "tie": 1372227328}


def test_eight_decks_match_the_published_counts_and_the_figures_in_lessons(every_coup):
    def classify(player, banker, winner):
        return winner, max(sum(player[:2]) % 10, sum(banker[:2]) % 10) >= 8

    found = ways(every_coup, 8, classify)
    banker, player, tie = (found[w, True] + found[w, False] for w in ("banker", "player", "tie"))
    assert (banker, player, tie) == (2292252566437888, 2230518282592256, 475627426473216)
    total = banker + player + tie
    losses = (banker - player, player - Fraction(19, 20) * banker, banker + player - 8 * tie)
    assert [f"{float(100 * loss / total):.2f}" for loss in losses] == ["1.24", "1.06", "14.36"]
    assert round(sum(n for (_, natural), n in found.items() if natural) / total, 6) == 0.343049


def test_all_88_cells():
    assert len(CELLS) == 88
    assert [Tableau().draws(*cell) for cell in CELLS] == [banker_takes(*cell) for cell in CELLS]


def test_a_changed_tableau_deals_and_explains_itself():
    coup = deal("2 K 3 3 8 5", tableau=Tableau().flip((3, 8)))
    assert len(coup.banker) == 3
    assert "On 3, Banker draws whatever" in coup.steps[6].reason


def test_steps_are_about_these_very_cards():
    steps = deal("2 K 3 3 K 5 9 9").steps
    assert [step.call for step in steps[4:]] == [
        "No natural",
        "Player draws",
        "Banker draws",
        "Banker wins",
    ]
    assert steps[6].cell == (3, 0)
    assert steps[6].reason == (
        "On 3, Banker draws unless Player's third card is worth 8. That card is a king, worth 0, "
        "so Banker draws. Banker gets a 5 and ends on 8."
    )
    assert steps[7].reason == "Banker is closer to nine and wins, 8 over 5."


@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=9))
def test_steps_lay_the_cards_out_in_order(cards):
    coup = deal(cards)
    assert [step.card for step in coup.steps if step.card] == cards[: len(coup.cards)]
    assert (coup.steps[-1].player, coup.steps[-1].banker) == (coup.player, coup.banker)
    assert deal(" ".join(map(str, coup.cards))) == coup


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("K kh 10♠", "K K♥ 10♠"),
        ("T,Td, a", "10 10♦ A"),
        (" qS;\t7♥️\n", "Q♠ 7♥"),
        (["K", 10, "2c"], "K 10 2♣"),
        ("Ace king", "A K"),
    ],
)
def test_cards_are_read_as_typed(typed, read):
    assert str(Hand(typed)) == read


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Hand("7 X"), "Unknown card 'X'"),
        (lambda: Hand("1 7"), "Unknown card '1'"),
        (lambda: Hand([None]), "Unknown card 'None'"),
        (lambda: Hand("2 3 4 5"), "at most three, not 4"),
        (lambda: Hand(""), "Too few"),
        (lambda: Hand(7), "as text"),
        (lambda: deal("2 3 4"), "starts with four"),
        (lambda: deal("2 K 3 3"), "Player must draw"),
        (lambda: deal("2 K 3 3 K"), "Banker must draw"),
        (lambda: deal("K " * 10**6), "limit is 5,200"),
        (lambda: Shoe(decks=0), "1 to 100"),
        (lambda: Shoe(decks=2.5), "whole decks"),
        (lambda: Tableau().draws(3, 10), "worth 0 to 9"),
        (lambda: Tableau().flip((8, 1)), "not a cell"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@given(st.text(max_size=12))
def test_any_text_is_a_hand_or_a_clear_error(text):
    try:
        hand = Hand(text)
    except ValueError as error:
        assert "card" in str(error)
    else:
        assert Hand(str(hand)) == hand


@given(st.integers(1, 8), st.integers(0, 10**6))
def test_a_shoe_is_burned_and_ends_one_coup_after_the_cut_card(decks, seed):
    shoe = Shoe(decks, seed)
    assert len(shoe.burned) == 1 + (shoe.burned[0].value or 10)
    coups = list(shoe)
    dealt = [card for coup in coups for card in coup.cards]
    assert Counter(shoe.burned + dealt + shoe.cards) == Counter(DECK * decks)
    before_last = len(shoe.cards) + len(coups[-1].cards)
    assert before_last < 14 <= before_last + len(coups[-2].cards)
    assert list(Shoe(decks, seed)) == coups
    shoe.deal()
    assert len(shoe.cards) >= 52 * decks - 17


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys; from baccarat_lesson import Hand, Practice, check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"numpy", "matplotlib", "nbformat", "ipywidgets"} & set(loaded)
