"""A simulation that can go back to any step that it has been at.

A run's past and pending events together are its whole script. Going back restores a snapshot and plays that script
forward, so the changes that were made live happen again. A new change drops those still to come, but not the scene's.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flock3d.scene.events import due_step, only_view
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Event, Scene, with_view
from flock3d.sim.run_state import LiveChange, RunState
from flock3d.sim.simulation import Simulation

FIRST_INTERVAL = 0.5  # s between snapshots; it doubles whenever they outgrow these limits
MOST_SNAPSHOTS = 400
MOST_BYTES = 300e6
HELD = {"scare.active", "leader.turn", "leader.climb"}


@dataclass(frozen=True, eq=False)
class _Snapshot:
    run: RunState
    next_opening: Scene


@dataclass(frozen=True, eq=False)
class Fork:
    """Where a future parted from the one before it. What was known of later times no longer holds."""

    time: float  # s


class Timeline(Simulation):
    length = math.inf  # s; unlike recorded tracks, it never runs out
    fork: Fork
    _snapshots: tuple[_Snapshot, ...]
    _interval: int  # steps
    _furthest: int  # steps

    @property
    def dt(self) -> float:
        return self._run.dt

    @property
    def end(self) -> float:
        """The latest time that this future has reached, s."""
        return self._furthest * self.dt

    @property
    def cues(self) -> tuple[Event, ...]:
        """The scene's own events that are still to come."""
        return tuple(event for event in self._run.pending if not isinstance(event, LiveChange))

    def reset(self) -> None:
        for release in filter(_lets_go, self._run.pending if hasattr(self, "_run") else ()):
            self._next_opening = with_changes(self._next_opening, release.set)
        super().reset()
        self.fork = Fork(0.0)
        self._snapshots, self._interval, self._furthest = (), max(round(FIRST_INTERVAL / self.dt), 1), 0
        self._remember()

    def step(self, count: int = 1) -> None:
        for _ in range(count):
            super().step()
            self._furthest = max(self._furthest, self._run.steps)
            if self._run.steps >= self._snapshots[-1].run.steps + self._interval:
                self._remember()

    def seek(self, time: float) -> None:
        """Go to the step nearest to a time that has been reached."""
        steps = min(max(round(time / self.dt), 0), self._furthest)
        snapshot = next(each for each in reversed(self._snapshots) if each.run.steps <= steps)
        if not snapshot.run.steps <= self._run.steps <= steps:
            self._restore(snapshot)
        self.step(steps - self._run.steps)

    def step_back(self) -> None:
        self.seek(self._run.time - self.dt)

    def move_cue(self, index: int, time: float | None) -> None:
        """Move one of the cues to a time still to come, or with None delete it. It stays so after a reset."""
        if index >= len(self.cues):
            return
        cue = self.cues[index]
        self._branch()
        moved = [] if time is None else [Event(time=max(time, self._run.time + self.dt), set=cue.set)]

        def edited(events: Sequence[Event]) -> list[Event]:
            place = events.index(cue)
            return [*events[:place], *moved, *events[place + 1 :]]

        self._run.pending = deque(sorted(edited(list(self._run.pending)), key=lambda event: due_step(event, self.dt)))
        self._next_opening = self._next_opening.model_copy(update={"events": tuple(edited(self._next_opening.events))})

    def _change_live(self, scene: Scene, changes: dict[str, Any]) -> None:
        super()._change_live(scene, changes)
        self._branch()

    def _branch(self) -> None:
        run = self._run
        self.fork = Fork(run.time) if run.steps < self._furthest else self.fork
        run.pending = deque(event for event in run.pending if not isinstance(event, LiveChange) or _lets_go(event))
        self._furthest = run.steps
        self._snapshots = tuple(each for each in self._snapshots if each.run.steps <= run.steps)

    def _remember(self) -> None:
        self._snapshots += (_Snapshot(self._run.copy(), self._next_opening),)
        while len(self._snapshots) > 1 and (
            len(self._snapshots) > MOST_SNAPSHOTS or sum(each.run.nbytes for each in self._snapshots) > MOST_BYTES
        ):
            self._snapshots, self._interval = self._snapshots[::2], 2 * self._interval

    def _restore(self, snapshot: _Snapshot) -> None:
        """The view stays as the user has it, but for what the scene's own events have done to it."""
        script, scene = [*self._run.history, *self._run.pending], with_view(snapshot.run.scene, self._opening)
        for event in snapshot.run.history:
            if not isinstance(event, LiveChange) and only_view(event.set):
                scene = with_changes(scene, only_view(event.set))
        self._run = replace(snapshot.run.copy(), scene=scene, pending=deque(script[len(snapshot.run.history) :]))
        self._next_opening = with_view(snapshot.next_opening, self._opening).model_copy(
            update={"events": self._next_opening.events}
        )
        self._frame = None
        self._fire_due_events()


def _lets_go(event: Event) -> bool:
    """Whether it is the release of a key. That outlasts a new future, or a key held in the past would stay down."""
    return isinstance(event, LiveChange) and event.set.keys() <= HELD and not any(event.set.values())
