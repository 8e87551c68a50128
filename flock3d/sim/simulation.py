"""A simulation: its runs, its script of events, and the calls that step and change it."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from flock3d.core.errors import EventError, Flock3DError
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.effects import unmeasured_species
from flock3d.scene.events.easing import Easing, begun, overruled, values_at
from flock3d.scene.events.schedule import check_live, due_step, in_firing_order, is_command, only_view, refusals
from flock3d.scene.files.storage import save_scene
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Event, Scene
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.world.sun import sun_of
from flock3d.sim import comparison
from flock3d.sim.engines import gpu_errors
from flock3d.sim.event_queue import LiveChange, Script
from flock3d.sim.frame import Frame, frame_of, viewed_as
from flock3d.sim.scene_warnings import advice_on, misplaced_start
from flock3d.sim.state import RunState, evolved
from flock3d.sim.step import prepared

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Moment:
    """All of a simulation. It is replaced in one go, so a step or a change happens whole or not at all."""

    runs: comparison.Runs
    script: Script
    opening: Scene  # the scene that this run began with
    next_opening: Scene  # the same with the live changes, for the next reset
    easings: tuple[Easing, ...] = ()  # those under way


class Simulation:
    """A flock in flight. In one release, the same scene and changes give the same bits."""

    _moment: Moment
    _frame_type: ClassVar[type[Frame]] = Frame

    def __init__(self, scene: Scene, positions: ArrayLike | None = None, velocities: ArrayLike | None = None) -> None:
        """`positions` (m) and `velocities` (m/s), each (N, 3), place the birds and set their count."""
        if not isinstance(scene, Scene):
            raise Flock3DError(f"Simulation needs a scene, not {scene!r}; get one from flock3d.load_scene")
        if scene.tracks.file:
            raise Flock3DError(
                "this scene plays recorded tracks, which cannot be simulated; use view, render or analyze"
            )
        self._shown: tuple[comparison.Runs, Frame] | None = None
        self._begin(_with_start(scene, positions=positions, velocities=velocities))
        for advice in filter(None, (misplaced_start(self._run), unmeasured_species(scene))):
            log.warning(advice)

    def __repr__(self) -> str:
        return repr(self.frame).replace("Frame", "Simulation", 1)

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
        runs = self._moment.runs
        if self._shown is None or self._shown[0] is not runs:
            self._shown = (runs, frame_of(*runs, frame_type=self._frame_type))
        return self._shown[1]

    @gpu_errors()
    def step(self, count: int = 1) -> None:
        """Advance by `count` steps of `dt`. If one cannot be taken, it raises and stays at the last whole step."""
        if not isinstance(count, int | np.integer) or count < 0:
            raise Flock3DError(f"cannot take {count!r} steps: use a whole number, 0 or more")
        for _ in range(count):
            self._shown = None
            if not self._run.is_sorted:  # letting go of the unsorted birds first spares a third copy of them
                self._moment = replace(self._moment, runs=(prepared(self._run), *self._moment.runs[1:]))
            self._moment = with_due_events(_eased(evolved(self._moment, runs=comparison.advance(self._moment.runs))))

    @gpu_errors()
    def set(self, key: str | Changes, value: Any = None) -> None:
        """Change one setting by dotted key, or a mapping of them. A refused change alters nothing."""
        changes = flatten(key if isinstance(key, Mapping) else {str(key): value})
        check_live(changes)
        before, scene, view = self._moment, with_changes(self.scene, changes), only_view(changes)
        of_flight = {name: new for name, new in changes.items() if name not in view}
        moment = replace(
            before,
            opening=with_changes(before.opening, view),
            next_opening=_carry_over(changes, before.next_opening, scene),
            easings=overruled(before.easings, changes),
        )
        if of_flight:
            self._change_live(replace(moment, runs=_reconfigured(moment.runs, scene)), set=of_flight)
            return
        self._moment = replace(moment, runs=(replace(self._run, scene=scene), *moment.runs[1:]))
        if self._shown and self._shown[0] is before.runs:  # the same birds, which need not be uploaded again
            self._shown = (self._moment.runs, viewed_as(self._shown[1], scene))

    @gpu_errors()
    def set_state(self, species: str = FLOCK, **arrays: ArrayLike) -> None:
        """Set `positions`, `velocities` or what a rule remembers, with a row for each bird of a species in id order."""
        runs = comparison.with_state(self._moment.runs, str(species), arrays)
        given = {name: plain(np.asarray(values, float)) for name, values in arrays.items()}
        self._change_live(replace(self._moment, runs=runs), state={species: given})

    def reset(self) -> None:
        """Go back to time 0. Changes made with `set` are kept; scripted events are undone and will fire again."""
        self._begin(self._moment.next_opening)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a scene file that replays this run: how it began, and each change since as an event."""
        save_scene(self._take, path)

    @property
    def _take(self) -> Scene:
        opening, script = self._moment.opening, self._moment.script
        events = (*script.history, *script.pending)
        for event, refusal in refusals(opening, events):
            if refusal:
                raise Flock3DError(f"the event at {event.time:g} s could not apply in what would be saved: {refusal}")
        return opening.model_copy(update={"events": events})

    @property
    def _run(self) -> RunState:
        return self._moment.runs[0]

    def _begin(self, opening: Scene) -> None:
        runs = comparison.start(opening)
        for advice in advice_on(runs[0]):
            log.warning(advice)
        self._moment = with_due_events(Moment(runs, Script(in_firing_order(opening)), opening, opening))

    def _change_live(self, moment: Moment, **change: Any) -> None:
        self._moment = replace(moment, script=moment.script.after(LiveChange(time=self._run.time, **change)))


def with_due_events(moment: Moment) -> Moment:
    while True:
        event, run = moment.script.upcoming, moment.runs[0]
        if event is None or due_step(event, run.dt) > run.steps:
            return moment
        moment = _after_event(replace(moment, script=moment.script.fired()), event)
        if isinstance(event, LiveChange):
            moment = replace(moment, next_opening=_carry_over(event.set, moment.next_opening, moment.runs[0].scene))


def _after_event(moment: Moment, event: Event) -> Moment:
    runs, first = moment.runs, moment.runs[0]
    try:
        scene, easings = begun(event, first.scene, first.steps, first.dt, implied(first.scene) if event.over else {})
        runs = _reconfigured(runs, scene) if event.set else runs
        for species, given in (event.state or {}).items():
            runs = comparison.with_state(runs, species, given)
    except Flock3DError as error:
        raise EventError(f"the event at {event.time:g} s cannot apply: {error}", event=event) from error
    return replace(moment, runs=runs, easings=overruled(moment.easings, event.set) + easings)


def implied(scene: Scene) -> Changes:
    camera = Camera.of_scene(scene, 16 / 9)
    return {"camera.target": plain(camera.target), "camera.distance": camera.distance, "look.sun": plain(sun_of(scene))}


def _eased(moment: Moment) -> Moment:
    """With each easing a step further on."""
    if not moment.easings:
        return moment
    first, runs = moment.runs[0], moment.runs
    values = values_at(moment.easings, first.steps)
    try:
        scene = with_changes(first.scene, values)
        is_view = only_view(values).keys() == values.keys()
        runs = (replace(first, scene=scene), *runs[1:]) if is_view else comparison.reconfigure(runs, scene)
    except Flock3DError as error:
        held = values_at(_at_odds(moment.easings, first.scene, first.steps), first.steps - 1)
        message = f"the event that eases {', '.join(held)} cannot go on at {first.time:.2f} s: {error}"
        raise EventError(message, held=held) from error
    return replace(moment, runs=runs, easings=tuple(each for each in moment.easings if first.steps < each.steps.stop))


def _at_odds(easings: tuple[Easing, ...], scene: Scene, step: int) -> tuple[Easing, ...]:
    """Those whose value does not fit the scene; or all, if it is only together that they do not."""

    def fits(easing: Easing) -> bool:
        try:
            with_changes(scene, values_at([easing], step))
        except Flock3DError:
            return False
        return True

    return tuple(each for each in easings if not fits(each)) or easings


def _reconfigured(runs: comparison.Runs, scene: Scene) -> comparison.Runs:
    changed = comparison.reconfigure(runs, scene)
    for advice in advice_on(changed[0]):
        if advice not in advice_on(runs[0]):
            log.warning(advice)
    return changed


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


def _carry_over(changes: Changes, opening: Scene, current: Scene) -> Scene:
    """The opening scene with a live change. One that rests on a scripted event brings its whole table along."""
    changes = {key: value for key, value in flatten(changes).items() if not is_command(key)}
    try:
        return with_changes(opening, changes)
    except Flock3DError:
        tables = {name.split(".")[0] for name in changes}
        return opening.model_copy(update={table: getattr(current, table) for table in tables})
