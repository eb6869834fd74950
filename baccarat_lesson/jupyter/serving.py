"""What every way of serving the course has in common."""

import os
from pathlib import Path

from traitlets.config import Config

HERE = Path(__file__).parent


def kernel_config() -> Config:
    os.environ["PYTHONSTARTUP"] = str(HERE / "startup.py")
    config = Config()
    config.MappingKernelManager.transport_encryption = "auto"
    return config


def announce(folder: Path, address: str) -> None:
    print(
        f"Your course is in {folder}\nIt is open at this address:\n\n    {address}\n\n"
        "Keep this window open while you learn. To stop, press Ctrl+C here.",
        flush=True,
    )
