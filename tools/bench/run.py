#!/usr/bin/env python3
"""Measures Marey against its targets and its peers. The whole takes about 25 minutes, and needs a
machine with nothing else to do. A missed target is reported, and does not change the status."""

import argparse
import importlib
import subprocess
import sys
import tempfile
from pathlib import Path

import report
from cases import CASES, Check
from measure import BenchError
from programs import HERE, ROOT, Programs

PAGE = ROOT / "docs/performance.md"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; all by default")
    add("--no-peers", action="store_true", help="leave out the cases that run another program")
    add("--write", action="store_true", help="put the figures in docs/performance.md")
    add("--build", type=Path, default=ROOT / "build", metavar="DIR", help="a configured build")
    add("--peers", type=Path, default=ROOT / "build-peers", metavar="DIR", help="their environment")
    add("--keep", type=Path, metavar="DIR", help="a new folder to leave the clips and pictures in")
    arguments = parser.parse_args()
    for name in arguments.cases:
        if name not in CASES:
            parser.error(f"there is no case {name}; choose from {', '.join(CASES)}")
    return arguments


def benchmark(arguments: argparse.Namespace, folder: Path) -> None:
    build = ["cmake", "--build", str(arguments.build), "--target", "marey", "marey-probe"]
    subprocess.run(build, check=True, stdout=sys.stderr)
    programs = Programs(arguments.build.resolve(), arguments.peers.resolve(), folder)
    checks: list[Check] = []
    for name in arguments.cases or CASES:
        if arguments.no_peers and CASES[name].needs_peers:
            continue
        for check in CASES[name].checks(programs):
            checks.append(check)
            print(report.line(check), flush=True)
    runs = report.runs_table(programs.results.values())
    print(f"\n{runs}\n{sum(check.met for check in checks)} of {len(checks)} targets are met.")
    if arguments.write:
        older = PAGE.read_text("utf-8") if arguments.cases or arguments.no_peers else ""
        machine, targets = report.describe_machine(programs), report.targets_table(checks, older)
        report.update_page(PAGE, {"machine": machine, "targets": targets})


def main() -> int:
    for module in sorted(HERE.glob("cases_*.py")):  # each adds its cases to CASES
        importlib.import_module(module.stem)
    arguments = parse_arguments()
    try:
        if arguments.keep:
            arguments.keep.mkdir(parents=True)
        with tempfile.TemporaryDirectory() as scratch:
            benchmark(arguments, arguments.keep or Path(scratch))
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
