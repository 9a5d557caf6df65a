"""The targets, and the work that each is judged on. A target of speed is a ratio of two runs made
one after the other, since a shared machine's speed swings too much for seconds to be of use.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import measure
from programs import HERE, ROOT, Programs, Result

HEADLINE, FAN = ROOT / "scenes/double-pendulum.yaml", ROOT / "scenes/fan.yaml"
CHAIN, LECTURE = HERE / "scenes/chain.yaml", HERE / "scenes/lecture.yaml"
CLIP = 10  # seconds of a clip that the peers draw too
OPENING = f"timeline=[{{until: {CLIP}}}]"  # with the camera and the light of the whole minute
MINUTE, A1 = 60, "9933x7016"
RUN_COUNT = "compare.sweep={{system.links.2.angle: {{from: 120deg, to: 120.1deg, count: {}}}}}"
FAN_RUNS, FAN_SECONDS, DT = 10000, 2, 0.0005
TENFOLD = 11  # the most that ten times the work may cost
TENFOLD_CPU = 12  # the same, where it is judged by CPU time
FLAT = 1.2  # the most that something flat may grow


@dataclass(frozen=True)
class Check:
    what: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None

    @property
    def met(self) -> bool:
        above = self.least is None or self.value >= self.least
        return above and (self.most is None or self.value <= self.most)


Checks = Iterator[Check]


@dataclass(frozen=True)
class Case:
    checks: Callable[[Programs], Checks]
    needs_peers: bool


CASES: dict[str, Case] = {}


def case(needs_peers: bool = False) -> Callable[[Callable[[Programs], Checks]], None]:
    def register(checks: Callable[[Programs], Checks]) -> None:
        CASES[checks.__name__.replace("_", "-")] = Case(checks, needs_peers)

    return register


def speed(what: str, ours: Result, theirs: Result, least: float) -> Check:
    return Check(what, theirs.run.wall / ours.run.wall, "x", least)


def against_release(
    programs: Programs, what: str, make: Callable[[Programs], Result], least: float
) -> Check:
    return speed(f"{what}: speed against 0.1.0", make(programs), make(programs.released()), least)


def tenfold(what: str, small: Result, large: Result) -> Check:
    return Check(f"Ten times the {what}: time", large.run.wall / small.run.wall, "x", most=TENFOLD)


def tenfold_cpu(what: str, small: Result, large: Result) -> Check:
    return Check(f"Ten times {what}: CPU", large.run.cpu / small.run.cpu, "x", most=TENFOLD_CPU)


def short_clip(programs: Programs, quality: str = "standard") -> Result:
    name = f"Marey, headline, {CLIP} s, {quality}"
    return programs.render(name, HEADLINE, "mp4", OPENING, f"video.quality={quality}")


def minute_clip(programs: Programs) -> Result:
    return programs.render(f"Marey, headline, {MINUTE} s, standard", HEADLINE, "mp4")


def draft_clip(programs: Programs, seconds: int) -> Result:
    name = f"Marey, headline, {seconds} s, --draft"
    return programs.render(name, HEADLINE, "mp4", f"duration={seconds}", flags=["--draft"])


def lecture_clip(programs: Programs) -> Result:
    return programs.render(f"Marey, lecture, {CLIP} s", LECTURE, "mp4", f"duration={CLIP}")


def fan_clip(programs: Programs, runs: int, seconds: int) -> Result:
    """The last seconds of the scene's 20, when the runs have spread."""
    name, flags = f"Marey, fan of {runs}, {seconds} s", ["--from", str(20 - seconds)]
    return programs.render(name, FAN, "mp4", RUN_COUNT.format(runs), flags=flags)


def still(programs: Programs, size: str, seconds: int = MINUTE) -> Result:
    name = f"Marey, still of {seconds} s, {size}"
    return programs.render(name, HEADLINE, "png", f"still.size={size}", f"duration={seconds}")


def step_fan(programs: Programs) -> measure.Run:
    name = f"Marey, {FAN_RUNS} pendulums stepped for {FAN_SECONDS} s"
    settings = RUN_COUNT.format(FAN_RUNS), f"duration={FAN_SECONDS}", f"integrator.dt={DT}"
    return programs.probe(name, "simulate", FAN, *settings)


def clip_peer(programs: Programs, name: str, script: str, *flags: str) -> Result:
    return programs.peer(f"{name}, headline, {CLIP} s", script, "mp4", CLIP, *flags)


def against_clip(programs: Programs, name: str, theirs: Result, least: float) -> Checks:
    ours = short_clip(programs)
    yield speed(f"Headline clip: speed against {name}", ours, theirs, least)
    floor = programs.psnr(theirs, CLIP)
    yield Check(f"Headline clip: PSNR against {name}'s", programs.psnr(ours, CLIP), "dB", floor)


@case()
def headline(programs: Programs) -> Checks:
    clip = minute_clip(programs)
    yield against_release(programs, "Headline clip", short_clip, 1)
    yield Check("Headline minute: PSNR", programs.psnr(clip, MINUTE), "dB", 49)
    yield Check("Headline minute: file", clip.size, "MB", most=16)
    yield Check("Headline minute: memory", clip.run.memory, "MB", most=200)
    yield against_release(programs, "Headline still", lambda p: still(p, "1920x1080"), 1)


@case(needs_peers=True)
def matplotlib(programs: Programs) -> Checks:
    theirs = clip_peer(programs, "matplotlib", "clip_matplotlib.py")
    yield from against_clip(programs, "matplotlib", theirs, 45)


@case(needs_peers=True)
def manim(programs: Programs) -> Checks:
    yield from against_clip(programs, "Manim", clip_peer(programs, "Manim", "clip_manim.py"), 8.5)


@case(needs_peers=True)
def pipe(programs: Programs) -> Checks:
    theirs = clip_peer(programs, "Pipe at veryfast", "clip_pipe.py", "--preset", "veryfast")
    yield from against_clip(programs, "the pipe", theirs, 5)


@case()
def encoder(programs: Programs) -> Checks:
    name = f"libx264 and the drawing that feeds it, headline, {CLIP} s"
    alone = programs.probe(name, "encode", HEADLINE, OPENING).figure("seconds")
    ratio = short_clip(programs).run.cpu / alone
    yield Check("Headline clip: CPU time against libx264 alone", ratio, "x", most=1.15)


@case(needs_peers=True)
def small(programs: Programs) -> Checks:
    ours = short_clip(programs, "small")
    theirs = clip_peer(programs, "Pipe at medium", "clip_pipe.py", "--preset", "medium")
    what = "`small` against the pipe at medium"
    yield speed(f"{what}: speed", ours, theirs, 1.8)
    yield Check(f"{what}: file", ours.size, "MB", most=theirs.size)
    yield Check(f"{what}: PSNR", programs.psnr(ours, CLIP), "dB", programs.psnr(theirs, CLIP))


@case()
def draft(programs: Programs) -> Checks:
    yield speed(
        "`--draft`: speed against `standard`",
        draft_clip(programs, MINUTE),
        minute_clip(programs),
        5,
    )


@case()
def lecture(programs: Programs) -> Checks:
    yield against_release(programs, "Lecture clip", lecture_clip, 1)
    drawn = programs.probe(f"Marey, lecture, {MINUTE} s, no encoder", "draw", LECTURE)
    growth = drawn.figure("part4") / drawn.figure("part1")
    yield Check("Lecture minute: drawing, last quarter against first", growth, "x", most=FLAT)


@case(needs_peers=True)
def lecture_matplotlib(programs: Programs) -> Checks:
    theirs = programs.peer(f"matplotlib, lecture, {CLIP} s", "lecture_matplotlib.py", "mp4", CLIP)
    yield speed("Lecture clip: speed against matplotlib", lecture_clip(programs), theirs, 100)


@case()
def chain(programs: Programs) -> Checks:
    def slide(of: Programs) -> Result:
        return of.render(
            "Marey, chain of 1000 links", CHAIN, "csv", "system.count=1000", flags=["--every", "1"]
        )

    yield against_release(programs, "Chain of 1000 links", slide, 1)


@case()
def ensemble(programs: Programs) -> Checks:
    yield against_release(programs, "Clip of 1,000 runs", lambda p: fan_clip(p, 1000, 20), 1.5)
    few, many = fan_clip(programs, 1000, 2), fan_clip(programs, 10000, 2)
    yield Check("Clip of 10,000 runs: memory", many.run.memory, "MB", most=500)
    yield tenfold("runs (1,000 to 10,000)", few, many)


@case(needs_peers=True)
def numba(programs: Programs) -> Checks:
    script = programs.python(HERE / "peers/ensemble_numba.py")
    command = script.plus("--runs", str(FAN_RUNS), "--seconds", str(FAN_SECONDS))
    name = f"numba, {FAN_RUNS} pendulums stepped for {FAN_SECONDS} s"
    ours, theirs = step_fan(programs), programs.measure(name, command).run
    if abs(ours.figure("mean") - theirs.figure("mean")) > 1e-9:
        raise measure.BenchError(f"the motions differ: {ours.printed} against {theirs.printed}")
    ratio = theirs.figure("seconds") / ours.figure("seconds")
    yield Check("10,000 double pendulums: speed against numba", ratio, "x", 4)


@case()
def poster(programs: Programs) -> Checks:
    a1 = still(programs, A1)
    yield Check("A1 poster: memory", a1.run.memory, "MB", most=400)
    yield tenfold("pixels of a still (7 to 70 million)", still(programs, "3141x2219"), a1)
    yield against_release(programs, "An hour's exposure at 4K", lambda p: still(p, "4K", 3600), 1.5)


@case(needs_peers=True)
def pillow(programs: Programs) -> Checks:
    name = f"numpy and Pillow, still of {MINUTE} s, {A1}"
    theirs = programs.peer(name, "poster_pillow.py", "png", MINUTE, "--size", A1)
    ours = still(programs, A1)
    yield speed("A1 poster: speed against numpy and Pillow", ours, theirs, 7)
    share = ours.run.memory / theirs.run.memory
    yield Check("A1 poster: memory against numpy and Pillow", share, "x", most=0.25)


@case()
def duration(programs: Programs) -> Checks:
    short, long = draft_clip(programs, 20), draft_clip(programs, 200)
    yield tenfold("duration (20 to 200 s, `--draft`)", short, long)
    growth = long.run.memory / short.run.memory
    yield Check("Ten times the duration: memory", growth, "x", most=FLAT)
    name = "Marey, headline, the last 10 s of an hour"
    end = programs.render(name, HEADLINE, "mp4", "duration=3600", flags=["--from", "3590"])
    yield Check("Headline clip at the end of an hour: memory", end.run.memory, "MB", most=200)


@case()
def links(programs: Programs) -> Checks:
    def clip(count: int) -> Result:
        rope = f"system.links=[{{length: 10 cm, angle: 10deg, count: {count}}}]"
        name = f"Marey, pendulum of {count} links, {CLIP} s"
        return programs.render(name, HEADLINE, "mp4", rope, f"duration={CLIP}")

    yield tenfold("links (100 to 1,000)", clip(100), clip(1000))


@case()
def pixels(programs: Programs) -> Checks:
    name = f"Marey, headline, {CLIP} s, 608x342"
    few = programs.render(name, HEADLINE, "mp4", OPENING, "video.size=608x342")
    yield tenfold("pixels of a clip (0.2 to 2 million)", few, short_clip(programs))


@case()
def batch(programs: Programs) -> Checks:
    def memory(clips: int) -> float:
        folder = programs.folder / f"batch-{clips}"
        flags = ["--split", "--duration", "0.5", "--size", "640x360", "--out-dir", str(folder)]
        command = programs.marey("batch", HEADLINE, "--set", RUN_COUNT.format(clips), *flags)
        # A second run would skip every clip.
        return programs.measure(f"Marey, batch of {clips} clips", command, once=True).run.memory

    yield Check("Batch: memory of 200 clips against 20", memory(200) / memory(20), "x", most=FLAT)
