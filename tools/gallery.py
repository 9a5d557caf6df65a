#!/usr/bin/env python3
"""Regenerates docs/gallery.md and the pictures in renders/gallery. Needs ffmpeg, to shrink them.

Usage: tools/gallery.py [MAREY]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
GALLERY = ROOT / "renders/gallery"
SIZE = "640x360"
PALETTE = "split[a][b];[a]palettegen=128:reserve_transparent=0[p];[b][p]paletteuse=dither=none"


class Picture(NamedTuple):
    scene: str  # under scenes/, without .yaml
    options: str = ""

    @property
    def name(self) -> str:
        return Path(self.scene).name

    @property
    def path(self) -> Path:
        return ROOT / "scenes" / f"{self.scene}.yaml"


SECTIONS = {
    "Built-in systems": [
        Picture("double-pendulum"),
        Picture("triple-pendulum"),
        Picture("acrobot-swing-up", "--at 11"),
        Picture("bead-rk3", "--at 12.6"),
        Picture("chain-200"),
        Picture("fan", "--at 8.5"),
    ],
    "Mechanisms": [
        Picture("mechanisms/jansen", "--at 7"),
        Picture("mechanisms/cart", "--at 6 --set style.theme=light"),
    ],
    "Lectures": [
        Picture("course/period-and-amplitude", "--clip-at 10"),
        Picture("course/lorenz"),
        Picture("course/kepler", "--set style.theme=light"),
        Picture("course/bifurcation"),
    ],
    "Prints": [
        Picture("prints/harmonograph"),
        Picture("prints/embers"),
        Picture("prints/three-bodies"),
        Picture("prints/basins", "--set heatmap.x.from=-7.1 --set heatmap.x.to=7.1"),
        Picture("prints/drawing-machine"),
        Picture("poster-strobe"),
    ],
}

# The pages of the manual that show their first example, and how to render it.
PAGES: dict[str, str] = {
    "pendulum": "",
    "acrobot": "--at 12",
    "bead": "--at 4.6",
    "chain": "--at 1.3",
    "equations": "",
    "shapes": "--at 0.1",
    "measures": "",
    "heatmaps": "",
    "plots": "",
    "timeline": "--clip-at 12",
    "comparisons": "",
    "prints": "",
}


def render(marey: str, scene: Path, options: str, name: str, scratch: Path) -> None:
    full = scratch / "full.png"
    flags = ["--size", SIZE, "--quiet", *options.split()]
    subprocess.run([marey, "render", scene, "-o", full, *flags], check=True)
    shrink = ["-vf", PALETTE, "-compression_level", "9", "-map_metadata", "-1"]
    small = GALLERY / f"{name}.png"
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", full, *shrink, small], check=True)


def first_example(page: str, scratch: Path) -> Path:
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    scene = scratch / "example.yaml"
    scene.write_text(re.findall(r"^```yaml\n(.*?)^```", text, re.M | re.S)[0], "utf-8")
    return scene


def cell(picture: Picture) -> str:
    summary = picture.path.read_text("utf-8").splitlines()[0].removeprefix("# ")
    link = f"[`{picture.scene}`](../scenes/{picture.scene}.yaml)"
    return f"![](../renders/gallery/{picture.name}.png) {link}: {summary}"


def gallery_page() -> str:
    lines = [
        "# Gallery",
        "",
        "Each picture links to its scene. `marey new` lists all the bundled scenes, and",
        "`marey new NAME` prints one.",
    ]
    for heading, pictures in SECTIONS.items():
        pairs = zip(pictures[::2], pictures[1::2], strict=True)
        rows = [f"| {cell(left)} | {cell(right)} |" for left, right in pairs]
        lines += ["", f"## {heading}", "", "| | |", "|---|---|", *rows]
    return "\n".join([*lines, ""])


def main() -> None:
    marey = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/marey")
    for old in GALLERY.glob("*.png"):
        old.unlink()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for pictures in SECTIONS.values():
            for picture in pictures:
                render(marey, picture.path, picture.options, picture.name, scratch)
        for page, options in PAGES.items():
            render(marey, first_example(page, scratch), options, page, scratch)
    (ROOT / "docs/gallery.md").write_text(gallery_page(), "utf-8")


if __name__ == "__main__":
    main()
