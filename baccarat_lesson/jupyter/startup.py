"""Run as each kernel starts, so that a page's cells work in any order and Start is quick."""

from typing import Any

import baccarat_lesson
from baccarat_lesson import *  # noqa: F403


def _loaded_when_called(name: str) -> Any:
    return lambda *given, **named: getattr(baccarat_lesson, name)(*given, **named)


for _name in set(dir(baccarat_lesson)) - set(baccarat_lesson.__all__):
    globals()[_name] = _loaded_when_called(_name)
