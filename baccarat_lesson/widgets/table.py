"""Step through a coup, forward and back, with the reason for each step."""

from ..draw import cards as pictures
from ..draw.chart import chart
from ..draw.parts import box, button, form, say
from ..draw.scene import speech
from ..game.cards import NO_CARDS, Cards
from ..game.coup import Coup, Step, deal
from ..game.shoe import Shoe
from ..teach.school.calls import calls_in
from .view import View

_READY = Step("Ready", "Press Next to deal the first card.", NO_CARDS, NO_CARDS)


class Table(View):
    """Starts on `cards` if given; after that, cards come from a shoe or are typed in.

    As `dealer`, the table is seen from the dealer's side, with the words to say at each step.
    A `large` one is for a projector: it holds back the totals until the room has had its say.
    """

    title = "Watch a coup, card by card"

    def __init__(
        self,
        cards: Cards = "",
        chart: bool = True,
        seed: int | None = None,
        dealer: bool = False,
        large: bool = False,
    ) -> None:
        self.shoe, self._chart, self._dealer, self._large = Shoe(seed=seed), chart, dealer, large
        self.coup = self._first = deal(cards) if cards else self.shoe.deal()
        self.place, self._forward = 0, False
        super().__init__()

    @property
    def step(self) -> Step:
        return (_READY, *self.coup.steps)[self.place]

    def do_next(self) -> None:
        self._go(self.place + 1)

    def do_back(self) -> None:
        self._go(self.place - 1)

    def do_new(self) -> None:
        self._start(self.shoe.deal())

    def do_typed(self, cards: str) -> None:
        self._forward = False
        self._start(deal(cards))

    def _start(self, coup: Coup) -> None:
        self.coup, self.place = coup, 0
        self._go(1)

    def _go(self, place: int) -> None:
        place = max(0, min(place, len(self.coup.steps)))
        self.place, self._forward = place, place > self.place
        self.said = f"{self.step.call}. {self.step.reason}"

    def still(self) -> str:
        return pictures.image(pictures.finished(self._first))

    def draw(self) -> str:
        step, steps = self.step, self.coup.steps
        over = self.place == len(steps)
        dealt = self._forward and step.card is not None
        to_player = step.call.startswith("Player")
        new = (int(dealt and to_player), int(dealt and not to_player))
        held, winner = self._large and 0 < self.place < 5, self.coup.winner if over else ""
        flipped = self._dealer and self.house.player_side == "right"
        table = pictures.table(step.player, step.banker, not held, new, winner, flipped)
        if self._dealer:
            table += speech(calls_in(self.coup)[self.place], self.house)
        typing = self.entry("Or type cards in dealing order:", "cards", 'placeholder="2 K 3 3 K 5"')
        lit = next((seen.cell for seen in steps[: self.place] if seen.cell), None)
        shown = box("felt", box("table", table), chart(lit=[lit]) if self._chart else "") + box(
            "body",
            box(
                "row",
                button("Back", "back", key="ArrowLeft PageUp", off=not self.place),
                button("Next", "next", key="ArrowRight Space PageDown", kind="primary", off=over),
                button("New coup", "new", key="n", kind="primary" if over else ""),
                button("Full screen", "fullscreen", key="f", kind="quiet") if self._large else "",
            ),
            box("reason", say("" if held else step.reason, f"{step.call}.")),
            box("backstage", form("typed", "Deal", typing)),
        )
        return box("large", shown) if self._large else shown
