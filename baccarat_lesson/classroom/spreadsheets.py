"""Tables in CSV and xlsx files: reading one, and giving it back with a column filled in."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from io import BytesIO, StringIO
from itertools import islice
from warnings import catch_warnings
from zipfile import ZipFile

from bs4 import UnicodeDammit
from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from .saving import csv_bytes

MAX_BYTES, MAX_UNPACKED, MAX_ROWS, MAX_CELLS = 5_000_000, 20_000_000, 20_000, 1_000_000
EXCELS_LAST_ROW = 2**20
TOO_BIG = (
    "It is too big: the limits are 5 MB, 20 MB once unpacked, 20,000 rows and a million cells."
)
SAVE_AGAIN = "Save it again as CSV UTF-8 or as an Excel workbook (.xlsx)."
DAMAGED = f"It is damaged, or is not a class list in CSV or .xlsx. {SAVE_AGAIN}"
_SPANS = re.compile(rb'(?:mergeCell|hyperlink) [^>]{0,200}ref="(\w+:\w+)"')


@contextmanager
def _workbook_errors() -> Iterator[None]:
    try:
        with catch_warnings(action="ignore"):
            yield
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise ValueError(TOO_BIG if error.args == (TOO_BIG,) else DAMAGED) from error


class Table:
    """The rows that are not empty, as text, under the numbers that a spreadsheet shows."""

    def __init__(self, rows: Iterable[Iterable[object]], source: bytes, part: str) -> None:
        """`source` is the workbook and `part` its sheet; for CSV, nothing and the delimiter."""
        self.source, self.part = source, part
        self.rows: dict[int, list[str]] = {}
        self.headings: list[str] = []
        self.width, self.fault, number = 0, "", 0
        try:
            for number, row in enumerate(rows, 1):
                cells = ["" if cell is None else str(cell) for cell in row]
                self.width = max(self.width, len(cells))
                if any(map(str.strip, cells)):
                    self.rows[number] = cells
                count = len(self.rows)
                if count > MAX_ROWS or count * self.width > MAX_CELLS or number > EXCELS_LAST_ROW:
                    raise ValueError(TOO_BIG)
        except csv.Error:  # Usual with the wrong delimiter, so the caller decides if it matters.
            self.fault = f"Row {number + 1} is damaged: look for a stray quotation mark."

    def with_column(self, place: int | None, cells: Mapping[int, str | float]) -> bytes:
        """The file with `cells`, by row number, in the column at `place` or else in a new one."""
        return self._xlsx(place, cells) if self.source else self._csv(place, cells)

    def _csv(self, place: int | None, cells: Mapping[int, str | float]) -> bytes:
        # Semicolons mean decimal commas, where Excel takes 7.5 for a date, unless the file differs.
        delimiter = ";" if self.part == ";" else ","
        points = (re.fullmatch(r"\d+\.\d+", cell) for row in self.rows.values() for cell in row)
        point = "," if delimiter == ";" and not any(points) else "."
        width = max(map(len, self.rows.values())) + (place is None)
        rows = {number: row + [""] * (width - len(row)) for number, row in self.rows.items()}
        for number, value in cells.items():
            text = value if isinstance(value, str) else f"{value:.10g}".replace(".", point)
            rows[number][-1 if place is None else place] = text
        return csv_bytes(rows.values(), delimiter)

    def _xlsx(self, place: int | None, cells: Mapping[int, str | float]) -> bytes:
        with _workbook_errors():
            book = load_workbook(BytesIO(self.source), rich_text=True)
            sheet, saved = book[self.part], BytesIO()
            if place is None:
                place = max(i for row in self.rows.values() for i, x in enumerate(row, 1) if x)
                # A formula that shows nothing has still taken its column.
                while any(sheet.cell(number, place + 1).value is not None for number in self.rows):
                    place += 1
                heading, beside = (sheet.cell(min(cells), place + step) for step in (1, 0))
                heading._style = copy(beside._style)  # type: ignore[union-attr]
            for number, value in cells.items():
                sheet.cell(number, place + 1, value).data_type = "s" if type(value) is str else "n"
            book.save(saved)
        return saved.getvalue()


def _sheets(content: bytes) -> list[Table]:
    with _workbook_errors(), ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.filelist) > MAX_UNPACKED:
            raise ValueError(TOO_BIG)
        # Reading no more than a part's stated size exposes one that lies about it.
        xml = b"".join(archive.open(part).read(part.file_size) for part in archive.filelist)
        spans = [CellRange(span.decode()).size for span in _SPANS.findall(xml)]
        if sum(span["rows"] * span["columns"] for span in spans) > MAX_CELLS:
            raise ValueError(TOO_BIG)
        book = load_workbook(BytesIO(content), read_only=True, data_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs state a sheet's size wrongly.
        return [Table(sheet.values, content, sheet.title) for sheet in sheets]


def _delimited(content: bytes) -> list[Table]:
    read = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    if "\0" in text or not str(read.original_encoding).startswith(("utf", "windows-1252")):
        raise ValueError(DAMAGED)
    readers = (csv.reader(StringIO(text, newline=""), delimiter=d, strict=True) for d in ",\t;")
    return [Table(reader, b"", reader.dialect.delimiter) for reader in readers]


def read_table(content: bytes, is_heading: Callable[[str], object]) -> Table:
    """The sheet, or the choice of delimiter, with the most known headings, from their row down."""
    if len(content) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"It is an old .xls workbook, or has a password. {SAVE_AGAIN}")
    tables = _sheets(content) if content.startswith(b"PK\3\4") else _delimited(content)

    def merit(row: list[str]) -> tuple[int, int]:
        return sum(bool(is_heading(cell)) for cell in row), sum(map(bool, row))

    for table in tables:
        top = max(islice(table.rows, 30), key=lambda n: merit(table.rows[n]), default=0)
        table.headings = table.rows.get(top, [])
        table.rows = {number: row for number, row in table.rows.items() if number >= top}

    def fit(table: Table) -> tuple[int, ...]:
        known, filled = merit(table.headings)
        # With one column, the right delimiter is the one that leaves "Lee, Ann" whole.
        return (known,) if table.source else (known, table.width <= len(table.headings), filled)

    return max(tables, key=fit)
