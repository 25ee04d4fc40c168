"""What the sections measure with: corpora, peers, the command and the page. Shared figures are measured once."""

import json
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from .measure import CommandError, Cost, Word, measure, repeated, typical

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
NERPROBE = ROOT / "bin/nerprobe"
PAGE = ROOT / "dist/nerprobe.html"

# A build of release 1.1.0, with its own bin/nerprobe, dist/nerprobe.html and python/src.
EARLIER = ROOT / ".cache/earlier"

# Every peer's output ends with its time.
SECONDS = r"([\d.]+)(?: CPU seconds)?\s*\Z"


@dataclass
class Rig:
    shared: bool
    scale: float
    runs: int
    scratch: Path

    def corpus(self, size: float = 1) -> Path:
        """A folder with conll-2012/ and {train,dev,test,gold,pred}.conll. Size 1 is that of OntoNotes."""
        scale = f"{size * self.scale:g}"
        folder = self.scratch / f"corpus-{scale}"
        if not folder.exists():
            maker = [SHARED / "tools/big-corpus"] if self.shared else [ROOT / "bench/corpus.py", self.demo]
            measure(sys.executable, *maker, folder, scale)
        return folder

    @cached_property
    def demo(self) -> Path:
        measure(NERPROBE, "demo", "--out", self.scratch / "demo")
        return self.scratch / "demo"

    @cached_property
    def pair(self) -> tuple[Path, Path]:
        return self.corpus() / "gold.conll", self.corpus() / "pred.conll"

    @cached_property
    def tenfold_pair(self) -> tuple[Path, Path]:
        gold, pred = (self.scratch / path.name for path in self.pair)
        for source, target in zip(self.pair, (gold, pred), strict=True):
            with source.open("rb") as once, target.open("wb") as tenfold:
                for _ in range(10):
                    once.seek(0)
                    shutil.copyfileobj(once, tenfold)
        return gold, pred

    @cached_property
    def seqeval_seconds(self) -> float:
        """CPU seconds to read and score the pair, imports excluded. The command must agree on the F1."""
        driver = [SHARED / "tools/peer-score"] if self.shared else [ROOT / "bench/peers.py", "seqeval"]
        outputs = repeated(lambda: measure(sys.executable, *driver, *self.pair).output, self.runs)
        theirs = number(r"micro avg +\S+ +\S+ +(\S+)", outputs[0])
        if abs(theirs - self.f1) > 0.00006:
            raise CommandError(f"seqeval's F1 is {theirs}, and nerprobe's is {self.f1}")
        return median(number(SECONDS, output) for output in outputs)

    def crfsuite_seconds(self, folder: Path) -> float:
        """CPU seconds to read train.conll, make its features and train with L-BFGS."""
        train = folder / "train.conll"
        command: list[Word] = [ROOT / "bench/peers.py", "crfsuite", train]
        if self.shared:
            command = [SHARED / "tools/crfsuite-baseline", train, folder / "test.conll", "lbfgs"]
        outputs = repeated(lambda: measure(sys.executable, *command).output, self.runs)
        return median(number(SECONDS, output) for output in outputs)

    @cached_property
    def f1(self) -> float:
        gold, pred = self.pair
        report = measure(NERPROBE, "score", "--gold", gold, "--pred", pred, "--format", "json").output
        return float(json.loads(report)["systems"][0]["micro"]["f1"])

    def score(self, gold: Path, pred: Path) -> Cost:
        """It is over in a tenth of a second, which is noisy, so it gets more runs."""
        return typical(repeated(lambda: measure(NERPROBE, "score", "--gold", gold, "--pred", pred), self.runs**2))

    @cached_property
    def scoring(self) -> Cost:
        return self.score(*self.pair)

    def writing(self, work: Callable[[Path], Cost]) -> Cost:
        """Measures work that is given a path to write to, which is new for every run."""

        def once() -> Cost:
            folder = self.scratch / "written"
            folder.mkdir()
            try:
                return work(folder / "out")
            finally:
                shutil.rmtree(folder)

        return typical(repeated(once, self.runs))

    def study(self, corpus: Path) -> Cost:
        return self.writing(
            lambda kit: (
                measure(NERPROBE, "study", "init", corpus, "--out", kit)
                + measure(NERPROBE, "study", "run", kit)
                + measure(NERPROBE, "study", "report", kit)
            )
        )

    @cached_property
    def tenth_study(self) -> Cost:
        return self.study(self.corpus(0.1) / "conll-2012")

    def page(self, *task: Word, file: Path = PAGE) -> dict[str, float]:
        """The medians of what page.js reports, from a new browser each run. A cold start is noisy, so gets more."""
        runs = self.runs**2 if task[0] == "score" else self.runs
        reports = repeated(lambda: json.loads(measure("node", ROOT / "bench/page.js", file, *task).output), runs)
        return {key: median(report[key] for report in reports) for key in reports[0]}

    @cached_property
    def page_scoring(self) -> dict[str, float]:
        return self.page("score", *self.pair, f"{100 * self.f1:.2f}")

    @cached_property
    def earlier_scoring(self) -> dict[str, float]:
        return self.page("score", *self.pair, f"{100 * self.f1:.2f}", file=EARLIER / "dist/nerprobe.html")


def number(pattern: str, output: str) -> float:
    if found := re.search(pattern, output):
        return float(found[1])
    raise CommandError(f"a peer's output lacks {pattern}:\n{output}")
