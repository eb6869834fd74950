"""Simulations to watch: an average settling on the edge, and betting systems failing to move it."""

import time
from math import sqrt
from random import Random

import numpy as np

from ..draw import charts
from ..draw.parts import box, button, meter, say, tabs, tally
from ..game.rules import Winner
from ..odds import bankrolls
from ..odds.courses import WINNERS
from ..odds.exact import exact_odds, winner_nets
from ..odds.simulation import results
from .view import Stale, View

RUNS = {"100000": "100,000", "1000000": "1 million", "100000000": "100 million"}
LIMITS = {"100": "100", "500": "500", "5000": "5,000"}
TURN_SECONDS = 0.1


class Convergence(View):
    """Deals in short turns, so that a long run shows its progress and can be stopped."""

    title = "Simulate, and watch the average settle"

    def __init__(self, seed: int = 2) -> None:
        self.bet, self._seeds = Winner.BANKER, Random()
        self._begin(10**5, seed)
        while self.running:
            self.do_more()
        super().__init__()

    def _begin(self, coups: int, seed: int) -> None:
        self.coups, self.dealt, self.running = coups, 0, True
        self._batches = results(coups, seed)
        self._marks = np.unique(np.geomspace(coups // 1000, coups, 160).round().astype(int))
        self._wins = np.zeros(len(WINNERS), np.int64)
        self._wins_after: dict[int, list[int]] = {}

    def do_run(self, coups: str) -> None:
        self._begin(int(coups), self._seeds.getrandbits(64))
        self.do_more()

    def do_more(self, turn: str = "") -> None:
        # Every redraw asks for more. Only the newest request is met, so that none pile up.
        if turn and turn != str(self.turn):
            raise Stale
        until = time.perf_counter() + TURN_SECONDS
        while self.running and time.perf_counter() < until:
            batch, start = next(self._batches), self.dealt
            inside = self._marks[(start < self._marks) & (self._marks < start + len(batch))]
            for mark in (*inside.tolist(), start + len(batch)):
                self._wins += np.bincount(batch[self.dealt - start : mark - start], minlength=3)
                self._wins_after[mark], self.dealt = self._wins.tolist(), mark
            self.running = self.dealt < self.coups
        self.said = "" if self.running else self._finding()[0]

    def do_stop(self) -> None:
        self.running = False
        self.do_more()

    def do_bet(self, bet: str) -> None:
        self.bet = Winner(bet)
        self.said = self._finding()[0]

    def _finding(self) -> tuple[str, dict[int, float], float, float]:
        odds, nets = exact_odds(), list(map(float, winner_nets(self.bet)))
        edge = float(odds.edge(self.bet))
        squares = sum(float(odds.chance(w)) * net**2 for w, net in zip(WINNERS, nets, strict=True))
        margin = 1.96 * sqrt(squares - edge**2)
        losses = {n: -float(np.dot(wins, nets)) / n for n, wins in self._wins_after.items()}
        loss, band = losses[self.dealt], margin / sqrt(self.dealt)
        where = "inside it" if abs(loss - edge) <= band else "outside it, as one run in twenty is"
        words = (
            f"After {self.dealt:,} coups, the average loss on {self.bet.title()} is {loss:.2%}. "
            f"The band is {edge:.2%}, give or take {band:.2%}, so this run is {where}."
        )
        return words, losses, edge, margin

    def still(self) -> str:
        words, losses, edge, margin = self._finding()
        return charts.convergence(self.bet, losses, edge, margin, self.coups, words)

    def draw(self) -> str:
        runs = (button(label, "run", coups) for coups, label in RUNS.items())
        stop = button("Stop", "stop", key="s", kind="primary", off=not self.running)
        more = f'<span data-then="more" data-turn="{self.turn}"></span>' if self.running else ""
        dealt = meter(self.dealt / self.coups, "Dealt")
        return box("felt", self.still()) + box(
            "body",
            tabs("Bet:", "bet", {str(bet): bet.title() for bet in Winner}, self.bet),
            box("row", say("Deal new coups:"), *runs, stop, dealt, more),
            box("reason", say(self._finding()[0])),
        )


class BettingSystems(View):
    title = "Try a betting system"

    def __init__(self, seed: int = 2) -> None:
        self.system, self._limit = bankrolls.SYSTEMS[1], "500"
        self._winners = bankrolls.deal_evenings(seed)
        self._gamble()
        super().__init__()

    def do_system(self, system: str) -> None:
        self.system = system
        self._gamble()

    def do_limit(self, limit: str) -> None:
        self._limit = limit
        self._gamble()

    def do_deal(self) -> None:
        self._winners = bankrolls.deal_evenings()
        self._gamble()

    def _gamble(self) -> None:
        evenings = bankrolls.gamble(self.system, 100 * int(self._limit), self._winners)
        ends, (loss, margin) = evenings.bankrolls[-1], evenings.loss_per_unit
        self._findings = {
            "End ahead": f"{np.mean(ends > bankrolls.BANKROLL):.0%}",
            "Go broke": f"{np.mean(ends < bankrolls.UNIT):.0%}",
            "Average loss": f"{(bankrolls.BANKROLL - ends.mean()) / 100:.0f}",
            "Lost per 100 bet": f"{100 * loss:.2f} ± {100 * margin:.2f}",
            "Exact edge": f"{evenings.edge:.2%}",
        }
        found = ". ".join(f"{name}: {figure}" for name, figure in self._findings.items())
        self.said = f"{self.system}, for {len(ends):,} simulated gamblers. {found}."
        self._chart = charts.fan(self.system, evenings, self.said)

    def still(self) -> str:
        return self._chart + tally(self._findings)

    def draw(self) -> str:
        systems = tabs("System:", "system", bankrolls.SYSTEMS, self.system)
        limits = tabs(
            "Table limit:", "limit", LIMITS, self._limit, button("Deal new shoes", "deal")
        )
        return box("felt", self.still()) + box("body", systems, limits)
