"""Signals as CSV."""

import unittest

from program import SMALL, SYSTEM, ProgramTest, column, read_rows

Rows = list[dict[str, str]]


class Csv(ProgramTest):
    def rows(self, *options: str) -> Rows:
        return read_rows(self.render("a.csv", *options))

    def times(self, *options: str) -> list[float]:
        return column(self.rows(*options), "t")

    def test_rows_fall_on_the_spacing_and_at_the_duration(self) -> None:
        self.assertEqual(self.times(), [k / 10 for k in range(11)])
        self.assertEqual(self.times("--every", "0.3"), [0, 0.3, 0.6, 0.9, 1])
        self.assertEqual(self.times("--every", "1/3"), [0, 1 / 3, 2 / 3, 1])
        self.assertEqual(self.times("--every", "1e12"), [0, 1])
        self.assertEqual(self.times("--fps", "29.97")[:3], [0, 1001 / 30000, 2002 / 30000])
        self.assertEqual(len(self.times("--fps", "30", "--duration", "4.1")), 124)

    def test_a_row_for_every_step(self) -> None:
        times = self.times("--every", "step", "--duration", "0.101")
        self.assertEqual(times, [*(n * 0.002 for n in range(51)), 0.101])
        self.assertEqual(len(self.times("--every", "step")), 501)

    def test_a_part_has_rows_of_the_whole(self) -> None:
        whole = self.rows()
        self.assertEqual(self.rows("--from", "0.3", "--to", "0.75"), whole[3:8])
        self.assertEqual(self.rows("--from", "0.85"), whole[9:])
        steps = self.rows("--every", "step")
        self.assertEqual(self.rows("--every=step", "--from=0.101", "--to=0.11"), steps[51:56])

    def test_drift_is_the_same_with_or_without_a_picture(self) -> None:
        start = ["render", "scene.yaml", "--set", "integrator.dt=0.05", "--duration", "10"]
        alone, drawn = self.report(*start, "-oa.csv", "--to=1"), self.report(*start, "-oa.png")
        self.assertEqual((alone["drift"], alone["warnings"]), (drawn["drift"], drawn["warnings"]))

    def test_the_timeline_is_ignored(self) -> None:
        self.assertEqual(self.rows("--set", "timeline=[{hold: 1}, {speed: 4}]"), self.rows())

    def test_motion_depends_on_nothing_but_system_and_integrator(self) -> None:
        every = ["--duration", "30", "--every", "0.7", "--set", "exposure=false"]
        wanted = self.rows(*every)
        for options in [
            ["--fps", "29.97"],
            ["--size", "64x200", "-o", "a.png"],
            ["--threads", "1"],
            ["--threads", "7", "--draft"],
        ]:
            self.assertEqual(self.rows(*every, *options), wanted, options)
        self.assertEqual(self.rows(*every, "--duration", "40")[: len(wanted) - 1], wanted[:-1])

    def test_a_comparison_groups_its_runs_under_the_union_of_their_columns(self) -> None:
        alone = self.rows()
        self.write(
            "scene.yaml",
            SMALL
            + """\
compare:
  runs:
    - {label: 'One, "first"'}
    - {label: Twin $\\theta$, add: {system.links.2.angle: 1e-6rad}}
    - {label: Single, set: {system.links: [{angle: 10deg}]}}
""",
        )
        rows = self.rows()
        self.assertEqual(list(rows[0])[:3], ["run", "label", "t"])
        self.assertEqual(column(rows, "run"), [1] * 11 + [2] * 11 + [3] * 11)
        self.assertEqual([row["label"] for row in rows[::11]], ['One, "first"', "Twin θ", "Single"])
        for row, wanted in zip(rows[:11], alone, strict=True):
            self.assertEqual({name: row[name] for name in wanted}, wanted)
        self.assertAlmostEqual(float(rows[11]["separation"]), 1e-6, delta=1e-15)
        self.assertEqual((rows[22]["theta2"], rows[22]["separation"]), ("", ""))
        self.assertAlmostEqual(float(rows[22]["theta1"]), 0.174532925199433)

    def test_each_run_has_rows_at_its_own_steps(self) -> None:
        sweep = "duration: 0.3\ncompare: {sweep: {integrator.dt: [0.01, 0.03, 0.004]}}\n"
        self.write("scene.yaml", SYSTEM + sweep)
        runs = column(self.rows("--every", "step"), "run")
        self.assertEqual([runs.count(run) for run in [1, 2, 3]], [31, 11, 76])

    def test_a_run_that_blows_up_leaves_gaps_and_stops_no_other(self) -> None:
        runs = "compare: {runs: [{}, {set: {integrator: {method: euler, dt: 0.5}}}]}\n"
        self.write("scene.yaml", SMALL + runs)
        for every in ["10", "step"]:
            rows = self.rows("--duration", "30", "--every", every)
            ends = {row["run"]: row["theta1"] for row in rows}
            self.assertEqual([bool(ends["1"]), bool(ends["2"])], [True, False])


if __name__ == "__main__":
    unittest.main()
