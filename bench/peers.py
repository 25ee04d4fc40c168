"""The peers, driven as their users drive them. Each prints its CPU seconds, without the imports.

usage: peers.py seqeval GOLD PRED
       peers.py crfsuite TRAIN
"""

import sys
import tempfile
import time
from pathlib import Path

import pycrfsuite
from seqeval.metrics import classification_report

CASES = ((str.istitle, "title"), (str.isupper, "upper"), (str.islower, "lower"), (str.isdigit, "digits"))


def column(path: str, index: int) -> list[list[str]]:
    blocks = Path(path).read_text("utf-8").strip().split("\n\n")
    return [[line.split()[index] for line in block.split("\n")] for block in blocks]


def seqeval(gold: str, predicted: str) -> None:
    print(classification_report(column(gold, -1), column(predicted, -1), digits=4, zero_division=0))


def describe(tokens: list[str]) -> list[list[str]]:
    """Each token's affixes, and the word and letter case of the five tokens around it."""
    traits = [(token.lower(), next((name for test, name in CASES if test(token)), "other")) for token in tokens]
    described = []
    for at, (word, _) in enumerate(traits):
        features = ["always", *(f"starts {word[:n]}" for n in (2, 3, 4)), *(f"ends {word[-n:]}" for n in (2, 3, 4))]
        for near in range(max(at - 2, 0), min(at + 3, len(traits))):
            features += [f"word {near - at} {traits[near][0]}", f"case {near - at} {traits[near][1]}"]
        described.append(features)
    return described


def crfsuite(train: str) -> None:
    trainer = pycrfsuite.Trainer(algorithm="lbfgs", verbose=False)
    trainer.set_params({"max_iterations": 100, "c1": 0.1, "c2": 0.1})
    for tokens, labels in zip(column(train, 0), column(train, -1), strict=True):
        trainer.append(describe(tokens), labels)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")


if __name__ == "__main__":
    start = time.process_time()
    match sys.argv[1:]:
        case ["seqeval", gold, predicted]:
            seqeval(gold, predicted)
        case ["crfsuite", train]:
            crfsuite(train)
        case _:
            sys.exit(__doc__)
    print(f"{time.process_time() - start:.3f} CPU seconds")
