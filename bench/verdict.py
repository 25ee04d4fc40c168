"""Many systems, a file with no sentence breaks, and clicks on Scores and Errors."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .measure import Word, measure, measure_unheard, repeated, typical
from .rig import EARLIER, NERPROBE, PAGE, ROOT, Rig
from .sections import Row, within


def cpu(rig: Rig, *command: Word) -> float:
    return typical(repeated(lambda: measure_unheard(*command), rig.runs)).cpu


def with_confidences(rig: Rig) -> Path:
    """The big corpus's predictions, with a score for each token."""
    path, draw = rig.scratch / "confident.conll", random.Random(1)
    if not path.exists():
        with rig.pair[1].open() as plain, path.open("w") as scored:
            for line in plain:
                is_token = line.strip() and not line.startswith("-DOCSTART-")
                scored.write(f"{line.rstrip()} {1 - draw.random() ** 4 / 2:.4f}\n" if is_token else line)
    return path


def unbroken(rig: Rig) -> Iterator[Row]:
    """nerprobe errors on a file with no sentence breaks"""
    gold, pred = (rig.scratch / f"unbroken-{path.name}" for path in rig.pair)
    for source, target in zip(rig.pair, (gold, pred), strict=True):
        with source.open() as lines, target.open("w") as joined:
            joined.writelines(line for line in lines if line.strip() and not line.startswith("-DOCSTART-"))
    listing = cpu(rig, NERPROBE, "errors", "--gold", gold, "--pred", pred)
    yield within("errors with no sentence breaks: time over score", 10, listing, rig.scoring.cpu, "CPU s")


def many_systems(rig: Rig) -> Iterator[Row]:
    """nerprobe score on 100 systems and 50,000 tokens, against 1.1.0"""
    folder = rig.corpus(0.036)
    gold, pred = ((folder / name).read_text().split("\n\n") for name in ("gold.conll", "pred.conll"))
    flags: list[Word] = ["score", "--gold", folder / "gold.conll"]
    for system in range(100):
        draw, path = random.Random(system), rig.scratch / f"system-{system}.conll"
        path.write_text("\n\n".join(pair[draw.random() < 0.7] for pair in zip(gold, pred, strict=True)))
        flags += ["--pred", path]
    for name, more in (("verdict", ()), ("JSON", ("--format", "json"))):
        ours, earlier = (cpu(rig, command, *flags, *more) for command in (NERPROBE, EARLIER / "bin/nerprobe"))
        yield within(f"100 systems, {name}: time over 1.1.0", 0.2, ours, earlier, "CPU s")


def page_clicks(rig: Rig) -> Iterator[Row]:
    """clicks on Scores and Errors, and a drag of the threshold, on the big corpus"""
    script = ("node", ROOT / "bench/clicks.js", PAGE, rig.pair[0], with_confidences(rig))
    reports = repeated(lambda: json.loads(measure(*script).output), rig.runs)
    seconds = {name: median(report[name] for report in reports) for name in reports[0]}
    loading, dragging = seconds.pop("loading"), seconds.pop("drag")
    slowest = max(seconds, key=lambda name: seconds[name])
    yield within("page, moving the threshold: time over loading", 0.1, dragging, loading)
    yield within(f"page, slowest click ({slowest}): time over loading", 0.1, seconds[slowest], loading)
