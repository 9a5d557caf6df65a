"""The programs under test. Each piece of work is measured once, however many targets need it."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import measure
from measure import BenchError, Command, Run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SIZE, FPS = "1920x1080", 60  # of every clip whose PSNR is measured
FIRST_RELEASE = "ef40c6c"


@dataclass
class Result:
    name: str
    run: Run
    path: Path | None = None
    megabytes: float | None = None
    psnr: float | None = None
    frames: Command | None = None  # prints what the video's encoder was given

    @property
    def size(self) -> float:
        assert self.megabytes is not None
        return self.megabytes


def set_flags(settings: Sequence[str]) -> list[str]:
    return [word for setting in settings for word in ("--set", setting)]


class Programs:
    def __init__(self, build: Path, peers: Path, folder: Path) -> None:
        self.build, self.peers, self.folder = build, peers, folder
        self.results: dict[str, Result] = {}
        self._released: Programs | None = None

    def released(self) -> "Programs":
        """The first release, built from this repository's history when it is first needed."""
        if not self._released:
            source = self.build / "released"
            if not (source / "build/marey").exists():
                print(f"  building 0.1.0 in {source}", file=sys.stderr, flush=True)
                shutil.rmtree(source, ignore_errors=True)
                for words in (
                    ["git", "clone", "--quiet", "--no-checkout", str(ROOT), str(source)],
                    ["git", "-C", str(source), "checkout", "--quiet", FIRST_RELEASE],
                    ["cmake", "-S", str(source), "-B", f"{source}/build", "-DMAREY_TESTS=OFF"],
                    ["cmake", "--build", f"{source}/build", "--parallel", "2", "--target", "marey"],
                ):
                    measure.run_once(Command(words))
            (self.folder / "released").mkdir()
            self._released = Programs(source / "build", self.peers, self.folder / "released")
        return self._released

    def measure(
        self, name: str, command: Command, out: Path | None = None, once: bool = False
    ) -> Result:
        if name not in self.results:
            print(f"  measuring {name}", file=sys.stderr, flush=True)
            run = measure.run_once(command) if once else measure.run(command, out)
            self.results[name] = Result(name, run, out, measure.megabytes(out) if out else None)
        return self.results[name]

    def output(self, extension: str) -> Path:
        return self.folder / f"{len(self.results)}.{extension}"

    def marey(self, *words: str | Path) -> Command:
        return Command([self.build / "marey", *words, "--quiet"])

    def render(
        self, name: str, scene: Path, extension: str, *settings: str, flags: Sequence[str] = ()
    ) -> Result:
        out = self.output(extension)
        command = self.marey("render", scene, "-o", out, *set_flags(settings), *flags)
        result = self.measure(name, command, out)
        result.frames = Command([self.build / "marey-probe", "frames", scene, *settings])
        return result

    def probe(self, name: str, mode: str, scene: Path, *settings: str) -> Run:
        return self.measure(name, Command([self.build / "marey-probe", mode, scene, *settings])).run

    def python(self, *words: str | Path) -> Command:
        python = self.peers / "bin/python"
        if not python.exists():
            if not shutil.which("micromamba"):
                raise BenchError("the peers need micromamba; or leave them out, with --no-peers")
            print(f"  installing the peers in {self.peers}", file=sys.stderr, flush=True)
            create = Command(["micromamba", "create", "-y", "-q", "--override-channels"])
            measure.run_once(
                create.plus("-c", "conda-forge", "-p", self.peers, "-f", HERE / "environment.yml")
            )
        path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
        return Command([python, *words], {**os.environ, "PATH": path})

    def peer(self, name: str, script: str, extension: str, seconds: float, *flags: str) -> Result:
        if name in self.results:
            return self.results[name]
        out = self.output(extension)
        command = self.python(HERE / "peers" / script, *flags)
        # The first run fills caches of bytecode and fonts, which a user pays for only once.
        measure.run_once(command.plus("--seconds", "0.05", "--size", "320x180", "--out", out))
        command = command.plus("--seconds", str(seconds))
        result = self.measure(name, command.plus("--out", out), out)
        result.frames = command.plus("--raw")
        return result

    def psnr(self, result: Result, seconds: float) -> float:
        if result.psnr is None:
            assert result.path and result.frames
            print(f"  comparing the frames of {result.name}", file=sys.stderr, flush=True)
            result.psnr = measure.psnr(result.path, result.frames, SIZE, round(seconds * FPS))
        return result.psnr
