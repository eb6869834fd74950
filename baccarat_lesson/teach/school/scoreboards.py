"""Reading the scoreboards, and marking the next entry."""

from collections.abc import Callable
from functools import partial
from random import Random

from ...game.dealer import Dealer
from ...game.house import HouseRules
from ...game.roads import DERIVED, Roads
from ..questions import KINDS, Kind, Question, lettered, numbered
from ..spots import Deal, Groups

RESULTS = {"P": "Player wins", "B": "Banker wins", "T": "Tie"}
_WINNERS = {"P": "player", "B": "banker", "T": "tie"}
_PLACES = {
    "below": "A ring below the last",
    "right": "A ring to the right of the last",
    "new column": "A ring at the top of a new column",
    "slash": "A slash through the last ring",
}
_WHY = {
    "below": "The same hand has won again, ties aside, so its streak grows downward.",
    "right": "The streak goes on, but it cannot go down or has already turned, so it runs right.",
    "new column": "The other hand has won, so a new streak starts at the top of the next column.",
    "slash": "A tie gets no ring. It neither starts nor ends a streak.",
}


def road_name(road: str) -> str:
    return road.replace("_", " ")


def _roads(dealer: Dealer, q: Question) -> Roads:
    return dealer.roads(q.facts["results"])


def _next(q: Question) -> str:
    return (
        "The next coup is a tie." if q.facts["next"] == "T" else f"{RESULTS[q.facts['next']]} next."
    )


def _explain_colour(q: Question) -> str:
    if q.facts["next"] == "T":
        return "The derived roads ignore ties."
    back = DERIVED[q.facts["road"]]
    *earlier, length = Roads(q.facts["results"] + q.facts["next"]).streaks
    if q.answer == "nothing":
        return f"This road looks back {back}, and there is not yet enough to compare."
    if length == 1:
        ended, other = earlier[-1], earlier[-1 - back]
        return (
            f"A new streak starts. The one just ended is {ended} long. Look back {back}: that one "
            f"is {other} long. They are {'equal' if ended == other else 'unequal'}, so {q.answer}."
        )
    exactly = "exactly" if q.answer == "blue" else "not exactly"
    return (
        f"This streak grows to {length}. Look back {back}: that one is {earlier[-back]} long. It "
        f"is {exactly} one shorter, so {q.answer}."
    )


def _explain_tally(q: Question) -> str:
    results = q.facts["results"]
    b, p, t = map(results.count, "BPT")
    several = ", or as many ties as its small number says" if "TT" in results else ""
    return (
        f"Each ring is a win and each slash a tie{several}: Banker {b}, Player {p}, ties {t}. "
        f"That is {len(results)} coups."
    )


KINDS["bead"] = Kind(
    lambda q: f"On this bead plate, what was the result of coup {q.facts['coup']}?",
    lettered(*_WINNERS.values()),
    lambda _, q: _WINNERS[q.facts["results"][int(q.facts["coup"]) - 1]],
    lambda q: "The plate reads down, six to a column. Coup {} is in column {}, row {}.".format(
        q.facts["coup"], *(place + 1 for place in divmod(int(q.facts["coup"]) - 1, 6))
    ),
    "Read down each column, then move right. Ties have a bead too.",
    "12",
    shows="beads",
)
KINDS["tally"] = Kind(
    "How many coups does this big road record?",
    (),
    lambda _, q: len(q.facts["results"]),
    _explain_tally,
    "Not every coup has a ring of its own.",
    "12",
    "{} coups",
    typed="Coups",
    shows="road",
)
KINDS["ring"] = Kind(
    lambda q: f"{_next(q)} What do you mark on the big road?",
    numbered(_PLACES),
    lambda dealer, q: _roads(dealer, q).next_place(q.facts["next"]),
    lambda q: _WHY[q.answer],
    "A column is a streak. Does this result end the streak, add to it, or neither?",
    "12",
    shows="road",
)
KINDS["colour"] = Kind(
    lambda q: f"{_next(q)} What goes on the {road_name(q.facts['road'])}?",
    lettered("red", "blue", "nothing"),
    lambda dealer, q: _roads(dealer, q).next_colour(q.facts["road"], q.facts["next"]),
    _explain_colour,
    lambda q: (
        f"This road looks back {DERIVED[q.facts['road']]}. For a new streak, compare two lengths. "
        "For a growing one, ask whether the earlier one is exactly one shorter."
    ),
    "12",
    shows="road",
)


def _board(kind: str, fits: Callable[[Question], bool], random: Random, **facts: str) -> Question:
    while True:
        # Streakier than a real shoe, so that tails turn often enough to be learned.
        runs = (
            side * random.choice((1, 1, 1, 2, 2, 3, 4, 6))
            for side in ("BP" * 5)[random.randrange(2) :][: random.randint(4, 7)]
        )
        results = "".join(r + ("T" if random.random() < 0.1 else "") for r in "".join(runs))
        asked: dict[str, object] = {"next": random.choice("BPT")}
        if kind in ("bead", "tally"):
            asked = {"coup": random.randint(1, len(results))} if kind == "bead" else {}
        question = Question(kind).then(results=results, **asked, **facts)
        if len(results) <= 24 and fits(question):
            return question


def road_spots(house: HouseRules) -> Groups:
    def ring(answer: str, after_tie: bool = False) -> Deal:
        def fits(q: Question) -> bool:
            return q.answer == answer and q.facts["results"].endswith("T") == after_tie

        return partial(_board, "ring", fits)

    def colour(road: str, starts: bool) -> Deal:
        def fits(q: Question) -> bool:
            last = q.facts["results"].strip("T")[-1]
            return q.answer != "nothing" and (q.facts["next"] != last) == starts

        return partial(_board, "colour", fits, road=road)

    return {
        "reading": {
            "a bead": partial(_board, "bead", lambda q: int(q.facts["coup"]) > 6),
            "counting coups": partial(_board, "tally", lambda q: "T" in q.facts["results"]),
        },
        "the big road": {place: ring(place) for place in _PLACES}
        | {"after a tie": ring("below", True)},
        "derived roads": {
            f"{road_name(road)}, {'new' if starts else 'growing'} streak": colour(road, starts)
            for road in DERIVED
            for starts in (True, False)
        },
    }
