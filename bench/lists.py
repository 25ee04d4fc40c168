"""Times nerprobe.seqeval and seqeval on lists in memory, in one process, and prints the seconds as JSON.

usage: python -m bench.lists GOLD PRED RUNS
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from types import ModuleType

from .peers import column

Labels = list[list[str]]


def timed(
    work: Callable[[Labels, Labels], object], gold: Labels, predicted: Labels, calls: int
) -> tuple[float, object]:
    """By the clock, since nerprobe's core is another process."""
    start = time.perf_counter()
    answers = [work(gold, predicted) for _ in range(calls)]
    return time.perf_counter() - start, answers[0]


def compare(
    packages: list[ModuleType], name: str, gold: Labels, predicted: Labels, calls: int, runs: int
) -> list[float]:
    """The two take turns, so that a change of load falls on both."""
    rounds = [[timed(getattr(package, name), gold, predicted, calls) for package in packages] for _ in range(runs)]
    if any(ours[1] != theirs[1] for ours, theirs in rounds):
        sys.exit(f"nerprobe's {name} differs from seqeval's")
    return [median(seconds for seconds, _ in side) for side in zip(*rounds, strict=True)]


def main(gold_path: str, predicted_path: str, runs: str) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "python/src"))
    from seqeval import metrics as theirs

    from nerprobe.seqeval import metrics as ours

    gold, predicted = column(gold_path, -1), column(predicted_path, -1)
    # One sentence of the usual length, with an entity that is found, so that neither side spends its time warning.
    one = next([labels] for labels, guess in zip(gold, predicted, strict=True) if usual(labels) and labels == guess)
    seconds = {}
    for name in ("classification_report", "f1_score"):
        seconds[name] = compare([ours, theirs], name, gold, predicted, 1, int(runs))
        seconds[f"{name} of one"] = compare([ours, theirs], name, one, one, 1000, int(runs))
    print(json.dumps(seconds))


def usual(labels: list[str]) -> bool:
    return 10 <= len(labels) <= 25 and set(labels) != {"O"}


if __name__ == "__main__":
    main(*sys.argv[1:])
