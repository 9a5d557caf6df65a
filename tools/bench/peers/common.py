"""What the peers share: the double pendulum, its exposure, and their command line."""

import argparse
import math
import os
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Doubles: TypeAlias = NDArray[np.float64]
Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]
State: TypeAlias = tuple[float, float, float, float]  # theta1, omega1, theta2, omega2
Colour: TypeAlias = tuple[int, ...]

L1, L2, M1, M2, G, DT = 1.0, 0.9, 1.0, 0.9, 9.81, 0.0005
START: State = (math.pi / 2, 0.0, math.pi / 2, 0.0)
SIGMA, RADIUS = 2.0, 8  # the light, in pixels; cut off at 4 sigma
GLOW = np.array([14.0, 8.0, 3.0], np.float32)  # RGB levels added per step at the peak
# Framed and sized as Marey draws it, since a smaller pendulum is easier to compress.
VIEW, PIVOT = 3.26, (0.5, 0.3)  # metres down the frame; shares of its width and height
LINK_WIDTH, PIVOT_RADIUS, BOB_RADIUS = 8, 8, 17  # pixels of a 1080-line frame
FULL_FORCE = 30.0  # newtons at which a link reaches its full colour
SLACK, PULL, PUSH = (200, 200, 200), (255, 40, 30), (40, 110, 255)


def tensions(a1: float, w1: float, a2: float, w2: float) -> tuple[float, float]:
    """Axial force in each link in newtons, positive in tension."""
    s, c = math.sin(a1 - a2), math.cos(a1 - a2)
    inward = L1 * w1 * w1 + G * math.cos(a1)
    t2 = (L2 * w2 * w2 + inward * c) / (1 / M2 + s * s / M1)
    return M1 * inward + t2 * c, t2


def rates(a1: float, w1: float, a2: float, w2: float) -> State:
    t1, t2 = tensions(a1, w1, a2, w2)
    s = math.sin(a1 - a2) / M1
    return w1, -(G * math.sin(a1) + t2 * s) / L1, w2, t1 * s / L2


def simulate(steps: int) -> Doubles:
    """RK4 on plain floats (faster than numpy for four numbers); one row per step."""
    a, b, c, d = START
    rows, h, w = [START], DT / 2, DT / 6
    for _ in range(steps):
        p = rates(a, b, c, d)
        q = rates(a + h * p[0], b + h * p[1], c + h * p[2], d + h * p[3])
        r = rates(a + h * q[0], b + h * q[1], c + h * q[2], d + h * q[3])
        s = rates(a + DT * r[0], b + DT * r[1], c + DT * r[2], d + DT * r[3])
        a += w * (p[0] + 2 * (q[0] + r[0]) + s[0])
        b += w * (p[1] + 2 * (q[1] + r[1]) + s[1])
        c += w * (p[2] + 2 * (q[2] + r[2]) + s[2])
        d += w * (p[3] + 2 * (q[3] + r[3]) + s[3])
        rows.append((a, b, c, d))
    return np.array(rows)


def joints(states: Doubles, width: int, height: int) -> Doubles:
    """Pivot, elbow and tip in pixels (y down), shaped (step, 3, 2)."""
    angles = states[:, [0, 2]]
    links = np.stack([np.sin(angles), np.cos(angles)], -1) * [[L1], [L2]]
    metres = np.concatenate([np.zeros((len(states), 1, 2)), links.cumsum(1)], 1)
    return metres * (height / VIEW) + np.multiply(PIVOT, (width, height))


def link_colour(force: float) -> Colour:
    mix = math.sqrt(min(abs(force) / FULL_FORCE, 1.0))
    target = PULL if force >= 0 else PUSH
    return tuple(round(s + mix * (t - s)) for s, t in zip(SLACK, target, strict=True))


def add_light(
    light: Floats, tips: Doubles, sigma: float = SIGMA, gain: float = 1.0
) -> tuple[slice, slice]:
    """Adds one Gaussian per tip position; returns the pixels touched."""
    radius = math.ceil(sigma * RADIUS / SIGMA)
    x0, y0 = np.maximum(tips.min(0).astype(int) - radius, 0)
    x1, y1 = np.minimum(tips.max(0).astype(int) + radius + 1, light.shape[::-1])

    def profile(low: int, high: int, centres: Doubles) -> Floats:
        d = (np.arange(low, high) + 0.5 - centres[:, None]).astype(np.float32)
        return np.exp(np.maximum(-d * d / (2 * sigma**2), -30)) * (np.abs(d) <= radius)

    box = slice(y0, y1), slice(x0, x1)
    # The Gaussian is separable: one product sums them all.
    light[box] += (gain * profile(y0, y1, tips[:, 1])).T @ profile(x0, x1, tips[:, 0])
    return box


def expose(light: Floats, picture: Bytes, tips: Doubles) -> tuple[slice, slice]:
    """Adds the light, then refreshes only the pixels touched, and returns them."""
    if len(tips) == 0:
        return slice(0), slice(0)
    box = add_light(light, tips)
    picture[box][..., :3] = np.minimum(light[box][..., None] * GLOW + 0.5, 255)
    return box


@dataclass(frozen=True)
class Options:
    out: str
    raw: bool
    width: int
    height: int
    fps: int
    frames: int
    preset: str

    @property
    def steps(self) -> list[int]:
        """The step that each frame shows."""
        return [round(k / (self.fps * DT)) for k in range(self.frames)]


def parse_options(description: str | None) -> Options:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seconds", type=float, default=60.0)
    parser.add_argument("--size", default="1920x1080", metavar="WxH")
    parser.add_argument("--fps", type=int, default=60)
    parser.add_argument("--preset", default="medium", help="of libx264, for the pipe")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--out", metavar="FILE")
    where.add_argument("--raw", action="store_true", help="print the encoder's input, in yuv420p")
    args = parser.parse_args()
    width, height = map(int, args.size.lower().split("x"))
    frames = round(args.seconds * args.fps)
    if frames < 1:
        parser.error("need at least one frame")
    # A child's own standard output may be captured, so ours is named by its process.
    out = f"/proc/{os.getpid()}/fd/1" if args.raw else args.out
    return Options(out, args.raw, width, height, args.fps, frames, args.preset)
