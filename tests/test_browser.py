"""The course as a learner meets it: real JupyterLab, in Chromium."""

import re
import signal
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from baccarat_lesson import Record
from baccarat_lesson.teach.syllabus import PAGES
from tests.lab import Tab, serving
from tests.refresh import ROOT, read

OFFLINE = ("--LabApp.extension_manager=readonly", "--LabApp.news_url=")


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with serving(home / "my course", home) as server:
        server.folder = home / "my course"
        yield server


@pytest.fixture
def visit(browser, server):
    tabs = []

    def visit(page, **options):
        tabs.append(Tab(browser, server.address, **options))
        return tabs[-1].open(PAGES[page].path)

    yield visit
    for tab in tabs:
        expect(tab.page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
        assert (tab.errors, tab.outside) == ([], [])
        tab.page.close()


def restart(tab):
    tab.page.locator(".lm-MenuBar").get_by_text("Kernel").click()
    tab.page.locator(".lm-Menu").get_by_text("Restart Kernel…").click()
    with tab.page.expect_response("**/restart*"):
        tab.page.locator(".jp-Dialog .jp-mod-accept").click()
    tab.wait_for_kernel()


def save(tab):
    with tab.page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        tab.page.keyboard.press("ControlOrMeta+s")


def test_the_server_is_on_loopback_and_wants_its_token(server):
    processes = [server, *server.children()]
    sockets = [c for p in processes for c in p.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {connection.laddr.ip for connection in sockets} == {"127.0.0.1"}
    with pytest.raises(HTTPError, match="403"):
        urlopen(server.address.split("/doc/")[0] + "/api/contents")


def test_start_a_lesson_step_a_coup_and_answer_by_keyboard(visit, server):
    tab = visit("3").start()
    keys = tab.page.keyboard
    expect(tab.notebook.get_by_role("heading", level=1)).to_be_in_viewport()
    table = tab.view("Watch a coup")
    table.focus()
    for _ in range(7):
        keys.press("ArrowRight")
    keys.press("ArrowLeft")
    expect(table.get_by_role("status")).to_contain_text("Player has 4, so Player draws")
    quiz = tab.view("12 questions")
    keys.press("Tab")
    while not quiz.evaluate("view => view === document.activeElement"):
        keys.press("Tab")
    for place in range(1, 13):
        expect(quiz).to_contain_text(f"{place} of 12")
        keys.press("d")
        keys.press("d")
        expect(quiz.get_by_role("status")).to_contain_text(re.compile("✓ Right|✗ The answer"))
        expect(quiz.locator(".bl-onward")).to_be_focused()
        keys.press("Space")
    expect(quiz).to_contain_text("6 of 12 right")
    answers = [a for a in Record(server.folder / "record.sqlite").answers if a.skill == "player"]
    assert [answer.seconds is None for answer in answers] == [True] + [False] * 11


def test_no_keystroke_edits_a_lesson_and_it_reopens_whole(visit, server):
    def written(path):
        return [(cell.cell_type, cell.source) for cell in read(path).cells]

    tab = visit("1").start()
    for target in (tab.notebook.locator("p", has_text="Suits never"), tab.view("Build a hand")):
        target.click()
        tab.page.keyboard.type("ddxabm1zv00")
    save(tab)
    assert written(server.folder / PAGES["1"].path) == written(ROOT / PAGES["1"].path)
    assert "widget-view" not in (server.folder / PAGES["1"].path).read_text(encoding="utf-8")
    tomorrow = visit("1")
    expect(tomorrow.notebook.get_by_text("Start to use this")).to_have_count(2)
    tomorrow.notebook.get_by_text("Start to use this").last.click()
    expect(tomorrow.view("12 questions")).to_be_in_viewport()


def test_a_round_goes_on_after_a_reload_and_after_a_kernel_restart(browser, tmp_path):
    with serving(folder := tmp_path / "course", tmp_path / "home") as server:
        tab = Tab(browser, server.address).open(PAGES["2"].path).start()
        quiz = tab.view("13 questions")

        def answer(place):
            expect(quiz).to_contain_text(f"{place} of 13")
            quiz.press("y")
            quiz.locator(".bl-onward").press("Space")
            expect(quiz).to_contain_text(f"{place + 1} of 13")
            return quiz.locator("svg").get_attribute("aria-label")

        cards = answer(1)
        tab.page.reload()
        expect(quiz).to_contain_text("2 of 13")
        expect(quiz.locator("svg")).to_have_attribute("aria-label", cards)
        answer(2)
        quiz.evaluate("view => view.classList.add('before')")
        restart(tab)
        expect(tab.notebook.locator(".before")).to_have_count(0)
        answer(3)
        tab.page.close()
    assert len(Record(folder / "record.sqlite").answers) == 3


def test_an_exercise_is_typed_and_checked(visit):
    tab = visit("exercises 1")
    cell = tab.notebook.locator(".jp-CodeCell", has_text='check("1.3"')
    cell.locator(".cm-line").click()
    tab.page.keyboard.type("0")
    expect(cell).to_contain_text('answer="0")')
    cell.get_by_role("button", name="Check my answer").click()
    expect(cell).to_contain_text("You seem to turn any sum over 9 into 0")
    cell.locator(".cm-line").click()
    tab.page.keyboard.type("15\n")
    expect(cell).to_contain_text('answer="15")')
    expect(cell).to_contain_text("You seem to keep the tens digit")
    for mangled in (
        'check("1.3", answer="")5',
        'check("1.3", answer="5)',
        "five",
        'check("1.3", answer=10-5)',
    ):
        cell = tab.notebook.locator(".jp-CodeCell").nth(3)
        cell.locator(".cm-line").click()
        tab.page.keyboard.press("ControlOrMeta+a")
        tab.page.keyboard.insert_text(mangled)
        cell.locator(".bl-panel").evaluate("old => old.remove()")
        tab.page.keyboard.press("Shift+Enter")
        expect(cell).to_contain_text("✓ Passed")
    expect(cell).to_contain_text("answer=10-5")


def test_start_again_back_and_returning_to_a_page(visit):
    tab = visit("progress").start().start()
    tab.notebook.locator(".bl-banner").get_by_role("link", name="Practice").click()
    expect(tab.notebook.get_by_role("heading", level=1)).to_have_text(
        "Practice", use_inner_text=True
    )
    trainer = tab.start().view("Practice questions")
    expect(trainer.locator(".bl-tools")).to_be_in_viewport()
    trainer.get_by_role("button", name="Payouts").click()
    expect(trainer.get_by_label("Wins")).to_be_focused()
    tab.page.keyboard.type("1.23\n")
    expect(trainer.get_by_role("status")).to_contain_text("The answer is")
    tab.page.go_back()
    expect(tab.notebook.locator(".bl-lesson", has_text="Lesson 6")).to_contain_text("learning")


def test_following_the_lessons_leaves_few_kernels_and_loses_no_typing(browser, tmp_path):
    with serving(folder := tmp_path / "course", tmp_path / "home") as server:
        tab = Tab(browser, server.address).open(PAGES["exercises 1"].path).wait_for_kernel()
        tab.notebook.locator(".cm-line", has_text='check("1.2"').click()
        tab.page.keyboard.type("seven")
        for lesson in ("Lesson 2", "Lesson 3", "Lesson 4a", "Lesson 4b", "Lesson 5"):
            tab.notebook.get_by_role("link", name=f"{lesson}:").click()
            expect(tab.notebook.get_by_role("heading", level=1)).to_contain_text(lesson)
            tab.start()
        expect(tab.page.locator(".jp-NotebookPanel")).to_have_count(4)
        assert len(tab.page.request.get(f"{tab.origin}/api/kernels{tab.token}").json()) == 4
        assert tab.errors == []
        tab.page.close()
    assert "seven" in (folder / PAGES["exercises 1"].path).read_text(encoding="utf-8")


def test_a_cell_works_before_the_one_that_imports_its_widget(visit):
    tab = visit("6").wait_for_kernel()
    tab.notebook.locator(".jp-CodeCell", has_text="A play-money table").locator("img").click()
    tab.page.keyboard.press("Shift+Enter")
    expect(tab.view("play-money")).to_contain_text("Choose a chip")


def test_enter_deals_a_sample_and_deals_it_again_for_a_new_kernel(visit):
    tab = visit("exercises 7").wait_for_kernel()
    tab.notebook.locator(".cm-line", has_text="my_sample(").click()
    tab.page.keyboard.press("ArrowLeft")
    tab.page.keyboard.press("ArrowLeft")
    tab.page.keyboard.type("your name\n")
    expect(tab.notebook).to_contain_text("500 coups for “your name”")
    restart(tab)
    tab.notebook.locator(".cm-line", has_text='check("7.1"').click()
    tab.page.keyboard.type("0.482\n")
    expect(tab.notebook).to_contain_text("✓ Passed")


def test_space_reveals_on_the_projector_after_going_full_screen(visit):
    tab = visit("projector").start()
    (view := tab.view("for the projector")).get_by_role("button", name="Full screen").click()
    tab.page.wait_for_function("document.fullscreenElement")
    tab.page.keyboard.press("Space")
    expect(view.locator(".bl-reason.bl-right")).to_be_visible()
    assert tab.page.evaluate("!!document.fullscreenElement")


def test_a_long_simulation_can_be_stopped(visit):
    run = visit("7").start().view("Simulate")
    run.get_by_role("button", name="100 million").click()
    run.get_by_role("button", name="Stop", disabled=False).click()
    expect(run.get_by_role("status")).to_contain_text("After")
    assert "100,000,000" not in run.inner_text()


def test_a_returning_learner_is_shown_where_they_left_off(browser, course, tmp_path):
    Record(course.record_path).note("opened", "3")
    with serving(course.folder, tmp_path / "home") as server:
        tab = Tab(browser, server.address).open(PAGES["0"].path)
        expect(tab.notebook).to_contain_text("You left off at Lesson 3")
        tab.page.close()


def test_under_house_rules_a_page_starts_itself_unless_it_is_from_elsewhere(
    browser, course, tmp_path
):
    (course.folder / "house.toml").write_text("commission_percent = 4", encoding="utf-8")
    page = (course.folder / PAGES["6"].path).read_text(encoding="utf-8")
    (course.folder / "sent.ipynb").write_text(page.replace("Lesson 6", "Sent"), encoding="utf-8")
    with serving(course.folder, tmp_path / "home") as server:
        tab = Tab(browser, server.address).open("sent.ipynb").wait_for_kernel()
        tab.page.wait_for_timeout(1000)
        expect(tab.notebook.locator(".bl-view")).to_have_count(0)
        expect(tab.open(PAGES["6"].path).notebook).to_contain_text("1 to 1, less 4%")
        tab.page.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there.")
def test_a_taken_port_is_passed_over_and_ctrl_c_stops_quietly(browser, server, tmp_path):
    taken = urlsplit(server.address).port
    with serving(tmp_path / "course", tmp_path, port=taken) as second:
        assert urlsplit(second.address).port != taken
        Tab(browser, second.address).open(PAGES["1"].path).start().page.close()
        kernels = second.children()
        second.send_signal(signal.SIGINT)
        assert second.stdout.read().strip().endswith("here.\nThe course has stopped.")
        assert kernels and not any(kernel.is_running() for kernel in kernels)


def test_time_away_is_not_timed(visit, server):
    tab = visit("practice").start()
    trainer = tab.view("Practice questions")
    trainer.get_by_role("button", name="Banker's tableau").click()
    expect(trainer).to_contain_text("Does Banker draw")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.page.keyboard.press("d")
    expect(trainer.locator(".bl-onward")).to_be_focused()
    assert Record(server.folder / "record.sqlite").answers[-1].seconds is None


def test_a_second_learner_gets_their_own_pages_and_the_first_page_keeps_its_learner(visit, server):
    # With work of the guest's to leave behind, the page stops to say so.
    Record(server.folder / "record.sqlite").note("finished", "1")
    guest, tab = visit("2").start(), visit("0").start()
    tab.notebook.get_by_label("Add your name").fill("Zoë Ann")
    tab.page.keyboard.press("Enter")
    tab.notebook.get_by_role("link", name="Open Zoë Ann").click()
    expect(tab.notebook.locator(".bl-banner")).to_contain_text("Learner: Zoë Ann")
    tab.notebook.get_by_role("link", name="2. Naturals").click()
    expect(tab.notebook.get_by_role("heading", level=1)).to_contain_text("Lesson 2")
    for page, key in ((tab.start(), "y"), (guest, "n")):
        page.view("13 questions").press(key)
        expect(page.view("13 questions").locator(".bl-onward")).to_be_visible()
    for folder, given in ((server.folder / "learners" / "Zoë Ann", "yes"), (server.folder, "no")):
        answers = Record(folder / "record.sqlite").answers
        assert [answer.given for answer in answers if answer.skill == "naturals"] == [given]


@pytest.mark.parametrize("page", ["4b", "5", "6", "7", "8", "progress"])
def test_nothing_is_clipped_on_a_phone_in_the_dark(visit, page):
    tab = visit(page, width=390, color_scheme="dark").start()
    for view in tab.notebook.locator(".bl-panel").all():
        width, content = view.evaluate("view => [view.clientWidth, view.scrollWidth]")
        assert 330 < content <= width


def test_plain_jupyter_lab_runs_a_lesson(browser, tmp_path, course):
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    with serving(course.folder, tmp_path, [*command, *OFFLINE, "--notebook-dir"]) as server:
        tab = Tab(browser, server.address).open(PAGES["2"].path)
        tab.notebook.locator(".bl-banner button").click()
        tab.page.get_by_role("button", name="Run Once").click()
        tab.wait_until_live().view("13 questions").press("y")
        expect(tab.view("13 questions").locator(".bl-onward")).to_be_visible()
        save(tab)
        tab.page.close()
    assert "widget-view" not in (course.folder / PAGES["2"].path).read_text(encoding="utf-8")
