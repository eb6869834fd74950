"""The set-up in docs/jupyterhub.md: a real hub and proxy on loopback, and learners in Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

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
from tests.lab import CHROMIUM, Tab, chromium
from tests.refresh import ROOT

# .ci/run puts it in .venv/proxy.
PROXY = shutil.which("configurable-http-proxy") or shutil.which(
    "configurable-http-proxy", path=Path(sys.prefix, "proxy", "node_modules", ".bin")
)
PASSWORDS = {"ada": "nine over eight", "ben": "banker stands", "eve": "not on the list"}
ON_LOOPBACK = """
from jupyterhub.auth import Authenticator

class Passwords(Authenticator):
    async def authenticate(self, handler, data):
        if {passwords!r}.get(data["username"]) == data["password"]:
            return data["username"]

c.JupyterHub.authenticator_class = Passwords
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.notebook_dir = "~"
c.JupyterHub.ssl_cert = c.JupyterHub.ssl_key = ""
c.JupyterHub.bind_url, c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = {urls!r}
c.ConfigurableHTTPProxy.command = {proxy!r}
"""


def free_addresses(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"http://127.0.0.1:{probe.getsockname()[1]}" for probe in probes]


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    if os.name == "nt":
        pytest.skip("JupyterHub does not run on Windows.")
    if not (PROXY and CHROMIUM):
        advice = "Install Chromium, and run: npm install --global configurable-http-proxy"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    folder, urls = tmp_path_factory.mktemp("hub"), free_addresses(3)
    guide = (ROOT / "docs" / "jupyterhub.md").read_text(encoding="utf-8")
    config = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1] + ON_LOOPBACK.format(
        passwords=PASSWORDS, homes=str(folder / "{username}"), urls=urls, proxy=[PROXY]
    )
    (folder / "jupyterhub_config.py").write_text(config, encoding="utf-8")
    log = folder / "hub.log"
    with log.open("wb") as output:
        process = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=folder,
            env=os.environ | {"HOME": str(folder)},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + 60
        while b"JupyterHub is now running" not in log.read_bytes():
            assert process.poll() is None and time.monotonic() < deadline, "The hub did not start."
            time.sleep(0.1)
        yield SimpleNamespace(address=urls[0], homes=folder, process=process)
    finally:
        started = []
        with suppress(psutil.Error):
            started = [process, *process.children(recursive=True)]
        for each in started:
            with suppress(psutil.Error):
                each.kill()
        process.wait()
        print(log.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def browser(hub):
    expect.set_options(timeout=15_000)
    with chromium() as browser:
        yield browser


def sign_in(browser, hub, name, password):
    """A tab with its own cookies. The hub has no use for the token that `Tab` asks for."""
    tab = Tab(browser, f"{hub.address}?token=none")
    tab.origin, tab.token = f"{hub.address}/user/{name}", "?"
    tab.folder = hub.homes / name / "baccarat-course"
    tab.page.goto(hub.address)
    tab.page.get_by_label("Username").fill(name)
    tab.page.get_by_label("Password").fill(password)
    tab.page.get_by_role("button", name="Sign in").click()
    return tab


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
