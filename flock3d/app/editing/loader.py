"""Slow work, such as reading a file, in the background."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeVar

from flock3d.app.running.background import run_in_thread

BLOCKING_SECONDS = 0.05  # a load that takes less finishes within `start`


T = TypeVar("T")


class _Load(NamedTuple):
    activity: str
    future: Future[Any]
    on_loaded: Callable[[Any], object]


class Loader:
    """Runs one load at a time. A newer one replaces the one in progress."""

    def __init__(self, in_background: bool) -> None:
        self.in_background = in_background
        self._current: _Load | None = None

    @property
    def activity(self) -> str:
        """What it is busy with, or ""."""
        return self._current.activity if self._current else ""

    def start(self, activity: str, load: Callable[[], T], on_loaded: Callable[[T], object]) -> None:
        """Run `load` in a thread. This call or a later `poll` then passes on its result, or raises what it raised."""
        self._current = _Load(activity, run_in_thread(load), on_loaded)
        wait([self._current.future], BLOCKING_SECONDS if self.in_background else None)
        self.poll()

    def poll(self) -> None:
        load = self._current
        if load and load.future.done():
            self._current = None
            load.on_loaded(load.future.result())

    def cancel(self) -> None:
        self._current = None
