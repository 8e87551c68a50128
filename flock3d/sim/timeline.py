"""A simulation that can rewind to any step that it has reached.

Rewinding restores a snapshot and replays the events since, so the changes that were made live happen again. A new
change in the past starts a branch: it drops the later live changes, but keeps the scene's own events, the cues.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from flock3d.core.errors import EventError
from flock3d.core.lookup import get_setting
from flock3d.scene.events.easing import values_at
from flock3d.scene.events.schedule import due_step, view_changes
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings.event import Event
from flock3d.scene.settings.scene import Scene, with_view
from flock3d.sim.camera_moves import CameraMoves, moves_the_camera
from flock3d.sim.event_queue import LiveChange
from flock3d.sim.scripting import SimulationState, fire_due_events
from flock3d.sim.simulation import Simulation

INITIAL_INTERVAL = 0.5  # s between snapshots; it doubles whenever they outgrow these limits
MAX_SNAPSHOTS = 400
MAX_BYTES = 150e6


@dataclass(frozen=True, eq=False)
class Fork:
    """The latest branch point. Compared by identity: with a new one, whatever was cached for later times is stale."""

    time: float  # s


class Timeline(Simulation):
    length = math.inf  # s; unlike recorded tracks, it never ends
    fork: Fork
    _snapshots: tuple[SimulationState, ...]
    _interval: int  # steps between snapshots
    _last_step: int  # that this branch has reached
    _camera_moves: CameraMoves

    @property
    def dt(self) -> float:
        return self._run.dt

    @property
    def end(self) -> float:
        """The latest time that this branch has reached, s."""
        return self._last_step * self.dt

    @property
    def cues(self) -> tuple[Event, ...]:
        """The scene's own events that are still pending."""
        return tuple(event for event in self._state.events.pending if not isinstance(event, LiveChange))

    @property
    def all_cues(self) -> tuple[Event, ...]:
        return self._state.reset_scene.events

    @property
    def memory(self) -> dict[int, int]:
        """The bytes of each population that it holds, by `id`, since copies of a timeline share them."""
        return _memory_of((*self._snapshots, self._state))

    def set(self, key: str | Changes, value: Any = None) -> None:
        super().set(key, value)
        if any(map(moves_the_camera, flatten(key) if isinstance(key, Mapping) else [key])):
            self._camera_moves = self._camera_moves.with_pose(self._run.time, self.scene)

    def take(self, with_camera_moves: bool) -> Scene:
        """The scene that replays this run. With its moves, the camera starts where it did."""
        take = self._take()
        if not with_camera_moves:
            return take
        moves = self._camera_moves
        return with_changes(take, moves.first_pose).model_copy(update={"events": (*take.events, *moves.events)})

    def reset(self) -> None:
        scene = self._state.reset_scene
        for release in filter(_is_key_release, self._state.events.pending):
            scene = with_changes(scene, release.set)
        self._start(scene)

    def step(self, count: int = 1) -> None:
        end = self._run.steps + count
        while self._run.steps < end:
            next_snapshot = self._snapshots[-1].runs[0].steps + self._interval
            try:
                super().step(max(min(end, next_snapshot) - self._run.steps, 1))
            finally:  # the steps before an error count
                self._last_step = max(self._last_step, self._run.steps)
            if self._run.steps >= next_snapshot:
                self._add_snapshot()

    def seek(self, time: float) -> None:
        """Go to the step nearest to a time, but not past `end`."""
        target = min(max(round(time / self.dt), 0), self._last_step)
        snapshot = next(each for each in reversed(self._snapshots) if each.runs[0].steps <= target)
        if not snapshot.runs[0].steps <= self._run.steps <= target:
            self._restore(snapshot)
        self.step(target - self._run.steps)

    def step_back(self) -> None:
        self.seek(self._run.time - self.dt)

    def add_cue(self, changes: Changes, over: float) -> None:
        """Make a change now, as one of the scene's own events, so that it fires again after a reset."""
        cue = Event(time=round(self._run.time, 6), set=flatten(changes), over=over)
        self._branch()
        self._state = fire_due_events(self._with_cues([cue, *self._state.events.pending], [*self.all_cues, cue]))

    def edit_cue(self, index: int, changes: Changes | None) -> None:
        """Change one of `cues`, which stays pending, or with None delete it. The edit survives a reset."""
        if index >= len(self.cues):
            return
        cue = self.cues[index]
        self._branch()
        replacement = [] if changes is None else [self._still_to_come(with_changes(cue, changes))]

        def edited(events: Sequence[Event]) -> list[Event]:
            place = events.index(cue)
            return [*events[:place], *replacement, *events[place + 1 :]]

        pending = sorted(
            edited(self._state.events.pending), key=lambda event: due_step(event, self.scene.shot, self.dt)
        )
        self._state = self._with_cues(pending, edited(self.all_cues))

    def drop_event(self, error: EventError) -> None:
        """Delete the event that could not begin, or stop the easing that could not go on."""
        if error.held:
            self.set(error.held)
        for index in [index for index, cue in enumerate(self.cues) if cue is error.event]:
            self.edit_cue(index, None)

    def _still_to_come(self, cue: Event) -> Event:
        soonest = self._run.time + self.dt
        if cue.frame is None:
            return cue.model_copy(update={"time": max(cue.time or 0, soonest)})
        return cue.model_copy(update={"frame": max(cue.frame, self.scene.shot.first_frame_from(soonest))})

    def _with_cues(self, pending: list[Event], all_cues: list[Event]) -> SimulationState:
        state = self._state
        reset_scene = state.reset_scene.model_copy(update={"events": tuple(all_cues)})
        return replace(state, events=state.events.with_pending(pending), reset_scene=reset_scene)

    def _start(self, scene: Scene) -> None:
        super()._start(scene)
        self.fork = Fork(0.0)
        self._camera_moves = CameraMoves().with_pose(0.0, scene)
        self._snapshots = ()
        self._interval = max(round(INITIAL_INTERVAL / self.dt), 1)
        self._last_step = 0
        self._add_snapshot()

    def _commit_change(self, state: SimulationState, change: LiveChange) -> None:
        super()._commit_change(state, change)
        self._branch()

    def _branch(self) -> None:
        """Forget the future: its snapshots and its live changes."""
        run = self._run
        if run.steps < self._last_step:
            self.fork = Fork(run.time)
        events = self._state.events
        kept = (event for event in events.pending if not isinstance(event, LiveChange) or _is_key_release(event))
        self._state = replace(self._state, events=events.with_pending(kept))
        self._last_step = run.steps
        self._snapshots = tuple(each for each in self._snapshots if each.runs[0].steps <= run.steps)

    def _add_snapshot(self) -> None:
        # A plan holds the world's tables, and is quick to make again.
        runs = tuple(replace(run, plan=None) for run in self._state.runs)
        self._snapshots += (replace(self._state, runs=runs),)
        while len(self._snapshots) > 1 and self._is_over_limits():
            self._snapshots = self._snapshots[::2]
            self._interval *= 2

    def _is_over_limits(self) -> bool:
        return len(self._snapshots) > MAX_SNAPSHOTS or sum(_memory_of(self._snapshots).values()) > MAX_BYTES

    def _restore(self, snapshot: SimulationState) -> None:
        """The view settings stay as the user has them now, but for what the scene's own events had set by then."""
        current = self._state
        first = snapshot.runs[0]
        history = snapshot.events.history
        scene = with_view(first.scene, current.initial_scene)
        for event in history:
            if not isinstance(event, LiveChange) and view_changes(event.set):
                scene = with_changes(scene, view_changes(event.set))
        scene = with_changes(scene, view_changes(values_at(snapshot.easings, first.steps)))
        pending = [*current.events.history, *current.events.pending][len(history) :]
        reset_scene = with_view(snapshot.reset_scene, current.initial_scene)
        restored = replace(
            snapshot.with_first_scene(scene),
            events=snapshot.events.with_pending(pending),
            initial_scene=current.initial_scene,
            reset_scene=reset_scene.model_copy(update={"events": self.all_cues}),
        )
        self._state = fire_due_events(restored)


def _is_key_release(event: Event) -> bool:
    """A release survives a branch, or a key that was held in the past would stay down."""
    releases = [get_setting(Scene, key).meta.is_held and not value for key, value in event.set.items()]
    return isinstance(event, LiveChange) and bool(releases) and all(releases)


def _memory_of(states: tuple[SimulationState, ...]) -> dict[int, int]:
    runs = [run for each in states for run in each.runs]
    return {id(each): each.nbytes for run in runs for each in (run.population, *run.past)}
