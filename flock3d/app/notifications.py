"""Messages for the user. The window shows the current one as a toast."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

from flock3d.core.errors import OUT_OF_MEMORY, Flock3DError
from flock3d.core.logs import collected_records

Actions = Mapping[str, Callable[[], object]]  # button callbacks, by label


class Lifetime(Enum):
    """When a notification goes away without being dismissed or replaced."""

    PERSISTENT = auto()
    TIMED = auto()  # after a few seconds
    UNTIL_STEP_SUCCEEDS = auto()  # it explains a step error


@dataclass(frozen=True)
class Notification:
    text: str
    lifetime: Lifetime = Lifetime.PERSISTENT
    is_error: bool = False
    actions: Actions = field(default_factory=dict)


class Notifications(logging.Handler):
    """Holds the latest notification. As a logging handler, it shows the library's warnings."""

    current: Notification | None = None

    def show(self, text: str, lifetime: Lifetime = Lifetime.PERSISTENT, actions: Actions | None = None) -> None:
        self.current = Notification(text, lifetime, actions=actions or {})

    def show_error(self, error: Exception | str) -> None:
        self.current = Notification(str(error), is_error=True)

    def dismiss(self) -> None:
        self.current = None

    def expire(self, lifetime: Lifetime) -> None:
        """Dismiss the current notification if it has this lifetime."""
        if self.current and self.current.lifetime is lifetime:
            self.dismiss()

    def emit(self, record: logging.LogRecord) -> None:
        if not _is_terminal_only(record):
            self.show(record.getMessage())

    @contextmanager
    def batched(self) -> Iterator[None]:
        """Show all warnings logged in the block as one notification. This works before the window is open."""
        with collected_warnings() as warnings:
            yield
        if warnings:
            self.show("\n".join(warnings))

    @contextmanager
    def catching_errors(self) -> Iterator[None]:
        """Show an error that the user can cause, instead of letting it close the window."""
        try:
            yield
        except Flock3DError as error:
            self.show_error(error)
        except MemoryError:
            self.show_error(OUT_OF_MEMORY)
        except OSError as error:  # such as a working folder that has been removed
            self.show_error(error)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """Yield a list, which when the block ends has the warnings that were logged in it."""
    warnings: list[str] = []
    with collected_records() as records:
        yield warnings
    warnings += [record.getMessage() for record in records if not _is_terminal_only(record)]


def _is_terminal_only(record: logging.LogRecord) -> bool:
    """The library marks, through logging's `extra` argument, the warnings that the window gives in its own way."""
    return getattr(record, "terminal_only", False)
