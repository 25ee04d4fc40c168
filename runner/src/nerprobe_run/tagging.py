"""Shows a job's sets to a tagger, and checks its answers."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import cast

from tqdm import tqdm

from .errors import say
from .kit import SetLabels, Unlabelled
from .system import BySentence, Labels, Tagger, checked

Text = tuple[tuple[str, ...], ...]  # a document's tokens


def tag_sets(
    tagger: Tagger, sets: Mapping[str, list[Unlabelled]], done: Mapping[str, SetLabels]
) -> Iterator[tuple[str, SetLabels]]:
    """Yields each set that is not done, with its labels.

    The tagger is called once, with each distinct document once, since perturbed sets share most.
    """
    alone = isinstance(tagger, BySentence)
    numbers: dict[Text, int] = {}
    numbered = {
        name: [numbers.setdefault(text, len(numbers)) for text in _documents(sentences, alone)]
        for name, sentences in sets.items()
    }
    known = {numbers[text]: labels for text, labels in labels_by_document(sets, done, alone).items()}
    texts = list(numbers)
    # Libraries fail on an empty sentence, which needs no labels anyway.
    wanted = [text for number, text in enumerate(texts) if number not in known and any(text)]
    sentences = [tokens for text in wanted for tokens in text if tokens]

    def ask() -> Iterable[Labels]:
        """Gives the tagger copies, which it may change."""
        if isinstance(tagger, BySentence):
            return tagger.tag([*map(list, sentences)])
        return tagger([[list(tokens) for tokens in text if tokens] for text in wanted])

    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    with tqdm(total=len(sentences), desc="tagging", unit=" sentences", mininterval=0.2 if watched else 30) as bar:
        answers = checked(sentences, ask() if wanted else [])
        unlabelled = 0

        def answer() -> list[str]:
            nonlocal unlabelled
            labels = next(answers)
            bar.update()
            if all(labels):
                return cast(list[str], labels)
            unlabelled += labels.count(None)
            return [label or "O" for label in labels]

        for name in (name for name in sets if name not in done):
            for number in numbered[name]:
                if number not in known:
                    known[number] = [answer() if tokens else [] for tokens in texts[number]]
            yield name, [labels for number in numbered[name] for labels in known[number]]
        next(answers, None)  # lets the check see a surplus
    if unlabelled:
        say(f"warning: tokens that the system gave no label, and that count as O: {unlabelled}")


def labels_by_document(
    sets: Mapping[str, list[Unlabelled]], done: Mapping[str, SetLabels], alone: bool
) -> dict[Text, SetLabels]:
    known: dict[Text, SetLabels] = {}
    for name, labels in done.items():
        stored = iter(labels)
        known |= {text: [next(stored) for _ in text] for text in _documents(sets[name], alone)}
    return known


def _documents(sentences: list[Unlabelled], alone: bool) -> list[Text]:
    """To a tagger that reads each sentence alone, each is a document."""
    if alone:
        return [(tokens,) for _, tokens in sentences]
    return [tuple(tokens for _, tokens in document) for _, document in groupby(sentences, itemgetter(0))]
