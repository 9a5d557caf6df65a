"""Tries each limit in docs/limits.md from both sides, under caps on memory and CPU time.

The figures are read from that page. Costly trials run only with MAREY_THOROUGH=1.
"""

import os
import re
import resource
import subprocess
import unittest
from pathlib import Path

from limit_trials import MB, TRIALS, Trial
from program import MAREY, PATIENCE, SOURCE_DIR, ProgramTest

SANITIZED = re.search(rb"__[at]san_init", Path(MAREY).read_bytes()) is not None
THOROUGH = os.environ.get("MAREY_THOROUGH") == "1"
MEGABYTES = 3000
CPU_SECONDS = 400 if SANITIZED or THOROUGH else 60


def read_limits() -> dict[str, int]:
    page = (SOURCE_DIR / "docs/limits.md").read_text(encoding="utf-8")
    limits = {}
    for what, digits, power in re.findall(r"^\| (.+) \| ([\d,]+)([⁰¹²³⁴⁵⁶⁷⁸⁹]*)", page, re.M):
        exponent = int(power.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")) or 1)
        limits[what] = int(digits.replace(",", "")) ** exponent
    return limits


def set_caps() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    if not SANITIZED:  # a sanitizer maps terabytes, and watches its own use instead
        resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * MB, MEGABYTES * MB))


class Limits(ProgramTest):
    def attempt(self, trial: Trial, n: int) -> subprocess.CompletedProcess[str]:
        made = trial.make(n)
        for name, content in (made if isinstance(made, dict) else {"s.yaml": made}).items():
            self.write(name, content)
        options = f"{os.environ.get('ASAN_OPTIONS', '')}:hard_rss_limit_mb={2 * MEGABYTES}"
        run = subprocess.run(
            [MAREY, *trial.command.format(n).split()],
            cwd=self.folder,
            env=os.environ | {"ASAN_OPTIONS": options},
            preexec_fn=set_caps,
            capture_output=True,
            text=True,
            timeout=PATIENCE * 5,
            check=False,
        )
        self.assertIn(run.returncode, (0, 2), run.stderr[:2000])
        return run

    def try_limit(self, trial: Trial, figure: int) -> None:
        limit = figure * MB if " M" in trial.message else figure
        margin = round(limit * trial.margin)
        message = trial.message.format(figure)
        if THOROUGH or trial.costly != "both":
            with self.subTest(trial.row, side="beyond"):
                run = self.attempt(trial, limit + max(margin, 1))
                self.assertIn(message, run.stderr[:2000])
                self.assertIn("fix: ", run.stderr)
                self.assertEqual(run.returncode, 2)
        if THOROUGH or not trial.costly:
            with self.subTest(trial.row, side="within"):
                run = self.attempt(trial, limit - margin)
                self.assertNotIn(message, run.stderr[:2000])
                self.assertTrue(run.returncode == 0 or not trial.sound, run.stderr[:2000])

    def test_each_limit_from_both_sides(self) -> None:
        limits = read_limits()
        self.assertEqual(len(limits), len(TRIALS))
        for (what, figure), trial in zip(limits.items(), TRIALS, strict=True):
            self.assertTrue(what.startswith(trial.row), what)
            self.try_limit(trial, figure)


if __name__ == "__main__":
    unittest.main()
