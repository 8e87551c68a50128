"""A run's events: those that have fired, and those that are pending."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from flock3d.scene.settings.event import Event


class LiveChange(Event):
    """An event that records a call of `set` or `set_state`, as opposed to one written in the scene."""


@dataclass(frozen=True, eq=False)
class EventQueue:
    """Immutable. Firing or recording an event makes a new queue in constant time."""

    _events: tuple[Event, ...]  # in firing order
    _next: int = 0
    _fired: tuple[Any, ...] = ()  # a linked list: the latest event, and those before it

    @property
    def next_event(self) -> Event | None:
        return self._events[self._next] if self._next < len(self._events) else None

    @property
    def pending(self) -> tuple[Event, ...]:
        return self._events[self._next :]

    @property
    def history(self) -> list[Event]:
        """The events that have fired, oldest first."""
        events = []
        link = self._fired
        while link:
            event, link = link
            events.append(event)
        return events[::-1]

    def after_firing(self) -> "EventQueue":
        return EventQueue(self._events, self._next + 1, (self.next_event, self._fired))

    def with_live_change(self, change: LiveChange) -> "EventQueue":
        return EventQueue(self._events, self._next, (change, self._fired))

    def with_pending(self, events: Iterable[Event]) -> "EventQueue":
        return EventQueue(tuple(events), 0, self._fired)
