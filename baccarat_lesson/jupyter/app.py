"""Serve the course through Voila as plain pages: on loopback, with a token, and with no code."""

import asyncio
import logging
import secrets
import threading
import webbrowser
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

from jupyter_core.utils import run_sync
from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from jupyter_server.utils import ApiPath
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from voila.app import Voila
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from ..places import PACKAGE, Learner
from ..teach.syllabus import PAGES
from . import app_pages
from .serving import HERE, announce, kernel_config

WEB = HERE / "web"
# Voila's scripts keep their names from one release to the next, and browsers keep them for good.
SCRIPTS = f"/voila/{Voila.version}/"
WIDGETS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]


class Guarded(JupyterHandler):
    """Answers only a browser that has shown the token, and says no in plain words."""

    async def prepare(self, **_: Any) -> None:
        await super().prepare(_redirect_to_login=False)
        if not self.current_user:
            raise HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        sorry = self.settings["voila_jinja2_env"].get_template("sorry.html")
        self.finish(sorry.render(code=status_code))


class Files(Guarded, FileFindHandler):
    pass


class Renderer(NotebookRenderer):  # type: ignore[misc]
    course: Learner

    async def load_notebook(self, path: str) -> Any:
        return await self.fix_notebook(app_pages.app_notebook(path, self.course))


class Pages(Guarded):
    """A page's address is its path in the course folder, so relative links need no rewriting."""

    loading: ClassVar[set[str]] = set()
    renderer: Any = None

    async def get(self, path: str) -> None:
        app = self.settings["voila"]
        if not path:
            return self.redirect(f"/{quote(app.course.first_page(PAGES[app_pages.HOME].path))}")
        folders = (each.folder.relative_to(app.root_dir) for each in app.course.everyone())
        keys = {(f / page.path).as_posix(): key for f in folders for key, page in PAGES.items()}
        if path not in keys:
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        renderer = await app.renderer(keys[path])
        kernel = await self.kernel_manager.start_kernel(path=ApiPath(path.rpartition("/")[0]))
        renderer.page_config.update(kernelId=kernel)
        renderer.resources.update(title=PAGES[keys[path]].title, xsrf=self.xsrf_token.decode())
        self.renderer, self.task = renderer, asyncio.current_task()
        self.loading.add(kernel)
        try:
            manager = self.kernel_manager.get_kernel(kernel)
            async for html, _ in renderer.generate_content_generator(kernel, manager):
                self.write(html)
                await self.flush()
        except (StreamClosedError, asyncio.CancelledError):
            self.renderer = None
            if hasattr(renderer, "executor") and renderer.executor.kc:
                renderer.executor.kc.stop_channels()
            await self.kernel_manager.shutdown_kernel(kernel, now=True)
        finally:
            self.loading.remove(kernel)

    def on_connection_close(self) -> None:
        # Quick reloads would queue behind each other's kernels. Once cells run, a flush notices.
        if self.renderer and self.task and not self.renderer.kernel_started:
            self.task.cancel()

    async def post(self, _: str) -> None:
        """A page says that it has been left. If it was still loading, `get` clears up."""
        kernel = self.get_argument("kernel")
        if kernel in self.kernel_manager and kernel not in self.loading:
            await self.kernel_manager.shutdown_kernel(kernel, now=True)


class App(Voila):  # type: ignore[misc]
    course: Learner

    def init_handlers(self) -> list[Any]:
        # Of Voila's own routes only the kernel's are kept: the others list, read and run files.
        kernels = [rule for rule in super().init_handlers() if rule[0].startswith("/api/kernels/")]
        styles = [str(folder) for folder in (WEB, HERE / "lab" / "static", PACKAGE / "widgets")]
        return [
            *kernels,
            (f"{SCRIPTS}(.+)", Files, {"path": self.static_paths + self.labextensions_path}),
            (r"/voila/(\w+\.css)", Files, {"path": styles}),
            ("/(.*)", Pages),
        ]

    async def renderer(self, page: str) -> Renderer:
        page_config = get_page_config("/", self.app.settings, self.log, self.voila_configuration)
        page_config.update(fullStaticUrl=SCRIPTS[:-1], fullLabextensionsUrl=SCRIPTS[:-1])
        renderer = Renderer(
            notebook_path=page,
            page_config=page_config,
            template_paths=[str(WEB)],
            traitlet_config=self.config,
            base_url=self.base_url,
            voila_configuration=self.voila_configuration,
            contents_manager=self.contents_manager,
            kernel_spec_manager=self.kernel_spec_manager,
        )
        renderer.log, renderer.course = self.log, self.course
        await renderer.initialize()
        renderer.resources["widget"] = lambda model: renderer.executor.widget_state.get(model, {})
        return renderer

    def stop(self) -> None:
        # Asked politely, a busy kernel prints a traceback. Each answer is already on disk.
        run_sync(self.kernel_manager.shutdown_all)(now=True)
        super().stop()

    def announce(self, browser: bool) -> None:
        address = f"{self.connection_url}?token={self.token}"
        announce(self.course.folder, address)
        if browser:
            # Through a private file, as Jupyter does: other users can read a command line.
            door = Path(self.connection_dir) / "open.html"
            door.write_text(f'<meta http-equiv="refresh" content="0;{address}">', encoding="utf-8")
            threading.Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()


def serve(course: Learner, port: int, browser: bool) -> None:
    """Serve until interrupted. If `port` is taken, a free one near it is used."""
    logging.getLogger("tornado").setLevel(logging.ERROR)
    config = kernel_config()
    config.Voila.update(
        ip="127.0.0.1",
        port=port,
        token=secrets.token_hex(24),
        root_dir=str(course.course),
        open_browser=False,
        log_level="ERROR",
        config_file_paths=[],
        tornado_settings={
            "allow_remote_access": False,
            "xsrf_cookies": True,
            "static_immutable_cache": [SCRIPTS],
        },
    )
    config.VoilaConfiguration.extension_allowlist = WIDGETS
    # For a browser that dies without a word. A kernel whose page is connected is never culled.
    config.MappingKernelManager.update(cull_idle_timeout=60, cull_interval=30)
    app = App(config=config)
    app.course = course
    app.initialize([])
    app.template_paths = [str(WEB)]
    IOLoop.current().add_callback(app.announce, browser)
    # Windows notices Ctrl+C only when the loop wakes.
    PeriodicCallback(lambda: None, 1000).start()
    app.start()
