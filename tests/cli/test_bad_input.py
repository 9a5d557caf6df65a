"""Scenes as people really write them."""

import math
import re
import unittest

from media import frames, image, png_pixels, png_size, probe
from program import SMALL, SYSTEM, ProgramTest, column, read_rows


class Accepted(ProgramTest):
    def test_every_frame_decodes(self) -> None:
        for duration, count in [("4.1", 123), ("8.3", 249), ("1/30", 1), ("13/30", 13), ("1ms", 1)]:
            clip = self.render("a.mp4", "--fps", "30", "--duration", duration, "--size", "64x48")
            stream = probe(clip)
            self.assertEqual(stream["frames"], count)
            self.assertAlmostEqual(float(stream["duration"]), count / 30, places=4)

    def test_a_fractional_rate_is_exact(self) -> None:
        for rate in ["30000/1001", "29.97"]:
            stream = probe(self.render("a.mp4", "--fps", rate))
            self.assertEqual({stream["r_frame_rate"], stream["avg_frame_rate"]}, {"30000/1001"})

    def test_an_odd_size_suits_only_a_still(self) -> None:
        hours = ["--duration", "100000"]  # so this would not end if it simulated first
        for draft in [[], ["--draft"]]:
            message = self.refused("render", "scene.yaml", "--size", "853x480", *hours, *draft)
            self.assertIn("852", message)
            self.assertIn("854", message)
        self.assertEqual(png_size(self.render("a.png", "--size", "853x480")), (853, 480))

    def test_video_and_still_agree_on_a_colour(self) -> None:
        self.write("scene.yaml", SMALL + 'style: {background: "#008800"}\n')
        clip = self.render("a.mp4", "-o", "a.png")
        self.assertEqual(image(self.folder / "a.png").pixel(1, 48), (0, 0x88, 0, 255))
        for frame in frames(clip):
            for got, wanted in zip(frame.pixel(1, 48), (0, 0x88, 0, 255), strict=True):
                self.assertAlmostEqual(got, wanted, delta=3)

    def test_spellings_and_encodings_give_one_result(self) -> None:
        def scene(dt: str) -> str:
            return SYSTEM + f"title: é\nduration: 0.2\nintegrator:\n  dt: {dt}\n"

        plain = scene("0.0005")
        results = set()
        for content in [
            *(scene(dt).encode() for dt in ["0.0005", "5e-4", ".0005", "0.5 ms"]),
            plain.encode("utf-8-sig"),
            plain.replace("\n", "\r\n").encode(),
            b"\xff\xfe" + plain.encode("utf-16-le"),
            b"\xfe\xff" + plain.encode("utf-16-be"),
        ]:
            self.write("scene.yaml", content)
            results.add(self.render("a.csv", "--every", "step").read_bytes())
        self.assertEqual(len(results), 1)
        self.assertEqual(len(read_rows(self.folder / "a.csv")), 401)

    def test_a_title_is_that_very_text(self) -> None:
        def picture(line: str, *options: str) -> str:
            self.write("scene.yaml", SMALL + line + "\nexposure: false\n")
            return png_pixels(self.render("a.png", "--size", "480x270", *options))

        self.assertEqual(picture("title: no"), picture("title: 'no'"))
        self.assertNotIn(picture("title: no"), [picture("title: 'false'"), picture("")])
        self.assertEqual(picture("title: a < b & c"), picture("title: 'a < b & c'"))
        self.assertNotIn(picture("title: a < b & c"), [picture("title: a"), picture("")])
        overridden = picture("", "--set", "title=Run #3: go")
        self.assertEqual(overridden, picture("title: 'Run #3: go'"))
        self.assertNotEqual(overridden, picture("title: Run"))

    def test_dull_motion_gives_a_sensible_clip(self) -> None:
        for settings in [
            ["system.links.all.angle=0"],
            ["system.gravity=0"],
            ["system.gravity=0", "system.links.1.velocity=1rad/s"],
            ["system.links.all.angle=2deg", "integrator.dt=0.15"],
            ["exposure.from=5"],
        ]:
            with self.subTest(settings):
                options = [f"--set={setting}" for setting in settings]
                clip = frames(self.render("a.mp4", "-o", "a.csv", *options))
                self.assertEqual(len(clip), 10)
                for frame in clip:
                    self.assertGreater(frame.colours(), 10)
                    self.assertLess(max(frame.pixel(1, 48)[:3]), 64)
                rows = read_rows(self.folder / "a.csv")
                for name in rows[0]:
                    self.assertTrue(all(map(math.isfinite, column(rows, name))), name)

    def test_an_output_has_exactly_its_name(self) -> None:
        names = ["run-12:30.mp4", "pendule é 振り子.mp4", "100% done.MP4", "a/b/c.mp4"]
        self.marey("render", "scene.yaml", *(f"--output={name}" for name in names))
        self.assertEqual(self.files(), sorted([*names, "scene.yaml"]))
        for name in names:
            self.assertEqual(probe(self.folder / name)["frames"], 10)


PENDULUM = "system:\n  type: pendulum\n"


class Refused(ProgramTest):
    def messages(self, scene: str, *options: str) -> str:
        self.write("bad.yaml", scene)
        return self.refused("render", "bad.yaml", *options)

    def test_an_error_has_line_cause_and_fix(self) -> None:
        for lines, part in [
            ("  gravity: 9,81", "9.81"),
            ("  links: [{angle: 90}]", "deg"),
            ("  type: pendulum", "type"),
            ("exposure:\n  color: #ff0000", "quote"),
            ("\tgravity: 9.81", "tab"),
            ("  links: [{lenght: 1}]", '"length"'),
            ("  gravity: nan", "nan"),
            ("  links: [{mass: 0}]", "mass"),
        ]:
            with self.subTest(lines):
                message = self.messages(PENDULUM + lines + "\n")
                line = 3 + lines.count("\n")
                shape = rf"\Abad.yaml:{line}:\d+: error: .+\n.+\n\s+\^\n  fix: .+\n\Z"
                self.assertRegex(message, shape)
                self.assertIn(part, re.sub(r"\n.+\n\s+\^", "", message))

    def test_all_errors_show_in_one_run(self) -> None:
        faults = """\
  gravity: 9,81
  links:
    - {angle: 90}
    - {lenght: 1}
    - {mass: 0}
duration: nan
title: One
title: Two
exposure:
  color: #ff0000
readouts: [thetta1]
"""
        lines = re.findall(r"bad.yaml:(\d+):\d+: error", self.messages(PENDULUM + faults))
        self.assertEqual(sorted(map(int, lines)), [3, 5, 6, 7, 8, 10, 12, 13])

    def test_a_refusal_names_its_limit(self) -> None:
        levels = "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}*a{i}]\n" for i in range(12))
        for name, scene, *options in [
            ("aliases", PENDULUM + "a0: &a0 [x, x]\n" + levels),
            ("nesting", PENDULUM + "title: " + "[" * 40000 + "]" * 40000),
            ("steps", PENDULUM + "duration: 1e9\nintegrator: {dt: 1e-6}"),
            ("frames", PENDULUM + "duration: 1e9\nintegrator: {dt: 1000}\nvideo: {fps: 1000}"),
            ("links", PENDULUM + "  links: [{count: 1000000000}]"),
            ("video", PENDULUM, "--size", "20000x20000"),
            ("still", PENDULUM, "--size", "1000000x1000000", "-o", "a.png"),
            ("rate", PENDULUM, "--fps", "1000000"),
        ]:
            with self.subTest(name):
                self.assertRegex(self.messages(scene, *options), r"limit|at most|(from|between) \d")

    def test_an_alias_cycle(self) -> None:
        self.assertRegex(self.messages(PENDULUM + "plots: &a [*a]"), "bad.yaml:3:.*cycle.*limit")

    def test_a_huge_file(self) -> None:
        with self.write("huge.yaml", SMALL).open("ab") as file:
            file.truncate(1 << 32)  # a hole, which takes no room
        self.assertIn("limit", self.refused("render", "huge.yaml"))


if __name__ == "__main__":
    unittest.main()
