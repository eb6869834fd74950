"""From simulated learners' records to hand-ins, a gradebook and a report."""

import csv
import io
import json
import re
import zipfile
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_lesson import HouseRules, Practice, Record, check, my_sample
from baccarat_lesson.classroom import handin, reports
from baccarat_lesson.classroom.assessing import Scheme
from baccarat_lesson.classroom.collecting import uploaded
from baccarat_lesson.classroom.grading import grade
from baccarat_lesson.cli import main
from baccarat_lesson.course import enrol
from baccarat_lesson.game.house import STANDARD
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from baccarat_lesson.teach.progress import Progress
from baccarat_lesson.teach.sitting import Sitting
from baccarat_lesson.teach.syllabus import EXERCISE_PAGES, skills_of
from tests.refresh import MASTERS
from tests.simulated import study


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Ana knows lessons 1 to 5, Ben has a wrong tableau, and Cy has done only lesson 1."""
    folder = tmp_path_factory.mktemp("records")
    ana = study(folder / "a", 1, programming=True)
    ana.note("solution", "1.3")
    ben = study(folder / "b", 2, rules=MISCONCEPTIONS["player's total"])
    return {
        "a.json": handin.write(ana, "Ana Núñez", "007"),
        "b.json": handin.write(ben, "Ben Okafor", "ben@example.org"),
        "c.json": handin.write(study(folder / "c", 3, "1"), "Cy Lee"),
    }


def graded(files, house=STANDARD, **scheme):
    return grade([uploaded(*file) for file in files.items()], Scheme(house, **scheme))


def edited(content, **changes):
    return json.dumps(json.loads(content) | changes).encode()


def rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def laid_out(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return str(folder)


def test_one_command_from_hand_ins_to_gradebook_roster_and_reports(files, tmp_path, capsys):
    roster = tmp_path / "class.csv"
    listed = (
        'Period 3;;\n\nName;ID;Email\n"NUNEZ, ANA";7;\nB. Okafor;;Ben@example.org\nDee Roy;9;\n'
    )
    roster.write_bytes(listed.encode("cp1252"))
    out = tmp_path / "in" / "out"
    command = [
        "grade",
        laid_out(files, tmp_path / "in"),
        "--roster",
        str(roster),
        "--out",
        str(out),
    ]
    assert main(command) == main(command) == 0
    ana, ben, cy, dee = rows((out / "gradebook.csv").read_bytes())
    assert (ana["ID"], ana["Total"], ana["Status"]) == ('="007"', "100.0", "graded")
    assert (ana["Solutions viewed"], ben["Solutions viewed"]) == ("yes: 1.3", "no")
    assert (ben["Lesson 3"], ben["Mastered: Banker's tableau"]) == ("100", "no")
    assert float(ben["Lesson 4"]) <= 50
    assert [cy[f"Lesson {n}"] for n in "12"] == ["100", "0"] and cy["Total"] == "20.0"
    assert "Not on the roster" in cy["Status"]
    assert (dee["Name"], dee["Total"], dee["Status"]) == ("Dee Roy", "", "no hand-in matched")
    filled = (out / "roster-with-marks.csv").read_text(encoding="utf-8-sig").splitlines()
    assert (filled[0], filled[1], filled[3]) == (
        "Name;ID;Email;Baccarat",
        "NUNEZ, ANA;7;;100",
        "Dee Roy;9;;",
    )

    report = unescape((out / "report.html").read_text(encoding="utf-8"))
    assert "They seem to use Player's total" in report.split("What to reteach")[2][:900]
    assert report.split("Misconceptions")[2].split("Who is stuck")[0].count("Ben Okafor") == 1
    assert "is shaky" not in reports.class_report(graded({"b": files["b.json"]}))
    assert "Ben Okafor" in report.split("Who is stuck")[2][:300]
    assert not re.search(r"<script|href=|https?://(?!www.w3.org)", report)
    pages = {p.name: p.read_text(encoding="utf-8") for p in (out / "feedback").iterdir()}
    assert len(pages) == 3
    for name, page in pages.items():
        assert [n for n in ("Núñez", "Okafor", "Lee") if n in page] == [name.split("-")[1]]
    assert "def play_coup" in pages["Ana-Núñez-007-feedback.html"]
    assert "Dee Roy" in capsys.readouterr().out


def test_the_teacher_chooses_what_counts(files):
    def totals(**scheme):
        return [each.total for each in graded(files, **scheme).learners]

    assert totals(lessons=("1",)) == [100, 100, 100]
    # Six of lesson 1's eight exercises, and its skill: half of 75, and half of 100.
    assert totals(lessons=("1",), programming=True) == [100, 87.5, 87.5]
    assert totals(lessons=("1", "7")) == [50, 50, 50]


def test_every_exercise_of_every_lesson_can_be_judged_again_as_data(tmp_path):
    record = study(tmp_path / "r", 1, EXERCISE_PAGES, programming=True)
    every = {"lessons": tuple(EXERCISE_PAGES), "programming": True}
    [work] = graded({"f": handin.write(record, "Ana")}, **every).learners
    assert (work.total, work.status, work.wrong) == (100, "graded", {})


def test_stored_verdicts_are_not_trusted(tmp_path):
    record = Record(tmp_path / "r")
    record.note("checked", "1.2", "passed", given="8", answers=["8"])
    record.note("checked", "1.3", "wrong", given="5", answers=["5"])
    record.note("checked", "1.7", "passed", given="raise SystemExit", answers=[])
    practice = Practice("scoring", record, 1)
    while not practice.mastered:
        practice.answer(practice.next().answer)
    content = json.loads(handin.write(record, "Ana"))
    assert "passed" not in str(content)
    for row in content["answers"]:
        row[7] = "10+"
    [work] = graded({"f": json.dumps(content).encode()}).learners
    assert list(map(work.passed, ("1.2", "1.3", "1.7"))) == [False, True, False]
    assert not work.mastered("scoring")


def test_an_exercise_once_passed_stays_passed(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    record, files = Record(course.record_path), {}
    for typed in ("15", "5", "15"):
        check("1.3", typed)
        files[f"{len(files)}"] = handin.write(record, "Ana")
    assert graded(files).learners[0].passed("1.3") and graded({"f": files["2"]}).learners[0].passed(
        "1.3"
    )
    assert Progress(record).checked == {"1.3": "passed"}


def test_slips_in_later_practice_cost_no_mark(tmp_path):
    record = study(tmp_path / "r", 1, "1")
    practice = Practice("scoring", record, 1)
    for _ in range(20):
        practice.next()
        practice.answer("10+")
    assert graded({"f": handin.write(record, "Ana")}, lessons=("1",)).learners[0].total == 100


def test_work_is_judged_by_the_teachers_house_and_flagged(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    (course.folder / "house.toml").write_text("commission_percent = 4", encoding="utf-8")
    assert check("6.2", "96").status == check("1.2", "7").status == "passed"
    files = {"f": handin.write(Record(course.record_path), "Ana")}
    [same], [other] = (graded(files, h).learners for h in (course.house.but(name="X"), STANDARD))
    assert same.passed("6.2") and same.status == "graded"
    assert not other.passed("6.2") and other.passed("1.2") and "other house rules" in other.status


def test_a_shared_sample_is_flagged_and_each_is_marked_on_their_own(course, monkeypatch):
    files = {}
    for name, sample in (("Ana", "Ana"), ("Ben", " ANA"), ("Cy", "Cy")):
        monkeypatch.chdir((learner := enrol(course, name)).folder)
        assert check("7.1", my_sample(sample).wins["banker"] / 500).status == "passed"
        files[name] = handin.write(Record(learner.record_path), name)
    my_sample("")
    found = [(e.passed("7.1"), "sample “ana”" in e.status) for e in graded(files).learners]
    assert found == [(True, True), (True, True), (True, False)]


def test_a_slip_in_an_exercise_is_not_retaught_once_its_skill_is_mastered(tmp_path):
    holders = []
    for lessons in ("2", "1"):
        record = Record(tmp_path / lessons)
        record.note("checked", "1.3", "wrong", given="15", answers=["15"])
        practice = Practice(skills_of(lessons)[0], record, 1)
        while not practice.mastered:
            practice.answer(practice.next().answer)
        holders.append([wrong.name for wrong in graded({"f": handin.write(record, "A")}).holders])
    assert holders == [["tens kept"], []]


def test_an_audition_is_judged_again(tmp_path):
    record = Record(tmp_path / "r")
    sitting = Sitting.begin(record, "short", HouseRules(pass_marks={"draws": 50}), "Ana", 1)
    while not sitting.over:
        sitting.answer("tie" if sitting.question.cell == (3, 8) else sitting.question.answer)
    result = graded({"f": handin.write(record, "Ana")})
    assert sitting.passed and not result.learners[0].auditions[0].passed
    assert rows(result.gradebook())[0]["Audition"] == "not passed"
    assert "Draws and calls" in reports.class_report(result)


def test_an_audition_sat_by_someone_else_on_a_shared_record_is_not_credited(tmp_path):
    record = Record(tmp_path / "r")
    Sitting.begin(record, "short", STANDARD, "Ann", 1).give_up()
    bob = Sitting.begin(record, "short", STANDARD, "Bob", 1)
    while not bob.over:
        bob.answer(bob.question.answer)
    result = graded({"f": handin.write(record, "Ann Lee")})
    assert rows(result.gradebook())[0]["Audition"] == "not passed"
    assert "Bob" not in reports.feedback(result.learners[0])
    assert "Bob" in reports.class_report(result).split("Auditions")[2]


@pytest.mark.parametrize(
    "spoiled", [{"asked": [["burn", 5]]}, {"house": "[" * 10**5}, {"seed": ...}]
)
def test_a_spoiled_audition_stops_nothing(small, spoiled):
    content = json.loads(small)
    [event] = (each for each in content["events"] if each[1] == "audition")
    detail = event[4] | spoiled
    event[4] = {key: value for key, value in detail.items() if value is not ...}
    assert (
        "audition could not be read"
        in graded({"f": json.dumps(content).encode()}).learners[0].status
    )


def test_who_counts_once_and_who_stays_two(files):
    ana, cy = files["a.json"], files["c.json"]

    def people(*contents):
        found = graded(dict(zip("xyz", contents, strict=False))).learners
        return [(each.person.name, each.total, "same record" in each.status) for each in found]

    emptied = edited(ana, answers=[], events=[], made=2e9, name="Ana N. Núñez")
    assert len(people(ana, edited(ana, id="ana@example.org"))) == 1
    assert people(ana, ana, emptied) == [("Ana N. Núñez", 100, False)]
    assert people(ana, edited(cy, name="Ana Núñez")) == [
        ("Ana Núñez", 20, False),
        ("Ana Núñez", 100, False),
    ]
    assert [total for _, total, _ in people(ana, edited(cy, name="NUNEZ, Ana", id="007"))] == [100]
    assert people(ana, edited(ana, name="Ana Reis", id="")) == [
        ("Ana Núñez", 100, True),
        ("Ana Reis", 100, True),
    ]


def test_bad_files_are_listed_and_the_rest_are_graded(files, tmp_path):
    ana = files["a.json"]
    bad = {
        "cut.json": (ana[:5000], "cut short"),
        "empty.json": (b"", "empty"),
        "photo.json": (b"\x89PNG\r\n", "not a hand-in"),
        "list.json": (b"[1]", "not a hand-in"),
        "work.json": (MASTERS[0].read_bytes(), "is a notebook"),
        "deep.json": (b"[" * 200_000, "nested"),
        "huge.json": (b" " * 30_000_001, "over the limit"),
        "newer.json": (edited(ana, format=2), "newer release"),
        "edited.json": (edited(ana, answers=[[1, 2]]), "answers[0]"),
        "nameless.json": (edited(ana, name=" "), "$.name"),
    }
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (content, _) in bad.items():
            archive.writestr(f"../{name}", content)
        archive.writestr("Ana_123_assignsubmission_file/no ending", ana)
        archive.writestr("__MACOSX/._ana", b"\0")
    assert main(["grade", str(tmp_path / "all.zip"), "--out", str(tmp_path / "out")]) == 0
    first, *rest = rows((tmp_path / "out" / "gradebook.csv").read_bytes())
    assert first["Total"] == "100.0" and len(rest) == len(bad)
    for row, (name, (_, cause)) in zip(rest, bad.items(), strict=True):
        assert row["Files"].endswith(name) and cause in row["Status"]


@pytest.mark.parametrize("name", ["=1+1", "<b>Ana", "@SUM(A1)", "../../x", "CON"])
def test_a_name_stays_text(files, name):
    content = json.loads(files["c.json"]) | {"name": name, "id": name}
    content["events"][0][4] = {"given": "<img src=x>", "answers": ["<img src=x>"] * 4}
    made = reports.everything(graded({name: json.dumps(content).encode()}))
    [row] = rows(made.pop("gradebook.csv"))
    assert {row[key].removeprefix("'") for key in ("Name", "ID", "Files")} == {name}
    assert row["Name"][0] not in "=@"
    for path, page in made.items():
        assert re.fullmatch(r"report.html|feedback/[\w-]+\.html", path)
        assert b"<b>Ana" not in page and b"<img src=x>" not in page


junk = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8)
    | st.sampled_from(["audition", "7.1", "seat", "K / | bets=1", "| results=; next=B", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)  # fmt: skip


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    record = study(tmp_path_factory.mktemp("small") / "r", 1, ["7", "11"])
    Sitting.begin(record, "short", STANDARD, "Ana", 1).answer("3")
    content = json.loads(handin.write(record, "Ana"))
    return json.dumps(content | {"answers": content["answers"][-4:]})


@settings(max_examples=250)
@given(data=st.data())
def test_any_edit_to_a_hand_in_is_graded_or_listed(small, data):
    holder = content = json.loads(small)
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if type(holder) is dict else range(len(holder)))
        )
        if (
            not isinstance(holder[key], list | dict)
            or not holder[key]
            or not data.draw(st.integers(0, 9))
        ):
            break
        holder = holder[key]
    holder[key] = data.draw(junk)
    result = graded({"f": json.dumps(content).encode()})
    assert len(result.learners) + len(result.refused) == 1 and reports.everything(result)


def test_grade_never_overwrites_what_it_did_not_write(files, tmp_path, capsys):
    out = tmp_path / "out"
    command = ["grade", laid_out(files, tmp_path / "in"), "--out", str(out)]
    assert main(command) == 0
    (tmp_path / "in" / "c.json").unlink()
    (out / "notes.txt").write_text("mine", encoding="utf-8")
    assert main(command) == 0
    assert len(list((out / "feedback").iterdir())) == 2 and (out / "notes.txt").exists()
    (out / "gradebook.csv").write_text("my own edits", encoding="utf-8")
    assert main(command) == 2
    assert "gradebook.csv is not as grade left it" in capsys.readouterr().err
    assert (out / "gradebook.csv").read_text(encoding="utf-8") == "my own edits"
