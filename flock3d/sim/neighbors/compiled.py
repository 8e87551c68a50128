"""Running numba kernels over all birds, on every core."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
from numba.core import event

BIRDS_PER_TASK = 1024

log = logging.getLogger(__name__)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use. Without fastmath, which gives other bits from the cache than when fresh."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


class _CompileNotice(event.Listener):
    """Numba reports a compile only when its cache has nothing to load."""

    def __init__(self, compiled: Any) -> None:
        self.compiled = compiled

    def on_start(self, event: Any) -> None:
        if event.data["dispatcher"] is self.compiled:
            log.warning("Compiling the neighbour search for this machine. This takes a few seconds, once.")

    def on_end(self, event: Any) -> None:
        pass


def for_all_birds(compiled: Any, count: int, *arguments: Any) -> None:
    """Call `compiled(first, last, *arguments)` over ranges of birds.

    A bird's sums are made by one thread in one order, so the number of threads never changes a bit.
    """
    if not compiled.signatures:
        with event.install_listener("numba:compile", _CompileNotice(compiled)):
            compiled(0, 0, *arguments)
    if count <= BIRDS_PER_TASK:
        compiled(0, count, *arguments)
        return
    with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:  # type: ignore[attr-defined]
        firsts = range(0, count, BIRDS_PER_TASK)
        list(pool.map(lambda first: compiled(first, min(first + BIRDS_PER_TASK, count), *arguments), firsts))
