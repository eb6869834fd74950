"""Reading what a learner typed, generously but never by guessing."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from ..game.cards import last_digit
from ..game.house import NUMBER_WORDS
from ..game.money import LARGEST

LONGEST = 200

_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
_NUMBERS = {word: str(number) for number, word in enumerate([*NUMBER_WORDS, *_TEENS.split()])}
_NUMBERS |= dict.fromkeys(("baccarat", "nothing", "nil", "nought"), "0")
_CARD_VALUES = {"ace": "1", "a": "1"} | dict.fromkeys(
    ("t", "j", "q", "k", "jack", "queen", "king"), "10"
)
_SPELLINGS = {
    "draw": "d draws drew drawing hit hits",
    "stand": "s stands stood standing stay stays stick sticks",
    "yes": "y true natural",
    "no": "n false not nope",
    "player": "p players punto",
    "banker": "b bankers bank banco",
    "tie": "t ties tied equal push égalité egalite",
    "punto banco": "punto banco",
    "chemin de fer": "chemin chemmy",
    "won": "w win wins paid",
    "lost": "l lose loses loss taken",
    "returned": "r return returns back push pushes refund refunded",
}
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the it its is are be has have does do will would can should must i my we think "
        "hand bet stake money total get gets take takes answer better evidence de fer 0",
    )
)
_ABOUT_MONEY = {
    *(word for fate in ("won", "lost", "returned") for word in (fate, *_SPELLINGS[fate].split())),
    *("minus", "plus", "gain", "you", "up", "chips", "dollars", "euros", "pounds"),
}
_RANGE_PHRASES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"between (\d) and", r"\1 -"),
    (r"(\d) (?:or|and) (?:less|lower|under|below)|(?:^up to|<=) (\d)", r"0 - \1\2"),
    (r"(?:less than|under|below|<) ([1-9])", lambda limit: f"0 - {int(limit[1]) - 1}"),
    (r"\b(to|through|thru)\b|\.{2,}", "-"),
    (r"\b(but not|but|except for|except|unless|other than)\b", "not"),
    (r"\b(any|anything|everything|always)\b", "all"),
    (r"[&/]|\b(and|or|only|from|on|against|if|inclusive|of them)\b", ""),
    (r"\b(draw|value|card|total)s?\b", ""),
)
_SIGNS = {"≤": "<=", "≥": ">=", "≠": " not ", "!=": " not ", "…": "..", "’": "'"}


def _plain(typed: object) -> str:
    text = str(typed)
    if len(text) > LONGEST:
        raise ValueError(f"That answer is over {LONGEST} characters long. A few words will do.")
    text = re.sub("|".join(_SIGNS), lambda sign: _SIGNS[sign[0]], text.lower())
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def _words(typed: object) -> list[str]:
    """Words, numbers and signs. Only punctuation that cannot change the meaning is dropped."""
    text = re.sub(r"\b(won't|wont|can'?t|cannot|never)\b", "not", _plain(typed))
    text = re.sub(r"\b(do|does|is)n'?t\b", "not", text).replace("'s", "")
    text = re.sub(r"\b(punto|chemin|de)-", r"\1 ", text)
    words = re.findall(r"""[^\W\d_]+|[0-9]+|\.{2,}|[<>]=?|[^\s.,;:!'"“”()\[\]{}]""", text)
    return [str(int(w)) if w.isascii() and w.isdigit() else _NUMBERS.get(w, w) for w in words]


def _unreadable(typed: object, wanted: str) -> ValueError:
    what = f"“{typed}”" if str(typed).strip() else "An empty box"
    return ValueError(f"{what} could not be read as an answer. Write {wanted}.")


def read_word(typed: object, choices: Sequence[str]) -> str:
    """One of `choices`, from "Draw", "draws ", "does not draw", "Bank" or True.

    Every word must be understood, and every clause must agree.
    """
    if isinstance(typed, bool) and len(choices) == 2:
        return choices[0] if typed else choices[1]
    clauses = (" ".join(_words(clause)) for clause in re.split(r"[,;:.]", _plain(typed)))
    meanings = {_meaning(clause, choices) for clause in clauses} - {""}
    if len(meanings) == 1 and meanings <= set(choices):
        return meanings.pop()
    raise _unreadable(typed, f"{', '.join(choices[:-1])} or {choices[-1]}")


def _meaning(clause: str, choices: Sequence[str]) -> str:
    """The choice that a clause names: "" for an aside, and "?" if it is not understood."""
    if clause in choices:
        return clause
    asides = {"player", "banker", "bank"}
    if "draw" in choices:
        clause = re.sub(r"\b(third |another )?card\b", "draw", re.sub("^no natural$", "", clause))
    elif "tie" in choices:
        clause = re.sub(r"^(\w+) beats (?!\1)(player|banker|bank)$", r"\1", clause)
        clause = re.sub(r"^(nobody|neither|no 1) wins$", "tie", clause)
        if len(choices) == 3:
            clause = re.sub(r"^(it )?(is )?(a )?draw$", "tie", clause)
        asides = {"win", "wins", "won"}
    words = [word for word in clause.split() if word not in _FILLER and word not in asides]
    negated = bool(words) and words[0] in ("no", "not")
    named = {
        next((c for c in choices if word in (c, *_SPELLINGS.get(c, "").split())), "?")
        for word in words[negated:]
    }
    if not negated:
        return named.pop() if len(named) == 1 else "?" if named else ""
    if "no" in choices and named <= {"yes", "no"}:
        return "no"
    opposites = {"draw": "stand", "stand": "draw" if words[0] == "not" else "?"}
    return opposites.get(named.pop(), "?") if len(named) == 1 else "?"


def read_numbers(typed: object, count: int) -> list[str]:
    """Exactly `count` whole numbers, from "6", "six", 6.0 or "1, 7, 0, 0"."""
    words = _words(int(typed) if isinstance(typed, float) and typed.is_integer() else typed)
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    others = set(words) - {*numbers, *_FILLER, "and", "points", "worth"}
    if len(numbers) != count or others:
        raise _unreadable(typed, "one number" if count == 1 else f"{count} numbers, like 3 5 8")
    return numbers


def read_figures(typed: object, count: int) -> list[tuple[float, bool]]:
    """`count` figures, each with whether it had a % sign: "33.25", "0,458", "−1.2%", "9/11"."""
    text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), _plain(typed))
    text = re.sub(r"(^\s*-|\b(minus|lose|loses|lost))\s*", "-", text)
    if count == 2:
        text = re.sub(r"\b95 ?% ?(ci|conf\w*)|(?<=[\d%])\s*-", " ", text)
    text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!\d)", lambda m: m[0].replace(",", ""), text)
    text = re.sub(r"(?<![\d.,])(\d+),(\d+)(?![\d.])", r"\1.\2", re.sub(r"(?<=[\d%])-", " ", text))
    number = r"(?:\d+\.?\d*|\.\d+)(?:e-?\d\d?)?"
    found = re.findall(rf"(-?)[$£€]?({number})(?:\s*/\s*([1-9]\d*))?\s*(%?)", text, re.ASCII)
    if len(found) != count:
        raise _unreadable(typed, "one number" if count == 1 else f"{count} numbers")
    read = [(float(sign + top) / float(under or 1), bool(pc)) for sign, top, under, pc in found]
    if count == 2 and re.search(r"±|\+/?-", _plain(typed)):
        (middle, percent), (margin, _) = read
        return [(middle - abs(margin), percent), (middle + abs(margin), percent)]
    return read


def as_amount(amount: Decimal | float) -> str:
    """An amount as an answer holds it: "35", "33.25"."""
    return f"{amount + 0:.2f}".removesuffix(".00")


def as_payout(amount: Decimal | float, stake: int) -> str:
    return "returned" if not amount else "lost" if amount == -stake else as_amount(amount)


def read_sum(typed: object, strict: bool = False) -> str:
    """If `strict`, there may be nothing beside the amount."""
    text = _plain(typed).strip()
    alone = re.fullmatch(r"[$£€]?[\d.,]*\d\.?[$£€]?", _NUMBERS.get(text, text))
    others = set(re.findall(r"[^\W\d_]+|/", text)) - _FILLER - _NUMBERS.keys() - _ABOUT_MONEY
    with suppress(ValueError):
        [(amount, percent)] = read_figures(re.sub(r"^\W?,", "0,", text), 1)
        cents = abs(amount) <= LARGEST and abs(amount - round(amount, 2)) < 1e-9
        if cents and not percent and (alone if strict else not others):
            return as_amount(amount)
    raise _unreadable(typed, "an amount, like 12 or 1.75")


def read_payout(typed: object, stake: int, strict: bool = False) -> str:
    """The amount won, or else "lost" or "returned"."""
    words, fates = _words(typed), ("won", "lost", "returned")
    said = {fate for fate in fates if set(words) & {fate, *_SPELLINGS[fate].split()}}
    if done := {"take": "lost", "leave": "returned"}.get(" ".join(words).removesuffix(" it")):
        return done
    if not any(word.isdigit() for word in words):
        if len(said) == 1 and read_word(typed, fates) != "won":
            return said.pop()
        raise _unreadable(
            typed, f"an amount, or {'take or leave' if strict else 'lost or returned'}"
        )
    amount = float(read_sum(typed, strict))
    if amount == 0 and isinstance(typed, str) and not said:
        raise _unreadable(typed, "which it is: lost or returned")
    amount = -abs(amount) if "lost" in said else amount
    return "returned" if said == {"returned"} and amount == stake else as_payout(amount, stake)


def read_option(typed: object, options: Mapping[str, Sequence[str]]) -> str:
    """The option whose name, number or whole wording was typed."""
    words = _words(typed) if _words(typed) != ["none"] else ["clear"]
    for name, (key, label) in options.items():
        if words in map(_words, (name, key, label)):
            return name
    keys = [key for key, _ in options.values()]
    raise _unreadable(typed, f"the number of your choice: {', '.join(keys)}")


def read_values(typed: object, highest: int = 9) -> set[int]:
    """A set of card values, or of totals up to `highest`: "4-7", "6 or 7", "anything but 8"."""
    # Rising digits such as "4567" are a list.
    spaced = re.sub(
        r"\b(?!10\b)0?1?2?3?4?5?6?7?8?9?\b", lambda run: " ".join(run[0]), _plain(typed)
    )
    # In "a 6 or a 7" the a is no ace.
    text = re.sub(r"\ban\b|\ba (?=\w+( or | and |$))", "", " ".join(_words(spaced)))
    text = " ".join(_CARD_VALUES.get(w, w) if highest == 9 else w for w in text.split())
    for phrase, meaning in _RANGE_PHRASES:
        text = re.sub(phrase, meaning, text).strip()
    if text in ("none", "not"):
        return set()
    values = r"(?:\s*\d+\b(?: - \d+\b)?)"
    match = re.fullmatch(rf"(?:all|({values}+))?(?:\s*not({values}+))?", text)
    spans = [(int(a), int(b or a)) for a, b in re.findall(r"(\d+)(?: - (\d+))?", text)]
    if (
        not text
        or not match
        or any(not a <= b <= (10 if highest == 9 else highest) for a, b in spans)
    ):
        raise _unreadable(typed, f"values from 0 to {highest}, like 1 3 5 or 1-5")
    return _spread(match[1] or f"0 - {highest}") - _spread(match[2] or "")


def _spread(text: str) -> set[int]:
    spans = re.findall(r"(\d+)(?: - (\d+))?", text)
    return {last_digit(v) for low, high in spans for v in range(int(low), int(high or low) + 1)}
