"""Runs what 0.2.0 froze. See release-0.2/README.md."""

import shutil
import unittest
from pathlib import Path
from unittest import mock

import test_format1
from media import image, png_size, probe
from program import ProgramTest

FROZEN = Path(__file__).resolve().with_name("release-0.2")


@mock.patch.object(test_format1, "FROZEN", FROZEN)
class Release(ProgramTest):
    assert_signals = test_format1.Format1.assert_signals

    def test_scenes(self) -> None:
        shutil.copytree(FROZEN / "scenes", self.folder / "scenes")
        names = sorted(path.stem for path in FROZEN.glob("signals/*.csv"))
        self.assertGreater(len(names), 8)
        for name in names:
            with self.subTest(name):
                stem, _, runs = name.partition("-")
                options = ["--every", "run"] if runs else ["-o", "a.png", "-o", "a.mp4"]
                made = self.render("a.csv", *options, scene=f"scenes/{stem}.yaml")
                self.assert_signals(made, name)
                if not runs:
                    self.assertGreater(image(self.folder / "a.png").colours(), 1)

    def test_recipes_hold_their_files(self) -> None:
        shutil.copytree(FROZEN / "renders", self.folder / "renders")
        for name in ("data", "lagrangian"):
            new = self.render("a.png", "-o", "a.csv", scene=f"renders/{name}.png")
            self.assert_signals(self.folder / "a.csv", name)
            self.assertEqual(png_size(new), png_size(FROZEN / f"renders/{name}.png"))

    def test_a_film_from_its_file_and_from_its_recipe(self) -> None:
        then = probe(FROZEN / "renders/film.mp4")
        for source in ("scenes/film.yaml", "renders/film.mp4"):
            now = probe(self.render("a.mp4", scene=str(FROZEN / source)))
            for key in ("width", "height", "frames", "r_frame_rate"):
                self.assertEqual(now[key], then[key], key)
            self.assertIn(b"soun", (self.folder / "a.mp4").read_bytes())


if __name__ == "__main__":
    unittest.main()
