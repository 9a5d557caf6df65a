"""marey play, in a real window."""

import json
import math
import os
import resource
import shlex
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from desktop import PATIENCE, Desktop, eventually
from media import Image, image, png_pixels
from program import MAREY, SYSTEM, ProgramTest, column, read_rows

WIDTH, HEIGHT = 480, 320
# With no text the stage is the whole frame, so a metre is 60 pixels and the origin is central.
STAGE = f"""\
duration: 4
integrator: {{dt: 2ms}}
video: {{size: {WIDTH}x{HEIGHT}, fps: 10}}
camera: {{center: [0, 0], width: 8}}
style: {{hide: [text]}}
"""
BEAD = "system: {type: bead, wire: {shape: circle, radius: 2}, angle: 90deg, speed: 3}\n"
FOUR_BAR = """\
system:
  type: mechanism
  points: {O: {at: [-1, 0], fixed: true}, D: {at: [2, 0], fixed: true}, A: [-1, 1], B: [1.6, 2]}
  rods:
    crank: {ends: [O, A], mass: 1}
    coupler: {ends: [A, B], length: 2.8, mass: 1}
    rocker: {ends: [D, B], length: 2, mass: 1}
"""
PREVIEW = (0xFF, 0x8F, 0x39, 0xFF)
BAR_ROWS = 60
HAS_SDL = b"libSDL2" in Path(MAREY).read_bytes()


def place(x: float, y: float) -> tuple[int, int]:
    return round(WIDTH / 2 + 60 * x), round(HEIGHT / 2 - 60 * y)


def move_to(x: float, y: float) -> str:
    return "mousemove {} {}".format(*place(x, y))


def rows(picture: Image, first: int, end: int) -> bytes:
    return picture.rgba[4 * picture.width * first : 4 * picture.width * end]


class WithoutWindow(ProgramTest):
    def play(self, **variables: str) -> str:
        names = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        environment = {name: value for name, value in os.environ.items() if name not in names}
        return self.marey("play", "scene.yaml", status=1, env=environment | variables).stderr

    @unittest.skipIf(HAS_SDL, "built with SDL2")
    def test_it_says_that_it_was_built_without_sdl(self) -> None:
        self.assertIn("built without SDL2", self.play())

    @unittest.skipUnless(HAS_SDL, "built without SDL2")
    def test_it_says_that_there_is_no_display(self) -> None:
        self.assertIn("there is no display", self.play())
        for driver in ("offscreen", "dummy", "x11"):
            self.assertIn("there is no display", self.play(SDL_VIDEODRIVER=driver))

    @unittest.skipUnless(HAS_SDL, "built without SDL2")
    def test_bad_input_is_refused_before_a_window_opens(self) -> None:
        self.assertIn("duration", self.refused("play", "scene.yaml", "--set", "duraton=1"))
        self.assertIn("ends at 1 s", self.refused("play", "scene.yaml", "--at", "5"))
        os.mkfifo(self.folder / "pipe")
        self.assertIn("cannot read again", self.refused("play", "pipe"))


@unittest.skipUnless(HAS_SDL, "built without SDL2")
@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool")
class InWindow(ProgramTest):
    desktop: Desktop

    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self) -> None:
        super().setUp()
        self.write("scene.yaml", SYSTEM + STAGE)

    def open(self, *arguments: str) -> None:
        self.desktop.do("mouseup 1 mousemove 1000 750")
        with self.write("out", "").open("w") as out, self.write("err", "").open("w") as err:
            self.player = subprocess.Popen(
                [MAREY, "play", "scene.yaml", *arguments],
                cwd=self.folder,
                env=self.desktop.environment,
                stdout=out,
                stderr=err,
            )
        self.addCleanup(self.player.wait)
        self.addCleanup(self.player.kill)
        search = f"search --all --onlyvisible --pid {self.player.pid} --name scene"
        self.window = eventually(lambda: self.desktop.do(search), "the window")
        self.desktop.do(f"windowmove {self.window} 0 0 windowfocus --sync {self.window}")

    def said(self, stream: str = "err") -> str:
        return (self.folder / stream).read_text()

    def ends(self, status: int) -> None:
        self.assertEqual(self.player.wait(PATIENCE), status, self.said())
        self.assertNotRegex(self.said(), "Sanitizer|runtime error:")

    def quit(self) -> None:
        self.desktop.do("key q")
        self.ends(0)

    def reaches(self, state: str, after: str = "") -> None:
        """Waits for the title to tell of that state."""
        query = f"getwindowname {self.window}"
        if after:
            self.desktop.do(after)
        eventually(lambda: f"({state}" in self.desktop.do(query), state)

    def rendered(self, frame: int, *arguments: str) -> Image:
        """That frame of the video, without an encoder's losses."""
        times = ("--from", f"{frame}/10", "--to", f"{frame + 1}/10")
        self.render("frames/%d.png", *times, *arguments)
        (path,) = (self.folder / "frames").iterdir()
        picture = image(path)
        path.unlink()
        self.assertGreater(picture.colours(), 20)
        return picture

    def shows(self, frame: Image, first: int = 0, end: int = HEIGHT - BAR_ROWS) -> None:
        """Waits until those rows of the window are the frame's, to the last bit."""
        wanted = rows(frame, first, end)
        eventually(
            lambda: rows(self.desktop.look(frame.width, frame.height), first, end) == wanted,
            "the rendered frame",
        )

    def replace(self, name: str, text: str) -> None:
        self.write("swap", text).rename(self.folder / name)

    def test_it_shows_the_very_frames_of_a_render(self) -> None:
        flags = ("--set", "style.hide=[]", "--set", "title=Swing", "--set", "exposure.halo=0.2")
        self.open("--at", "3", *flags)
        self.shows(self.rendered(30, *flags), end=HEIGHT)
        self.reaches("paused at 3.900", after="key space")
        self.shows(self.rendered(39, *flags), end=HEIGHT)
        self.desktop.do(f"windowsize {self.window} 720 480")
        self.shows(self.rendered(39, *flags, "--size", "720x480"), end=480)
        self.quit()
        self.assertEqual(self.said("out"), "")

    def test_keys_and_the_bar_move_through_the_clip(self) -> None:
        self.open("--at", "2")
        self.reaches("paused at 2.000")
        self.reaches("paused at 2.200", after="key Right Right")
        self.reaches("paused at 2.100", after="key Left")
        self.shows(self.rendered(21))
        self.reaches("paused at 1.100", after="key shift+Left")
        self.reaches("paused at 2.800", after="key 7")
        self.reaches("paused at 0.000", after="key Home Left")
        self.reaches("paused at 1.000", after=f"mousemove 129 {HEIGHT - 14} mousedown 1")
        self.reaches("paused at 3.900", after="mousemove 479 100 mouseup 1")
        self.reaches("playing", after="key l r")
        self.reaches("paused at", after="key space")
        self.reaches("paused at 3.900", after="key End")
        frame = self.rendered(39)
        self.desktop.do("key h")
        middle = (WIDTH // 4, HEIGHT // 2)
        eventually(
            lambda: self.desktop.look(WIDTH, HEIGHT).pixel(*middle) != frame.pixel(*middle), "help"
        )
        self.desktop.do("key Escape")
        self.shows(frame, first=BAR_ROWS)
        self.quit()

    def test_a_film_plays_and_reloads_when_one_of_its_scenes_is_saved(self) -> None:
        self.write("a.yaml", SYSTEM + STAGE)
        self.write("b.yaml", BEAD + STAGE)
        video = f"video: {{size: {WIDTH}x{HEIGHT}, fps: 10}}\n"
        self.write("scene.yaml", "scenes: [a.yaml, b.yaml]\n" + video)
        self.open()
        self.reaches("paused at 2.400", after="key Right 8")
        self.shows(image(self.render("b.png", "--clip-at", "6.4")))
        self.replace("b.yaml", SYSTEM + STAGE)
        self.shows(image(self.render("b.png", "--clip-at", "6.4")))
        self.quit()

    def test_a_loop_comes_round_again(self) -> None:
        self.open("--at", "3.8", "--loop")
        self.reaches("paused at 3.800")
        frames = [rows(self.rendered(frame), 0, HEIGHT - BAR_ROWS) for frame in (3, 4, 5)]
        self.desktop.do("key space")
        eventually(
            lambda: rows(self.desktop.look(WIDTH, HEIGHT), 0, HEIGHT - BAR_ROWS) in frames,
            "an early frame",
        )
        self.quit()

    def test_a_save_reloads_at_the_same_instant(self) -> None:
        self.write("base.yaml", STAGE)
        self.write("scene.yaml", "extends: base.yaml\n" + SYSTEM)
        self.open("--at", "2")
        self.reaches("paused at 2.000")
        self.write("scene.yaml", "extends: base.yaml\n" + SYSTEM.replace("9.81", "5"))
        self.shows(self.rendered(20))
        self.replace("base.yaml", STAGE.replace("[text]", "[text], theme: light"))
        self.shows(self.rendered(20))
        self.replace("base.yaml", STAGE + "timeline: [{hold: 1}, {until: 4}]\n")
        self.shows(self.rendered(20))
        self.replace("base.yaml", STAGE.replace("duration: 4", "duration: 1"))
        self.reaches("paused at 0.900")
        self.quit()

    def test_an_error_shows_over_the_last_good_scene(self) -> None:
        self.open("--at", "2")
        good = self.rendered(20)
        self.shows(good)
        self.replace("scene.yaml", SYSTEM + STAGE + "titel: $5 <b>\n")
        self.reaches("error, paused at 2.000")
        self.assertIn("scene.yaml:12:1: error:", self.said())
        red = bytes((0xFF, 0x7B, 0x72, 0xFF))
        eventually(lambda: red in self.desktop.look(WIDTH, HEIGHT).rgba, "the error")
        self.shows(good, first=HEIGHT // 2, end=HEIGHT)
        self.reaches("error, paused at 2.100", after="key Right")

        self.replace("scene.yaml", "extends: later.yaml\n" + STAGE)
        eventually(lambda: "later.yaml" in self.said(), "the missing file")
        self.replace("later.yaml", BEAD)
        self.shows(self.rendered(21))
        self.quit()

    def test_a_slow_reload_is_superseded(self) -> None:
        self.open("--at", "2")
        self.reaches("paused at 2.000")
        self.replace("scene.yaml", SYSTEM + STAGE.replace("duration: 4", "duration: 900000"))
        self.reaches("loading, paused at 2.000")
        self.reaches("loading, paused at 2.100", after="key Right")
        self.replace("scene.yaml", BEAD + STAGE)
        self.shows(self.rendered(21))
        self.quit()

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> list[str]:
        """Drags from one place in metres to another, and gives the flags that were printed."""
        self.reaches("paused at 0.000")
        self.desktop.do(f"{move_to(*start)} mousedown 1 {move_to(*end)}")
        eventually(
            lambda: self.desktop.look(WIDTH, HEIGHT).pixel(*place(*end)) == PREVIEW, "the preview"
        )
        self.assertEqual(self.said("out"), "")
        self.reaches("playing", after="mouseup 1")
        (line,) = self.said("out").splitlines()
        flags = shlex.split(line)
        self.reaches("paused at 2.000", after="key Right 5")
        self.shows(self.rendered(20, *flags))
        return flags

    def start_of(self, flags: list[str], *names: str) -> list[float]:
        table = read_rows(self.render("start.csv", *flags))
        return [column(table, name)[0] for name in names]

    def test_a_dragged_bob_is_released_from_rest(self) -> None:
        self.write("scene.yaml", SYSTEM.replace("90deg}", "90deg, velocity: 2rad/s}", 1) + STAGE)
        self.open("--at", "0", "--loop")
        flags = self.drag((1.9, 0), (-1, 1.2))
        x, y, kinetic = self.start_of(flags, "x2", "y2", "kinetic")
        self.assertLess(math.dist((x, y), (-1, 1.2)), 1 / 60)
        self.assertEqual(kinetic, 0)
        self.reaches("playing", after="key u")
        self.reaches("paused at 2.000", after="key Right 5")
        self.shows(self.rendered(20))
        self.quit()

    def test_a_dragged_bead_stays_on_its_wire(self) -> None:
        self.write("scene.yaml", BEAD + STAGE)
        self.open("--at", "0", "--loop")
        x, y, speed = self.start_of(self.drag((2, 0), (-1.2, 1.6)), "x", "y", "speed")
        self.assertLess(math.dist((x, y), (-1.2, 1.6)), 1 / 60)
        self.assertEqual(speed, 0)
        self.quit()

    def test_a_dragged_joint_moves_its_whole_linkage(self) -> None:
        self.write("scene.yaml", FOUR_BAR + STAGE)
        self.open("--at", "0", "--loop")
        flags = self.drag((-1, 1), (-1.6, -0.8))
        ax, ay, bx, by = self.start_of(flags, "A.x", "A.y", "B.x", "B.y")
        self.assertLess(math.dist((ax, ay), (-1.6, -0.8)), 1 / 60)
        self.assertAlmostEqual(math.dist((ax, ay), (bx, by)), 2.8)
        self.assertAlmostEqual(math.dist((2, 0), (bx, by)), 2)
        self.quit()

    def test_a_comparison_is_dragged_by_its_first_run(self) -> None:
        runs = "compare: {runs: [{label: A}, {label: B, add: {system.links.2.angle: 1deg}}]}\n"
        self.write("scene.yaml", SYSTEM + STAGE + runs)
        self.open("--at", "0", "--loop")
        x, y = self.start_of(self.drag((1, 0), (0.6, -0.8)), "x1", "y1")
        self.assertLess(math.dist((x, y), (0.6, -0.8)), 1 / 60)
        self.quit()

    def camera_after(self, gesture: str) -> list[str]:
        lines = self.said("out").count("\n")
        self.desktop.do(gesture)
        eventually(lambda: self.said("out").count("\n") > lines or None, "the camera's flags")
        return shlex.split(self.said("out").splitlines()[-1])

    def test_zooming_and_panning_print_the_camera_that_is_shown(self) -> None:
        self.open("--at", "0")
        self.reaches("paused at 0.000")
        flags = self.camera_after(f"{move_to(1, 0)} click 4")
        camera = dict(flag.split("=") for flag in flags[1::2])
        self.assertLess(math.dist(json.loads(camera["camera.center"]), (0.2, 0)), 0.01)
        self.assertAlmostEqual(float(camera["camera.width"]), WIDTH / 60 / 1.25, delta=0.01)
        self.shows(self.rendered(0, *flags))

        flags = self.camera_after(f"{move_to(0, 0)} mousedown 3 {move_to(-1.25, 0)} mouseup 3")
        self.assertLess(math.dist(json.loads(flags[1].split("=")[1]), (1.2, 0)), 0.02)
        self.shows(self.rendered(0, *flags))
        self.desktop.do("key c")
        self.shows(self.rendered(0))
        self.quit()

    def test_a_bob_dragged_out_of_a_fixed_camera_widens_it(self) -> None:
        self.write("scene.yaml", SYSTEM.replace("1.0, mass", "4, mass").replace("90", "60") + STAGE)
        self.open("--at", "0", "--loop")
        self.reaches("paused at 0.000")
        self.desktop.do(f"{move_to(3.46, -2)} mousedown 1 {move_to(0, -2)} mouseup 1")
        eventually(lambda: "camera.height" in self.said("out") or None, "the camera's flags")
        flags = shlex.split(self.said("out"))
        (y,) = self.start_of(flags, "y2")
        self.assertGreater(float(flags[-1].split("=")[1]) / 2, abs(y))
        self.assertGreater(abs(y), HEIGHT / 120)
        self.quit()

    def test_a_click_a_miss_and_an_escape_change_nothing(self) -> None:
        self.open("--at", "0")
        self.reaches("paused at 0.000")
        bob, away = move_to(1.9, 0), move_to(-1, 1)
        for gesture in (
            f"{bob} click 1",
            f"{away} mousedown 1 {bob} mouseup 1",
            f"{bob} mousedown 1 {away} key Escape mouseup 1",
        ):
            self.desktop.do(gesture)
            eventually(self.takes_keys, "the end of the gesture")
            self.reaches("paused at 0.000", after="key Home")
        self.shows(self.rendered(0))
        self.quit()
        self.assertEqual(self.said("out"), "")

    def takes_keys(self) -> bool:
        return "paused at 2.000" in self.desktop.do(f"key 5 getwindowname {self.window}")

    def test_a_still_is_the_render_and_replaces_nothing(self) -> None:
        self.write("scene-0001.png", "mine")
        self.open("--at", "2", "--set", "still.size=300x300")
        self.reaches("paused at 2.000")
        self.desktop.do("key s")
        self.quit()
        self.assertIn("wrote scene-0002.png", self.said())
        names = ["err", "out", "scene-0001.png", "scene-0002.png", "scene.yaml"]
        self.assertEqual(self.files(), names)
        self.assertEqual(self.said("scene-0001.png"), "mine")
        still = self.render("still.png", "--at", "2", "--set", "still.size=300x300")
        self.assertEqual(png_pixels(self.folder / "scene-0002.png"), png_pixels(still))

    def test_a_still_that_cannot_be_written_ends_nothing(self) -> None:
        self.open("--at", "2")
        self.reaches("paused at 2.000")
        resource.prlimit(self.player.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        self.desktop.do("key s")
        eventually(lambda: "cannot write" in self.said(), "the failure")
        self.reaches("paused at 2.100", after="key Right")
        self.quit()
        self.assertEqual(self.files(), ["err", "out", "scene.yaml"])

    def test_closing_the_window_is_success(self) -> None:
        self.open("--loop")
        self.reaches("playing")
        self.desktop.click_close_button(self.window)
        self.ends(0)

    def test_it_dies_by_a_signal_and_leaves_nothing(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            self.open("--at", "2", "--set", "still.size=30000x30000")
            self.reaches("paused at 2.000")
            self.reaches("paused at 2.100", after="key s Right")
            self.player.send_signal(number)
            self.ends(-number)
            self.assertEqual(self.files(), ["err", "out", "scene.yaml"])


if __name__ == "__main__":
    unittest.main()
