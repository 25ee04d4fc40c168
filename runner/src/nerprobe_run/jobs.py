"""Decides which of a kit's jobs a system still has to do, and does them."""

import os
import shutil
import sys
import tempfile
import traceback
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from tqdm import tqdm

from .errors import RunError, UsageError, say
from .kit import NAME, NAME_RULE, Job, Kit
from .system import Sentence, System, Tagger, Training, checked


def run(
    kit: str | os.PathLike[str],
    system: System,
    *,
    retrain: bool = False,
    retrain_all: bool = False,
    jobs: Collection[int] = (),
    force: bool = False,
    save_models: str | os.PathLike[str] | None = None,
) -> None:
    """Does the kit's missing jobs, as the command's flags of the same names would.

    A job that fails does not stop the others; RunError is raised once all have been tried.
    """
    runner = Runner(Kit(kit), system, retrain, retrain_all, force, None if save_models is None else Path(save_models))
    runner.do(runner.plan(jobs))


@dataclass(frozen=True)
class Runner:
    """One system at work on one kit."""

    kit: Kit
    system: System
    retrain: bool
    retrain_all: bool
    force: bool
    save_models: Path | None

    def plan(self, numbers: Collection[int]) -> list[Job]:
        """Returns the jobs to do, out of those with the given numbers, or out of all."""
        name = self.system.name
        if not NAME.fullmatch(name):
            raise UsageError(f"{name!r} cannot name a system: {NAME_RULE}")
        if unknown := set(numbers) - {job.number for job in self.kit.jobs}:
            listing = ", ".join(f"{job.number} ({job.name})" for job in self.kit.jobs)
            raise UsageError(f"this kit has no job {min(unknown)}: its jobs are {listing}")

        chosen = [job for job in self.kit.jobs if not numbers or job.number in numbers]
        if not (self.retrain or self.retrain_all):
            chosen = self._without_training(chosen, asked_for=bool(numbers))
        missing = chosen if self.force else self._missing(chosen)
        say(f"{name}: {len(chosen) - len(missing)} done, {len(missing)} to do")
        return missing

    def do(self, jobs: list[Job]) -> None:
        """Does each job in turn, and carries on past those that fail."""
        failed = []
        for position, job in enumerate(jobs, 1):
            say(f"[{position}/{len(jobs)}] {job}")
            try:
                with self.kit.claim(self.system.name, job) as claimed:
                    if not claimed:
                        say("another process is doing this job")
                    elif self.force or self.kit.finished_by(self.system.name, job) is None:
                        self._do(job)
            except RunError as fault:
                failed.append(job)
                say(f"{job} failed: {fault}")
            except Exception:
                failed.append(job)
                say(f"{job} failed:\n{traceback.format_exc()}")
        if failed:
            listing = ", ".join(map(str, failed))
            raise RunError(f"{len(failed)} of {len(jobs)} failed: {listing}. Another run does only what is missing")

    def _trains(self, job: Job) -> bool:
        return job.needs_training or self.retrain_all or not self.system.is_pretrained()

    def _without_training(self, jobs: list[Job], asked_for: bool) -> list[Job]:
        if not self.system.is_pretrained():
            raise RunError(f"{self.system.name} has no pretrained NER model: add --retrain to train one for each job")
        left_out = [job for job in jobs if job.needs_training]
        if left_out and asked_for:
            raise RunError(f"{left_out[0]} needs training: add --retrain")
        if left_out:
            say(f"Jobs left out because they need --retrain: {len(left_out)}")
        return [job for job in jobs if not job.needs_training]

    def _record(self, job: Job) -> dict[str, Any]:
        trained = self._trains(job)
        described = {key: value for key, value in asdict(self.system.describe(trained)).items() if value}
        return {"name": self.system.name, **described, "trained": trained}

    def _missing(self, chosen: list[Job]) -> list[Job]:
        """Also refuses to resume with other settings: a trial's results must never pass for the real run's."""
        retrains = any(job.needs_training for job in chosen)
        missing = []
        for job in self.kit.jobs:
            if job not in chosen and not (retrains and job.needs_training):
                continue
            stored = self.kit.finished_by(self.system.name, job)
            if stored is None:
                missing.append(job)
            elif difference := _difference(stored, self._record(job)):
                raise RunError(
                    f"{job} of {self.system.name} was done with {difference}: "
                    "keep both with another --name, or replace it with --force"
                )
        return [job for job in missing if job in chosen]

    def _do(self, job: Job) -> None:
        record = self._record(job)
        sets = {name: self.kit.read_set(name) for name in job.tag}
        if not self._trains(job):
            self.kit.write(job, record, _tag(self.system.load(), sets))
            return
        with tempfile.TemporaryDirectory(prefix="nerprobe-run-") as folder:
            training = self._training(job, Path(folder))
            say(f"training on {len(training.train)} sentences")
            tagger = self.system.train(training)
            if self.save_models is not None:
                shutil.copytree(training.model, self.save_models / self.system.name / job.name, dirs_exist_ok=True)
            self.kit.write(job, record, _tag(tagger, sets))

    def _training(self, job: Job, folder: Path) -> Training:
        train, dev = ([s for s in self.kit.read_set(name) if s.tokens] for name in (job.train, job.dev))
        if not train:
            raise RunError("it has no sentences to train on: make the kit from a corpus with a train part")
        training = Training(train, dev, job.seed, model=folder / "model", scratch=folder / "scratch")
        training.model.mkdir()
        training.scratch.mkdir()
        return training


def _difference(stored: Mapping[str, Any], record: Mapping[str, Any]) -> str:
    """Names the first difference that makes two systems of one. The library's version may vary between machines."""

    def facts(description: Mapping[str, Any]) -> dict[str, Any]:
        settings = description.get("settings")
        named = {key: description.get(key) for key in ("trained", "library", "model")}
        return named | (settings if isinstance(settings, dict) else {})

    then, now = facts(stored), facts(record)
    for key in then | now:
        if then.get(key) != now.get(key):
            return f"{key!r} as {then.get(key)!r}, not {now.get(key)!r}"
    return ""


def _tag(tagger: Tagger, sets: Mapping[str, list[Sentence]]) -> dict[str, list[list[str]]]:
    """Tags all of a job's sets in one call, with each distinct document once, since perturbed sets share most."""
    texts = {
        name: [
            tuple(tuple(sentence.tokens) for sentence in document)
            for _, document in groupby(sentences, lambda sentence: sentence.document)
        ]
        for name, sentences in sets.items()
    }
    distinct = list(dict.fromkeys(text for documents in texts.values() for text in documents))
    # Libraries fail on an empty sentence, which needs no labels anyway.
    documents = [[list(tokens) for tokens in text if tokens] for text in distinct if any(text)]
    sentences = [tokens for document in documents for tokens in document]
    answers = list(
        tqdm(
            checked(sentences, tagger(documents) if documents else []),
            total=len(sentences),
            desc="tagging",
            unit=" sentences",
            mininterval=0.2 if sys.stderr.isatty() else 30,
        )
    )
    if unlabelled := sum(label is None for labels in answers for label in labels):
        say(f"warning: tokens that the system gave no label, and that count as O: {unlabelled}")

    filled = ([label or "O" for label in labels] for labels in answers)
    labelled = {text: [next(filled) if tokens else [] for tokens in text] for text in distinct}
    return {name: [labels for text in documents for labels in labelled[text]] for name, documents in texts.items()}
