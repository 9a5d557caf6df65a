#!/usr/bin/env python3
"""Regenerates docs/gallery.md and the pictures in renders/gallery. Needs ffmpeg, to shrink them.

Usage: tools/gallery.py [MAREY]
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
GALLERY = ROOT / "renders/gallery"


class Picture(NamedTuple):
    name: str
    scene: str
    options: str = ""
    width: int = 640


# The first is the README's, and the next four are also the systems' pages'.
PICTURES = [
    Picture("double-pendulum", "double-pendulum", width=1280),
    Picture("pendulum", "triple-pendulum"),
    Picture("acrobot", "acrobot-swing-up", "--at 11"),
    Picture("bead", "bead-rk3", "--at 12.6"),
    Picture("chain", "chain-200"),
    Picture("twins", "twins", "--at 23.1"),
    Picture("lecture-forces", "lecture-forces", "--at 2.3 --set style.theme=light"),
    Picture("lecture-drift", "lecture-drift", "--at 17"),
    Picture("step-too-large", "step-too-large"),
    Picture("fan", "fan", "--at 8.5"),
    Picture("poster-exposure", "poster-exposure"),
    Picture("poster-strobe", "poster-strobe"),
    Picture("poster-sheet", "poster-sheet"),
]

PALETTE = "split[a][b];[a]palettegen=128:reserve_transparent=0[p];[b][p]paletteuse=dither=none"


def render(marey: str, picture: Picture, scratch: Path) -> None:
    full = scratch / "full.png"
    size = f"{picture.width}x{picture.width * 9 // 16}"
    scene = ROOT / "scenes" / f"{picture.scene}.yaml"
    options = ["--size", size, "--quiet", *picture.options.split()]
    subprocess.run([marey, "render", scene, "-o", full, *options], check=True)
    small = GALLERY / f"{picture.name}.png"
    convert = ["-vf", PALETTE, "-compression_level", "9", "-map_metadata", "-1"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", full, *convert, small], check=True)


def cell(picture: Picture) -> str:
    lines = (ROOT / "scenes" / f"{picture.scene}.yaml").read_text("utf-8").splitlines()
    link = f"[`{picture.scene}`](../scenes/{picture.scene}.yaml)"
    return f"![](../renders/gallery/{picture.name}.png) {link}: {lines[0].removeprefix('# ')}"


def page() -> str:
    cells = [cell(picture) for picture in PICTURES[1:]]
    rows = [f"| {left} | {right} |" for left, right in zip(cells[::2], cells[1::2], strict=True)]
    introduction = (
        "# Gallery\n\n"
        "`marey new` lists every bundled scene, and `marey new NAME` prints one.\n"
        "`tools/gallery.py` makes this page and its pictures.\n"
    )
    return "\n".join([introduction, "| | |", "|---|---|", *rows, ""])


def main() -> None:
    marey = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/marey")
    GALLERY.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for picture in PICTURES:
            render(marey, picture, Path(scratch))
    (ROOT / "docs/gallery.md").write_text(page(), "utf-8")


if __name__ == "__main__":
    main()
