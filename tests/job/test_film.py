"""Films, loops, and stills of a clip."""

import re
import subprocess
import unittest

from media import Image, frames, image, probe
from program import SYSTEM, ProgramTest
from sounds import beeps, write_beep

TINY = SYSTEM + "integrator: {dt: 2ms}\nvideo: {size: 96x64, fps: 10}\n"
FIRST = TINY + "title: Start\nduration: 0.5\nstyle: {background: '#000000'}\ncaptions: Hello\n"
SECOND = (
    TINY
    + """\
style: {background: '#c80000'}
timeline:
  - {until: 0.4, caption: Falling, audio: beep.wav}
  - {hold: 0.6, name: Pause, caption: Stopped}
"""
)
FILM = "scenes: [first.yaml, {file: parts/second.yaml, name: Chaos}]\ntransition: 0.3\n"


class Film(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("first.yaml", FIRST)
        self.write("parts/second.yaml", SECOND)
        self.write("film.yaml", FILM)
        write_beep(self.folder / "parts/beep.wav", 0.3)

    def pictures(self, scene: str, *arguments: str) -> list[Image]:
        folder = f"frames{len(self.files())}"
        return frames(self.render(f"{folder}/%d.png", *arguments, scene=scene))

    def test_scenes_play_as_they_do_alone_with_a_fade_between(self) -> None:
        film = self.pictures("film.yaml")
        self.assertEqual(film[:5], self.pictures("first.yaml"))
        self.assertEqual(film[8:], self.pictures("parts/second.yaml"))
        self.assertEqual([frame.pixel(0, 30)[0] for frame in film[4:9]], [0, 50, 100, 150, 200])
        pairs = zip(film[4].rgba, film[8].rgba, strict=True)
        halfway = Image(96, 64, bytes((a + b) // 2 for a, b in pairs))
        self.assertLess(film[6].distance(halfway), 0.5)
        self.assertEqual(self.pictures("film.yaml", "--from", "0.6", "--to", "1"), film[6:10])
        for index in [2, 6, 17]:
            still = self.render("a.png", "--clip-at", f"{index / 10 + 0.05}", scene="film.yaml")
            self.assertEqual(image(still), film[index])
        self.assertEqual(image(self.render("b.png", scene="a.png")), film[17])
        for name in ["a.mp4", "a.gif"]:
            video = frames(self.render(name, scene="film.yaml"))
            for index in range(10):
                self.assertLess(video[index].distance(film[index]), 4, (name, index))

    def test_chapters_subtitles_and_sound_are_on_the_films_clock(self) -> None:
        self.marey("render", "film.yaml", "-o", "a.mp4", "-o", "a.srt")
        chapters = probe(self.folder / "a.mp4")["chapters"]
        found = [(float(chapter["start_time"]), chapter["tags"]["title"]) for chapter in chapters]
        self.assertEqual(found, [(0, "Start"), (0.8, "Chaos"), (1.2, "Pause")])
        cues = re.findall(
            r"00:00:0(\S+) --> 00:00:0(\S+)\n(.*)", (self.folder / "a.srt").read_text()
        )
        wanted = [
            ("0,000", "0,500", "Hello"),
            ("0,800", "1,200", "Falling"),
            ("1,200", "1,800", "Stopped"),
        ]
        self.assertEqual(cues, wanted)
        (beep,) = beeps(self.folder / "a.mp4")
        self.assertAlmostEqual(beep, 0.9, delta=0.002)

        outputs = self.report("render", "film.yaml", "-o", "a.mp4", "--segments")["outputs"]
        self.assertEqual(outputs, ["a-01-start.mp4", "a-02-chaos.mp4", "a-03-pause.mp4"])
        self.assertEqual([probe(self.folder / name)["frames"] for name in outputs], [8, 4, 6])

    def test_fades_on_one_background_and_over_each_other_match_their_stills(self) -> None:
        options = ["--set", "style.background=navy", "--set", "video.loop=1.2"]
        film = self.pictures("film.yaml", *options)
        for index in [5, 7, 17]:
            still = self.render("a.png", *options, "--clip-at", f"{index / 10}", scene="film.yaml")
            self.assertEqual(image(still), film[index])

    def test_check_lists_the_times(self) -> None:
        facts = self.marey("check", "film.yaml").stdout
        self.assertIn("clip: 1.80 s, 18 frames", facts)
        self.assertIn("scene 2: 0.80 to 1.80 s: Chaos", facts)
        self.assertIn("segment 2: 1.20 to 1.80 s, hold: Pause", facts)
        self.assertIn("segment 2: 0.40 to 1.00 s", self.marey("check", "parts/second.yaml").stdout)

    def test_a_title_names_its_chapter_as_plain_text(self) -> None:
        title = r"scenes.1.set={title: '$\theta$ is {theta1:.2f} rad'}"
        self.assertIn("s: θ is … rad\n", self.marey("check", "film.yaml", "--set", title).stdout)

    def test_a_handout_has_each_chapters_last_frame(self) -> None:
        path = self.render("a.pdf", "--handout", "--size", "640x360", scene="film.yaml")
        text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout
        pages = text.decode().split("\f")[:-1]
        self.assertEqual(len(pages), 3)
        for page, caption in zip(pages, ["Hello", "Falling", "Stopped"], strict=True):
            self.assertIn(caption, page)
        self.assertIn(
            "only one page", self.refused("render", "film.yaml", "--handout", "-o", "a.svg")
        )
        self.assertIn(
            "named segments", self.refused("render", "first.yaml", "--handout", "-o", "b.pdf")
        )

    def test_its_recipe_needs_no_other_file(self) -> None:
        first = self.render("a.mp4", scene="film.yaml")
        for name in ["film.yaml", "first.yaml", "parts/second.yaml", "parts/beep.wav"]:
            (self.folder / name).unlink()
        again = self.render("b.mp4", scene="a.mp4")
        self.assertEqual(frames(again), frames(first))
        self.assertEqual(probe(again)["chapters"], probe(first)["chapters"])
        self.assertEqual(len(beeps(again)), 1)

    def test_faults_come_before_any_work(self) -> None:
        self.assertIn("no signals", self.refused("render", "film.yaml", "-o", "a.csv"))
        self.assertIn(
            "ends at 1.8 s", self.refused("render", "film.yaml", "--clip-at", "2", "-o", "a.png")
        )
        self.assertIn(
            "both say", self.refused("render", "film.yaml", "--clip-at=1", "--at=1", "-o", "a.png")
        )
        self.write("parts/second.yaml", SECOND + "title: '{thetta1}'\n")
        self.assertIn("parts/second.yaml:", self.refused("render", "film.yaml"))

    def test_a_loop_fades_into_the_first_frame(self) -> None:
        plain = self.pictures("film.yaml")
        looped = self.pictures("film.yaml", "--set", "video.loop=0.4")
        self.assertEqual(looped[:14], plain[:14])
        self.assertEqual([frame.pixel(0, 30)[0] for frame in looped[13:]], [200, 160, 120, 80, 40])
        for name in ["a.mp4", "a.gif"]:
            video = frames(self.render(name, "--set", "video.loop=0.8", "--duration", "2"))
            whole = frames(self.render("plain-" + name, "--duration", "2"))
            self.assertLess(video[-1].distance(video[0]), whole[-1].distance(whole[0]) / 3)
        self.assertIn(
            "shorter than the clip", self.refused("check", "scene.yaml", "--set", "video.loop=1")
        )
        part = self.marey("render", "scene.yaml", "--set", "video.loop=0.2", "--to", "0.5")
        self.assertIn("only the whole clip loops", part.stderr)


if __name__ == "__main__":
    unittest.main()
