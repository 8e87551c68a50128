"""Events that take time: each number, point or list of points moves from where it is to where the event puts it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from flock3d.core.declarations import declared_at
from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Event, Scene

EASES = {"smooth": lambda share: share * share * (3 - 2 * share), "linear": lambda share: share}


@dataclass(frozen=True)
class Easing:
    """Of one setting."""

    key: str
    start: Any
    end: Any
    steps: range  # from the one at which it has its start to the one at which it has its end
    ease: str

    def at(self, step: int) -> Any:
        if step >= self.steps.stop:
            return self.end
        share = EASES[self.ease]((step - self.steps.start) / len(self.steps))
        value = np.add(self.start, share * np.subtract(self.end, self.start))
        return round(float(value)) if declared_at(Scene, self.key).kind == "whole" else value.tolist()


def begun(event: Event, scene: Scene, step: int, dt: float, implied: Changes) -> tuple[Scene, tuple[Easing, ...]]:
    """The scene with what cannot ease changed at once, and the easings of the rest.

    `implied` has the values that some keys stand for while they are not set.
    """
    final, steps = with_changes(scene, event.set), range(step, step + round(event.over / dt))
    easings = []
    for key in _settings_in(flatten(event.set), final) if steps else ():
        start, end = _value(scene, key), _value(final, key)
        if _can_ease(key, start := implied.get(key) if start is None else start, end):
            easings.append(Easing(key, start, end, steps, event.ease))
    return (with_changes(final, {each.key: each.start for each in easings}) if easings else final), tuple(easings)


def values_at(easings: Iterable[Easing], step: int) -> dict[str, Any]:
    return {each.key: each.at(step) for each in easings}


def overruled(easings: tuple[Easing, ...], changes: Changes) -> tuple[Easing, ...]:
    """What is left of them after a later change. One to a part of a point, or to a whole list, ends them too."""
    keys = [f"{key}." for key in flatten(changes)]
    return tuple(
        each
        for each in easings
        if not any(key.startswith(own := f"{each.key}.") or own.startswith(key) for key in keys)
    )


def _settings_in(changes: Changes, scene: Scene) -> Iterator[str]:
    """A list of tables stands for the settings of each."""
    for key in changes:
        value = _value(scene, key)
        if value and declared_at(Scene, key).kind == "tables":
            yield from flatten(
                {str(at): each for at, each in enumerate(value)} if isinstance(value, list) else value, f"{key}."
            )
        else:
            yield key


def _value(scene: Scene, key: str) -> Any:
    try:
        return plain(scene.get(key))
    except Flock3DError:  # the event itself adds the table, or takes it out
        return None


def _can_ease(key: str, start: Any, end: Any) -> bool:
    """A whole number without a slider is a name, such as a seed, and has nothing in between."""
    if None in (start, end) or start == end:
        return False
    declared = declared_at(Scene, key)
    is_amount = declared.kind in ("number", "pair", "vector", "points") or (
        declared.kind == "whole" and declared.hints.slider
    )
    return bool(is_amount) and np.shape(start) == np.shape(end)
