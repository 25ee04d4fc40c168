"""Writes each sentence of Python's labels, spans or Docs as a row of JSON, and checks that the two sides fit."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from numbers import Integral
from typing import Any, NamedTuple

from . import _ids
from ._docs import doc_rows
from ._errors import InputError, place, warn
from ._logits import add_confidences

Row = Any
Names = Mapping[int, str] | str | None  # a string is the core's to look up
_NO_TOKEN = "_"
_LONGEST_STAND_IN = 1_000_000


class Columns(NamedTuple):
    """What is given beside the gold, with an item for each of its sentences."""

    tokens: Any = None
    texts: Any = None
    documents: Any = None
    sources: Any = None

    def refuse_beside(self, gold: str) -> None:
        for name, column in self._asdict().items():
            if column is not None:
                raise InputError(
                    f"{name} cannot be given beside {gold}. Put them in the gold itself, "
                    "in a column named tokens, text, document_id or source."
                )


@dataclass
class Gold:
    """What predictions need to know of the gold. The lists are empty where only the core can tell."""

    is_file: bool = False
    names: Names = None
    labels_alone: bool = False
    sentences: int = 0
    widths: list[int] = field(default_factory=list)  # of its label lists, with the positions that are passed over
    kept: list[Sequence[int]] = field(default_factory=list)  # and those that are not
    tokens: list[list[str]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


def read_gold(
    argument: str, items: list[Any], given: Columns, names: Names, unit: str | None, label_column: object
) -> tuple[list[Row], Gold]:
    columns = {name: _column(name, column, len(items)) for name, column in given._asdict().items()}
    gold = Gold(names=names, sentences=len(items), texts=columns["texts"])
    gold.tokens, has_more = columns["tokens"], columns["texts"] or columns["documents"] or columns["sources"]
    if not has_more and any(items) and (plain := _plain_rows(items, gold.tokens)):
        gold.widths, gold.labels_alone = [*map(len, items)], not gold.tokens
        gold.kept = [*map(range, gold.widths)]
        return plain, gold
    gold.tokens = [_words(sentence, tokens) for sentence, tokens in enumerate(gold.tokens)]
    kind = _kind(argument, items)
    if kind == "labels":
        rows = _gold_labels(argument, items, gold)
    elif kind == "spans":
        if not (gold.tokens or gold.texts):
            raise InputError(f"{argument} holds spans. Give tokens if they count tokens, or texts if characters.")
        rows = _span_rows(argument, items, gold, unit)
    else:
        Columns(given.tokens, given.texts).refuse_beside("Docs or rows")
        rows, gold.is_file = doc_rows(argument, items, label_column, is_gold=True), True
    if len(list(groupby(documents := list(map(str, columns["documents"]))))) > len(set(documents)):
        warn("Some document's sentences are not together, so each stretch of them counts as a document. Sort them.")
    for key, name in (("document_id", "documents"), ("source", "sources")):
        for row, value in zip(rows, columns[name], strict=False):
            row[key] = str(value)
    return rows, gold


def prediction_rows(
    argument: str, items: list[Any], gold: Gold, names: Names, unit: str | None, label_column: object
) -> list[Row]:
    kind = _kind(argument, items)
    if kind == "rows":  # they have their text, by which the core aligns them
        return doc_rows(argument, items, label_column, is_gold=False)
    if gold.sentences:
        _ids.check_count(argument, items, gold.sentences)
    if kind == "spans" or not any(items):
        return _span_rows(argument, items, gold, unit)
    if gold.widths == [*map(len, items)] == [*map(len, gold.kept)] and (plain := _plain_rows(items, [])):
        return plain
    rows, all_kept = [], []
    for sentence, labels in enumerate(items):
        padded = gold.widths and len(labels) == gold.widths[sentence]
        kept = gold.kept[sentence] if padded else _ids.counted_positions(labels)
        expected = gold.kept or gold.tokens
        if expected and len(kept) != len(expected[sentence]):
            raise _ids.wrong_length(argument, sentence, len(kept), len(expected[sentence]))
        rows.append({"ner_tags": _labels(argument, sentence, labels, kept, names)})
        all_kept.append(kept)
    add_confidences(rows, items, all_kept, names)
    return rows


def is_pair(data: Any) -> bool:
    """Tells (tokens, labels) from two sentences, whose items are labels or spans and not lists of words."""
    if not (isinstance(data, tuple) and len(data) == 2 and isinstance(data[0], Iterable)):
        return False
    words = _ids.plain(next(iter(data[0]), None))
    return isinstance(words, list | tuple) and all(isinstance(word, str) for word in words)


def stand_in_tokens(gold: Any, predictions: Sequence[Any]) -> list[list[str]] | None:
    """Where the gold is spans alone, gives each sentence as many blank tokens as any side needs."""

    def is_sentences(side: Any) -> bool:
        return isinstance(side, list | tuple) and all(isinstance(item, list | tuple) for item in side)

    if not is_sentences(gold) or is_pair(gold) or not gold or _kind("gold", gold) != "spans":
        return None
    lengths = [1] * len(gold)
    for argument, side in [("gold", gold), *(("predictions", side) for side in predictions if is_sentences(side))]:
        are_spans = _kind(argument, side) == "spans"
        for sentence, item in enumerate(side[: len(gold)]):
            ends = [_span(argument, sentence, *each).get("end", 0) for each in enumerate(item)] if are_spans else []
            lengths[sentence] = max(lengths[sentence], 0 if are_spans else len(item), *ends)
    return [[_NO_TOKEN] * min(length, _LONGEST_STAND_IN) for length in lengths]


def _column(name: str, column: Any, sentences: int) -> list[Any]:
    if column is None:
        return []
    if isinstance(column, str):
        raise InputError(f"{name} is one string. Give an item for each sentence.")
    items = list(_ids.plain(column))
    _ids.check_count(name, items, sentences)
    return items


def _plain_rows(labels: list[Any], tokens: list[Any]) -> list[str] | None:
    """Writes lists of strings that fit each other, which spares them the checks that name a fault's place."""
    if not {list}.issuperset(map(type, labels + tokens)) or [*map(len, labels)] != [*map(len, tokens or labels)]:
        return None
    try:
        if not tokens:
            return [f'{{"ner_tags":{_array(own)}}}' for own in labels]
        return [f'{{"ner_tags":{_array(a)},"tokens":{_array(b)}}}' for a, b in zip(labels, tokens, strict=True)]
    except TypeError:
        return None


def _array(strings: list[str]) -> str:
    """Takes a quarter of json's time where nothing has to be escaped."""
    joined = '","'.join(strings)
    is_plain = joined.count('"') == 2 * len(strings) - 2 and "\\" not in joined and joined.isprintable()
    return f'["{joined}"]' if is_plain else json.dumps(strings)


def _words(sentence: int, tokens: Any) -> list[str]:
    if not isinstance(tokens := _ids.plain(tokens), list | tuple):
        raise InputError(f"{place('tokens', sentence)} is a {type(tokens).__name__}. Give a list of words.")
    if not {str}.issuperset(map(type, tokens)):
        for position, token in enumerate(tokens):
            if not isinstance(token, str):
                raise InputError(f"{place('tokens', sentence, position)} is {token!r:.60}. Give words as strings.")
    return list(tokens)


def _kind(argument: str, items: Sequence[Any]) -> str:
    """Tells labels, spans and rows apart. Rows are Docs and dictionaries."""
    if all(isinstance(item, Mapping) or hasattr(item, "ents") for item in items):
        return "rows"
    for sentence, item in enumerate(items):
        if not isinstance(item, list | tuple):
            raise InputError(f"{place(argument, sentence)} is {item!r:.60}. Give a list for each sentence.")
    first: object = next((item[0] for item in items if item), {})
    return "spans" if isinstance(first, Mapping | list | tuple) or hasattr(first, "label_") else "labels"


def _gold_labels(argument: str, items: list[Any], gold: Gold) -> list[Row]:
    gold.widths = [*map(len, items)]
    gold.kept = [*map(_ids.counted_positions, items)]
    items = [_labels(argument, at, labels, gold.kept[at], gold.names) for at, labels in enumerate(items)]
    rows: list[Row] = [{"ner_tags": labels} for labels in items]
    for sentence, (tokens, kept) in enumerate(zip(gold.tokens, gold.kept, strict=False)):
        if len(tokens) != len(kept):
            if len(tokens) != gold.widths[sentence]:
                raise _ids.wrong_length("tokens", sentence, len(tokens), len(kept))
            gold.tokens[sentence] = [tokens[position] for position in kept]
        rows[sentence]["tokens"] = gold.tokens[sentence]
    if gold.texts:
        raise InputError("texts go with spans. Beside labels, give tokens.")
    gold.labels_alone = not gold.tokens
    return rows


def _labels(argument: str, sentence: int, labels: Sequence[Any], kept: Sequence[int], names: Names) -> Sequence[Any]:
    chosen = labels if len(kept) == len(labels) else [labels[position] for position in kept]
    kinds = set(map(type, chosen))
    if kinds == {str} or all(issubclass(kind, str) for kind in kinds):
        return chosen
    if not any(issubclass(kind, str) for kind in kinds) and isinstance(names, Mapping):
        return _ids.named(labels, kept, names, argument, sentence)
    if names and all(issubclass(kind, Integral) for kind in kinds):
        return chosen
    position = next(at for at in kept if not isinstance(labels[at], str))
    raise InputError(
        f"{place(argument, sentence, position)} is {labels[position]!r:.60}. "
        "Give labels such as O and B-PER, or ids and their names, as in labels=['O', 'B-PER', 'I-PER']."
    )


def _span_rows(argument: str, items: list[Any], gold: Gold, unit: str | None) -> list[Row]:
    """Spans count characters where there are texts, and otherwise tokens, unless offsets says which."""
    spans = [[_span(argument, sentence, *each) for each in enumerate(item)] for sentence, item in enumerate(items)]
    if gold.is_file:
        if unit is None and any(_has_bare_offsets(span) for sentence in spans for span in sentence):
            raise InputError(f"Say what the spans of {argument} count: pred_offsets='tokens' or 'codepoints'.")
        return [{"entities": sentence} for sentence in spans]
    rows = []
    for sentence, own in enumerate(spans):
        row: dict[str, Any] = {"entities": own}
        if gold.tokens:
            row["tokens"] = gold.tokens[sentence]
        words = gold.tokens[sentence] if gold.tokens else [_NO_TOKEN] * len(gold.kept[sentence]) if gold.kept else []
        row["text"] = gold.texts[sentence] if gold.texts else " ".join(words)
        if unit == "tokens" or (unit is None and not gold.texts):
            row["text"], starts = " ".join(words), [0, *accumulate([len(word) + 1 for word in words])] if own else []
            row["entities"] = [_in_characters((argument, sentence, at), span, starts) for at, span in enumerate(own)]
        rows.append(row)
    return rows


def _span(argument: str, sentence: int, position: int, span: Any) -> Mapping[str, Any]:
    if hasattr(span, "label_"):
        return {"start": span.start_char, "end": span.end_char, "label": span.label_, "text": span.text}
    if isinstance(span, (list, tuple)) and len(span) in (3, 4) and _are_whole(span[0], span[1]):
        return dict(zip(("start", "end", "label", "score"), span, strict=False))
    if isinstance(span, Mapping):
        return span
    raise InputError(
        f"{place(argument, sentence, position)} is {span!r:.60}. Give a label, or a span as (start, end, type). "
        "Several runs of one system go in nerprobe.Runs."
    )


def _has_bare_offsets(span: Mapping[str, Any]) -> bool:
    """A span that quotes its text, as a pipeline's does, counts characters, and the core checks it."""
    return "start" in span and "text" not in span and "word" not in span


def _are_whole(start: object, end: object) -> bool:
    return isinstance(start, (int, Integral)) and isinstance(end, (int, Integral))  # int is much the quicker to ask


def _in_characters(where: tuple[str, int, int], span: Mapping[str, Any], starts: Sequence[int]) -> Mapping[str, Any]:
    """starts has the first character of each token, and one more."""
    if not _has_bare_offsets(span):
        return span
    start, end = span["start"], span.get("end", None)
    if not (_are_whole(start, end) and 0 <= start < end < len(starts)):
        raise InputError(
            f"{place(*where)}: the span from {start} to {end} does not fit its {len(starts) - 1} tokens. "
            "Its end is the position after its last token. For characters, give texts or offsets='codepoints'."
        )
    return {**span, "start": starts[start], "end": starts[end] - 1}
