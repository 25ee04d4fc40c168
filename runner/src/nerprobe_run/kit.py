"""Reads a kit and writes predictions into it, as docs/kit.md lays down.

A kit may come from someone else, so it is only ever data: its names are checked before they become file names, and
its links are not followed out of it.
"""

import codecs
import gc
import json
import os
import re
import shutil
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any, TypeGuard, TypeVar

from .errors import RunError, say
from .locks import locked
from .system import Confident, Sentence, confident

FORMAT = 1
PREDICTION_FORMAT = 2
RESULTS = "results.json"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")
NAME_RULE = "names hold only ASCII letters, digits, '.', '_' and '-', and start with a letter or digit"
_REMAKE = "copy the kit again, or make it anew with `nerprobe study init`"

SetLabels = list[list[str]]  # for each sentence of a set, a label for each token
Unlabelled = tuple[int, tuple[str, ...]]  # a sentence's document and tokens
Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Job:
    """One entry of jobs.json."""

    number: int
    name: str
    train: str | None
    dev: str | None
    tag: list[str]
    seed: int
    needs_training: bool

    def __str__(self) -> str:
        return f"job {self.number} ({self.name})"


@dataclass(frozen=True)
class Stored:
    """What a kit holds of one system's work on one job."""

    system: dict[str, Any]
    labels: dict[str, SetLabels]
    finished: bool


class Kit:
    """A kit's folder."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self._damaged: set[Path] = set()
        self._sentences: dict[int, Sentence] = {}
        self._texts: dict[int, Unlabelled] = {}
        if self.folder.is_file():
            raise RunError(f"{folder} is a file: give the kit's folder, after unpacking it if it is a zip")
        path = self.path("jobs.json")
        if not path.is_file():
            raise RunError(f"{folder} holds no jobs.json: give a folder made by `nerprobe study init`")
        with _reading(path):
            index = json.loads(path.read_bytes())
            _check_format(path, index)
            self.id: str = index["kit"]
            self.jobs = [_job(entry) for entry in index["jobs"]]
            if not len(self.jobs) == len({job.number for job in self.jobs}) == len({job.name for job in self.jobs}):
                raise ValueError("two jobs share a number or a name")

    def path(self, *parts: str) -> Path:
        """Returns a path in the kit, and refuses one that a link leads elsewhere."""
        path = self.folder.joinpath(*parts)
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.folder)):
            raise RunError(f"{path} leads out of the kit through a link: put the file or folder itself there")
        return path

    @cached_property
    def _lines(self) -> list[bytes]:
        path = self.path("sentences.jsonl")
        with _reading(path), path.open("rb") as lines:
            return [lines.readline().removeprefix(codecs.BOM_UTF8), *lines]

    def read_set(self, name: str | None) -> list[Sentence]:
        """Returns a set's sentences in reading order, and none for a set that a job does not have."""
        return [] if name is None else self._read(name, self._sentences, _sentence)

    def read_text(self, name: str) -> list[Unlabelled]:
        """Returns what a tagger is shown of a set. Most runs only tag, and so never need the labels."""
        return self._read(name, self._texts, _unlabelled)

    def _read(self, name: str, known: dict[int, Kept], keep: Callable[[dict[str, Any]], Kept]) -> list[Kept]:
        numbers, lines, decode = self._numbers(name), self._lines, json.JSONDecoder().decode
        with _without_collecting():
            for number in filterfalse(known.__contains__, numbers):
                try:
                    known[number] = keep(decode(lines[number].decode()))
                except Exception:
                    with _reading(f"{self.folder}{os.sep}sentences.jsonl:{number + 1}"):
                        raise
        return [*map(known.__getitem__, numbers)]

    def _numbers(self, name: str) -> list[int]:
        path = self.path("sets", f"{name}.json")
        count = len(self._lines)
        with _reading(path):
            numbers = json.loads(path.read_bytes())
            if not isinstance(numbers, list) or not all(type(n) is int and 0 <= n < count for n in numbers):
                raise ValueError(f"it must list sentence numbers below {count}, the length of sentences.jsonl")
            return numbers

    def stored(self, system: str, job: Job) -> Stored | None:
        """Returns a job's predictions, or None if they are missing or cannot be used."""
        path = self.path("predictions", system, f"{job.name}.json")
        if not path.exists():
            return None
        lengths = {name: [len(tokens) for _, tokens in self.read_text(name)] for name in job.tag}
        try:
            stored = json.loads(path.read_bytes())
            _check_format(path, stored, PREDICTION_FORMAT)
            if (stored["kit"], stored["job"]) != (self.id, job.name):
                raise RunError(
                    f"{path} was made for another kit or job: use another --name, or replace it with --force"
                )
            if "spans" in stored:  # nerprobe's own, which are for it to check
                return Stored(dict(stored["system"]), {}, finished=True)
            sets = {name: stored["labels"][name] for name in job.tag if name in stored["labels"]}
            for name, sentences in sets.items():
                if [len(labels) if _is_strings(labels) else -1 for labels in sentences] != lengths[name]:
                    raise ValueError
                for labels, confidences in zip(sentences, stored.get("confidences", {}).get(name, ()), strict=False):
                    if confidences is not None:
                        labels[:] = [confident(*pair) for pair in zip(labels, confidences, strict=True)]
            return Stored(dict(stored["system"]), sets, finished=len(sets) == len(lengths))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            if path not in self._damaged:
                self._damaged.add(path)
                say(f"{path} is damaged, so its job counts as missing")
            return None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Waits for, and holds, the lock under which every tool changes a kit's predictions and results."""
        with locked(self.path(".lock"), wait=True):
            yield

    def write(self, job: Job, system: Mapping[str, Any], labels: Mapping[str, SetLabels]) -> None:
        """Stores a job's predictions, whole or not at all. Call it while changing."""
        path = self.path("predictions", system["name"], f"{job.name}.json")
        _make_folder(path.parent)
        stored = {"format": PREDICTION_FORMAT, "kit": self.id, "job": job.name, "system": system}
        # Process ids repeat across machines, and mkstemp's files are closed to colleagues who share the folder.
        draft = path.with_name(f".nerprobe-{uuid.uuid4().hex}")
        try:
            with draft.open("x", encoding="utf-8", newline="\n") as out:
                with suppress(FileNotFoundError):
                    shutil.copymode(path, draft)
                out.writelines(_prediction_file(stored, labels))
                out.flush()
                os.fsync(out.fileno())
            # Results that lack these predictions must not be there to be sent.
            (self.folder / RESULTS).unlink(missing_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def claim(self, system: str, job: Job) -> Iterator[bool]:
        """Yields False if another process is at this job."""
        path = self.path(".runner", system, f"{job.name}.lock")
        _make_folder(self.path("predictions"))  # a kit that cannot be written is refused before the long work
        try:
            with locked(path, wait=False) as free:
                yield free
        finally:
            with suppress(OSError):  # other jobs' locks, or Slurm's logs, are still in there
                path.parent.rmdir()
                path.parent.parent.rmdir()


def _prediction_file(head: Mapping[str, Any], sets: Mapping[str, SetLabels]) -> Iterator[str]:
    """Gives its JSON set by set. Sets share most of their sentences, each of which is encoded once."""
    encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
    distinct = {id(labels): labels for sentences in sets.values() for labels in sentences}
    fields = {"labels": {key: encode(labels) for key, labels in distinct.items()}}
    if Confident in map(type, chain.from_iterable(distinct.values())):
        fields["confidences"] = {key: encode(_confidences(labels)) for key, labels in distinct.items()}
    yield encode(head).removesuffix("}")
    for field, encoded in fields.items():
        yield f',"{field}":{{'
        for at, (name, sentences) in enumerate(sets.items()):
            yield f"{',' if at else ''}{encode(name)}:[{','.join(map(encoded.__getitem__, map(id, sentences)))}]"
        yield "}"
    yield "}\n"


def _confidences(labels: list[str]) -> list[float | None] | None:
    return [getattr(label, "confidence", None) for label in labels] if Confident in map(type, labels) else None


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise RunError(f"cannot make {path}: {fault.strerror}: put the kit where you can write") from None


@contextmanager
def _reading(where: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise RunError(f"{where}: {fault.strerror}: {_REMAKE}") from None
    except KeyError as fault:
        raise RunError(f"{where}: the field {fault} is missing: {_REMAKE}") from None
    except (ValueError, TypeError, RecursionError) as fault:
        raise RunError(f"{where} is damaged ({fault}): {_REMAKE}") from None


def _check_format(path: Path, stored: dict[str, Any], newest: int = FORMAT) -> None:
    if stored["format"] > newest:
        raise RunError(f"{path} has format {stored['format']}, and this release reads {newest}: upgrade nerprobe-run")


def _job(entry: dict[str, Any]) -> Job:
    number, name, tag, seed = entry["number"], entry["name"], entry["tag"], entry["seed"]
    job = Job(number, name, entry.get("train"), entry.get("dev"), tag, seed, entry["needs_training"])
    if not (type(number) is type(seed) is int and 0 <= seed < 2**31 and isinstance(job.needs_training, bool)):
        raise ValueError("a job needs a whole number, a seed below 2^31, and true or false for needs_training")
    if not _is_strings(tag):
        raise ValueError("a job's tag must list names of sets")
    for used in [name, *tag, *(part for part in (job.train, job.dev) if part is not None)]:
        if not NAME.fullmatch(used):
            raise ValueError(f"it uses the name {used!r:.80}, but {NAME_RULE}")
    return job


def _unlabelled(entry: dict[str, Any]) -> Unlabelled:
    document, tokens, labels = entry["document"], entry["tokens"], entry["labels"]
    try:
        if type(document) is int and type(tokens) is type(labels) is list and len(tokens) == len(labels):
            return document, (*map(sys.intern, tokens),)  # words recur, so sharing them saves most of the memory
    except TypeError:  # a token is no string
        pass
    raise ValueError("a sentence needs a document number, tokens, and one label for each token")


def _sentence(entry: dict[str, Any]) -> Sentence:
    document, tokens = _unlabelled(entry)
    return Sentence(document, [*tokens], [*map(sys.intern, entry["labels"])])


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Python would search all that has been read for cycles, again and again, and there are none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _is_strings(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and {str}.issuperset(map(type, value))
