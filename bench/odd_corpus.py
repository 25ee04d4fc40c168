"""Writes a corpus of another shape than OntoNotes: short sentences that never repeat, 60 types, words beyond ASCII, and
four columns with tabs, CRLF and BIOES.

usage: python -m bench.odd_corpus FOLDER TOKENS
"""

import random
import sys
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

TYPES = ["PER", "LOC", "ORG", "DATE", "NORP", *(f"kind-of-thing-{number}" for number in range(55))]
Sentence = list[tuple[list[str], str]]  # runs of words, each with its type or none


def sentences(draw: random.Random) -> Iterator[Sentence]:
    words = ["".join(draw.choices("aeioubdklmnrstéøßжλ", k=draw.randint(2, 11))) for _ in range(200_000)]
    commonness, shares = (list(accumulate(1 / rank for rank in range(1, len(each) + 1))) for each in (words, TYPES))
    while True:
        runs: Sentence = []
        for _ in range(draw.randint(2, 6)):
            kind = draw.choices(TYPES, cum_weights=shares)[0] if draw.random() < 0.25 else ""
            run = draw.choices(words, cum_weights=commonness, k=draw.randint(1, 3))
            runs.append(([word.title() for word in run] if kind else run, kind))
        yield runs


def rows(runs: Sentence) -> Iterator[tuple[str, str]]:
    for words, kind in runs:
        letters = "S" if len(words) == 1 else f"B{'I' * (len(words) - 2)}E"
        yield from ((word, f"{letter}-{kind}" if kind else "O") for word, letter in zip(words, letters, strict=True))


def main(folder: Path, tokens: int) -> None:
    draw = random.Random(1)
    source = enumerate(sentences(draw))
    folder.mkdir(parents=True)
    with (folder / "guesses.tsv").open("w") as guesses, (folder / "retyped.tsv").open("w") as retyped:
        for part, share in (("train", 0.4), ("dev", 0.1), ("test", 0.5)):
            written = 0
            with (folder / f"{part}.tsv").open("w", newline="\r\n") as gold:
                while written < share * tokens:
                    number, runs = next(source)
                    gold.write("-DOCSTART-\t-X-\t-X-\tO\n\n" * (number % 8 == 0))
                    gold.writelines([*(f"{word}\tNN\tx\t{label}\n" for word, label in rows(runs)), "\n"])
                    written += sum(len(words) for words, _ in runs)
                    if part == "test":
                        guess = [
                            (words, draw.choice(["", *TYPES]) if draw.random() < 0.05 else kind) for words, kind in runs
                        ]
                        guesses.writelines(
                            [*(f"{word}\t{label}\t{draw.random():.3f}\n" for word, label in rows(guess)), "\n"]
                        )
                        guess[0] = ([f"{word}s" for word in guess[0][0]], guess[0][1])  # so no sentence is the gold's
                        retyped.writelines([*(f"{word}\t{label}\n" for word, label in rows(guess)), "\n"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
