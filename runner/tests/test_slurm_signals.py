"""Slurm's signals, sent to submitit's own batch script under stand-ins for sbatch and srun."""

import os
import re
import signal
import subprocess

import pytest
from kits import command, finished, run

SBATCH = 'cp "$1" "$(dirname "$0")/batch.sh" && echo "Submitted batch job 7"'
SRUN = 'while [ "${1#--}" != "$1" ]; do case $1 in --output | --error) shift ;; esac; shift; done; exec "$@"'
WAITING_TAGGER = """
import json, os, sys, time
print("started", file=sys.stderr, flush=True)
while not os.path.exists(sys.argv[1]):
    time.sleep(0.05)
for line in sys.stdin:
    print(json.dumps(["O"] * len(json.loads(line)["tokens"])))
"""


@pytest.mark.parametrize("reaches_the_limit", [False, True])
def test_a_task_works_on_past_the_warning_of_the_time_limit(kit, tmp_path, reaches_the_limit):
    for name, script in {"sbatch": SBATCH, "srun": SRUN}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    gate = tmp_path / "gate"
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    run(kit, "--system", command("-c", WAITING_TAGGER, gate), "--name", "slow", "--slurm", PATH=path)

    script = (tmp_path / "batch.sh").read_text()
    warning = signal.Signals["SIG" + re.search(r"--signal=(\w+)@", script)[1]]
    node = os.environ | {"PATH": path, "SLURM_JOB_ID": "7"}
    words = ["bash", "-c", script.replace("\nsrun ", "\nexec srun ")]
    with subprocess.Popen(words, env=node, stderr=subprocess.PIPE, text=True, start_new_session=True) as task:
        assert any(line.endswith("started\n") for line in task.stderr)
        os.killpg(task.pid, warning)
        if reaches_the_limit:
            os.killpg(task.pid, signal.SIGTERM)
        else:
            gate.touch()
        assert "Traceback" not in task.stderr.read()
    outcome = (128 + signal.SIGTERM, []) if reaches_the_limit else (0, ["standard"])
    assert (task.returncode, finished(kit, "slow")) == outcome
