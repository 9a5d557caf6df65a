"""Decodes pictures and videos, with ffprobe and ffmpeg."""

import hashlib
import json
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any


def _output(*command: str) -> bytes:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True
    ).stdout


def probe(path: Path) -> dict[str, Any]:
    """The video stream, with `frames` as the number that decode, and the file's `chapters`."""
    options = "-v error -count_frames -select_streams v:0 -show_streams -show_chapters -of json"
    found = json.loads(_output("ffprobe", *options.split(), f"file:{path}"))
    stream = found["streams"][0]
    return {**stream, "frames": int(stream["nb_read_frames"]), "chapters": found["chapters"]}


@dataclass(frozen=True)
class Image:
    width: int
    height: int
    rgba: bytes

    def __repr__(self) -> str:
        return f"Image({self.width}x{self.height}, hash {hash(self.rgba):x})"

    def pixel(self, x: int, y: int) -> tuple[int, ...]:
        start = 4 * (y * self.width + x)
        return tuple(self.rgba[start : start + 4])

    def colours(self) -> int:
        return len(set(memoryview(self.rgba).cast("I")))

    def distance(self, other: "Image") -> float:
        """The mean difference of the samples, in codes."""
        return sum(abs(a - b) for a, b in zip(self.rgba, other.rgba, strict=True)) / len(self.rgba)


def frames(path: Path, size: tuple[int, int] | None = None) -> list[Image]:
    """Every frame of a video, a PNG or numbered PNGs; shrunk to `size`, if that is given."""
    options = "-v error -select_streams v:0 -show_entries stream=width,height -of json"
    stream = json.loads(_output("ffprobe", *options.split(), f"file:{path}"))["streams"][0]
    width, height = size or (stream["width"], stream["height"])
    scale = f"scale={width}:{height}:flags=area+accurate_rnd+full_chroma_int"
    options = f"-vf {scale} -fps_mode passthrough -f rawvideo -pix_fmt rgba -"
    data = _output("ffmpeg", "-v", "error", "-i", f"file:{path}", *options.split())
    length = 4 * width * height
    return [Image(width, height, data[i : i + length]) for i in range(0, len(data), length)]


def image(path: Path, size: tuple[int, int] | None = None) -> Image:
    (only,) = frames(path, size)
    return only


def png_chunk(path: Path, name: bytes) -> bytes:
    """The data of every chunk of that name, joined."""
    data, found, start = path.read_bytes(), b"", 8
    while start < len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind == name:
            found += data[start + 8 : start + 8 + length]
        start += 12 + length
    return found


def png_size(path: Path) -> tuple[int, int]:
    width, height = struct.unpack_from(">II", png_chunk(path, b"IHDR"))
    return width, height


def png_pixels(path: Path) -> str:
    """A digest of a PNG's pixels that needs no decoder: equal pixels are stored in equal bytes."""
    return hashlib.sha256(png_chunk(path, b"IHDR") + png_chunk(path, b"IDAT")).hexdigest()
