"""The worlds that a scene's events and its comparison make, where their scenery differs."""

import math

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.history import SceneHistory
from flock3d.scene.events.schedule import due_step
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.scene import Compare
from flock3d.scene.world.building import build_world
from flock3d.scene.world.world import World

SCENERY_TABLES = ("trees", "poles", "obstacles", "meshes")
SAMPLE_RATE = 20  # 1/s, while scenery eases
MAX_SAMPLES = 60  # of all easings together, which are sampled more thinly to fit, and of the events themselves

Timeline = list[tuple[float, World]]  # each from its time, s


def world_timelines(scene: Scene, first: World) -> list[Timeline]:
    """The first flock's, and the second's if its scenery is not the same."""
    timelines = [_timeline(scene, first)]
    if _changes_scenery(scene.compare.set):
        second = with_changes(scene.model_copy(update={"compare": Compare()}), scene.compare.set)
        timelines.append(_timeline(second, build_world(second, first)))
    return timelines


def _timeline(scene: Scene, first: World) -> Timeline:
    events = [event for event in scene.events if _changes_scenery(event.set)]
    if len(events) > MAX_SAMPLES:
        raise Flock3DError(f"{len(events):,} events change the scenery, and a page can hold {MAX_SAMPLES}")
    rate = min(SAMPLE_RATE, MAX_SAMPLES / (sum(event.over for event in events) or 1))
    times: set[float] = set()
    for event in events:
        start = due_step(event, scene.shot, scene.dt) * scene.dt - scene.tracks.starts_at
        times.update(np.linspace(start, start + event.over, math.ceil(rate * event.over) + 1).tolist())
    history = SceneHistory(scene)
    timeline = [(0.0, first)]
    for time in sorted(times):
        timeline.append((time, build_world(history.at(time), timeline[-1][1])))
    return timeline


def _changes_scenery(changes: Changes) -> bool:
    return any(key.split(".")[0] in SCENERY_TABLES for key in flatten(changes))
