"""Questions, misconceptions, practice, exercises and the record. Returns data, never markup."""

# Importing these fills questions.KINDS.
from . import card_kinds, school  # noqa: F401
