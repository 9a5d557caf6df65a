"""What the course's scenes of the built-in systems claim."""

import math
import unittest

from program import SOURCE_DIR, ProgramTest, column, read_rows

G = 9.81


def exact_period(amplitude):
    """Of a pendulum of 1 m, by the arithmetic-geometric mean."""
    a, b = 1, math.cos(amplitude / 2)
    for _ in range(10):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return 2 * math.pi / math.sqrt(G) / a


class Claims(ProgramTest):
    def rows(self, name, every, *options):
        scene = str(SOURCE_DIR / f"scenes/course/{name}.yaml")
        return read_rows(self.render("a.csv", "--every", every, *options, scene=scene))

    def test_the_chain_lags_the_lossless_one_and_its_jerks_cost_energy(self):
        rows = self.rows("sliding-chain", "1ms")
        times = {int(float(row["fallen"])): float(row["t"]) for row in reversed(rows)}
        lossless_doubling = math.log(2) / math.sqrt(G)
        self.assertTrue(1 < (times[10] - times[5]) / lossless_doubling < 1.25)
        energy, work = column(rows, "energy"), column(rows, "work")
        self.assertLess(work[-1], -1e-3)
        self.assertAlmostEqual(energy[-1] - energy[0], work[-1], delta=1e-4)

    def test_the_period_is_the_elliptic_integral(self):
        rows = self.rows("period-and-amplitude", "run")
        periods = column(rows, "T")
        for amplitude, period in zip(column(rows, "parameters.theta0"), periods, strict=True):
            self.assertAlmostEqual(period / exact_period(amplitude), 1, delta=1e-8)
        self.assertEqual(round(periods[8] / exact_period(0), 2), 1.18)
        self.assertEqual(round(periods[16] / exact_period(0), 1), 2.4)

    def test_the_modes_have_their_frequencies(self):
        slow, fast = column(self.rows("normal-modes", "run")[:2], "T")
        for period, sign in ((slow, -1), (fast, 1)):
            omega = math.sqrt((2 + sign * math.sqrt(2)) * G)
            self.assertAlmostEqual(period * omega / (2 * math.pi), 1, delta=0.02)

    def test_the_cycloid_is_quickest_and_takes_one_time_from_any_start(self):
        *cycloids, straight = column(self.rows("brachistochrone", "run"), "arrival")
        for arrival in cycloids:
            self.assertAlmostEqual(arrival, math.pi / math.sqrt(G), delta=1e-3)
        self.assertAlmostEqual(straight, math.hypot(math.pi, 2) / math.sqrt(G), delta=1e-3)

    def test_twins_part_by_a_digit_in_under_two_seconds(self):
        rows = self.rows("double-pendulum", "0.1", "--columns", "t,separation")
        gaps = [float(row["separation"]) for row in rows if row["separation"]]
        parted = next(i for i, gap in enumerate(gaps) if gap > 0.1) / 10
        self.assertLess(parted / 8, 2)
        self.assertGreater(parted, 10)


if __name__ == "__main__":
    unittest.main()
