"""The view settings that a page starts with, and the scene's changes to them, for `viewer/playing/cues.js`."""

import math
from typing import Any

import numpy as np

from flock3d.core.lookup import find_setting
from flock3d.io.tracks.history import SceneHistory
from flock3d.scene.events.schedule import due_step, view_changes
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.scene.settings.scene import VIEW_TABLES

CUE_RATE = 30  # in a second, while something eases
MAX_CUES = 1000  # for one easing; a longer one is sampled more thinly


def view_settings(scene: Scene) -> dict[str, Any]:
    """By dotted key, without the names of the user's files. [] means unset, as in a scene file."""
    tables = {table: dict(getattr(scene, table)) for table in VIEW_TABLES}
    flat = flatten({**tables, "compare.enabled": scene.compare.enabled})
    return {key: [] if value is None else value for key, value in flat.items() if _is_carried(key)}


def cues(scene: Scene) -> list[dict[str, Any]]:
    """The changes that the events make to the view, in order of time, with easings as many small ones."""
    times: set[float] = set()
    for event in scene.events:
        if view_changes(event.set) or "compare.enabled" in flatten(event.set):
            begin = due_step(event, scene.shot, scene.dt) * scene.dt - scene.tracks.starts_at
            count = min(math.ceil(event.over * CUE_RATE), MAX_CUES) + 1
            times.update(np.linspace(begin, begin + event.over, count).tolist())
    history = SceneHistory(scene)
    before = view_settings(scene)
    found = []
    for time in sorted(times):
        after = view_settings(history.at(time))
        found.append({"time": time, "set": {key: value for key, value in after.items() if value != before[key]}})
        before = after
    return [cue for cue in found if cue["set"]]


def _is_carried(key: str) -> bool:
    declared = find_setting(Scene, key)
    return not (key.startswith("camera.keyframes") or (declared and declared.meta.is_path))
