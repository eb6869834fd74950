"""A real JupyterHub and proxy on loopback, set up as docs/jupyterhub.md says."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import psutil
import pytest

from tests.lab import CHROMIUM, NODE, Tab, need
from tests.refresh import ROOT

PROXY = shutil.which("configurable-http-proxy", path=NODE / ".bin")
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


@contextmanager
def running(folder, passwords, more=""):
    if os.name == "nt":
        pytest.skip("JupyterHub does not run on Windows.")
    need(CHROMIUM and PROXY, "Run .ci/run once, to install Chromium and the hub's proxy.")
    urls = free_addresses(3)
    guide = (ROOT / "docs" / "jupyterhub.md").read_text(encoding="utf-8")
    config = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1] + ON_LOOPBACK.format(
        passwords=passwords, homes=str(folder / "{username}"), urls=urls, proxy=[PROXY]
    )
    (folder / "jupyterhub_config.py").write_text(config + more, encoding="utf-8")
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
            assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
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
