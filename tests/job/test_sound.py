"""Recordings: reading them, placing them, and what is said when they do not fit."""

import subprocess
import unittest
from pathlib import Path

from media import probe
from program import SYSTEM, ProgramTest
from sounds import beeps, convert, left_channel, sound_streams, write_beep

TINY = SYSTEM + "integrator: {dt: 2ms}\nexposure: false\nvideo: {size: 96x64, fps: 20}\n"
NARRATED = (
    TINY
    + """\
timeline:
  - {name: One, hold: audio, audio: voice/a.wav}
  - {until: 0.5}
  - {name: Two, hold: audio, audio: voice/b.wav}
"""
)


class Sound(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scene.yaml", NARRATED)
        self.voice = write_beep(self.folder / "voice/a.wav", 0.75)
        write_beep(self.folder / "voice/b.wav", 0.5, at=0.2, rate=48000)

    def assert_beeps(
        self, path: Path, wanted: list[float], start: float = 0, slack: float = 0.002
    ) -> None:
        found = beeps(path, start)
        self.assertEqual(len(found), len(wanted), found)
        for heard, time in zip(found, wanted, strict=True):
            self.assertAlmostEqual(heard, time, delta=slack)

    def warnings(self, *arguments: str) -> str:
        return "\n".join(self.report("render", *arguments)["warnings"])

    def test_a_hold_lasts_as_long_as_its_recording_in_every_format(self) -> None:
        self.assertEqual(
            self.warnings("scene.yaml", "-o", "a.mp4", "-o", "a.webm", "-o", "a.mov"), ""
        )
        for name, codec in [("a.mp4", "aac"), ("a.webm", "opus"), ("a.mov", "pcm_s24le")]:
            path = self.folder / name
            video = probe(path)
            self.assertEqual(video["frames"], 35)
            self.assertEqual(sound_streams(path)[0]["codec_name"], codec)
            start = float(video["start_time"])
            self.assert_beeps(
                path, [start + 0.1, start + 1.45], slack=0.008 if codec == "opus" else 0.002
            )
        samples = left_channel(self.folder / "a.mov")
        self.assertEqual(len(samples), 84000)
        self.assertAlmostEqual(max(samples), 16384, delta=600)

    def test_youtube_has_no_edit_list_and_is_still_on_time(self) -> None:
        for quality in ["standard", "small"]:
            path = self.render(
                "a.mp4", "--set", "video.target=youtube", "--set", f"video.quality={quality}"
            )
            self.assertNotIn(b"elst", path.read_bytes())
            video = probe(path)
            self.assertEqual((video["color_transfer"], video["frames"]), ("bt709", 35))
            start = float(video["start_time"])
            self.assertAlmostEqual(start, 0)
            self.assert_beeps(path, [0.1, 1.45])

    def test_a_render_over_the_last_equals_a_fresh_one(self) -> None:
        def again(*arguments: str) -> None:
            fresh = self.render("fresh.mp4", *arguments)
            self.assertEqual(self.render("a.mp4", *arguments).read_bytes(), fresh.read_bytes())
            fresh.unlink()

        path = self.render("a.mp4")
        again("--set", "timeline.2.caption=New")
        whole = path.read_bytes()
        command = [
            "ffprobe",
            "-v",
            "error",
            "-select_streams",
            "a",
            "-of",
            "csv=p=0",
            "-show_entries",
            "packet=pos",
        ]
        last = int(subprocess.check_output([*command, path]).split()[-1].strip(b","))
        path.write_bytes(whole[:last] + bytes([whole[last] ^ 1]) + whole[last + 1 :])
        again()
        write_beep(self.voice, 0.75, at=0.3)
        again()
        self.assert_beeps(path, [0.3, 1.45])
        for _ in range(2):
            again("--set", "video.target=youtube")

    def test_every_format_of_recording_is_read(self) -> None:
        for extension in ["flac", "mp3", "m4a", "ogg", "opus"]:
            convert(self.voice, self.folder / f"a.{extension}")
            self.write("top.yaml", f"{TINY}duration: 1\naudio: a.{extension}\n")
            self.assert_beeps(self.render("a.mov", scene="top.yaml"), [0.1])

    def test_a_part_has_its_own_stretch_of_sound(self) -> None:
        self.marey("render", "scene.yaml", "-o", "a.mp4", "--segments")
        self.assert_beeps(self.folder / "a-02-two.mp4", [0.2])
        write_beep(self.folder / "long.wav", 2, at=1.5)
        self.write("top.yaml", f"{TINY}duration: 2\naudio: long.wav\n")
        self.assert_beeps(self.render("b.mp4", "--from", "1.2", scene="top.yaml"), [0.3])

    def test_the_last_seconds_of_an_hour_are_on_time(self) -> None:
        hour = "timeline: [{hold: 3600.01}, {hold: audio, audio: voice/a.wav}]\n"
        self.write("late.yaml", TINY + hour)
        self.write("film.yaml", "scenes: [late.yaml]\nvideo: {fps: 29.97}\n")
        path = self.render("a.mp4", "--from", "3599.5", scene="film.yaml")
        self.assert_beeps(path, [3600.11 - 107878 * 1001 / 30000])

    def test_sound_that_outlasts_its_place_warns(self) -> None:
        said = self.warnings("scene.yaml", "--set", "timeline.1.hold=0.3")
        self.assertIn("lasts 0.75 s, and its segment only 0.30 s", said)
        said = self.warnings("scene.yaml", "--set", "timeline.3.hold=0.25")
        self.assertIn("lasts 0.50 s, and is cut off after only 0.25 s", said)
        self.assertIn("GIF has no sound", self.marey("render", "scene.yaml", "-o", "a.gif").stderr)

    def test_a_faulty_recording_is_an_error_before_any_work(self) -> None:
        write_beep(self.voice, 3, at=2.9)
        whole = {
            e: convert(self.voice, self.folder / f"a.{e}").read_bytes()
            for e in ["flac", "mp3", "m4a"]
        }
        flac = whole["flac"]
        faulty = [self.voice.read_bytes()[:20000], b"", b"#EXTM3U\n#EXTINF:1,\nb.wav\n"]
        faulty += [b"ffconcat version 1.0\nfile b.wav\n", flac[:-200] + bytes(8) + flac[-192:]]
        faulty += [whole[e][: len(whole[e]) // 2] for e in whole]
        faulty += [convert(self.voice, self.folder / "a.ogg").read_bytes()[:-100]]
        for content in faulty:
            self.voice.write_bytes(content)
            said = self.refused("render", "scene.yaml")
            self.assertRegex(said, r"\Ascene.yaml:\d+:\d+: error: the recording \S+voice/a.wav")
        self.voice.unlink()
        self.assertIn("voice/a.wav", self.refused("render", "scene.yaml"))

    def test_a_recording_is_never_an_output(self) -> None:
        self.render("first.mp4")
        said = self.refused("render", "scene.yaml", "--set", "audio=first.mp4", "-o", "first.mp4")
        self.assertIn("would replace the input", said)

    def test_a_recipe_takes_its_sound_from_its_file(self) -> None:
        self.marey("render", "scene.yaml", "-o", "a.mp4", "-o", "a.png")
        self.marey("render", "scene.yaml", "-o", "a.mp4", "--segments")
        self.assertNotIn(b"voice/", (self.folder / "a.mp4").read_bytes())
        self.voice.unlink()
        self.assertEqual(
            self.warnings("a.mp4", "-o", "b.mp4", "--size", "128x72", "--fps", "40"), ""
        )
        self.assert_beeps(self.folder / "b.mp4", [0.1, 1.45])
        self.assertEqual(self.warnings("a-02-two.mp4", "-o", "c.mp4"), "")
        self.assert_beeps(self.folder / "c.mp4", [0.2])

        said = self.warnings("a-02-two.mp4", "-o", "c.mp4", "--from", "0")
        self.assertIn("only from 1.25 to 1.75 s", said)
        self.assert_beeps(self.folder / "c.mp4", [1.45])
        said = self.warnings("a.mp4", "-o", "d.mp4", "--set", "timeline.2.until=1")
        self.assertIn("no longer lie as they do", said)
        self.assertIn("holds only its length", self.warnings("a.png", "-o", "d.mp4"))
        self.assertEqual(probe(self.folder / "d.mp4")["frames"], 35)
        self.assertEqual(sound_streams(self.folder / "d.mp4"), [])


if __name__ == "__main__":
    unittest.main()
