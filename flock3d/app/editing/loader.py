"""Slow reading, done beside the window."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread

PATIENCE = 0.05  # s; what is done sooner counts as done at once


class Loading:
    """One thing at a time: a newer request replaces the one before."""

    def __init__(self, in_background: bool) -> None:
        self._in_background = in_background
        self._job: tuple[Future[None], Callable[[], object]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, load: Callable[[], object], then: Callable[[], object]) -> None:
        """`then` is called in the caller's thread, by this or a later `poll`, which raises whatever `load` did."""
        future: Future[None] = Future()
        self._job = (future, then)
        Thread(target=_run, args=(load, future), daemon=True).start()
        wait([future], PATIENCE if self._in_background else None)
        self.poll()

    def poll(self) -> None:
        if self._job and self._job[0].done():
            (future, then), self._job = self._job, None
            future.result()
            then()

    def cancel(self) -> None:
        self._job = None


def _run(load: Callable[[], object], future: "Future[None]") -> None:
    try:
        load()
    except Exception as error:
        future.set_exception(error)
    else:
        future.set_result(None)
