"""A triple pendulum from its energies to a CSV, as a careful user of SymPy would write it."""

import argparse

import numpy as np
import sympy
from scipy.integrate import solve_ivp

LINKS, GRAVITY, ROWS_A_SECOND = 3, 9.81, 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--seconds", "--degrees", "--tolerance"):
        parser.add_argument(name, type=float, required=True)
    parser.add_argument("--out", required=True)
    options = parser.parse_args()

    q = sympy.Matrix(sympy.symbols(f"q:{LINKS}"))
    v = sympy.Matrix(sympy.symbols(f"v:{LINKS}"))
    place, kinetic, potential = sympy.zeros(2, 1), 0, 0
    for angle in q:
        place += sympy.Matrix([sympy.sin(angle), -sympy.cos(angle)])
        velocity = place.jacobian(q) * v
        kinetic += velocity.dot(velocity) / 2
        potential += GRAVITY * place[1]
    lagrangian = sympy.Matrix([kinetic - potential])
    momenta = lagrangian.jacobian(v).T
    forces = lagrangian.jacobian(q).T - momenta.jacobian(q) * v
    terms = sympy.lambdify([*q, *v], [momenta.jacobian(v).tolist(), list(forces)], "math", cse=True)

    def derivative(_: float, y: np.ndarray) -> np.ndarray:
        return np.concatenate([y[LINKS:], np.linalg.solve(*terms(*y.tolist()))])

    times = np.linspace(0, options.seconds, round(options.seconds * ROWS_A_SECOND) + 1)
    start = [np.radians(options.degrees)] * LINKS + [0] * LINKS
    accuracy = {"rtol": options.tolerance, "atol": options.tolerance}
    motion = solve_ivp(derivative, (0, options.seconds), start, "DOP853", times, **accuracy)
    names = [f"theta{i + 1}{rate}" for rate in ("", "_dot") for i in range(LINKS)]
    table = np.vstack([times, motion.y]).T
    np.savetxt(options.out, table, delimiter=",", header=",".join(["t", *names]), comments="")


if __name__ == "__main__":
    main()
