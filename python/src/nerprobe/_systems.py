"""Gives the runner a system of whatever nerprobe.study was handed."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from nerprobe_run import Labels, RunError, System, Tagger, Tokens, by_sentence, systems
from nerprobe_run.jobs import Runner
from nerprobe_run.kit import NAME, NAME_RULE, Kit
from nerprobe_run.system import checked

from ._errors import InputError, warn
from ._keywords import with_keywords

_BATCH = 64  # sentences that a function gets at once, so that progress shows


class _Function(System):
    def __init__(self, tag: Callable[[list[Tokens]], Iterable[Labels]]) -> None:
        self.name = re.sub(r"[^A-Za-z0-9._-]", "", getattr(tag, "__name__", type(tag).__name__)).lstrip("._-")
        self._tag = tag

    def load(self) -> Tagger:
        return by_sentence(self._in_batches)

    def _in_batches(self, sentences: list[Tokens]) -> Iterator[Labels]:
        for start in range(0, len(sentences), _BATCH):
            batch = sentences[start : start + _BATCH]
            answers = self._tag(batch[:])
            if not isinstance(answers, Iterable):
                raise RunError(f"it returned {answers!r:.60}, and must return a list of labels for each list of tokens")
            answers = list(islice(answers, len(batch) + 1))
            # A short answer must be known before it shifts the next.
            yield from answers if len(answers) == len(batch) else list(checked(batch, answers))


def adapted(name: str | None, given: Any) -> System:
    try:
        system = _system(given)
    except RunError as fault:
        raise _refusal(name, fault) from None
    system.name = system.name if name is None else name
    if not NAME.fullmatch(system.name):
        raise InputError(f"{system.name!r} cannot name a system: {NAME_RULE}")
    return system


def _system(given: Any) -> System:
    if isinstance(given, str):
        return systems.create(given, {})
    if isinstance(given, System):
        return copy.copy(given)
    if hasattr(given, "pipe_names"):
        from nerprobe_run.systems.spacy import LoadedSpacy

        return LoadedSpacy(given)
    model, tokenizer = given if isinstance(given, tuple) and len(given) == 2 else (getattr(given, "model", given), None)
    if hasattr(model, "can_generate"):  # a transformers model, alone or in a pipeline or a Trainer
        from nerprobe_run.systems.transformers import LoadedTransformers

        own = (getattr(given, key, None) for key in ("processing_class", "tokenizer"))
        return LoadedTransformers(model, next((each for each in (tokenizer, *own) if each is not None), None))
    if callable(given):
        return _Function(given)
    raise RunError(
        f"a {type(given).__name__} is no system: give a function, pipeline, model or name, or a dict of them"
    )


def fill(kit: str, system: System, retrain: bool, force: bool, keep: bool) -> None:
    """Does a system's missing jobs. An exception of the system's own is passed on as it is."""
    trains = type(system).train is not System.train
    if retrain and not trains:
        warn(f"{system.name} cannot be trained again, so it has no scores on the random and cross-genre splits.")
    try:
        runner = Runner(Kit(kit), system, retrain and trains, retrain_all=False, force=force, save_models=None)
        numbers = [] if runner.retrain or not system.is_pretrained() else [runner.kit.jobs[0].number]
        for job in runner.plan(numbers, recheck=not keep):
            runner.do_one(job)
    except RunError as fault:
        raise _refusal(system.name, fault) from None


def _refusal(name: str | None, fault: RunError) -> InputError:
    # A system's name and settings are no keywords of study.
    message = str(fault).replace("another --name", "another name").replace("--system ", "")
    message = re.sub(r"--set (\S+)", r"`nerprobe-run --set \1`", message)
    return InputError(with_keywords(f"{name}: {message}" if name else message))
