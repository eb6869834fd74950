"""Many simulated gamblers following one betting system. Money is in whole cents."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.rules import Winner
from .courses import WINNERS
from .exact import exact_odds, winner_nets
from .simulation import results

SYSTEMS = ("Flat betting", "Doubling after a loss", "Following streaks")
GAMBLERS, COUPS, BANKROLL, UNIT = 4000, 300, 1000_00, 10_00
_NET = np.array([[int(100 * net) for net in winner_nets(bet)] for bet in WINNERS])
_BANKER, _TIE = WINNERS.index(Winner.BANKER), WINNERS.index(Winner.TIE)


@dataclass(frozen=True)
class Evenings:
    """`bankrolls` has a row before and after each coup; `staked` is each gambler's sum."""

    bankrolls: NDArray[np.int64]
    staked: NDArray[np.int64]
    staked_on_player: int

    @property
    def edge(self) -> float:
        """The exact edge on the bets that were made."""
        share, odds = self.staked_on_player / int(self.staked.sum()), exact_odds()
        return share * float(odds.edge("player")) + (1 - share) * float(odds.edge("banker"))

    @property
    def loss_per_unit(self) -> tuple[float, float]:
        """All that was lost over all that was bet, and the 95% margin of that estimate."""
        lost, staked = BANKROLL - self.bankrolls[-1], self.staked
        ratio = lost.sum() / staked.sum()
        return ratio, 1.96 * np.std(lost - ratio * staked) * len(lost) ** 0.5 / staked.sum()


def deal_evenings(seed: int | None = None) -> NDArray[np.uint8]:
    """A column of consecutive results for each gambler."""
    return np.concatenate([*results(GAMBLERS * COUPS, seed)]).reshape(GAMBLERS, COUPS).T.copy()


def gamble(system: str, limit: int, winners: NDArray[np.uint8]) -> Evenings:
    """Bet on Banker, or on the last winner, never over `limit`, until less than a unit is left."""
    if system not in SYSTEMS:
        raise ValueError(f"Unknown system {system!r}. Choose from {', '.join(SYSTEMS)}.")
    coups, gamblers = winners.shape
    bankrolls = np.full((coups + 1, gamblers), BANKROLL, np.int64)
    staked = np.zeros(gamblers, np.int64)
    side: NDArray[Any] = np.full(gamblers, _BANKER)
    wanted: NDArray[Any] = np.full(gamblers, UNIT)
    on_player = 0
    for coup, winner in enumerate(winners):
        held = bankrolls[coup]
        stake = np.minimum(wanted, held // 100 * 100) * (held >= UNIT)
        net = stake // 100 * _NET[side, winner]
        bankrolls[coup + 1] = held + net
        staked += stake
        on_player += int(stake @ (side != _BANKER))
        if system == "Doubling after a loss":
            wanted = np.where(net < 0, np.minimum(2 * wanted, limit), np.where(net, UNIT, wanted))
        elif system == "Following streaks":
            side = np.where(winner == _TIE, side, winner)
    return Evenings(bankrolls, staked, on_player)
