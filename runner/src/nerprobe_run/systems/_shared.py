"""What the library systems have in common: settings, names, and tokens that libraries stumble over."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..errors import UsageError
from ..system import Sentence, Tokens, Training

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Settings = TypeVar("_Settings", bound="DataclassInstance")
_Item = TypeVar("_Item")

PLACEHOLDER = "_"


def configure(defaults: _Settings, given: Mapping[str, str]) -> _Settings:
    """Returns the defaults with the given values, each read as its default's type.

    A number must be positive, unless its default is 0 or its field's metadata allows "zero".
    """
    known = {setting.name: setting for setting in fields(defaults)}
    values: dict[str, object] = {}
    for key, text in given.items():
        if key not in known:
            listing = ", ".join(f"{name}={getattr(defaults, name)}" for name in known) or "none"
            raise UsageError(f"this system has no setting {key!r}; its settings are: {listing}")
        default = getattr(defaults, key)
        if isinstance(default, bool):
            if text.lower() not in ("true", "false"):
                raise UsageError(f"{key} must be true or false, not {text!r}")
            values[key] = text.lower() == "true"
        elif isinstance(default, int | float):
            values[key] = _number(key, text, type(default), zero=default == 0 or "zero" in known[key].metadata)
        else:
            values[key] = str(Path(text).expanduser()) if text.startswith("~/") else text
    return replace(defaults, **values)


def _number(key: str, text: str, kind: type[int] | type[float], zero: bool) -> float:
    try:
        number = kind(text)
        if 0 < number < float("inf") or (zero and number == 0):
            return number
    except ValueError:
        pass
    raise UsageError(f"{key} must be a positive {'whole ' if kind is int else ''}number, not {text!r}")


def default_name(library: str, model: str) -> str:
    """Joins a library's name and the last part of a model's into a name that a kit allows."""
    last = Path(model).resolve().name if Path(model).exists() else model.rpartition("/")[2]
    return f"{library}-{re.sub(r'[^A-Za-z0-9._-]+', '-', last)[:80]}".rstrip("-.")


@cache
def identify(model: str) -> str:
    """Identifies a model without its path: a name stands for itself, and a file or folder by its content."""
    path = Path(model)
    if not model or not path.exists():
        return model
    digest = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file():
            with file.open("rb") as content:
                while block := content.read(1 << 20):
                    digest.update(block)
    return f"{path.resolve().name} (sha256 {digest.hexdigest()[:12]})"


def is_path(model: str) -> bool:
    """Tells a file or folder from a model's name, so that a mistyped path is neither looked up online nor recorded."""
    if Path(model).exists():
        return True
    if not re.fullmatch(r"\w[\w.-]*", model) or model.endswith((".pt", ".txt")):
        raise UsageError(f"there is no file or folder {model!r}")
    return False


def visible(tokens: Tokens) -> Tokens:
    """Puts a placeholder for each token with nothing to see in it, which libraries refuse or lose."""
    return [token if any(map(_is_visible, token)) else PLACEHOLDER for token in tokens]


def _is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] not in "CZM" and character != "\N{REPLACEMENT CHARACTER}"


def tuning_set(training: Training) -> list[Sentence]:
    """Returns the dev set, or a sample of train for a library that cannot do without one."""
    return training.dev or training.train[:: max(1, len(training.train) // 1000)]


def batches(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    """Cuts items into runs of the given size."""
    return (items[start : start + size] for start in range(0, len(items), size))
