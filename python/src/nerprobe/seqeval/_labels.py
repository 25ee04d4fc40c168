"""Carries lists of labels to the core's imitation of seqeval."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .. import _bridge

Sentences = Sequence[Sequence[Any]]

_request = lru_cache(_bridge.request)


def packed(sentences: Sentences) -> tuple[bytes, bytes]:
    """Joins labels without a step of Python for each. Raises TypeError unless all are strings."""
    return "\0".join(map("\0".join, sentences)).encode(), struct.pack(f"<{len(sentences)}I", *map(len, sentences))


def ask(task: str, *texts: Sentences, scheme: str = "", suffix: bool = False, delimiter: str = "-") -> _bridge.Reply:
    """What is no string goes as the empty label, so that the core names its place as a fault."""
    data: list[bytes] = []
    for text in texts:
        try:
            data += packed(text)
        except TypeError:
            data += packed([[label if isinstance(label, str) else "" for label in labels] for labels in text])
    return _bridge.ask(_request(task, scheme=scheme, suffix=bool(suffix), delimiter=delimiter), *data)
