"""marey batch --slurm, on a real cluster of one node."""

import os
import shutil
import subprocess
import tempfile
import unittest
from unittest import mock

from batches import DOOMED, SWEEP, contents, wait_until
from program import SOURCE_DIR, ProgramTest, read_rows

CLUSTER = str(SOURCE_DIR / "tools" / "slurm-cluster")
PROGRAMS = ("munged", "slurmctld", "slurmd", "sbatch")
SEARCH = os.environ.get("PATH", "") + ":/usr/sbin"
MISSING = [name for name in PROGRAMS if not shutil.which(name, path=SEARCH)]
OUT = "it's 100% out"


def call(*words: str) -> str:
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, timeout=150, check=True).stdout


@unittest.skipIf(MISSING, f"{', '.join(MISSING)} not found: run tools/install-packages system")
@unittest.skipIf(os.geteuid() != 0, "Slurm's daemons need root")
class Slurm(ProgramTest):
    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="marey-slurm-"))
        cls.enterClassContext(mock.patch.dict(os.environ, SLURM_CONF=f"{folder}/slurm.conf"))
        cls.addClassCleanup(call, CLUSTER, "stop", folder)
        call(CLUSTER, "start", folder, "MaxArraySize=4")

    def test_a_cancelled_task_is_redone_and_the_result_equals_a_local_batch(self) -> None:
        self.write("sweep.yaml", SWEEP)
        batch = ("batch", "sweep.yaml", "--split", "--format", "mp4,png,csv")
        self.marey(*batch, "--out-dir", "local")
        batch_on_slurm = (*batch, "--out-dir", OUT, "--slurm", "--sbatch=--time=2")
        comment = 'a "b" #c \\ $d'
        held = self.report(*batch_on_slurm, "--sbatch=--hold", f"--sbatch=--comment={comment}")
        array, index = held["array_job"], held["index_job"]
        tasks = call("squeue", "--noheader", "--array", f"--jobs={array}", "--format=%K %k")
        self.assertEqual(sorted(tasks.splitlines()), [f"{i} {comment}" for i in (1, 2, 3)])
        call("scancel", f"{array}_2")
        call("scontrol", "release", f"{array}_1,{array}_3,{index}")
        wait_until(lambda: not call("squeue", "--noheader"), "the queue is empty")
        out = self.folder / OUT
        statuses = [row["status"] for row in read_rows(out / "summary.csv")]
        self.assertEqual(statuses, ["ok", "pending", "ok", "ok", "pending"])
        self.assertIn("2 of 5 jobs not done", (out / f"slurm/{index}_index.log").read_text())

        again = self.report(*batch_on_slurm, "--wait")
        self.assertEqual([job["skipped"] for job in again["jobs"]], [s == "ok" for s in statuses])
        logs = [path.name for path in out.glob(f"slurm/{again['array_job']}_*")]
        self.assertEqual(logs, [f"{again['array_job']}_2.log"])
        self.assertEqual(contents(out), contents(self.folder / "local"))
        self.assertIsNone(self.report(*batch_on_slurm)["array_job"])

    def test_failures_come_back(self) -> None:
        self.write("doomed.yaml", DOOMED)
        batch = ("batch", "doomed.yaml", "scene.yaml", "--out-dir", "out", "--slurm")
        refusal = self.marey(*batch, "--sbatch=--partition=absent", status=1)
        self.assertRegex(refusal.stderr, "sbatch failed: .*partition")
        report = self.report(*batch, "--wait", "--max-tasks", "1", status=1)
        self.assertEqual([job["status"] for job in report["jobs"]], ["failed", "ok"])
        self.assertIn("doomed: ", report["errors"][0])


if __name__ == "__main__":
    unittest.main(verbosity=2)
