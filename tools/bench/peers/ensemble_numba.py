"""The fan's double pendulums by RK4 in a parallel numba loop. Compiling it is not timed."""

import argparse
import json
import math
import time

import numpy as np
from common import DT, Doubles, State
from numba import njit, prange

L1, L2, M1, M2, G = 1.0, 1.0, 1.0, 1.0, 9.80665


@njit(fastmath=True, error_model="numpy", inline="always")
def rates(a1: float, w1: float, a2: float, w2: float) -> State:
    s, c = math.sin(a1 - a2), math.cos(a1 - a2)
    inward = L1 * w1 * w1 + G * math.cos(a1)
    t2 = (L2 * w2 * w2 + inward * c) / (1 / M2 + s * s / M1)
    t1 = M1 * inward + t2 * c
    return w1, -(G * math.sin(a1) + t2 * s / M1) / L1, w2, t1 * s / (M1 * L2)


@njit(fastmath=True, error_model="numpy", inline="always")
def rk4_step(a: float, b: float, c: float, d: float, dt: float) -> State:
    h, w = dt / 2, dt / 6
    p = rates(a, b, c, d)
    q = rates(a + h * p[0], b + h * p[1], c + h * p[2], d + h * p[3])
    r = rates(a + h * q[0], b + h * q[1], c + h * q[2], d + h * q[3])
    s = rates(a + dt * r[0], b + dt * r[1], c + dt * r[2], d + dt * r[3])
    return (
        a + w * (p[0] + 2 * (q[0] + r[0]) + s[0]),
        b + w * (p[1] + 2 * (q[1] + r[1]) + s[1]),
        c + w * (p[2] + 2 * (q[2] + r[2]) + s[2]),
        d + w * (p[3] + 2 * (q[3] + r[3]) + s[3]),
    )


@njit(fastmath=True, error_model="numpy", parallel=True)
def advance(states: Doubles, steps: int) -> None:
    for run in prange(len(states)):
        a, b, c, d = states[run, 0], states[run, 1], states[run, 2], states[run, 3]
        for _ in range(steps):
            a, b, c, d = rk4_step(a, b, c, d, DT)
        states[run, 0], states[run, 1], states[run, 2], states[run, 3] = a, b, c, d


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10000)
    parser.add_argument("--seconds", type=float, default=2.0)
    args = parser.parse_args()
    states = np.zeros((args.runs, 4))
    states[:, 0] = math.radians(120)
    states[:, 2] = np.radians(np.linspace(120, 120.1, args.runs))
    advance(states.copy(), 1)
    started = time.perf_counter()
    advance(states, round(args.seconds / DT))
    print(json.dumps({"seconds": time.perf_counter() - started, "mean": states[:, 0].mean()}))


if __name__ == "__main__":
    main()
