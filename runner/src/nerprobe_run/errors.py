"""Faults that the user can mend, and the one way in which the runner speaks."""

import sys

from tqdm import tqdm


class RunError(Exception):
    """Refused input. The message gives the cause and the remedy, so no traceback is shown."""


class UsageError(RunError):
    """A wrong flag, system or setting."""


def say(message: str) -> None:
    """Writes a line to standard error without tearing a progress bar."""
    tqdm.write(message, file=sys.stderr)
