"""What the package raises and warns with."""

import inspect
import os
import warnings
from pathlib import Path

_PACKAGE = f"{Path(__file__).parent}{os.sep}"


class InputError(ValueError):
    """Refused input or settings. The message gives the place, the cause and the remedy."""


class GateError(Exception):
    """A system is below min_f1, or worse than no_worse_than."""


class NerprobeWarning(UserWarning):
    """Something about the input that could change a score, or how it should be read."""


def place(name: str, sentence: int, position: int | None = None) -> str:
    """Counts from 1, as the core's messages do, and adds the subscripts that find the place in Python."""
    if position is None:
        return f"sentence {sentence + 1} ({name}[{sentence}])"
    return f"sentence {sentence + 1}, position {position + 1} ({name}[{sentence}][{position}])"


def warn(message: str) -> None:
    """Warns from the caller's own line, however deep in the package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, NerprobeWarning, stacklevel=level)
