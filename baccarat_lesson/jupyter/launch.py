"""Start JupyterLab on a course folder: on loopback, with a token, and asking nothing of the net."""

import secrets
from typing import Any
from urllib.parse import quote

from jupyter_core.utils import run_sync
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from ..places import Learner
from ..teach.syllabus import PAGES
from .serving import HERE, announce, kernel_config


def start_page(course: Learner) -> str:
    return f"/doc/tree/{quote(course.first_page(PAGES['0'].path))}"


def configure(course: Learner) -> Config:
    """The course's look and settings, here or on a hub. Who may connect is left to the caller."""
    folder = course.folder
    page: dict[str, object] = {"buildAvailable": False, "buildCheck": False}
    page["disabledExtensions"] = ["@voila-dashboards/jupyterlab-preview"]
    # Someone coming back sees at once whose course this is, and where they left off.
    if course.record_path.exists() or len(course.everyone()) > 1:
        page["baccaratWelcomeBack"] = course.first_page(PAGES["0"].path)
    # The pictures stored in a page show the standard rules, not the house's.
    if course.house_source:
        page["baccaratStartAll"] = True
    config = kernel_config()
    config.ServerApp.update(
        root_dir=str(folder),
        allow_root=True,
        answer_yes=True,
        terminals_enabled=False,
        tornado_settings={"page_config_data": page},
    )
    config.LanguageServerManager.autodetect = False
    config.LabApp.update(
        default_url=start_page(course),
        app_settings_dir=str(HERE / "settings"),
        workspaces_dir=str(folder / ".workspaces"),
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
    )
    return config


def serve(course: Learner, port: int, browser: bool) -> None:
    """Serve until interrupted. If `port` is taken, a free one near it is used."""
    config = configure(course)
    # Jupyter logs a traceback as an error whenever a page is left while its kernel is starting.
    config.ServerApp.update(ip="127.0.0.1", port=port, open_browser=browser, log_level="CRITICAL")
    config.LabApp.update(open_browser=browser, log_level="CRITICAL")
    config.IdentityProvider.token = token = secrets.token_hex(24)
    server = LabApp.make_serverapp(
        config=config, jpserver_extensions={"jupyterlab": True, "voila.server_extension": False}
    )
    server.initialize(argv=[], starter_extension=LabApp.name)
    address = f"{server.connection_url.rstrip('/')}{start_page(course)}?token={token}"
    server.io_loop.add_callback(announce, course.folder, address)
    server.start()
    # On Windows, or with no terminal, Jupyter leaves its kernels running after Ctrl+C.
    kernels: Any = server.kernel_manager
    run_sync(kernels.shutdown_all)(now=True)
