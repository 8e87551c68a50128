"""The view and the light that every pass shares: the block in `shaders/stage.glsl`."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.camera import Camera, Point
from flock3d.graphics import plain
from flock3d.graphics.gl import Context, Size
from flock3d.scene.settings import Scene

# By the hour. Colours are linear RGB.
DAYLIGHT: dict[str, list[Any]] = {
    "hour": [12, 16, 18, 19.2, 20],
    "elevation": [62, 38, 18, 6, 0.8],  # degrees
    "sunlight": [(1.25, 1.2, 1.1), (1.4, 1.25, 1.0), (1.55, 1.12, 0.66), (1.0, 0.5, 0.2), (0.22, 0.07, 0.03)],
    "zenith": [(0.05, 0.2, 0.62), (0.05, 0.19, 0.56), (0.07, 0.17, 0.46), (0.06, 0.11, 0.3), (0.035, 0.05, 0.16)],
    "horizon": [(0.5, 0.76, 1.05), (0.56, 0.78, 1.0), (0.82, 0.78, 0.76), (0.72, 0.48, 0.42), (0.36, 0.2, 0.25)],
    "glow": [(0.3, 0.28, 0.24), (0.5, 0.42, 0.28), (1.0, 0.6, 0.22), (1.5, 0.55, 0.1), (1.2, 0.3, 0.04)],
    "skylight": [(0.42, 0.5, 0.66), (0.42, 0.49, 0.64), (0.4, 0.44, 0.56), (0.26, 0.26, 0.36), (0.1, 0.09, 0.15)],
    "shadow_strength": [0.45, 0.45, 0.4, 0.2, 0.0],
}
SUN_TURNS = 17.0  # degrees an hour, from +z at noon toward -x
HAZE_DISTANCE = 1400.0  # m


def daylight(hour: float, name: str) -> NDArray[Any]:
    values = np.reshape(DAYLIGHT[name], (len(DAYLIGHT["hour"]), -1))
    return np.array([np.interp(hour, DAYLIGHT["hour"], channel) for channel in values.T])


def hour_of(scene: Scene) -> float:
    return DAYLIGHT["hour"][0] if plain.is_shown(scene) else scene.look.time_of_day


def to_sun(hour: float) -> Point:
    elevation, turn = math.radians(daylight(hour, "elevation")[0]), math.radians(SUN_TURNS * (hour - 12))
    return np.array([-math.sin(turn) * math.cos(elevation), math.sin(elevation), math.cos(turn) * math.cos(elevation)])


class Stage:
    def __init__(self, gl: Context) -> None:
        self._block = gl.buffer(reserve=12 * 16, dynamic=True)

    def use(self, scene: Scene, camera: Camera, size: Size) -> None:
        hour, rows = hour_of(scene), np.zeros((12, 4), np.float32)
        rows[:4] = np.matmul(*camera.matrices(size[0] / size[1]))
        # The air clears as the camera draws back, so that a huge scene is not lost in it.
        rows[4] = (*camera.eye, max(HAZE_DISTANCE, 14 * camera.distance))
        rows[5] = (*to_sun(hour), *daylight(hour, "shadow_strength"))
        rows[6:11, :3] = [daylight(hour, name) for name in ("sunlight", "zenith", "horizon", "glow", "skylight")]
        rows[6, 3] = scene.look.clouds
        rows[11, :2] = size
        self._block.write(rows)
        self._block.bind_to_uniform_block(0)
