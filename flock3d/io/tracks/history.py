"""A scene's settings at each time of its tracks, found by applying its events without flying it."""

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars
from flock3d.scene.events.easing import Easing, start_event, values_at, without_overridden
from flock3d.scene.events.schedule import ON_A_STEP, due_step, in_firing_order
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.scripting import derived_settings

MEASURE_KEY_PREFIXES = ("world.", "measures.")  # of the settings that affect the measures


class _Settings(NamedTuple):
    scene: Scene
    easings: tuple[Easing, ...]  # those in progress

    def advanced_to(self, step: int) -> "_Settings":
        scene = self.scene
        for key, value in values_at(self.easings, step).items():
            with suppress(Flock3DError):  # earlier releases flew on past an invalid value, and their tracks must play
                scene = with_changes(scene, {key: value})
        return _Settings(scene, tuple(easing for easing in self.easings if step < easing.steps.stop))


class SceneHistory:
    def __init__(self, initial_scene: Scene) -> None:
        self.initial_scene = initial_scene
        self._events = [event for event in in_firing_order(initial_scene) if event.set]
        self._event_steps = [due_step(event, initial_scene.shot, initial_scene.dt) for event in self._events]
        # By the number of events that have fired; filled on demand. A dict, so that two threads can fill it at once.
        self._after_events = {0: _Settings(initial_scene.model_copy(update={"events": ()}), ())}
        self._cached: tuple[tuple[int, int], Scene] | None = None

    def at(self, time: float) -> Scene:
        """`time` is in s since the first sample. Between two steps the later one's settings hold, as in a flight."""
        scene_time = time + self.initial_scene.tracks.starts_at
        step = math.ceil(scene_time / self.initial_scene.dt - 100 * ON_A_STEP)
        fired_count = bisect.bisect_right(self._event_steps, step)
        for count in range(len(self._after_events), fired_count + 1):
            self._after_events[count] = self._fire(count - 1)
        settings = self._after_events[fired_count]

        # Once the easings have ended, every step gives the same object.
        easings_end = max((easing.steps.stop for easing in settings.easings), default=0)
        key = (fired_count, min(step, easings_end))
        cached = self._cached
        if cached is None or cached[0] != key:
            cached = self._cached = (key, settings.advanced_to(step).scene)
        return cached[1]

    def _fire(self, index: int) -> _Settings:
        event = self._events[index]
        step = self._event_steps[index]
        before = self._after_events[index].advanced_to(step)
        try:
            scene, easings = start_event(
                event, before.scene, step, self.initial_scene.dt, derived_settings(before.scene)
            )
        except Flock3DError:  # earlier releases skipped an invalid event, and their tracks must play
            return before
        return _Settings(scene, without_overridden(before.easings, event.set) + easings)


def changes_measures(scene: Scene) -> bool:
    """Whether any event changes a setting that affects the measures."""
    return any(key.startswith(MEASURE_KEY_PREFIXES) for event in scene.events for key in flatten(event.set))


def measured_spans(scene: Scene, times: Scalars) -> Iterator[tuple[Scene, Scalars]]:
    """Split `times`, (T,) s, into runs over which the world and the measures' settings stay the same."""
    if not changes_measures(scene):
        yield scene, times
        return
    history = SceneHistory(scene)
    scenes_and_times = ((history.at(time), time) for time in times)
    for _, run in itertools.groupby(scenes_and_times, lambda pair: (pair[0].world, pair[0].measures)):
        run_scenes, run_times = zip(*run, strict=True)
        yield run_scenes[0], np.array(run_times)


def pin_keys(scene: Scene, keys: Iterable[str]) -> Scene:
    """Remove from the events every change to one of these keys, to a part of one, or to a list that holds one.

    If they change the shot, each event keeps the time at which it fired.
    """
    pinned = tuple(f"{key}." for key in keys)

    def is_pinned(key: str) -> bool:
        prefix = f"{key}."
        return prefix.startswith(pinned) or any(each.startswith(prefix) for each in pinned)

    moves_shot = any(key.startswith("shot.") for key in pinned)
    events = []
    for event in scene.events:
        changes = {key: value for key, value in flatten(event.set).items() if not is_pinned(key)}
        moment = {"time": due_step(event, scene.shot, scene.dt) * scene.dt, "frame": None} if moves_shot else {}
        if changes:
            events.append(event.model_copy(update={"set": changes, **moment}))
    return scene.model_copy(update={"events": tuple(events)})
