"""What each exercise is checked on. Its wording and its solution are in exercises/solutions/."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, product

from ..game.cards import RANK_WORTH, RANKS, Card, Hand
from ..game.house import STANDARD, HouseRules
from ..game.tableau import CELLS
from .functions import BugHunt, Function
from .judging import Exercise, Values
from .odds_exercises import ODDS_EXERCISES
from .questions import Question

Deal = Callable[[], list[Question]]


def _ask(kind: str, *cards: str) -> Deal:
    return lambda: [Question.about(kind, case) for case in cards]


def _every_hand(kind: str) -> Deal:
    return lambda: [Question(kind, Hand(h)) for n in (2, 3) for h in product(RANKS, repeat=n)]


def _cells(cells: Iterable[tuple[int, int | None]]) -> Deal:
    players = {None: "K 7"} | {third: f"2 3 {rank}" for third, rank in enumerate(RANK_WORTH)}
    return _ask("banker", *(f"{players[third]} / Q {RANK_WORTH[total]}" for total, third in cells))


def _every_course() -> list[Question]:
    """Each pair of opening totals with each pair of next values, through every pair of ranks."""
    cards = [Card(rank) for rank in RANKS]
    pairs = [Hand.of(*pair) for pair in product(cards, repeat=2)]
    hands = [cycle([pair for pair in pairs if pair.total == total]) for total in range(10)]
    worth = [cycle([card for card in cards if card.value == value]) for value in range(10)]
    cases = [
        Question("hands", next(hands[p]), next(hands[b]), (next(worth[fifth]), next(worth[sixth])))
        for p, b, fifth, sixth in product(range(10), repeat=4)
    ]
    return sorted(cases, key=lambda case: len(case.answer.split()))


def _every_bet() -> list[Question]:
    endings, bets = ("K 7 / Q 6", "K 6 / Q 7", "K 7 / Q 7"), ("player", "banker", "tie")
    cases = product(range(1, 501), bets, endings)
    return [Question.about(f"pay {bet}", f"{cards} for {stake}") for stake, bet, cards in cases]


def _ranks(cards: Iterable[Card]) -> list[str]:
    return [card.rank for card in cards]


def _row(number: str, total: int, hint: str) -> Values:
    ladder = ("List the values of Player's third card, from 0 to 9, that make Banker draw.", hint)
    return Values(number, _cells((total, third) for third in range(10)), ladder)


_PLAYER_TOTALS = _ask("player", *(f"Q {rank} / K 7" for rank in RANK_WORTH[:8]))
_LOW_HIGH = "Low totals draw and high totals stand. Where is the line? Do not forget 0."

# The exercises that ask one question, as its kind and its cards.
_SINGLE = {
    "1.2": "total: 4 3",
    "1.3": "total: 7 8",
    "1.4": "total: K 6",
    "1.5": "total: A Q 9",
    "1.6": "total: 7 8 8",
    "2.1": "natural: A 7",
    "2.2": "natural: 2 3 3",
    "2.3": "natural: 9 9",
    "2.4": "player: 2 3 / K 8",
    "2.6": "winner: 9 K / 8 K",
    "3.2": "player: 2 3 / K 4",
    "3.3": "player: K Q / K 7",
    "3.4": "player: 9 5 / K 7",
    "3.5": "player: 4 2 / 3 4",
    "3.6": "player: A 3 / 4 5",
    "4.6": "banker: 2 3 3 / K 3",
    "4.7": "banker: A 2 K / K 5",
    "4.8": "banker: K 7 / K 6",
    "5.1": "winner: 9 5 A / K 6",
    "5.2": "winner: K 7 / 2 A 4",
    "5.3": "bet on banker: 3 4 / K 7",
    "5.4": "outcome: 2 3 / K 8 / 4 9",
    "5.5": "outcome: 4 2 / K 5 / 2 9",
    "5.6": "outcome: 3 3 / K 6 / 2 9",
    "5.7": "outcome: A 3 / K 3 / 8 7",
    "6.1": "pay player: K 7 / Q 6 for 40",
    "6.2": "pay banker: K 6 / Q 7 for 100",
    "6.3": "pay banker: 2 3 / 4 5 for 35",
    "6.4": "pay tie: 3 3 / J 6 for 15",
    "6.5": "pay player: 4 4 / K 8 for 50",
    "9.1": "burn: 6",
    "9.2": "burn: Q",
    "9.3": "action: K 7 / 2 3 4 | moment=called",
    "9.4": "action: | moment=after cut",
    "9.5": "say: 9 6 / K 3 | moment=totals",
    "9.6": "say: A 4 / Q 8 | moment=player",
    "9.7": "say: 2 3 8 / K 3 | moment=banker",
    "10.1": "seat: K 6 / 4 4 | bets=1 banker 50, 3 tie 10, 4 player 25",
    "10.2": "pay: K 6 / 4 4 for 85 | bets=2 banker 85",
    "10.3": "commission: 2 4 / K 7 for 67 | bets=5 banker 67; table=marked",
    "10.4": "pay: 2 A K / Q 6 for 45 | bets=3 banker 45; table=no_commission",
    "10.5": "pay: K 6 / 2 A 4 for 50 | bets=1 banker 50; table=ez",
    "10.6": "pay: K Q 5 / 3 4 for 10 | bets=4 player_pair 10; table=ez",
    "10.7": "pay: 2 3 3 / K 7 for 5 | bets=2 panda_8 5; table=ez",
    "11.1": "spot: 2 3 8 / K 3 5",
    "11.2": "spot: A 4 6 / Q 6 2 | said=wins Banker 8 1",
    "11.3": "spot: 3 2 4 / K 5 | said=wins Player 9 5",
    "11.4": "spot: 9 8 / 4 2 | said=wins Banker 6 5",
    "11.5": "spot: K 7 / 2 4 | said=wins Player 7 6; bets=3 player 40; paid=38",
    "11.6": "remedy: 4 2 9 / K 3 | error=player_card",
    "11.7": "remedy: 3 2 4 / K 5 | error=missing_card",
    "12.1": "bead: | results=BPPBTBPBBPTPP; coup=11",
    "12.2": "tally: | results=BBTPBPPPTTB",
    "12.3": "ring: | results=PBBBT; next=B",
    "12.4": "ring: | results=BPPPPPP; next=P",
    "12.5": "colour: | results=BBPPP; next=B; road=big_eye_boy",
    "12.6": "colour: | results=BBBPBB; next=B; road=small_road",
}

_SEVERAL = (
    Exercise(
        "1.1",
        _ask("value", "A", "7", "10", "K"),
        ("No card is worth more than 9.", "Two of these four cards add nothing to a hand."),
    ),
    Exercise("2.5", _ask("banker", "4 5 / K 2"), ("Look for a natural in both hands first.",)),
    Values("3.1", _PLAYER_TOTALS, (_LOW_HIGH, "Player stands on just two totals below 8.")),
    Values(
        "4.1",
        _cells((total, None) for total in range(8)),
        ("With no third card to look at, Banker's rule is simple.", "It is Player's rule."),
    ),
    _row("4.2", 3, "Only one value makes Banker stand on 3."),
    _row("4.3", 4, "Rows 4, 5 and 6 all end at 7. Row 4 is the widest step."),
    _row("4.4", 5, "The steps of the staircase start at 2, 4 and 6. This is the middle one."),
    _row("4.5", 6, "This is the narrowest step: two values, ending at 7."),
)
_PROGRAMMING = (
    Function(
        "1.7",
        _ask("value", *RANKS),
        (
            "There are three cases: the ace, the cards worth nothing, and the rest.",
            'rank in ("10", "J", "Q", "K") tests for a card worth nothing; int("7") is 7.',
        ),
        lambda case: (case.player[0].rank,),
    ),
    Function(
        "1.8",
        _every_hand("total"),
        (
            "Add card_value(rank) for each rank in the list.",
            "% gives a remainder: 15 % 10 is 5.",
        ),
        lambda case: (_ranks(case.player),),
    ),
    Function(
        "2.7",
        _every_hand("natural"),
        (
            "Two things must be true at once: join them with and.",
            "len(ranks) counts the cards, and hand_total(ranks) scores them.",
        ),
        lambda case: (_ranks(case.player),),
    ),
    Function(
        "3.7",
        _PLAYER_TOTALS,
        (_LOW_HIGH, "A comparison such as total <= 3 is already True or False: return it."),
        lambda case: (case.player.total,),
    ),
    Function(
        "4.9",
        _cells(CELLS),
        (
            "Deal with third is None first. A third card worth 0 is not the same thing.",
            "Then take the rows in turn: 0 to 2, then 3, 4, 5, 6, and 7.",
            "2 <= third <= 7 is True when third is from 2 to 7.",
        ),
        lambda case: case.cell or (),
    ),
    Function(
        "5.8",
        _ask("winner", *(f"Q {p} / J {b}" for p, b in product(RANK_WORTH, repeat=2))),
        ("There are three cases: higher, lower and equal.", "Use if, elif and else."),
        lambda case: (case.player.total, case.banker.total),
    ),
    Function(
        "5.9",
        _every_course,
        (
            "Player has cards[0] and cards[2]. Banker has cards[1] and cards[3].",
            "If either hand is a natural, return both at once.",
            "Banker's third card is cards[4] if Player stood, and cards[5] if Player drew.",
        ),
        lambda case: (_ranks(case.order),),
    ),
    BugHunt(
        "5.10",
        _cells(CELLS),
        (
            "assert banker_draws(2, 9) passes quietly if Banker draws there, and fails if not.",
            "Bugs hide at the edges, where a row changes between drawing and standing.",
            "Remember the column for None, and that assert not ... tests for standing.",
        ),
    ),
    Function(
        "6.7",
        _every_bet,
        (
            "There are three cases: the bet wins; it is a tie; anything else.",
            "A dictionary can hold what each winning bet pays.",
        ),
        lambda case: (case.kind.removeprefix("pay "), case.stake, str(case.coup.winner)),
    ),
)
_ALL = [Exercise(number, _ask(*case.split(": ", 1))) for number, case in _SINGLE.items()]
_ALL += [*_SEVERAL, *_PROGRAMMING, *ODDS_EXERCISES]
_ALL.sort(key=lambda exercise: [int(part) for part in exercise.number.split(".")])
EXERCISES = {exercise.number: exercise for exercise in _ALL}


def exercises_of(lesson: str) -> list[Exercise]:
    return [exercise for exercise in EXERCISES.values() if exercise.lesson == lesson]


@lru_cache(maxsize=512)
def exercise_at(number: str, house: HouseRules) -> Exercise:
    """A function is written for the usual table, whatever the house."""
    exercise = EXERCISES[number]
    return replace(exercise, house=house) if exercise.required and house != STANDARD else exercise
