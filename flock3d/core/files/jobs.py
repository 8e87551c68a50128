"""The file bookkeeping of a job, such as one command: it may not overwrite a file that it has read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists


@dataclass
class Job:
    inputs: set[Path]
    deferred_errors: list[str] = field(default_factory=list)
    cleaned_folders: set[Path] = field(default_factory=set)  # already searched for stale drafts


current_job: ContextVar[Job | None] = ContextVar("job", default=None)


@contextmanager
def job_scope() -> Iterator[set[Path]]:
    """Run a job, and yield its growing set of input files. Deferred errors are raised when it ends.

    A nested job inherits the outer job's inputs, but does not add to them.
    """
    outer = current_job.get()
    job = Job(set(outer.inputs) if outer else set())
    token = current_job.set(job)
    try:
        yield job.inputs
    finally:
        current_job.reset(token)
    if job.deferred_errors:
        raise Flock3DError("; ".join(job.deferred_errors))


def mark_as_input(path: Path) -> None:
    job = current_job.get()
    if job:
        job.inputs.add(path)


def is_input(path: Path) -> bool:
    """Whether the current job has read this existing file, under any name."""
    job = current_job.get()
    return job is not None and any(exists(each) and path.samefile(each) for each in job.inputs)


def defer_error(message: str) -> None:
    """Fail when the job ends, so that it still writes its other outputs. Outside a job, fail now."""
    job = current_job.get()
    if job is None:
        raise Flock3DError(message)
    job.deferred_errors.append(message)
