"""Install as a stranger would, outside the checkout. It needs uv and a package index.

CI installs the wheel with uv. For every source, installer and Python, name the interpreters:

    CI=true EVERY_INSTALL="python3.11 python3.13" uv run pytest tests/test_install.py
"""

import os
import shutil
import subprocess
from itertools import product

import pytest

from baccarat_lesson.teach.syllabus import PAGES
from tests import app, lab
from tests.refresh import MASTERS, ROOT

PYTHONS = os.environ.get("EVERY_INSTALL", "").split()
WAYS = list(product(("wheel", "sdist", "git"), ("pip", "uv tool"), PYTHONS))
BIN = "Scripts" if os.name == "nt" else "bin"
# Taken before the tests move the home folder, so that installers keep their settings and caches.
ENVIRONMENT = dict(os.environ)


def run(*command, **more):
    done = subprocess.run(command, env=ENVIRONMENT | more, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(not os.environ.get("CI"), reason="It downloads packages. Set CI=true.")
@pytest.mark.parametrize(("source", "installer", "python"), WAYS or [("wheel", "uv tool", "3.11")])
def test_it_opens_checks_and_serves_app_mode(browser, tmp_path, source, installer, python):
    there, package = tmp_path / "mes cours é", f"git+{ROOT.as_uri()}"
    if source != "git":
        run("uv", "build", f"--{source}", "--out-dir", there / "dist", ROOT)
        [package] = (there / "dist").glob("baccarat*")
    if installer == "pip":
        run(python, "-m", "venv", there)
        run(there / BIN / "python", "-m", "pip", "install", package)
    else:
        places = {"UV_TOOL_DIR": str(there / "tools"), "UV_TOOL_BIN_DIR": str(there / BIN)}
        run("uv", "tool", "install", "--python", python, package, **places)
    command, course = shutil.which("baccarat-lesson", path=there / BIN), there / "le cours"

    with lab.serving(course, tmp_path / "home", (command, "--no-browser", "--dir")) as server:
        tab = lab.Tab(browser, server.address).open(PAGES["2"].path).start()
        assert tab.view("questions").count() and (tab.errors, tab.outside) == ([], [])
        tab.page.close()
    assert all((course / page.path).is_file() for page in PAGES.values())
    assert "7 passed" in run(command, "check", shutil.copy(MASTERS[1], there), "--dir", course)
    with lab.serving(
        course, tmp_path / "home", (command, "app", "--no-browser", "--dir")
    ) as server:
        tab = app.AppTab(browser, server.address).open(PAGES["exercises 2"].path)
        tab.view("Exercise 2.1").get_by_role("button", name="Yes").click()
        tab.view("Exercise 2.1").get_by_text("✓ Passed.").wait_for()
        assert (tab.errors, tab.outside) == ([], [])
        tab.page.close()
    run(command, "worksheet", "--seats", "1", "--out", there / "papers", "--dir", course)
