"""The threads that help with a step. How work is split never depends on their number, so neither does any result."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache

from flock3d.engine.environment import thread_count

# Set by a thread that should leave the other cores to something else, such as drawing or other runs.
SINGLE_THREADED = ContextVar("single_threaded", default=False)


@cache
def _thread_pool(process: int) -> tuple[ThreadPoolExecutor, int]:
    """The pool, and its number of threads. It is per process, since threads do not survive a fork."""
    helpers = thread_count() - 1
    return ThreadPoolExecutor(max(helpers, 1), "flock3d"), helpers


def available_helpers() -> int:
    _, helpers = _thread_pool(os.getpid())
    return 0 if SINGLE_THREADED.get() else helpers


def call_helpers(count: int, assist: Callable[[int], object]) -> list[Future[object]]:
    """Have each of so many threads call `assist` with its index, as soon as it is free."""
    pool, _ = _thread_pool(os.getpid())
    return [pool.submit(assist, index) for index in range(count)]
