"""The set-up in docs/jupyterhub.md: a real hub and proxy on loopback, and learners in Chromium."""

import os
import sys

import psutil
import pytest
from playwright.sync_api import expect

from baccarat_lesson import HouseRules, Record
from baccarat_lesson.classroom.assessing import Scheme
from baccarat_lesson.classroom.collecting import files_in
from baccarat_lesson.classroom.grading import grade
from baccarat_lesson.jupyter import hub as hub_user
from baccarat_lesson.jupyter.launch import configure
from baccarat_lesson.teach.syllabus import PAGES
from tests.hub import running, sign_in

PASSWORDS = {"ada": "nine over eight", "ben": "banker stands", "eve": "not on the list"}


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with running(tmp_path_factory.mktemp("hub"), PASSWORDS) as hub:
        yield hub


@pytest.fixture(scope="module")
def learners(browser, hub):
    """Each one's tab, by name, once they have arrived on the start page and answered questions."""
    tabs = {name: sign_in(browser, hub, name, PASSWORDS[name]) for name in ("ada", "ben")}
    for questions, tab in enumerate(tabs.values(), 1):
        tab.notebook.locator(".bl-page .bl-banner").wait_for(timeout=60_000)
        tab.arrived = tab.page.url
        quiz = tab.open(PAGES["3"].path).start().view("12 questions")
        for place in range(1, questions + 1):
            expect(quiz).to_contain_text(f"{place} of 12")
            quiz.press("d")
            quiz.locator(".bl-onward").click()
    return tabs


@pytest.mark.parametrize(("name", "password"), [("ada", "a guess"), ("eve", PASSWORDS["eve"])])
def test_a_wrong_password_or_an_unlisted_name_is_refused(browser, hub, name, password):
    page = sign_in(browser, hub, name, password).page
    expect(page.get_by_text("Invalid username or password")).to_be_visible()
    page.close()


def test_each_learner_gets_the_course_and_a_record_of_their_own(hub, learners):
    for tab in learners.values():
        assert tab.arrived.startswith(f"{tab.origin}/doc/tree/{PAGES['0'].path}")
        expect(tab.page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
        assert [url for url in tab.outside if not url.startswith(hub.address)] == []
    records = [Record(tab.folder / "record.sqlite") for tab in learners.values()]
    assert [len(record.answers) for record in records] == [1, 2]
    assert records[0].learner_id != records[1].learner_id


def test_each_downloads_a_hand_in_that_grades(learners, tmp_path):
    for name, tab in learners.items():
        view = tab.open(PAGES["progress"].path).start().view("Hand in")
        with tab.page.expect_download() as download:
            view.get_by_role("button", name="Download my hand-in").click()
        download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
        expect(view).to_contain_text(f"Your name: {name}")
    graded = grade(files_in(tmp_path / "in"), Scheme(HouseRules()))
    asked = {each.person.name: each.standings["player"].asked for each in graded.learners}
    assert asked == {"ada": 1, "ben": 2} and not graded.refused


def test_one_learner_cannot_open_the_others_server(learners):
    as_ada = learners["ada"].page.context.request
    for path in (f"doc/tree/{PAGES['0'].path}", "files/record.sqlite"):
        assert as_ada.get(f"{learners['ada'].origin}/{path}").status == 200
        assert as_ada.get(f"{learners['ben'].origin}/{path}").status == 403


def test_everything_listens_on_loopback(hub, learners):
    processes = [hub.process, *hub.process.children(recursive=True)]
    sockets = [c for p in processes for c in p.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {connection.laddr.ip for connection in sockets} == {"127.0.0.1"}


def test_it_says_when_there_is_no_hub_or_no_jupyterhub(course, monkeypatch):
    monkeypatch.delenv("JUPYTERHUB_SERVICE_URL", raising=False)
    with pytest.raises(ValueError, match="is for JupyterHub to run"):
        hub_user.serve(course, 0, False)
    monkeypatch.setenv("JUPYTERHUB_SERVICE_URL", "http://127.0.0.1:0")
    monkeypatch.setitem(sys.modules, "jupyterhub.singleuser", None)
    with pytest.raises(ValueError, match="pip install jupyterhub"):
        hub_user.serve(course, 0, False)


def test_house_rules_make_every_page_start(course, monkeypatch):
    def starts():
        settings = configure(course).ServerApp.tornado_settings
        return settings["page_config_data"].get("baccaratStartAll", False)

    monkeypatch.setattr(os, "environ", {})
    assert not starts()
    os.environ["BACCARAT_LESSON_HOUSE"] = "rules.toml"
    assert starts()
    os.environ.clear()
    (course.folder / "house.toml").touch()
    assert starts()
