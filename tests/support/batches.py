"""Scenes for batches, and what a batch's folder holds."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path

from program import SMALL

SWEEP = (
    SMALL
    + "plots: [{y: omega1}]\n"
    + "compare: {sweep: {system.links.1.angle: [-10deg, 40deg, 90deg, 130deg, 170deg]}}\n"
)
# Sound as written, but it blows up.
DOOMED = SMALL.replace("{dt: 2ms}", "{method: euler, dt: 0.5}").replace(
    "duration: 1", "duration: 500"
)


def contents(folder: Path) -> dict[str, str]:
    """A digest of each file that a user sees."""
    files = (path for path in folder.iterdir() if path.is_file())
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def wait_until(condition: Callable[[], object], what: str, patience: float = 90) -> None:
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.02)
