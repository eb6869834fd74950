"""App mode, in a real browser."""

import re
import signal
import sys
import time
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from baccarat_lesson.jupyter.app_pages import HOME
from baccarat_lesson.places import Learner
from baccarat_lesson.teach.record import Record
from baccarat_lesson.teach.syllabus import PAGES
from tests import lab
from tests.app import APP, AppTab, kernels, serving

LESSON = PAGES["2"]
TRAINEES = ["Ana", "José María", "O'Neil", "Tom & Jo", "A+B", "李 明"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("app").resolve()
    with serving(root / "cours é", root / "home") as server:
        server.folder = root / "cours é"
        yield server


@pytest.fixture
def tab(browser, server):
    tab = AppTab(browser, server.address)
    yield tab
    tab.page.context.close()
    assert tab.outside == []


def settles(server, count):
    """Whether the server comes down to so many kernels, well before it would cull any."""
    deadline = time.monotonic() + 30
    while len(kernels(server)) != count and time.monotonic() < deadline:
        time.sleep(0.1)
    return len(kernels(server)) == count


def answer(tab):
    quiz = tab.notebook.locator(".bl-view:has([data-question])").last
    quiz.locator('button[data-do="answer"]').first.click()
    expect(quiz.locator(".bl-reason:is(.bl-right, .bl-wrong)")).to_be_visible()


def test_without_the_token_there_is_no_page_kernel_or_file(tab, server):
    assert tab.origin.startswith("http://127.0.0.1:")
    kernel = "api/kernels/1-2-3-4-5"
    for path in (
        "",
        LESSON.path,
        f"{LESSON.path}?token=0",
        "voila/view.css",
        "record.sqlite",
        kernel,
    ):
        assert tab.page.goto(f"{tab.origin}/{path}").status == 403, path
    assert kernels(server) == []


def test_the_printed_address_leads_home_and_links_work(tab, server):
    tab.page.goto(server.address)
    tab.wait_until_live()
    assert tab.page.url == f"{tab.origin}/{quote(PAGES[HOME].path)}"
    tab.open(LESSON.path)
    tab.follow(tab.notebook.locator(".jp-RenderedMarkdown a[href^='03-']").last)
    expect(tab.page).to_have_title(PAGES["3"].title)
    tab.follow(tab.notebook.locator(".bl-view a[href$='progress.ipynb']").first)
    expect(tab.page).to_have_title(PAGES["progress"].title)
    tab.page.go_back()
    answer(tab.wait_until_live())
    assert tab.errors == []


def test_a_page_shows_no_code_and_never_runs_the_learners_copy(tab, server):
    (server.folder / LESSON.path).write_text("not a notebook", encoding="utf-8")
    tab.open(LESSON.path)
    expect(tab.page.locator("html[lang=en] > body.bl-app")).to_be_visible()
    assert not re.search(r"import |Quiz\(|example\(", tab.page.content().split("</head>")[1])
    expect(tab.page.locator("[data-commandlinker-command]:visible")).to_have_count(0)
    assert tab.errors == []


def test_a_phone_gets_its_own_theme_and_a_page_that_keeps_still(browser, server):
    tab = AppTab(browser, server.address, width=390, color_scheme="dark", has_touch=True)
    height = "document.documentElement.scrollHeight"
    tab.page.add_init_script(f"addEventListener('load', () => (window.waiting = {height}))")
    tab.open(LESSON.path)
    assert tab.page.evaluate(height) == tab.page.evaluate("waiting")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
    tab.page.emulate_media(color_scheme="light")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    tab.page.context.close()


def test_any_other_path_is_not_found(tab, server):
    (server.folder / "notebooks" / "mine.ipynb").write_text("{}", encoding="utf-8")
    tab.open(LESSON.path)
    for path in (
        *("record.sqlite", "notebooks/", "notebooks/mine.ipynb", f"learners/Nobody/{LESSON.path}"),
        *("voila/tree", "voila/files/record.sqlite", f"voila/render/{LESSON.path}"),
        *("voila/api/contents", "voila/none.css", "api/kernels", "login"),
    ):
        assert tab.page.goto(f"{tab.origin}/{path}").status == 404, path
    tab.follow(tab.page.get_by_role("link"))


def test_six_trainees_take_turns_and_each_has_their_own_record(tab, server):
    Record(server.folder / "record.sqlite").erase()
    for name in TRAINEES:
        field = tab.open("notebooks/home.ipynb").notebook.get_by_label("Add your name")
        field.fill(name)
        with tab.page.expect_navigation():
            field.press("Enter")
        assert name in tab.wait_until_live().notebook.locator(".bl-banner").inner_text()
        tab.follow(tab.notebook.locator(f"a[href$='{LESSON.path.split('/')[1]}']").first)
        assert urlsplit(tab.page.url).path.startswith("/learners/")
        answer(tab)
    for name in TRAINEES:
        record = Record(Learner(server.folder / "learners" / name).record_path)
        assert len(record.answers) == 1, name
    assert tab.errors == []


def test_no_kernel_is_left_behind(tab, server):
    tab.open(LESSON.path)
    # Reloads at every stage: before the kernel is up, while cells run, and once the page is live.
    for turn in range(20):
        # Playwright's own reload can fail on a page that has only just begun.
        tab.page.goto(tab.page.url, wait_until="commit")
        stage = (None, "h1", ".bl-banner", ".bl-view", None)[turn % 5]
        if stage:
            tab.page.locator(stage).first.wait_for()
    answer(tab.wait_until_live())
    assert settles(server, 1)
    tab.page.close(run_before_unload=True)
    assert settles(server, 0)


def test_reloading_mends_a_page_whose_kernel_has_gone(tab, server):
    tab.open(LESSON.path)
    for kernel in kernels(server):
        kernel.kill()
    tab.page.reload()
    answer(tab.wait_until_live())


@pytest.mark.skipif(sys.platform == "win32", reason="A test cannot press Ctrl+C on Windows.")
def test_a_taken_port_is_passed_over_and_ctrl_c_stops_everything(browser, server, tmp_path):
    taken = urlsplit(server.address).port
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BACCARAT_TEST_MARK", "seen")
        with lab.serving(tmp_path / "course", tmp_path / "home", APP, taken) as second:
            assert 0 < abs(urlsplit(second.address).port - taken) <= 100
            tab = AppTab(browser, second.address).open()
            (kernel,) = kernels(second)
            assert kernel.environ()["BACCARAT_TEST_MARK"] == "seen"
            second.send_signal(signal.SIGINT)
            assert second.wait(30) == 0
            assert not kernel.is_running()
            assert second.stdout.read().strip().endswith("here.\nThe course has stopped.")
            tab.page.context.close()
