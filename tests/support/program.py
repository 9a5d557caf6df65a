"""Runs the program as a user does, in a folder of the test's own."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

SOURCE_DIR = Path(__file__).resolve().parents[2]
MAREY = os.environ.get("MAREY", str(SOURCE_DIR / "build" / "marey"))
PATIENCE = 600  # seconds; only ends a test that hangs

Run = subprocess.CompletedProcess[str]

SYSTEM = """\
system:
  type: pendulum
  gravity: 9.81
  links:
    - {length: 1.0, mass: 1.0, angle: 90deg}
    - {length: 0.9, mass: 0.9, angle: 90deg}
"""
# Quick to render, even under a sanitizer.
SMALL = SYSTEM + "duration: 1\nintegrator: {dt: 2ms}\nvideo: {size: 160x96, fps: 10}\n"


class ProgramTest(unittest.TestCase):
    """Each test starts in an empty folder, but for SMALL as scene.yaml."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="marey-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("scene.yaml", SMALL)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self) -> list[str]:
        """Every file in the folder, hidden ones included."""
        paths = (path for path in self.folder.rglob("*") if not path.is_dir())
        return sorted(str(path.relative_to(self.folder)) for path in paths)

    def marey(self, *arguments: str, status: int = 0, **options: Any) -> Run:
        """Runs the program, and fails the test unless it ends with `status`."""
        options.setdefault("stdout", subprocess.PIPE)
        run = subprocess.run(
            [MAREY, *arguments],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            check=False,
            **options,
        )
        self.assertEqual(run.returncode, status, f"marey {' '.join(arguments)}\n{run.stderr}")
        # A sanitizer ends with status 1 too.
        self.assertNotRegex(run.stderr, "Sanitizer|runtime error:")
        return run

    def render(self, output: str, *arguments: str, scene: str = "scene.yaml") -> Path:
        self.marey("render", scene, "-o", output, *arguments)
        return self.folder / output

    def report(self, *arguments: str, status: int = 0) -> dict[str, Any]:
        """What a command prints with --json."""
        report: dict[str, Any] = json.loads(self.marey(*arguments, "--json", status=status).stdout)
        return report

    def refused(self, *arguments: str) -> str:
        """The messages of a command that must end with status 2, and leave no trace."""
        before = self.files()
        run = self.marey(*arguments, status=2)
        self.assertEqual(run.stdout, "")
        self.assertEqual(self.files(), before)
        return run.stderr


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def column(rows: list[dict[str, str]], name: str) -> list[float]:
    return [float(row[name]) for row in rows]
