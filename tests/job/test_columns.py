"""The columns of a CSV, and its rows for runs and cells."""

import math
import unittest

from program import ProgramTest, column, read_rows


class Columns(ProgramTest):
    def rows(self, *options: str) -> list[dict[str, str]]:
        return read_rows(self.render("a.csv", *options))

    def test_columns_are_those_named(self) -> None:
        whole = self.rows()
        rows = self.rows("--columns", "theta2, t,theta1',max(x1, x2)")
        self.assertEqual(list(rows[0]), ["theta2", "t", "theta1_dot", "max(x1, x2)"])
        self.assertEqual(column(rows, "theta1_dot"), column(whole, "omega1"))
        sweep = "compare.sweep={system.gravity: [1, 4]}"
        rows = self.rows("--set", sweep, "--columns", "run,system.gravity,x1 - x1[1]")
        self.assertEqual(list(rows[0].values()), ["1", "1", "0"])
        self.assertEqual(list(rows[-1].values())[:2], ["2", "4"])
        self.assertNotEqual(float(rows[-1]["x1 - x1[1]"]), 0)

    def test_a_parameter_is_named_with_or_without_its_path(self) -> None:
        self.write("scene.yaml", "system: pendulum\nduration: 0.1\nparameters: {a: 3}\n")
        rows = self.rows("--columns=parameters.a,a")
        self.assertEqual(rows[0], {"parameters.a": "3", "a": "3"})

    def test_a_row_for_every_run(self) -> None:
        rows = self.rows(
            "--every=run",
            "--set=parameters={a: 1deg}",
            "--set=measures={at: {first: t > a}, never: {first: t < 0}}",
            "--set=compare.sweep={parameters.a: [9deg, 18deg], integrator.method: [rk2, rk4]}",
        )
        headings = ["run", "label", "parameters.a", "integrator.method", "at", "never"]
        self.assertEqual(list(rows[0]), headings)
        self.assertEqual([row["integrator.method"] for row in rows], ["rk2", "rk4"] * 2)
        self.assertEqual({row["never"] for row in rows}, {""})
        for row, angle in zip(rows, [9, 9, 18, 18], strict=True):
            self.assertAlmostEqual(float(row["parameters.a"]), math.radians(angle), 15)
            self.assertAlmostEqual(float(row["at"]), math.radians(angle), 10)

    def test_a_row_for_every_cell(self) -> None:
        rows = self.rows(
            "--every=run",
            "--set=measures={peak: {max: tension1}}",
            "--set=heatmap={x: {path: system.gravity, from: 1, to: 6, count: 6}, value: peak,"
            " y: {path: system.links.1.mass, from: 1, to: 4, count: 4}}",
        )
        self.assertEqual(list(rows[0])[2:], ["system.gravity", "system.links.1.mass", "peak"])
        self.assertEqual(column(rows, "system.gravity"), [1, 2, 3, 4, 5, 6] * 4)
        alone = self.rows(
            "--every=run",
            "--set=measures={peak: {max: tension1}}",
            "--set=system.gravity=3",
            "--set=system.links.1.mass=2",
        )
        self.assertEqual((rows[8]["run"], rows[8]["peak"]), ("9", alone[0]["peak"]))

    def test_limits(self) -> None:
        def named(key: str, count: int, item: str) -> str:
            return f"--set={key}={{{', '.join(f'{key}{i}: {item}' for i in range(count))}}}"

        side = "from: 1, to: 2, count: 40000"
        axes = f"x: {{path: system.gravity, {side}}}, y: {{path: system.links.1.mass, {side}}}"
        for options, limit in [
            ([named("measures", 65, "lyapunov")], "64"),
            ([named("points", 301, "[t, 0]")], "300"),
            (["--columns", ",".join(["t"] * 1001)], "limit of 1000"),
            (["--every=run", f"--set=heatmap={{{axes}, value: x1}}"], "limit is 1000000000"),
        ]:
            done = self.marey("render", "scene.yaml", "-oa.csv", *options, status=2)
            self.assertIn(limit, done.stderr.splitlines()[0])
        most = [named("measures", 64, "{max: x1}"), named("points", 300, "[t, 0]"), "--every=run"]
        self.assertEqual(len(self.rows(*most)[0]), 66)


if __name__ == "__main__":
    unittest.main()
