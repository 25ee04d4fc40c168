"""Scores for a Hugging Face Trainer."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

from . import _bridge, _ids
from ._errors import InputError


def compute_metrics(
    label_names: _ids.LabelNames, *, mode: Literal["strict"] | None = None, scheme: str | None = None
) -> Callable[[Any], dict[str, float]]:
    """Returns a function for Trainer(compute_metrics=...), which takes (logits or ids, label ids) and passes over -100.

    Its keys are those of evaluate's seqeval metric, flattened: overall_precision, overall_recall, overall_f1,
    overall_accuracy, and for each type PER_precision, PER_recall, PER_f1 and PER_number. Labels of any scheme are read
    as conlleval reads them, unless mode is "strict" and scheme is one of seqeval's, such as "IOB2".
    """
    from .seqeval.scheme import SCHEMES

    names = _ids.names_by_id(label_names)
    if mode is None and scheme is None:
        spelt = _bridge.ask(_bridge.request("spell", labels=list(names.values())))["labels"]
        names = dict(zip(names, spelt, strict=True))
        settings: dict[str, Any] = {}
    elif mode == "strict" and scheme in SCHEMES:
        settings = {"mode": mode, "scheme": SCHEMES[scheme]}
    else:
        raise InputError(f"Give both mode='strict' and a scheme ({', '.join(SCHEMES)}), or neither.")
    if "O" not in names.values():
        raise InputError("No label is O. Give the real names, such as O, B-PER and I-PER, and not LABEL_0 and so on.")
    return partial(_metrics, names, settings)


def _metrics(names: Mapping[int, str], settings: Mapping[str, Any], evaluation: Any) -> dict[str, float]:
    from .seqeval.metrics import accuracy_score, classification_report

    if hasattr(evaluation, "label_ids"):
        evaluation = evaluation.predictions, evaluation.label_ids
    outputs, label_ids = evaluation
    if isinstance(outputs, tuple) and getattr(outputs[0], "ndim", 0) > 1:
        outputs = outputs[0]  # the logits, before any hidden states
    gold, predicted = _labels(names, _ids.plain(label_ids), _ids.plain(outputs))

    report = classification_report(gold, predicted, output_dict=True, zero_division=0, **settings)
    overall = report["micro avg"]
    metrics = {f"overall_{key}": float(overall[own]) for key, own in _RATIOS.items()}
    metrics["overall_accuracy"] = accuracy_score(gold, predicted)
    for kind, row in list(report.items())[:-3]:
        metrics |= {f"{kind}_{key}": float(row[own]) for key, own in _RATIOS.items()}
        metrics[f"{kind}_number"] = int(row["support"])
    return metrics


_RATIOS = {"precision": "precision", "recall": "recall", "f1": "f1-score"}


def _labels(names: Mapping[int, str], label_ids: Any, outputs: Any) -> tuple[list[list[str]], list[list[str]]]:
    _ids.check_count("predictions", outputs, len(label_ids))
    gold, predicted = [], []
    for sentence, (true, guessed) in enumerate(zip(map(_ids.plain, label_ids), map(_ids.plain, outputs), strict=True)):
        if not isinstance(true, list | tuple) or not isinstance(guessed, list | tuple):
            raise InputError("Give a row for each sentence, with an id or a score of each label for each token.")
        if len(guessed) != len(true):
            raise _ids.wrong_length("predictions", sentence, len(guessed), len(true))
        if guessed and isinstance(guessed[0], list):  # scores that came as lists
            guessed = [scores.index(max(scores)) for scores in guessed]
        kept = _ids.counted_positions(true)
        gold.append(_ids.named(true, kept, names, "label_ids", sentence))
        predicted.append(_ids.named(guessed, kept, names, "predictions", sentence))
    if not any(gold):
        raise InputError("There is no label but -100. Check that the evaluation set has its labels.")
    return gold, predicted
