import io
import re
from collections import Counter

import pytest
from pypdf import PdfReader

from baccarat_lesson import HouseRules, Projector, Table
from baccarat_lesson.classroom.worksheets import papers, versions
from baccarat_lesson.cli import main
from baccarat_lesson.game.house import STANDARD
from baccarat_lesson.teach.skills import SKILLS


def test_versions_differ_in_cards_but_not_in_what_they_test():
    made = versions(["tableau"], 30, 12, 5, STANDARD)
    assert len({tuple(q.cards for q in paper) for paper in made}) == 30
    assert len({frozenset(Counter(q.cell for q in paper).items()) for paper in made}) == 1
    assert len({tuple(q.answer for q in paper) for paper in made}) > 20
    assert versions(["tableau"], 31, 12, 5, STANDARD)[:30] == made


def test_the_key_belongs_to_its_paper():
    files = papers(["scoring"], 3, 12, 1, STANDARD)
    sheets = files["papers.html"].decode().split("Baccarat: set 1, version ")[1:]
    keys = files["keys.html"].decode().split("Key to set 1, version ")[1:]
    for sheet, key in zip(sheets, keys, strict=True):
        hands = [re.findall(r'face">(\w+)<', q) for q in sheet.split('"bl-question"')[1:]]
        totals = [sum({"A": 1}.get(r, int(r) if r.isdigit() else 0) for r in h) % 10 for h in hands]
        assert re.findall(r"<td>(?:Total|Worth) (\d)\.", key) == list(map(str, totals))


def test_papers_follow_the_house():
    files = papers(["commission"], 1, 6, 1, HouseRules(commission_percent=4, pays={"tie": 9}))
    assert b"4 times that" in files["keys.html"] and b"tenth" not in files["keys.html"]
    assert b"less 4%" in files["rules-card.html"] and b"9 to 1" in files["rules-card.html"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_they_print_on_whole_pages(browser, tmp_path, paper):
    assert main(["worksheet", "--seats", "3", "--out", str(tmp_path), "--seed", "1"]) == 0
    page = browser.new_page()

    def printed(content):
        page.set_content(content.decode())
        return [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]

    for name in ("rules-card", "pocket-tableau"):
        assert len(printed((tmp_path / f"{name}.html").read_bytes())) == 1
    assert len(printed((tmp_path / "papers.html").read_bytes())) == 3
    for skill in SKILLS:
        pages = printed(papers([skill], 2, 12, 1, STANDARD)["papers.html"])
        assert all("Baccarat: set" in text for text in pages) and len(pages) <= 4, skill
    page.close()


def test_an_unknown_skill_is_refused_with_the_list(tmp_path, capsys):
    assert main(["worksheet", "--skills", "tablo", "--out", str(tmp_path)]) == 2
    assert "scoring, naturals" in capsys.readouterr().err


def test_the_projector_holds_the_answer_back_and_records_nothing(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    view = Projector("winner", seed=1)
    why = view.question.explanation
    assert why not in view.frame["html"] and "total" not in view.frame["html"]
    view.act("next")
    assert why in view.frame["html"] and not view.record.answers
    table = Table("2 K 3 3 K 5", chart=False, large=True)
    for _ in range(4):
        table.act("next")
    assert "total" not in table.frame["html"]
    table.act("next")
    assert "total 5" in table.frame["html"]


@pytest.mark.parametrize("count", [2, 6, 12])
def test_a_tableau_paper_has_as_many_draws_as_stands(count):
    for seed in range(30):
        [paper] = versions(["tableau"], 1, count, seed, STANDARD)
        assert [question.answer for question in paper].count("draw") == count // 2
