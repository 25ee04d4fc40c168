"""Grow the demo corpus to the size and layout of OntoNotes, for timing only: its documents repeat.

usage: corpus.py DEMO OUT SCALE
"""

import itertools
import random
import sys
from collections.abc import Iterator
from pathlib import Path

TOKENS = {"train": 1_090_000, "dev": 148_000, "test": 153_000}
ERROR_RATE = 0.12

# A sentence is a list of phrases: an entity with its type, or one token with none.
Phrase = tuple[list[str], str]
Sentence = list[Phrase]


def read_documents(path: Path) -> Iterator[tuple[str, list[Sentence]]]:
    """Each document of a demo file, with its source."""
    for text in path.read_text("utf-8").split("# newdoc id = ")[1:]:
        name, _, body = text.partition("\n")
        yield name.partition("/")[0], [read_sentence(block) for block in body.strip().split("\n\n")]


def read_sentence(block: str) -> Sentence:
    phrases: Sentence = []
    for token, label in map(str.split, block.splitlines()):
        if label.startswith("I-"):
            phrases[-1][0].append(token)
        else:
            phrases.append(([token], label[2:]))
    return phrases


def spoil(sentence: Sentence, chance: random.Random) -> Sentence:
    """Gives some entities the type of another phrase in the sentence, which is mostly none."""
    return [
        (tokens, chance.choice(sentence)[1] if kind and chance.random() < ERROR_RATE else kind)
        for tokens, kind in sentence
    ]


def as_columns(sentence: Sentence) -> str:
    lines = (
        f"{token} {('I-' if at else 'B-') + kind if kind else 'O'}\n"
        for tokens, kind in sentence
        for at, token in enumerate(tokens)
    )
    return "".join(lines) + "\n"


def as_conll2012(name: str, sentence: Sentence) -> str:
    lines: list[str] = []
    for tokens, kind in sentence:
        cells = ["*"] * len(tokens)
        if kind:
            cells[0] = f"({kind}" + "*" * (len(tokens) > 1)
            cells[-1] += ")"
        for token, cell in zip(tokens, cells, strict=True):
            lines.append(f"{name} 0 {len(lines):3} {token:>20} {'XX':>6} {'*':>14} - - - - {cell:>16} -\n")
    return "".join(lines) + "\n"


def write_part(out: Path, part: str, demo: Path, wanted: float) -> list[Sentence]:
    by_source = itertools.groupby(read_documents(demo / f"{part}.conll"), key=lambda document: document[0])
    sources = {source: [sentences for _, sentences in documents] for source, documents in by_source}
    folder = out / "conll-2012/v4/data" / part.replace("dev", "development") / "data/english/annotations"
    written: list[Sentence] = []
    for source, documents in sources.items():
        tokens = 0
        for number, sentences in enumerate(itertools.cycle(documents)):
            if tokens >= wanted / len(sources):
                break
            name = f"{source}/demo/00/{part}_{number:04}"
            path = folder / f"{name}.v4_gold_conll"
            path.parent.mkdir(parents=True, exist_ok=True)
            body = "".join(as_conll2012(name, sentence) for sentence in sentences)
            path.write_text(f"#begin document ({name}); part 000\n{body}#end document\n", "utf-8")
            tokens += sum(len(phrase) for sentence in sentences for phrase, _ in sentence)
            written += sentences
    return written


def main(demo: Path, out: Path, scale: float) -> None:
    files = {part: write_part(out, part, demo, tokens * scale) for part, tokens in TOKENS.items()}
    files["gold"] = list(itertools.chain(*files.values()))
    chance = random.Random(0)
    files["pred"] = [spoil(sentence, chance) for sentence in files["gold"]]
    for name, sentences in files.items():
        (out / f"{name}.conll").write_text("".join(map(as_columns, sentences)), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
