"""Compiling numba kernels, and running them on every core."""

import logging
from collections.abc import Callable
from typing import Any

import numba
from numba.core import event

from flock3d.sim.threads import ranges, share

log = logging.getLogger(__name__)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use. Without fastmath, which gives other bits from the cache than when fresh.

    The cache notices an edit only to the kernel's own file: after changing lanes.py, delete `__pycache__`.
    """
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return numba.njit(nogil=True, error_model="numpy")(function)


def inlined(function: Callable[..., Any]) -> Any:
    """A part of a kernel."""
    return numba.njit(inline="always", error_model="numpy")(function)


class _CompileNotice(event.Listener):
    """Numba reports a compile only when its cache has nothing to load."""

    given = False

    def on_start(self, event: Any) -> None:
        if not _CompileNotice.given and event.data["dispatcher"].py_func.__module__.startswith(__package__):
            _CompileNotice.given = True
            log.warning(
                "Compiling a neighbour search for this machine. Each kind takes a few seconds, once.",
                extra={"passing": True},
            )

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())


def in_ranges(compiled: Any, count: int, at_once: int, *arguments: Any) -> None:
    """Call `compiled(first, last, *arguments)` over ranges that cover the count."""
    share(lambda part: compiled(part.start, part.stop, *arguments), ranges(count, at_once))
