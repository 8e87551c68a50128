"""The camera's settings, and its keyframes or its file as samples."""

from dataclasses import replace

import numpy as np

from flock3d.graphics.camera_modes import is_scripted, wanted_camera
from flock3d.scene.camera.files import latest_track
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.view import CameraSettings
from flock3d.sim.frame import Frame
from flock3d.web.picture.assets import Content

ASPECT = 16 / 9
SAMPLE_RATE = 24  # 1/s
MAX_SAMPLES = 3000
MAX_FILE_SECONDS = 600  # a camera file does not say when it ends, so it is searched as far as this


def camera_content(frame: Frame) -> Content:
    settings = frame.scene.camera
    return {
        "settings": settings.model_dump(exclude={"file", "keyframes"}),  # a path is the user's own
        "defaults": {"pitch": CameraSettings().pitch},
        "script": _script(frame) if is_scripted(settings) else None,
    }


def _script(frame: Frame) -> Content:
    """Poses at even steps, from time 0 until the camera comes to rest."""

    def camera_at(time: float) -> Camera:
        return wanted_camera(replace(frame, time=time, loop=None), ASPECT)

    settings = frame.scene.camera
    if settings.file:
        last = camera_at(MAX_FILE_SECONDS + 1)
        moving = (second for second in range(MAX_FILE_SECONDS, -1, -1) if not camera_at(second).is_close_to(last))
        seconds = next(moving, 0) + 1.0
    else:
        seconds = max(max(map(frame.scene.shot.time_of, settings.keyframes)) - frame.scene.tracks.starts_at, 1.0)
    times = np.linspace(0, seconds, min(round(seconds * SAMPLE_RATE), MAX_SAMPLES) + 1)
    cameras = [camera_at(time) for time in times.tolist()]
    poses = [np.hstack([*camera.pose.values(), camera.shift]) for camera in cameras]
    return {
        "interval": seconds / (len(times) - 1),
        "poses": np.array(poses, np.float32),
        "isFile": bool(settings.file),
        "widthKeptAt": ASPECT if settings.file and latest_track(settings.file)(0).aspect else None,
    }
