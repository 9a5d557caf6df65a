"""Commands, options, help and exit statuses."""

import json
import os
import pty
import re
import subprocess
import unittest

from program import MAREY, SMALL, SOURCE_DIR, SYSTEM, ProgramTest


class Help(ProgramTest):
    def commands(self) -> list[str]:
        listing = self.marey("--help").stdout.split("commands:\n")[1].split("\n\n")[0]
        return re.findall(r"^  (\w+)", listing, re.MULTILINE)

    def test_version(self) -> None:
        self.assertRegex(self.marey("--version").stdout, r"\Amarey \d+\.\d+\.\d+\n\Z")

    def test_every_command_has_help_that_fits_a_terminal(self) -> None:
        self.assertLessEqual({"render", "check", "new", "schema"}, set(self.commands()))
        for command in self.commands():
            text = self.marey(command, "--help").stdout
            self.assertTrue(text.startswith(f"usage: marey {command}"))
            self.assertLessEqual(max(map(len, text.splitlines())), 80, command)
            self.assertEqual(self.marey("help", command).stdout, text)

    def test_the_manual_names_every_option(self) -> None:
        manual = "".join(page.read_text("utf-8") for page in (SOURCE_DIR / "docs").glob("*.md"))
        for command in self.commands():
            for option in re.findall(r"--[a-z-]+", self.marey(command, "--help").stdout):
                self.assertTrue(option in manual, option)

    def test_help_wins_over_faults(self) -> None:
        self.assertIn("--draft", self.marey("render", "--nonsense", "-h").stdout)

    def test_no_arguments(self) -> None:
        self.assertIn("usage: marey", self.refused())


class Arguments(ProgramTest):
    def test_suggestions(self) -> None:
        self.assertIn('"render"', self.refused("rendr", "scene.yaml"))
        self.assertIn('"marey render scene.yaml"', self.refused("scene.yaml"))
        for typed, meant in [("--drfat", "draft"), ("--dur", "duration"), ("-fps", "fps")]:
            message = self.refused("render", "scene.yaml", typed, "3")
            self.assertIn(f'did you mean "--{meant}"', message)
            self.assertEqual(message.count("error:"), 1)

    def test_faults(self) -> None:
        for arguments, cause in [
            ([], "needs a SCENE"),
            (["scene.yaml", "clip.mp4"], 'did not expect "clip.mp4"'),
            (["scene.yaml", "-o"], "--output needs a value"),
            (["scene.yaml", "-o", "--quiet"], "--output needs a value"),
            (["scene.yaml", "-o", ""], "--output needs a value"),
            (["scene.yaml", "--draft=yes"], "--draft takes no value"),
            (["scene.yaml", "--threads", "0"], "from 1 to"),
            (["scene.yaml", "--threads", "1025"], "limit of 1024"),
            (["scene.yaml", "--threads", "2.5"], "whole number"),
            (["scene.yaml", "--from", "2kg"], "--from:1:"),
            (["scene.yaml", "--from", "-1"], "0 or more"),
            (["scene.yaml", "--from", "0.6", "--to", "0.2"], "comes before"),
            (["scene.yaml", "--from", "5"], "ends at 1 s"),
            (["scene.yaml", "--from", "0.51", "--to", "0.52"], "no frame"),
            (["scene.yaml", "--at", "5", "-o", "a.png"], "ends at 1 s"),
            (["scene.yaml", "--every", "0", "-o", "a.csv"], '"step"'),
            (["scene.yaml", "--every", "1e-12", "-o", "a.csv"], "limit is 1000000000"),
            (["scene.yaml", "--segments"], "named segments"),
            (["scene.yaml", "--set", "title"], "--set"),
            (["scene.yaml", "--size", "big"], "--size"),
            (["scene.yaml", "-o", "clip.avi"], "mp4"),
            (["absent.yaml"], "absent.yaml"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.refused("render", *arguments))

    def test_all_faults_show_in_one_run(self) -> None:
        self.write("bad.yaml", SMALL + "titel: x\nreadouts: [enrgy]\n")
        options = ["-o", "a.avi", "-o", "b.mp4", "--size", "161x96", "--to", "1kg"]
        message = self.refused("render", "bad.yaml", *options)
        for part in ["titel", "enrgy", "a.avi", "162", "--to:1:"]:
            self.assertIn(part, message)

    def test_spellings_of_an_option(self) -> None:
        self.write("-odd.yaml", SMALL)
        self.marey("render", "-oa.csv", "--output=b.csv", "--output", "c.csv", "--", "-odd.yaml")
        self.assertEqual(self.files(), ["-odd.yaml", "a.csv", "b.csv", "c.csv", "scene.yaml"])

    def test_overrides_apply_from_left_to_right(self) -> None:
        start = ["render", "scene.yaml", "-o", "a.csv"]
        first = self.report(*start, "--duration", "2", "--set", "duration=300ms")
        second = self.report(*start, "--set", "duration=300ms", "--duration", "2")
        self.assertEqual((first["duration"], second["duration"]), (0.3, 2))

    def test_an_option_without_effect_warns(self) -> None:
        for output, *options in [
            ("a.csv", "--at", "0.5"),
            ("a.png", "--every", "step"),
            ("a.png", "--from", "0.5"),
            ("a.csv", "--segments"),
        ]:
            (warning,) = self.report("render", "scene.yaml", "-o", output, *options)["warnings"]
            self.assertIn("no effect", warning)


class Streams(ProgramTest):
    def test_the_closing_line(self) -> None:
        self.write("talks/first.one.yaml", SMALL)
        run = self.marey("render", "talks/first.one.yaml")
        self.assertEqual(run.stdout, "")
        self.assertRegex(
            run.stderr,
            r"\Awrote first.one.mp4 in .+ \(10 frames, [\d.]+x real time\); energy drift \S+\n\Z",
        )
        self.assertIn("first.one.mp4", self.files())

    def test_quiet_keeps_only_warnings_and_errors(self) -> None:
        start = ["render", "scene.yaml", "-o", "a.csv", "--set", "integrator.dt=auto"]
        start += ["--set", "integrator.window=1"]
        self.assertIn("note:", self.marey(*start).stderr)
        self.assertEqual(self.marey(*start, "--quiet").stderr, "")
        self.assertIn("warning:", self.marey(*start, "--quiet", "--at", "1").stderr)

    def test_json(self) -> None:
        odd = 'new/fol"der\\/é\t.csv'
        report = self.report("render", "scene.yaml", "-o", "a.mp4", "-o", odd)
        self.assertEqual(report["outputs"], ["a.mp4", odd])
        self.assertEqual((report["ok"], report["frames"], report["warnings"]), (True, 10, []))
        self.assertLess(report["drift"], 1e-6)
        self.assertIn(odd, self.files())

    def test_json_is_valid_for_a_name_that_is_not_unicode(self) -> None:
        name = os.fsdecode(b"caf\xe9.csv")
        text = self.marey("render", "scene.yaml", "-o", name, "--json").stdout
        self.assertTrue(text.isascii())
        self.assertEqual(json.loads(text)["outputs"], ["caf\ufffd.csv"])

    def test_json_on_failure(self) -> None:
        report = self.report("render", "scene.yaml", "--set", "system.gravity=x", status=2)
        self.assertEqual((report["ok"], report["outputs"], report["frames"]), (False, [], 0))
        self.assertEqual(len(report["errors"]), 1)

    def test_a_terminal_gets_a_bar_with_the_time_left(self) -> None:
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = [MAREY, "render", "scene.yaml", "--duration", "600", "--size", "1920x1080"]
        command += ["--fps", "60"]
        environment = {**os.environ, "TERM": "xterm"}
        with subprocess.Popen(command, cwd=self.folder, stderr=theirs, env=environment) as process:
            os.close(theirs)
            shown = b""
            try:
                while not re.search(rb"\r\w+ \[[#-]+\] +\d+%  \d[^\r]* left", shown):
                    shown += os.read(ours, 4096)  # raises, once the program has ended
            finally:
                process.terminate()
        self.assertNotIn(b"\n", shown)

    def test_a_failure_to_write_data(self) -> None:
        with open("/dev/full", "wb") as full:
            self.assertIn("standard output", self.marey("schema", stdout=full, status=1).stderr)
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.marey("schema", stdout=writer, status=1).stderr, "")


class OtherCommands(ProgramTest):
    def test_new_lists_and_prints_the_scenes(self) -> None:
        folder = SOURCE_DIR / "scenes"
        scenes = {
            str(path.relative_to(folder).with_suffix("")): path.read_text("utf-8")
            for path in folder.rglob("*.yaml")
        }
        listed = dict(line.split(maxsplit=1) for line in self.marey("new").stdout.splitlines())
        self.assertEqual(listed.keys(), scenes.keys())
        for name, text in scenes.items():
            self.assertIn(f"# {listed[name].split(': ', 1)[1]}\n", text)
        subjects = [line.split(": ")[0] for line in listed.values()]
        self.assertEqual(subjects, sorted(subjects))
        self.assertTrue(listed["double-pendulum"].startswith("Chaos: "))
        self.assertEqual(self.marey("new", "jansen").stdout, scenes["mechanisms/jansen"])
        self.assertEqual(self.marey("new", "double-pendulum").stdout, scenes["double-pendulum"])
        self.assertIn('"double-pendulum"', self.refused("new", "double-pendulm"))

    def test_schema(self) -> None:
        self.assertIn(
            "system", json.loads(self.marey("schema").stdout)["$defs"]["scene"]["properties"]
        )
        self.assertIn("`luminosity`", self.marey("schema", "--markdown").stdout)

    def test_check_gives_facts_and_writes_nothing(self) -> None:
        self.write("one.yaml", "system: {type: pendulum, gravity: 1, links: [{length: 1}]}")
        text = self.marey("check", "one.yaml", "-o", "new/a.mp4").stdout
        self.assertIn("one.yaml: ok", text)
        self.assertIn("6.28", text)  # the period, 2 pi
        self.assertEqual(sorted(os.listdir(self.folder)), ["one.yaml", "scene.yaml"])

    def test_check_goes_on_past_a_bad_scene(self) -> None:
        self.write("bad.yaml", SYSTEM + "duration: -1\n")
        run = self.marey("check", "bad.yaml", "absent.yaml", "scene.yaml", status=2)
        self.assertIn("bad.yaml:7:11: error", run.stderr)
        self.assertIn("absent.yaml", run.stderr)
        self.assertTrue(run.stdout.startswith("scene.yaml: ok"))
        report = self.report("check", "bad.yaml", "scene.yaml", status=2)
        self.assertEqual([scene["ok"] for scene in report["scenes"]], [False, True])

    def test_check_warns_of_a_size_that_suits_only_stills(self) -> None:
        self.assertIn("warning", self.marey("check", "scene.yaml", "--size", "161x96").stderr)
        self.assertEqual(self.marey("check", "scene.yaml", "--size=161x96", "-oa.png").stderr, "")
        self.assertIn("162", self.refused("check", "scene.yaml", "--size=161x96", "-oa.mp4"))


if __name__ == "__main__":
    unittest.main()
