"""A simulation, and the calls that step it, change it and save it."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import FilePath
from flock3d.scene.events.checks import check_changeable, dry_run_events
from flock3d.scene.events.easing import without_overridden
from flock3d.scene.events.schedule import in_firing_order, is_command, view_changes
from flock3d.scene.files.storage import save_scene
from flock3d.scene.hidden import check_ids, id_limit
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings.scene import Scene
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.usage import missing_species_warning
from flock3d.sim.advance import prepare
from flock3d.sim.comparison import Runs, advance_runs, runs_with_state, start_runs
from flock3d.sim.engines import engine_errors
from flock3d.sim.event_queue import EventQueue, LiveChange
from flock3d.sim.frame import Frame, frame_of, with_view_of
from flock3d.sim.marks.preflight import check_marks
from flock3d.sim.scene_warnings import log_warnings, misplaced_start
from flock3d.sim.scripting import (
    SimulationState,
    advance_easings,
    carry_over,
    fire_due_events,
    reconfigure_with_warnings,
    steps_until_change,
)
from flock3d.sim.state import RunState, evolve

log = logging.getLogger(__name__)


class Simulation:
    """A flock in flight. In one release, the same scene and changes give the same bits."""

    _state: SimulationState
    _recording: Callable[[Frame], Frame] | None = None  # gives a frame's second side, once `compare` has played tracks
    _frame_type: ClassVar[type[Frame]] = Frame

    @engine_errors()
    def __init__(self, scene: Scene, positions: ArrayLike | None = None, velocities: ArrayLike | None = None) -> None:
        """`positions` (m) and `velocities` (m/s), each (N, 3), place the birds and set their count."""
        if not isinstance(scene, Scene):
            raise Flock3DError(f"Simulation needs a scene, not {scene!r}; get one from flock3d.load_scene")
        if scene.tracks.file:
            raise Flock3DError(
                "this scene plays recorded tracks, which cannot be simulated; use view, render or analyze"
            )
        self._cached_frame: tuple[Runs, Frame] | None = None
        self._start(_with_start(scene, positions=positions, velocities=velocities))
        for warning in filter(None, (misplaced_start(self._run), missing_species_warning(scene))):
            log.warning(warning)

    def __repr__(self) -> str:
        return f"<Simulation {self.frame.summary}>"

    def __copy__(self) -> Self:
        """An independent branch of this run, which steps to the same bits."""
        branch = object.__new__(type(self))
        vars(branch).update(vars(self))
        return branch

    @property
    def scene(self) -> Scene:
        """The current settings."""
        return self._run.scene

    @property
    def frame(self) -> Frame:
        """A snapshot of this moment, which later steps do not change."""
        runs = self._state.runs
        if self._cached_frame is None or self._cached_frame[0] is not runs:
            frame = frame_of(*runs, frame_type=self._frame_type)
            if self._recording and frame.scene.compare.plays_tracks:
                frame = replace(frame, second=self._recording(frame))
            self._cached_frame = (runs, frame)
        return self._cached_frame[1]

    @engine_errors()
    def step(self, count: int = 1) -> None:
        """Advance by `count` steps of `dt`. If one cannot be taken, this raises and stays at the last whole step."""
        if not isinstance(count, int | np.integer) or count < 0:
            raise Flock3DError(f"cannot take {count!r} steps: use a whole number, 0 or more")
        end = self._run.steps + int(count)
        if count and not self._run.steps:  # not on opening, so that a window can show the mark that it refuses
            check_marks(self._run, self._state.events.pending)
        while self._run.steps < end:
            self._cached_frame = None
            if self._run.needs_sort:  # releasing the unsorted table first avoids holding three at once
                self._state = replace(self._state, runs=(prepare(self._run), *self._state.runs[1:]))
            runs = advance_runs(self._state.runs, steps_until_change(self._state, end))
            self._state = fire_due_events(advance_easings(evolve(self._state, runs=runs)))

    @engine_errors()
    def set(self, key: str | Changes, value: Any = None) -> None:
        """Change one setting by dotted key, or a mapping of them. A refused change alters nothing."""
        changes = flatten(key if isinstance(key, Mapping) else {str(key): value})
        check_changeable(changes)
        before = self._state
        scene = with_changes(self.scene, changes)
        self._check_newly_hidden(scene, changes)
        self._prepare_recording(scene)
        for_view = view_changes(changes)
        flight_changes = {name: new for name, new in changes.items() if name not in for_view}
        is_as_reset = before.reset_scene is self.scene and not any(map(is_command, changes))
        state = evolve(
            before,
            initial_scene=with_changes(before.initial_scene, for_view) if for_view else before.initial_scene,
            reset_scene=scene if is_as_reset else carry_over(changes, before.reset_scene, scene),
            easings=without_overridden(before.easings, changes),
        )
        if flight_changes:
            state = replace(state, runs=reconfigure_with_warnings(state.runs, scene))
            self._commit_change(state, LiveChange(time=self._run.time, set=flight_changes))
            return
        self._state = state.with_first_scene(scene)
        if self._cached_frame and self._cached_frame[0] is before.runs:  # the same birds need no second upload
            self._cached_frame = (self._state.runs, with_view_of(self._cached_frame[1], scene))

    @engine_errors()
    def set_state(self, species: str = FLOCK, **arrays: ArrayLike) -> None:
        """Set `positions`, `velocities` or a rule's state, with a row for each bird of a species in id order."""
        runs = runs_with_state(self._state.runs, str(species), arrays)
        given = {name: plain(np.asarray(values, float)) for name, values in arrays.items()}
        self._commit_change(replace(self._state, runs=runs), LiveChange(time=self._run.time, state={species: given}))

    def reset(self) -> None:
        """Go back to time 0. Changes made with `set` are kept; scripted events are undone and will fire again."""
        self._start(self._state.reset_scene)

    def save(self, path: FilePath) -> None:
        """Write a scene file that replays this run: how it began, and each change since as an event."""
        save_scene(self._take(), path)

    def _check_newly_hidden(self, scene: Scene, changes: Changes) -> None:
        ids = set(scene.look.hidden) - set(self.scene.look.hidden)
        if ids:
            events = (*self._state.events.history, *self._state.events.pending)
            check_ids(ids, id_limit(self._state.initial_scene, [*(event.set for event in events), changes]))

    def _take(self) -> Scene:
        state = self._state
        events = (*state.events.history, *state.events.pending)
        for event, refusal in dry_run_events(state.initial_scene, events):
            if refusal:
                raise Flock3DError(f"the event at {event.when} could not apply in what would be saved: {refusal}")
        return state.initial_scene.model_copy(update={"events": events})

    @property
    def _run(self) -> RunState:
        return self._state.runs[0]

    def _start(self, scene: Scene) -> None:
        self._prepare_recording(scene)
        runs = start_runs(scene)
        log_warnings(runs[0])
        self._state = fire_due_events(SimulationState(runs, EventQueue(in_firing_order(scene)), scene, scene))

    def _prepare_recording(self, scene: Scene) -> None:
        """Read the tracks that `compare` plays, now or after an event, so that no frame has to."""
        if self._recording or not scene.compare.tracks.file:
            return
        if scene.compare.enabled or any(flatten(event.set).get("compare.enabled") for event in scene.events):
            self._recording = self._open_recording(scene)

    def _open_recording(self, scene: Scene) -> Callable[[Frame], Frame]:
        """Tracks are read on a higher floor, whose subclasses override this."""
        raise Flock3DError(
            "only the window, and render without --loop, can play compare.tracks beside the flock; "
            "leave out --compare, or set compare.enabled = false"
        )

    def _commit_change(self, state: SimulationState, change: LiveChange) -> None:
        self._state = replace(state, events=state.events.with_live_change(change))


def runs_of(sim: Simulation) -> Runs:
    """For the rest of flock3d. As an attribute it would be part of the public class."""
    return sim._state.runs


def scene_so_far(sim: Simulation) -> Scene:
    """The scene that the run began with, and as its events those that have fired."""
    return sim._state.initial_scene.model_copy(update={"events": tuple(sim._state.events.history)})


def _with_start(scene: Scene, **arrays: ArrayLike | None) -> Scene:
    changes: dict[str, Any] = {}
    for name, given in arrays.items():
        if given is None:
            continue
        if scene.text.file:
            raise Flock3DError(f"the letters of a text start on their page, so this scene takes no {name}")
        try:
            rows = np.asarray(given, float)
        except (TypeError, ValueError, OverflowError):
            raise Flock3DError(f"{name} must be numbers with the shape (N, 3)") from None
        if rows.shape[1:] != (3,) and rows.shape != (0,):
            raise Flock3DError(f"{name} must have the shape (N, 3), not {rows.shape}")
        if changes.setdefault("flock.count", len(rows)) != len(rows):
            raise Flock3DError(f"there are {changes['flock.count']} positions but {len(rows)} velocities")
        changes[f"start.{name}"] = rows
    return with_changes(scene, changes)
