"""nerprobe counts as seqeval, nervaluate and FairEval's method do, for spaCy's predictions on the demo."""

import json
import os
import random
import subprocess
from collections import Counter
from pathlib import Path

import error_classes
import pytest
from nervaluate import Evaluator
from seqeval.metrics import classification_report
from seqeval.metrics.sequence_labeling import get_entities
from seqeval.scheme import IOB2

WNUT = Path(__file__).resolve().parents[3] / "shared/data/wnut17"


def nerprobe(*args):
    return subprocess.run([os.environ["NERPROBE"], *args], capture_output=True, check=True).stdout


def labels_in(path):
    blocks = path.read_text("utf-8").split("\n\n")
    sentences = [[line.split()[-1] for line in block.split("\n") if is_token(line)] for block in blocks]
    return [sentence for sentence in sentences if sentence]


def is_token(line):
    return line.strip() and not line.startswith(("-DOCSTART-", "# newdoc"))


@pytest.fixture(scope="module", params=["sm", "trf", "sm with faults"])
def system(request, tmp_path_factory):
    """The gold's labels, a system's, and a function that scores them with nerprobe."""
    demo = tmp_path_factory.mktemp("demo")
    nerprobe("demo", "--out", demo)
    path = demo / f"predictions/spacy-en_core_web_{request.param.split()[0]}.conll"
    predicted = labels_in(path)
    if "faults" in request.param:  # spaCy never writes an ill-formed label
        draws = random.Random(1)
        predicted = [[f"I-{tag[2:]}" if tag != "O" and draws.random() < 0.2 else tag for tag in s] for s in predicted]
        path.write_text("\n\n".join("\n".join(sentence) for sentence in predicted))

    def score(*flags):
        report = nerprobe("score", "--gold", demo / "test.conll", "--pred", path, "--format", "json", *flags)
        return json.loads(report)["systems"][0]

    return labels_in(demo / "test.conll"), predicted, score


@pytest.mark.parametrize("repair,mode", [("conlleval", {}), ("discard", {"mode": "strict", "scheme": IOB2})])
def test_seqeval(system, repair, mode):
    gold, predicted, score = system
    ours = score("--repair", repair)
    theirs = classification_report(gold, predicted, output_dict=True, zero_division=0, **mode)
    rows = {"micro avg": ours["micro"], **ours["by_type"]}
    assert set(rows) == set(theirs) - {"macro avg", "weighted avg"}
    for name, row in rows.items():
        assert row["tp"] + row["fn"] == theirs[name]["support"]
        assert row["tp"] == round(theirs[name]["recall"] * theirs[name]["support"])
        assert (row["f1"] or 0) == pytest.approx(theirs[name]["f1-score"], abs=1e-6)


def test_nervaluate(system):
    gold, predicted, score = system
    gold, predicted = (
        [[{"label": name, "start": start, "end": end} for name, start, end in get_entities(s)] for s in side]
        for side in (gold, predicted)
    )
    types = sorted({entity["label"] for sentence in gold + predicted for entity in sentence})
    theirs = Evaluator(gold, predicted, tags=types, loader="dict").evaluate()["overall"]
    ours = score()["semeval"]
    for name, their_name in ("strict", "strict"), ("exact", "exact"), ("partial", "partial"), ("type", "ent_type"):
        for count in "correct", "incorrect", "partial", "missed", "spurious":
            assert ours[name][count] == getattr(theirs[their_name], count), (name, count)


def classes(gold, predicted):
    total = Counter()
    for sides in zip(gold, predicted, strict=True):
        entities = ([error_classes.Entity(t, range(a, b + 1)) for t, a, b in get_entities(side)] for side in sides)
        total += error_classes.count(*entities)
    return {name: total[name] for name in error_classes.CLASSES}


def test_error_classes(system):
    gold, predicted, score = system
    assert score()["errors"] == classes(gold, predicted)


@pytest.mark.skipif(not WNUT.exists(), reason="../shared/data/wnut17 is absent")
def test_those_classes_are_fairevals():
    expected = json.loads((WNUT / "expected.json").read_text())
    assert len(expected) == 7
    for name, figures in expected.items():
        predicted = labels_in(WNUT / f"submissions/{name}.txt")
        assert classes(labels_in(WNUT / "test.conll"), predicted) == figures["errors"]
