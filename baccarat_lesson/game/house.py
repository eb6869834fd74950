"""House rules: everything that differs between casinos. The standard values are in house.toml."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from .bets import spelling
from .money import CENT
from .settings import READERS, Allowed, Reader

TEMPLATE = Path(__file__).with_name("house.toml")
LARGEST_FILE = 50_000
PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "ez": {
        "name": "EZ",
        "commission_percent": 0,
        "side_bets": ["banker_pair", "dragon_7", "panda_8", "player_pair"],
        "pays": {"banker_three_card_seven": 0},
    },
    "no_commission": {
        "name": "No commission",
        "commission_percent": 0,
        "pays": {"banker_six": 0.5},
    },
    "france": {
        "name": "France",
        "decks": 6,
        "cut_card": 10,
        "coups_after_cut": 0,
        "side_bets": [],
        "remedies": {"player_card": "burn", "unseen_card": "burn"},
    },
    "marked": {
        "name": "Marked commission",
        "commission_step": 0.25,
        "commission_rounding": "up",
        "commission_collected": "marked",
    },
}
_STANDARD = tomllib.loads(TEMPLATE.read_text(encoding="utf-8"))
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class HouseError(ValueError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # A notebook shows this in place of a traceback.


def _flat(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each setting, with its heading before it: "pays.tie"."""
    for key, value in settings.items():
        if isinstance(value, Mapping) and isinstance(_STANDARD.get(spelling(key)), dict):
            yield from ((f"{spelling(key)}.{spelling(str(k))}", v) for k, v in value.items())
        else:
            yield spelling(key), value


_KEYS = tuple(key for key, _ in _flat(_STANDARD))


def _unknown(key: str) -> HouseError:
    heading, _, name = key.rpartition(".")
    if key in _STANDARD:
        return HouseError(f"{key} is a heading: write [{key}], with its settings beneath it.")
    beside = [k.rpartition(".")[2] for k in _KEYS if k.rpartition(".")[0] == heading]
    elsewhere = [k.rpartition(".")[0] for k in _KEYS if k.rpartition(".")[2] == name]
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, beside, 1))
    if elsewhere:
        place = f"under [{elsewhere[0]}]" if elsewhere[0] else "above the first [heading]"
        guess = f" It belongs {place}."
    where = f" under [{heading}]" if heading else ""
    allowed = beside if heading else [k if k in beside else f"[{k}]" for k in _STANDARD]
    return HouseError(f"{name[:60]} is not a setting{where}.{guess} Allowed: {', '.join(allowed)}.")


def _reader(key: str) -> Reader:
    return READERS.get(key) or READERS[key.split(".")[0]]


def _unparsed(error: Exception, text: str) -> str:
    """The line that TOML could not read, and what its setting may be."""
    at = re.search(r"at line (\d+)", str(error))
    number = int(at[1]) if at else text.count("\n") + 1
    line = text.split("\n")[number - 1].split("#")[0].strip()
    if "overwrite" in str(error) or "twice" in str(error):
        return f"Line {number}, {line:.80}, sets something for a second time. Keep one."
    told = f"Line {number} cannot be read: {line:.80}"
    try:
        for key in (k for k in _KEYS if k.rpartition(".")[2] == spelling(line.split("=")[0])):
            _reader(key)(None)
    except Allowed as allowed:
        told += f"\nIt must be {allowed}."
    return f'{told}\nWrite numbers like 0.25, and words in straight quotation marks, like "up".'


def _read(settings: Mapping[str, Any]) -> dict[str, Any]:
    read = {}
    for key, value in _flat(settings):
        if key not in _KEYS:
            raise _unknown(key)
        if key in read:
            raise HouseError(f"{key} is set twice. Keep one.")
        try:
            read[key] = _reader(key)(value)
        except Allowed as allowed:
            raise HouseError(f"{key} cannot be {value!r:.160}. It must be {allowed}.") from None
    return read


_USUAL = _read(_STANDARD)


class HouseRules:
    """The standard table, but for these settings, which are named as in house.toml."""

    name: str
    decks: int
    burn: str | int
    cut_card: int
    coups_after_cut: int
    commission_percent: Decimal
    commission_step: Decimal
    commission_rounding: str
    commission_collected: str
    side_bets: tuple[str, ...]
    chips: tuple[Decimal, ...]
    settle_from: str
    player_side: str
    pays: Mapping[str, Decimal]
    calls: Mapping[str, str]
    remedies: Mapping[str, str]
    pass_marks: Mapping[str, Decimal]
    _values: dict[str, Any]

    def __init__(self, /, **settings: Any) -> None:
        values = vars(self)["_values"] = _USUAL | _read(settings)
        if values != _USUAL and values["name"] == _USUAL["name"]:
            values["name"] = "Our house"
        for key, usual in _STANDARD.items():
            if isinstance(usual, dict):
                vars(self)[key] = MappingProxyType({k: values[f"{key}.{k}"] for k in usual})
            else:
                vars(self)[key] = values[key]
        fewest, most = 6 * (1 + self.coups_after_cut), 26 * self.decks
        if not fewest <= self.cut_card <= most:
            raise HouseError(
                f"cut_card cannot be {self.cut_card}. With these decks and coups_after_cut it "
                f"must be from {fewest} to {most}: enough cards to finish, and half a shoe at most."
            )

        if self.commission_step > self.smallest_bet:
            raise HouseError(
                f"commission_step cannot be {self.commission_step}. It must be no more than the "
                f"smallest whole chip, {self.smallest_bet}, or it could swallow a whole win."
            )

    @staticmethod
    def preset(name: str) -> "HouseRules":
        if spelling(str(name)) not in PRESETS:
            raise HouseError(f"Unknown preset {name!r}. Choose from {', '.join(PRESETS)}.")
        return _preset(spelling(name))

    @classmethod
    def read(cls, content: bytes, source: str) -> "HouseRules":
        """The rules in a TOML file. `source` names the file in any error."""
        try:
            if len(content) > LARGEST_FILE:
                raise HouseError(f"It is over the limit of {LARGEST_FILE:,} bytes.")
            settings = tomllib.loads(text := content.decode("utf-8-sig").replace("\xa0", " "))
            return cls(**settings)
        except UnicodeDecodeError:
            problem = "Save it again, choosing the UTF-8 encoding."
        except HouseError as error:
            problem = str(error)
        except (ValueError, RecursionError) as error:
            problem = _unparsed(error, text)
        raise HouseError(f"The house rules in {source} cannot be used. {problem}")

    @classmethod
    def load(cls, path: str | Path) -> "HouseRules":
        try:
            with Path(path).open("rb") as file:
                return cls.read(file.read(LARGEST_FILE + 1), str(path))
        except OSError as error:
            raise HouseError(
                f"The house rules in {path} cannot be read: {error.strerror}."
            ) from None

    def but(self, **settings: Any) -> "HouseRules":
        return HouseRules(**self._values | _read(settings))

    def changes(self, *about: str) -> str:
        """What differs from the standard table, as JSON: in all, or in settings so beginning."""
        differing = {
            key: value
            for key, value in self._values.items()
            if value != _USUAL[key] and key.startswith(about or "")
        }
        return json.dumps(differing, default=float)

    @property
    def marks_commission(self) -> bool:
        return bool(self.commission_percent) and self.commission_collected == "marked"

    @property
    def smallest_bet(self) -> int:
        return next(int(chip) for chip in self.chips if chip == int(chip))

    @property
    def rack(self) -> list[Decimal]:
        """The chips, and the coins that finish a payout, largest first."""
        return sorted({*self.chips, *map(Decimal, ("0.01", "0.05", "0.25", "1"))}, reverse=True)

    def piles(self, amount: Decimal | int) -> list[tuple[Decimal, int]]:
        """An amount as so many of each chip, largest first."""
        piles, left = [], Decimal(amount)
        unit = self.smallest_bet if left % self.smallest_bet == 0 else CENT
        for chip in self.rack:
            # With tens and twenty-fives, 30 is three tens: never leave what no chip makes up.
            count = int(left // chip)
            while count and (left - count * chip) % unit:
                count -= 1
            left -= count * chip
            piles += [(chip, count)] if count else []
        return piles

    def call(self, name: str, **facts: object) -> str:
        """The words of one call, with its numbers spelled out."""
        spoken = {k: NUMBER_WORDS[v] if isinstance(v, int) else v for k, v in facts.items()}
        words = self.calls[name].format(**spoken)
        return words[0].upper() + words[1:]

    @cached_property
    def _identity(self) -> str:
        return self.changes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"House rules do not change. Use .but({name}=...) for new ones.")

    def __repr__(self) -> str:
        return f"<HouseRules: {self.name}>"


@cache
def _preset(name: str) -> HouseRules:
    return HouseRules(**PRESETS[name])


STANDARD = _preset("standard")


@lru_cache(maxsize=64)
def written_house(changes: str) -> HouseRules:
    """The rules back again from what `changes()` wrote."""
    return HouseRules(**json.loads(changes))


def given_house(house: HouseRules | None) -> HouseRules:
    """What a caller's `house=` means."""
    if not isinstance(house, HouseRules | None):
        raise ValueError(f'house must be HouseRules, like HouseRules.preset("ez"), not {house!r}.')
    return house or STANDARD
