"""App mode, started by the course's own command, in the system's Chromium."""

import sys
from contextlib import suppress
from urllib.parse import quote

import psutil

from tests import lab

APP = (sys.executable, "-m", "baccarat_lesson", "app", "--no-browser", "--dir")


def serving(folder, home):
    return lab.serving(folder, home, APP)


def kernels(server):
    """The server's kernel processes."""
    found = []
    for child in server.children():
        with suppress(psutil.Error):
            if "ipykernel_launcher" in child.cmdline():
                found.append(child)
    return found


class AppTab(lab.Tab):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.notebook = self.page.locator("main")

    def open(self, path=""):
        self.page.goto(f"{self.origin}/{quote(path)}{self.token}")
        return self.wait_until_live()

    def follow(self, link):
        with self.page.expect_navigation():
            link.click()
        return self.wait_until_live()

    def wait_until_live(self):
        self.notebook.locator(".bl-view").first.wait_for()
        self.notebook.locator(".bl-waiting").first.wait_for(state="detached")
        return self
