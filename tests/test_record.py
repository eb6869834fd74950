import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baccarat_lesson import HouseRules, Practice, Record, RecordError
from baccarat_lesson.classroom import handin
from baccarat_lesson.draw.progress import heat_map, lessons
from baccarat_lesson.teach.progress import Progress
from baccarat_lesson.teach.questions import Question
from baccarat_lesson.teach.sitting import Sitting
from tests.simulated import study

ANSWERING = """
import sys
from baccarat_lesson import Practice, Record
practice = Practice("tableau", Record(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    question = practice.next()
    practice.answer("draw")
    print(ascii(question.cards), flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "record.sqlite"


def answering(path, count):
    command = [sys.executable, "-c", ANSWERING, str(path), str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def answer_once(record):
    practice = Practice("tableau", record)
    return practice.answer(practice.next().answer)


def test_a_question_is_stored_as_asked(path):
    practice = Practice("tableau", record=Record(path), seed=1)
    question = practice.next()
    practice.answer("Draws", seconds=1.4, help="hint")
    [stored] = Record(path).answers
    assert Question.about(stored.kind, stored.cards) == question
    assert (stored.given, stored.seconds, stored.help) == ("draw", 1.4, "hint")
    assert stored.rules == "punto banco"
    assert Record(path).learner_id == practice.record.learner_id
    assert Record(path).learner_id != Record(path.with_name("other")).learner_id


def test_without_a_record_nothing_is_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert answer_once(None).correct
    assert list(tmp_path.iterdir()) == []


def test_no_shown_answer_is_lost_among_several_writers_or_by_a_kill(path):
    steady, doomed = [answering(path, 40) for _ in range(3)], answering(path, 10**6)
    shown = [doomed.stdout.readline().strip() for _ in range(20)]
    doomed.kill()
    for process in [*steady, doomed]:
        shown += process.communicate()[0].splitlines()
    assert len(shown) >= 140
    assert set(shown) <= {ascii(answer.cards) for answer in Record(path).answers}


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda path: path.write_bytes(b"not a database " * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(28672, b"\xff")), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a record"),
        (lambda path: run_sql(path, "DROP TABLE answers"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer release"),
    ],
)
def test_a_damaged_or_newer_file_is_left_untouched(path, spoil, says):
    answer_once(Record(path))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(RecordError, match=f"{says}.*left untouched"):
        Practice("tableau", Record(path))
    assert path.read_bytes() == before


def test_one_unreadable_row_does_not_lock_a_learner_out(path):
    answer_once(Record(path))
    run_sql(path, "UPDATE answers SET cards = 'X'")
    assert answer_once(Record(path)).correct


def test_damage_in_the_middle_of_practice_does_not_stop_it(path):
    practice = Practice("tableau", record := Record(path))
    practice.answer(practice.next().answer)
    path.write_bytes(b"overwritten " * 99)
    assert practice.answer(practice.next().answer).correct
    assert "damaged" in record.trouble
    assert path.read_bytes() == b"overwritten " * 99


@pytest.mark.parametrize("limit", ["PRAGMA query_only = ON", "PRAGMA max_page_count = 1"])
def test_a_read_only_or_full_disk_is_reported_and_answers_go_in_later(path, limit, monkeypatch):
    practice, connect = Practice("tableau", record := Record(path), seed=1), sqlite3.connect

    def limited(*arguments, **options):
        file = connect(*arguments, **options)
        file.execute(limit)
        return file

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        for _ in range(120):
            practice.answer(practice.next().answer)
    assert "not being saved" in record.trouble
    assert practice.mastered
    practice.answer(practice.next().answer)
    practice.next()
    assert (record.trouble, len(record.answers)) == ("", 121)
    assert practice.standings["tableau"].asked == 121


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    record = Record(tmp_path / "file" / "record.sqlite")
    assert answer_once(record).correct
    assert "not being saved" in record.trouble


def test_erasing_leaves_no_trace(path):
    cards = answer_once(record := Record(path)).question.cards
    record.erase()
    assert record.answers == []
    assert cards.encode() not in path.read_bytes()


@pytest.fixture(scope="module")
def whole_record(tmp_path_factory):
    record = study(tmp_path_factory.mktemp("whole") / "record", 1, ["1", "10"])
    Sitting.begin(record, "short", HouseRules(), "Ana", 1).answer("3")
    return record.path


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(1, 30))
def test_any_damage_is_worked_around_or_named(whole_record, random, flips):
    damaged = bytearray(whole_record.read_bytes())
    written = [place for place, byte in enumerate(damaged) if byte]
    for place in random.sample(written, flips):
        damaged[place] = random.choice([random.randrange(256), random.randrange(48, 123)])
    with TemporaryDirectory() as scratch:
        (path := Path(scratch) / "record").write_bytes(damaged)
        try:
            record = Record(path)
        except RecordError as error:
            assert "left untouched" in str(error) and path.read_bytes() == damaged
            return
        progress = Progress(record)
        assert progress.advice and lessons(progress) and heat_map(progress.cells)
        assert all(tally.asked for tally in progress.days.values())
        practice = Practice("mix", record, 1)
        assert practice.answer(practice.next().answer).correct
        try:
            handin.read(handin.write(record, "Ana"))
        except (ValueError, RecordError) as error:
            assert "damaged" in str(error) or "cannot be read" in str(error)
