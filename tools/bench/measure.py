"""Runs programs, and measures their time, memory and pictures."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

MOST_RUNS, ENOUGH_SECONDS = 3, 8.0  # a quick command is repeated, and its median run kept
MEGABYTE = 1e6


class BenchError(Exception):
    """A program could not be measured."""


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    environment: Mapping[str, str] | None = None

    def __str__(self) -> str:
        return " ".join(map(str, self.words))

    def plus(self, *words: str | Path) -> "Command":
        return Command([*self.words, *words], self.environment)


@dataclass(frozen=True)
class Run:
    wall: float  # seconds
    cpu: float  # seconds, children included
    memory: float  # peak resident megabytes of the largest process
    printed: str

    def figure(self, name: str) -> float:
        """From the JSON that the program printed."""
        return float(json.loads(self.printed)[name])


def run_once(command: Command) -> Run:
    with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        child = subprocess.Popen(
            command.words,
            env=command.environment,
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=messages,
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        messages.seek(0)
        if child.returncode:
            raise BenchError(f"{command} ended with status {child.returncode}:\n{messages.read()}")
        memory = usage.ru_maxrss * 1024 / MEGABYTE
        return Run(wall, usage.ru_utime + usage.ru_stime, memory, printed.read())


def run(command: Command, out: Path | None = None) -> Run:
    """The median run; of two, the slower. Each starts without `out`, which Marey would reuse."""
    runs = [run_once(command)]
    while len(runs) < MOST_RUNS and sum(each.wall for each in runs) < ENOUGH_SECONDS:
        if out and out.is_dir():
            shutil.rmtree(out)
        elif out:
            out.unlink()
        runs.append(run_once(command))
    return sorted(runs, key=lambda each: each.wall)[len(runs) // 2]


def megabytes(path: Path) -> float:
    return path.stat().st_size / MEGABYTE


def psnr(video: Path, source: Command, size: str, frames: int) -> float:
    """Of a video against the yuv420p frames that `source` prints: from the mean squared error of
    every sample of every frame."""
    in_step = "settb=1,setpts=N"
    graph = f"[0]{in_step}[a];[1]{in_step}[b];[a][b]psnr=stats_file=-:shortest=1"
    raw = f"-f rawvideo -pix_fmt yuv420p -s {size} -i -".split()
    words = ["ffmpeg", "-nostats", "-i", str(video), *raw, "-lavfi", graph, "-f", "null", "-"]
    with subprocess.Popen(source.words, env=source.environment, stdout=subprocess.PIPE) as drawer:
        judge = subprocess.run(words, stdin=drawer.stdout, capture_output=True, text=True)
    found = re.search(r"PSNR .* average:(\S+)", judge.stderr)
    compared = len(judge.stdout.splitlines())
    if drawer.returncode or not found or compared != frames:
        raise BenchError(f"{compared} of {frames} frames came from {source}:\n{judge.stderr}")
    return float(found[1])
