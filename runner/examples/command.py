"""A tagger behind cmd:, in place of which any program in any language can stand.

    nerprobe-run KIT --system "cmd:python command.py" --retrain

Untrained, it takes capitalised words for people. Trained, it gives each word its commonest label.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path


def train(sentences: Path, model: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in map(json.loads, sentences.read_text().splitlines()):
        for token, label in zip(sentence["tokens"], sentence["labels"], strict=True):
            counts[token][label] += 1
    commonest = {token: labels.most_common(1)[0][0] for token, labels in counts.items()}
    (model / "labels.json").write_text(json.dumps(commonest))


def tag(model: Path | None) -> None:
    known = json.loads((model / "labels.json").read_text()) if model else {}
    for sentence in map(json.loads, sys.stdin):
        tokens = sentence["tokens"]
        guesses = ["I-PERSON" if place > 0 and token.istitle() else "O" for place, token in enumerate(tokens)]
        print(json.dumps([known.get(token, guess) for token, guess in zip(tokens, guesses, strict=True)]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("step", choices=["train", "tag"])
    for flag in ("--model", "--train", "--dev"):
        parser.add_argument(flag, type=Path)
    parser.add_argument("--seed", type=int)
    options = parser.parse_args()
    if options.step == "train":
        train(options.train, options.model)
    else:
        tag(options.model)
