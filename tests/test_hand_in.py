"""Getting work out of a course folder: by command, by button, or straight from its records."""

from baccarat_lesson import Gradebook, HandIn
from baccarat_lesson.classroom import handin
from baccarat_lesson.cli import main
from baccarat_lesson.course import enrol
from tests.simulated import study


def test_the_hand_in_command(course, tmp_path, capsys):
    def hand_in(name, *more):
        options = [
            "--name",
            name,
            "--out",
            str(tmp_path / "mine.json"),
            "--dir",
            str(course.folder),
        ]
        return main(["hand-in", *options, *more]), "".join(capsys.readouterr())

    assert "no work" in hand_in("Ana")[1]
    study(enrol(course, "Ana").record_path, 1, "1")
    code, said = hand_in("Ana Silva", "--id", "42")
    assert code == 0 and "record of Ana" in said and "best answer or code: 6" in said
    assert hand_in("Ana Silva")[0] == 0
    study(enrol(course, "Ben").record_path, 1, "2")
    assert "--learner and one of: Ana, Ben" in hand_in("Ana Silva")[1]
    assert "not an earlier hand-in of yours" in hand_in("ben")[1]
    assert handin.read((tmp_path / "mine.json").read_bytes()).name == "Ana Silva"


def test_a_trainer_grades_the_records_on_this_computer(course, monkeypatch):
    monkeypatch.chdir(course.folder / "notebooks")
    study(enrol(course, "Ana").record_path, 1, "12")
    enrol(course, "Ben").record_path.write_bytes(b"not a record" * 100)
    view = Gradebook()
    view.act("source", "local")
    assert [(e.person.name, e.total) for e in view.graded.learners] == [("Ana", 40)]
    assert "their record is damaged" in view.frame["html"]
    view.act("lesson", "5")
    assert view.graded.learners[0].total == 50


def test_the_button_needs_a_name(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    (view := HandIn()).act("hand_in")
    assert "needs your name" in view.problem
