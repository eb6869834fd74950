"""Accessibility: axe-core over every widget and report, and a lesson by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from baccarat_lesson import Record
from baccarat_lesson.classroom import reports, worksheets
from baccarat_lesson.classroom.assessing import Scheme
from baccarat_lesson.classroom.grading import grade, local_files
from baccarat_lesson.course import enrol
from baccarat_lesson.game.house import STANDARD
from baccarat_lesson.teach.misconceptions import MISCONCEPTIONS
from baccarat_lesson.teach.skills import SKILLS
from baccarat_lesson.teach.syllabus import PAGES
from tests import app, lab
from tests.simulated import study

AXE = lab.NODE / "axe-core" / "axe.min.js"
FINDINGS = """async (within) => (await axe.run(within)).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""


def findings(page, within="html"):
    lab.need(AXE.is_file(), "Run .ci/run once, to install axe-core.")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(FINDINGS, within)


@pytest.fixture
def ana(course):
    """A learner with a misconception, so that every kind of feedback has something to show."""
    learner = enrol(course, "Ana")
    study(learner.record_path, 1, "14", MISCONCEPTIONS["player's total"], programming=True)
    return learner


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_serious_on_any_page(browser, course, ana, tmp_path, theme, width):
    found = set()
    with app.serving(course.folder, tmp_path / "home") as server:
        tab = app.AppTab(
            browser, server.address, width, color_scheme=theme, reduced_motion="reduce"
        )

        def look(name, *buttons):
            for button in buttons:
                tab.page.locator(button).first.click()
            tab.page.wait_for_timeout(300)
            found.update(f"{name}: {finding}" for finding in findings(tab.page))
            if tab.page.evaluate("document.documentElement.scrollWidth") > width:
                found.add(f"{name}: wider than the screen")

        for name, page in PAGES.items():
            if not name.startswith("exercises") or name.split()[1] in ("4", "7", "10"):
                tab.open(f"learners/Ana/{page.path}")
                for view in tab.page.locator(".bl-view:has(.bl-choice)").all():
                    view.locator(".bl-choice").last.click()
                look(name)
        look("report", "text=Home", "a:text-is('Teacher')", ".bl-view :text('Learners on this')")
        tab.open("learners/Ana/notebooks/audition.ipynb")
        look("sitting", ".bl-view :text('Start the short form')")
        tab.page.keyboard.type("99\n")
        look("result", "text=Give up…", "button:text-is('Give up')")
        tab.page.close()
    assert not found, "\n".join(sorted(found))


def test_axe_finds_nothing_serious_in_jupyterlab_outputs(browser, tmp_path):
    with lab.serving(tmp_path / "course", tmp_path / "home") as server:
        for name in ("4a", "exercises 10"):
            tab = lab.Tab(browser, server.address, reduced_motion="reduce").open(PAGES[name].path)
            assert findings(tab.page, ".bl-panel") == findings(tab.start().page, ".bl-panel") == []
            tab.page.close()


def test_axe_finds_nothing_serious_in_reports_and_papers(browser, course, ana):
    files = reports.everything(grade(local_files(course), Scheme(STANDARD)))
    files |= worksheets.papers(list(SKILLS), 1, 48, 1, STANDARD)
    page = browser.new_page(bypass_csp=True)
    for name in filter(re.compile(r".*\.html").match, files):
        page.set_content(files[name].decode())
        assert findings(page) == [], name
    page.close()


@pytest.mark.parametrize("mode", [lab, app], ids=["JupyterLab", "app"])
def test_a_lesson_by_keyboard_alone(browser, tmp_path, mode):
    with mode.serving(tmp_path / "course", tmp_path / "home") as server:
        tab = (lab.Tab if mode is lab else app.AppTab)(browser, server.address).open(
            PAGES["3"].path
        )
        press = tab.page.keyboard.press

        def tab_to(target):
            for _ in range(150):
                if target.evaluate("node => node === document.activeElement"):
                    return
                press("Tab")
            pytest.fail(f"Tab never reaches {target}")

        if mode is lab:
            tab_to(tab.wait_for_kernel().notebook.locator(".bl-banner button"))
            press("Enter")
            tab.wait_until_live()
        tab_to(tab.notebook.locator("summary").first)
        press("Enter")
        expect(tab.notebook.locator("details[open]")).to_have_count(1)
        tab_to(quiz := tab.view("12 questions"))
        for place in range(1, 13):
            expect(quiz).to_contain_text(f"{place} of 12")
            press("d")
            expect(quiz.locator(".bl-onward")).to_be_focused()
            press("Space")
        expect(quiz).to_contain_text("Again, with new cards")
        tab_to(tab.notebook.get_by_role("link", name="Lesson 4a").last)
        press("Enter")
        expect(tab.page.get_by_role("heading", name="Lesson 4a")).to_be_visible()
        tab.page.close()
    assert ("finished", "3") in [
        event[1:3] for event in Record(tmp_path / "course" / "record.sqlite").events
    ]
