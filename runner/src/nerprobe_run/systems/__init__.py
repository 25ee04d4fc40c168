"""The systems that the command knows, one module each. A module imports its library, so only the one in use loads."""

import os
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec

from ..errors import RunError, UsageError
from ..system import System

# Each system, and what its extra installs.
_LIBRARIES = {
    "spacy": ["spacy"],
    "stanza": ["stanza"],
    "sparknlp": ["sparknlp", "pyspark"],
    "transformers": ["transformers", "torch", "accelerate"],
    "cmd": [],
}

# Read when the libraries are imported. The second stops transformers from asking the hub to convert a model.
_QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "DISABLE_SAFETENSORS_CONVERSION": "1"}


def create(spec: str, settings: Mapping[str, str]) -> System:
    """Returns the system that a --system value names."""
    kind, _, model = spec.partition(":")
    if kind not in _LIBRARIES:
        raise UsageError(
            f"unknown system {kind!r}: use spacy:MODEL, stanza, sparknlp, transformers:MODEL or cmd:COMMAND"
        )
    for library in _LIBRARIES[kind]:
        if find_spec(library) is None:
            raise RunError(f"{library} is not installed: install the runner with its [{kind}] extra")
    os.environ.update(_QUIET)
    # The shell leaves a tilde alone after the colon.
    model = os.path.expanduser(model)  # noqa: PTH111 - a Path would rewrite names and commands
    system: System = import_module(f"{__name__}.{kind}").create(model, settings)
    return system
