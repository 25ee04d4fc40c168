"""Evaluate named entity recognition beyond one F1. The Go core does the work, and Python carries the data.

nerprobe.seqeval stands in for seqeval. The manual is docs/python.md.
"""

from ._corrections import diff, faults
from ._errors import GateError, InputError, NerprobeWarning
from ._reports import Diff, Errors, Report, Scores, Study
from ._score import Runs, score
from ._study import study
from ._trainer import compute_metrics

__version__ = "1.3.0"

__all__ = [
    "Diff",
    "Errors",
    "GateError",
    "InputError",
    "NerprobeWarning",
    "Report",
    "Runs",
    "Scores",
    "Study",
    "compute_metrics",
    "diff",
    "faults",
    "score",
    "study",
]
