"""Easing: an event with a duration interpolates each number, point or list of points to its new value."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import get_setting
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Event, Scene

EASING_CURVES: dict[str, Callable[[float], float]] = {
    "smooth": lambda t: t * t * (3 - 2 * t),  # smoothstep
    "linear": lambda t: t,
}


@dataclass(frozen=True)
class Easing:
    """The interpolation of one setting. It has the value `start` at `steps.start`, and `end` from `steps.stop` on."""

    key: str
    start: Any
    end: Any
    steps: range
    ease: str  # a key of EASING_CURVES

    def at(self, step: int) -> Any:
        if step >= self.steps.stop:
            return self.end
        progress = EASING_CURVES[self.ease]((step - self.steps.start) / len(self.steps))
        value = np.add(self.start, progress * np.subtract(self.end, self.start))
        return round(float(value)) if get_setting(Scene, self.key).kind == "whole" else value.tolist()


def start_event(
    event: Event, scene: Scene, step: int, dt: float, effective_values: Changes
) -> tuple[Scene, tuple[Easing, ...]]:
    """Apply the changes that cannot be eased, and return the new scene with an easing for each of the others.

    `effective_values` gives the effective values of keys that are unset, such as `camera.target`, to ease from.
    """
    final = with_changes(scene, event.set)
    steps = range(step, step + round(event.over / dt))
    if not steps:
        return final, ()
    easings = []
    for key in _leaf_keys(flatten(event.set), final):
        start = _value_or_none(scene, key)
        if start is None:
            start = effective_values.get(key)
        end = _value_or_none(final, key)
        if _can_ease(key, start, end):
            easings.append(Easing(key, start, end, steps, event.ease))
    if not easings:
        return final, ()
    return with_changes(final, {easing.key: easing.start for easing in easings}), tuple(easings)


def values_at(easings: Iterable[Easing], step: int) -> dict[str, Any]:
    return {easing.key: easing.at(step) for easing in easings}


def without_overridden(easings: tuple[Easing, ...], changes: Changes) -> tuple[Easing, ...]:
    """Drop each easing whose key a later change sets: directly, in part (one coordinate), or with its whole list."""
    keys = flatten(changes)
    return tuple(easing for easing in easings if not any(_keys_overlap(easing.key, key) for key in keys))


def _keys_overlap(first: str, second: str) -> bool:
    return f"{first}.".startswith(f"{second}.") or f"{second}.".startswith(f"{first}.")


def _leaf_keys(changes: Changes, scene: Scene) -> Iterator[str]:
    """The changed keys, with a list of tables, or one item of it, expanded to the keys inside."""
    for key in changes:
        value = _value_or_none(scene, key)
        if value and get_setting(Scene, key).kind == "tables":
            table = {str(index): item for index, item in enumerate(value)} if isinstance(value, list) else value
            yield from flatten(table, f"{key}.")
        else:
            yield key


def _value_or_none(scene: Scene, key: str) -> Any:
    try:
        return plain(scene.get(key))
    except Flock3DError:  # the event itself adds or removes the key's table
        return None


def _can_ease(key: str, start: Any, end: Any) -> bool:
    if None in (start, end) or start == end:
        return False
    declared = get_setting(Scene, key)
    # An integer without a slider is an identifier, such as a seed, and has no values in between.
    is_count = declared.kind == "whole" and declared.meta.slider is not None
    is_quantity = is_count or declared.kind in ("number", "pair", "vector", "points")
    return is_quantity and np.shape(start) == np.shape(end)
