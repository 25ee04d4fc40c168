import json
import re
import subprocess
from types import SimpleNamespace

import pytest

from nerprobe._program import program


def run_command(*words):
    return json.loads(subprocess.run([program(), *words, "--format=json"], capture_output=True, check=True).stdout)


def read_columns(path):
    text = re.sub(r"(?m)^(# newdoc|-DOCSTART-).*\n+", "", path.read_text("utf-8"))
    rows = [[line.split() for line in block.splitlines()] for block in text.strip().split("\n\n")]
    return [[row[0] for row in sentence] for sentence in rows], [[row[-1] for row in sentence] for sentence in rows]


@pytest.fixture(scope="session")
def command():
    """Gives the JSON of the real command."""
    return run_command


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's files, and its test set and two systems' predictions as lists."""
    folder = tmp_path_factory.mktemp("data") / "demo"
    subprocess.run([program(), "demo", "--out", folder], capture_output=True, check=True)
    small, large = (folder / f"predictions/spacy-en_core_web_{size}.conll" for size in ("sm", "trf"))
    tokens, gold = read_columns(folder / "test.conll")
    train = read_columns(folder / "train.conll")
    types = sorted({label[2:] for labels in train[1] for label in labels} - {""})
    return SimpleNamespace(
        folder=folder,
        small_path=small,
        large_path=large,
        tokens=tokens,
        gold=gold,
        small=read_columns(small)[1],
        large=read_columns(large)[1],
        train=train,
        names=["O", *(f"{letter}-{kind}" for kind in types for letter in "BI")],
    )
