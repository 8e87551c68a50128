"""When scripted changes are due, and which of them can be made."""

from collections.abc import Iterable, Iterator
from typing import Any

from flock3d.declare import change_of, find_setting
from flock3d.errors import Flock3DError
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene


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
    for event in events:
        try:
            check_live(flatten(event.set))
            scene = with_changes(scene, event.set)
        except Flock3DError as error:
            yield event, error
        else:
            yield event, None


def check_events(scene: Scene) -> None:
    for event, error in refusals(scene, in_firing_order(scene)):
        if error:
            raise Flock3DError(f"the event at {event.time:g} s: {error}")
