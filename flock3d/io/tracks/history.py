"""A scene as its events leave it at each time of its tracks, with no flight."""

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars
from flock3d.scene.events.easing import Easing, begun, overruled, values_at
from flock3d.scene.events.schedule import due_step, in_firing_order
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.sampling import ON_A_STEP
from flock3d.sim.simulation import implied

MEASURED_BY = ("world.", "measures.")


class _State(NamedTuple):
    scene: Scene
    easings: tuple[Easing, ...]  # those under way

    def at(self, step: int) -> "_State":
        scene = self.scene
        for key, value in values_at(self.easings, step).items():
            with suppress(Flock3DError):  # stored runs flew on where a value did not fit
                scene = with_changes(scene, {key: value})
        return _State(scene, tuple(each for each in self.easings if step < each.steps.stop))


class History:
    def __init__(self, opening: Scene) -> None:
        self.opening = opening
        self._events = [event for event in in_firing_order(opening) if event.set]
        self._steps = [due_step(event, opening.dt) for event in self._events]
        self._states = {0: _State(opening.model_copy(update={"events": ()}), ())}  # after so many events
        self._latest: tuple[tuple[int, int], Scene] | None = None

    def at(self, time: float) -> Scene:
        """`time` is in s from the first sample. Between two steps it is the later one's, as in a flight."""
        step = math.ceil((time + self.opening.tracks.starts_at) / self.opening.dt - 100 * ON_A_STEP)
        fired = bisect.bisect_right(self._steps, step)
        for count in range(len(self._states), fired + 1):
            self._states[count] = self._after(count - 1)
        state = self._states[fired]
        key = (fired, min(step, max((each.steps.stop for each in state.easings), default=0)))
        latest = self._latest
        if not (latest and latest[0] == key):
            latest = self._latest = key, state.at(step).scene
        return latest[1]

    def _after(self, index: int) -> _State:
        event, step = self._events[index], self._steps[index]
        before = self._states[index].at(step)
        try:
            scene, easings = begun(event, before.scene, step, self.opening.dt, implied(before.scene))
        except Flock3DError:  # stored runs skipped it too
            return before
        return _State(scene, overruled(before.easings, event.set) + easings)


def changes_measures(scene: Scene) -> bool:
    return any(key.startswith(MEASURED_BY) for event in scene.events for key in flatten(event.set))


def measured_spans(scene: Scene, times: Scalars) -> Iterator[tuple[Scene, Scalars]]:
    """The times (T,) s, in runs that share a world and the settings of the measures."""
    if not changes_measures(scene):
        yield scene, times
        return
    history = History(scene)
    scenes = ((history.at(time), time) for time in times)
    for _, span in itertools.groupby(scenes, lambda each: (each[0].world, each[0].measures)):
        alike, own_times = zip(*span, strict=True)
        yield alike[0], np.array(own_times)


def without_keys(scene: Scene, keys: Iterable[str]) -> Scene:
    """With no event that sets one of these keys, a part of one, or a list that holds one."""
    prefixes = tuple(f"{key}." for key in keys)

    def is_kept(key: str) -> bool:
        return not (f"{key}.".startswith(prefixes) or any(each.startswith(f"{key}.") for each in prefixes))

    changes = ({key: value for key, value in flatten(event.set).items() if is_kept(key)} for event in scene.events)
    events = (event.model_copy(update={"set": kept}) for event, kept in zip(scene.events, changes, strict=True) if kept)
    return scene.model_copy(update={"events": tuple(events)})
