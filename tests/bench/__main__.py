"""Every benchmark, or those named: uv run python -m tests.bench [NAME ...]"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

for name in sys.argv[1:] or ("speed", "school", "classroom", "odds", "simulated_learners"):
    print(f"\n== {name}", flush=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        import_module(f"tests.bench.{name}").main(Path(scratch).resolve())
