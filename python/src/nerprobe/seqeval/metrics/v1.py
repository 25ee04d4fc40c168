"""Strict mode, in which only what a scheme allows is an entity."""

from collections.abc import Collection, Sequence

from ..._errors import warn
from .. import _labels, _scoring
from .._averages import Counts, Scores
from .._faults import raise_at
from .._labels import Sentences
from .._scoring import ALL_RATIOS, Report, UndefinedMetricWarning, ZeroDivision, check_consistent_length
from ..scheme import Entities, Token, auto_detect, is_scheme, own_scheme

__all__ = [
    "UndefinedMetricWarning",
    "check_consistent_length",
    "classification_report",
    "precision_recall_fscore_support",
    "unique_labels",
]


def unique_labels(y_true: Sentences, y_pred: Sentences, scheme: type[Token], suffix: bool = False) -> list[str]:
    """Returns the entity types of both sides, in order."""
    return sorted({tag for labels in (y_true, y_pred) for tag in Entities(labels, scheme, suffix).unique_tags})


def precision_recall_fscore_support(
    y_true: Sentences,
    y_pred: Sentences,
    *,
    average: str | None = None,
    warn_for: Collection[str] = ALL_RATIOS,
    beta: float = 1.0,
    sample_weight: Sequence[float] | None = None,
    zero_division: ZeroDivision = "warn",
    scheme: type[Token] | None = None,
    suffix: bool = False,
    **kwargs: object,
) -> Scores:
    """Returns the four as arrays by type, or with an average (micro, macro or weighted) as numbers."""
    _scoring.check_choices(beta, average)
    check_consistent_length(y_true, y_pred)
    counts = _count(y_true, y_pred, own_scheme(scheme), suffix)
    _scoring.warn_of_unheeded(sample_weight, zero_division)
    return _scoring.scores(counts, average, warn_for, beta, zero_division)


def classification_report(
    y_true: Sentences,
    y_pred: Sentences,
    *,
    sample_weight: Sequence[float] | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
    suffix: bool = False,
    scheme: type[Token] | None = None,
) -> Report:
    """Returns the scores of each type and their averages. Without a scheme, the gold's is detected."""
    check_consistent_length(y_true, y_pred)
    own = own_scheme(scheme) if scheme is not None and is_scheme(scheme) else auto_detect(y_true, suffix)
    counts = _count(y_true, y_pred, own, suffix)
    _scoring.warn_of_unheeded(sample_weight, zero_division)
    return _scoring.report(
        counts, digits, output_dict, lambda average: _scoring.scores(counts, average, ALL_RATIOS, 1, zero_division)
    )


def _count(y_true: Sentences, y_pred: Sentences, scheme: type[Token], suffix: bool) -> Counts:
    sides = {"y_true": list(y_true), "y_pred": list(y_pred)}
    reply = _labels.ask("count", *sides.values(), scheme=scheme.__name__, suffix=suffix)
    for text, (name, sentences) in zip(reply["texts"], sides.items(), strict=True):
        raise_at(text, name, sentences, lambda label: scheme(label, suffix).is_valid())
    labelled, kept = (reply["texts"][0].get(key, 0) for key in ("labelled", "kept"))
    if 2 * kept < labelled:
        warn(
            f"Under {scheme.__name__}, {labelled - kept} of the {labelled} labelled tokens of y_true are in no entity, "
            "so they do not count. Check that the gold is in that scheme."
        )
    return Counts.of(reply)
