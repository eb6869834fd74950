"""One kind of question serves lessons, practice, exercises, the audition and worksheets."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from ..game.cards import NO_CARDS, Card, Hand, read_cards
from ..game.coup import Coup
from ..game.dealer import DEALER, Dealer, Wager
from ..game.house import STANDARD, HouseRules
from ..game.rules import RULES
from ..game.tableau import Cell
from .answers import read_numbers, read_option, read_payout, read_sum, read_word
from .syllabus import row_lesson

OVER_NINE = "10+"
# What a stored question can raise if it is damaged, or comes from another release.
UNREADABLE = (
    *(ValueError, LookupError, ArithmeticError, TypeError),
    *(AttributeError, StopIteration, RecursionError),
)
# Kinds in which the totals would be the answer, or beside the point.
_NO_SUMS = ("player total", "banker total", "action", "commission")
T = TypeVar("T")


@dataclass(frozen=True)
class Choice:
    answer: str
    label: str
    key: str


def lettered(*answers: str) -> tuple[Choice, ...]:
    return tuple(Choice(answer, answer.capitalize(), answer[0]) for answer in answers)


def numbered(labels: dict[str, str]) -> tuple[Choice, ...]:
    return tuple(Choice(*option, str(key)) for key, option in enumerate(labels.items(), start=1))


@dataclass(frozen=True)
class Kind:
    """What is asked. `answer` takes a dealer, so a misconception can be asked too.

    `typed` labels the box for an amount. `shows` names the picture, if it is not just the cards.
    """

    prompt: str | Callable[["Question"], str]
    choices: tuple[Choice, ...] | Callable[["Question"], tuple[Choice, ...]]
    answer: Callable[[Dealer, "Question"], object]
    explain: Callable[["Question"], str]
    hint: str | Callable[["Question"], str]
    lesson: str
    caption: str = "{label}"
    typed: str = ""
    shows: str = ""
    follow_up: Callable[["Question"], "Question | None"] = lambda _: None


KINDS: dict[str, Kind] = {}


# Grading reads tens of thousands of stored hands, and most have been seen before.
@lru_cache(maxsize=10_000)
def _hand(cards: str) -> Hand:
    return Hand(cards) if cards else NO_CARDS


@dataclass(frozen=True)
class Question:
    """`banker` is empty in a question about one hand; `shoe` holds the cards still to come.

    `scene` holds any other facts, such as "bets=2 banker 35, 4 tie 5; table=ez".
    """

    kind: str
    player: Hand = NO_CARDS
    banker: Hand = NO_CARDS
    shoe: tuple[Card, ...] = ()
    stake: int = 0
    scene: str = ""
    house: HouseRules = STANDARD

    @classmethod
    def about(cls, kind: str, cards: str, house: HouseRules = STANDARD) -> "Question":
        """Read what `cards` writes: "Player's / Banker's / the shoe's for 25 | scene"."""
        if kind not in KINDS:
            raise ValueError(f"Unknown kind of question {kind!r}. Choose from {', '.join(KINDS)}.")
        cards, _, scene = cards.partition("|")
        cards, _, stake = cards.partition("for ")
        player, banker, shoe, *_ = *cards.split("/"), "", ""
        cards_left = read_cards(shoe) if shoe else ()
        hands = _hand(player.strip()), _hand(banker.strip())
        return cls(kind, *hands, cards_left, int(stake or 0), scene.strip(), house)

    @property
    def cards(self) -> str:
        parts = (self.player, self.banker, self.shoe)
        cards = " / ".join(" ".join(map(str, part)) for part in parts if part)
        cards += f" for {self.stake}" if self.stake else ""
        return f"{cards} | {self.scene}".strip() if self.scene else cards.strip()

    @cached_property
    def facts(self) -> dict[str, str]:
        pairs = (fact.partition("=") for fact in self.scene.split(";") if fact)
        return {name.strip(): value for name, _, value in pairs}

    def then(self, kind: str = "", /, **facts: object) -> "Question":
        """The same cards, with another question or other facts."""
        scene = "; ".join(f"{name}={value}" for name, value in (self.facts | facts).items())
        return replace(self, kind=kind or self.kind, scene=scene)

    def drawn_to(self, side: str) -> "Question":
        """The same question, once the shoe's next card has gone to this side."""
        hands: dict[str, Any] = {side: Hand.of(*getattr(self, side), self.shoe[0])}
        return replace(self, shoe=self.shoe[1:], **hands)

    @property
    def here(self) -> HouseRules:
        """The house's rules, unless the question says that it is at another table."""
        return HouseRules.preset(self.facts["table"]) if "table" in self.facts else self.house

    @cached_property
    def wagers(self) -> list[Wager]:
        placed = (each.split() for each in self.facts.get("bets", "").split(",") if each)
        return [Wager(int(seat), bet, int(stake)) for seat, bet, stake in placed]

    def _own(self, part: T | Callable[["Question"], T]) -> T:
        return part(self) if callable(part) else part

    @property
    def prompt(self) -> str:
        elsewhere = "Another casino's " if self.here != self.house else ""
        table = f"{elsewhere}“{self.here.name}” table. " if "table" in self.facts else ""
        return table + self._own(KINDS[self.kind].prompt)

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        return self._own(KINDS[self.kind].choices)

    @property
    def typed(self) -> str:
        return KINDS[self.kind].typed

    @property
    def shows(self) -> str:
        return KINDS[self.kind].shows

    @property
    def staged(self) -> bool:
        """Is there more to it than its cards? Then it makes no sense without its prompt."""
        return bool(self.scene or self.shows)

    @property
    def charted(self) -> bool:
        """Could the tableau help with a question of this kind?"""
        return self.kind in ("banker", "call", "say", "announce", "spot")

    @cached_property
    def breadth(self) -> int:
        """How many answers a guesser picks among. A typed amount has a handful of likely ones."""
        return 6 if self.typed else max(2, len(self.choices))

    @cached_property
    def answer(self) -> str:
        return self.answer_by(DEALER)

    @property
    def explanation(self) -> str:
        return KINDS[self.kind].explain(self)

    @property
    def hints(self) -> tuple[str, ...]:
        """A ladder: where to look, then the sums done for you."""
        first: str = self._own(KINDS[self.kind].hint)
        if len(self.banker) > 1 and self.kind not in _NO_SUMS:
            sums = f"Player's total is {self.player.total}. Banker's is {self.banker.total}."
        elif self.staged:
            return (first,)
        elif len(self.player) > 1:
            sums = f"These cards are worth {', '.join(str(c.value) for c in self.player)}."
        else:
            sums = "Aces are lowest. Tens and pictures add nothing. The rest show their worth."
        return first, sums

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
        at_banker = (
            self.kind == "banker"
            or self.facts.get("moment") == "banker"
            or (self.kind == "call" and len(self.banker) == 2 and self.answer != "player draws")
        )
        return Coup(self.player, self.banker).cell if at_banker else None

    def answer_by(self, dealer: Dealer) -> str:
        return str(KINDS[self.kind].answer(dealer, self))

    @property
    def listed(self) -> bool:
        """Are the choices phrases, picked by number?"""
        return any(c.key.isdigit() and c.label != c.key for c in self.choices)

    def read(self, typed: object) -> str:
        """The answer that `typed` means. Raises ValueError if it means none."""
        answers = [choice.answer for choice in self.choices]
        if isinstance(typed, str) and typed in answers:
            return typed
        if self.typed:
            # A dealer's answer may be final, so a slip of the finger must not be read as one.
            if isinstance(typed, str):
                typed = re.sub(rf"(?i)^\s*{self.typed}\b(?=.*\d)", "", typed)
            strict = bool(self.shows)
            return read_payout(typed, self.stake, strict) if answers else read_sum(typed, strict)
        if self.listed:
            return read_option(typed, {c.answer: (c.key, c.label) for c in self.choices})
        return read_numbers(typed, 1)[0] if answers[0].isdigit() else read_word(typed, answers)

    def as_choice(self, answer: str) -> str:
        """The button that stands for `answer`: every number over nine shares one."""
        return OVER_NINE if not self.typed and answer.isdigit() and int(answer) > 9 else answer

    def label(self, answer: str) -> str:
        typed = f"{self.typed} {answer}" if self.typed in ("Wins", "Pay", "Burn") else answer
        return next((c.label for c in self.choices if c.answer == answer), typed)

    def quoted(self, answer: str) -> str:
        label = self.label(answer)
        return label if "“" in label else f"“{label}”"

    @property
    def caption(self) -> str:
        """The right answer, in words that can stand alone under a picture."""
        caption = KINDS[self.kind].caption.format(self.answer, label=self.label(self.answer))
        return caption if caption.endswith("…") else f"{caption}."

    def lesson(self, given: str = "") -> str:
        """The lesson to go back to after answering `given`."""
        if self.kind == "announce" and self.cell:
            return row_lesson(*self.cell)
        if self.kind not in ("player", "banker", "call"):
            return KINDS[self.kind].lesson
        draws = {self.answer, given} & {"player draws", "banker draws"}
        if self.kind == "call" and not draws:
            return "5"
        if Coup(self.player, self.banker).natural:
            return "2"
        return row_lesson(*self.cell) if self.cell and "player draws" not in draws else "3"

    def follow_up(self) -> "Question | None":
        """When a whole coup or table is being worked, the next question in it."""
        return KINDS[self.kind].follow_up(self)

    def in_turn(self) -> Iterator["Question"]:
        """This question, and all that follow from it."""
        question: Question | None = self
        while question:
            yield question
            question = question.follow_up()
