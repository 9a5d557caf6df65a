"""The flip-time map by RK4 in a parallel numba loop that stops each run at its flip.

Compiling it is not timed, and nothing is drawn.
"""

import argparse
import json
import math
import time

import numba
import numpy as np
from common import Doubles
from ensemble_numba import rates
from numba import njit, prange

DT, STEPS = 0.005, 2000


@njit(fastmath=True, error_model="numpy", parallel=True)
def flip_times(angles: Doubles, times: Doubles) -> None:
    h, w = DT / 2, DT / 6
    for cell in prange(len(times)):
        a, b, c, d = angles[cell % len(angles)], 0.0, angles[cell // len(angles)], 0.0
        for step in range(STEPS):
            p = rates(a, b, c, d)
            q = rates(a + h * p[0], b + h * p[1], c + h * p[2], d + h * p[3])
            r = rates(a + h * q[0], b + h * q[1], c + h * q[2], d + h * q[3])
            s = rates(a + DT * r[0], b + DT * r[1], c + DT * r[2], d + DT * r[3])
            a += w * (p[0] + 2 * (q[0] + r[0]) + s[0])
            b += w * (p[1] + 2 * (q[1] + r[1]) + s[1])
            c += w * (p[2] + 2 * (q[2] + r[2]) + s[2])
            d += w * (p[3] + 2 * (q[3] + r[3]) + s[3])
            if abs(c) > math.pi:
                times[cell] = (step + 1) * DT
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=400)
    side = parser.parse_args().side
    angles = np.linspace(-math.pi, math.pi, side)
    numba.set_parallel_chunksize(side)  # some rows take far longer than others
    flip_times(angles[:2], np.zeros(4))
    times = np.zeros(side * side)
    started = time.perf_counter()
    flip_times(angles, times)
    seconds = time.perf_counter() - started
    print(json.dumps({"seconds": seconds, "flipped": float((times > 0).mean())}))


if __name__ == "__main__":
    main()
