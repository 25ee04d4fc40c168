"""Decides which of a kit's jobs a system still has to do, and does them."""

import os
import shutil
import tempfile
import traceback
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from . import results
from .errors import RunError, UsageError, say
from .kit import NAME, NAME_RULE, Job, Kit, SetLabels, Stored
from .recheck import attributes_digest, tags_as_stored
from .system import System, Tagger, Training
from .tagging import tag_sets


def run(
    kit: str | os.PathLike[str],
    system: System,
    *,
    retrain: bool = False,
    retrain_all: bool = False,
    jobs: Collection[int] = (),
    force: bool = False,
    keep: bool = False,
    save_models: str | os.PathLike[str] | None = None,
) -> None:
    """Does the kit's missing jobs, as the command's flags of the same names would.

    A job that fails does not stop the others; RunError is raised once all have been tried.
    """
    runner = Runner(Kit(kit), system, retrain, retrain_all, force, None if save_models is None else Path(save_models))
    runner.do(runner.plan(jobs, recheck=not keep))


@dataclass
class Runner:
    """One system at work on one kit."""

    kit: Kit
    system: System
    retrain: bool
    retrain_all: bool
    force: bool
    save_models: Path | None
    attributes: str = field(init=False)

    def __post_init__(self) -> None:
        # Taken before any training, which may change them.
        self.attributes = attributes_digest(self.system) if type(self.system).describe is System.describe else ""

    def plan(self, numbers: Collection[int], recheck: bool) -> list[Job]:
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
        missing = self._missing(chosen)
        if recheck and not self.system.fully_described:
            for job in chosen:
                self._recheck(job)
        say(f"{name}: {len(chosen) - len(missing)} done, {len(missing)} to do")
        return missing

    def do(self, jobs: list[Job]) -> None:
        """Does each job in turn, carries on past those that fail, and then brings the kit's results up to date."""
        failed = []
        for position, job in enumerate(jobs, 1):
            say(f"[{position}/{len(jobs)}] {job}")
            try:
                self.do_one(job)
            except RunError as fault:
                failed.append(job)
                say(f"{job} failed: {fault}")
            except Exception:
                failed.append(job)
                say(f"{job} failed:\n{traceback.format_exc()}")
        if len(failed) < len(jobs):
            results.renew(self.kit)
        if failed:
            listing = ", ".join(map(str, failed))
            raise RunError(f"{len(failed)} of {len(jobs)} failed: {listing}. Another run does only what is missing")

    def do_one(self, job: Job) -> None:
        """Does a job, unless another process is at it or has finished it meanwhile."""
        with self.kit.claim(self.system.name, job) as claimed:
            if not claimed:
                say("another process is doing this job")
                return
            stored = self._stored(job)
            if stored is not None and stored.finished:
                return
            if self._trains(job):
                self._train_and_tag(job)
            else:
                self._tag_the_rest(job, {} if stored is None else stored.labels)

    @cached_property
    def _pretrained(self) -> Tagger:
        return self.system.load()

    def _recheck(self, job: Job) -> None:
        """Refuses predictions that the system no longer gives, as after a change to its code."""
        if self._trains(job) or (stored := self._stored(job)) is None:
            return
        if stored.finished and not stored.labels:
            cause = "was stored by another tool"
        elif not tags_as_stored(self._pretrained, {name: self.kit.read_text(name) for name in job.tag}, stored.labels):
            cause = "has other labels in the kit than the system gives now"
        else:
            return
        raise RunError(
            f"{job} of {self.system.name} {cause}: keep both with another --name, or replace it with --force. "
            "If the system has not changed, as when its answers vary by chance, go on with --keep"
        )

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
        if trained and self.attributes:
            described["settings"] = {"attributes": self.attributes}
        return {"name": self.system.name, **described, "trained": trained}

    def _stored(self, job: Job) -> Stored | None:
        """Refuses another system's predictions: a trial's results must never pass for the real run's."""
        stored = None if self.force else self.kit.stored(self.system.name, job)
        if stored is not None and (difference := _difference(stored.system, self._record(job))):
            raise RunError(
                f"{job} of {self.system.name} was done with {difference}: "
                "keep both with another --name, or replace it with --force"
            )
        return stored

    def _missing(self, chosen: list[Job]) -> list[Job]:
        retrains = any(job.needs_training for job in chosen)
        alike = [job for job in self.kit.jobs if job in chosen or (retrains and job.needs_training)]
        finished = [job for job in alike if (stored := self._stored(job)) and stored.finished]
        return [job for job in chosen if job not in finished]

    def _store(self, job: Job, labels: Mapping[str, SetLabels]) -> None:
        record = self._record(job)
        with self.kit.changing():
            self._stored(job)  # `nerprobe study add` may have come first
            self.kit.write(job, record, labels)

    def _tag_the_rest(self, job: Job, done: Mapping[str, SetLabels]) -> None:
        sets = {name: self.kit.read_text(name) for name in job.tag}
        labels = dict(done)
        try:
            for name, answers in tag_sets(self._pretrained, sets, done):
                labels[name] = answers
        except BaseException as stop:
            # A slow model keeps the sets that it got through. One whose answers did not fit may have shifted them all,
            # and part of a job must not replace the whole.
            if len(labels) > len(done) and not isinstance(stop, RunError) and not self.force:
                self._store(job, labels)
            raise
        self._store(job, labels)

    def _train_and_tag(self, job: Job) -> None:
        sets = {name: self.kit.read_text(name) for name in job.tag}
        vars(self).pop("_pretrained", None)  # training may need its memory
        with tempfile.TemporaryDirectory(prefix="nerprobe-run-") as folder:
            training = self._training(job, Path(folder))
            say(f"training on {len(training.train)} sentences")
            tagger = self.system.train(training)
            if self.save_models is not None:
                shutil.copytree(training.model, self.save_models / self.system.name / job.name, dirs_exist_ok=True)
            self._store(job, dict(tag_sets(tagger, sets, {})))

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
    if "attributes" not in then:  # as in the kits of 1.1.0 and before
        now.pop("attributes", None)
    for key in then | now:
        if then.get(key) != now.get(key):
            return f"{key!r} as {then.get(key)!r}, not {now.get(key)!r}"
    return ""
