"""A simulation that can go back to any step that it has been at.

A run's past and pending events together are its whole script. Going back restores a snapshot and plays that script
forward, so the changes that were made live happen again. A new change drops those still to come, but not the scene's.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from flock3d.core.declarations import declared_at
from flock3d.core.errors import EventError
from flock3d.scene.events.easing import values_at
from flock3d.scene.events.schedule import due_step, only_view
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene, with_view
from flock3d.sim.camera_moves import CameraMoves, moves_the_camera
from flock3d.sim.event_queue import LiveChange
from flock3d.sim.simulation import Moment, Simulation, with_due_events

FIRST_INTERVAL = 0.5  # s between snapshots; it doubles whenever they outgrow these limits
MOST_SNAPSHOTS = 400
MOST_BYTES = 300e6


@dataclass(frozen=True, eq=False)
class Fork:
    """Where a future parted from the one before it. What was known of later times no longer holds."""

    time: float  # s


class Timeline(Simulation):
    length = math.inf  # s; unlike recorded tracks, it never runs out
    fork: Fork
    _snapshots: tuple[Moment, ...]
    _interval: int  # steps
    _furthest: int  # steps
    _camera_moves: CameraMoves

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
        return tuple(event for event in self._moment.script.pending if not isinstance(event, LiveChange))

    @property
    def all_cues(self) -> tuple[Event, ...]:
        return self._moment.next_opening.events

    @property
    def memory(self) -> dict[int, int]:
        """The bytes of each table of birds that it holds, by identity, since branches share them."""
        return _memory_of((*self._snapshots, self._moment))

    def set(self, key: str | Changes, value: Any = None) -> None:
        super().set(key, value)
        if any(map(moves_the_camera, flatten(key) if isinstance(key, Mapping) else [key])):
            self._camera_moves = self._camera_moves.then(self._run.time, self.scene)

    def take(self, with_camera_moves: bool) -> Scene:
        """The scene that replays this run. With its moves, the camera starts where it did."""
        take, moves = self._take, self._camera_moves
        if not with_camera_moves:
            return take
        return with_changes(take, moves.opening).model_copy(update={"events": (*take.events, *moves.events)})

    def reset(self) -> None:
        opening = self._moment.next_opening
        for release in filter(_lets_go, self._moment.script.pending):
            opening = with_changes(opening, release.set)
        self._begin(opening)

    def step(self, count: int = 1) -> None:
        for _ in range(count):
            super().step()
            self._furthest = max(self._furthest, self._run.steps)
            if self._run.steps >= self._snapshots[-1].runs[0].steps + self._interval:
                self._remember()

    def seek(self, time: float) -> None:
        """Go to the step nearest to a time that has been reached."""
        steps = min(max(round(time / self.dt), 0), self._furthest)
        snapshot = next(each for each in reversed(self._snapshots) if each.runs[0].steps <= steps)
        if not snapshot.runs[0].steps <= self._run.steps <= steps:
            self._restore(snapshot)
        self.step(steps - self._run.steps)

    def step_back(self) -> None:
        self.seek(self._run.time - self.dt)

    def add_cue(self, changes: Changes, over: float) -> None:
        """Make a change now, as one of the scene's own events. So it is made again after a reset."""
        cue = Event(time=round(self._run.time, 6), set=flatten(changes), over=over)
        self._branch()
        moment = self._moment
        next_opening = moment.next_opening.model_copy(update={"events": (*moment.next_opening.events, cue)})
        script = moment.script.with_pending([cue, *moment.script.pending])
        self._moment = with_due_events(replace(moment, script=script, next_opening=next_opening))

    def edit_cue(self, index: int, changes: Changes | None) -> None:
        """Change one of the cues, which stays still to come, or with None delete it. It stays so after a reset."""
        if index >= len(self.cues):
            return
        cue = self.cues[index]
        self._branch()
        moved = [] if changes is None else [with_changes(cue, changes)]
        moved = [each.model_copy(update={"time": max(each.time, self._run.time + self.dt)}) for each in moved]

        def edited(events: Sequence[Event]) -> list[Event]:
            place = events.index(cue)
            return [*events[:place], *moved, *events[place + 1 :]]

        moment = self._moment
        pending = sorted(edited(moment.script.pending), key=lambda event: due_step(event, self.dt))
        next_opening = moment.next_opening.model_copy(update={"events": tuple(edited(moment.next_opening.events))})
        self._moment = replace(moment, script=moment.script.with_pending(pending), next_opening=next_opening)

    def drop_event(self, error: EventError) -> None:
        """One that cannot begin is deleted for good. One that is easing stops where it is."""
        if error.held:
            self.set(error.held)
        for index in [index for index, cue in enumerate(self.cues) if cue is error.event]:
            self.edit_cue(index, None)

    def _begin(self, opening: Scene) -> None:
        super()._begin(opening)
        self.fork, self._camera_moves = Fork(0.0), CameraMoves().then(0.0, opening)
        self._snapshots, self._interval, self._furthest = (), max(round(FIRST_INTERVAL / self.dt), 1), 0
        self._remember()

    def _change_live(self, moment: Moment, **change: Any) -> None:
        super()._change_live(moment, **change)
        self._branch()

    def _branch(self) -> None:
        run, script = self._run, self._moment.script
        self.fork = Fork(run.time) if run.steps < self._furthest else self.fork
        kept = (event for event in script.pending if not isinstance(event, LiveChange) or _lets_go(event))
        self._moment, self._furthest = replace(self._moment, script=script.with_pending(kept)), run.steps
        self._snapshots = tuple(each for each in self._snapshots if each.runs[0].steps <= run.steps)

    def _remember(self) -> None:
        # A plan is soon made again, and holds the world's tables.
        self._snapshots += (replace(self._moment, runs=tuple(replace(run, plan=None) for run in self._moment.runs)),)
        while len(self._snapshots) > 1 and (len(self._snapshots) > MOST_SNAPSHOTS or self._bytes_kept > MOST_BYTES):
            self._snapshots, self._interval = self._snapshots[::2], 2 * self._interval

    @property
    def _bytes_kept(self) -> int:
        return sum(_memory_of(self._snapshots).values())

    def _restore(self, snapshot: Moment) -> None:
        """The view stays as the user has it, but for what the scene's own events have done to it."""
        moment, (first, *others), history = self._moment, snapshot.runs, snapshot.script.history
        scene = with_view(first.scene, moment.opening)
        for event in history:
            if not isinstance(event, LiveChange) and only_view(event.set):
                scene = with_changes(scene, only_view(event.set))
        scene = with_changes(scene, only_view(values_at(snapshot.easings, first.steps)))
        script = snapshot.script.with_pending([*moment.script.history, *moment.script.pending][len(history) :])
        next_opening = with_view(snapshot.next_opening, moment.opening)
        next_opening = next_opening.model_copy(update={"events": moment.next_opening.events})
        runs = (replace(first, scene=scene), *others)
        self._moment = with_due_events(Moment(runs, script, moment.opening, next_opening, snapshot.easings))


def _lets_go(event: Event) -> bool:
    """Whether it is the release of a key. That outlasts a new future, or a key held in the past would stay down."""
    releases = [declared_at(Scene, key).hints.held and not value for key, value in event.set.items()]
    return isinstance(event, LiveChange) and bool(releases) and all(releases)


def _memory_of(moments: tuple[Moment, ...]) -> dict[int, int]:
    runs = [run for each in moments for run in each.runs]
    return {id(each): each.nbytes for run in runs for each in (run.population, *run.past)}
