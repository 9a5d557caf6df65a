"""Film tone, stops and grain, in every output."""

import colorsys
import re
import shutil
import subprocess
import unittest

from media import Image, frames, image, png_pixels
from program import ProgramTest

SIDE = 270
# Without gravity the lamp goes once around a circle, whose top crosses the middle column at row 45.
RING = f"""\
duration: pi
system: {{type: pendulum, gravity: 0, links: [{{velocity: 2 rad/s}}]}}
integrator: {{dt: 2ms}}
camera: {{center: [0, 0], height: 3}}
exposure: {{tone: film, sigma: 6}}
style: {{background: black, hide: [linkage, text]}}
video: {{size: {SIDE}x{SIDE}, fps: 2, quality: master}}
"""
CORE = (SIDE // 2, 45)


def hue(pixel: tuple[int, ...]) -> float:
    return 360 * colorsys.rgb_to_hsv(*pixel[:3])[0]


class Film(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scene.yaml", RING)

    def picture(self, *settings: str) -> Image:
        return image(self.render("a.png", *(word for s in settings for word in ("--set", s))))

    def test_the_hue_holds_where_the_clamp_turns_blue_to_cyan(self) -> None:
        blue = "exposure.color=#2060ff"
        for stops in [-2, 0, 2]:
            pixel = self.picture(blue, f"exposure.stops={stops}").pixel(*CORE)
            self.assertAlmostEqual(hue(pixel), hue((0x20, 0x60, 0xFF)), delta=4)
        clamped = self.picture(blue, "exposure.stops=2", "exposure.tone=clamp").pixel(*CORE)
        self.assertLess(hue(clamped), 190)

    def test_pure_red_burns_to_white_within_a_red_bloom(self) -> None:
        burnt = self.picture("exposure.color=red", "exposure.stops=4")
        self.assertGreater(min(burnt.pixel(*CORE)), 245)
        far = burnt.pixel(CORE[0], CORE[1] + 30)  # twenty sigmas away
        self.assertGreater(far[0], 20)
        self.assertLess(far[1], far[0] / 5)

    def test_lights_add_in_linear_light(self) -> None:
        """Two lamps on one point are one stop brighter than one lamp."""
        dim = "exposure.luminosity=10"
        two = self.picture(dim, "exposure.lamps=[{color: '#ff8f39'}, {color: '#ff8f39'}]")
        self.assertLess(two.distance(self.picture(dim, "exposure.stops=1")), 0.05)
        # Red and green each at full strength light both channels as one yellow lamp does.
        mixed = self.picture(dim, "exposure.lamps=[{color: '#bc0000'}, {color: '#bcff00'}]")
        self.assertLess(mixed.distance(self.picture(dim, "exposure.color=yellow")), 0.2)

    def test_stops_are_relative_to_the_luminosity_that_the_note_gives(self) -> None:
        run = self.marey("render", "scene.yaml", "-o", "b.png", "--set", "exposure.stops=-1")
        found = re.search(r"auto chose ([\d.]+)", run.stderr)
        assert found
        given = self.picture(f"exposure.luminosity={float(found[1]) / 2}")
        self.assertLess(given.distance(image(self.folder / "b.png")), 0.05)

    def test_grain_is_seeded_and_leaves_the_dark_alone(self) -> None:
        grain = ["--set", "exposure.grain=0.8", "--size", "1080x1080"]
        first = png_pixels(self.render("a.png", *grain))
        self.assertEqual(png_pixels(self.render("b.png", *grain, "--threads", "3")), first)
        rough = image(self.folder / "a.png")
        smooth = image(self.render("c.png", *grain[2:]))
        lines = [[p.pixel(x, 180)[0] for x in range(520, 560)] for p in (rough, smooth)]
        self.assertGreater(max(lines[0]) - min(lines[0]), 4 * (max(lines[1]) - min(lines[1])))
        self.assertAlmostEqual(sum(lines[0]) / 40, sum(lines[1]) / 40, delta=8)
        self.assertEqual(rough.pixel(0, 0), smooth.pixel(0, 0))

    def test_every_output_shows_the_same_light(self) -> None:
        self.write("scene.yaml", RING.replace("sigma: 6", "sigma: 6, grain: 0.3"))
        plain = self.picture()
        self.assertLess(self.picture("still.depth=16").distance(plain), 0.5)
        clear = self.picture("still.transparent=true").rgba
        over_black = bytes(
            255 if i % 4 == 3 else round(code * clear[i | 3] / 255) for i, code in enumerate(clear)
        )
        self.assertLess(Image(SIDE, SIDE, over_black).distance(plain), 0.5)
        held = ["--set", "timeline=[{until: pi}, {hold: 1}]"]
        self.assertLess(frames(self.render("a.mp4", *held))[-1].distance(plain), 2)
        large = image(self.render("b.png", "--size", "1080x1080"), (SIDE, SIDE))
        self.assertLess(large.distance(plain), 1)

    @unittest.skipUnless(shutil.which("pdftoppm"), "needs pdftoppm")
    def test_a_pdf_shows_it_too(self) -> None:
        self.render("a.pdf")
        command = ["pdftoppm", "-r", "300", "-png", "-singlefile", "a.pdf", "page"]
        subprocess.run(command, cwd=self.folder, check=True)
        self.assertLess(image(self.folder / "page.png", (SIDE, SIDE)).distance(self.picture()), 2)

    def test_keys_that_can_do_nothing_warn(self) -> None:
        for settings, warning in [
            (["style.theme=light"], "no effect in the light theme"),
            (["exposure.color=red", "exposure.color_by=speed"], '"color" has no effect'),
            (["exposure.color_by={to: 3}"], 'no effect without "signal"'),
        ]:
            flags = [word for setting in settings for word in ("--set", setting)]
            self.assertIn(warning, self.marey("check", "scene.yaml", *flags).stderr)


if __name__ == "__main__":
    unittest.main()
