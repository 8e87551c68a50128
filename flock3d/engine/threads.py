"""Running work on all cores. How work is split never depends on the number of threads, so neither does any result."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")

# Set by a thread that should leave the other cores to something else, such as drawing or other runs.
SINGLE_THREADED = ContextVar("single_threaded", default=False)


def thread_count() -> int:
    """`NUMBA_NUM_THREADS`, or else the number of cores that this process may run on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("NUMBA_NUM_THREADS", cores))


@cache
def _thread_pool(process: int) -> tuple[ThreadPoolExecutor, int]:
    """The pool, and how many of its threads may join the caller. It is per process: threads do not survive a fork."""
    return ThreadPoolExecutor(thread_count(), "flock3d"), thread_count() - 1


def run_on_all_threads(work: Callable[[], object], max_threads: int = 1024) -> None:
    """Call `work` on this thread and on the pool's. It must take items from a shared source until none are left.

    Only the calls that have started by the time this thread's returns are waited for. The rest are cancelled.
    """
    pool, workers = _thread_pool(os.getpid())
    workers = 0 if SINGLE_THREADED.get() else min(workers, max_threads - 1)
    # A cancelled call stays in the pool's queue for a while, and must not keep the work's tables alive.
    holder = [work]
    futures = [pool.submit(lambda: holder[0]()) for _ in range(workers)]
    try:
        work()
    finally:
        started = [future for future in futures if not future.cancel()]
        wait(started)  # even after an error, since they use the caller's memory
        holder.clear()
    for future in started:
        future.result()


def parallel_for(work: Callable[[Item], object], items: Sequence[Item]) -> None:
    remaining = iter(items)
    run_on_all_threads(lambda: list(map(work, remaining)), len(items))
