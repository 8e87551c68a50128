"""Validating a scene's events before it runs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import change_scope
from flock3d.scene.events.easing import Easing, start_event, values_at, without_overridden
from flock3d.scene.events.schedule import due_step, in_firing_order
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene

START_ONLY_KEYS = (["seed"], ["dt"], ["start", "positions"], ["start", "velocities"])  # each split at its dots


def check_changeable(changes: Changes) -> None:
    """Refuse any dotted key that cannot be changed during a run."""
    for key in changes:
        if change_scope(Scene, key) == "never":
            raise Flock3DError(f"the {key.split('.')[0]} cannot be changed during a run; set that in the scene")


def dry_run_events(scene: Scene, events: Iterable[Event]) -> Iterator[tuple[Event, Flock3DError | None]]:
    """Apply the events to the settings alone, and yield each with its error or None. One that fails is skipped."""
    easings: tuple[Easing, ...] = ()
    dt = scene.dt  # an event that sets dt does not change it for this run
    for event in events:
        step = due_step(event, scene.shot, dt)
        if easings:
            with suppress(Flock3DError):  # an easing that reaches an invalid value is reported by the step
                scene = with_changes(scene, values_at(easings, step))
            easings = tuple(easing for easing in easings if step < easing.steps.stop)
        try:
            check_changeable(flatten(event.set))
            scene, started = start_event(event, scene, step, dt, effective_values={})
        except Flock3DError as error:
            yield event, error
        else:
            easings = without_overridden(easings, event.set) + started
            yield event, None


def check_events(scene: Scene) -> None:
    for index, event in enumerate(scene.events):
        try:
            scene.shot.time_of(event)
        except Flock3DError as refusal:
            raise Flock3DError(f"events.{index}: {refusal}") from None
    for event, error in dry_run_events(scene, in_firing_order(scene)):
        if error:
            raise Flock3DError(f"the event at {event.when}: {error}")


def check_handwritten_events(scene: Scene) -> None:
    """Refuse an event that sets a key which is read only at the start, since it would silently do nothing.

    A saved take is exempt: it may have recorded such a change, which was meant for the next restart.
    """
    for event in scene.events:
        for key in flatten(event.set):
            if key.split(".")[:2] in START_ONLY_KEYS:
                raise Flock3DError(
                    f"the event at {event.when} sets {key}, which is read only at the start; set it in the scene"
                )
