"""Sharing work between the cores. The pieces never depend on how many there are, so neither does any result."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

import numpy as np

Piece = TypeVar("Piece")

# Once it has freed a block this large, glibc keeps smaller ones for reuse. Until then it hands them back to the system,
# and every step pays for fresh pages. Elsewhere this line does nothing.
np.empty(31_000_000, np.uint8)


def thread_count() -> int:
    """`NUMBA_NUM_THREADS`, or else as many as there are cores to run on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("NUMBA_NUM_THREADS", cores))


@cache
def _helpers(process: int) -> tuple[ThreadPoolExecutor, int]:
    """Keyed by the process, since threads do not survive a fork."""
    return ThreadPoolExecutor(thread_count(), "flock3d"), thread_count() - 1


def share(work: Callable[[Piece], object], pieces: Iterable[Piece]) -> None:
    """Do the work on every piece. The calling thread joins in, and each thread takes the next piece left."""
    pieces = list(pieces)
    left = iter(pieces)

    def take_pieces() -> None:
        for piece in left:
            work(piece)

    pool, count = _helpers(os.getpid())
    helping = [pool.submit(take_pieces) for _ in range(min(count, len(pieces) - 1))]
    try:
        take_pieces()
    finally:
        wait(started := [helper for helper in helping if not helper.cancel()])
    for helper in started:
        helper.result()


def ranges(count: int, most: int) -> list[slice]:
    """Nearly equal ranges of at most `most`, which cover the count."""
    parts = -(-count // most)
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
