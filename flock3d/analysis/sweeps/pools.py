"""Running many jobs at once, on this machine's cores or on a Dask cluster."""

import importlib
import logging
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.release import VERSION
from flock3d.engine.threads import thread_count
from flock3d.scene.files.arithmetic import ARITHMETIC

# Does the work on each job, and gives the job's index and its result or its error, as they finish.
Outcomes = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[tuple[int, Any]]]

CONNECTING_TAKES = 5  # s, at most
RELEASE = f"flock3d {VERSION} with arithmetic {ARITHMETIC}"
SAFE_PATH = "PYTHONSAFEPATH"

log = logging.getLogger(__name__)


class OtherRelease(Flock3DError):
    """A worker's results would not belong in one table with this machine's."""


def pool_of(processes: int | None = None, scheduler: str | None = None) -> AbstractContextManager[Outcomes]:
    """Leaving the context stops the jobs that are still running."""
    return _cluster(scheduler) if scheduler else _cores(processes or thread_count())


@contextmanager
def _cores(processes: int) -> Iterator[Outcomes]:
    """Unlike the standard library's pool, Pebble's outlives a process that is killed."""
    from pebble import ProcessPool

    def outcomes(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[tuple[int, Any]]:
        indices = {pool.schedule(work, [job]): index for index, job in enumerate(jobs)}
        for done in futures.as_completed(indices):
            yield indices[done], done.exception() or done.result()

    with _safe_path():
        pool: Any = ProcessPool(processes, initializer=_keep_to_one_core, context=multiprocessing.get_context("spawn"))
        try:
            yield outcomes
        finally:
            pool.stop()
            pool.join()


@contextmanager
def _safe_path() -> Iterator[None]:
    """A spawned Python starts with the working folder first on its path, and would run a user's random.py."""
    before = os.environ.get(SAFE_PATH)
    os.environ[SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(SAFE_PATH, None)
        else:
            os.environ[SAFE_PATH] = before


def _keep_to_one_core() -> None:
    os.environ["NUMBA_NUM_THREADS"] = "1"


@contextmanager
def _cluster(address: str) -> Iterator[Outcomes]:
    require("cluster", "--scheduler")
    dask: Any = importlib.import_module("distributed")
    try:
        client = dask.Client(address, timeout=CONNECTING_TAKES, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Flock3DError(f"no Dask scheduler answers at {address} ({error})") from error

    in_this_release = partial(_in_release, RELEASE)

    def outcomes(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[tuple[int, Any]]:
        if jobs and not client.nthreads():
            log.warning("The cluster has no workers yet; waiting for one.")
        submitted = client.map(partial(in_this_release, work), jobs, pure=False)
        indices = {future: index for index, future in enumerate(submitted)}
        for done in dask.as_completed(indices, loop=client.loop):
            if done.status not in ("finished", "error"):
                raise Flock3DError(f"the Dask scheduler at {address} went away; run the same command again to go on")
            failure = done.exception()
            if isinstance(failure, OtherRelease):
                raise failure
            yield indices[done], failure or done.result()

    with client:
        yield outcomes


def _in_release(wanted: str, work: Callable[[Any], Any], job: Any) -> Any:
    """Checked for each job, since a worker may join at any time."""
    if wanted != RELEASE:
        raise OtherRelease(f"a worker has {RELEASE}, and this machine {wanted}; install the same on every worker")
    return work(job)
