"""Uses a checkout's Python package, and prints the CPU seconds of the call, its core's included, and the F1.

usage: python -m bench.in_python CHECKOUT score GOLD PRED
       python -m bench.in_python CHECKOUT study CORPUS KIT
       python -m bench.in_python CHECKOUT features FOLDER KIT    prints the elapsed seconds of each, as JSON
"""

import json
import resource
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from .rewrite import sentences


def cpu_seconds() -> float:
    own, children = resource.getrusage(resource.RUSAGE_SELF), resource.getrusage(resource.RUSAGE_CHILDREN)
    return own.ru_utime + own.ru_stime + children.ru_utime + children.ru_stime


def trivial(batch: list[list[str]]) -> list[list[str]]:
    return [["B-PERSON" if word[0] == "M" else "O" for word in words] for words in batch]


def features(folder: Path, kit: str) -> dict[str, float]:
    import nerprobe
    from nerprobe.seqeval.metrics import classification_report

    def read(name: str, column: int) -> list[list[str]]:
        blocks = (folder / name).read_text().split("\n\n")
        return [[line.split("\t")[column] for line in block.split("\n")] for block in blocks if block[:1] not in "-"]

    tokens, gold, predicted = read("test.tsv", 0), read("test.tsv", 3), read("guesses.tsv", 1)
    spans = [[(at, at + 1, label[2:]) for at, label in enumerate(labels) if label != "O"] for labels in predicted]
    names = sorted({label for labels in gold + predicted for label in labels})
    numbers = {name: number for number, name in enumerate(names)}
    ids = [[numbers[label] for label in labels] for labels in predicted]
    scores = nerprobe.score(gold, predicted, tokens=tokens)
    calls: dict[str, Callable[[], object]] = {
        "score on labels": lambda: nerprobe.score(gold, predicted, tokens=tokens),
        "score on ids": lambda: nerprobe.score(gold, ids, tokens=tokens, labels=names),
        "score on spans": lambda: nerprobe.score(gold, spans, tokens=tokens),
        "score on files": lambda: nerprobe.score(folder / "test.tsv", folder / "guesses.tsv"),
        "a notebook's view": scores._repr_html_,
        "errors": scores.errors,
        "diff": lambda: nerprobe.diff(gold, predicted, tokens=tokens),
        "faults": lambda: nerprobe.faults(gold, predicted, tokens=tokens, limit=50),
        "classification_report": lambda: classification_report(gold, predicted),
        "study": lambda: nerprobe.study(folder / "dev.tsv", {"trivial": trivial}, out=kit, map="none"),
    }
    seconds = {}
    for name, call in calls.items():
        start = time.perf_counter()
        call()
        seconds[name] = time.perf_counter() - start
    return seconds


def main(checkout: str, task: str, first: str, second: str) -> None:
    sys.path[:0] = [f"{checkout}/python/src", f"{checkout}/runner/src"]
    warnings.simplefilter("ignore")
    import nerprobe

    if task == "features":
        print(json.dumps(features(Path(first), second)))
        return
    if task == "score":
        tokens, gold = map(list, zip(*sentences(first), strict=True))
        predicted = [labels for _, labels in sentences(second)]
        start = cpu_seconds()
        f1 = nerprobe.score(gold, predicted, tokens=tokens).f1
    else:
        start = cpu_seconds()
        f1 = nerprobe.study(first, {"trivial": trivial}, out=second).systems[0]["standard"]["micro"]["f1"]
    print(cpu_seconds() - start, f1)


if __name__ == "__main__":
    main(*sys.argv[1:])
