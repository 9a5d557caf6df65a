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
from ensemble_numba import rk4_step
from numba import njit, prange

DT, STEPS = 0.005, 2000


@njit(fastmath=True, error_model="numpy", parallel=True)
def flip_times(angles: Doubles, times: Doubles) -> None:
    for cell in prange(len(times)):
        a, b, c, d = angles[cell % len(angles)], 0.0, angles[cell // len(angles)], 0.0
        for step in range(STEPS):
            a, b, c, d = rk4_step(a, b, c, d, DT)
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
