"""Runs the nerprobe command itself, so that Python has all of its settings and gives the same results."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ._bridge import Core, request
from ._errors import InputError, place
from ._keywords import with_keywords

_GATE_STATUS = 3


def as_lines(argument: str, rows: Sequence[object]) -> bytes:
    """A row that is a string is JSON already."""

    def plain(value: Any) -> object:
        if hasattr(value, "tolist"):
            return value.tolist()
        raise InputError(f"{argument} holds a {type(value).__name__}, which is no label, span or text.")

    encode = json.JSONEncoder(default=plain, separators=(",", ":"), check_circular=False).encode
    return b"\n".join((row if isinstance(row, str) else encode(row)).encode() for row in rows)


@dataclass(frozen=True)
class Held:
    """A file that exists in memory alone. Each of its lines, rows or blocks is one item of a Python argument."""

    argument: str  # as the caller would write it, such as predictions['bert']
    content: bytes = field(repr=False)
    by_token: bool = False  # it has a line for each token, and a blank one after each sentence
    with_probabilities: Sequence[object] | None = field(default=None, repr=False)  # the same rows

    def content_for(self, words: Sequence[str]) -> bytes:
        wanted = "--faults" in words or list(words[:2]) == ["bridge", "page"]
        return as_lines(self.argument, self.with_probabilities) if wanted and self.with_probabilities else self.content

    def locate(self, line: int, quoted: str | None) -> str:
        """Names a line as Python would, with the position of the label that a message quotes."""
        if self.by_token:
            return place(self.argument, self.content.split(b"\n", line)[: line - 1].count(b""))
        with suppress(ValueError, LookupError, TypeError):
            labels = json.loads(self.content.split(b"\n", line)[line - 1])["ner_tags"]
            return place(self.argument, line - 1, labels.index(quoted))
        return place(self.argument, line - 1)


@dataclass(frozen=True)
class Outcome:
    """What a command that did not refuse its input has written."""

    output: bytes
    warnings: list[str]
    gate: str  # why a system failed it, if one did


@dataclass(frozen=True)
class Command:
    """A command line, with all that is needed to run it again for another view of the same work."""

    words: list[str]
    held: Mapping[str, Held] = field(default_factory=dict)  # by the path that stands for each
    folder: str = field(default_factory=os.getcwd)
    watched: Mapping[str, object] = field(default_factory=dict)  # paths, and what they were like

    def watching(self, paths: Iterable[str]) -> "Command":
        """Refuses to run once these files have changed, so that one result never mixes two models' work."""
        return replace(self, watched={path: self._state_of(path) for path in paths if path not in self.held})

    def run(self, *more: str) -> Outcome:
        for path, state in self.watched.items():
            if self._state_of(path) != state:
                raise InputError(f"{path} has changed since it was scored. Call nerprobe.score again.")
        task = request("run", args=[*self.words, *more], files=list(self.held))
        with closing(Core(self.folder)) as core:
            reply, output = core.ask(task, *(file.content_for(self.words) for file in self.held.values()))
        said = [self._in_python_terms(line) for line in reply["said"].split("\n")]
        warnings, refusals = (
            [line.removeprefix(prefix) for line in said if line.startswith(prefix)]
            for prefix in ("warning: ", "nerprobe: ")
        )
        if reply["status"] not in (0, _GATE_STATUS):
            raise InputError(" ".join(refusals))
        return Outcome(output, warnings, " ".join(refusals))

    def _in_python_terms(self, message: str) -> str:
        quoted = re.search(r' \("(.*?)"\)\.', message)

        def located(found: re.Match[str]) -> str:
            if (file := self.held.get(found[1])) is None:
                return found[0]
            return file.locate(int(found[2]), quoted[1] if quoted else None) if found[2] else file.argument

        return re.sub(r"(<[\w-]+>)(?:, line (\d+))?", located, with_keywords(message))

    def _state_of(self, path: str) -> object:
        top = Path(self.folder, path)
        files = sorted(file for file in [top, *top.rglob("*")] if file.is_file() and not file.name.startswith("."))
        return [(file, (status := file.stat()).st_size, status.st_mtime_ns) for file in files]
