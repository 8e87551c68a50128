"""A run's events: those that have happened, and those still to come."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from flock3d.scene.settings import Event


class LiveChange(Event):
    """An event that was made with `set` or `set_state`, and not written in the scene."""


@dataclass(frozen=True, eq=False)
class Script:
    """Each event makes a new one, at a cost that does not grow with their number."""

    _events: tuple[Event, ...]
    _next: int = 0
    _past: tuple[Any, ...] = ()  # the latest event, and the past before it

    @property
    def upcoming(self) -> Event | None:
        return self._events[self._next] if self._next < len(self._events) else None

    @property
    def pending(self) -> tuple[Event, ...]:
        """In firing order."""
        return self._events[self._next :]

    @property
    def history(self) -> list[Event]:
        events, past = [], self._past
        while past:
            latest, past = past
            events.append(latest)
        return events[::-1]

    def fired(self) -> "Script":
        return Script(self._events, self._next + 1, (self.upcoming, self._past))

    def after(self, change: LiveChange) -> "Script":
        return Script(self._events, self._next, (change, self._past))

    def with_pending(self, events: Iterable[Event]) -> "Script":
        return Script(tuple(events), 0, self._past)
