"""Sharing work between the cores. The pieces never depend on how many there are, so neither does any result."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

Piece = TypeVar("Piece")

ALONE = ContextVar("alone", default=False)  # the calling thread leaves the other cores to something else


def thread_count() -> int:
    """`NUMBA_NUM_THREADS`, or else as many as there are cores to run on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("NUMBA_NUM_THREADS", cores))


@cache
def _helpers(process: int) -> tuple[ThreadPoolExecutor, int]:
    """Keyed by the process, since threads do not survive a fork."""
    return ThreadPoolExecutor(thread_count(), "flock3d"), thread_count() - 1


def on_all_threads(work: Callable[[], object], most: int = 1024) -> None:
    """The work takes pieces until none are left. The calling thread joins in, and waits only for those that began."""
    pool, count = _helpers(os.getpid())
    # A call that was cancelled stays in the pool's queue for a while, and must not keep the work's tables alive.
    offered = [work]
    helping = [pool.submit(lambda: offered[0]()) for _ in range(0 if ALONE.get() else min(count, most - 1))]
    try:
        work()
    finally:
        started = [helper for helper in helping if not helper.cancel()]
        wait(started)  # they use the caller's memory
        offered.clear()
    for helper in started:
        helper.result()


def share(work: Callable[[Piece], object], pieces: Sequence[Piece]) -> None:
    left = iter(pieces)
    on_all_threads(lambda: list(map(work, left)), len(pieces))
