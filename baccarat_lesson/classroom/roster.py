"""A teacher's class list: whose row each hand-in belongs to, and the list with marks added."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_WHO = "(student|learner|pupil|participant|candidate)"
_HEADINGS = {
    "first": "first|(first|given|fore|vor)names?|prenom",
    "last": "last|(last|family|sur|nach)name|nomdefamille|apellidos?",
    "name": f"(full|display)?names?|nameof{_WHO}|nom(bre)?"
    "|last(name)?first(name)?|first(name)?(last|sur)name",
    "who": _WHO,
    "id": f"(sis|user|sisuser|sislogin|login|net)?id(number|no)?|{_WHO}(number|no)|username|login",
    "email": "(school|university)?e?mail(address?e?)?",
}
_PLAIN = str.maketrans("øłđðı", "olddi", "'’`") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
_CANVAS_IGNORES = re.compile("(Current|Final|Override) (Score|Points|Grade)")


class Person(NamedTuple):
    name: str
    id: str = ""
    email: str = ""


class Matching(NamedTuple):
    """`rows` and `unmatched` are keyed by place among the hand-ins; rows index `Roster.people`."""

    rows: dict[int, int]
    missing: list[str]
    unmatched: dict[int, str]
    # Matched, but worth a look.
    remarks: dict[int, str]


def _unwrapped(cell: str) -> str:
    """Without the ="..." or the apostrophe that stops a spreadsheet from reading it as a sum."""
    return re.sub(r"""^="(.*)"$|^'(?=[-=+@\d])""", r"\1", cell.strip())


def name_words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKD", _unwrapped(text).casefold()).translate(_PLAIN)
    unaccented = re.sub("[\u0300-\u036f\u200b-\u200f\ufeff]", "", text)
    return re.findall(r"[^-\u2010-\u2014\s,.]+", unaccented)


def _kind(heading: str) -> str:
    text = re.sub(r"\([^()]*\)|[\W_]", "", "".join(name_words(heading.replace("#", "no"))))
    for kind, spellings in _HEADINGS.items():
        if re.fullmatch(f"({_WHO}s?|legal|preferred)?({spellings})s?", text):
            return kind
    return ""


def _full_name(first: list[str], name: list[str], last: list[str]) -> str:
    """Beside "Surname", a column headed "Name" may hold the whole name or only the rest of it."""
    joined = " ".join(first[:1] + ([] if first and last else name[:1]) + last[:1])
    return name[0] if name and set(name_words(name[0])) == set(name_words(joined)) else joined


def _keys(name: str, *codes: str) -> tuple[set[str], ...]:
    """IDs, emails and the name: strongest first. An email counts as one wherever it was typed."""
    typed = {
        "".join(unicodedata.normalize("NFKC", _unwrapped(c)).casefold().split()) for c in codes
    }
    emails = {code for code in typed if "@" in code}
    # Excel turns 00123 into 123 or 123.0, and a long ID into 1.2E+11, which identifies nobody.
    usable = (c for c in typed - emails if not re.fullmatch(r"-*|n/?a|none|\d[.,]\d+e\+\d+", c))
    ids = {re.sub(r"^0+(?=\d)|[.,]00?$|,", "", code) for code in usable}
    return ids, emails, {" ".join(sorted(name_words(name)))} - {""}


class Roster:
    """A Canvas or Moodle export, or a teacher's own table. ValueError says why one is unusable."""

    def __init__(self, filename: str, content: bytes) -> None:
        from .spreadsheets import read_table  # Its libraries take longer to load than most grading.

        self.people: list[Person] = []
        self._numbers: list[int] = []
        self._points_rows: list[int] = []
        self._known_ids: list[set[str]] = []
        self._indexes: list[dict[str, set[int]]] = [defaultdict(set) for _ in range(3)]
        self._by_word: dict[str, set[int]] = defaultdict(set)
        try:
            if content.lstrip().startswith(b"{"):
                raise ValueError("It is a hand-in or a notebook, not a class list.")
            self._table = read_table(content, _kind)
            self._read()
        except ValueError as error:
            raise ValueError(f"The roster {filename} cannot be used. {error}") from error
        self.suffix = ".xlsx" if self._table.source else ".csv"

    def _read(self) -> None:
        table = self._table
        kinds = list(map(_kind, table.headings))
        if table.fault or not any(kinds):
            raise ValueError(table.fault or "It needs a column headed Name, ID or Email.")
        titles = [heading.strip().casefold() for heading in table.headings]
        self._canvas = {"id", "sis login id"} <= set(titles)
        if self._canvas:  # Learners never see Canvas's own ID, so theirs cannot contradict it.
            kinds[titles.index("id")] = "internal"
        for number, row in table.rows.items():
            if not table.source and "".join(row[len(kinds) :]).strip():
                raise ValueError(f"Row {number} has more cells than there are headings.")
            cells: dict[str, list[str]] = defaultdict(list)
            for kind, cell in zip(kinds, map(_unwrapped, row), strict=False):
                cells[kind] += filter(None, [cell])
            name = _full_name(cells["first"], cells["name"] + cells["who"], cells["last"])
            keys = _keys(name, *cells["id"], *cells["internal"], *cells["email"])
            test_student = (self._canvas or self._points_rows) and keys[2] == {"student test"}
            summary = keys[2] & {"average", "mean", "median", "total"} and not keys[0] | keys[1]
            if keys[2] == {"points possible"}:
                self._points_rows.append(number)
            elif any(keys) and row != table.headings and not (test_student or summary):
                for word in name_words(name):
                    self._by_word[word].add(len(self.people))
                for index, values in zip(self._indexes, keys, strict=True):
                    for value in values:
                        index[value].add(len(self.people))
                self.people.append(Person(name, *("".join(cells[k][:1]) for k in ("id", "email"))))
                self._numbers.append(number)
                self._known_ids.append(_keys("", *cells["id"])[0])
        if not self.people:
            raise ValueError("It has headings, but nobody is listed under them.")

    def _called(self, row: int) -> str:
        return next(filter(None, self.people[row]), f"Row {self._numbers[row]}")

    def _shown(self, rows: set[int]) -> str:
        some = [f"{self._called(r)} (row {self._numbers[r]})" for r in sorted(islice(rows, 4))]
        return " or ".join(some + ([f"{len(rows) - 4} more"] if len(rows) > 4 else []))

    def _alike(self, person: Person) -> set[int]:
        """The rows that share this name's rarest word."""
        sharing = (self._by_word.get(word) for word in name_words(person.name))
        return min(filter(None, sharing), key=len, default=set())

    def _unlike(self, person: Person, row: int) -> bool:
        listed = set(name_words(self.people[row].name))
        return bool(listed) and listed.isdisjoint(name_words(person.name))

    def _find(self, person: Person) -> tuple[int, int]:
        """The strength of the best key (0 is an ID) and the row, or LookupError to say why not."""
        keys = _keys(*person)
        found = ((n, self._indexes[n].get(key)) for n in range(3) for key in sorted(keys[n]))
        hits = [(strength, rows) for strength, rows in found if rows]
        if not hits:
            sheet = f", of which only the sheet “{self._table.part}” was read"
            alike = self._alike(person)
            perhaps = f" Perhaps {self._shown(alike)}?" if alike else ""
            raise LookupError(f"Not on the roster{sheet if self._table.source else ''}.{perhaps}")
        strength, rows = hits[0]
        for other, more in hits[1:]:
            if rows.isdisjoint(more):
                one, two = (("ID", "email", "name")[n] for n in (strength, other))
                fits = f"the {one} fits {self._shown(rows)}, but the {two} fits {self._shown(more)}"
                raise LookupError(f"Ambiguous: {fits}.")
            rows = rows & more
        if len(rows) > 1:
            raise LookupError(f"Ambiguous: this could be {self._shown(rows)}.")
        (row,) = rows
        if strength == 2 and keys[0] and self._known_ids[row]:
            ids = f"whose ID is {self.people[row].id}, not {person.id}"
            raise LookupError(f"Ambiguous: the name fits {self._shown(rows)}, {ids}.")
        if self._unlike(person, row) and (alike := self._alike(person)):
            like = f"the name is more like {self._shown(alike)}"
            raise LookupError(f"Ambiguous: the ID or email fits {self._shown(rows)}, but {like}.")
        return strength, row

    def match(self, people: Sequence[Person]) -> Matching:
        """Match on ID, then email, then name. Whatever is in doubt is left unmatched."""
        rows, unmatched, remarks, claims = {}, {}, {}, defaultdict(list)
        for place, person in enumerate(people):
            try:
                strength, row = self._find(person)
                claims[row].append((strength, place))
            except LookupError as why:
                unmatched[place] = str(why)
        for row, rivals in claims.items():
            (strength, best), *others = sorted(rivals)
            if not others or strength < others[0][0]:
                rows[best] = row
                if others:
                    remarks[best] = f"Another hand-in also fits {self._shown({row})}."
                elif self._unlike(people[best], row):
                    remarks[best] = f"Matched to {self._shown({row})}, whose name is different."
            for _, place in rivals:
                if place not in rows:
                    rival = people[others[0][1] if place == best else best]
                    whose = f"another hand-in, from {', '.join(filter(None, rival))}"
                    unmatched[place] = f"Ambiguous: {self._shown({row})} also fits {whose}."
        missing = sorted(set(range(len(self.people))) - set(rows.values()))
        names = list(map(self._called, missing))
        return Matching(rows, names, dict(sorted(unmatched.items())), remarks)

    def filled(
        self, matching: Matching, column: str, marks: Sequence[float], out_of: float
    ) -> bytes:
        """The roster with `marks` in `column`. A row with no hand-in keeps whatever it had."""
        dropped = (self._canvas or self._points_rows) and _CANVAS_IGNORES.search(column)
        if _kind(column) or not column.strip() or dropped:
            raise ValueError(f'Marks headed "{column}" would not import. Choose another heading.')
        # After an import, Canvas exports "Baccarat (123)" and Moodle "Quiz: Baccarat (Real)".
        title = re.escape(column.strip())
        ours = re.compile(rf"{title}( \(\d+\))?|(.+: )?{title} \(Real\)", re.IGNORECASE)
        headings = map(_unwrapped, self._table.headings)
        places = [place for place, heading in enumerate(headings) if ours.fullmatch(heading)]
        if len(places) > 1:
            raise ValueError(f'The roster has {len(places)} columns headed "{column}". Keep one.')
        cells: dict[int, str | float] = {} if places else {min(self._table.rows): column}
        # A column that is already out of something else stays so: other marks may be in it.
        points = out_of
        with suppress(IndexError, ValueError):
            stated = self._table.rows[self._points_rows[0]][places[0]]
            points = float(stated.replace(",", ".")) or out_of
        cells |= dict.fromkeys(self._points_rows, points)
        for place, row in matching.rows.items():
            cells[self._numbers[row]] = round(marks[place] * (points / out_of), 2)
        return self._table.with_column(places[0] if places else None, cells)
