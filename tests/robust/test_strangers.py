"""A stranger's scene runs nothing, shows no other file, and writes only what was asked for."""

import json
import os
import re
import shutil
import struct
import subprocess
import unittest
import zlib
from pathlib import Path

from program import MAREY, SOURCE_DIR, ProgramTest

TINY = "system: pendulum\nintegrator: {dt: 10ms}\nvideo: {size: 48x48, fps: 10}\nexposure: false\n"
SHORT = TINY + "duration: 0.1\n"
SECRET = "hunter2"
MARKS = ["../../escaped", "..", ".hidden", "a/b\\\\c", "-rf", "%s%n%d", "~", "x.yaml", "\u202ex"]
COMMANDS = ["\\$(touch ran)", "`touch ran`", "'; touch ran; '", '" | touch ran #', "<script>"]


def png_with(recipe: str) -> bytes:
    chunk = b"tEXtmarey:scene\0" + recipe.encode()
    head = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", len(chunk) - 4)
    return head + chunk + struct.pack(">I", zlib.crc32(chunk))


def mp4_with(recipe: str) -> bytes:
    text = recipe.encode()
    box = b"uuidmarey" + bytes.fromhex("c44e1b9a5730e882d60f71")
    head = b"\0\0\0\x08ftyp" + struct.pack(">I", 28 + len(text))
    return head + box + struct.pack(">I", zlib.crc32(text)) + text


class Running(ProgramTest):
    @unittest.skipUnless(shutil.which("nm"), "needs binutils")
    def test_the_library_has_no_way_to_run_or_fetch_anything(self) -> None:
        library = Path(MAREY).parent / "libmarey_core.a"
        listing = subprocess.run(["nm", "-uA", library], capture_output=True, text=True, check=True)
        calls = re.findall(r":(\w+)\.c\.o: +U (\S+)", listing.stdout)
        for source in (SOURCE_DIR / "src").rglob("*.c"):  # FFmpeg is called through pointers
            names = re.findall(r"\blibav\.(\w+)\(", source.read_text(encoding="utf-8"))
            calls += [(source.stem, name) for name in names]
        self.assertLessEqual({"pread", "avformat_write_header"}, {name for _, name in calls})
        ways = r"system|popen|v?fork|exec[lv].*|posix_spawnp?|g_spawn.*|dlopen|socket|connect"
        # FFmpeg takes a name as a URL, so it gets only our own open files, through one function.
        # It decodes nothing but sound.
        ways += r"|avio_open2?|avformat_open_input|avcodec_find_decoder.*|FcConfigAppFontAdd.*"
        # It is also the only library that is loaded, by a name that is fixed when Marey is built.
        ways += r"|import_functions"
        found = {(file, name) for file, name in calls if re.fullmatch(ways, name)}
        table = ["import_functions", "avformat_open_input", "avcodec_find_decoder"]
        loading = {("imports", "dlopen"), *(("libav_load", name) for name in table)}
        self.assertEqual(
            found - loading, {("libav", "avformat_open_input"), ("reader", "avcodec_find_decoder")}
        )

    def test_a_tag_is_refused(self) -> None:
        for tag in ["!!python/object/apply:os.system [touch ran]", "!include scene.yaml"]:
            self.write("s.yaml", f"{SHORT}title: {tag}\n")
            self.assertIn("tag", self.refused("check", "s.yaml"))

    def test_maths_has_no_commands_for_files(self) -> None:
        for command in ["input{scene.yaml}", "write18{touch ran}"]:
            self.write("s.yaml", f"{SHORT}title: $\\{command}$\n")
            self.assertIn("error", self.refused("check", "s.yaml"))

    def test_labels_reach_neither_a_script_nor_a_page_as_code(self) -> None:
        self.write("s.yaml", f"{SHORT}compare: {{runs: {json.dumps(COMMANDS)}}}\n")
        batch = ["batch", "s.yaml", "--split", "--out-dir", "out", "--format", "png"]
        self.assertNotIn("touch", self.marey(*batch, "--slurm", "--print-script").stdout)
        self.marey(*batch)
        self.assertIn("&#60;script&#62;", (self.folder / "out/index.html").read_text())
        self.assertNotIn("ran", self.files())

    def test_messages_cannot_steer_a_terminal(self) -> None:
        for control in ["\x1b[2J", "\x9b2J", "\x07"]:
            self.write("s.yaml", f"{SHORT}title: {control}\n")
            self.assertNotIn(control, self.refused("check", "s.yaml"))


class Reading(ProgramTest):
    def test_extends_quotes_nothing_but_scenes(self) -> None:
        private = {
            "key": f"-----BEGIN\n{SECRET}\n",
            "netrc": f"password {SECRET}: a: b\n",
            "config": f"title: a\ntoken: {SECRET}\n",
            "hosts.yml": f"token: {SECRET}\n",
        }
        for name, content in private.items():
            self.write(f"home/{name}", content)
        (self.folder / "link.yaml").symlink_to("home/netrc")
        for name in [*(f"home/{name}" for name in private), "link.yaml"]:
            self.write("s.yaml", f"extends: {name}\n{SHORT}")
            messages = self.refused("check", "s.yaml")
            self.assertIn("is not a scene", messages)
            self.assertNotIn(SECRET, messages)

    def test_extends_does_not_wait_on_a_pipe(self) -> None:
        os.mkfifo(self.folder / "pipe.yaml")
        self.write("s.yaml", f"extends: pipe.yaml\n{SHORT}")
        self.assertIn("not a regular file", self.refused("check", "s.yaml"))

    def test_a_recipe_reads_no_file(self) -> None:
        self.write("mine.yaml", f"{SHORT}title: {SECRET}\n")
        for name, carrying in [("a.png", png_with), ("a.mp4", mp4_with)]:
            self.write(name, carrying(SHORT))
            self.marey("check", name)
            for recipe in ["extends: mine.yaml", "<<: {EXTENDS: [mine.yaml]}"]:
                self.write(name, carrying(recipe))
                self.assertIn("cannot extend", self.refused("render", name, "-o", "b.png"))

    def test_no_override_reads_a_file(self) -> None:
        self.write("mine.yaml", f"title: {SECRET}\n")
        self.write("s.yaml", f"{SHORT}compare: {{runs: [{{set: {{extends: mine.yaml}}}}]}}\n")
        self.write("t.csv", "extends\nmine.yaml\n")
        self.assertIn("extends", self.refused("batch", "s.yaml", "--split", "--out-dir", "out"))
        self.assertIn(
            "extends", self.refused("batch", "scene.yaml", "--table", "t.csv", "--out-dir", "out")
        )

    def test_a_font_is_a_family_and_never_a_file(self) -> None:
        os.mkfifo(self.folder / "font.ttf")  # opening it would wait for ever
        for font in ["font.ttf", f"{self.folder}/font.ttf", ":file=font.ttf"]:
            self.write("s.yaml", f"{SHORT}title: a\nstyle: {{font: '{font}'}}\n")
            self.assertIn("installed", self.marey("check", "s.yaml").stderr)


class Writing(ProgramTest):
    def names(self) -> list[str]:
        return [*MARKS, *COMMANDS, f"{self.folder}/absolute", "é" * 400]

    def assert_plain_files(self, folder: str, pattern: str, count: int) -> None:
        """All that is new is in the folder, but for a batch's reports."""
        inputs = ("scene.yaml", "s.yaml", "t.csv")
        reports = rf"{folder}/(\.marey/[^/]+|summary\.csv|index\.html)"
        new = [f for f in self.files() if f not in inputs and not re.fullmatch(reports, f)]
        self.assertEqual(len(new), count)
        for name in new:
            self.assertRegex(name, rf"^{folder}/{pattern}$")

    def test_no_key_names_an_output(self) -> None:
        schema = (SOURCE_DIR / "docs/scene.schema.json").read_text(encoding="utf-8")
        self.assertNotRegex(schema, r'"(output|out|folder|dir|command)s?": *\{')
        for naming in (  # each `file` is read, and each `path` is a key's or a point's
            "system: {type: data, file: new.csv}",
            f"{SHORT}shapes: [{{type: image, file: new.png, corner: top left}}]",
            f"{SHORT}audio: new.wav",
            "scenes: [{file: new.yaml}]",
        ):
            self.write("deep/er/s.yaml", naming)
            self.assertIn("new.", self.refused("render", "deep/er/s.yaml"))
        self.write("deep/er/s.yaml", f"{SHORT}title: ../escaped\n")
        self.marey("render", "deep/er/s.yaml")
        self.assertEqual(self.files(), ["deep/er/s.yaml", "s.mp4", "scene.yaml"])

    def test_names_of_segments(self) -> None:
        segments = [{"name": name, "hold": 0.1} for name in self.names()]
        self.write("s.yaml", f"{SHORT}timeline: {json.dumps(segments)}\n")
        self.marey("render", "s.yaml", "--segments", "-o", "a/b/c.srt", "-o", "a/b/c%d.png")
        self.assert_plain_files("a/b", r"c-\d\d[\w-]*\.(srt|png)", 2 * len(segments))

    def test_labels_of_runs_and_rows(self) -> None:
        self.write("s.yaml", f"{SHORT}compare: {{runs: {json.dumps(self.names())}}}\n")
        self.write("t.csv", "label\n../../row\n")
        batch = ["batch", "s.yaml", "--split", "--table", "t.csv", "--format", "csv"]
        self.marey(*batch, "--out-dir", "a/b")
        self.assert_plain_files("a/b", r"s-\d{4}[\w-]*\.csv", len(self.names()))

    def assert_spared(self, name: str, *arguments: str) -> None:
        before = (self.folder / name).read_bytes()
        self.assertIn("would replace the input", self.refused(*arguments))
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_an_input_by_any_name(self) -> None:
        self.write("base.yaml", SHORT)
        self.write("s.yaml", "extends: base.yaml\ntimeline: [{name: a, hold: 0.3}]\n")
        (self.folder / "here").symlink_to(".")
        (self.folder / "soft.png").symlink_to("base.yaml")
        (self.folder / "twice.pdf").symlink_to("here/soft.png")
        for name in ["hard.csv", "f2.png", "part-01-a.srt"]:
            os.link(self.folder / "base.yaml", self.folder / name)
        (self.folder / "g1.png").symlink_to("base.yaml")
        links = ["soft.png", "twice.pdf", "here/hard.csv", "new/../hard.csv"]
        for output in [*links, "f%d.png", "g%d.png"]:
            with self.subTest(output):
                self.assert_spared("base.yaml", "render", "s.yaml", "-o", output)
        self.assert_spared("base.yaml", "render", "s.yaml", "--segments", "-o", "part.srt")

    def test_a_recipe_s_own_file(self) -> None:
        self.write("a.mp4", mp4_with(SHORT))
        self.assert_spared("a.mp4", "render", "a.mp4")
        self.assert_spared("a.mp4", "batch", "a.mp4", "--out-dir", ".")

    def test_a_batch_s_inputs(self) -> None:
        self.write("s.yaml", SHORT)
        self.write("other.yaml", "extends: s.csv\n")
        self.write("s.csv", SHORT)
        here = ["--out-dir", ".", "--format", "csv"]
        self.assert_spared("s.csv", "batch", "s.yaml", "other.yaml", *here)
        for table in ["summary.csv", "s-0001-a.csv"]:
            self.write(table, "label\na\n")
            self.assert_spared(table, "batch", "s.yaml", "--table", table, *here)
        (self.folder / "index.html").symlink_to("s.yaml")
        self.assert_spared("s.yaml", "batch", "s.yaml", "--out-dir", ".")


if __name__ == "__main__":
    unittest.main()
