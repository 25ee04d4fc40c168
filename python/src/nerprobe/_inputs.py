"""Turns Python's data into files that the core reads, held in memory."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import _ids
from ._command import Held, as_lines
from ._errors import InputError
from ._logits import Probabilities
from ._rows import Columns, Gold, is_pair, prediction_rows, read_gold

_USUAL_LABEL = re.compile(r"O|[BIESLU]-[A-Za-z][A-Za-z0-9_-]*")


class Inputs:
    """The files of one command. Each method returns the paths to give it."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.held: dict[str, Held] = {}
        self._settings = dict(settings)
        self.gold = Gold()
        self._has_raw = False  # some input is a file, a Dataset or rows, which go as they are
        for key in ("labels", "pred_labels"):
            if not isinstance(settings.get(key), str | os.PathLike | None):
                self._settings[key] = _ids.names_by_id(settings[key])

    def settings(self) -> dict[str, Any]:
        """Returns the settings for the command, once all inputs are in. What was applied here is left out."""
        left = dict(self._settings)
        for key, value in self._settings.items():
            if key in ("labels", "pred_labels") and isinstance(value, dict):
                in_order = [value.get(number) for number in range(len(value))]
                left[key] = in_order if self._has_raw and all(in_order) else None
            if key in ("offsets", "pred_offsets") and value == "tokens" and not self.gold.is_file:
                left[key] = value if self._has_raw else None
        return left

    def corpus(self, argument: str, data: Any, columns: Columns | None = None) -> list[str]:
        """Takes a gold corpus. With columns it is the one that predictions are fitted to."""
        stem = re.sub(r"\W+", "-", argument).strip("-")
        if isinstance(data, Mapping) and all(re.match("train|dev|val|test", str(key)) for key in data):
            return self._parts(argument, data, columns)
        given, gold = columns or Columns(), Gold(is_file=True)
        if paths := self._paths(argument, data):
            given.refuse_beside("files")
        elif _is_dataset(data):
            given.refuse_beside("a Dataset")
            gold.names = _names_in(data, self._settings.get("label_column"))
            paths, self._has_raw = [self._hold(stem, Held(argument, _parquet(data)))], True
        else:
            if is_pair(data):
                given, data = given._replace(tokens=data[0]), data[1]
            items, column = _items(argument, data), self._settings.get("label_column")
            rows, gold = read_gold(argument, items, given, self._names("labels"), self._unit(), column)
            if columns is None and gold.labels_alone:
                raise InputError(f"{argument} needs its words too. Give the pair (tokens, labels).")
            paths = [self._hold(stem, Held(argument, as_lines(argument, rows)))]
            self._has_raw |= gold.is_file
        if columns is not None:
            self.gold = gold
        return paths

    def _parts(self, argument: str, parts: Mapping[str, Any], columns: Columns | None) -> list[str]:
        """A DatasetDict, say. The core takes each part's split from its name."""
        (columns or Columns()).refuse_beside("several parts")
        if not parts:
            raise InputError(f"{argument} is empty.")
        paths = [path for part, data in parts.items() for path in self.corpus(f"{argument}[{part!r}]", data)]
        if columns is not None:
            first = next(iter(parts.values()))
            names = _names_in(first, self._settings.get("label_column")) if _is_dataset(first) else None
            self.gold = Gold(is_file=True, names=names)
        return paths

    def predictions(self, argument: str, name: str, data: Any) -> list[str]:
        if paths := self._paths(argument, data):
            return paths
        stem = re.sub(r"[^\w-]+", "-", name)
        if _is_dataset(data):
            self._has_raw = True
            return [self._hold(stem, Held(argument, _parquet(data)))]
        names = self._names("pred_labels") or self._names("labels") or self.gold.names
        items = _items(argument, data)
        self._has_raw |= isinstance(items[0], Mapping)
        asked = self._settings.get("pred_label_column")
        # The core reads a column of labels several times as fast as JSON, but only JSON has keys and empty sentences.
        has_options = any(key.startswith("pred_") and self._settings[key] for key in self._settings)
        if not has_options and (column := _label_column(items, self.gold)):
            return [self._hold(stem, Held(argument, column, by_token=True))]
        rows = prediction_rows(argument, items, self.gold, names, self._unit("pred_offsets"), asked)
        whole = None
        if any(isinstance(row, Mapping) and isinstance(row.get("probabilities"), Probabilities) for row in rows):
            whole, rows = rows, [{key: row[key] for key in row if key != "probabilities"} for row in rows]
        return [self._hold(stem, Held(argument, as_lines(argument, rows), with_probabilities=whole))]

    def _names(self, key: str) -> dict[int, str] | str | None:
        names = self._settings.get(key)
        return os.fspath(names) if isinstance(names, os.PathLike) else names

    def _unit(self, key: str = "offsets") -> str | None:
        unit: str | None = self._settings.get(key) or self._settings.get("offsets")
        return unit

    def _paths(self, argument: str, data: Any) -> list[str]:
        """Returns nothing for data that is neither a path nor a list of them."""
        single = isinstance(data, str | os.PathLike)
        items = [data] if single else data if isinstance(data, list | tuple) else []
        if not items or not all(isinstance(item, str | os.PathLike) for item in items):
            return []
        paths = [os.path.expanduser(item) for item in items]  # noqa: PTH111 - a Path would respell them in reports
        if not single and not any(Path(path).exists() for path in paths):
            raise InputError(
                f"{argument} is a list of strings, such as {paths[0]!r:.60}, that are not paths. "
                "For labels, give a list for each sentence."
            )
        self._has_raw = True
        return paths

    def _hold(self, stem: str, file: Held) -> str:
        path = f"<{stem}>" if f"<{stem}>" not in self.held else f"<{stem}-{len(self.held)}>"
        self.held[path] = file
        return path


def _items(argument: str, data: Any) -> list[Any]:
    if hasattr(data, "ents"):  # one Doc
        return [data]
    if hasattr(data, "columns") and hasattr(data, "to_dict"):  # a DataFrame
        return list(data.to_dict("records"))
    if isinstance(data, Mapping):  # columns, as a slice of a Dataset is
        if not {"tokens", "words", "text"} & data.keys() or len({*map(len, data.values())}) != 1:
            raise InputError(
                f"{argument} is a dictionary, so give it parts named train, dev and test, "
                "or columns of one length such as tokens and ner_tags."
            )
        return [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
    if not isinstance(data := _ids.plain(data), Iterable) or isinstance(data, bytes):
        raise InputError(
            f"{argument} is a {type(data).__name__}. Give a path, a Dataset, or an item for each sentence."
        )
    if not (items := _ids.sentences(data)):
        raise InputError(f"{argument} has no sentences. If it is a generator, it may have been read already.")
    return items


def _label_column(sentences: list[Any], gold: Gold) -> bytes:
    """Gives a line for each label, or nothing unless all are of the usual kind and fit the gold."""
    lengths = [*map(len, sentences)] if {list}.issuperset(map(type, sentences)) else [0]
    if not (all(lengths) and lengths == gold.widths == [*map(len, gold.kept)]):
        return b""
    with suppress(TypeError):
        if all(map(_USUAL_LABEL.fullmatch, set().union(*sentences))):
            return "\n\n".join(map("\n".join, sentences)).encode() + b"\n"
    return b""


def _is_dataset(data: Any) -> bool:
    return hasattr(data, "features") and hasattr(data, "num_rows")


def _parquet(dataset: Any) -> bytes:
    """The core reads a Dataset as it would its file, with the names of its label ids."""
    from pyarrow import parquet

    table = dataset.with_format("arrow")[:].replace_schema_metadata(dataset.features.arrow_schema.metadata)
    parquet.write_table(table, content := io.BytesIO())
    return content.getvalue()


def _names_in(dataset: Any, column: object) -> dict[int, str] | None:
    """Returns the names of a Dataset's entity labels, for predictions that are ids."""
    lists = {key: getattr(getattr(kind, "feature", None), "names", None) for key, kind in dataset.features.items()}
    named = {key: names for key, names in lists.items() if names}
    names = named.get(column) or named.get("ner_tags") or (next(iter(named.values())) if len(named) == 1 else None)
    return _ids.names_by_id(names) if names else None
