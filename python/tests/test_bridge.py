"""The core's process: under threads, forks and interrupts, and when Python ends."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

import nerprobe
from nerprobe import _bridge
from nerprobe.seqeval.metrics import recall_score


def recall_of(size):
    """Each size has its own answer, so that one given to the wrong caller shows."""
    return recall_score([["B-X"]] * size, [["B-X"]] + [["O"]] * (size - 1))


SIZES = range(1, 200)
ANSWERS = [1 / size for size in SIZES]


def test_threads():
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda size: nerprobe.score([["B-X"]] * size, [["B-X"], *[["O"]] * (size - 1)]), range(2, 6))
        assert list(pool.map(recall_of, SIZES)) == ANSWERS
        assert [result.recall for result in results] == ANSWERS[1:5]


def is_gone(process):
    for _ in range(200):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True, text=True).stdout
        if state.strip()[:1] in ("", "Z"):  # an orphan is reaped only where the first process does that
            return True
        time.sleep(0.05)
    return False


def core_process():
    recall_of(1)
    return _bridge._state.shared._process.pid


@pytest.mark.filterwarnings("ignore:.*(fork|worker processes)")
def test_data_loaders_forked_while_a_thread_is_asking():
    def collate(size):
        return recall_of(size), core_process()

    own = core_process()
    with ThreadPoolExecutor(1) as pool:
        meanwhile = pool.map(recall_of, [*SIZES] * 10)
        forked = {"num_workers": 2, "multiprocessing_context": "fork", "timeout": 60}
        answers, cores = zip(*torch.utils.data.DataLoader(SIZES, None, collate_fn=collate, **forked), strict=True)
        assert list(meanwhile) == ANSWERS * 10
    assert list(answers) == ANSWERS
    assert len({own, *cores}) == 3
    assert all(map(is_gone, set(cores)))
    assert core_process() == own


def test_an_interrupted_call_does_not_spoil_the_next(monkeypatch):
    def interrupt(core):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_bridge.Core, "_receive", interrupt)
        recall_of(2)
    assert recall_of(4) == 0.25


def test_a_core_that_was_killed_is_replaced():
    os.kill(killed := core_process(), signal.SIGKILL)
    assert is_gone(killed)
    assert recall_of(4) == 0.25


SCRIPT = """
import os, signal, sys
sys.modules["sklearn"] = None
import nerprobe
from nerprobe.seqeval import metrics
assert metrics.f1_score([["B-X"]], [["B-X"]]) == 1
assert nerprobe.score([["B-X", "B-X"]], [["B-X", "O"]], tokens=[["Mira", "Voss"]]).errors()
print(nerprobe._bridge._state.shared._process.pid, flush=True)
"""


@pytest.mark.parametrize("ending", ["", "os._exit(0)", "os.kill(os.getpid(), signal.SIGKILL)"])
def test_nothing_is_left_behind(tmp_path, ending):
    words = [sys.executable, "-X", "dev", "-W", "error::ResourceWarning", "-c", SCRIPT + ending]
    done = subprocess.run(
        words, capture_output=True, text=True, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}
    )
    assert done.stderr == ""
    assert is_gone(int(done.stdout))
    assert not any(tmp_path.iterdir())
