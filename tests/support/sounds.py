"""Makes recordings, and finds their beeps again in a video."""

import array
import json
import math
import subprocess
import wave
from pathlib import Path
from typing import Any

RATE = 48000


def write_beep(path: Path, seconds: float, at: float = 0.1, rate: int = 44100) -> Path:
    """A mono WAV that is silent but for 50 ms of tone at half scale, from `at`."""
    samples = array.array("h", bytes(2 * round(seconds * rate)))
    for i in range(round(0.05 * rate)):
        samples[round(at * rate) + i] = round(16384 * math.sin(2 * math.pi * 1000 * i / rate))
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path


def convert(source: Path, target: Path) -> Path:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-i", source, target], check=True)
    return target


def sound_streams(path: Path) -> list[dict[str, Any]]:
    command = ["ffprobe", "-v", "error", "-select_streams", "a", "-show_streams", "-of", "json"]
    found = subprocess.run([*command, path], stdout=subprocess.PIPE, check=True).stdout
    streams: list[dict[str, Any]] = json.loads(found)["streams"]
    return streams


def left_channel(path: Path, start: float = 0) -> "array.array[int]":
    """The samples from `start` on, placed by their timestamps as a player would."""
    filters = "aresample=async=1:first_pts=0:min_comp=0.0001:min_hard_comp=0.001"
    options = f"-map a -af {filters},atrim=start={start},pan=mono|c0=c0 -ar {RATE} -f s16le -"
    command = ["ffmpeg", "-nostdin", "-v", "error", "-copyts", "-i", str(path), *options.split()]
    return array.array("h", subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def beeps(path: Path, start: float = 0) -> list[float]:
    """When each beep starts."""
    found: list[float] = []
    for i, sample in enumerate(left_channel(path, start)):
        if sample > 8000 and (not found or start + i / RATE > found[-1] + 0.08):
            found.append(start + i / RATE)
    return found
