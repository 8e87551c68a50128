"""A simulation's whole state, and what its events and easings do to that between steps."""

from dataclasses import dataclass, replace

from flock3d.core.errors import EventError, Flock3DError
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.events.easing import Easing, start_event, values_at, without_overridden
from flock3d.scene.events.schedule import due_step, is_command, view_changes
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings.event import Event
from flock3d.scene.settings.scene import Scene
from flock3d.scene.world.sun import sun_angles
from flock3d.sim.comparison import Runs, reconfigure_runs, runs_with_state
from flock3d.sim.event_queue import EventQueue, LiveChange
from flock3d.sim.scene_warnings import log_warnings

MAX_STEPS_AT_ONCE = 2**30  # any bound will do that fits a kernel's integer, as a count from Python may not


@dataclass(frozen=True, eq=False)
class SimulationState:
    """Replaced in one assignment, so a step or a change happens whole or not at all."""

    runs: Runs
    events: EventQueue
    initial_scene: Scene  # that this run began with
    reset_scene: Scene  # the same with the live changes, which a reset begins with
    easings: tuple[Easing, ...] = ()  # those under way

    def with_first_scene(self, scene: Scene) -> "SimulationState":
        """For a change to the view settings alone, which needs no reconfiguring."""
        return replace(self, runs=(replace(self.runs[0], scene=scene), *self.runs[1:]))


def steps_until_change(state: SimulationState, end: int) -> int:
    """How many steps can be taken at once, before the step `end` and before an event or an easing needs Python."""
    if state.easings:
        return 1
    run, event = state.runs[0], state.events.next_event
    if event:  # the step that leads to it is taken alone, since the two fail together
        end = min(end, due_step(event, run.scene.shot, run.dt) - 1)
    return min(max(end - run.steps, 1), MAX_STEPS_AT_ONCE)


def fire_due_events(state: SimulationState) -> SimulationState:
    while True:
        event = state.events.next_event
        run = state.runs[0]
        if event is None or due_step(event, run.scene.shot, run.dt) > run.steps:
            return state
        state = _apply_event(replace(state, events=state.events.after_firing()), event)
        if isinstance(event, LiveChange):
            state = replace(state, reset_scene=carry_over(event.set, state.reset_scene, state.runs[0].scene))


def _apply_event(state: SimulationState, event: Event) -> SimulationState:
    runs = state.runs
    first = runs[0]
    try:
        defaults = derived_settings(first.scene) if event.over else {}
        scene, easings = start_event(event, first.scene, first.steps, first.dt, defaults)
        if event.set:
            runs = reconfigure_with_warnings(runs, scene)
        for species, given in (event.state or {}).items():
            runs = runs_with_state(runs, species, given)
    except Flock3DError as error:
        raise EventError(f"the event at {event.when} cannot apply: {error}", event=event) from error
    return replace(state, runs=runs, easings=without_overridden(state.easings, event.set) + easings)


def derived_settings(scene: Scene) -> Changes:
    """The values in effect for the keys that may be unset, which is where an easing of them starts."""
    camera = Camera.of_scene(scene, 16 / 9)
    return {
        "camera.target": plain(camera.target),
        "camera.distance": camera.distance,
        "camera.starts_at": scene.camera_starts_at,
        "look.sun": plain(sun_angles(scene)),
    }


def advance_easings(state: SimulationState) -> SimulationState:
    if not state.easings:
        return state
    first = state.runs[0]
    values = values_at(state.easings, first.steps)
    try:
        scene = with_changes(first.scene, values)
        if view_changes(values).keys() == values.keys():
            eased = state.with_first_scene(scene)
        else:
            eased = replace(state, runs=reconfigure_runs(state.runs, scene))
    except Flock3DError as error:
        held = values_at(_conflicting(state.easings, first.scene, first.steps), first.steps - 1)
        message = f"the event that eases {', '.join(held)} cannot go on at {first.time:.2f} s: {error}"
        raise EventError(message, held=held) from error
    return replace(eased, easings=tuple(each for each in state.easings if first.steps < each.steps.stop))


def _conflicting(easings: tuple[Easing, ...], scene: Scene, step: int) -> tuple[Easing, ...]:
    """The easings whose value the scene refuses; or all, if it refuses only their combination."""

    def is_allowed(easing: Easing) -> bool:
        try:
            with_changes(scene, values_at([easing], step))
        except Flock3DError:
            return False
        return True

    return tuple(each for each in easings if not is_allowed(each)) or easings


def reconfigure_with_warnings(runs: Runs, scene: Scene) -> Runs:
    changed = reconfigure_runs(runs, scene)
    log_warnings(changed[0], before=runs[0])
    return changed


def carry_over(changes: Changes, reset_scene: Scene, current: Scene) -> Scene:
    """Add a live change to the scene of the next reset.

    A change may be valid only after a scripted event, such as one to a tree that the event added. Its whole table is
    then copied from the current scene.
    """
    changes = {key: value for key, value in flatten(changes).items() if not is_command(key)}
    try:
        return with_changes(reset_scene, changes)
    except Flock3DError:
        tables = {name.split(".")[0] for name in changes}
        return reset_scene.model_copy(update={table: getattr(current, table) for table in tables})
