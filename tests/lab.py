"""Real JupyterLab, started by the course's own command, in the system's Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from baccarat_lesson.places import RECORD_VARIABLE

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
# Where .ci/run installs tools from npm.
NODE = Path(sys.prefix, "node", "node_modules")
COURSE = (sys.executable, "-m", "baccarat_lesson", "--no-browser", "--dir")
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SHOWING = ".jp-NotebookPanel:not([style*='visibility: hidden'])"


def need(tool, advice):
    """Without the tool a test is skipped, or in CI fails."""
    if not tool:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


@contextmanager
def serving(folder, home, command=COURSE, port=0):
    """The address of a running server. Jupyter keeps its own settings under `home`."""
    environment = {name: value for name, value in os.environ.items() if name != RECORD_VARIABLE}
    environment |= {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA")}
    environment |= {"HOME": str(home), "USERPROFILE": str(home)}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = port or probe.getsockname()[1]
    server = psutil.Popen(
        [*command, str(folder), f"--port={port}"],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    try:
        said = ""
        while not (address := re.search(r"http://127\S+token=\w+", said)):
            line = server.stdout.readline()
            assert line, said
            said += line
        server.address = address[0]
        yield server
    finally:
        with suppress(psutil.Error):
            for process in [*server.children(recursive=True), server]:
                process.kill()
        server.communicate()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[LOOPBACK_ONLY])


class Tab:
    """One browser tab. It notes console errors, and requests to anywhere but the server."""

    def __init__(self, browser, address, width=1280, height=800, **options):
        self.origin, self.token = re.match(r"(http://[^/]+).*(\?token=\w+)", address).groups()
        self.page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.errors, self.outside = [], []
        self.page.on("console", self._logged)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", self._requested)
        self.notebook = self.page.locator(SHOWING)

    def _logged(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def _requested(self, request):
        if request.url.startswith("http") and not request.url.startswith(self.origin):
            self.outside.append(request.url)

    def open(self, path):
        self.page.goto(f"{self.origin}/doc/tree/{path}{self.token}&reset")
        self.notebook.locator(".bl-page .bl-banner").wait_for()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self

    def wait_for_kernel(self):
        self.page.locator("#jp-main-statusbar", has_text="| Idle").wait_for()
        return self

    def start(self):
        self.notebook.locator(".bl-banner button").click()
        return self.wait_until_live()

    def wait_until_live(self):
        self.notebook.locator(".bl-view .bl-banner").wait_for()
        self.notebook.get_by_text("Start to use this").first.wait_for(state="detached")
        return self.wait_for_kernel()

    def view(self, title):
        return self.notebook.locator(f'.bl-view[aria-label*="{title}"]')
