import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat_lesson.teach.answers import (
    read_figures,
    read_numbers,
    read_payout,
    read_values,
    read_word,
)

DRAW, YES = ("draw", "stand"), ("yes", "no")
WINNER, BET = ("player", "banker", "tie"), ("won", "lost", "returned")


@pytest.mark.parametrize(
    ("typed", "choices", "meant"),
    [
        ("Draw", DRAW, "draw"),
        ("draws ", DRAW, "draw"),
        ("Banker STANDS.", DRAW, "stand"),
        ("doesn't draw", DRAW, "stand"),
        ("no draw", DRAW, "stand"),
        ("draws a card", DRAW, "draw"),
        (True, DRAW, "draw"),
        (False, YES, "no"),
        ("Yes, a natural", YES, "yes"),
        ("not a natural", YES, "no"),
        ("draw, no natural", DRAW, "draw"),
        ("stand, no third card", DRAW, "stand"),
        ("takes a card", DRAW, "draw"),
        ("dont draw", DRAW, "stand"),
        ("Player cannot draw", DRAW, "stand"),
        ("No, it isn’t", YES, "no"),
        ("Banker beats Player", WINNER, "banker"),
        ("a draw", WINNER, "tie"),
        ("tie, nobody wins", WINNER, "tie"),
        ("Player draws", ("player draws", "banker draws", *WINNER), "player draws"),
        ("Chemin de Fer", ("punto banco", "chemin de fer", "banque"), "chemin de fer"),
        ("Bank", WINNER, "banker"),
        ("the player wins", WINNER, "player"),
        ("it's a tie", WINNER, "tie"),
        ("I get it back", BET, "returned"),
    ],
)
def test_words(typed, choices, meant):
    assert read_word(typed, choices) == meant


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("draw or stand", DRAW),
        ("no, stand", DRAW),
        ("maybe", YES),
        ("don't know", YES),
        ("no idea", YES),
        ("not sure", YES),
        ("banker is behind", WINNER),
        ("player draws", WINNER),
        ("draw, stand", DRAW),
        ("not player", WINNER),
        ("player loses", WINNER),
        ("player banker tie", WINNER),
        ("draw " * 100, DRAW),
    ],
)
def test_an_unclear_word_is_never_guessed_at(typed, choices):
    with pytest.raises(ValueError, match=r"answer"):
        read_word(typed, choices)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("six", "6"), (" 06 ", "6"), (6, "6"), (6.0, "6"), ("Baccarat!", "0"), ("it is 16", "16")],
)
def test_numbers(typed, meant):
    assert read_numbers(typed, 1) == [meant]


@pytest.mark.parametrize("typed", ["5 or 6", "-5", "5.5", "not 5", "lots", "²", True])
def test_an_unclear_number_is_never_guessed_at(typed):
    with pytest.raises(ValueError, match="one number"):
        read_numbers(typed, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4-7", "4567"),
        ("4 – 7", "4567"),
        ("Four to seven.", "4567"),
        ("between 4 and 7", "4567"),
        ("4,5,6,7", "4567"),
        ([6, 7], "67"),
        ("6 or 7", "67"),
        ("a 6 or a 7", "67"),
        ("0-7, 9", "012345679"),
        ("anything but an 8", "012345679"),
        ("all except 8", "012345679"),
        ("not 8", "012345679"),
        ("0-9 except 8", "012345679"),
        ("A-7, 9, 10, J, Q, K", "012345679"),
        ("unless 0, 1, 8 or 9", "234567"),
        ("5 or less", "012345"),
        ("4—7", "4567"),
        ("0…5", "012345"),
        ("≤5", "012345"),
        ("less than 6", "012345"),
        ("up to 5", "012345"),
        ("0-5 inclusive", "012345"),
        ("!=8", "012345679"),
        ("anything other than 8", "012345679"),
        ("012345", "012345"),
        ("67", "67"),
        ("all of them except 8", "012345679"),
        ("8-10", "890"),
        ("none", ""),
    ],
)
def test_values(typed, meant):
    assert read_values(typed) == set(map(int, meant))


@pytest.mark.parametrize(
    "typed", ["74", "4-", "stands on 8", "7-4", "5-0", "4+", "4 * 7", "over 5", "?"]
)
def test_unclear_values_are_never_guessed_at(typed):
    with pytest.raises(ValueError, match="values from 0 to 9"):
        read_values(typed)


def test_totals_are_not_card_values():
    assert read_values("not 6 or 7", highest=7) == set(range(6))
    for typed in ("0-5 8 9", "1-5 10", "K 1-5"):
        with pytest.raises(ValueError, match="values from 0 to 7"):
            read_values(typed, highest=7)


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("45.8%", [(45.8, True)]),
        ("0,458", [(0.458, False)]),
        ("about $1,000.50", [(1000.5, False)]),
        ("−.04", [(-0.04, False)]),
        ("1/8", [(0.125, False)]),
        ("0.44-0.53", [(0.44, False), (0.53, False)]),
        ("(0.44,0.53)", [(0.44, False), (0.53, False)]),
        ("- 0.04", [(-0.04, False)]),
        ("95% CI 0.44 -0.53", [(0.44, False), (0.53, False)]),
        ("50% +/- 4%", [(46, True), (54, True)]),
        (5e-05, [(0.00005, False)]),
    ],
)
def test_figures(typed, figures):
    assert read_figures(typed, len(figures)) == figures


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("33,25", "33.25"),
        ("wins $35.00", "35"),
        ("Lost", "lost"),
        ("lose 35", "lost"),
        (-35, "lost"),
        ("push", "returned"),
        ("35 back", "returned"),
        (0, "returned"),
    ],
)
def test_payouts(typed, meant):
    assert read_payout(typed, stake=35) == meant


@pytest.mark.parametrize(
    "typed", ["won", "not lost", "30 or 35", "", "not 35", "35k", "35 cents", "0", "nothing"]
)
def test_an_unclear_payout_is_never_guessed_at(typed):
    with pytest.raises(ValueError, match="could not be read"):
        read_payout(typed, stake=35)


@given(st.text(max_size=20) | st.text("0123456789 -,toandbut", max_size=20))
def test_any_text_is_read_or_refused(text):
    try:
        assert read_values(text) <= set(range(10))
    except ValueError as error:
        assert "could not be read" in str(error)
