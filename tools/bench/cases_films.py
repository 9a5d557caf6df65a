"""Chunks and films: rendering again after a small change, and what must not grow."""

import math
import struct
import wave
from pathlib import Path

import measure
from cases import FLAT, HEADLINE, OPENING, Check, Checks, case
from programs import Programs

SCENES, SECONDS = 10, 30  # of the five-minute film
RATE = 44100


def write_voice(path: Path) -> None:
    """A warbling tone, which costs the sound's encoder about what speech does."""
    phases = (2 * math.pi * i / RATE for i in range(RATE))
    second = [round(8000 * math.sin(220 * x + 30 * math.sin(3 * x)) ** 3) for x in phases]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{RATE}h", *second) * SECONDS)


def write_film(folder: Path, count: int, seconds: float, caption: str, narrated: bool) -> Path:
    """The headline scene from `count` starts. The second has the caption, for its first 3 s."""
    (folder / "part.yaml").write_text(HEADLINE.read_text() + ("audio: voice.wav\n" * narrated))
    lines = ["transition: 0.5", "scenes:"]
    for i in range(count):
        text = caption if i == 1 else f"Start {i + 1}"
        changes = f"duration: {seconds}, system.links.1.angle: {90 + i / 2}deg"
        lines.append(
            f"  - {{file: part.yaml, set: {{{changes}, captions: [{{text: {text}, to: 3}}]}}}}"
        )
    path = folder / "film.yaml"
    path.write_text("\n".join(lines) + "\n")
    return path


@case()
def film(programs: Programs) -> Checks:
    write_voice(programs.folder / "voice.wav")
    out = programs.output("mp4")
    times = []
    for name, caption in [("first render", "Before"), ("one caption changed", "After")]:
        scene = write_film(programs.folder, SCENES, SECONDS, caption, narrated=True)
        command = programs.marey("render", scene, "-o", out)
        result = programs.measure(f"Marey, five-minute film, {name}", command, once=True)
        times.append(result.run.wall)
    yield Check(
        "Five-minute film after one caption changes: speed against its first render",
        times[0] / times[1],
        "x",
        8,
    )


@case()
def film_memory(programs: Programs) -> Checks:
    peaks = []
    for count in [10, 100]:
        scene = write_film(programs.folder, count, 1, "Start", narrated=False)
        out = programs.output("mp4")
        command = programs.marey("render", scene, "-o", out)
        peaks.append(
            programs.measure(f"Marey, film of {count} scenes", command, out, once=True).run.memory
        )
    yield Check("Film: memory of 100 scenes against 10", peaks[1] / peaks[0], "x", most=FLAT)


@case()
def threads(programs: Programs) -> Checks:
    contents = set()
    for count in ["1", "2", "8"]:
        out = programs.folder / f"threads-{count}.mp4"
        measure.run_once(
            programs.marey("render", HEADLINE, "--set", OPENING, "-o", out, "--threads", count)
        )
        contents.add(out.read_bytes())
    yield Check("Headline clip at 1, 2 and 8 threads: different files", len(contents), "", most=1)
