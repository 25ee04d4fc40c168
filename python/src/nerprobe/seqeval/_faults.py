"""Raises and warns as seqeval does, at the labels that the core has found."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

from .._bridge import Reply
from ._labels import Sentences


def raise_at(reply: Reply, name: str, sentences: Sentences, read: Callable[[Any], object]) -> None:
    """Lets Python itself fail on the faulty label, if there is one, so that the exception has seqeval's very words."""
    if "fault" not in reply:
        return
    sentence, position = reply["fault"]["sentence"], reply["fault"]["position"]
    label = sentences[sentence][position]
    place = f"{name}[{sentence}][{position}] is {label!r:.60}"
    try:
        read(label)
    except Exception as fault:
        if sys.version_info >= (3, 11):
            fault.add_note(place)
        raise
    raise TypeError(f"{place}, and labels must be strings")


def check_default_mode(reply: Reply, name: str, sentences: Sentences, suffix: bool) -> None:
    """Warns of each label that has no usual prefix, up to any that cannot be read."""

    def read(label: Any) -> object:
        (label.endswith if suffix else label.startswith)(("B-",))
        _warn_of(label)
        return label[0]

    odd = reply.get("odd", [])
    for label in odd[:-1] if "fault" in reply else odd:
        _warn_of(label)
    raise_at(reply, name, sentences, read)


def _warn_of(label: str) -> None:
    warnings.warn(f"{label} seems not to be NE tag.", stacklevel=1)
