"""Serve one learner's course as their JupyterHub server. The hub says where, and who may enter."""

import os

from ..places import Learner
from .launch import configure, start_page


def serve(course: Learner, port: int, browser: bool) -> None:
    """Serve until the hub stops us. It chooses the port, and there is no browser to open."""
    if not os.environ.get("JUPYTERHUB_SERVICE_URL"):
        raise ValueError(
            "hub-user is for JupyterHub to run, as c.Spawner.cmd. "
            "To open the course on this computer, run baccarat-lesson by itself."
        )
    try:
        from jupyterhub.singleuser import extension  # type: ignore[import-untyped]
    except ImportError as error:
        advice = "Install the hub's version of it there: pip install jupyterhub"
        raise ValueError(f"hub-user needs jupyterhub beside baccarat-lesson. {advice}") from error
    # The hub's own choice of folder would replace the course's.
    os.environ.pop("JUPYTERHUB_ROOT_DIR", None)
    config = configure(course)
    config.ServerApp.default_url = start_page(course)
    extension.JupyterHubSingleUser.initialize_server(config=config).start()
