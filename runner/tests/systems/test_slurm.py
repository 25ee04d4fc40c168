"""--slurm, on a real one-node Slurm."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from kits import EXAMPLES, command, finished, make_kit, predictions, run

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["slurmctld", "slurmd", "sbatch", "munged", "ip"])) or os.geteuid() != 0,
    reason="needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2",
)

# The command is relative, so the tasks must start where they were submitted.
SYSTEM = ["--system", command("command.py"), "--retrain"]


def submit(state, kit, *options):
    cluster = ["unshare", "--net", Path(__file__).with_name("one-node-slurm.sh"), state]
    words = [*cluster, sys.executable, "-m", "nerprobe_run", kit, *SYSTEM, "--slurm", *options]
    return subprocess.run(words, capture_output=True, text=True)


def test_the_missing_jobs_run_as_one_array(tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    kit, local = make_kit(tmp_path / "shared kit"), make_kit(tmp_path / "local")
    run(local, *SYSTEM)
    run(kit, *SYSTEM, "--job", "2")

    done = submit(tmp_path, kit, "--sbatch", "partition=main", "--sbatch", "cpus-per-task=1")
    assert done.returncode == 0, done.stderr
    assert re.findall(r"\((\S+)\) is Slurm job (\S+)", done.stderr) == [("standard", "1_0"), ("random-02", "1_1")]
    assert done.stdout.count("JobState=COMPLETED") == done.stdout.count("TimeLimit=00:30:00") == 2
    for job in finished(local, "cmd-command"):
        assert predictions(kit, "cmd-command", job) == predictions(local, "cmd-command", job)


def test_a_failed_job_fails_in_slurm_too(kit, tmp_path):
    done = submit(tmp_path, kit, "--job", "1")  # there is no command.py here
    assert "JobState=FAILED" in done.stdout
    assert "ended with status 2" in "".join(log.read_text() for log in kit.glob(".runner/*/slurm-*/*.out"))


def test_slurms_refusal_is_passed_on(kit, tmp_path):
    done = submit(tmp_path, kit, "--sbatch", "partition=nowhere")
    assert done.returncode == 1
    assert "invalid partition" in done.stderr
    assert "Traceback" not in done.stderr
