"""The view and the light that every pass shares: the block in `shaders/stage.glsl`, and the shaders' defines."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import BLOCKS, Size
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.settings import Scene
from flock3d.scene.world.sun import sun_of
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

# By the sun's elevation, in linear RGB. Below MOONLIT the sunlight is the moon's.
DAYLIGHT: dict[float, list[Any]] = {
    # sunlight, zenith, horizon, glow, skylight, and the strength of shadows
    -15: [(0.3, 0.38, 0.55), (0.008, 0.018, 0.07), (0.05, 0.085, 0.18), (0, 0, 0), (0.06, 0.08, 0.16), 0.35],
    -4: [(0, 0, 0), (0.014, 0.022, 0.085), (0.13, 0.1, 0.18), (0.5, 0.13, 0.035), (0.06, 0.065, 0.12), 0],
    0.8: [(0.22, 0.07, 0.03), (0.035, 0.05, 0.16), (0.36, 0.2, 0.25), (1.2, 0.3, 0.04), (0.1, 0.09, 0.15), 0],
    6: [(1.0, 0.5, 0.2), (0.06, 0.11, 0.3), (0.72, 0.48, 0.42), (1.5, 0.55, 0.1), (0.26, 0.26, 0.36), 0.2],
    18: [(1.55, 1.12, 0.66), (0.07, 0.17, 0.46), (0.82, 0.78, 0.76), (1.0, 0.6, 0.22), (0.4, 0.44, 0.56), 0.4],
    38: [(1.4, 1.25, 1.0), (0.05, 0.19, 0.56), (0.56, 0.78, 1.0), (0.5, 0.42, 0.28), (0.42, 0.49, 0.64), 0.45],
    62: [(1.25, 1.2, 1.1), (0.05, 0.2, 0.62), (0.5, 0.76, 1.05), (0.3, 0.28, 0.24), (0.42, 0.5, 0.66), 0.45],
}
MOONLIT, MOON_ELEVATION = -4, 28  # degrees
# Under water each is this much of the light that falls on the surface.
SEA = [(0.32, 0.52, 0.56), (0.035, 0.26, 0.36), (0.003, 0.055, 0.14), (0.16, 0.42, 0.42), (0.07, 0.2, 0.3)]
REFRACTION = 1.33
HAZE_DISTANCE, MURK_DISTANCE = 1400.0, 24.0  # m, in air and in water
LONGEST_TIME = 3600.0  # s, after which the wind starts again, since single precision would make it jerk


class Light(NamedTuple):
    to_sun: Point
    to_light: Point  # the sun, or by night the moon
    colors: NDArray[Any]  # (5, 3): sunlight, zenith, horizon, glow and skylight
    shadow_strength: float
    night: float  # from 0 to 1


def light_of(scene: Scene) -> Light:
    azimuth, elevation = sun_of(scene)
    table = np.array([np.hstack(row) for row in DAYLIGHT.values()])
    *colors, shadows = (np.interp(elevation, list(DAYLIGHT), channel) for channel in table.T)
    palette, night = np.reshape(colors, (5, 3)), float(np.interp(elevation, (-15, MOONLIT), (1, 0)))
    turn, rise = (azimuth + 180, MOON_ELEVATION) if night else (azimuth, elevation)
    if stage_of(scene) == "sea":
        palette = np.array(SEA) * (0.55 * palette[0] * math.sin(math.radians(rise)) + palette[4]).mean()
        rise = math.degrees(math.acos(math.cos(math.radians(rise)) / REFRACTION))
    return Light(_toward(azimuth, elevation), _toward(turn, rise), palette, float(shadows), night)


def stage_of(scene: Scene) -> str:
    return "page" if scene.text.file else scene.look.stage


def defines_of(frame: Frame, quality: Quality, has_scenery: bool) -> tuple[str, ...]:
    stage = stage_of(frame.scene)
    holds = {
        "MARSH": stage == "marsh",
        "SEA": stage == "sea",
        "NIGHT": sun_of(frame.scene)[1] < MOONLIT,
        "CLOUDY": frame.scene.look.clouds > 0,
        "SHADED": has_scenery,  # there is a map of its shadows
        "FINE": quality.fine,
        "LAVISH": quality.lavish,
    }
    return tuple(name for name, each in holds.items() if each)


def hedge_radius(world: World) -> float:
    """Of a circle round the box and all that stands on the ground, m."""
    spots = [world.box.high, world.branches.ends.T, world.posts.ends.T, world.obstacles.bottoms]
    spots += [np.abs(prop.bounds).max(axis=1, keepdims=True) for prop in world.props]
    return 1.1 * float(np.hypot(*np.hstack(spots)[::2]).max()) + 5


def _toward(azimuth: float, elevation: float) -> Point:
    turn, rise = math.radians(azimuth), math.radians(elevation)
    return np.array([math.sin(turn) * math.cos(rise), math.sin(rise), -math.cos(turn) * math.cos(rise)])


class Stage:
    def __init__(self, gl: Context) -> None:
        self._block = gl.buffer(reserve=13 * 16, dynamic=True)

    def use(self, frame: Frame, light: Light, camera: Camera, size: Size) -> None:
        rows, hedge = np.zeros((13, 4), np.float32), hedge_radius(frame.world)
        rows[:4] = np.matmul(*camera.matrices(size[0] / size[1]))
        # The air clears as the camera draws back, so that a huge scene is not lost in it.
        is_sea = stage_of(frame.scene) == "sea"
        haze = max(MURK_DISTANCE, 1.3 * camera.distance) if is_sea else max(HAZE_DISTANCE, 14 * camera.distance)
        # Hills keep away from the camera, and from what it looks at.
        flat = max(hedge, 1.2 * np.hypot(*camera.eye[::2]), 1.2 * np.hypot(*np.asarray(camera.target)[::2]))
        rows[4:12, :3] = [camera.eye, light.to_sun, light.to_light, *light.colors]
        rows[4:11, 3] = (
            haze,
            light.shadow_strength,
            frame.scene.look.clouds,
            frame.clock % LONGEST_TIME,
            light.night,
            flat,
            hedge,
        )
        rows[12, :2] = size
        self._block.write(rows)
        self._block.bind_to_uniform_block(BLOCKS["Stage"])
