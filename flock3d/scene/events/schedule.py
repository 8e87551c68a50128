"""When events are due, and how their changes take effect."""

import math
from typing import Any

from flock3d.core.lookup import change_scope, find_setting
from flock3d.scene.keys import Changes, flatten
from flock3d.scene.settings import Event, Scene
from flock3d.scene.settings.shot import Shot

ON_A_STEP = 1e-6  # steps; a time this close to a step counts as that step's


def step_showing(time: float, dt: float) -> int:
    """The step whose settings a frame at some time has: its own, or else the next."""
    return math.ceil(time / dt - ON_A_STEP)


def due_step(event: Event, shot: Shot, dt: float) -> int:
    """The nearest step, unless the frame before the event's own would show that."""
    time = shot.time_of(event)
    nearest = round(time / dt)
    is_early = event.frame is not None and nearest <= step_showing(shot.frame_time(event.frame - 1), dt)
    return step_showing(time, dt) if is_early else nearest


def in_firing_order(scene: Scene) -> tuple[Event, ...]:
    """A scene's events sorted by step, and within a step in file order."""
    return tuple(sorted(scene.events, key=lambda event: due_step(event, scene.shot, scene.dt)))


def view_changes(changes: Changes) -> dict[str, Any]:
    """The changes that affect only the view, by dotted key."""
    return {key: value for key, value in flatten(changes).items() if change_scope(Scene, key) == "view"}


def is_command(key: str) -> bool:
    """Whether a key is a boolean that resets itself after one step, as `predators.attack` does."""
    declared = find_setting(Scene, key)
    return bool(declared and declared.meta.is_command)


def commands_in(scene: Scene) -> list[str]:
    """The keys of the commands that the next step will carry out."""
    tables = {"predators": vars(scene.predators)} | {f"species.{name}": keys for name, keys in scene.species.items()}
    switched_on = (f"{table}.{name}" for table, keys in tables.items() for name, value in keys.items() if value is True)
    return list(filter(is_command, switched_on))
