"""Dealer school: for each part of the job, its kinds of question and the spots that ask them."""

from . import calls, errors, paying, scoreboards, shoe  # noqa: F401
