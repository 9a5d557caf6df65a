"""The headline clip the expert's way: local numpy updates, raw frames piped to ffmpeg."""

import subprocess
import sys

import numpy as np
from common import (
    BOB_RADIUS,
    LINK_WIDTH,
    PIVOT_RADIUS,
    Bytes,
    Colour,
    Doubles,
    Floats,
    Options,
    expose,
    joints,
    link_colour,
    parse_options,
    simulate,
    tensions,
)
from PIL import Image, ImageDraw, ImageFont

WHITE, GREY = (255, 255, 255), (153, 153, 153)


def blend(frame: Bytes, x0: int, y0: int, cover: Floats, colour: Colour) -> tuple[slice, slice]:
    """Paints the colour through a coverage mask; returns the pixels that changed."""
    box = slice(y0, y0 + cover.shape[0]), slice(x0, x0 + cover.shape[1])
    patch = frame[box]
    cover = cover[: patch.shape[0], : patch.shape[1]]
    hit = np.nonzero(cover > 0)
    under = patch[hit]
    patch[hit] = under + cover[hit][:, None] * (np.float32(colour) - under) + 0.5
    return box


def capsule(
    frame: Bytes, p: Doubles, q: Doubles, radius: float, colour: Colour
) -> tuple[slice, slice]:
    """An anti-aliased round-ended line, a disc when p is q (Pillow's own lines are jagged)."""
    x0, y0 = np.maximum(np.minimum(p, q) - radius - 1, 0).astype(int)
    x1, y1 = (np.maximum(p, q) + radius + 2).astype(int)
    x = (np.arange(x0, x1) + 0.5 - p[0]).astype(np.float32)
    y = (np.arange(y0, y1) + 0.5 - p[1]).astype(np.float32)[:, None]
    dx, dy = map(float, q - p)
    along = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
    distance = np.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2)
    return blend(frame, x0, y0, np.minimum(radius + 0.5 - distance, 1), colour)


def label(
    frame: Bytes, x: int, y: int, text: str, font: ImageFont.FreeTypeFont
) -> tuple[slice, slice]:
    mask = Image.new("L", font.getbbox(text)[2:])
    ImageDraw.Draw(mask).text((0, 0), text, fill=255, font=font)
    return blend(frame, x, y, np.asarray(mask, np.float32) / 255, WHITE)


def encoder_command(options: Options) -> list[str]:
    size = f"{options.width}x{options.height}"
    encoding = (
        f"-c:v libx264 -preset {options.preset} -movflags +faststart "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
    )
    command = (
        f"ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {size} -r {options.fps} -i - "
        "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p "
    ) + ("-f rawvideo" if options.raw else encoding)
    return [*command.split(), options.out]


def main() -> int:
    options = parse_options(__doc__)
    width, height, steps = options.width, options.height, options.steps
    states = simulate(steps[-1])
    points = joints(states, width, height)
    light = np.zeros((height, width), np.float32)
    frame = np.zeros((height, width, 3), np.uint8)
    picture = frame.copy()  # the exposure alone, without the pendulum
    unit = height / 1080
    font = ImageFont.truetype("DejaVuSansMono.ttf", max(round(36 * unit), 1))

    with subprocess.Popen(encoder_command(options), stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        dirty: list[tuple[slice, slice]] = []
        done = 0
        for k, step in enumerate(steps):
            dirty.append(expose(light, picture, points[done + 1 : step + 1, 2]))
            for box in dirty:  # erase the last pendulum, bring in the new light
                frame[box] = picture[box]
            pivot, elbow, tip = points[step]
            t1, t2 = tensions(*states[step])
            clock = f"t = {k / options.fps:5.2f} s"
            dirty = [
                capsule(frame, pivot, elbow, LINK_WIDTH / 2 * unit, link_colour(t1)),
                capsule(frame, elbow, tip, LINK_WIDTH / 2 * unit, link_colour(t2)),
                capsule(frame, pivot, pivot, PIVOT_RADIUS * unit, GREY),
                capsule(frame, elbow, elbow, BOB_RADIUS * unit, WHITE),
                capsule(frame, tip, tip, BOB_RADIUS * unit, WHITE),
                label(frame, int(0.03 * width), int(0.044 * height), clock, font),
            ]
            encoder.stdin.write(frame.data)
            done = step
    return encoder.returncode


if __name__ == "__main__":
    sys.exit(main())
