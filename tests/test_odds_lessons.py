"""The widgets and exercises of lessons 6 to 8."""

import csv
import io
import statistics
from decimal import Decimal
from random import Random

import pytest
from matplotlib.figure import Figure

from baccarat_lesson import (
    Audit,
    CardRemover,
    CheminDeFer,
    Convergence,
    OddsTable,
    PlayTable,
    Shoe,
    TableauEditor,
    check,
    deal,
    my_sample,
)
from baccarat_lesson.game.tableau import CELLS
from baccarat_lesson.teach.sample import Sample
from baccarat_lesson.teach.sheets import SHEETS, misdealt
from tests.test_widgets import text


def test_the_table_settles_a_real_shoe_and_keeps_the_account():
    table, shoe = PlayTable(seed=4), Shoe(seed=4)
    table.act("chip", "5")
    table.act("bet", "banker")
    table.act("deal", "50")
    table.act("deal", "50")
    nets = {"banker": Decimal("4.75"), "player": -5, "tie": 0}
    assert table.balance == 1000 + sum(nets[shoe.deal().winner] for _ in range(100))
    assert " 500 −5.29 " in text(table)


def test_nobody_bets_past_the_limit_or_their_money():
    table = PlayTable(seed=1)
    table.act("chip", "100")
    for _ in range(6):
        table.act("bet", "tie")
    assert table.bets["tie"] == 500 and "limit" in text(table)
    while table.bets["tie"]:
        table.act("deal", "50")
    assert table.balance >= 0 and "cannot cover" in text(table)


def test_odds_follow_the_shoe_and_the_pay_table():
    table, remover = OddsTable(), CardRemover()
    table.act("pays", "Tie 9 to 1")
    assert "Tie 9.516% 4.844% 9" in text(table)
    remover.act("take", "4")
    assert "1.046% -0.012" in text(remover)
    for value in "0123456789" * 130:
        remover.act("take", value)
    assert (sum(remover.counts), remover.problem) == (6, "")


def test_a_long_run_shows_progress_and_stops():
    run = Convergence()
    assert "After 100,000 coups" in text(run) and "data-then" not in run.frame["html"]
    run.act("run", "100000000")
    assert 0 < run.dealt < 10**8 and "data-then" in run.frame["html"]
    dealt = run.dealt
    run.act("more", str(run.turn - 1))
    assert run.dealt == dealt
    run.act("stop")
    assert f"After {run.dealt:,} coups" in text(run) and "data-then" not in run.frame["html"]
    assert run.frame["html"].count("<img") == 1


def test_flipping_rows_3_and_4_hands_player_the_advantage():
    editor = TableauEditor()
    for place, (total, third) in enumerate(CELLS):
        if total in (3, 4) and third is not None:
            editor.act("choose", str(place))
            editor.act("flip")
    assert "-0.788%" in text(editor) and "3.032%" in text(editor)


@pytest.mark.parametrize(
    "sheet", [sheet for sheet in SHEETS if sheet.error], ids=lambda s: s.error.name
)
def test_each_faulty_sheet_has_one_wrong_line_and_misdeals_a_coup(sheet):
    right = {line for other in SHEETS if not other.error for line in other.lines}
    assert [n for n, line in enumerate(sheet.lines) if line not in right] == [sheet.wrong_line]
    theirs, ours = misdealt(sheet.error, Random(1))
    assert deal(ours.cards) == ours and theirs.winner != ours.winner


def test_an_audit_shows_the_cost():
    audit = Audit(seed=1)
    audit.act("accuse", "None")
    assert "✗ Not quite. Line 6 is wrong" in text(audit)
    assert "the Player bet has a 0.79% advantage" in text(audit)


def test_banker_answers_the_habit_on_five():
    game = CheminDeFer(seed=1)
    for move in ["stand"] * 2 + ["draw"] * 9:
        game.act("choose", move)
        assert len(game.coup.player) == 2 + (move == "draw")
        if move == "stand":
            assert "differs from the tableau at 3 v 9 and 5 v 4" in text(game)
        game.act("next")
    assert "82% of fives, Banker's best reply is the tableau" in text(game)


@pytest.mark.parametrize("name", ["Zoë", "a second student", 42])
def test_statistics_worked_from_the_csv_pass(name):
    rows = list(csv.DictReader(io.StringIO(my_sample(name).csv)))
    assert Sample(f" {str(name).upper()}").rows == Sample.mine.rows != Sample("other").rows
    assert all(deal_again(row) == row["winner"] for row in rows)
    on_player = [{"player": 1, "banker": -1, "tie": 0}[row["winner"]] for row in rows]
    on_banker = [0.95 if result < 0 else -result for result in on_player]
    wins = [result < 0 for result in on_player]
    share, margin = statistics.mean(wins), 1.96 * statistics.pstdev(wins) / len(rows) ** 0.5
    decided = [result for result in on_player if result]
    z = sum(a * b for a, b in zip(decided[1:], decided, strict=False)) / (len(decided) - 1) ** 0.5
    answers = {
        "7.1": f"{share:.1%}",
        "7.2": f"{statistics.mean(on_player):.3f}",
        "7.3": f"{statistics.mean(on_banker):.3f}",
        "7.4": f"{statistics.variance(on_player):.4f}",
        "7.5": f"{share - margin:.3f}–{share + margin:.3f}",
        "7.6": f"{z:.2f}",
        "7.7": abs(z) > 1.96,
    }
    assert {check(number, answer).status for number, answer in answers.items()} == {"passed"}
    assert {check(number, "0.7").status for number in answers} == {"wrong"}
    assert "Ties are coups too" in check("7.1", sum(wins) / len(decided)).message
    assert "commission is missing" in check("7.3", -statistics.mean(on_player)).message


def test_near_misses_fail_and_a_guess_does_not_reveal_the_figure():
    my_sample("your name")
    assert "mean square" in check("7.4", "0.924").message
    assert [check("7.2", typed).status for typed in ("-4", "minus 0.04", "-4%")] == [
        "wrong",
        "passed",
        "passed",
    ]
    assert "0.23" not in check("7.6", "0").message
    assert "holds it" in check("7.5", "0.482 ± 0.044").message
    assert {
        check(*typed).status for typed in (("7.8", "-53"), ("8.3", "three"), ("8.5", "Punto-Banco"))
    } == {"passed"}
    assert check("6.6", "lose 80").status == "wrong"
    assert Sample("José").rows == Sample("Jose\u0301").rows


def deal_again(row):
    player, banker = row["player_cards"].split(), row["banker_cards"].split()
    return deal([player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]).winner


def test_a_plot_needs_the_right_line_and_its_labels():
    def plot(rows, winner="banker", **labels):
        axes = Figure().subplots()
        axes.plot([sum(r.winner == winner for r in rows[:n]) / n for n in range(1, len(rows) + 1)])
        axes.set(**labels)
        return axes

    my_sample("Zoë")
    assert "No line shows" in check("7.10", lambda rows: plot(rows, "player")).message
    assert "label both axes" in check("7.10", plot).message
    assert "Return the axes" in check("7.10", lambda rows: plot(rows).figure).message
    assert check("7.10", lambda rows: plot(rows, xlabel="x", ylabel="y")).status == "passed"


def test_without_a_sample_an_exercise_says_what_to_do():
    assert my_sample(" ") is None
    assert "no sample yet" in check("7.1", "0.5").message
