"""Reading what a learner typed, generously but never by guessing."""

import re
from collections.abc import Sequence

LONGEST = 200

_NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "  # noqa: SIM905
        "fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
} | {"baccarat": "0", "nothing": "0", "nil": "0", "nought": "0"}
_CARD_VALUES = {"ace": "1", "a": "1", "10": "0"} | dict.fromkeys(
    ("t", "j", "q", "k", "jack", "queen", "king"), "0"
)
_SPELLINGS = {
    "draw": "d draws drew drawing hit hits",
    "stand": "s stands stood standing stay stays stick sticks",
    "yes": "y true natural",
    "no": "n false not nope",
    "player": "p players punto",
    "banker": "b bankers bank banco",
    "tie": "t ties tied equal push égalité egalite",
    "won": "w win wins paid",
    "lost": "l lose loses loss taken",
    "returned": "r return returns back push pushes refund refunded",
}
_NEGATIONS = {"no", "not", "never", "neither", "nobody"}


def _words(typed: object) -> list[str]:
    text = str(typed)
    if len(text) > LONGEST:
        raise ValueError(f"That answer is over {LONGEST} characters long. A few words will do.")
    text = re.sub(r"n['’]t\b|(?<=does)nt\b|(?<=is)nt\b", " not", text.lower())
    text = re.sub(r"['’]s\b", "", text).replace("–", "-").replace("−", "-")
    words = re.findall(r"[^\W\d_]+|[0-9]+|-|\.\.|[<>]", text)
    return [str(int(w)) if w.isascii() and w.isdigit() else _NUMBERS.get(w, w) for w in words]


def _unreadable(typed: object, wanted: str) -> ValueError:
    return ValueError(f"“{typed}” could not be read as an answer. Write {wanted}.")


def read_word(typed: object, choices: Sequence[str]) -> str:
    """One of `choices`, from "Draw", "draws ", "does not draw", "Bank" or True."""
    two_way = len(choices) == 2
    if isinstance(typed, bool) and two_way:
        return choices[0] if typed else choices[1]
    words = set(_words(typed))
    if "no" in choices and words & {"no", "not"}:
        words.discard("natural")
    named = [c for c in choices if words & {c, *_SPELLINGS.get(c, "").split()}]
    negated = "no" not in choices and words & _NEGATIONS
    if len(named) == 1 and not negated and not ("player" in choices and words & {"loses", "lost"}):
        return named[0]
    if len(named) == 1 and negated and two_way and not re.match(r"\s*no\W\s", str(typed), re.I):
        return choices[1 - choices.index(named[0])]
    raise _unreadable(typed, f"{', '.join(choices[:-1])} or {choices[-1]}")


def read_numbers(typed: object, count: int) -> list[str]:
    """Exactly `count` whole numbers, from "6", "six", 6.0 or "1, 7, 0, 0"."""
    words = _words(int(typed) if isinstance(typed, float) and typed.is_integer() else typed)
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) != count or {"-", "<", ">", *_NEGATIONS} & set(words):
        raise _unreadable(typed, "one number" if count == 1 else f"{count} numbers, like 3 5 8")
    return numbers


def read_values(typed: object) -> set[int]:
    """A set of values from 0 to 9, from "4-7", "6 or 7", "anything but 8" or "none"."""
    # In "a 6 or a 7" the a is no ace.
    text = re.sub(r"\ban\b|\ba (?=\w+( or | and |$))", "", " ".join(_words(typed)))
    text = " ".join(_CARD_VALUES.get(word, word) for word in text.split())
    text = re.sub(r"\b(to|through|thru)\b|\.\.", "-", re.sub(r"between (\d) and", r"\1 -", text))
    text = re.sub(r"(\d) (or|and) (less|lower|under|below)", r"0 - \1", text)
    text = re.sub(r"\b(and|or|only|from|on|against|if|draws?|values?|cards?)\b", "", text).strip()
    if text in ("none", "never"):
        return set()
    values = r"(?:\s*\d\b(?: - \d\b)?)"
    everything = "all|any|anything|everything|always"
    match = re.fullmatch(
        rf"(?:{everything}|({values}+))?(?:\s*(?:but not|but|except|unless|not)({values}+))?", text
    )
    backward = any("0" < high < low for low, high in re.findall(r"(\d) - (\d)", text))
    if not text or not match or backward:
        raise _unreadable(typed, "values from 0 to 9, like 1 3 5 or 1-5")
    return _spread(match[1] or "0 - 9") - _spread(match[2] or "")


def _spread(text: str) -> set[int]:
    # Counting upward wraps past 9, so that "8-10" ends on the ten's value, 0.
    return {
        (int(low) + step) % 10
        for low, high in re.findall(r"(\d)(?: - (\d))?", text)
        for step in range((int(high or low) - int(low)) % 10 + 1)
    }
