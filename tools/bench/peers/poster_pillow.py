"""The headline exposure as a poster, with its halo: summed in numpy, written by Pillow."""

import math

import numpy as np
from common import (
    BOB_RADIUS,
    DT,
    GLOW,
    LINK_WIDTH,
    PIVOT_RADIUS,
    SIGMA,
    add_light,
    joints,
    link_colour,
    parse_options,
    simulate,
    tensions,
)
from PIL import Image, ImageDraw, ImageFont

CHUNK = 64  # steps to a matrix product
HALO, HALO_VARIANCE, HALO_THINNING = 0.15, 37, 8  # a wide light needs fewer samples
ROWS = 128  # toned at a time, so that no second picture of floats is needed


def main() -> None:
    options = parse_options(__doc__)
    width, height = options.width, options.height
    unit = min(width, height) / 1080
    seconds = options.frames / options.fps
    states = simulate(round(seconds / DT))
    points = joints(states, width, height)

    light = np.zeros((height, width), np.float32)
    tips, halo_tips = points[:, 2], points[::HALO_THINNING, 2]
    halo_sigma = SIGMA * unit * math.sqrt(HALO_VARIANCE)
    halo_gain = HALO * HALO_THINNING / HALO_VARIANCE
    for first in range(0, len(tips), CHUNK):
        add_light(light, tips[first : first + CHUNK], SIGMA * unit)
    for first in range(0, len(halo_tips), CHUNK // 2):
        add_light(light, halo_tips[first : first + CHUNK // 2], halo_sigma, halo_gain)

    image = Image.new("RGB", (width, height))
    for top in range(0, height, ROWS):
        rows = light[top : top + ROWS]
        bands = [Image.fromarray(np.minimum(rows * k + 0.5, 255).astype(np.uint8)) for k in GLOW]
        image.paste(Image.merge("RGB", bands), (0, top))

    draw = ImageDraw.Draw(image)
    ends = [tuple(point) for point in points[-1]]
    for i, force in enumerate(tensions(*states[-1])):
        draw.line(ends[i : i + 2], link_colour(force), round(LINK_WIDTH * unit))
    for end, radius in zip(ends, (PIVOT_RADIUS, BOB_RADIUS, BOB_RADIUS), strict=True):
        draw.circle(end, radius * unit, "white")
    font = ImageFont.truetype("DejaVuSansMono.ttf", max(round(36 * unit), 1))
    draw.text((54 * unit, 48 * unit), f"t = {seconds:5.2f} s", "white", font)
    image.save(options.out, dpi=(300, 300))


if __name__ == "__main__":
    main()
