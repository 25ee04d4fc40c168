"""Every feature through each interface, on a corpus of an odd shape and on one ten times its size."""

import json
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from .measure import measure, measure_unheard
from .rig import NERPROBE, PAGE, ROOT, Rig
from .sections import Row, within

TOKENS = 200_000
WORTH_COMPARING = 1  # second, since what is quicker even at ten times the size is mostly noise
SCORED = "--gold test.tsv --pred guesses.tsv"
PARTS = "train.tsv dev.tsv test.tsv"
# Later ones use what earlier ones wrote.
COMMANDS = f"""\
score {SCORED}
score {SCORED} --train train.tsv --format html
score {SCORED} --pred gold=test.tsv --no-worse-than guesses --max exposed=100
score {SCORED} --target precision=90 --format json
errors {SCORED} --format json
errors {SCORED} --class exposed --format csv
errors {SCORED} --faults
inspect {PARTS}
diff test.tsv guesses.tsv --patch-out patch.json
diff test.tsv retyped.tsv
convert test.tsv --patch patch.json --out patched.tsv
convert test.tsv --to jsonl --out test.jsonl
convert test.tsv --to spacy --out spacy.json
score --gold spacy.json --pred test.jsonl
perturb --gold test.tsv --set all --out sets
perturb --gold test.tsv --set 3,6 --style fluent --out fluent
perturb --gold test.tsv --set names-only,context-only,context-typos,values,other-names --out cues
augment --train train.tsv --set 3,typos --out augmented.tsv
split {PARTS} --mode kfold --unit document --out folds
split {PARTS} --mode unseen --n 2 --out unseen
train --train dev.tsv --out tagger.model
tag --model tagger.model test.tsv --out tagged.tsv
study init {PARTS} --reliance --out kit
study run kit --system lookup
study status kit
study report kit --format html
study errors kit --set perturb-3 --format json
study export kit --system lookup --out exported
study verify kit/results.json kit
pack kit --out packed.html"""

Seconds = dict[str, float]  # by feature


def odd_corpus(rig: Rig, times: int) -> Path:
    folder = rig.scratch / f"odd-{times}"
    if not folder.exists():
        measure(sys.executable, "-m", "bench.odd_corpus", folder, str(int(TOKENS * times * rig.scale)))
    return folder


def by_command(folder: Path) -> Seconds:
    return {line: measure_unheard(NERPROBE, *shlex.split(line), folder=folder).cpu for line in COMMANDS.splitlines()}


def by_python(folder: Path) -> Seconds:
    return dict(
        json.loads(
            measure(sys.executable, "-m", "bench.in_python", ROOT, "features", folder, folder / "own-kit").output
        )
    )


def by_page(folder: Path) -> Seconds:
    return dict(json.loads(measure("node", ROOT / "bench/features.js", PAGE, folder).output))


def features(rig: Rig) -> Iterator[Row]:
    """every feature of the command, Python and the page, on a corpus of an odd shape and on ten times as much"""
    interfaces: dict[str, Callable[[Path], Seconds]] = {"command": by_command, "Python": by_python, "page": by_page}
    for name, timed in interfaces.items():
        once, tenfold = (timed(odd_corpus(rig, times)) for times in (1, 10))
        sys.stderr.writelines(f"  {once[each]:6.2f} {tenfold[each]:6.2f}  {each}\n" for each in once)
        worst = max(
            (each for each in once if tenfold[each] > WORTH_COMPARING), key=lambda each: tenfold[each] / once[each]
        )
        yield within(
            f"{name}, ten times the corpus: the worst of {len(once)} features", 20, tenfold[worst], once[worst]
        )
