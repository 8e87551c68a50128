"""What every shader is told about a frame: a uniform block of the view and the light, and preprocessor defines."""

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Size
from flock3d.graphics.environment import NIGHTFALL_ELEVATION, Light, stage_of
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.gl.uniform_block import Member, UniformBlock, UniformBuffer
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.scene.world.sun import sun_angles
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

# A float after each vec3 fills what std140 would pad. After a change, run `python -m scripts.shader_headers`.
FRAME_BLOCK = UniformBlock(
    "FrameUniforms",
    (
        Member("mat4", "view_projection", "takes offsets from the eye, which stay precise far from the origin"),
        Member("vec3", "eye"),
        Member("float", "fog_distance", "m at which half of a colour is fog"),
        Member("vec3", "to_sun"),
        Member("float", "shadow_strength"),
        Member("vec3", "to_light", "to the sun, or by night the moon"),
        Member("float", "cloud_cover", "0 for a clear sky"),
        Member("vec3", "sunlight", "linear RGB, like all colours here"),
        Member("float", "time", "s"),
        Member("vec3", "zenith"),
        Member("float", "night", "from 0 by day to 1"),
        Member("vec3", "horizon"),
        Member("float", "flat_radius", "m from the origin within which the ground is level"),
        Member("vec3", "sun_glow", "of the sky around the sun"),
        Member("float", "clearing_radius", "m from the origin within which no bush grows"),
        Member("vec3", "skylight", "ambient light on a surface that faces up"),
        Member("vec2", "viewport", "pixels"),
    ),
)
AIR_FOG_DISTANCE = 1400.0  # m
WATER_FOG_DISTANCE = 24.0  # m
TIME_WRAP_SECONDS = 3600.0  # later times are too coarse in single precision, and the wind would stutter


class FrameUniforms:
    def __init__(self, gl: Context) -> None:
        self._buffer = UniformBuffer(gl, FRAME_BLOCK)

    def bind(self, frame: Frame, light: Light, camera: Camera, size: Size) -> None:
        view, projection = camera.matrices(size[0] / size[1])
        clearing_radius = _clearing_radius(frame.world)
        # Hills keep away from the camera and from its target.
        eye_radius = np.hypot(*camera.eye[::2])
        target_radius = np.hypot(*np.asarray(camera.target)[::2])
        self._buffer.bind(
            view_projection=view @ projection,
            eye=camera.eye,
            viewport=size,
            time=frame.clock % TIME_WRAP_SECONDS,
            to_sun=light.to_sun,
            to_light=light.to_light,
            shadow_strength=light.shadow_strength,
            night=light.night,
            **light.palette._asdict(),
            cloud_cover=frame.scene.look.clouds,
            fog_distance=_fog_distance(frame.scene, camera),
            flat_radius=max(clearing_radius, 1.2 * eye_radius, 1.2 * target_radius),
            clearing_radius=clearing_radius,
        )


def shader_defines(scene: Scene, quality: Quality, has_scenery: bool) -> Defines:
    stage = stage_of(scene)
    _, sun_elevation = sun_angles(scene)
    flags = {
        "MARSH": stage == "marsh",
        "SEA": stage == "sea",
        "NIGHT": sun_elevation < NIGHTFALL_ELEVATION,
        "CLOUDY": scene.look.clouds > 0,
        "SCENERY_SHADOWS": has_scenery,
        "DETAIL_TEXTURES": quality.detail_textures,
        "HIGH_EFFECTS": quality.high_effects,
    }
    return tuple(name for name, is_set in flags.items() if is_set)


def _fog_distance(scene: Scene, camera: Camera) -> float:
    """The fog thins as the camera backs away, so that a huge scene is not lost in it."""
    if stage_of(scene) == "sea":
        return max(WATER_FOG_DISTANCE, 1.3 * camera.distance)
    return max(AIR_FOG_DISTANCE, 14 * camera.distance)


def _clearing_radius(world: World) -> float:
    """The radius, m, of a circle around the box and everything that stands on the ground."""
    points = [world.box.high, world.branches.ends.T, world.posts.ends.T, world.obstacles.bottoms]
    points += [np.abs(prop.bounds).max(axis=1, keepdims=True) for prop in world.props]
    x, _, z = np.hstack(points)
    return 1.1 * float(np.hypot(x, z).max()) + 5
