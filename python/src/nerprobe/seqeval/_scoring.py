"""What seqeval's two modes share: the checks of the arguments, the warnings, and the report."""

import warnings
from collections.abc import Callable, Collection
from typing import Any

from .._errors import warn
from . import _averages
from ._averages import Counts, Scores
from ._labels import Sentences

try:
    from sklearn.exceptions import UndefinedMetricWarning as UndefinedMetricWarning
except ImportError:

    class UndefinedMetricWarning(UserWarning):  # type: ignore[no-redef]
        """A ratio would divide by zero. Where scikit-learn is installed, its class of this name is used."""


ALL_RATIOS = ("precision", "recall", "f-score")
ZeroDivision = str | int | float
Report = Any  # a string, or with output_dict a dictionary

_AVERAGES = (None, "micro", "macro", "weighted")


def check_consistent_length(y_true: Sentences, y_pred: Sentences) -> None:
    """Raises TypeError unless both hold lists alone, and ValueError unless those match in length."""
    gold, predicted = [*map(len, y_true)], [*map(len, y_pred)]
    if {*map(type, y_true), *map(type, y_pred)} != {list}:
        raise TypeError("Found input variables without list of list.")
    if gold != predicted:
        raise ValueError(f"Found input variables with inconsistent numbers of samples:\n{gold}\n{predicted}")


def check_choices(beta: float, average: str | None) -> None:
    if beta < 0:
        raise ValueError("beta should be >=0 in the F-beta score")
    if average not in _AVERAGES:
        raise ValueError(f"average has to be one of {_AVERAGES}")


def warn_of_unheeded(sample_weight: object, zero_division: ZeroDivision) -> None:
    if sample_weight is not None:
        warn("sample_weight has no effect, as in seqeval: every sentence counts once.")
    if zero_division not in ("warn", 0, 1):
        warn(f"zero_division={zero_division!r} acts as 1, as in seqeval. Give 0, 1 or 'warn'.")


def scores(
    counts: Counts, average: str | None, warn_for: Collection[str], beta: float, zero_division: ZeroDivision
) -> Scores:
    if zero_division == "warn":
        _warn_of_undefined(counts.summed() if average == "micro" else counts, warn_for)
    return _averages.scores(counts, average, beta, 0.0 if zero_division in ("warn", 0) else 1.0)


def _warn_of_undefined(counts: Counts, warn_for: Collection[str]) -> None:
    undefined = []
    verb = "and F-score are" if "f-score" in warn_for else "is"
    if "precision" in warn_for and 0 in counts.predicted:
        undefined.append((f"Precision {verb}", "predicted"))
    if "recall" in warn_for and 0 in counts.gold:
        undefined.append((f"Recall {verb}", "true"))
    if warn_for == ("f-score",) and (0, 0) in zip(counts.predicted, counts.gold, strict=True):
        undefined.append(("F-score is", "true nor predicted"))
    where = "due to" if len(counts.types) == 1 else "in labels with"
    for subject, lacking in undefined:
        message = f"{subject} ill-defined and being set to 0.0 {where} no {lacking} samples."
        advice = "Use `zero_division` parameter to control this behavior."
        warnings.warn(f"{message} {advice}", UndefinedMetricWarning, stacklevel=1)


def longest(types: Collection[str]) -> int:
    """Raises ValueError where there is no entity at all, as seqeval's report does."""
    return max(map(len, types))


def report(counts: Counts, digits: int, output_dict: bool, averaged: Callable[[str | None], Scores]) -> Report:
    width = 0 if output_dict else max(longest(counts.types), len("weighted avg"), digits)
    by_type = list(zip(counts.types, *averaged(None), strict=True))
    overall = [(f"{average} avg", *averaged(average)) for average in _AVERAGES[1:]]
    heads = ("precision", "recall", "f1-score", "support")
    if output_dict:
        return {name: dict(zip(heads, values, strict=True)) for name, *values in by_type + overall}

    def line(name: str, *cells: object) -> str:
        return " ".join([name.rjust(width), "", *(f"{cell:>9}" for cell in cells)]) + "\n"

    def block(rows: list[tuple[Any, ...]]) -> str:
        return "".join(line(name, *(f"{ratio:.{digits}f}" for ratio in ratios), n) for name, *ratios, n in rows)

    return "\n".join([line("", *heads), block(by_type), block(overall)])
