"""Can the tests fail? Spoil each tableau cell and pay figure in a copy, and see that one does.

uv run python -m tests.mutate
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat_lesson import HouseRules, Tableau
from baccarat_lesson.game.tableau import CELLS, COLUMNS
from tests.refresh import ROOT

CELL_TESTS = ("tests/test_rules.py", "-k", "88_cells")
PAY_TESTS = ("tests/test_house.py", "-k", "settling or published")


def mutations():
    """A file, a pattern in it, what replaces it, and the tests that should notice."""
    for total, third in CELLS:
        row = [each for each in COLUMNS if Tableau().flip((total, third)).draws(total, each)]
        yield "tableau.py", rf"^    {total}: .*,$", f"    {total}: {row},", CELL_TESTS
    for name, figure in {**HouseRules().pays, "commission_percent": 5}.items():
        yield "house.toml", rf"^{name} = {figure}\b", f"{name} = {figure + 1}", PAY_TESTS
    for name in ("banker_six", "banker_three_card_seven", "commission_step"):
        yield "house.py", rf'"{name}": [\d.]+', f'"{name}": 1', PAY_TESTS
    yield "dealer.py", r"EVEN_MONEY: Decimal\(1\)", "EVEN_MONEY: Decimal(2)", PAY_TESTS


def exit_code(copy, tests):
    command = [sys.executable, "-B", "-m", "pytest", "-x", *tests]
    return subprocess.run(command, cwd=copy, capture_output=True).returncode


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        copy, missed = Path(scratch), []
        for folder in ("baccarat_lesson", "tests", "exercises", "notebooks"):
            shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc"))
        assert exit_code(copy, CELL_TESTS) == exit_code(copy, PAY_TESTS) == 0
        for name, pattern, spoiled, tests in (tried := list(mutations())):
            path = copy / "baccarat_lesson" / "game" / name
            whole = path.read_text(encoding="utf-8")
            changed, count = re.subn(pattern, spoiled, whole, flags=re.MULTILINE)
            assert count == 1, pattern
            path.write_text(changed, encoding="utf-8")
            missed += [spoiled] * (exit_code(copy, tests) != 1)
            path.write_text(whole, encoding="utf-8")
    print(f"{len(tried) - len(missed)} of {len(tried)} broke a test.", *missed, sep="\n")
    sys.exit(bool(missed))
