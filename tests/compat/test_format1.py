"""Runs what the first release froze. See README.md."""

import json
import math
import os
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from media import image, png_size, probe
from program import PATIENCE, ProgramTest, read_rows

FROZEN = Path(__file__).resolve().with_name("format1")


class Format1(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for name in ("scenes", "renders", "tables"):
            shutil.copytree(FROZEN / name, self.folder / name)

    def assert_signals(self, made: Path, name: str) -> None:
        got, want = read_rows(made), read_rows(FROZEN / "signals" / f"{name}.csv")
        self.assertEqual(list(got[0])[: len(want[0])], list(want[0]))
        self.assertEqual(len(got), len(want))
        for number, (row, frozen) in enumerate(zip(got, want, strict=True), 1):
            for key, cell in frozen.items():
                if key == "label" or not cell:
                    same = row[key] == cell
                else:
                    same = math.isclose(float(row[key]), float(cell), rel_tol=1e-9, abs_tol=1e-11)
                self.assertTrue(same, f"row {number}: {key} is {row[key]}, and was {cell}")

    def test_scenes(self) -> None:
        names = sorted({path.stem for path in FROZEN.glob("scenes/*.yaml")} - {"base"})
        self.assertGreater(len(names), 10)
        for name in names:
            with self.subTest(name):
                outputs = ["-o", f"{name}.png", "-o", f"{name}.mp4"]
                made = self.render(f"{name}.csv", *outputs, scene=f"scenes/{name}.yaml")
                self.assert_signals(made, name)
                self.assertGreater(image(made.with_suffix(".png")).colours(), 1)

    def test_embedded_scenes(self) -> None:
        shutil.rmtree(self.folder / "scenes")
        renders = sorted(FROZEN.glob("renders/*"))
        self.assertEqual({path.suffix for path in renders}, {".png", ".mp4"})
        for old in renders:
            with self.subTest(old.name):
                new = self.render(old.name, "-o", "a.csv", scene=f"renders/{old.name}")
                self.assert_signals(self.folder / "a.csv", old.stem)
                if old.suffix == ".png":
                    self.assertEqual(png_size(new), png_size(old))
                    continue
                now, then = probe(new), probe(old)
                for key in ("width", "height", "frames", "r_frame_rate"):
                    self.assertEqual(now[key], then[key], key)

    def test_an_exposure_keeps_its_pixels(self) -> None:
        old = image(FROZEN / "renders/light.png")
        new = image(self.render("a.png", scene="renders/light.png"))
        self.assertGreater(old.colours(), 50)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(old.rgba, new.rgba, strict=True)), 2)

    def test_command_lines(self) -> None:
        lines = (FROZEN / "commands.txt").read_text("utf-8").splitlines()
        for line in (line for line in lines if line and not line.startswith("#")):
            with self.subTest(line):
                command, _, results = line.partition(" -> ")
                status, _, *arguments = shlex.split(command)
                before = set(self.files())
                run = self.marey(*arguments, status=int(status))
                made = {name for name in set(self.files()) - before if "/." not in name}
                if results.startswith("{"):
                    want, got = json.loads(results), json.loads(run.stdout)
                    self.assertEqual({key: got[key] for key in want}, want)
                else:
                    self.assertEqual(made, set(results.split()))

    def test_the_example_program(self) -> None:
        for program in os.environ["SWINGS"].split(":"):
            with self.subTest(program):
                run = subprocess.run(
                    program, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE
                )
                self.assertEqual(run.returncode, 0, run.stderr)
                self.assertIn("signals: t kinetic potential energy work drift theta1", run.stdout)
                self.assertIn("t = 0.5 s: 9.028829 J\n", run.stdout)
                self.assertEqual(probe(self.folder / "swing.mp4")["frames"], 120)
                self.assertEqual(image(self.folder / "swing.pam"), image(self.folder / "swing.png"))
                for path in self.folder.glob("swing.*"):
                    path.unlink()


if __name__ == "__main__":
    unittest.main()
