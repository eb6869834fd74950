"""The rules of baccarat, and the widgets and exercises that teach them."""

import sys
from importlib import import_module
from typing import Any

from .game.cards import Card, Hand
from .game.coup import Coup, Step, deal
from .game.dealer import settle
from .game.house import HouseRules
from .game.roads import Roads
from .game.rules import Winner
from .game.shoe import Shoe
from .game.tableau import Tableau

# Loaded on first use, so that the rules and the command line start at once.
_LAZY = {
    "teach.practice": ("Practice",),
    "teach.record": ("Record", "RecordError"),
    "teach.checking": ("check", "hint", "solution"),
    "teach.sample": ("my_sample",),
    "draw.figures": ("card_values", "example", "predict", "tableau_rows"),
    "draw.house": ("house_rule",),
    "widgets.audition": ("Audition", "Checklist"),
    "widgets.exercise": ("AnswerBox",),
    "widgets.handing_in": ("HandIn",),
    "widgets.projector": ("Projector",),
    "widgets.banner": ("Banner", "Home", "Welcome"),
    "widgets.builder": ("HandBuilder",),
    "widgets.table": ("Table",),
    "widgets.explorer": ("BlankChart", "TableauExplorer"),
    "widgets.quiz": ("Quiz",),
    "widgets.trainer": ("Trainer",),
    "widgets.progress": ("ProgressPage",),
}
# These load large libraries, so `import *` leaves them out: the first lessons stay small.
_HEAVY = {
    "odds.exact": ("exact_odds",),
    "odds.simulation": ("simulate",),
    "draw.charts": ("habit_chart",),
    "widgets.betting": ("PlayTable",),
    "widgets.scoreboard": ("RoadTrial", "Scoreboard"),
    "widgets.teaching": ("Gradebook", "Worksheets"),
    "widgets.odds": ("CardRemover", "OddsTable"),
    "widgets.simulating": ("BettingSystems", "Convergence"),
    "widgets.why": ("Audit", "CheminDeFer", "TableauEditor"),
}
_HOMES = {name: module for module, names in (_LAZY | _HEAVY).items() for name in names}
__all__ = [
    "Card",
    "Coup",
    "Hand",
    "HouseRules",
    "Roads",
    "Shoe",
    "Step",
    "Tableau",
    "Winner",
    "deal",
    "settle",
]
__all__ += [name for names in _LAZY.values() for name in names]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_HOMES})


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module(".draw.formatters", __name__).register(_shell)
