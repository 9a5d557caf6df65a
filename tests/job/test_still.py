"""Stills, and the recipes that renders carry."""

import struct
import unittest

from media import frames, image, png_chunk, png_pixels, png_size
from program import SMALL, ProgramTest


class Still(ProgramTest):
    def picture(self, *options: str) -> str:
        return png_pixels(self.render("a.png", *options))

    def test_the_instant_is_at_or_else_to_or_else_the_end(self) -> None:
        end, half = self.picture(), self.picture("--at", "0.5")
        self.assertNotEqual(end, half)
        self.assertEqual(self.picture("--at", "1"), end)
        self.assertEqual(self.picture("--to", "0.5"), half)
        self.assertEqual(self.picture("--to", "0.8", "--at", "0.5"), half)
        self.assertEqual(self.picture("--to", "9"), end)

    def test_it_does_not_depend_on_its_company(self) -> None:
        self.write("scene.yaml", SMALL + "plots: [energy]\ntrails: [{length: 0.3}]\n")
        for at in ["0.25", "1"]:
            alone = self.picture("--at", at)
            self.assertEqual(self.picture("--at", at, "-o", "a.mp4", "-o", "a.csv"), alone)
        self.assertEqual(self.picture("--threads", "3", "--fps", "7"), alone)
        self.assertEqual(self.picture("--set", "timeline=[{hold: 1}, {until: 1}]"), alone)
        tall = ["--set", "still.size=90x200"]
        self.assertEqual(self.picture(*tall, "-o", "a.mp4"), self.picture(*tall))

    def test_a_larger_one_is_the_same_picture(self) -> None:
        self.write("scene.yaml", SMALL + "exposure: {sigma: 12}\nstyle: {hide: [text, linkage]}\n")
        small = image(self.render("small.png", "--size", "320x192"), (160, 96))
        large = image(self.render("large.png", "--size", "1600x960"), (160, 96))
        early = image(self.render("early.png", "--size", "320x192", "--at", "0.5"), (160, 96))
        self.assertLess(small.distance(large), small.distance(early) / 10)

    def test_paper(self) -> None:
        paper = ["--size", "A5", "--set", "still.dpi=40"]
        for options, size, dpi in [([], (331, 233), 40), (["--draft"], (166, 117), 20)]:
            path = self.render("a.png", *paper, *options)
            self.assertEqual(png_size(path), size)
            per_metre = struct.unpack_from(">I", png_chunk(path, b"pHYs"))[0]
            self.assertEqual(per_metre, round(dpi / 0.0254))

    def test_depth_and_transparency(self) -> None:
        path = self.render("a.png", "--set", "still={depth: 16, transparent: true}")
        self.assertEqual(png_chunk(path, b"IHDR")[8:10], bytes([16, 6]))
        alphas = image(path).rgba[3::4]
        self.assertEqual((alphas[48 * 160], max(alphas)), (0, 255))

    def test_a_contact_sheet_ends_at_the_instant(self) -> None:
        four = ["--size", "320x192", "--set", "still.sheet=4"]
        pictures = {
            self.picture(*four[:2]),
            self.picture(*four),
            self.picture(*four, "--at", "0.5"),
        }
        self.assertEqual(len(pictures), 3)
        self.assertIn(self.picture(*four, "-o", "a.mp4"), pictures - {self.picture(*four[:2])})

    def test_vector_pages_embed_the_exposure(self) -> None:
        pdf = self.render("a.pdf", "-o", "a.svg").read_bytes()
        self.assertTrue(pdf.startswith(b"%PDF") and b"/Image" in pdf)
        self.assertIn("<image", (self.folder / "a.svg").read_text("utf-8"))
        bare = self.render("a.svg", "--set", "exposure=false").read_text("utf-8")
        self.assertTrue("<path" in bare and "<image" not in bare)


class Recipe(ProgramTest):
    def test_a_png_gives_the_same_picture_again(self) -> None:
        self.write("private/course.yaml", "style: {theme: light}\n")
        self.write("private/own.yaml", "extends: course.yaml\n" + SMALL)
        options = [
            "--set",
            "system.links.2.angle=120deg",
            "--set",
            "title=Run #3: é",
            "--at",
            "0.3",
        ]
        scene = str(self.folder / "private/own.yaml")
        first = self.render("first.png", *options, scene=scene)
        self.assertNotRegex(first.read_bytes(), b"private|course")
        again = self.render("again.png", scene="first.png")
        self.assertEqual(again.read_bytes(), first.read_bytes())
        self.assertEqual(
            png_pixels(self.render("big.png", "--size", "300x300", scene="again.png")),
            png_pixels(self.render("direct.png", *options, "--size", "300x300", scene=scene)),
        )

    def test_a_time_that_is_given_replaces_the_one_remembered(self) -> None:
        self.render("first.png", "--to", "0.3")
        self.assertEqual(
            png_pixels(self.render("again.png", "--to", "0.6", scene="first.png")),
            png_pixels(self.render("direct.png", "--at", "0.6")),
        )
        report = self.report("render", "first.png")
        self.assertEqual(
            [report[key] for key in ["outputs", "frames", "warnings"]], [["first.mp4"], 10, []]
        )

    def test_an_mp4_gives_the_same_part_again(self) -> None:
        first = self.render("first.mp4", "--from", "0.2", "--to", "0.6")
        self.assertEqual(frames(self.render("again.mp4", scene="first.mp4")), frames(first))
        self.assertIn("ok", self.marey("check", "first.mp4").stdout)

    def test_files_without_one(self) -> None:
        self.render("a.png", "-o", "a.csv", "-o", "a.mp4", "--set", "still.recipe=false")
        self.assertNotIn(b"pendulum", (self.folder / "a.png").read_bytes())
        self.write("cut.mp4", (self.folder / "a.mp4").read_bytes()[:100])
        for name in ["a.png", "a.csv", "cut.mp4"]:
            self.assertIn(name, self.refused("render", name, "-o", "b.png"))


if __name__ == "__main__":
    unittest.main()
