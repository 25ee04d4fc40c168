"""The interface between the runner and an NER system."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .errors import RunError

Tokens = list[str]
Document = list[Tokens]
# One label for each token, in any scheme, alone or with its confidence. None marks a token that has no label.
Labels = Sequence[str | tuple[str, float] | None]
# Takes documents, and gives one Labels for each of their sentences in turn. A generator makes progress visible.
Tagger = Callable[[list[Document]], Iterable[Labels]]
Setting = str | int | float | bool


class Confident(str):
    """A label that carries its confidence, so that whatever handles labels need not know of that."""

    confidence: float | None = None


def confident(label: str, confidence: object) -> str:
    """An O needs no confidence, and one that is not a finite number counts as none."""
    if label == "O":
        return label
    try:
        number = float(confidence)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return label
    marked = Confident(label)
    marked.confidence = number if math.isfinite(number) else None
    return marked


@dataclass(frozen=True)
class Sentence:
    """Tokens with their IOB2 labels. Sentences of one document share a document number."""

    document: int
    tokens: Tokens
    labels: list[str]


@dataclass(frozen=True)
class Training:
    """All that one job may learn from."""

    train: list[Sentence]
    dev: list[Sentence]  # empty where the corpus has no dev part
    seed: int
    model: Path  # an empty folder for the model, which lasts until the job's sets are tagged
    scratch: Path  # an empty folder for anything else


@dataclass(frozen=True)
class Description:
    """How predictions were made. It appears in shareable reports, so it must hold no path and no corpus text."""

    library: str = ""
    version: str = ""
    model: str = ""
    settings: Mapping[str, Setting] = field(default_factory=dict)


class System:
    """An NER system. A subclass sets name, and overrides load, train or both."""

    name: str
    # True where describe changes whenever the predictions would. Otherwise finished work is checked by tagging again.
    fully_described = False

    def describe(self, trained: bool) -> Description:
        """Describes the retrained system, or else the pretrained one."""
        return Description()

    def is_pretrained(self) -> bool:
        """Reports whether there is a model for load to return."""
        return type(self).load is not System.load

    def load(self) -> Tagger:
        """Returns the pretrained model."""
        raise RunError(f"{self.name} has no pretrained model")

    def train(self, training: Training) -> Tagger:
        """Returns a new model that has learnt from this training alone."""
        raise RunError(f"{self.name} cannot be retrained: give it a train method, or run without retraining")


def by_sentence(tag: Callable[[list[Tokens]], Iterable[Labels]]) -> Tagger:
    """Makes a Tagger of a function that reads each sentence on its own, and shows it each distinct one only once."""
    return BySentence(tag)


@dataclass(frozen=True)
class BySentence:
    """A Tagger that is known to need no documents."""

    tag: Callable[[list[Tokens]], Iterable[Labels]]

    def __call__(self, documents: list[Document]) -> Iterator[Labels]:
        sentences = [tuple(tokens) for document in documents for tokens in document]
        distinct = [list(tokens) for tokens in dict.fromkeys(sentences)]
        answers = checked(distinct, self.tag(distinct))
        known: dict[tuple[str, ...], Labels] = {}
        for tokens in sentences:
            if tokens not in known:
                known[tokens] = next(answers)
            yield known[tokens]
        next(answers, None)  # lets the check see a surplus


def checked(sentences: Sequence[Sequence[str]], answers: Iterable[Labels]) -> Iterator[list[str | None]]:
    """Passes on a system's answers while they hold exactly one label for each token of each sentence."""
    count = 0
    known: set[str | None] = set()

    def where() -> str:
        return f"sentence {count} of its input, which starts {[*sentences[count - 1][:5]]!r}"

    for count, given in enumerate(answers, 1):
        if count > len(sentences):
            raise RunError(f"the system answered for more than the {len(sentences)} sentences that it was given")
        tokens = sentences[count - 1]
        if not isinstance(given, list) and (isinstance(given, str | Mapping) or not isinstance(given, Iterable)):
            raise RunError(f"the system gave {given!r:.60} for {where()}: it must give a list of labels")
        labels: list[Any] = list(given)
        if len(labels) != len(tokens):
            raise RunError(
                f"the system gave {len(labels)} labels for the {len(tokens)} tokens of {where()}: "
                "it must neither split tokens again nor cut sentences short"
            )
        if not _are_known(labels, known):
            labels = [confident(*label) if _is_pair(label) else label for label in labels]
            for label in labels:
                if label is not None and not (isinstance(label, str) and label.strip()):
                    raise RunError(
                        f"the system gave the label {label!r:.60} in {where()}: give names such as O and B-PER"
                    )
            known.update(labels)
        yield labels
    if count < len(sentences):
        raise RunError(f"the system answered for {count} of {len(sentences)} sentences: it must not drop any")


def _is_pair(label: object) -> bool:
    """Tells a label with its confidence from a token with its label."""
    return (
        isinstance(label, tuple | list)
        and len(label) == 2
        and isinstance(label[0], str)
        and not isinstance(label[1], str)
    )


def _are_known(labels: Labels, known: set[str | None]) -> bool:
    try:
        return known.issuperset(labels)
    except TypeError:  # a label that cannot be hashed, such as a list
        return False
