#!/usr/bin/env python3
"""Builds the fuzzers with clang, and runs each under ASan and UBSan for so much CPU time.

Corpora, logs and failing inputs stay in the work folder, so a later run goes on from this one.
To try a failing input again: WORK/build/tools/fuzz/fuzz_NAME FILE
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from seeds import ROOT, dictionary, seeds

HARNESSES = sorted(path.stem.removeprefix("fuzz_") for path in ROOT.glob("tools/fuzz/fuzz_*.c"))


def build(folder: Path, names: list[str]) -> None:
    options = {
        "CMAKE_C_COMPILER": "clang",
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_C_FLAGS": "-O1 -gline-tables-only -fsanitize=fuzzer-no-link",
        "MAREY_SANITIZE": "address,undefined",
        "MAREY_FUZZ": "ON",
        "MAREY_TESTS": "OFF",
    }
    settings = [f"-D{key}={value}" for key, value in options.items()]
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, *settings], check=True)
    targets = [f"fuzz_{name}" for name in names]
    jobs = str(os.cpu_count())
    subprocess.run(["cmake", "--build", folder, "-j", jobs, "--target", *targets], check=True)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def fuzz(work: Path, name: str, seconds: float) -> bool:
    """Whether nothing was found."""
    folder = work / name
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for i, seed in enumerate(sorted(seeds(name))):
        (corpus / f"seed-{i}").write_bytes(seed)
    (folder / "words").write_text(dictionary(name))
    program = work / "build/tools/fuzz" / f"fuzz_{name}"
    flags = ["-dict=words", "-max_len=4096", "-timeout=60", "-print_final_stats=1"]
    leaks = f"suppressions={ROOT}/tests/support/leaks.supp"
    environment = os.environ | {"LSAN_OPTIONS": leaks, "UBSAN_OPTIONS": "print_stacktrace=1"}

    used = 0.0
    with (folder / "log").open("w") as log:
        child = subprocess.Popen([program, *flags, corpus], cwd=folder, stderr=log, env=environment)
        while child.poll() is None:
            used = cpu_seconds(child.pid)
            if used >= seconds:
                child.send_signal(signal.SIGUSR1)  # asks libFuzzer to end after this input
                child.wait()
            time.sleep(0.5)
    report = (folder / "log").read_text(errors="replace")
    runs = re.findall(r"number_of_executed_units: (\d+)", report) or ["0"]
    verdict = f"FAILED, see {folder / 'log'}" if child.returncode else "nothing found"
    print(f"{name}: {used:.0f} s of CPU, {runs[-1]} inputs, {verdict}", flush=True)
    return child.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(HARNESSES)}; default all")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time for each")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir()) / "marey-fuzz")
    parser.add_argument("--no-build", action="store_true", help="to run several at once")
    arguments = parser.parse_args()
    names, work = arguments.names or HARNESSES, arguments.work.resolve()
    if not arguments.no_build:
        build(work / "build", names)
    failed = [name for name in names if not fuzz(work, name, arguments.seconds)]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
