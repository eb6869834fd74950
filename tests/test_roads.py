import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat_lesson import Roads, Shoe
from baccarat_lesson.game.roads import DERIVED
from baccarat_lesson.odds.omens import Omens

RECORDED = "BPPBTBPBBPTPPBBPBBPPBBBPBBPPPBBBP"


def letters(colours):
    return "".join("R" if colour == "red" else "b" for colour in colours)


def test_a_recorded_table():
    roads = Roads(RECORDED)
    assert letters(roads.big_eye_boy) == "bbRRbbbRbbRbbbbRRRbbbbbRbbRRR"
    assert letters(roads.small_road) == "bbbRRbRbRRbRRbbRbbbRbbRbRbb"
    assert letters(roads.cockroach_pig) == "RRRRbbbbbRbRRbRbbRRRRRbRb"


def test_the_first_derived_marks():
    assert Roads("BPP").big_eye_boy == ["blue"]
    assert Roads("BPPP").big_eye_boy == ["blue", "red"]
    assert Roads("TPPBPPP").small_road == ["red", "blue"]
    assert Roads("").big_eye_boy == Roads("TT").big_road == []


def test_ties_are_slashes():
    assert Roads("PBTTP").big_road == [(0, 0, "P", 0), (1, 0, "B", 2), (2, 0, "P", 0)]
    assert Roads("TTBTB").big_road == [(0, 0, "B", 3), (0, 1, "B", 0)]
    assert Roads("BPPBTBP").bead_plate[4:] == [(0, 4, "T", 0), (0, 5, "B", 0), (1, 0, "P", 0)]


def test_a_tail_turns_at_the_floor_or_above_a_mark_and_stays_level():
    places = [mark[:2] for mark in Roads("B" * 7 + "P" * 8 + "B").big_road]
    assert places[5:7] == [(0, 5), (1, 5)]
    assert places[11:] == [(1, 4), (2, 4), (3, 4), (4, 4), (2, 0)]


@given(st.lists(st.tuples(st.sampled_from("BPT"), st.integers(1, 12)), max_size=12))
def test_no_mark_hides_another_and_ties_change_no_derived_road(runs):
    results = "".join(sign * length for sign, length in runs)
    roads, places = Roads(results), [mark[:2] for mark in Roads(results).big_road]
    assert len(set(places)) == len(results.replace("T", "")) and all(row < 6 for _, row in places)
    assert roads.small_road == Roads(results.replace("T", "")).small_road


def test_results_as_people_give_them():
    assert Roads("b, P tie Banker").results == Roads(["banker", "p", "T", "B"]).results == "BPTB"
    assert Roads(Shoe(seed=1)).results == "".join(c.winner[0].upper() for c in Shoe(seed=1))
    for bad, told in (("BXP", "'X'"), ([""], "''"), (7, "BPPTB"), ("B" * 10_001, "limit")):
        with pytest.raises(ValueError, match=told):
            Roads(bad)


def test_the_trial_follows_the_roads_as_a_patron_would():
    results, omens = RECORDED.replace("T", ""), Omens(1)
    omens.follow([result == "B" for result in results])
    for road in DERIVED:
        expected = [0, 0], [0, 0]
        for place, result in enumerate(results):
            board = Roads(results[:place])
            if marks := board.derived(road):
                tally = expected[board.next_colour(road, "B") != marks[-1]]
                tally[:] = tally[0] + (result == "B"), tally[1] + 1
        assert omens.tallies[road] == expected


def test_no_road_predicts():
    omens = Omens(1)
    omens.deal(5000)
    for tallies in omens.tallies.values():
        assert all(abs(won / seen - 0.5068) < 0.005 for won, seen in tallies)
