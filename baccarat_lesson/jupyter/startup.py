"""Run as each kernel starts, so that a page's cells work in any order and Start is quick."""

from baccarat_lesson import *  # noqa: F403
