"""House rules: reading the file, settling by it, and the exact edge of every bet."""

from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat_lesson import HouseRules, Shoe, deal, exact_odds, house_rule, settle
from baccarat_lesson.cli import main
from baccarat_lesson.draw.house import TOPICS
from baccarat_lesson.game.bets import BETS, SIDE_BETS
from baccarat_lesson.game.cards import RANKS
from baccarat_lesson.game.house import PRESETS, STANDARD, TEMPLATE, HouseError
from baccarat_lesson.game.settings import READERS
from baccarat_lesson.teach.questions import Question

EVERY_BET = HouseRules(side_bets=SIDE_BETS)
EZ, NO_COMMISSION, FRANCE, MARKED = map(
    HouseRules.preset, ("ez", "no_commission", "france", "marked")
)


def coup(hands):
    question = Question.about("winner", hands)
    dealt = deal([*question.order, "K", "K"])
    assert (dealt.player, dealt.banker) == (question.player, question.banker)
    return dealt


def read(text):
    return HouseRules.read(text.encode(), "house.toml")


@pytest.mark.parametrize(
    ("bet", "house", "edge"),
    [
        ("banker", STANDARD, "1.0579"),
        ("banker", NO_COMMISSION, "1.4581"),
        ("banker", EZ, "1.0183"),
        ("player", EZ, "1.2351"),
        ("dragon_7", EZ, "7.6113"),
        ("panda_8", EZ, "10.1876"),
        ("player_pair", STANDARD, "10.3614"),
        ("banker_pair", STANDARD, "10.3614"),
        ("lucky_6", STANDARD, "16.6836"),
        ("dragon_bonus_player", STANDARD, "2.6517"),
        ("dragon_bonus_banker", STANDARD, "9.3731"),
    ],
)
def test_published_edges(bet, house, edge):
    assert f"{float(100 * exact_odds(house=house).edge(bet)):.4f}" == edge


def test_a_house_brings_its_decks():
    assert exact_odds(house=FRANCE).ways["banker"] == 403_095_751_234_560


@pytest.mark.parametrize("cards", ["A 3 3 4 6 K Q", "2 2 5 7 8 9 10"])
def test_every_edge_is_the_average_of_settling_every_deal(cards):
    cards = cards.split()
    house = EVERY_BET.but(pays={"banker_six": 0.5, "banker_three_card_seven": 0})
    odds = exact_odds(counts=[cards.count(rank) for rank in RANKS], house=house)
    coups = [deal(order) for order in permutations(cards, 6)]
    for bet in BETS:
        total = sum(settle(bet, 1000, each, house) for each in coups)
        assert odds.edge(bet) == -Fraction(total) / 1000 / len(coups), bet


def test_a_pair_edge_says_that_it_needs_ranks():
    with pytest.raises(ValueError, match="needs 13 counts by rank"):
        exact_odds(counts=[128] + [32] * 9).edge("player_pair")


@pytest.mark.parametrize(
    ("bet", "stake", "hands", "house", "net"),
    [
        ("banker", 35, "2 3 K / K 6", STANDARD, "33.25"),
        ("banker", 35, "K 6 / 2 2 3", STANDARD, "33.25"),
        ("banker", 35, "2 3 K / K 6", NO_COMMISSION, "17.5"),
        ("banker", 35, "K 6 / 2 2 3", NO_COMMISSION, "35"),
        ("banker", 35, "K 6 / 2 2 3", EZ, "0"),
        ("banker", 35, "K 6 / K 7", EZ, "35"),
        ("player", 35, "K 6 / 2 2 3", EZ, "-35"),
        ("banker", 20, "K 6 / K 7", FRANCE, "19"),
        ("banker", 67, "K 6 / K 7", MARKED, "63.5"),
        ("banker", 67, "K 6 / K 7", MARKED.but(commission_rounding="down"), "63.75"),
        ("banker", 68, "K 6 / K 7", MARKED.but(commission_rounding="nearest"), "64.5"),
        ("banker", "0.10", "K 6 / K 7", MARKED, "0"),
        ("tie", 5, "K 7 / K 7", STANDARD, "40"),
        ("player", 5, "K 7 / K 6", STANDARD, "5"),
        ("Dragon 7", 5, "K 6 / 2 2 3", EZ, "200"),
        ("dragon_7", 5, "K 6 / K 7", EZ, "-5"),
        ("dragon_7", 5, "K 7 / 2 2 3", EZ, "-5"),
        ("panda_8", 5, "2 3 3 / K 7", EZ, "125"),
        ("panda_8", 5, "4 4 / K 7", EZ, "-5"),
        ("player_pair", 5, "Q Q 5 / K 7", STANDARD, "55"),
        ("player_pair", 5, "K Q 5 / K 7", STANDARD, "-5"),
        ("banker_pair", 5, "K 9 / 3 3", STANDARD, "55"),
        ("lucky_6", 5, "2 3 K / K 6", STANDARD, "60"),
        ("lucky_6", 5, "2 3 K / K 2 4", STANDARD, "100"),
        ("lucky_6", 5, "K 6 / K 6", STANDARD, "-5"),
        ("dragon_bonus_player", 5, "K 9 / K Q", STANDARD, "5"),
        ("dragon_bonus_player", 5, "K 8 / K 8", STANDARD, "0"),
        ("dragon_bonus_player", 5, "K 8 / K 9", STANDARD, "-5"),
        ("dragon_bonus_player", 5, "K 7 / K 7", STANDARD, "-5"),
        ("dragon_bonus_player", 5, "K 7 / K 4 K", STANDARD, "-5"),
        *(
            ("dragon_bonus_banker", 1, f"K Q J / K Q {lead}", STANDARD, pays)
            for lead, pays in {4: 1, 5: 2, 6: 4, 7: 6, 8: 10, 9: 30}.items()
        ),
    ],
)
def test_settling(bet, stake, hands, house, net):
    assert settle(bet, stake, coup(hands), house=house) == Decimal(net)


@given(st.sets(st.sampled_from([2.5, 5, 10, 20, 25, 50, 1000]), min_size=2), st.integers(1, 10**5))
def test_piles_add_up_and_a_stake_needs_no_coins(chips, cents):
    house = HouseRules(chips=list(chips))
    for amount in (Decimal(cents) / 100, cents % 500 * house.smallest_bet):
        assert sum(chip * count for chip, count in house.piles(amount)) == amount
    assert {chip for chip, _ in house.piles(amount)} <= set(house.chips)


def test_a_bet_that_is_not_offered_is_refused():
    with pytest.raises(ValueError, match="does not offer Dragon 7"):
        settle("dragon_7", 5, coup("K 6 / 2 2 3"))
    with pytest.raises(ValueError, match="house must be HouseRules"):
        settle("tie", 5, coup("K 6 / K 6"), house="ez")


def test_every_line_of_the_pay_table_belongs_to_a_bet():
    assert {line for bet in BETS.values() for line in bet.lines} == set(STANDARD.pays)


@pytest.mark.parametrize("seed", range(20))
def test_the_shoe_ends_as_the_house_says(seed):
    for house, after in ((STANDARD, 1), (FRANCE, 0), (HouseRules(burn=3, cut_card=52), 1)):
        shoe = Shoe(seed=seed, house=house)
        first, burned = shoe.burned[0].value, len(shoe.burned)
        assert burned == (3 if house.burn == 3 else 11 if first == 0 else first + 1)
        assert burned + len(shoe.cards) == 52 * house.decks
        left = [len(shoe.cards) for _ in shoe]
        assert sum(cards < house.cut_card for cards in left) == 1 + after


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("deks = 6", "deks is not a setting. Did you mean decks? Allowed: name, decks,"),
        ("[pays]\ntye = 9", "tye is not a setting under [pays]. Did you mean tie?"),
        ("[payouts]\ntie = 9", "payouts is not a setting"),
        ("[pays]\ndecks = 6", "It belongs above the first [heading]"),
        ("pays = 9", "pays is a heading"),
        ('decks = "six"', "decks cannot be 'six'. It must be a whole number from 1 to 12"),
        ("decks = true", "decks cannot be True"),
        ("decks = 6.5", "whole number"),
        ("decks = 0", "from 1 to 12"),
        (f"decks = {10**400}", "from 1 to 12"),
        ("decks = 6\nDecks = 8", "decks is set twice"),
        ("commission_percent = 0.05", "from 1 to 25"),
        ("commission_step = nan", "commission_step cannot be nan"),
        ('commission_rounding = "ceiling"', '"nearest" or "up" or "down"'),
        ('side_bets = ["dragon"]', '"lucky_6"'),
        ("chips = [0.5, 2.5]", "at least one whole chip"),
        ("cut_card = 8", "must be from 12 to 208"),
        (
            '[calls]\nwins = "{hand} wins {name}"',
            "it must hold {hand}; it may hold {high} and {low}",
        ),
        ('[calls]\ndraws = "Card"', "it must hold {hand}"),
        ('[remedies]\nwrong_call = "burn"', '"correct" or "void" or "supervisor"'),
        ("[pass_marks]\ndraws = 101", "from 0 to 100"),
        ("burn = value", 'Line 1 cannot be read: burn = value\nIt must be "value", or a whole'),
        ("decks = 6\r\ncommission_percent = 5%\r\n", "for 5%, write 5"),
        ("decks = 6\ndecks = 8", "Line 2, decks = 8, sets something for a second time"),
        ("x = " + "[" * 5000, "cannot be used"),
        ("#" * 60_000, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_cause(text, told):
    with pytest.raises(HouseError) as error:
        read(text)
    assert told in str(error.value) and "house.toml" in str(error.value)


def test_a_file_as_people_type_it():
    typed = (
        '\ufeffDecks = 6.0\r\n\r\nCommission-Collected = "Marked"\r\n[Pays]\r\n"Panda 8" = 20\r\n'
    )
    assert read(typed) == HouseRules(decks=6, commission_collected="marked", pays={"panda_8": 20})
    assert read("") == HouseRules.load(TEMPLATE) == STANDARD
    with pytest.raises(HouseError, match="UTF-8"):
        HouseRules.read("decks = 6".encode("utf-16"), "house.toml")


values = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["{hand}", "value"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(sorted(READERS)), values, max_size=2), st.binary())
def test_anything_is_read_or_refused(settings, content):
    for attempt in (lambda: HouseRules(**settings), lambda: HouseRules.read(content, "f")):
        try:
            house = attempt()
        except HouseError:
            continue
        assert len(list(Shoe(seed=1, house=house))) > 1 and house.call("draws", hand="Player")


@pytest.mark.parametrize("preset", PRESETS)
def test_the_command_writes_a_commented_file_and_never_over_one(preset, course, capsys):
    assert main(["house", preset, "--dir", str(course.folder)]) == 0
    assert course.house == HouseRules.preset(preset)
    assert "# 1 to 12" in (course.folder / "house.toml").read_text(encoding="utf-8")
    assert main(["house", "--dir", str(course.folder)]) == 2
    assert "already there" in capsys.readouterr().err


def test_the_course_does_not_open_on_bad_rules(course, capsys):
    (course.folder / "House.toml.txt").write_text("deks = 6", encoding="utf-8")
    assert main(["app", "--dir", str(course.folder)]) == 2
    assert "Did you mean decks?" in capsys.readouterr().err


def test_lesson_figures_follow_the_file_and_keep_its_words_as_text(course, monkeypatch):
    monkeypatch.chdir(course.folder / "notebooks")
    rules = 'name = "<b>Ours"\ncommission_percent = 4\ncut_card = 26\n[calls]\ntie = "<i>Égalité"'
    (course.folder / "house.toml").write_text(rules, encoding="utf-8")
    html = "".join(house_rule(topic).html for topic in TOPICS)
    assert all(words in html for words in ("less 4%", "26 cards", "&lt;i&gt;Égalité"))
    assert not any(words in html for words in ("<b>Ours", " 5%", "14 cards"))
