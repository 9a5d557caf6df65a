"""Clips: their frames, their parts, and what goes with them."""

import unittest
from pathlib import Path

from media import frames, image, png_pixels, probe
from program import SMALL, ProgramTest

STORY = """\
title: A talk
plots: [{y: [kinetic, potential]}]
trails: [{length: 0.3}]
captions:
  - {from: 0.2, to: 0.6, text: 'Now $\\theta$ falls, at {t:.1f} s'}
timeline:
  - {hold: 0.3, caption: At rest, name: Before}
  - {until: 1, name: 'The fall: part 1/2'}
  - {from: 0.8, until: 1, speed: 0.5, name: Again}
"""


class Video(ProgramTest):
    def sequence(self, folder: str, *options: str, scene: str = "scene.yaml") -> list[str]:
        self.render(f"{folder}/%03d.png", *options, scene=scene)
        return self.pictures(self.folder / folder)

    @staticmethod
    def pictures(folder: Path, pattern: str = "*") -> list[str]:
        return [png_pixels(path) for path in sorted(folder.glob(pattern))]

    def test_it_plays_in_slides_and_browsers(self) -> None:
        clip = self.render("a.mp4")
        stream = probe(clip)
        got = [stream[key] for key in ["codec_name", "profile", "pix_fmt", "color_space"]]
        self.assertEqual(got, ["h264", "High", "yuv420p", "bt709"])
        self.assertLess(clip.read_bytes().index(b"moov"), clip.read_bytes().index(b"mdat"))

    def test_every_format_shows_the_frames_drawn(self) -> None:
        names = ["a.mp4", "a.webm", "a.mov", "a.gif"]
        drawn = frames(self.render("f%d.png", *(f"--output={name}" for name in names)))
        for name in names:
            decoded = frames(self.folder / name)
            self.assertEqual(len(decoded), 10, name)
            for index in [0, 4, 9]:
                distances = [decoded[index].distance(drawn[i]) for i in [0, 4, 9]]
                self.assertEqual(decoded[index].distance(drawn[index]), min(distances), name)
                self.assertLess(min(distances), 2, name)

    def test_frame_k_shows_k_over_fps(self) -> None:
        slow, fast = self.sequence("slow"), self.sequence("fast", "--fps", "30")
        self.assertEqual(len(set(fast)), 30)
        self.assertEqual(slow, fast[::3])
        seventh = frames(self.folder / "slow" / "%03d.png")[7]
        self.assertEqual(seventh, image(self.render("a.png", "--at", "0.7")))

    def test_frames_do_not_depend_on_threads_or_company(self) -> None:
        alone = self.sequence("one", "--threads", "1")
        self.assertEqual(self.sequence("five", "--threads", "5"), alone)
        self.assertEqual(self.sequence("many", "-oa.gif", "-oa.csv", "-oa.pdf"), alone)

    def test_a_part_looks_as_it_does_in_the_whole(self) -> None:
        self.write("scene.yaml", SMALL + STORY.split("timeline")[0])
        whole = self.sequence("whole")
        self.assertEqual(self.sequence("part", "--from", "0.3", "--to", "700ms"), whole[3:7])
        self.assertEqual(self.sequence("tail", "--from", "0.75"), whole[8:])
        self.assertEqual(self.sequence("head", "--to", "0.11"), whole[:2])

    def test_a_part_of_a_timeline_ends_at_the_next_frame_to_reach_it(self) -> None:
        self.write("scene.yaml", SMALL + STORY)
        whole = self.sequence("whole")
        self.assertEqual(len(whole), 3 + 10 + 4)
        self.assertEqual(self.sequence("part", "--from", "0.5", "--to", "0.9"), whole[8:12])
        self.assertEqual(self.sequence("tail", "--from", "0.9"), whole[12:])

    def test_a_draft_is_the_same_clip_at_half_the_size(self) -> None:
        draft = frames(self.render("draft.mp4", "--draft", "--size", "320x192"))
        half = frames(self.render("half.mp4"))
        self.assertEqual((len(draft), draft[0].width, draft[0].height), (10, 160, 96))
        self.assertLess(draft[9].distance(half[9]), 2)
        self.assertEqual(self.sequence("draft", "--draft", "--size=320x192"), self.sequence("half"))
        stream = probe(self.render("odd.mp4", "--draft", "--size", "322x190"))
        self.assertEqual((stream["width"], stream["height"]), (162, 96))

    def test_only_a_format_with_alpha_is_transparent(self) -> None:
        options = ["-o", "a.mp4", "-o", "a.mov", "--set", "video.transparent=true"]
        warnings = self.report("render", "scene.yaml", *options)["warnings"]
        (warning,) = (text for text in warnings if "Apple silicon" not in text)
        self.assertIn("MP4 cannot be transparent", warning)
        self.assertEqual(frames(self.folder / "a.mov")[9].pixel(1, 48)[3], 0)
        self.assertEqual(frames(self.folder / "a.mp4"), frames(self.render("opaque.mp4")))


class Story(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scene.yaml", SMALL + STORY)

    def chapters(self, *options: str) -> list[tuple[str, float, float]]:
        return [
            (chapter["tags"]["title"], float(chapter["start_time"]), float(chapter["end_time"]))
            for chapter in probe(self.render("a.mp4", *options))["chapters"]
        ]

    def test_named_segments_are_chapters(self) -> None:
        fall = "The fall: part 1/2"
        self.assertEqual(
            self.chapters(), [("Before", 0, 0.3), (fall, 0.3, 1.3), ("Again", 1.3, 1.7)]
        )
        self.assertEqual(self.chapters("--from", "0.5"), [(fall, 0, 0.5), ("Again", 0.5, 0.9)])

    def test_a_clip_for_each_segment(self) -> None:
        report = self.report(
            "render", "scene.yaml", "--segments", "-o", "a.mp4", "-o", "p/%02d.png"
        )
        names = ["a-01-before.mp4", "a-02-the-fall-part-1-2.mp4", "a-03-again.mp4"]
        self.assertEqual(report["outputs"][:3], names)
        self.assertEqual([probe(self.folder / name)["frames"] for name in names], [3, 10, 4])
        self.assertNotIn("a.mp4", self.files())
        self.render("whole/%02d.png")
        whole = Video.pictures(self.folder / "whole")
        self.assertEqual(Video.pictures(self.folder / "p", "02-the-fall*"), whole[3:13])
        self.render("again/%02d.png", scene=names[2])
        self.assertEqual(Video.pictures(self.folder / "again"), whole[13:])

    def test_subtitles_keep_time_with_the_clip(self) -> None:
        text = self.render("a.srt", "-o", "a.vtt").read_text("utf-8")
        self.assertIn("00:00:00,000 --> 00:00:00,300\nAt rest\n", text)
        self.assertIn("00:00:00,500 --> 00:00:00,900\nNow θ falls, at 0.2 s\n", text)
        self.assertIn("00:00:00.500 --> 00:00:00.900", (self.folder / "a.vtt").read_text("utf-8"))
        part = self.render("part.srt", "--from", "0.4").read_text("utf-8")
        self.assertTrue(part.startswith("1\n00:00:00,000 --> 00:00:00,200\nNow"), part)


if __name__ == "__main__":
    unittest.main()
