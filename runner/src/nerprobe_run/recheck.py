"""Tells whether stored predictions are still a system's own, where its description cannot."""

import hashlib
import inspect
import json
import random
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, is_dataclass

from .kit import SetLabels, Unlabelled
from .system import BySentence, System, Tagger, checked
from .tagging import Text, labels_by_document

# Tagging goes on until both are reached, so a quick system is checked in full and a slow one on a sample.
_SENTENCES = 100
_SECONDS = 5


def tags_as_stored(tagger: Tagger, sets: Mapping[str, list[Unlabelled]], stored: Mapping[str, SetLabels]) -> bool:
    """Tags the stored sets again, and stops at the first difference."""
    deadline = time.monotonic() + _SECONDS
    for count, (then, now) in enumerate(
        _tagged_again(tagger, labels_by_document(sets, stored, isinstance(tagger, BySentence))), 1
    ):
        if then != [label or "O" for label in now]:
            return False
        if count >= _SENTENCES and time.monotonic() > deadline:
            break
    return True


def _tagged_again(tagger: Tagger, known: Mapping[Text, SetLabels]) -> Iterator[tuple[list[str], list[str | None]]]:
    """Asks in growing batches, since a tagger may answer for all that it is given at once."""
    texts = [text for text in known if any(text)]
    random.Random(1).shuffle(texts)
    start = 0
    while batch := texts[start : 2 * start + 1]:
        start += len(batch)
        documents = [[list(tokens) for tokens in text if tokens] for text in batch]
        answers = checked([tokens for document in documents for tokens in document], tagger(documents))
        yield from zip((labels for text in batch for labels in known[text] if labels), answers, strict=False)


def attributes_digest(system: System) -> str:
    """Stands for the settings of a class that does not describe itself: its arguments and its plain constants."""
    kind = type(system)
    arguments = inspect.signature(kind).parameters
    constants = [name for name in dir(kind) if isinstance(getattr(kind, name), str | int | float | tuple)]
    names = {*arguments, *(f"_{name}" for name in arguments), *constants} - set(dir(System)) - {"name"}
    values = {name: getattr(system, name) for name in sorted(names) if hasattr(system, name) and name[:2] != "__"}
    return hashlib.sha256(json.dumps(values, default=_plain, skipkeys=True).encode()).hexdigest()[:12] if values else ""


def _plain(value: object) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else type(value).__name__
