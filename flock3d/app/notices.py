"""Messages for the user, shown in the panel."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flock3d.errors import OUT_OF_MEMORY, Flock3DError


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    offer: str = ""  # the label of a button
    accept: Callable[[], object] | None = None  # what that button does
    passing: bool = False  # it tells of a wait, and goes when the flock moves again


class Notices(logging.Handler):
    """Holds the latest notice until it is dismissed or replaced. As a handler, it shows the library's warnings."""

    current: Notice | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self.current = Notice(record.getMessage(), passing=getattr(record, "passing", False))

    def show_error(self, error: Flock3DError) -> None:
        self.current = Notice(str(error), is_error=True)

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
