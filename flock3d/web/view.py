"""The view settings that a page starts with, and the scene's own changes to them. `viewer/cues.js` plays those."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.core.lookup import find_setting
from flock3d.graphics.camera_modes import is_scripted, wanted_camera
from flock3d.io.tracks.history import SceneHistory
from flock3d.scene.events.schedule import due_step, view_changes
from flock3d.scene.keys import Changes, flatten
from flock3d.scene.settings import Scene
from flock3d.scene.settings.scene import VIEW_TABLES
from flock3d.sim.frame import Frame

CUE_RATE = 30  # in a second, while something eases or the camera follows its script
MAX_CUES = 4000  # for one easing or script; a longer one is sampled more thinly
CAMERA_FILE_SECONDS = 120  # that a live page follows a camera file for
ASPECT = 16 / 9


def carried(changes: Changes) -> dict[str, Any]:
    """By dotted key, without the names of the user's files. [] means unset, as in a scene file."""
    flat = flatten(changes)
    return {key: [] if value is None else value for key, value in flat.items() if _is_carried(key)}


def view_settings(scene: Scene) -> dict[str, Any]:
    tables = {table: dict(getattr(scene, table)) for table in VIEW_TABLES}
    return carried({**tables, "compare.enabled": scene.compare.enabled})


def cues(scene: Scene) -> list[dict[str, Any]]:
    """The changes that the events make to the view, in order of time, with easings as many small ones."""
    times: set[float] = set()
    for event in scene.events:
        if view_changes(event.set) or "compare.enabled" in flatten(event.set):
            begin = due_step(event, scene.dt) * scene.dt - scene.tracks.starts_at
            times.update(_sample_times(begin, event.over).tolist())
    history = SceneHistory(scene)
    before = view_settings(scene)
    found = []
    for time in sorted(times):
        after = view_settings(history.at(time))
        found.append({"time": time, "set": {key: value for key, value in after.items() if value != before[key]}})
        before = after
    return [cue for cue in found if cue["set"]]


def camera_path(frame: Frame, end: float | None) -> dict[str, Any] | None:
    """The poses that keyframes or a camera file give, until `end`, s, which a live page does not have."""
    settings = frame.scene.camera
    if not is_scripted(settings):
        return None
    if end is None:
        last_keyframe = max((keyframe.time for keyframe in settings.keyframes), default=0)
        end = settings.starts_at + CAMERA_FILE_SECONDS if settings.file else last_keyframe
    times = _sample_times(0, max(end, 0))
    poses = [np.hstack(list(wanted_camera(replace(frame, time=time), ASPECT).pose.values())) for time in times]
    return {"end": times[-1], "poses": np.array(poses, np.float32)}


def _sample_times(begin: float, seconds: float) -> np.ndarray:
    return np.linspace(begin, begin + seconds, min(math.ceil(seconds * CUE_RATE), MAX_CUES) + 1)


def _is_carried(key: str) -> bool:
    declared = find_setting(Scene, key)
    return not (key.startswith("camera.keyframes") or (declared and declared.meta.is_path))
