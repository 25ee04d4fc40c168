"""The default mode, which reads labels much as conlleval does, and the functions that choose between the modes."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain
from operator import eq
from typing import Any, Protocol

from ... import _bridge
from ..._errors import warn
from .. import _labels, _scoring
from .._averages import Counts, Scores
from .._faults import check_default_mode
from .._labels import Sentences
from .._scoring import ALL_RATIOS, Report, ZeroDivision, check_consistent_length
from ..scheme import Token
from . import v1

__all__ = [
    "accuracy_score",
    "classification_report",
    "f1_score",
    "get_entities",
    "performance_measure",
    "precision_recall_fscore_support",
    "precision_score",
    "recall_score",
]


def get_entities(seq: Any, suffix: bool = False) -> list[tuple[str, int, int]]:
    """Returns each entity's type, first position and last. Sentences are counted as one, with an O after each."""
    sentences = list(seq) if _is_nested(seq) else [seq]
    # seqeval's way of adding the O refuses a tuple.
    sentences = [labels if type(labels) is list else list(labels + ["O"])[:-1] for labels in sentences]  # noqa: RUF005
    reply = _labels.ask("entities", sentences, suffix=suffix)
    check_default_mode(reply, "seq", sentences, suffix)
    _warn_of_misreading(reply.get("odd", ()), suffix)
    return [(kind, start, end - 1) for kind, _, start, end in reply["entities"]]


def precision_recall_fscore_support(
    y_true: Sentences,
    y_pred: Sentences,
    *,
    average: str | None = None,
    warn_for: Collection[str] = ALL_RATIOS,
    beta: float = 1.0,
    sample_weight: Sequence[float] | None = None,
    zero_division: ZeroDivision = "warn",
    suffix: bool = False,
) -> Scores:
    """Returns the four as arrays by type, or with an average (micro, macro or weighted) as numbers."""
    _scoring.check_choices(beta, average)
    check_consistent_length(y_true, y_pred)
    counts, _ = _count(y_true, y_pred, suffix)
    _scoring.warn_of_unheeded(sample_weight, zero_division)
    return _scoring.scores(counts, average, warn_for, beta, zero_division)


class _Ratio(Protocol):
    def __call__(
        self,
        y_true: Sentences,
        y_pred: Sentences,
        *,
        average: str | None = ...,
        suffix: bool = ...,
        mode: str | None = ...,
        sample_weight: Sequence[float] | None = ...,
        zero_division: ZeroDivision = ...,
        scheme: type[Token] | None = ...,
    ) -> Any: ...


def _ratio(name: str, which: str) -> _Ratio:
    """Makes one of the three functions that differ only in which ratio they return."""

    def ratio(
        y_true: Sentences,
        y_pred: Sentences,
        *,
        average: str | None = "micro",
        suffix: bool = False,
        mode: str | None = None,
        sample_weight: Sequence[float] | None = None,
        zero_division: ZeroDivision = "warn",
        scheme: type[Token] | None = None,
    ) -> Any:
        settings: dict[str, Any] = {"sample_weight": sample_weight, "zero_division": zero_division, "suffix": suffix}
        settings |= {"average": average, "warn_for": (which,)}
        if mode == "strict" and scheme:
            scores = v1.precision_recall_fscore_support(y_true, y_pred, scheme=scheme, **settings)
        else:
            scores = precision_recall_fscore_support(y_true, y_pred, **settings)
            _warn_of_default_mode(mode, scheme)
        return scores[ALL_RATIOS.index(which)]

    ratio.__name__ = ratio.__qualname__ = name
    ratio.__doc__ = f"Returns the {which} of entities: averaged (micro, macro or weighted), or with None by type."
    return ratio


precision_score = _ratio("precision_score", "precision")
recall_score = _ratio("recall_score", "recall")
f1_score = _ratio("f1_score", "f-score")


def classification_report(
    y_true: Sentences,
    y_pred: Sentences,
    digits: int = 2,
    suffix: bool = False,
    output_dict: bool = False,
    mode: str | None = None,
    sample_weight: Sequence[float] | None = None,
    zero_division: ZeroDivision = "warn",
    scheme: type[Token] | None = None,
) -> Report:
    """Returns the scores of each type and their averages, as a table in a string or as a dictionary."""
    if mode == "strict":
        settings: dict[str, Any] = {"sample_weight": sample_weight, "zero_division": zero_division, "suffix": suffix}
        return v1.classification_report(
            y_true, y_pred, digits=digits, output_dict=output_dict, scheme=scheme, **settings
        )
    try:
        check_consistent_length(y_true, y_pred)
    except (TypeError, ValueError) as misfit:
        refusal = misfit
    else:
        counts, warn_again = _count(y_true, y_pred, suffix)
        _warn_of_default_mode(mode, scheme)
        _scoring.warn_of_unheeded(sample_weight, zero_division)

        def averaged(average: str | None) -> Scores:
            warn_again()  # seqeval reads the labels anew for each average
            return _scoring.scores(counts, average, ALL_RATIOS, 1, zero_division)

        return _scoring.report(counts, digits, output_dict, averaged)

    # seqeval meets any fault of the labels before it compares the two sides' shapes.
    types = [kind for labels in (y_true, y_pred) for kind, _, _ in get_entities(labels, suffix)]
    if not output_dict:
        _scoring.longest(types)
    raise refusal


def accuracy_score(y_true: Any, y_pred: Any) -> float:
    """Returns the share of tokens whose two labels are equal."""
    gold, predicted = _paired(y_true, y_pred)
    try:
        tokens = _compare_tokens(gold, predicted)
        equal = tokens["TP"] + tokens["TN"]
    except TypeError:  # ids, say, of which only Python knows whether they are equal
        equal = sum(map(eq, chain(*gold), chain(*predicted)))
    return equal / sum(map(len, gold))


def performance_measure(y_true: Any, y_pred: Any) -> dict[str, int]:
    """Counts tokens as TP, FP, FN and TN, where O is the negative."""
    gold, predicted = _paired(y_true, y_pred)
    try:
        return _compare_tokens(gold, predicted)
    except TypeError:  # not strings, so they go as strings that compare alike
        pairs = list(zip(chain(*gold), chain(*predicted), strict=False))
        return _compare_tokens(
            [["O" if a == "O" else "same" for a, _ in pairs]],
            [["O" if b == "O" else "same" if a == b else "other" for a, b in pairs]],
        )


def _is_nested(labels: Any) -> bool:
    return any(issubclass(kind, list) for kind in set(map(type, labels)))


def _paired(y_true: Any, y_pred: Any) -> tuple[Sentences, Sentences]:
    """The gold alone decides whether both are sentences or both are labels."""
    nested = _is_nested(y_true)
    gold, predicted = (
        [each if type(each) is list else list(each) for each in (side if nested else [side])]
        for side in (y_true, y_pred)
    )
    if [*map(len, gold)] != [*map(len, predicted)]:
        warn("y_true and y_pred differ in length, and seqeval pairs their labels regardless. Check that they align.")
    elif not nested and gold[0] and isinstance(gold[0][0], tuple):
        warn("seqeval compares sentences that are tuples as wholes, and not token by token. Give lists.")
    return gold, predicted


def _compare_tokens(gold: Sentences, predicted: Sentences) -> dict[str, int]:
    return _bridge.ask(_bridge.request("tokens"), *_labels.packed(gold), *_labels.packed(predicted))


def _count(y_true: Sentences, y_pred: Sentences, suffix: bool) -> tuple[Counts, Callable[[], None]]:
    """Also returns a function that repeats seqeval's warnings about the labels."""
    sides = {"y_true": list(y_true), "y_pred": list(y_pred)}
    reply = _labels.ask("count", *sides.values(), suffix=suffix)

    def check() -> None:
        for text, (name, sentences) in zip(reply["texts"], sides.items(), strict=True):
            if text:
                check_default_mode(text, name, sentences, suffix)

    if any(reply["texts"]):
        check()
        _warn_of_misreading([label for text in reply["texts"] for label in text.get("odd", ())], suffix)
    return Counts.of(reply), check


def _warn_of_misreading(odd: Sequence[str], suffix: bool) -> None:
    if not odd:
        return
    if odd[0].endswith(("-L", "-U")) if suffix else odd[0].startswith(("L-", "U-")):
        warn(
            "seqeval's default mode does not know BILOU's L and U, so it merges some entities and splits others. "
            "Give mode='strict' and scheme=BILOU, or use nerprobe.score."
        )
    else:
        warn(
            f"seqeval takes the {'last' if suffix else 'first'} character of any label, such as {odd[0]!r:.60}, "
            "for its letter, so these scores are probably wrong. nerprobe.score reads more kinds of label."
        )


def _warn_of_default_mode(mode: object, scheme: object) -> None:
    if mode == "strict":
        warn("mode='strict' has no effect without a scheme, as in seqeval. Add one, such as scheme=IOB2.")
    elif scheme is not None or mode not in (None, "default"):
        warn("These are the default mode's scores, as in seqeval: a scheme counts only with mode='strict'.")
