"""Rosters as Canvas, Moodle, Excel and teachers write them. Every name here is made up."""

import csv
import sys
import time
from io import BytesIO, StringIO
from itertools import combinations
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from baccarat_lesson.classroom.roster import Person, Roster
from baccarat_lesson.classroom.saving import csv_bytes

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (77),Current Score,Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,(read only),(read only)
"García, José",11,00123,jgarcia,A,9.00,90.00,90.00
"Müller, Françoise",12,00456,fm@school.example,A,EX,,0.00
"Lee, Ann",13,,,B,-1.50,-15.00,-15.00
"Student, Test",14,,4f2a9c,A and B,,,0.00
"""
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Course total (Real)"
José,García,00123,,jg@school.example,56.00
Françoise,Müller,,,fm@school.example,-
"""
OWN = [
    ["Name", "Student ID", "E-mail"],
    ["García, José", "00123", "jg@school.example"],
    ["Françoise Müller", "456", "fm@school.example"],
    ["Søren O’Brien-Weiß", "", ""],
    ["Ann Lee", "s7", "ann1@school.example"],
    ["Ann Lee", "s8", "ann2@school.example"],
]


def text_of(rows, delimiter=","):
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def rows_of(content, delimiter=","):
    return list(csv.reader(StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def repacked(content, change):
    with ZipFile(BytesIO(content)) as old, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return file.getvalue()


def read(content):
    return Roster("class.csv", content.encode() if isinstance(content, str) else content)


def fill(content, marks, column="Baccarat"):
    roster = read(content)
    return roster.filled(roster.match(list(marks)), column, list(marks.values()), 20)


XLSX = saved(workbook(OWN))


@pytest.mark.parametrize(
    ("person", "row"),
    [
        (Person("Pepe", "123"), 0),
        (Person("Pepe", " 123.0 "), 0),
        (Person("Fran", "000456"), 1),
        (Person("Fran", "FM@School.example"), 1),
        (Person("Fran", "999", "fm@school.example"), 1),
        (Person("JOSE  GARCIA"), 0),
        (Person("Jose\u0301 Garci\u0301a", "jose@home.example"), 0),
        (Person("muller,francoise"), 1),
        (Person("O'Brien Weiss, Soren", "31"), 2),
        (Person("Ann Lee", "S8"), 4),
        (Person("Ann Lee", email="ann1@school.example"), 3),
    ],
)
def test_a_hand_in_finds_its_row(person, row):
    matching = read(text_of(OWN)).match([person])
    assert (matching.rows, matching.unmatched) == ({0: row}, {})
    assert matching.missing == [name for name, *_ in OWN[1 : row + 1] + OWN[row + 2 :]]


@pytest.mark.parametrize(
    ("person", "why"),
    [
        (Person("José"), "Not on the roster."),
        (Person(""), "Not on the roster."),
        (Person("Ann Lee"), "this could be Ann Lee (row 5) or Ann Lee (row 6)."),
        (Person("José García", "456"), "ID fits Françoise Müller (row 3), but the name fits Gar"),
        (Person("", "456", "jg@school.example"), "but the email fits García, José (row 2)"),
        (Person("José García", "124"), "García, José (row 2), whose ID is 00123, not 124."),
    ],
)
def test_doubt_is_reported_and_never_settled_by_guessing(person, why):
    matching = read(text_of(OWN)).match([person])
    assert matching.rows == {}
    assert why in matching.unmatched[0]


def test_of_two_claims_on_a_row_only_a_stronger_key_wins():
    roster = read(text_of(OWN))
    by_name, by_email, by_id = Person("Jose Garcia"), Person("J", OWN[1][2]), Person("Pepe", "123")
    assert roster.match([by_name, by_email]).rows == {1: 0}
    matching = roster.match([by_name, by_id, by_email])
    assert (matching.rows, list(matching.unmatched)) == ({1: 0}, [0, 2])
    tied = roster.match([by_id, Person("Jo", "123"), by_name])
    assert tied.rows == {}
    assert "from Jo, 123" in tied.unmatched[0] and "from Pepe, 123" in tied.unmatched[1]


def test_canvas_gets_its_own_table_back_with_points_possible():
    people = [Person("J", "123"), Person("F", "fm@school.example"), Person("Test Student")]
    roster = read(CANVAS)
    matching = roster.match(people)
    assert (matching.missing, list(matching.unmatched)) == (["Lee, Ann"], [2])
    rows = rows_of(roster.filled(matching, "Baccarat", [17.5, 0, 3], 20))
    assert [row[:-1] for row in rows] == rows_of(CANVAS.encode())
    assert [row[-1] for row in rows] == ["Baccarat", "", "20", "17.5", "0", "", ""]


def test_any_canvas_id_matches_and_its_internal_one_contradicts_nobody():
    people = [Person("J", "JGarcia"), Person("F", "12"), Person("Ann Lee", "789")]
    assert read(CANVAS).match(people).rows == {0: 0, 1: 1, 2: 2}
    split = "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\nLee,Ann,1,,A\n"
    rows = rows_of(fill(split + "Student,Test,2,,A\n", {people[2]: 5}))
    assert [row[-1] for row in rows] == ["Baccarat", "20", "5", ""]


@pytest.mark.parametrize("column", ["Baccarat Final Score", "Name", " "])
def test_a_heading_that_would_lose_marks_or_names_is_refused(column):
    with pytest.raises(ValueError, match="Choose another heading"):
        fill(CANVAS, {}, column)


def test_moodle_gets_its_own_table_back():
    rows = rows_of(fill(MOODLE, {Person("Müller, Françoise"): 12}))
    assert [row[:-1] for row in rows] == rows_of(MOODLE.encode())
    assert [row[-1] for row in rows] == ["Baccarat", "", "12"]


@pytest.mark.parametrize(
    "heading", ["Baccarat", "baccarat ", "Baccarat (901)", "Assignment: Baccarat (Real)"]
)
def test_our_column_is_updated_and_earlier_marks_survive(heading):
    before = f"Name,{heading},Baccarat essay\nAnn,1,a\nBo,2,b\nCy,,c\n"
    after = rows_of(fill(before, {Person("Ann"): 9}))
    assert after == rows_of(before.replace("1,a", "9,a").encode())


@pytest.mark.parametrize(
    "table",
    [
        "Surname,Name\nLee,Ann",
        "Given name,Family Name\nAnn,Lee",
        "Full name,Last name\nAnn Lee,Lee",
        "No.,Student's Name (Last first),Parent email\n1,Lee Ann,x@home.example",
        "Name\nLee, Ann",
        'Name\n"Lee, Ann"',
        "Students,\nName,Group\nAnn Lee,A\nName,Group",
        "Student #\n0042",
        'ID\n="0042"',
        "ID,Name\n1.23457E+11,Ann Lee",
    ],
)
def test_a_teachers_own_layout(table):
    assert read(table).match([Person("Ann Lee", "42")]) == ({0: 0}, [], {}, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", ["", "sep={}\n", "Statistics, period 2; spring\n\n{}\n"])
def test_an_untidy_file_gives_the_same_result(encoding, delimiter, above):
    text = above.format(delimiter) + text_of([*OWN[:3], [], ["", "", ""], *OWN[3:]], delimiter)
    filled = fill(text.encode(encoding), {Person("Francoise Muller"): 8})
    marks = ["Baccarat", "", "8", "", "", ""]
    expected = [[*row, mark] for row, mark in zip(OWN, marks, strict=True)]
    assert rows_of(filled, delimiter.replace("\t", ",")) == expected


def test_short_files_are_decoded_rightly():
    western = ["José", "Müller", "Françoise", "ÅSA ÖBERG", "Ñ", "É É", "Þórður", "Šimon", "Ãngela"]
    for encoding, names in [("cp1252", western), ("utf-8", [*western, "Иван", "李雷"])]:
        for few in [*combinations(names, 1), *combinations(names, 2)]:
            roster = read("\n".join(["Name", *few]).encode(encoding))
            assert roster.match([]).missing == list(few)


@pytest.mark.parametrize(("essay", "mark"), [("", "7,5"), ("9,00", "7,5"), ("9.00", "7.5")])
def test_marks_among_semicolons_use_the_files_decimal_sign(essay, mark):
    filled = fill(f"Name;Essay\nAnn;{essay}", {Person("Ann"): 7.5})
    assert rows_of(filled, ";")[1] == ["Ann", essay, mark]


def test_text_stays_text_in_csv():
    risky = ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", '="a"&"b"']
    safe = ["Zoë", "-", "-1.5", '="=1+1"', 'two\n"lines"']
    content = csv_bytes([risky, safe, [-2, 0.5, None]])
    assert content.startswith(b"\xef\xbb\xbf")
    assert rows_of(content) == [[f"'{cell}" for cell in risky], safe, ["-2", "0.5", ""]]
    once = fill("Name,ID\n=1+1,5", {Person("=1+1"): 1})
    assert rows_of(fill(once, {Person("=1+1"): 2}))[1] == ["'=1+1", "5", "2"]


def test_a_workbook_keeps_its_formatting_formulas_and_text():
    rows = [["Spring"], [], ["ID", "Name", "Twice"], [123.0, "Ann", "=A4*2", "=A4"], [7, "=1+1"]]
    book = workbook([*rows, [8, "Cy"]])
    sheet = book.active
    sheet["B5"].data_type = "s"
    sheet["A3"].font = sheet["D3"].font = Font(bold=True)
    sheet.column_dimensions["B"].width = 33
    sheet.merge_cells("A1:C1")
    book.active = book.create_sheet("Notes", 0)
    once = fill(saved(book), {Person("A", "00123"): 1, Person("=1+1"): 2}, "=Marks")
    assert read(once).suffix == ".xlsx"
    book = load_workbook(BytesIO(fill(once, {Person("Ann"): 7.5}, "=Marks")))
    sheet = book["Sheet"]
    assert book.sheetnames == ["Notes", "Sheet"]
    assert list(sheet.values)[2:] == [
        ("ID", "Name", "Twice", None, "=Marks"),
        (123, "Ann", "=A4*2", "=A4", 7.5),
        (7, "=1+1", None, None, 2),
        (8, "Cy", None, None, None),
    ]
    assert [sheet[cell].data_type for cell in ("B5", "E3", "C4", "E4")] == list("ssfn")
    assert sheet["A3"].font.b and sheet["E3"].font.b
    assert (sheet.column_dimensions["B"].width, str(sheet.merged_cells)) == (33, "A1:C1")


def test_of_like_sheets_the_one_left_open_is_used():
    book = workbook([["Name", "Essay"], ["Ann", 1]])
    book.active = book.create_sheet()
    book.active["B2"], book.active["B3"] = "Name", "Bo"
    assert read(saved(book)).people == [Person("Bo")]


MERGED = b'</sheetData><mergeCells><mergeCell ref="E1:XFD1048576"/></mergeCells>'
REFUSED = {
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "needs a column": b"",
    "headed Name, ID or Email": b"Colour,Size\nred,3",
    "nobody is listed": b"Name,ID\n",
    "Row 3 is damaged": b'Name,ID\nAnn,1\n"Bo,2\nCy,3',
    "Row 2 has more cells": b"Name,ID\nLee, Ann,1",
    "It is damaged": XLSX[:-40],
    "not a class list": b"\x89PNG\r\n\x1a\n\0\0\0\r",
    "as CSV UTF-8": "Name,ID\nÅsa Åberg,1".encode("mac_roman"),
    "5 MB": b"Name\n" + b"Ann\n" * 1_300_000,
    "20 MB once unpacked": repacked(XLSX, lambda xml: xml + b" " * 21_000_000),
    "20,000 rows": b"Name" + b"\nAnn" * 20_000,
    "the limits": repacked(XLSX, lambda xml: xml.replace(b'r="6"', b'r="999999999"')),
    "million cells": b"Name" + b"," * 5_000 + b"\nAnn" * 5_000,
    "too big": repacked(XLSX, lambda xml: xml.replace(b"</sheetData>", MERGED)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_is_refused_quickly_with_its_cause(cause):
    began = time.process_time()
    with pytest.raises(ValueError, match=f"^The roster class.csv cannot be used.*{cause}"):
        read(REFUSED[cause])
    assert time.process_time() - began < 5


def spliced(content):
    def splice(at, cut, new):
        return content[:at] + new + content[at + cut :]

    new = st.binary(max_size=6) | st.text('",;\t\r\n=<>/019AZ', max_size=6).map(str.encode)
    return st.builds(splice, st.integers(0, len(content)), st.integers(0, 9), new)


SHEET = ZipFile(BytesIO(XLSX)).read("xl/worksheets/sheet1.xml")


@settings(max_examples=400)
@given(
    st.binary()
    | st.one_of(map(spliced, [CANVAS.encode(), MOODLE.encode("utf-16"), XLSX]))
    | spliced(SHEET).map(lambda xml: repacked(XLSX, lambda _: xml)),
    st.builds(Person, st.text(), st.text()),
)
def test_any_bytes_give_a_result_or_a_value_error(content, person):
    try:
        assert fill(content, {Person("José García"): 1, person: 2})
    except ValueError as error:
        assert "roster" in str(error) or "damaged" in str(error)


@pytest.mark.parametrize("name", ["Learner {}", "Same Name"])
def test_matching_is_linear(name):
    def steps(size):
        people = [Person(name.format(n), str(n) if n % 2 else "") for n in range(size)]
        roster, count, tracer = read(text_of([OWN[0], *people])), 0, sys.gettrace()

        def trace(*_):
            nonlocal count
            count += 1
            return trace

        sys.settrace(trace)
        matching = roster.match(people)
        sys.settrace(tracer)
        assert len(matching.rows) == (size if "{}" in name else size // 2)
        return count

    assert steps(3000) < 11 * steps(300)


def test_a_mistyped_id_never_gives_a_mark_away_unremarked():
    roster = Roster(
        "r.csv", b"Name of student,ID\nKatherine Bell,1009\nRobert Stone,1010\nAverage,\n"
    )
    assert "more like Katherine Bell" in roster.match([Person("Kate Bell", "1010")]).unmatched[0]
    nickname = roster.match([Person("Bobby", "1010"), Person("Katherine", "none")])
    assert nickname.rows == {0: 1} and "name is different" in nickname.remarks[0]
    assert "Perhaps Katherine Bell (row 2)" in nickname.unmatched[1]
    assert nickname.missing == ["Katherine Bell"]


def test_a_canvas_column_keeps_its_points_possible():
    listed = b"Student,ID,SIS Login ID,Baccarat (77)\nPoints Possible,,,10\nAnn,1,a,\nBo,2,b,9.00\n"
    roster = Roster("r.csv", listed)
    filled = roster.filled(roster.match([Person("Ann")]), "Baccarat", [85], 100)
    marks = [float(line.split(",")[-1]) for line in filled.decode().splitlines()[1:]]
    assert marks == [10, 8.5, 9]
