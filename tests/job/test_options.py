"""Options of `marey render` that choose its inputs and its data, and those that have no effect."""

import math
import subprocess
import unittest

from media import probe
from program import MAREY, SMALL, ProgramTest

SWING = """\
duration: 5
system: {type: pendulum, gravity: 9.81, links: [{length: 1, angle: 0.1deg}]}
measures: {T: {period: theta1}, never: {first: theta1 > 1}}
"""


def period(length: float) -> float:
    return 2 * math.pi * math.sqrt(length / 9.81)


class Options(ProgramTest):
    def test_a_scene_from_stdin_gives_a_csv_on_stdout(self) -> None:
        command = [MAREY, "render", "-", "-o", "-", "--columns", "t,theta2"]
        run = subprocess.run(
            command, input=SMALL.encode(), capture_output=True, cwd=self.folder, check=True
        )
        self.assertEqual(self.files(), ["scene.yaml"])
        self.assertEqual(run.stdout, self.render("a.csv", "--columns", "t,theta2").read_bytes())
        self.assertEqual(run.stdout.splitlines()[0], b"t,theta2")
        subprocess.run(
            [MAREY, "render", "-", "-q"], input=SMALL.encode(), cwd=self.folder, check=True
        )
        self.assertEqual(probe(self.folder / "scene.mp4")["frames"], 10)
        run = self.marey("render", "scene.yaml", "-o", "-", "--json", status=2)
        self.assertIn("both write to stdout", run.stderr)
        self.assertIn(
            "theta2", self.refused("check", "scene.yaml", "-o", "-", "--columns", "thetta2")
        )

    def test_measures_are_in_the_report_for_each_row_of_a_table(self) -> None:
        self.write("swing.yaml", SWING)
        measures = self.report("render", "swing.yaml", "-o", "a.csv")["measures"]
        self.assertEqual(list(measures), ["T", "never"])
        self.assertAlmostEqual(measures["T"], period(1), places=5)
        self.assertIsNone(measures["never"])
        self.write("rows.csv", "label,system.links.1.length\nshort,0.25\nlong,0.5\n")
        options = ["render", "swing.yaml", "--table", "rows.csv", "--every", "run", "-o"]
        found = self.report(*options, "a.csv")["measures"]["T"]
        for value, length in zip(found, [0.25, 0.5], strict=True):
            self.assertAlmostEqual(value, period(length), places=5)
        self.assertIn("would replace the input", self.refused(*options, "rows.csv"))

    def test_a_file_outside_the_scenes_folder_needs_allowing(self) -> None:
        self.write("data/track.csv", "t,x,y\n0,0,0\n1,1,1\n")
        self.write("talk/a.yaml", "system: {type: data, file: ../data/track.csv}\n")
        self.assertIn("--allow", self.refused("check", "talk/a.yaml"))
        self.marey("check", "talk/a.yaml", "--allow", "data")

    def test_an_option_that_no_output_obeys_is_a_warning(self) -> None:
        idle = {
            "a.csv": [
                "--draft",
                "--size=64x64",
                "--at=0.5",
                "--clip-at=0.5",
                "--handout",
                "--segments",
            ],
            "a.png": ["--fps=20", "--every=run", "--columns=t", "--from=0.5", "--at=0.2 --to=0.5"],
            "a.mp4": ["--size=A4"],
        }
        for output, options in idle.items():
            for option in options:
                (scene,) = self.report("check", "scene.yaml", "-o", output, *option.split())[
                    "scenes"
                ]
                self.assertEqual(len(scene["warnings"]), 1, option)
                self.assertIn("no effect", scene["warnings"][0])

    def test_a_key_that_no_output_of_its_kind_obeys_is_a_note(self) -> None:
        cases = [
            ("video.codec=hevc", "a.webm", "a.mp4"),
            ("video.quality=master", "a.gif", "a.mov"),
            ("video.target=youtube", "a-%d.png", "a.mp4"),
            ("video.recipe=true", "a.mov", "a.mp4"),
            ("still.depth=16", "a.pdf", "a.png"),
            ("timeline=[{until: 1}]", "a.png", "a.mp4"),
        ]
        for setting, ignores, obeys in cases:
            command = ["check", "scene.yaml", "--set", setting, "-o", ignores]
            self.assertEqual(len(self.report(*command)["scenes"][0]["notes"]), 1, setting)
            self.assertEqual(self.report(*command, "-o", obeys)["scenes"][0]["notes"], [], setting)

    def test_subtitles_without_captions_warn(self) -> None:
        warnings = self.report("render", "scene.yaml", "-o", "a.srt", "-o", "a.vtt")["warnings"]
        self.assertEqual(["no caption shows" in text for text in warnings], [True, True])

    def test_bleed_adds_pixels_and_a_margin_must_leave_room(self) -> None:
        options = ["--set", "still.dpi=254", "--set", "still.bleed=1 mm"]
        picture = probe(self.render("a.png", *options))
        self.assertEqual((picture["width"], picture["height"]), (180, 116))
        said = self.refused(
            "check", "scene.yaml", "-o", "b.png", *options, "--set", "still.margin=5 mm"
        )
        self.assertIn("shorter side is 9.6 mm", said)


if __name__ == "__main__":
    unittest.main()
