"""Cleaning up after a command that is terminated by a signal."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from flock3d.core.files.jobs import job_scope

TERMINATION_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def writes_files() -> Iterator[None]:
    """Decorates a command, so that it cannot overwrite its inputs, and removes its drafts even if it is terminated."""
    # A signal that is ignored, as under nohup, stays ignored.
    handled = [number for number in TERMINATION_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]
    for number in handled:
        signal.signal(number, _raise_system_exit)
    try:
        with job_scope():
            yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _raise_system_exit(number: int, _: FrameType | None) -> None:
    """A closing terminal signals twice, and the second signal must not interrupt the cleanup."""
    if not isinstance(sys.exception(), SystemExit):
        sys.exit(128 + number)
