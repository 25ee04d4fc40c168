"""Turns the core's counts into seqeval's ratios, to the last bit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

# Precision, recall, F-score and support: an array of each by type, or else one number of each.
Scores = tuple[Any, Any, Any, Any]


@dataclass(frozen=True)
class Counts:
    """Entities by type."""

    types: Sequence[str]
    right: Sequence[int]
    predicted: Sequence[int]
    gold: Sequence[int]

    @classmethod
    def of(cls, reply: Mapping[str, Any]) -> "Counts":
        return cls(reply["types"], reply["right"], reply["predicted"], reply["gold"])

    def summed(self) -> "Counts":
        return Counts([""], [sum(self.right)], [sum(self.predicted)], [sum(self.gold)])


def scores(counts: Counts, average: str | None, beta: float = 1, undefined: float = 0.0) -> Scores:
    """A precision or recall that would divide by zero is given as undefined."""
    if average == "micro":
        counts = counts.summed()
    precision, recall = (
        [right / total if total else undefined for right, total in zip(counts.right, totals, strict=True)]
        for totals in (counts.predicted, counts.gold)
    )
    columns = precision, recall, [_f_score(*pair, beta) for pair in zip(precision, recall, strict=True)]
    if average is None:
        by_type = [np.array(column, np.float64) for column in columns]
        return by_type[0], by_type[1], by_type[2], np.array(counts.gold, np.int64 if counts.gold else np.int32)

    support = np.int64(sum(counts.gold)) if counts.gold else 0
    if average == "weighted" and not support:
        unless_predicted = 0.0 if any(counts.predicted) else undefined
        return unless_predicted, undefined, unless_predicted, support
    # NumPy adds in an order of its own, which shows in the last digit.
    weights = counts.gold if average == "weighted" else None
    means = [np.float64(row[0]) if average == "micro" else np.average(row, weights=weights) for row in columns]
    return means[0], means[1], means[2], support


def _f_score(precision: float, recall: float, beta: float) -> float:
    if beta == math.inf:
        return recall
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall or 1)
