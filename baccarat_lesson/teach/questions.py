"""One kind of question serves lessons, practice and exercises: cards, and what is asked of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from ..game import reasons
from ..game.bets import settle
from ..game.cards import NO_CARDS, Card, Hand, read_cards
from ..game.coup import Coup
from ..game.rules import RULES, Rules, Winner
from ..game.tableau import Cell
from .answers import read_numbers, read_payout, read_word
from .syllabus import row_lesson

OVER_NINE = "10+"


@dataclass(frozen=True)
class Choice:
    answer: str
    label: str
    key: str


@dataclass(frozen=True)
class Kind:
    """What is asked. `answer` takes the rules, so a misconception can be asked too."""

    prompt: str
    choices: tuple[Choice, ...]
    answer: Callable[[Rules, "Question"], object]
    explain: Callable[["Question"], str]
    hint: str
    lesson: str
    caption: str = "{label}"


@dataclass(frozen=True)
class Question:
    """`banker` is empty in a question about one hand; `shoe` holds the cards still to come."""

    kind: str
    player: Hand
    banker: Hand = NO_CARDS
    shoe: tuple[Card, ...] = ()
    stake: int = 0

    @classmethod
    def about(cls, kind: str, cards: str) -> "Question":
        """Read the cards as `Question.cards` writes them: "Player's / Banker's / shoe's for 25"."""
        if kind not in KINDS:
            raise ValueError(f"Unknown kind of question {kind!r}. Choose from {', '.join(KINDS)}.")
        cards, _, stake = cards.partition(" for ")
        player, banker, shoe, *_ = *cards.split("/"), "", ""
        hands = Hand(player), Hand(banker) if banker else NO_CARDS
        return cls(kind, *hands, read_cards(shoe), int(stake or 0))

    @property
    def cards(self) -> str:
        parts = (self.player, self.banker, self.shoe)
        cards = " / ".join(" ".join(map(str, part)) for part in parts if part)
        return f"{cards} for {self.stake}" if self.stake else cards

    @property
    def prompt(self) -> str:
        return KINDS[self.kind].prompt.format(stake=self.stake)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return KINDS[self.kind].choices

    @property
    def breadth(self) -> int:
        """How many answers a guesser picks among. A typed amount has a handful of likely ones."""
        return 6 if self.stake else len(self.choices)

    @cached_property
    def answer(self) -> str:
        return self.answer_by(RULES)

    @property
    def explanation(self) -> str:
        return KINDS[self.kind].explain(self)

    @property
    def hints(self) -> tuple[str, ...]:
        """A ladder: where to look, then the sums done for you."""
        if self.banker:
            sums = f"Player's total is {self.player.total}. Banker's is {self.banker.total}."
        elif len(self.player) > 1:
            sums = f"These cards are worth {', '.join(str(c.value) for c in self.player)}."
        else:
            sums = "Aces are lowest. Tens and pictures add nothing. The rest show their worth."
        return KINDS[self.kind].hint, sums

    @property
    def order(self) -> tuple[Card, ...]:
        """Every card, in the order it leaves the shoe."""
        return (*Coup(self.player, self.banker).cards, *self.shoe)

    @property
    def coup(self) -> Coup:
        return Coup(*RULES.play(self.order))

    @property
    def cell(self) -> Cell | None:
        """The tableau cell that settles this question, if one does."""
        at_banker = self.kind == "banker" or (
            self.kind == "call" and len(self.banker) == 2 and self.answer != "player draws"
        )
        return Coup(self.player, self.banker).cell if at_banker else None

    def answer_by(self, rules: Rules) -> str:
        return str(KINDS[self.kind].answer(rules, self))

    def read(self, typed: object) -> str:
        """The answer that `typed` means. Raises ValueError if it means none."""
        if self.stake:
            return read_payout(typed, self.stake)
        answers = [choice.answer for choice in self.choices]
        if typed == OVER_NINE and OVER_NINE in answers:
            return OVER_NINE
        return read_numbers(typed, 1)[0] if answers[0].isdigit() else read_word(typed, answers)

    def as_choice(self, answer: str) -> str:
        """The button that stands for `answer`: every number over nine shares one."""
        return OVER_NINE if not self.stake and answer.isdigit() and int(answer) > 9 else answer

    def label(self, answer: str) -> str:
        typed = f"Wins {answer}" if self.stake else answer
        return next((c.label for c in self.choices if c.answer == answer), typed)

    @property
    def caption(self) -> str:
        """The right answer, in words that can stand alone under a picture."""
        return KINDS[self.kind].caption.format(self.answer, label=self.label(self.answer)) + "."

    def lesson(self, given: str = "") -> str:
        """The lesson to go back to after answering `given`."""
        if self.kind not in ("player", "banker", "call"):
            return KINDS[self.kind].lesson
        draws = {self.answer, given} & {"player draws", "banker draws"}
        if self.kind == "call" and not draws:
            return "5"
        if Coup(self.player, self.banker).natural:
            return "2"
        return row_lesson(*self.cell) if self.cell and "player draws" not in draws else "3"

    def follow_up(self) -> "Question | None":
        """When a whole coup is being called, the next call in it."""
        if self.kind != "call" or not self.answer.endswith("draws"):
            return None
        card, rest = self.shoe[0], self.shoe[1:]
        if self.answer == "player draws":
            return replace(self, player=Hand.of(*self.player, card), shoe=rest)
        return replace(self, banker=Hand.of(*self.banker, card), shoe=rest)


def _choices(*answers: str) -> tuple[Choice, ...]:
    return tuple(Choice(answer, answer.capitalize(), answer[0]) for answer in answers)


def _call(rules: Rules, question: Question) -> str:
    player, banker = question.player, question.banker
    if len(banker) == 2:
        if len(player) == 2 and rules.player_draws(player, banker):
            return "player draws"
        if rules.banker_draws(player, banker):
            return "banker draws"
    return rules.winner(player, banker)


def _explain_call(question: Question) -> str:
    player, banker, why = question.player, question.banker, []
    if len(player) == len(banker) == 2:
        why.append(reasons.player_reason(player, banker))
    if question.cell:
        why.append(reasons.banker_reason(player, banker))
    if not question.answer.endswith("draws"):
        why.append(reasons.winner_reason(player, banker))
    return " ".join(why)


def _explain_coup(question: Question) -> str:
    return " ".join(step.reason for step in question.coup.steps[4:])


def _bet(bet: Winner) -> Kind:
    return Kind(
        f"You bet on {bet.title()}. What happens to your bet?",
        _choices("won", "lost", "returned"),
        lambda rules, q: rules.fate(bet, rules.winner(q.player, q.banker)),
        lambda q: reasons.bet_reason(bet, q.player, q.banker),
        "Find the result first. If neither hand won, has a bet on a hand lost?",
        "5",
    )


def _payout(bet: Winner) -> Kind:
    def answer(rules: Rules, question: Question) -> str:
        coup = Coup(question.player, question.banker, rules)
        return read_payout(settle(bet, question.stake, coup), question.stake)

    def explain(question: Question) -> str:
        hands = question.player, question.banker
        paid = reasons.payout_reason(bet, question.stake, RULES.winner(*hands))
        return f"{reasons.winner_reason(*hands)} {paid}"

    return Kind(
        f"You bet {{stake}} on {bet.title()}. How much do you win, if anything?",
        _choices("lost", "returned"),
        answer,
        explain,
        "Find the result first. Player pays 1 to 1, Banker 1 to 1 less 5%, and Tie 8 to 1.",
        "6",
    )


_NUMBER = (*_choices(*"0123456789"), Choice(OVER_NINE, "10 or more", "m"))
_YES_NO = _choices("yes", "no")
_DRAW_STAND = _choices("draw", "stand")
_RESULTS = (
    Choice("player", "Player wins", "p"),
    Choice("banker", "Banker wins", "b"),
    Choice("tie", "Tie", "t"),
)
_CALLS = (
    Choice("player draws", "Card for Player", "1"),
    Choice("banker draws", "Card for Banker", "2"),
    # Numbered throughout: B could be taken for either of Banker's calls.
    *(replace(result, key=key) for result, key in zip(_RESULTS, "345", strict=True)),
)
_IN_ORDER = "Go in order: look for a natural, then Player's turn, then Banker's, then compare."

KINDS = {
    "value": Kind(
        "What is this card worth?",
        _NUMBER,
        lambda rules, q: rules.value(q.player[0]),
        lambda q: reasons.value_reason(q.player[0]),
        "No card is worth more than 9.",
        "1",
        "Worth {}",
    ),
    "total": Kind(
        "What is this hand's total?",
        _NUMBER,
        lambda rules, q: rules.total(q.player),
        lambda q: reasons.total_reason(q.player),
        "Add the values of the cards, then keep only the last digit.",
        "1",
        "Total {}",
    ),
    "natural": Kind(
        "Is this hand a natural?",
        _YES_NO,
        lambda rules, q: "yes" if rules.is_natural(q.player) else "no",
        lambda q: reasons.natural_reason(q.player),
        "Two things matter: the total, and how many cards made it.",
        "2",
        "A natural? {label}",
    ),
    "ends": Kind(
        "Does a natural end this coup?",
        _YES_NO,
        lambda rules, q: "yes" if rules.natural_ends(q.player, q.banker) else "no",
        lambda q: reasons.naturals_reason(q.player, q.banker),
        "Score both hands. One natural is enough, on either side.",
        "2",
        "Ended by a natural? {label}",
    ),
    "player": Kind(
        "Does Player draw or stand?",
        _DRAW_STAND,
        lambda rules, q: "draw" if rules.player_draws(q.player, q.banker) else "stand",
        lambda q: reasons.player_reason(q.player, q.banker),
        "Look for a natural on either side. If there is none, only Player's own total matters.",
        "3",
        "Player {}s",
    ),
    "banker": Kind(
        "Does Banker draw or stand?",
        _DRAW_STAND,
        lambda rules, q: "draw" if rules.banker_draws(q.player, q.banker) else "stand",
        lambda q: reasons.banker_reason(q.player, q.banker),
        "With no natural, Banker's total picks the row. Player's third card, or the lack of one, "
        "picks the column.",
        "4a",
        "Banker {}s",
    ),
    "winner": Kind(
        "The cards are all out. Who wins?",
        _RESULTS,
        lambda rules, q: rules.winner(q.player, q.banker),
        lambda q: reasons.winner_reason(q.player, q.banker),
        "Only the two totals matter, not how many cards made them.",
        "5",
    ),
    **{f"bet on {bet}": _bet(bet) for bet in Winner},
    **{f"pay {bet}": _payout(bet) for bet in Winner},
    "call": Kind("What happens next?", _CALLS, _call, _explain_call, _IN_ORDER, "5"),
    "outcome": Kind(
        "Play the coup out. Who wins?",
        _RESULTS,
        lambda rules, q: rules.winner(*rules.play(q.order)),
        _explain_coup,
        _IN_ORDER,
        "5",
    ),
    "hands": Kind(
        "Play the coup out. What are the two hands?",
        (),
        lambda rules, q: " / ".join(map(str, rules.play(q.order))),
        _explain_coup,
        _IN_ORDER,
        "5",
    ),
}
