"""A Jupyter Server extension: course pages are saved with still pictures in place of live widgets.

A saved widget points at a kernel that will be gone tomorrow, and reopens as "model not found".
"""

from typing import Any

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def put_widgets_to_rest(notebook: dict[str, Any]) -> None:
    if "baccarat_lesson" not in notebook.get("metadata", {}):
        return
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(LIVE_WIDGET, None)
    notebook["metadata"].pop("widgets", None)


def _before_saving(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        put_widgets_to_rest(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
