"""Reading slow files in the background."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

from flock3d.app.running.background import run_in_thread

BLOCKING_SECONDS = 0.05  # a load that takes less finishes within `start`


class _Load(NamedTuple):
    future: Future[object]
    on_loaded: Callable[[], object]


class Loader:
    """Runs one load at a time. A newer one replaces the one in progress."""

    def __init__(self, in_background: bool) -> None:
        self._in_background = in_background
        self._current: _Load | None = None

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    def start(self, load: Callable[[], object], on_loaded: Callable[[], object]) -> None:
        """Run `load` in a thread. This call or a later `poll` then calls `on_loaded`, or raises what `load` raised."""
        self._current = _Load(run_in_thread(load), on_loaded)
        wait([self._current.future], BLOCKING_SECONDS if self._in_background else None)
        self.poll()

    def poll(self) -> None:
        load = self._current
        if load and load.future.done():
            self._current = None
            load.future.result()
            load.on_loaded()

    def cancel(self) -> None:
        self._current = None
