"""A casino's scoreboard to play with, and a trial of whether it predicts anything."""

from math import sqrt

from ..draw.parts import box, button, say, table
from ..draw.roads import board
from ..game.roads import DERIVED, Roads
from ..game.shoe import Shoe
from ..odds.exact import exact_odds
from ..odds.omens import Omens
from ..teach.school.scoreboards import RESULTS, road_name
from .view import View

LONGEST, SHOES_AT_ONCE = 200, 500


class Scoreboard(View):
    title = "A scoreboard"

    def __init__(self, results: str = "", seed: int | None = None) -> None:
        self.roads, self._shoe = Roads(results), Shoe(seed=seed)
        super().__init__()

    def do_add(self, result: str) -> None:
        if len(self.roads.results) >= LONGEST:
            raise ValueError("That is more than any shoe holds. Clear the board to go on.")
        added = (f"{road_name(r)}: {self.roads.next_colour(r, result)}" for r in DERIVED)
        self.said = f"{RESULTS[result]}. {'; '.join(added).capitalize()}."
        self.roads = Roads(self.roads.results + result)

    def do_undo(self) -> None:
        self.roads = Roads(self.roads.results[:-1])

    def do_clear(self) -> None:
        self.roads = Roads()

    def do_shoe(self) -> None:
        self._shoe.shuffle()
        self.roads, self.said = Roads(self._shoe), "A whole shoe, freshly shuffled."

    def still(self) -> str:
        wide = {"bead_plate": 8, "big_road": 16} | dict.fromkeys(DERIVED, 12)
        return box("roads all", *(board(self.roads, road, n, lit=-1) for road, n in wide.items()))

    def draw(self) -> str:
        adding = (
            button(words, "add", sign, sign.lower(), "choice") for sign, words in RESULTS.items()
        )
        return box("felt", self.still()) + box(
            "body",
            box("row", *adding),
            box("told", say(self.said or "Add a result, and watch all five boards.")),
            box(
                "row",
                button("Undo", "undo", key="u"),
                button("Clear", "clear"),
                button("Deal a whole shoe", "shoe"),
            ),
        )


class RoadTrial(View):
    title = "Do the roads predict anything?"

    def __init__(self, seed: int | None = None) -> None:
        self.omens = Omens(seed)
        self.omens.deal(SHOES_AT_ONCE)
        super().__init__()

    def do_more(self) -> None:
        self.omens.deal(SHOES_AT_ONCE)
        self.said = " ".join(f"{road}: {a} against {b}." for road, a, b, *_ in self._rows())

    def _rows(self) -> list[tuple[str, ...]]:
        rows = []
        for road, (banker, player) in self.omens.tallies.items():
            shares = [won / seen for won, seen in (banker, player)]
            margin = 1.96 * sqrt(sum(0.25 / seen for _, seen in (banker, player)))
            gap = f"{100 * (shares[0] - shares[1]):+.2f}", f"±\xa0{100 * margin:.2f}"
            rows.append((road_name(road).capitalize(), *(f"{s:.2%}" for s in shares), *gap))
        return rows

    def _table(self) -> str:
        heads = ("Banker won this often…", "when it pointed to Banker", "when it pointed to Player")
        return table((*heads, "Gap", "Luck allows"), self._rows())

    def draw(self) -> str:
        odds = exact_odds()
        share = odds.chance("banker") / (1 - odds.chance("tie"))
        told = (
            f"{self.omens.shoes:,} simulated shoes, ties left out. With no board at all, Banker "
            f"wins {float(share):.2%} of these coups. Luck keeps within its margin 19 times in 20."
        )
        more = button(f"Deal {SHOES_AT_ONCE} more shoes", "more", key="d", kind="primary")
        return box("felt", self._table()) + box("body", say(told), more)
