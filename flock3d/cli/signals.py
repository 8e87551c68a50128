"""What every command that writes files does: it spares its inputs, and leaves no drafts however it is stopped."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from flock3d.core.files import one_job

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def writing_files() -> Iterator[None]:
    # One that is ignored, as under nohup, stays so.
    fatal = [stop for stop in STOPS if signal.getsignal(stop) is signal.SIG_DFL]
    for stop in fatal:
        signal.signal(stop, _unwind)
    try:
        with one_job():
            yield
    finally:
        for stop in fatal:
            signal.signal(stop, signal.SIG_DFL)


def _unwind(number: int, _: FrameType | None) -> None:
    """A closing terminal signals twice, and the second must not cut the clearing up short."""
    if not isinstance(sys.exception(), SystemExit):
        sys.exit(128 + number)
