"""When events are due, and how their changes take effect."""

from typing import Any

from flock3d.core.lookup import change_scope, find_setting
from flock3d.scene.keys import Changes, flatten
from flock3d.scene.settings import Event, Scene


def due_step(event: Event, dt: float) -> int:
    return round(event.time / dt)


def in_firing_order(scene: Scene) -> tuple[Event, ...]:
    """A scene's events sorted by step, and within a step in file order."""
    return tuple(sorted(scene.events, key=lambda event: due_step(event, scene.dt)))


def only_view(changes: Changes) -> dict[str, Any]:
    """The changes that affect only the view, by dotted key."""
    return {key: value for key, value in flatten(changes).items() if change_scope(Scene, key) == "view"}


def is_command(key: str) -> bool:
    """Whether a key is a boolean that resets itself after one step, as `predators.attack` does."""
    declared = find_setting(Scene, key)
    return bool(declared and declared.hints.is_command)


def commands_in(scene: Scene) -> list[str]:
    """The keys of the commands that the next step will carry out."""
    values = flatten({"predators": dict(scene.predators), "species": scene.species})
    return [key for key, value in values.items() if value is True and is_command(key)]


# TEMPORARY
from collections.abc import Iterable, Iterator  # noqa: E402
from contextlib import suppress  # noqa: E402

from flock3d.core.errors import Flock3DError  # noqa: E402
from flock3d.scene.events.easing import Easing, begun, overruled, values_at  # noqa: E402
from flock3d.scene.keys import with_changes  # noqa: E402


def check_live(changes: Changes) -> None:
    for key in changes:
        if change_scope(Scene, key) == "never":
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


def check_events(scene: Scene) -> None:
    for event, error in refusals(scene, in_firing_order(scene)):
        if error:
            raise Flock3DError(f"the event at {event.time:g} s: {error}")
