"""The audition's script: a shoe arranged so that every sitting is equally hard."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import chain, cycle
from random import Random

from ..game.bets import LOST
from ..game.cards import DECK, Card, Hand
from ..game.coup import Coup
from ..game.dealer import DEALER
from ..game.house import HouseRules
from ..game.rules import RULES
from ..game.shoe import burned_in_all
from ..game.tableau import Cell
from .questions import Question
from .school.calls import right_call
from .school.paying import collecting, in_hand, laid_out, on_line
from .school.shoe import at_moment
from .spots import LOW, NATURAL, coup_at, two_cards

FORMS = {"short": "Short form", "shoe": "Whole shoe"}
# The rare coups need more cards than a smaller shoe holds.
FEWEST_DECKS = 4
_MOST_BURNED = 21


@dataclass(frozen=True)
class _Plan:
    """One coup. `ends` is a bet and the line it must pay; a `side` bet is placed if offered."""

    deal: Callable[[Random], Coup] | None
    size: int
    ends: str
    bets: str
    side: str = ""


def _in(*cells: Cell) -> Callable[[Random], Coup]:
    return lambda random: coup_at(random.choice(cells), random)


def _naturals(player: tuple[int, ...] | range, random: Random) -> Coup:
    return Coup(two_cards(random, player), two_cards(random, NATURAL))


_B, _P, _T = "banker even_money", "player even_money", "tie tie"
_RARE = (
    _Plan(_in((3, 8)), 5, _B, "banker awkward, player fives"),
    _Plan(_in((3, 0), (3, 9)), 6, _P, "player awkward, tie small", "dragon_bonus_player"),
    _Plan(_in((4, 1), (4, 8)), 5, _B, "banker large, tie small"),
    _Plan(_in((4, 2), (4, 7)), 6, _P, "player large, banker round", "panda_8"),
    _Plan(_in((5, 0), (5, 3)), 5, _T, "tie awkward, banker fives, player round"),
    _Plan(_in((5, 4)), 6, "banker banker_three_card_seven", "banker fives, tie small", "dragon_7"),
    _Plan(_in((6, 6), (6, 7)), 6, _B, "banker awkward, banker round"),
    _Plan(_in((6, 5), (6, 8)), 5, "banker banker_six", "banker fives, player round", "lucky_6"),
    _Plan(_in((6, None)), 4, _P, "player fives, banker fives", "banker_pair"),
    _Plan(_in((5, None)), 5, _B, "banker large, player awkward"),
    _Plan(partial(_naturals, LOW), 4, _B, "banker fives, player fives", "dragon_bonus_banker"),
    _Plan(partial(_naturals, (8,)), 4, _B, "banker awkward, player round", "player_pair"),
)
# The rest of a whole shoe: ordinary coups, in about their true proportions.
_ORDINARY = (
    *(_Plan(None, size, _B, "banker fives, player round") for size in (4, 5, 6)),
    *(_Plan(None, size, _P, "player fives, banker round") for size in (4, 4, 5, 6, 6)),
    _Plan(None, 4, _B, "banker awkward, tie small"),
    _Plan(None, 5, _T, "tie small, player round"),
)


def _plans(form: str, house: HouseRules, cards: int) -> list[_Plan]:
    if form == "short":
        return list(_RARE)
    plans: list[_Plan] = []
    left = cards - house.cut_card - _MOST_BURNED // 2
    for plan in chain(_RARE, _RARE if cards > 300 else (), cycle(_ORDINARY)):
        # Enough must stay in the shoe for the last coups to be found among them.
        if left < 0 or cards - sum(p.size for p in plans) < _MOST_BURNED + 16:
            break
        plans.append(plan)
        left -= plan.size
    return plans


def _arranged(plan: _Plan, shoe: Counter[Card], house: HouseRules, random: Random) -> Coup:
    """A coup that fits the plan, taken out of the cards that are left."""
    fits, left = on_line(*plan.ends.split()), list(shoe.elements())
    for attempt in range(20_000):
        coup = plan.deal(random) if plan.deal else Coup(*RULES.play(random.sample(left, 6)))
        side_wins = plan.side not in house.side_bets or not on_line(plan.side, LOST)(coup)
        planned = len(coup.cards) == plan.size and fits(coup) and side_wins
        planned &= bool(plan.deal) or coup.natural == (plan.size == 4)
        # The last few cards of a shoe may be unable to make the planned coup.
        if (planned or attempt > 19_000) and Counter(coup.cards) <= shoe:
            break
    shoe.subtract(coup.cards)
    return coup


def script(form: str, house: HouseRules, seed: int) -> list[Question]:
    """Everything a dealer does, from the burn to the last hand, less each one's follow-ups."""
    if form not in FORMS:
        raise ValueError(f"Unknown form {form!r}. Choose {' or '.join(FORMS)}.")
    random = Random(seed)
    cards = list(DECK) * max(house.decks, FEWEST_DECKS)
    random.shuffle(cards)
    shoe = Counter(cards[burned_in_all(cards[0], house) :])
    coups = [(p, _arranged(p, shoe, house, random)) for p in _plans(form, house, len(cards))]
    random.shuffle(coups)
    cut_in = len(coups) - house.coups_after_cut

    asked = [Question("burn", Hand.of(cards[0]))]
    marked: dict[int, Decimal] = {}
    for number, (plan, coup) in enumerate(coups, start=1):
        side = f", {plan.side} small" if plan.side in house.side_bets else ""
        table = laid_out(coup, plan.bets + side, house, random).then(coup=number)
        opened = replace(table, player=coup.player.first_two, banker=coup.banker.first_two)
        if number == 1:
            asked.append(at_moment("bets", random).then(bets=table.facts["bets"]))
        if number == cut_in:
            begun = replace(opened, banker=Hand.of(coup.banker[0]))
            asked.append(begun.then("action", moment="cut card"))
        asked += [opened.then("player total"), opened.then("banker total")]
        totals = right_call(DEALER, opened.player, opened.banker, "totals")
        result = right_call(DEALER, coup.player, coup.banker, "result")
        calling = opened.then("announce", moment="player", last=totals)
        asked += [replace(calling, shoe=coup.cards[4:]), table.then(last=result)]
        if number == cut_in and house.coups_after_cut:
            asked.append(at_moment("after cut", random))
        for mark in (each for each in table.in_turn() if each.kind == "commission"):
            seat = in_hand(mark).seat
            marked[seat] = marked.get(seat, 0) + Decimal(mark.answer)
    asked.append(at_moment("over" if house.coups_after_cut else "after cut", random))
    asked += [collecting(seat, [owed], house) for seat, owed in sorted(marked.items())[:2]]
    # The seats stay in the picture throughout, so that nothing on the screen jumps.
    seated = (q.then(**{"bets": "", "coup": ""} | q.facts) for q in asked)
    return [replace(question, house=house) for question in seated]
