"""Turns the core's counts into seqeval's ratios, to the last bit."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

# Precision, recall, F-score and support: an array of each by type, or else one number of each.
Scores = tuple[Any, Any, Any, Any]


class Counts(NamedTuple):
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
        right, predicted, gold = sum(counts.right), sum(counts.predicted), sum(counts.gold)
        ratios = right / predicted if predicted else undefined, right / gold if gold else undefined
        return np.float64(ratios[0]), np.float64(ratios[1]), np.float64(_f_score(*ratios, beta)), np.int64(gold)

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
    if average == "weighted":
        means = [np.multiply(row, counts.gold).sum() / support for row in columns]
    else:
        means = [np.add.reduce(row) / len(row) if row else np.average(row) for row in columns]
    return means[0], means[1], means[2], support


def _f_score(precision: float, recall: float, beta: float) -> float:
    if beta == math.inf:
        return recall
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall or 1)
