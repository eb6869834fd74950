"""Playing cards on green felt, as SVG."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape, unescape

from ..game.cards import RANKS, SUITS, Card, Hand
from ..game.coup import Coup

WIDTH, HEIGHT, GAP = 72, 100, 7
FELT, PLAYER, BANKER, GOLD, CHALK = "#14523f", "#2563b8", "#bb2f3b", "#f3cd6b", "#eef5f0"
INK = "#1c2128"
_ZONE = 2 * (WIDTH + GAP) + HEIGHT + 24
TABLE = 2 * _ZONE + 36, 196
_RING = 'fill="none" stroke="#ff8a70" stroke-width="5" stroke-dasharray="12 6"'
_SIDEWAYS = ' transform="translate(7 0)rotate(90)"'
_FONT = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"
_SHAPES = {
    "♠": "M0-10C-4-5-9-2-9 2.5C-9 7.5-3 8-1 4C-1 7-2 9-3.5 10H3.5C2 9 1 7 1 4"
    "C3 8 9 7.5 9 2.5C9-2 4-5 0-10Z",
    "♥": "M0 9.5C-4 4-9.5 0-9.5-4.5C-9.5-10.5-2-11 0-4.5C2-11 9.5-10.5 9.5-4.5C9.5 0 4 4 0 9.5Z",
    "♦": "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z",
    "♣": "M-3-2A4.6 4.6 0 1 1 3-2A4.6 4.6 0 1 1 1 4C1 7 2 9 3.5 10H-3.5C-2 9-1 7-1 4"
    "A4.6 4.6 0 1 1-3-2Z",
}
_CROWNS = {
    "J": "M-10 0L-8-9L0-5L8-9L10 0Z",
    "Q": "M-10 0L-12-10L-6-6L-4-13L0-7L4-13L6-6L12-10L10 0Z",
    "K": "M-11 0L-12-12L-5-6L0-15L5-6L12-12L11 0Z",
}
# For each number card: the heights of its pairs of pips, then of those on the centre line.
_PIPS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (-27, 27)),
    "3": ((), (-27, 0, 27)),
    "4": ((-27, 27), ()),
    "5": ((-27, 27), (0,)),
    "6": ((-27, 0, 27), ()),
    "7": ((-27, 0, 27), (-14,)),
    "8": ((-27, 0, 27), (-14, 14)),
    "9": ((-27, -9, 9, 27), (0,)),
    "10": ((-27, -9, 9, 27), (-18, 18)),
}


def text(x: float, y: float, words: object, size: int, fill: str, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}"{extra}>{words}</text>'


def _pip(suit: str, x: int, y: int, size: float) -> str:
    upright = -size if y > 0 else size
    return f'<path transform="translate({x} {y})scale({upright:g})" d="{_SHAPES[suit]}"/>'


def _middle(card: Card, suit: str, ink: str) -> str:
    if card.rank in _CROWNS:
        return (
            '<rect x="-14" y="-33" width="28" height="66" rx="3" fill="#f8edcf" stroke="#cfa53f"/>'
            f'<path transform="translate(0 -13)" fill="#cfa53f" d="{_CROWNS[card.rank]}"/>'
            + text(0, 7, card.rank, 22, ink, ' font-family="Georgia,serif"')
            + f'<g transform="translate(0 23)">{_pip(suit, 0, 0, 0.6)}</g>'
        )
    if card.rank == "A":
        return _pip(suit, 0, 0, 1.7)
    pairs, centre = _PIPS[card.rank]
    spots = [(x, y) for y in pairs for x in (-10, 10)] + [(0, y) for y in centre]
    size = 0.5 if len(spots) > 8 else 0.56 if len(spots) > 6 else 0.66
    return "".join(_pip(suit, x, y, size) for x, y in spots)


def _card(card: Card, place: int, x: float, y: float, new: bool = False) -> str:
    """A card centred on x, y. One typed without a suit is given one, to look real."""
    suit = card.suit or "♠♥♣♦"[(RANKS.index(card.rank) + place) % 4]
    ink = "#c1272d" if suit in "♥♦" else INK
    # A third card lies sideways, but its index stays upright: a 6 must not pass for a 9.
    width, height, turn = (HEIGHT, WIDTH, _SIDEWAYS) if place == 2 else (WIDTH, HEIGHT, "")
    left, top = -width // 2, -height // 2
    narrow = ' textLength="19" lengthAdjust="spacingAndGlyphs"' if card.rank == "10" else ""
    index = text(left + 11, top + 21, card.rank, 22, ink, narrow)
    index += _pip(suit, left + 11, top + 31, 0.5)
    blank = f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="6"'
    motion = f' class="bl-dealt bl-card-{place}"' if new else ""
    return (
        f'<g transform="translate({x:g} {y:g})" fill="{ink}"><g{motion}>'
        f'{blank} fill="#0004" transform="translate(1 2)"/>{blank} fill="#fffdf8"/>{index}'
        + ("" if turn else f'<g transform="rotate(180)">{index}</g>')
        + f"<g{turn}>{_middle(card, suit, ink)}</g></g></g>"
    )


def _cards(hand: Hand, left: float, y: float, scored: bool, new: int) -> str:
    """A hand laid out from `left`, its last `new` cards just dealt. A third card lies sideways."""
    faces = values = ""
    for place, card in enumerate(hand):
        x = left + place * (WIDTH + GAP) + (HEIGHT if place == 2 else WIDTH) / 2
        faces += _card(card, place, x, y, place >= len(hand) - new)
        values += text(x, y + HEIGHT / 2 + 23, card.value, 21, CHALK) if scored else ""
    return f"<g>{faces}</g><g>{values}</g>"


def _badge(x: float, y: float, total: int) -> str:
    circle = f'<circle cx="{x:g}" cy="{y:g}" r="18" fill="{CHALK}"/>'
    return circle + text(x, y + 9, total, 25, INK)


def _side(name: str, hand: Hand, left: int, scored: bool, new: int, won: bool) -> str:
    edge = f'stroke="{GOLD}" stroke-width="3"' if won else 'stroke="#fff3" stroke-width="1.5"'
    colour, wide = PLAYER if name == "Player" else BANKER, 160 if won else 110
    return (
        f'<rect x="{left}" y="24" width="{_ZONE}" height="160" rx="14" fill="#0002" {edge}/>'
        f'<rect x="{left + 12}" y="10" width="{wide}" height="28" rx="14" fill="{colour}"/>'
        + text(left + 12 + wide / 2, 31, f"{name} wins" if won else name, 20, "#fff")
        + f'<g class="bl-to-{name.lower()}">{_cards(hand, left + 12, 102, scored, new)}</g>'
        + f"<g>{_badge(left + 200, 24, hand.total) if scored and hand else ''}</g>"
    )


def svg(width: int, height: int, body: str, words: str, fill: str = FELT, corner: int = 12) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{escape(words)}" font-family="{_FONT}" font-weight="700" '
        f'text-anchor="middle"><rect width="{width}" height="{height}" rx="{corner}" '
        f'fill="{fill}"/>{body}</svg>'
    )


def _spoken(cards: Sequence[Card]) -> str:
    return ", ".join(c.name + (f" of {SUITS[c.suit]}" if c.suit else "") for c in cards)


def _described(hand: Hand, scored: bool) -> str:
    return _spoken(hand) + (f": total {hand.total}" if scored else "") if hand else "no cards yet"


def table_in_words(player: Hand, banker: Hand, scored: bool = False) -> str:
    return f"Player has {_described(player, scored)}. Banker has {_described(banker, scored)}."


def hand_in_words(hand: Hand, scored: bool = False) -> str:
    return f"A hand with {_described(hand, scored)}."


def table(
    player: Hand,
    banker: Hand,
    scored: bool = True,
    new: tuple[int, int] = (0, 0),
    winner: str = "",
    flipped: bool = False,
    ringed: str = "",
) -> str:
    """Both hands. `scored` shows values and totals; `new` counts each side's cards just dealt.

    `ringed` names the side whose third card is an error.
    """
    first, second = (_ZONE + 24, 12) if flipped else (12, _ZONE + 24)
    sides = _side("Player", player, first, scored, new[0], winner == "player")
    sides += _side("Banker", banker, second, scored, new[1], winner == "banker")
    if ringed:
        x = (first if ringed == "player" else second) + 2 * (WIDTH + GAP) + 8
        sides += f'<rect x="{x}" y="61" width="{HEIGHT + 8}" height="{WIDTH + 10}" rx="9" {_RING}/>'
    return svg(*TABLE, sides, table_in_words(player, banker, scored))


def shoe(turned: Sequence[Card], moment: str) -> str:
    """The cards on edge, seen from the side, at one moment in a shoe's life."""
    loose, spent = moment in ("shuffled", "cut"), moment in ("after cut", "over", "collect")
    back = 310 if spent else 116
    edges = "".join(f"M{x} 58l26 84" for x in range(back + 2, 330, 4))
    body = f'<path d="M{back} 58H330l26 84H{back + 26}Z" fill="#fffdf8"/>'
    body += f'<path d="{edges}" stroke="#b9b2a0"/>'
    if not loose:
        card = "M428 56h68v96h-68Z" if spent else "M128 48l29 94"
        body += f'<path d="{card}" fill="{GOLD}" stroke="{GOLD}" stroke-width="5"/>'
        body += text(462 if spent else 128, 38, "Cut card", 20, GOLD)
        body += '<path d="M92 86H346l34 70H92Z" fill="#2b1d14d0" stroke="#cfa53f"/>'
        body += text(236, 182, "The shoe", 20, CHALK)
    body += "".join(_card(card, 0, 460, 104, new=True) for card in turned)
    words = "The shuffled decks" if loose else "A spent shoe" if spent else "A loaded shoe"
    words += f", and {_spoken(turned)}." if turned else "."
    return svg(*TABLE, body, words)


def finished(coup: Coup) -> str:
    return table(coup.player, coup.banker, winner=coup.winner)


def hand(cards: Hand, scored: bool = True, new: int = 0) -> str:
    """One hand, belonging to neither side."""
    width = 380
    span = len(cards) * (WIDTH + GAP) - GAP + (HEIGHT - WIDTH if cards.third else 0)
    body = _cards(cards, (width - span) / 2, 66, scored, new)
    if scored and len(cards) > 1:
        body += _badge((width + span) / 2 + 30, 66, cards.total)
    return svg(width, 150, body, hand_in_words(cards, scored))


def spread(cards: Sequence[Card]) -> str:
    """Cards side by side, seven to a row, each over its value."""
    across, rows, pitch = min(len(cards), 7), -(-len(cards) // 7), HEIGHT + 40
    body = ""
    for place, card in enumerate(cards):
        x, y = 16 + WIDTH / 2 + place % 7 * (WIDTH + GAP), 66 + place // 7 * pitch
        body += _card(card, 0, x, y) + text(x, y + 76, card.value, 22, GOLD)
    words = "; ".join(f"{card.name} is worth {card.value}" for card in cards)
    return svg(across * (WIDTH + GAP) + 25, rows * pitch + 18, body, f"Cards: {words}.")


def img(drawn: str, words: str, kind: str, width: str = "") -> str:
    """An SVG as an <img>: the one form that survives in a notebook not marked as trusted."""
    source = f"data:image/svg+xml;base64,{b64encode(drawn.encode()).decode()}"
    sized = f' width="{width}"' if width else ""
    return f'<img{sized} alt="{escape(words)}" class="bl-{kind}" src="{source}">'


def image(drawn: str, kind: str = "picture") -> str:
    """One of this module's pictures as an <img>."""
    words = unescape(drawn.split('aria-label="')[1].split('"')[0])
    return img(drawn, words, kind, drawn.split('viewBox="0 0 ')[1].split()[0])
