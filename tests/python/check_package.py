"""The Python package, against the program and against closed forms."""

import math
import os
import signal
import unittest
import warnings

import marey
import numpy as np
from media import image, probe
from program import ProgramTest, read_rows

SWING = {
    "title": "θ and $\\nu$",
    "duration": np.float64(4),
    "system": {"type": "pendulum", "gravity": 9.81, "links": [{"angle": "0.1deg"}]},
    "video": {"size": "160x96", "fps": 5},
}


class Package(ProgramTest):
    def test_a_dict_gives_the_small_swing(self):
        times = np.array([[3, 0.5], [0, 1.25]])
        want = math.radians(0.1) * np.cos(math.sqrt(9.81 / 2) * times)
        scene = marey.Scene(SWING).set("system.links.1.length", 2)
        np.testing.assert_allclose(scene.read("theta1", times), want, atol=1e-8)
        self.assertEqual(scene.duration, 4)
        self.assertIn("omega1", scene.signals)

    def test_runs_are_read_one_by_one(self):
        scene = marey.Scene(SWING).set("compare.sweep", {"system.gravity": np.array([1, 4])})
        self.assertEqual(scene.run_count, 2)
        slow, fast = scene.read("theta1", [2], run=0), scene.read("theta1", [1], run=1)
        np.testing.assert_allclose(slow, fast, rtol=1e-9)

    def test_a_measure_has_a_value_for_each_run(self):
        scene = marey.Scene(SWING).set("compare.sweep", {"system.gravity": [10, 40]})
        scene.set("measures", {"T": {"period": "theta1"}}).set("duration", 6)
        np.testing.assert_allclose(scene.measure("T"), 2 * math.pi / np.sqrt([10, 40]), rtol=1e-6)
        self.assertEqual((scene.measures, len(set(scene.labels))), (["T"], 2))

    def test_a_table_takes_the_programs_options(self):
        scene = marey.Scene(SWING).set("measures", {"top": {"max": "t"}}).set("integrator.dt", 0.25)
        for every, columns, count in (("run", ["top"], 1), ("step", ["t", "x1"], 17)):
            with warnings.catch_warnings(action="ignore"):  # of so long a step
                scene.render(self.folder / "a.csv", every=every, columns=columns)
            rows = read_rows(self.folder / "a.csv")
            self.assertEqual((list(rows[0]), len(rows)), (columns, count))

    def test_a_film_has_a_playing_time(self):
        film = marey.Scene(self.write("film.yaml", "scenes: [scene.yaml, scene.yaml]"))
        self.assertEqual(film.clip_duration, 2)
        np.testing.assert_array_equal(film.clip_pixels(0.5, 64, 36), film.clip_pixels(1.5, 64, 36))

    def test_a_dict_plays_a_table_from_a_folder_that_is_allowed(self):
        table = self.write("track.csv", "t,x,y\n0,0,0\n1,2,0\n2,4,0\n")
        scene = marey.Scene({"system": {"type": "data", "file": table}})
        self.assertRaises(marey.BadInput, scene.check)
        np.testing.assert_allclose(scene.allow(self.folder).read("x", [0.5]), [1])

    def test_files_and_pictures_are_the_programs(self):
        scene = marey.Scene(self.folder / "scene.yaml")
        theirs = self.render("theirs.png", "--at", "0.5")
        self.assertEqual(scene.frame(0.5).data, theirs.read_bytes())
        self.assertEqual(scene.pixels(0.5, 160, 96).tobytes(), image(theirs).rgba)
        scene.clip(end=0.5).save(self.folder / "a.mp4")
        self.assertEqual(probe(self.folder / "a.mp4")["frames"], 5)

    def test_errors_and_warnings_have_mareys_words(self):
        with self.assertRaisesRegex(marey.BadInput, r'(?s)thetta1.*\^.*fix: .*"theta1"'):
            marey.Scene(SWING).read("thetta1", [0])
        with self.assertRaisesRegex(marey.BadInput, "absent.yaml"):
            marey.Scene(self.folder / "absent.yaml")
        with self.assertRaisesRegex(marey.MareyError, "cannot write"):
            marey.Scene(SWING).render(self.folder / "scene.yaml" / "a.png")
        with self.assertWarnsRegex(marey.MareyWarning, "is not installed") as caught:
            marey.Scene(SWING).set("style.font", "No Such Font").check()
        self.assertEqual(caught.filename, __file__)

    def test_ctrl_c_cancels_and_leaves_the_scene_usable(self):
        stages = []

        def interrupt(stage, share):
            stages.append(stage)
            os.kill(os.getpid(), signal.SIGINT)

        scene = marey.Scene(SWING, progress=interrupt).set("duration", 100000)
        with self.assertRaises(KeyboardInterrupt):
            scene.render(self.folder / "long.mp4")
        self.assertEqual(len(stages), 1)
        self.assertEqual(self.files(), ["scene.yaml"])
        scene.progress = False
        self.assertEqual(scene.set("duration", 2).duration, 2)


if __name__ == "__main__":
    warnings.simplefilter("error", marey.MareyWarning)
    unittest.main()
