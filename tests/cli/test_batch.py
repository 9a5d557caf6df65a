"""marey batch, on this machine."""

import math
import os
import re
import shutil
import signal
import subprocess
import unittest
from unittest import mock

from batches import DOOMED, SWEEP, contents, wait_until
from media import png_pixels
from program import MAREY, PATIENCE, SMALL, SOURCE_DIR, ProgramTest, read_rows

SPLIT = ("sweep.yaml", "--split", "--format", "mp4,png")
MAP = (
    SMALL
    + """\
heatmap:
  x: {path: system.links.1.angle, from: -3rad, to: 3rad, count: 8}
  y: {path: system.links.2.angle, from: -3rad, to: 3rad, count: 90}
  value: kinetic
"""
)


class Batch(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("sweep.yaml", SWEEP)
        self.out = self.folder / "out"

    def rendered(self, *arguments: str, status: int = 0) -> list[str]:
        report = self.report("batch", "--out-dir", "out", *arguments, status=status)
        return [
            job["name"] for job in report["jobs"] if job["status"] == "ok" and not job["skipped"]
        ]

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        command = [MAREY, "batch", "--out-dir", "out", "--quiet", *arguments]
        process = subprocess.Popen(command, cwd=self.folder)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def statuses(self) -> list[str]:
        return [row["status"] for row in read_rows(self.out / "summary.csv")]

    def test_a_folder_gives_what_render_would(self) -> None:
        self.write("in/base.yaml", "style: {theme: light}\n")
        self.write("in/b.yml", "extends: base.yaml\n" + SMALL)
        for name in ("in/a.yaml", "in/deeper/c.yaml", "in/.d.yaml", "in/e.txt"):
            self.write(name, SMALL)
        self.assertEqual(self.rendered("in", "--fps", "5"), ["a", "b"])
        self.assertEqual(set(contents(self.out)), {"a.mp4", "b.mp4", "summary.csv", "index.html"})
        alone = self.render("b.mp4", "--fps", "5", "--threads", "1", scene="in/b.yml")
        self.assertEqual((self.out / "b.mp4").read_bytes(), alone.read_bytes())

        os.utime(self.folder / "in/a.yaml", (0, 0))
        self.write("in/base.yaml", "style: {theme: dark}\n")
        self.assertEqual(self.rendered("in", "--fps", "5"), ["b"])
        self.assertEqual(self.rendered("in", "--fps", "5", "--to", "0.5"), ["a", "b"])

    def test_split_clips_are_drawn_on_the_largest_ones_scales(self) -> None:
        self.write(
            "sweep.yaml",
            "system: {type: pendulum, links: [{angle: 90deg}]}\n"
            "duration: 3\nexposure: false\nvideo: {size: 160x96, fps: 2}\n"
            "compare: {sweep: {system.links.1.length: [0.2, 2]}}\n",
        )
        self.rendered(*SPLIT)
        shared = [png_pixels(path) for path in sorted(self.out.glob("*.png"))]
        self.rendered(*SPLIT, "--set", "compare.scales=separate")
        separate = [png_pixels(path) for path in sorted(self.out.glob("*.png"))]
        self.assertNotEqual(shared[0], separate[0])
        self.assertEqual(shared[1], separate[1])

    def test_split_clips_share_their_luminosity(self) -> None:
        sweep = "compare: {sweep: {system.links.1.angle: [30deg, 170deg]}}\n"
        light_alone = "camera: {center: [0, 0], width: 8}\nstyle: {hide: [linkage, text]}\n"
        self.write("sweep.yaml", SMALL + light_alone + sweep)
        self.rendered(*SPLIT)
        shared = {png_pixels(path) for path in self.out.glob("*.png")}
        self.rendered(*SPLIT, "--set", "compare.scales=separate")
        self.assertEqual(len(shared & {png_pixels(path) for path in self.out.glob("*.png")}), 1)

    def test_shards_at_once_and_a_resumed_batch_equal_a_whole_one(self) -> None:
        self.marey("batch", *SPLIT, "--out-dir", "whole", "--jobs", "1")
        whole = contents(self.folder / "whole")
        shards = [self.start(*SPLIT, "--shard", f"{i}/3") for i in (1, 2, 3)]
        self.assertEqual([shard.wait(PATIENCE) for shard in shards], [0, 0, 0])
        self.assertEqual(contents(self.out), whole)
        self.assertEqual(self.rendered(*SPLIT), [])

        missing, altered = sorted(self.out.glob("*.mp4"))[1:3]
        missing.unlink()
        altered.write_bytes(altered.read_bytes()[::-1])
        self.assertEqual(self.rendered(*SPLIT), [missing.stem, altered.stem])
        self.assertEqual(contents(self.out), whole)
        for record in (self.out / ".marey").iterdir():
            record.write_bytes(record.read_bytes()[:-9])
        self.assertEqual(len(self.rendered(*SPLIT)), 5)
        self.assertEqual(contents(self.out), whole)

    def test_a_shard_takes_a_fixed_share(self) -> None:
        self.rendered(*SPLIT, "--shard", "2/3")
        self.assertEqual(self.statuses(), ["pending", "ok", "pending", "pending", "ok"])
        first = read_rows(self.out / "summary.csv")[0]
        self.assertEqual(first["name"], "sweep-0001-angle-1-minus-10")
        self.assertEqual(first["system.links.1.angle"], "-10deg")
        self.assertEqual(self.rendered(*SPLIT, "--shard", "9/9"), [])
        self.assertEqual(self.rendered(*SPLIT, "--index-only", status=1), [])

    def test_a_table_names_its_files_safely_and_redoes_only_an_edited_row(self) -> None:
        table = "label,system.links.1.angle [deg]\n../Up,10\n../up,20\n=1+1,30\n///,40\n"
        self.write("runs.csv", table)
        arguments = ("scene.yaml", "--table", "runs.csv", "--format", "csv")
        names = ["scene-0001-up", "scene-0002-up", "scene-0003-1-1", "scene-0004"]
        self.assertEqual(self.rendered(*arguments), names)
        rows = read_rows(self.out / "summary.csv")
        self.assertEqual([row["label"] for row in rows], ["../Up", "../up", "'=1+1", "///"])
        self.assertEqual(rows[1]["system.links.1.angle"], "20 deg")
        self.assertTrue(0 < float(rows[1]["drift"]) < 1e-6)
        self.write("runs.csv", table.replace("20", "25"))
        self.assertEqual(self.rendered(*arguments), [names[1]])

    def test_a_row_put_in_or_taken_out_renders_no_other(self) -> None:
        arguments = ("scene.yaml", "--table", "runs.csv", "--format", "csv,png")
        for labels in ("abcd", "xxxx"):  # the same label gives a moved job another's old name
            rows = [f"{label},{10 * i}deg\n" for i, label in enumerate(labels, 1)]
            shutil.rmtree(self.out, ignore_errors=True)
            for kept, new in ((rows[1:], 3), (rows, 1), (rows[2:], 0)):
                self.write("runs.csv", "label,system.links.1.angle\n" + "".join(kept))
                self.assertEqual(len(self.rendered(*arguments)), new)
                shutil.rmtree(self.folder / "fresh", ignore_errors=True)
                self.marey("batch", *arguments, "--out-dir", "fresh")
                self.assertLessEqual(
                    contents(self.folder / "fresh").items(), contents(self.out).items()
                )

    def test_files_of_jobs_that_have_gone_are_named_and_kept(self) -> None:
        batch = ("batch", "scene.yaml", "--table", "runs.csv", "--format=csv", "--out-dir=out")
        self.write("out/scene-notes.csv", "mine\n")
        self.write("runs.csv", "label\na\nb\n")
        self.assertEqual(self.report(*batch)["warnings"], [])
        self.write("runs.csv", "label\nb\n")
        (warning,) = self.report(*batch)["warnings"]
        self.assertIn('2 files, such as "out/scene-0001-a.csv", are from jobs', warning)
        self.assertTrue((self.out / "scene-0002-b.csv").exists())

    def test_a_users_own_files_are_never_replaced(self) -> None:
        batch = ("batch", "scene.yaml", "--format=csv", "--out-dir=out")
        self.marey(*batch)
        summary = (self.out / "summary.csv").read_text()
        for name, text, options in (
            ("index.html", "<!doctype html>\n<title>My course</title>\n", ()),
            ("summary.csv", "name,mark\nAda,9\n", ()),
            ("summary.csv", summary.replace("error", "error,my notes"), ()),
            ("summary.csv", "name,mark\n", ("--index-only",)),
            ("slurm/array.sh", "#!/bin/sh\necho mine\n", ("--slurm",)),
        ):
            with self.subTest(text):
                shutil.rmtree(self.out)
                path = self.write(f"out/{name}", text)
                self.assertIn(f'would replace "out/{name}"', self.refused(*batch, *options))
                self.assertEqual(path.read_text(), text)

    def test_the_first_releases_reports_are_replaced(self) -> None:
        shutil.copytree(SOURCE_DIR / "tests/compat/format1/batch", self.out)
        before = contents(self.out)
        self.assertEqual(self.rendered("scene.yaml", "--format=csv"), ["scene"])
        for name in ("index.html", "summary.csv"):
            self.assertNotEqual(contents(self.out)[name], before[name])

    def test_a_job_is_redone_when_its_font_changes(self) -> None:
        arguments = ("scene.yaml", "--format=png", "--set", "style.font=DejaVu Serif")
        self.assertEqual(self.rendered(*arguments), ["scene"])
        self.assertEqual(self.rendered(*arguments), [])
        without = "<selectfont><rejectfont><glob>*/DejaVuSerif*</glob></rejectfont></selectfont>"
        config = self.write(
            "a.conf", f"<fontconfig><include>fonts.conf</include>{without}</fontconfig>"
        )
        with mock.patch.dict(os.environ, FONTCONFIG_FILE=str(config)):
            self.assertEqual(self.rendered(*arguments), ["scene"])

    def test_a_heatmap_is_made_in_bands_by_shards_and_joined(self) -> None:
        self.write("map.yaml", MAP)
        alone = self.render("map.png", scene="map.yaml").read_bytes()
        batch = ("batch", "map.yaml", "--format=png", "--out-dir=out")
        self.assertIn("map.band-3", self.marey(*batch, "--shard=1/2").stderr)
        self.assertEqual(self.statuses(), ["pending"])
        self.assertNotIn("map.band-1", self.marey(*batch, "--shard=2/2").stderr)
        self.assertEqual(self.statuses(), ["ok"])
        self.assertEqual((self.out / "map.png").read_bytes(), alone)
        self.assertEqual(set(contents(self.out)), {"map.png", "summary.csv", "index.html"})

        (self.out / "map.png").unlink()
        self.assertNotIn("band", self.marey(*batch, "--index-only").stderr)
        self.assertEqual((self.out / "map.png").read_bytes(), alone)
        (self.out / "map.png").unlink()
        (self.out / ".marey/map.band-2").write_bytes(b"damaged")
        self.assertEqual(re.findall(r"band-\d", self.marey(*batch).stderr), ["band-2"])
        self.assertEqual((self.out / "map.png").read_bytes(), alone)

    def test_measures_follow_the_released_columns(self) -> None:
        self.write("sweep.yaml", SWEEP + "measures: {top: {max: theta1}, never: {first: t > 9}}\n")
        batch = ("sweep.yaml", "--split", "--format=csv")
        self.rendered(*batch)
        rows = read_rows(self.out / "summary.csv")
        self.assertEqual(list(rows[0])[-3:], ["error", "top", "never"])
        self.assertAlmostEqual(float(rows[2]["top"]), math.pi / 2)
        self.assertEqual(rows[2]["never"], "")
        self.assertEqual(self.rendered(*batch), [])
        self.assertEqual(read_rows(self.out / "summary.csv"), rows)
        self.assertIn("<dt>top</dt>", (self.out / "index.html").read_text())
        self.write("sweep.yaml", SWEEP)
        self.rendered(*batch)
        self.assertEqual(list(read_rows(self.out / "summary.csv")[0])[-1], "error")

    def test_a_film_and_a_table_of_data_are_redone_when_their_files_change(self) -> None:
        self.write("in/track.csv", "t,x,y\n0,0,0\n1,1,1\n")
        self.write("in/data.yaml", "system: {type: data, file: track.csv}\n")
        self.write("in/film.yaml", "scenes: [data.yaml, a.yaml]\n")
        self.write("in/a.yaml", SMALL)
        batch = ("in", "--size=160x96", "--fps=5")
        self.assertEqual(self.rendered(*batch), ["a", "data", "film"])
        self.write("in/track.csv", "t,x,y\n0,0,0\n1,2,1\n")
        self.assertEqual(self.rendered(*batch), ["data", "film"])
        self.write("in/track.yaml", SMALL)
        refusal = self.refused(
            "batch", "in/track.yaml", "in/data.yaml", "--format=csv", "--out-dir=in"
        )
        self.assertIn("would replace the input", refusal)

    def test_a_failure_stops_no_other_job(self) -> None:
        self.write("doomed.yaml", DOOMED)
        self.write("blocked.yaml", SMALL)
        (self.out / "blocked.mp4").mkdir(parents=True)
        arguments = ("doomed.yaml", "blocked.yaml", "scene.yaml")
        self.assertEqual(self.rendered(*arguments, status=1), ["scene"])
        self.assertEqual(self.statuses(), ["failed", "failed", "ok"])
        self.assertIn("cannot write", read_rows(self.out / "summary.csv")[1]["error"])
        (self.out / "blocked.mp4").rmdir()
        self.assertEqual(self.rendered(*arguments, status=1), ["blocked"])

    def test_a_batch_that_was_stopped_resumes(self) -> None:
        self.write("long.yaml", SMALL.replace("duration: 1", "duration: 20000"))
        for number in (signal.SIGTERM, signal.SIGKILL):
            name = f"first{number:d}"
            self.write(f"{name}.yaml", SMALL)
            before = len(list(self.out.glob(".marey/*.job")))
            process = self.start(f"{name}.yaml", "long.yaml", "--jobs", "1")
            self.await_records(before + 1)
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), -number)
            self.assertFalse((self.out / "long.mp4").exists())
            self.assertEqual(self.rendered(f"{name}.yaml", "scene.yaml").count(name), 0)

    def await_records(self, count: int) -> None:
        wait_until(lambda: len(list(self.out.glob(".marey/*.job"))) >= count, "a job is done")

    def test_faults_are_found_before_any_work(self) -> None:
        for name in ("other/SCENE.yaml", "é.yaml", "other/É.yaml", "summary.yaml", "f%d.yaml"):
            self.write(name, SMALL)
        self.write("out/summary.csv", "label\na\n")
        self.write("runs.csv", "system.links.1.mass\n1\n-1\n")
        (self.folder / "empty").mkdir()
        for arguments, cause in (
            ("scene.yaml other", "would both write"),
            ("é.yaml other/É.yaml", "would both write"),
            ("summary.yaml --format csv", "batch's summary.csv"),
            ("f%d.yaml --format png", "pattern for frames"),
            ("scene.yaml --table out/summary.csv", "replace the input"),
            ("scene.yaml --table runs.csv", "runs.csv:3"),
            ("scene.yaml absent.yaml", "absent.yaml"),
            ("empty", "has no scenes"),
            ("scene.yaml --format mp5", 'no format "mp5"'),
            ("scene.yaml --shard 0/2", "from 1 to N"),
            ("scene.yaml --shard 3/2", "from 1 to N"),
            ("scene.yaml --wait", "add --slurm"),
            ("scene.yaml --slurm --sbatch=--array=1-9", "--max-tasks"),
            ("scene.yaml --slurm --sbatch=--quiet", "would not say which job"),
            ("scene.yaml --slurm --sbatch=-HQ", "would not say which job"),
            ("scene.yaml --slurm --sbatch=--test-only", "would submit nothing"),
            ("-", "standard input"),
        ):
            with self.subTest(arguments):
                self.assertIn(cause, self.refused("batch", "--out-dir=out", *arguments.split()))
        self.assertIn("--out-dir", self.refused("batch", "scene.yaml"))

    def test_the_printed_script_keeps_text_as_text(self) -> None:
        title = 'title=it\'s "so"; `true` * & ~'
        no_slurm = {**os.environ, "PATH": str(self.folder)}
        arguments = ("batch", "scene.yaml", "--set", title, "--out-dir", "a 'b' $HOME")
        script = self.marey(*arguments, "--slurm", "--print-script", env=no_slurm).stdout
        self.assertIn("#SBATCH --array=1-1\n", script)
        task = {**os.environ, "SLURM_ARRAY_TASK_ID": "1"}
        subprocess.run(["sh"], input=script, text=True, env=task, cwd="/", check=True)
        self.assertTrue(self.report(*arguments)["jobs"][0]["skipped"])
        run = self.marey("batch", "scene.yaml", "--out-dir=out", "--slurm", env=no_slurm, status=1)
        self.assertIn("cannot run sbatch", run.stderr)

    def test_slurm_is_asked_plainly_and_about_the_right_cluster(self) -> None:
        """Stand-ins for Slurm's programs, which note how they were called."""
        note = 'echo "${0##*/} $* [$SQUEUE_STATES$SBATCH_ARRAY_INX]" >>calls'
        for name, then in (("sbatch", "echo '7;far'"), ("squeue", "kill $PPID; echo job:7")):
            self.write(f"bin/{name}", f"#!/bin/sh\n{note}\n{then}\n").chmod(0o755)
        settings = {"SQUEUE_STATES": "R", "SBATCH_ARRAY_INX": "1-9"}
        env = {**os.environ, **settings, "PATH": str(self.folder / "bin")}
        batch = ("batch", "scene.yaml", "--out-dir=out", "--slurm", "--wait")
        run = self.marey(*batch, env=env, status=-signal.SIGTERM)
        self.assertIn("scancel --clusters=far 7 7", run.stderr)
        array, index, queue = (self.folder / "calls").read_text().splitlines()
        self.assertTrue(array.endswith("--array=1 []"), array)
        self.assertTrue(index.endswith("--clusters=far []"), index)
        self.assertTrue(queue.endswith("--clusters=far []"), queue)


if __name__ == "__main__":
    unittest.main()
