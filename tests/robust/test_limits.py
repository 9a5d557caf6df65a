"""Tries each limit in docs/limits.md from both sides, under caps on memory and CPU time.

The figures are read from that page. Costly trials run only with MAREY_THOROUGH=1.
"""

import os
import re
import resource
import struct
import subprocess
import unittest
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from program import MAREY, PATIENCE, SOURCE_DIR, ProgramTest

SANITIZED = re.search(rb"__[at]san_init", Path(MAREY).read_bytes()) is not None
THOROUGH = os.environ.get("MAREY_THOROUGH") == "1"
MEGABYTES = 3000
CPU_SECONDS = 400 if SANITIZED else 60
MB = 1 << 20

PLAIN = "system: pendulum\nduration: 0.01\n"
LEVEL = "system: {type: pendulum, links: {angle: 90deg}}\n"
Files = dict[str, str | bytes]


def read_limits() -> dict[str, int]:
    page = (SOURCE_DIR / "docs/limits.md").read_text(encoding="utf-8")
    limits = {}
    for what, digits, power in re.findall(r"^\| (.+) \| ([\d,]+)([⁰¹²³⁴⁵⁶⁷⁸⁹]*)", page, re.M):
        exponent = int(power.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")) or 1)
        limits[what] = int(digits.replace(",", "")) ** exponent
    return limits


@dataclass
class Trial:
    """`make` gives a scene, or files, that come to n of what is limited."""

    row: str  # how its row of the page starts
    message: str  # {} stands for the figure
    make: Callable[[int], str | Files]
    command: str = "check s.yaml"
    sound: bool = True  # whether the scene within the limit has no other fault
    margin: float = 0  # where n is only roughly known, how far to stay from the limit
    costly: str = ""  # "within", or "both"


def items(item: str, count: int) -> str:
    return ", ".join(item.replace("#", str(i)) for i in range(count))


def sweep(path: str, count: int, more: str = "", start: int = 1) -> str:
    span = f"from: {start}, to: {start + 1}, count: {count}"
    return f"compare: {{{more}sweep: {{{path}: {{{span}}}}}}}\n"


def rope(links: int) -> str:
    return f"system: {{type: pendulum, links: [{{count: {links}, angle: 9deg}}]}}\n"


def padded(text: str, size: int) -> str:
    return text + "#" * (size - len(text))


def aliased(count: int) -> str:
    """The top mapping, two keys and the list under b are 4 values; the list under a is 1000."""
    aliases, rest = divmod(count - 1004, 1000)
    return f"a: &a [{items('1', 999)}]\nb: [{items('*a', aliases)}{', 1' * rest}]"


def lineage(count: int) -> Files:
    files: Files = {f"{i}.yaml": f"extends: {i + 1}.yaml" for i in range(1, count)}
    return files | {"s.yaml": "extends: 1.yaml", f"{count}.yaml": PLAIN}


def table(text: str) -> Files:
    return {"s.yaml": PLAIN, "t.csv": text}


def picture(size: int) -> Files:
    chunk = b"zTXtmarey:scene\0\0" + zlib.compress(padded(PLAIN, size).encode())
    head = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", len(chunk) - 4)
    return {"s.png": head + chunk + struct.pack(">I", zlib.crc32(chunk))}


def states(count: int) -> str:
    """Ropes of 19,999 numbers each, and a shorter one; the total is within 1 of the count."""
    ropes, rest = divmod(count, 19999)
    links = (rest - 1) // 2
    last = f"{{set: {{system.links: [{{count: {links}}}]}}}}"
    return f"{rope(9999)}exposure: false\ncompare: {{runs: [{items('r#', ropes)}, {last}]}}"


def lamps(count: int, each: int, more: str = "") -> str:
    whole, rest = divmod(count, each)
    return f"{rope(each)}exposure: {{lamps: [{items('all', whole)}{', tip' * rest}]}}\n{more}"


def strobe(flashes: int, system: str = "system: pendulum\n", size: str = "16x16") -> str:
    timing = f"duration: {flashes - 1} us\nstrobe: 1 us\n"
    return f"{system}{timing}exposure: false\nstill: {{size: {size}}}\n"


def letters(size: int) -> str:
    """Text never overlaps, so only marks that enclose or strike through a letter can pile up."""
    marks = "\u0334\u0335\u0336\u0337\u0338\u20dd\u20de\u0488\u0489"
    title = "".join(letter + marks for letter in "ABCD")
    side = round(32000 * (size / (768 * MB)) ** 0.5)
    style = "style: {sizes: {title: 200}}\nexposure: false\n"
    return f"{PLAIN}{style}title: {title}\nstill: {{size: {side}x{side}}}"


def video(size: str, more: str = "") -> str:
    return f"{PLAIN}video: {{size: {size}}}\n{more}"


STILL = "render s.yaml -o a.png"
# A second output that cannot be written ends these once every limit has been checked.
CHECK_ONLY = " -o a.unknown"
TABLE = "batch s.yaml --table t.csv --out-dir out --format unknown"

TRIALS = [
    Trial("a scene file", "larger than the limit of {} MB", lambda n: padded(PLAIN, n)),
    Trial("one value", "more bytes than the limit of {}", lambda n: "a: " + "x" * n, sound=False),
    Trial(
        "nesting, aliases",
        "deeper than the limit of {}",
        lambda n: "[" * n + "]" * n,
        sound=False,
    ),
    Trial(
        "keys in",
        "more keys than the limit of {}",
        lambda n: f"a: {{{items('k#: 1', n)}}}",
        sound=False,
    ),
    Trial(
        "anchors",
        "more anchors than the limit of {}",
        lambda n: f"a: [{items('&a# 1', n)}]",
        sound=False,
    ),
    Trial("values in a file", "more values than the limit of {}", aliased, sound=False),
    Trial("files reached", "more files than the limit of {}", lineage),
    Trial(
        "steps in a path",
        "more steps than the limit of {}",
        lambda n: PLAIN + sweep(".".join(["system"] * n), 2),
        sound=False,
    ),
    Trial(
        "rows in a table",
        "more rows than the limit of {}",
        lambda n: table("label\n" + "a\n" * n) | {"s.yaml": "["},
        TABLE.replace("unknown", "csv"),
        sound=False,
    ),
    Trial(
        "columns in",
        "more columns than the limit of {}",
        lambda n: table("label" + ",# note" * (n - 1) + "\na\n"),
        TABLE.replace("unknown", "csv"),
    ),
    Trial(
        "runs in a comparison",
        "more runs than the limit of {}",
        lambda n: (
            f"{PLAIN}exposure: false\n"
            + sweep(
                "system.gravity",
                *(
                    (n // 2, "runs: [a, b], ")
                    if n % 2 == 0
                    else (n // 11, f"runs: [{items('r#', 11)}], ")
                ),
            )
        ),
        costly="within",
    ),
    Trial(
        "memory for a loaded",
        "expands beyond the limit of {} MB",
        lambda n: rope(10000) + sweep("system.links.1.mass", n // 1_200_000),
        sound=False,
        margin=0.5,
        costly="both",
    ),
    Trial("the scene in", "over the limit of {} M", picture, "check s.png", sound=False),
    Trial(
        "the size of a number",
        "beyond the limit",
        lambda n: f"{PLAIN}forces: {{tension: {n}}}",
        margin=1e-9,
    ),
    Trial(
        "a number or",
        "longer than the limit of {} bytes",
        lambda n: f"{PLAIN}readouts: [t +{' ' * (n - 4)}1]",
    ),
    Trial(
        "nesting in a formula",
        "deeper than the limit of {} levels",
        lambda n: f"{PLAIN}readouts: [{'(' * (n - 1)}t{')' * (n - 1)}]",
    ),
    Trial(
        "a name in",
        "longer than the limit of {} bytes",
        lambda n: f"{PLAIN}readouts: [{'q' * n}]",
        sound=False,
    ),
    Trial("a text", "longer than the limit of {} bytes", lambda n: f"{PLAIN}title: {'x' * n}"),
    Trial(
        "nesting in maths",
        "deeper than the limit of {} levels",
        lambda n: f"{PLAIN}title: ${'{' * (n - 1)}x{'}' * (n - 1)}$",
    ),
    Trial("precision", "at most {} digits", lambda n: f"{PLAIN}title: a {{t:.{n}f}}"),
    Trial(
        "captions shown",
        "more than {} captions",
        lambda n: f"{PLAIN}captions: [{items('{text: a, to: 1}', n)}]",
    ),
    Trial(
        "steps of one",
        "beyond the limit of 1e9",
        lambda n: f"system: pendulum\nintegrator: {{dt: 1/1024}}\nduration: {n}/1024",
    ),
    Trial("numbers in", "more than the limit of {} numbers", states, margin=4e-7, costly="both"),
    Trial(
        "steps times",
        "beyond the limit of 1e+13",
        lambda n: f"{rope(9999)}integrator: {{dt: 1ms}}\nduration: {n}/19999 ms",
        margin=1e-9,
    ),
    Trial(
        "memory for the systems",
        "take more than the limit of {} MB",
        lambda n: "system: bead\n" + sweep("system.wire.radius", n // 22_000),
        margin=0.1,
        costly="both",
    ),
    Trial(
        "pieces that",
        "the limit of {} measured pieces",
        lambda n: f"system: {{type: bead, wire: {{shape: formula, y: sin(u), to: {n // 2}}}}}",
        margin=0.2,
        costly="both",
    ),
    Trial(
        "cells of",
        "beyond the limit of {}",
        lambda n: PLAIN + sweep("system.gravity", n, "layout: grid, "),
    ),
    Trial("lamps in", "more lamps than the limit of {}", lambda n: lamps(n, 2000)),
    Trial(
        "lamps times",
        "more lamps than the limit of {}",
        lambda n: lamps((n + 99) // 100, 2000, "still: {sheet: 100}"),
    ),
    Trial("different", "than the limit of {}", lambda n: PLAIN + sweep("exposure.fade", n)),
    Trial("flashes", "the limit is {}", strobe, STILL),
    Trial(
        "points kept",
        "more points than the limit of {}",
        lambda n: strobe((n + 9999) // 10000, rope(9983)) + "camera: {center: [9, 9], width: 1}",
        STILL,
        costly="within",
    ),
    Trial(
        "shapes in",
        "more shapes than the limit of {}",
        lambda n: strobe(n // 400, rope(400)),
        STILL,
        margin=0.02,
        costly="both",
    ),
    Trial(
        "memory to sort",
        "takes more than the limit of {} MB",
        lambda n: strobe(n // 42_000, LEVEL, "32000x1080") + "style: {sizes: {link: 200}}",
        STILL,
        margin=0.5,
        costly="both",
    ),
    Trial(
        "memory for the letters",
        "take more than the limit of {} MB",
        letters,
        STILL,
        margin=0.5,
        costly="both",
    ),
    Trial(
        "frames of",
        "frames; the limit is {}",
        lambda n: f"system: pendulum\nvideo: {{fps: 512}}\nduration: {n}/512",
    ),
    Trial(
        "a side of",
        "the limit is {} pixels a side",
        lambda n: video(f"{n + n % 2}x64"),
        "render s.yaml -o a.mp4" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "a frame of H.264",
        "the limit is 35.7 million pixels",
        lambda n: video(f"8192x{(n + 16383) // 16384 * 2}"),
        "render s.yaml -o a.mp4" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "numbered",
        "files, and the limit is {}",
        lambda n: f"system: pendulum\nduration: {n}/60",
        "render s.yaml -o %d.png" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "files of one",
        "more files than the limit of {}",
        lambda n: f"{PLAIN}timeline: [{items('{name: a, hold: 0.1}', n)}]",
        "render s.yaml --segments -o a.srt" + CHECK_ONLY,
        sound=False,
    ),
    Trial(
        "rows of a CSV",
        "rows, and the limit is {}",
        lambda n: f"system: pendulum\nduration: {n}/65536",
        "render s.yaml --every 1/65536 -o a.csv" + CHECK_ONLY,
        sound=False,
    ),
    Trial("`--threads`", "the limit of {}", lambda n: PLAIN, "render s.yaml -o a.csv --threads {}"),
    Trial(
        "jobs in",
        "the limit of {}",
        lambda n: (
            table("label\n" + "a\n" * (10 + n % 2))
            | {"s.yaml": PLAIN + sweep("system.links.1.mass", n // 10, start=-2)}
        ),
        "batch s.yaml --table t.csv --split --out-dir out --format csv",
        sound=False,  # the masses end it soon after the jobs are counted
    ),
]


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
