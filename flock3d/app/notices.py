"""Messages for the user, shown over the picture."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler

from flock3d.core.errors import OUT_OF_MEMORY, Flock3DError


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    offers: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # buttons, and what each does
    brief: bool = False  # it goes by itself after a few seconds
    passing: bool = False  # it tells of a wait, and goes when the flock moves again
    halts: bool = False  # it tells why the flock cannot go on, and goes once it can


class Notices(logging.Handler):
    """Holds the latest notice until it is dismissed or replaced. As a handler, it shows the library's warnings."""

    current: Notice | None = None

    def emit(self, record: logging.LogRecord) -> None:
        would_hide_more = _is_passing(record) and self.current and not self.current.passing
        if not would_hide_more:
            self.current = Notice(record.getMessage(), passing=_is_passing(record))

    def show_error(self, error: Flock3DError) -> None:
        self.current = Notice(str(error), is_error=True)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Show all the warnings about a scene that is being opened, together, even if there is no window yet."""
        logger, heard = logging.getLogger("flock3d"), BufferingHandler(capacity=sys.maxsize)
        logger.addHandler(heard)
        try:
            yield
        finally:
            logger.removeHandler(heard)
        if texts := [record.getMessage() for record in heard.buffer if not _is_passing(record)]:
            self.current = Notice("\n".join(texts))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A user's mistake is shown, and never closes the window."""
        try:
            yield
        except Flock3DError as error:
            self.show_error(error)
        except MemoryError:
            self.show_error(Flock3DError(OUT_OF_MEMORY))
        except OSError as error:  # such as a working folder that has been removed
            self.show_error(Flock3DError(str(error)))


def _is_passing(record: logging.LogRecord) -> bool:
    return getattr(record, "passing", False)
