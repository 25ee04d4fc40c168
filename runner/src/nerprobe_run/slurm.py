"""Submits jobs as a Slurm job array, through submitit."""

import shutil
import signal
import uuid
from collections.abc import Callable, Mapping
from importlib.util import find_spec

from .errors import RunError, say
from .kit import Job, Kit


def submit(kit: Kit, system: str, jobs: list[Job], task: Callable[[int], None], sbatch: Mapping[str, str]) -> None:
    """Queues task for each job's number, and returns without waiting."""
    if find_spec("submitit") is None:
        raise RunError("--slurm needs submitit: install the runner with its [slurm] extra")
    if shutil.which("sbatch") is None or shutil.which("srun") is None:
        raise RunError("--slurm needs sbatch and srun on the path: run this on the cluster's login node")
    import submitit

    # submitit unpickles what it finds in its folder, and Python imports from where a task starts. So both are a new
    # folder, which nothing that came with the kit can be in.
    folder = kit.path(".runner", system, f"slurm-{uuid.uuid4().hex[:12]}").absolute()
    folder.mkdir(parents=True)
    executor = submitit.SlurmExecutor(folder)
    executor.update_parameters(
        job_name=system,
        time=None,  # the partition's own limit, in place of submitit's five minutes
        wckey=None,
        stderr_to_stdout=True,
        additional_parameters={**{key.lstrip("-"): value or True for key, value in sbatch.items()}, "chdir": folder},
    )
    try:
        queued = executor.map_array(task, [job.number for job in jobs])
    except submitit.core.utils.FailedJobError as fault:
        shutil.rmtree(folder)
        raise RunError(f"Slurm refused the jobs: {fault}") from None
    for job, entry in zip(jobs, queued, strict=True):
        say(f"{job} is Slurm job {entry.job_id}")
    say(f"Logs are in {folder}")


def ignore_early_warning() -> None:
    """Lets a task, and the programs that it starts, work until Slurm stops them at the time limit.

    submitit asks Slurm for a signal before the limit, to save and requeue a task. A job has nothing to save, and
    submitit's handler fails where the limit is the partition's and not its own.
    """
    import submitit

    signal.signal(signal.Signals[f"SIG{submitit.JobEnvironment.USR_SIG}"], signal.SIG_IGN)
