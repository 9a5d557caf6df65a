"""Outputs appear whole or not at all."""

import contextlib
import os
import re
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from program import MAREY, PATIENCE, SMALL, SYSTEM, ProgramTest

OLD = b"the good file from before"


def is_writing(process: subprocess.Popen[str], folder: Path) -> bool:
    """Whether it holds a file of the folder open that is not its scene."""
    try:
        paths = [os.readlink(link) for link in Path(f"/proc/{process.pid}/fd").iterdir()]
    except FileNotFoundError:
        return False
    return any(path.startswith(f"{folder.resolve()}/") and ".yaml" not in path for path in paths)


class Faults(ProgramTest):
    def assert_untouched(self, names: list[str], messages: str) -> None:
        self.assertEqual(self.files(), sorted([*names, "scene.yaml"]))
        for name in names:
            self.assertEqual((self.folder / name).read_bytes(), OLD)
        self.assertNotIn("wrote", messages)

    def stop(self, number: signal.Signals, output: str, *options: str) -> str:
        """Sends the signal once a long render has begun to write."""
        self.write(output, OLD)
        command = [MAREY, "render", "scene.yaml", "-o", output, *options]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as run:
            try:
                while run.poll() is None and not is_writing(run, self.folder):
                    time.sleep(0.005)
                run.send_signal(number)
                messages: str = run.communicate(timeout=PATIENCE)[1]
            finally:
                run.kill()
        self.assertEqual(run.returncode, -number, messages)
        return messages

    def test_a_signal_during_each_kind_of_output(self) -> None:
        for number, output, options in [
            (signal.SIGINT, "a.mp4", "--fps 1000 --duration 30"),
            (signal.SIGTERM, "a.png", "--size 30000x30000"),
            (signal.SIGINT, "a.csv", "--every 1e-8"),
        ]:
            with self.subTest(output):
                self.assert_untouched([output], self.stop(number, output, *options.split()))
                (self.folder / output).unlink()

    def test_a_kill(self) -> None:
        self.stop(signal.SIGKILL, "a.mp4", "--fps", "1000", "--duration", "30")
        self.assertEqual((self.folder / "a.mp4").read_bytes(), OLD)

    def test_a_repeated_signal_ends_a_render_that_is_stuck(self) -> None:
        os.mkfifo(self.folder / "pipe.csv")  # which nobody reads
        command = [MAREY, "render", "scene.yaml", "-o", "first.csv", "-o", "pipe.csv"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as run:
            try:
                while run.poll() is None and not (self.folder / "first.csv").exists():
                    time.sleep(0.005)
                for _ in range(PATIENCE):
                    run.send_signal(signal.SIGINT)
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        run.wait(timeout=0.4)
            finally:
                run.kill()
        self.assertEqual(run.returncode, -signal.SIGINT)

    def limited(self, limit: int, *arguments: str) -> str:
        """A limit on the size of files stands in for a full disk."""
        return self.marey(
            "render",
            "scene.yaml",
            *arguments,
            status=1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        ).stderr

    def test_a_full_disk(self) -> None:
        for name in ["a.mp4", "a.png", "a.csv", "a.pdf", "a.gif"]:
            with self.subTest(name):
                size = self.render(name).stat().st_size
                for limit in [0, size - 40]:
                    self.write(name, OLD)
                    messages = self.limited(limit, "-o", name)
                    self.assertIn(name, messages)
                    self.assert_untouched([name], messages)
                (self.folder / name).unlink()

    def test_outputs_appear_together(self) -> None:
        names = ["a.mp4", "a.png", "a.csv"]
        for name in names:
            self.write(name, OLD)
        outputs = [f"--output={name}" for name in [*names, "frame-%d.png"]]
        messages = self.limited(200_000, *outputs, "--every", "0.1ms")
        self.assertIn("a.csv", messages)
        self.assert_untouched(names, messages)

    def test_an_output_never_replaces_an_input(self) -> None:
        self.render("a.png")
        self.write("common.csv", SMALL)
        self.write("child.yaml", "extends: common.csv\n")
        (self.folder / "link.csv").symlink_to("scene.yaml")
        for scene, output in [
            ("a.png", "./a.png"),
            ("child.yaml", "common.csv"),
            ("scene.yaml", "link.csv"),
        ]:
            self.assertIn("would replace the input", self.refused("render", scene, "-o", output))

    def test_an_output_never_replaces_another(self) -> None:
        for first, second in [
            ("a.csv", "./a.csv"),
            ("f-%d.png", "./f-%d.png"),
            ("f-%d.png", "f-%01d.png"),
            ("f-%d.png", "f-3.png"),
            ("f-3.png", "f-%d.png"),
        ]:
            self.assertIn(
                "same file", self.refused("render", "scene.yaml", "-o", first, "-o", second)
            )

    def test_a_run_that_blows_up_gives_its_time_and_cause(self) -> None:
        self.write("scene.yaml", SYSTEM + "duration: 100\nintegrator: {method: euler, dt: 0.5}\n")
        for name, *options in [["a.mp4"], ["a.csv"], ["a.csv", "--to", "1"]]:
            self.write(name, OLD)
            messages = self.marey("render", "scene.yaml", "-o", name, *options, status=1).stderr
            self.assertRegex(messages, r"error: .*\d s")
            self.assertIn("dt", messages)
            self.assert_untouched([name], messages)
            (self.folder / name).unlink()

    def test_only_video_and_sound_need_ffmpeg(self) -> None:
        linking = subprocess.run(["readelf", "-d", MAREY], capture_output=True, check=True).stdout
        if b"libavcodec" in linking or b"(RPATH)" in linking:
            self.skipTest("this build's FFmpeg cannot be hidden from it")
        for major in range(59, 99):
            self.write(f"broken/libavcodec.so.{major}", "")
        self.write("loud.yaml", SMALL + "audio: voice.wav\n")
        self.write("voice.wav", "")
        broken = {"env": os.environ | {"LD_LIBRARY_PATH": str(self.folder / "broken")}}
        self.marey("render", "scene.yaml", "-o", "a.csv", "-o", "a.png", "-o", "a.pdf", **broken)
        before = self.files()
        for scene, output in [("scene", "b.mp4"), ("scene", "b.gif"), ("loud", "b.mp4")]:
            run = self.marey("render", f"{scene}.yaml", "-o", output, status=1, **broken)
            self.assertRegex(run.stderr, "need FFmpeg's libraries.*libavcodec.*\n.*fix: install")
            self.assertEqual(self.files(), before)

    def test_drift_warns_and_the_suggested_step_cures_it(self) -> None:
        start = ["render", "scene.yaml", "-o", "a.csv", "--duration", "10"]
        report = self.report(*start, "--set", "integrator.dt=0.05")
        (warning,) = report["warnings"]
        self.assertIn("drift", warning)
        step = re.search(r"fix:.*?(\d[\d.e-]*( ?m?s\b)?)", warning)
        assert step, warning
        cured = self.report(*start, "--set", f"integrator.dt={step[1]}")
        self.assertEqual(cured["warnings"], [])
        self.assertLess(cured["drift"], report["drift"] / 10)


if __name__ == "__main__":
    unittest.main()
