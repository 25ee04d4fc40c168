"""The cost of whole processes, as the kernel counts it."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

Word = str | Path
Result = TypeVar("Result")

# Long work varies less than short work, so it is repeated less.
ENOUGH_SECONDS = 30


class CommandError(Exception):
    """A measured command failed, or gave a wrong answer."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    peak_bytes: float
    output: str

    def __add__(self, after: "Cost") -> "Cost":
        peak = max(self.peak_bytes, after.peak_bytes)
        return Cost(self.seconds + after.seconds, self.cpu + after.cpu, peak, after.output)


def measure(*command: Word) -> Cost:
    """On Linux a child's peak starts at its parent's size, so this process must never hold a corpus."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            words = shlex.join(map(str, command))
            raise CommandError(f"{words} ended with status {process.returncode}\n{messages.read()[-2000:]}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, peak, output.read())


def measure_unheard(*command: Word, folder: Word = ".") -> Cost:
    """Throws the output away, since it would stay in this process and count towards every later child's peak."""
    return measure("sh", "-c", 'cd "$0" && exec "$@" > /dev/null', folder, *command)


def repeated(work: Callable[[], Result], runs: int) -> list[Result]:
    start, results = time.perf_counter(), [work()]
    while len(results) < runs and time.perf_counter() - start < ENOUGH_SECONDS:
        results.append(work())
    return results


def typical(runs: Iterable[Cost]) -> Cost:
    costs = list(runs)
    return Cost(
        median(cost.seconds for cost in costs),
        median(cost.cpu for cost in costs),
        median(cost.peak_bytes for cost in costs),
        costs[0].output,
    )
