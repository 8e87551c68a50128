"""Running many jobs: on this machine's cores, on a Dask cluster, or one at a time in this process."""

import importlib
import logging
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, Protocol, TypeVar

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.release import VERSION
from flock3d.engine.environment import thread_count
from flock3d.scene.files.arithmetic import ARITHMETIC

CONNECT_TIMEOUT_SECONDS = 5
RELEASE = f"flock3d {VERSION} with arithmetic {ARITHMETIC}"
SAFE_PATH_VARIABLE = "PYTHONSAFEPATH"

Job = TypeVar("Job")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class MapUnordered(Protocol):
    def __call__(
        self, function: Callable[[Job], Result], jobs: Sequence[Job]
    ) -> Iterator[tuple[int, Result | BaseException]]:
        """Call `function` on each job. Yield the job's index, and its result or its error, as each finishes."""


class ReleaseMismatchError(Flock3DError):
    """A worker has another release, so its results would not belong in the same table."""


def open_pool(
    processes: int | None = None, scheduler: str | None = None, job_count: int | None = None
) -> AbstractContextManager[MapUnordered]:
    """Use the cluster at the address `scheduler`, or else local processes. Exiting cancels unfinished jobs.

    With fewer jobs than cores, the spare cores go to the jobs' threads.
    """
    if scheduler:
        return _dask_pool(scheduler)
    cores = processes or thread_count()
    worker_count = min(cores, job_count or cores)
    return _process_pool(worker_count, threads_each=min(cores, thread_count()) // worker_count or 1)


def may_start_processes() -> bool:
    """A daemon, such as a worker of the user's own pool, may not."""
    return not multiprocessing.current_process().daemon


@contextmanager
def in_this_process() -> Iterator[MapUnordered]:
    def map_unordered(
        function: Callable[[Job], Result], jobs: Sequence[Job]
    ) -> Iterator[tuple[int, Result | BaseException]]:
        for index, job in enumerate(jobs):
            try:
                outcome: Result | BaseException = function(job)
            except Exception as error:
                outcome = error
            yield index, outcome

    yield map_unordered


class _WorkerProcess(SpawnProcess):
    def start(self) -> None:
        """Hide the main module, or the worker would run the user's script again. It needs nothing from there."""
        main = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main


class _WorkerContext(SpawnContext):
    """Spawning is the one way to start a process that every platform has."""

    Process = _WorkerProcess


@contextmanager
def _process_pool(processes: int, threads_each: int) -> Iterator[MapUnordered]:
    """Pebble's pool survives a process that is killed, which the standard library's does not."""
    from pebble import ProcessPool

    def map_unordered(
        function: Callable[[Job], Result], jobs: Sequence[Job]
    ) -> Iterator[tuple[int, Result | BaseException]]:
        indices = {pool.schedule(function, [job]): index for index, job in enumerate(jobs)}
        for future in futures.as_completed(indices):
            yield indices[future], future.exception() or future.result()

    with _safe_import_path():
        pool: Any = ProcessPool(processes, initializer=_set_threads, initargs=[threads_each], context=_WorkerContext())
        try:
            yield map_unordered
        finally:
            pool.stop()
            pool.join()


@contextmanager
def _safe_import_path() -> Iterator[None]:
    """A spawned Python starts with the working folder first on its path, and would run a user's random.py."""
    previous = os.environ.get(SAFE_PATH_VARIABLE)
    os.environ[SAFE_PATH_VARIABLE] = "1"
    try:
        yield
    finally:
        if previous is None:
            os.environ.pop(SAFE_PATH_VARIABLE, None)
        else:
            os.environ[SAFE_PATH_VARIABLE] = previous


def _set_threads(count: int) -> None:
    os.environ["FLOCK3D_THREADS"] = str(count)


@contextmanager
def _dask_pool(address: str) -> Iterator[MapUnordered]:
    require("cluster", "--scheduler")
    distributed = importlib.import_module("distributed")  # by name, since its annotations fail strict checking
    try:
        client = distributed.Client(address, timeout=CONNECT_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Flock3DError(f"no Dask scheduler answers at {address} ({error})") from error

    call_in_this_release = partial(_call_in_release, RELEASE)

    def map_unordered(
        function: Callable[[Job], Result], jobs: Sequence[Job]
    ) -> Iterator[tuple[int, Result | BaseException]]:
        if jobs and not client.nthreads():
            log.warning("The cluster has no workers yet; waiting for one.")
        submitted = client.map(partial(call_in_this_release, function), jobs, pure=False)
        indices = {future: index for index, future in enumerate(submitted)}
        for future in distributed.as_completed(indices, loop=client.loop):
            if future.status not in ("finished", "error"):
                raise Flock3DError(f"the Dask scheduler at {address} went away; repeat the sweep to resume it")
            error = future.exception()
            if isinstance(error, ReleaseMismatchError):
                raise error
            yield indices[future], error or future.result()

    with client:
        yield map_unordered


def _call_in_release(expected: str, function: Callable[[Any], object], job: object) -> object:
    """Runs on a worker. The release is checked for each job, since a worker may join at any time."""
    if expected != RELEASE:
        raise ReleaseMismatchError(
            f"a worker has {RELEASE}, and this machine {expected}; install the same on every worker"
        )
    return function(job)
