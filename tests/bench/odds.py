"""Exact odds and simulation, in units of NumPy's own shuffle, timed in the same run."""

import subprocess
import sys
from random import Random
from statistics import median
from timeit import repeat, timeit

import numpy as np
import psutil

from baccarat_lesson import exact_odds, simulate
from baccarat_lesson.game.bets import BETS

FIRST_CALL = """
import numpy, time
began = time.perf_counter()
from baccarat_lesson import exact_odds
exact_odds()
print(time.perf_counter() - began)
"""


def shuffle_seconds():
    """The time for each shoe when NumPy shuffles 2,000 eight-deck shoes."""
    random, shoes = np.random.default_rng(), np.zeros((2000, 416), np.uint8)
    return median(repeat(lambda: random.permuted(shoes, axis=1), number=1, repeat=21)) / 2000


def peak_megabytes(coups):
    code = f"from baccarat_lesson import simulate; simulate({coups}, seed=1)"
    child, peak = psutil.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL), 0
    while child.poll() is None:
        peak = max(peak, child.memory_info().rss)
        psutil.wait_procs([child], timeout=0.01)
    return peak / 1e6


def main(_):
    shuffle = shuffle_seconds()
    print(f"One shuffle: {shuffle * 1e6:.1f} us")
    simulate(1)
    for coups, decks in ((10**3, 8), (10**5, 8), (10**7, 8), (10**7, 6), (10**7, 1)):
        took = median(repeat(lambda c=coups, d=decks: simulate(c, decks=d), number=1, repeat=7))
        print(
            f"simulate({coups:,}, decks={decks}): {took * 1000:.1f} ms,",
            f"{coups / took / 1e6:.0f} M coups/s, {coups / took * shuffle:.0f} coups a shuffle",
        )
    for coups in (10**8, 10**9):
        print(f"simulate({coups:,}): peak memory {peak_megabytes(coups):.0f} MB")
    random = Random()
    for decks in (8, 100):
        shoes = [[random.randint(2 * decks, 4 * decks) for _ in range(13)] for _ in range(500)]
        took = median(timeit(lambda s=shoe: exact_odds(counts=s), number=1) for shoe in shoes)
        print(f"exact_odds, {decks} decks: {took * 1000:.3f} ms, {took / shuffle:.0f} shuffles")
    for name in BETS:
        exact_odds().edge(name)

    def every_edge(shoe):
        odds = exact_odds(counts=shoe)
        return [odds.edge(name) for name in BETS]

    shoes = [[random.randint(16, 32) for _ in range(13)] for _ in range(200)]
    took = median(timeit(lambda s=shoe: every_edge(s), number=1) for shoe in shoes)
    print(f"All ten edges, 8 decks: {took * 1000:.3f} ms, {took / shuffle:.0f} shuffles")
    first = float(subprocess.check_output([sys.executable, "-c", FIRST_CALL]))
    print(f"exact_odds, first call: {first:.2f} s")
