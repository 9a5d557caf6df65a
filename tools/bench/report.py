"""The benchmark's figures as text, and as the table of docs/performance.md."""

import os
import platform
import re
from collections.abc import Iterable
from pathlib import Path

from cases import Check
from measure import BenchError, Command, run_once
from programs import Programs, Result

PEERS = "matplotlib", "manim", "numpy", "numba", "pillow", "sympy", "scipy", "mujoco"


def amount(value: float | None, unit: str = "", places: int | None = None) -> str:
    if value is None:
        return ""
    if places is not None:
        digits = f"{value:.{places}f}"
    else:
        digits = f"{value:.0f}" if value >= 100 else f"{value:.{4 if unit == 'dB' else 3}g}"
    return digits + (unit if unit in ("", "x") else f" {unit}")


def cells(check: Check) -> list[str]:
    sign, bound = ("≥", check.least) if check.most is None else ("≤", check.most)
    target = f"{sign} {amount(bound, check.unit)}"
    return [check.what, amount(check.value, check.unit), target, "met" if check.met else "missed"]


def line(check: Check) -> str:
    what, value, target, verdict = cells(check)
    return f"{verdict:<7}{what.replace('`', ''):<58}{value:>13}   {target}"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in lines)


def targets_table(checks: Iterable[Check], older: str = "") -> str:
    """Rows of an older page stay, unless they have been measured again."""
    found = re.findall(r"^\| (.+) \| (.+) \| (.+) \| (met|missed) \|$", older, re.MULTILINE)
    rows = {row[0]: list(row) for row in found} | {check.what: cells(check) for check in checks}
    return table(["Work", "Measured", "Target", "Result"], rows.values())


def runs_table(results: Iterable[Result]) -> str:
    def row(result: Result) -> list[str]:
        run = result.run
        figures = (run.wall, 2), (run.cpu, 2), (run.memory, 0), (result.megabytes, 2)
        return [result.name, *(amount(x, places=n) for x, n in (*figures, (result.psnr, 2)))]

    header = ["Run", "Wall, s", "CPU, s", "Memory, MB", "File, MB", "PSNR, dB"]
    return table(header, map(row, results))


def find(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1] if found else "unknown"


def describe_machine(programs: Programs) -> str:
    processor = Path("/proc/cpuinfo").read_text()
    name = find(r"^model name\s*: (.*)", processor)
    vectors = "AVX-512" if "avx512f" in processor else "AVX2" if "avx2" in processor else "no AVX2"
    cores = len(os.sched_getaffinity(0))
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    codec = run_once(Command(["pkg-config", "--modversion", "libavcodec"])).printed.strip()
    script = (
        f"import importlib.metadata as m; print(*(f'{{p}} {{m.version(p)}},' for p in {PEERS}))"
    )
    peers = run_once(programs.python("-c", script)).printed.strip()
    banner = run_once(Command([programs.peers / "bin/ffmpeg", "-version"])).printed
    ffmpeg = find(r"version (\S+)", banner)
    return (
        f"- Hardware: {cores} cores of {name} ({platform.machine()}, {vectors}).\n"
        f"- Marey: {system}, libavcodec {codec}.\n"
        f"- Peers: {peers} FFmpeg {ffmpeg}.\n"
    )


def update_page(page: Path, sections: dict[str, str]) -> None:
    """Replaces what lies between each <!-- NAME --> and the next <!-- end -->."""
    text = page.read_text(encoding="utf-8")
    for name, content in sections.items():
        before, opening, rest = text.partition(f"<!-- {name} -->\n")
        _, closing, after = rest.partition("<!-- end -->")
        if not closing:
            raise BenchError(f"{page} has no place marked for the {name}")
        text = before + opening + content + closing + after
    page.write_text(text, encoding="utf-8")
