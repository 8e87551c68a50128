"""When scripted changes are due, and which of them can be made."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from flock3d.core.declarations import change_of, find_setting
from flock3d.core.errors import Flock3DError
from flock3d.scene.events.easing import Easing, begun, overruled, values_at
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene

READ_ONCE = (["seed"], ["dt"], ["start", "positions"], ["start", "velocities"])


def due_step(event: Event, dt: float) -> int:
    return round(event.time / dt)


def in_firing_order(scene: Scene) -> tuple[Event, ...]:
    """By step, and within a step in file order."""
    return tuple(sorted(scene.events, key=lambda event: due_step(event, scene.dt)))


def only_view(changes: Changes) -> dict[str, Any]:
    return {key: value for key, value in flatten(changes).items() if change_of(Scene, key) == "view"}


def is_command(key: str) -> bool:
    declared = find_setting(Scene, key)
    return bool(declared and declared.hints.is_command)


def commands_in(scene: Scene) -> list[str]:
    """The keys of those that are waiting for the next step."""
    tables = flatten({"predators": dict(scene.predators), "species": scene.species})
    return [key for key, value in tables.items() if value is True and is_command(key)]


def check_live(changes: Changes) -> None:
    for key in changes:
        if change_of(Scene, key) == "never":
            raise Flock3DError(f"the {key.split('.')[0]} cannot be changed during a run; they belong in the scene")


def refusals(scene: Scene, events: Iterable[Event]) -> Iterator[tuple[Event, Flock3DError | None]]:
    """Rehearse the events in turn, yielding each with the reason why it would be refused, if it would."""
    easings: tuple[Easing, ...] = ()
    dt = scene.dt
    for event in events:
        step = due_step(event, dt)
        if easings:
            with suppress(Flock3DError):  # it is the step that reports an easing that does not fit
                scene = with_changes(scene, values_at(easings, step))
            easings = tuple(each for each in easings if step < each.steps.stop)
        try:
            check_live(flatten(event.set))
            scene, begins = begun(event, scene, step, dt, implied={})
        except Flock3DError as error:
            yield event, error
        else:
            easings = overruled(easings, event.set) + begins
            yield event, None


def check_written_events(scene: Scene) -> None:
    """A take may hold such an event, from a change that was meant for the next reset. Nobody would write one."""
    for event in scene.events:
        for key in flatten(event.set):
            if key.split(".")[:2] in READ_ONCE:
                raise Flock3DError(
                    f"the event at {event.time:g} s sets {key}, which is read only at the start; set it in the scene"
                )


def check_events(scene: Scene) -> None:
    for event, error in refusals(scene, in_firing_order(scene)):
        if error:
            raise Flock3DError(f"the event at {event.time:g} s: {error}")
