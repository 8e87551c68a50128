"""What every shader is told about a frame: a uniform block of the view and the light, and preprocessor defines."""

import numpy as np
from numpy.typing import ArrayLike

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import TEXTURE_UNITS, Defines
from flock3d.graphics.gl.uniform_block import Member, UniformBlock, UniformBuffer
from flock3d.graphics.quality import Quality
from flock3d.graphics.stage.daylight import SKY_COLUMNS, SKY_ROWS
from flock3d.graphics.stage.light import Light
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.view import View

# A float after each vec3 fills what std140 would pad. After a change, run `python -m scripts.shader_headers`.
FRAME_BLOCK = UniformBlock(
    "FrameUniforms",
    (
        Member("mat4", "view_projection", "takes offsets from the eye, which stay precise far from the origin"),
        Member("mat4", "ambient", "takes a normal and 1 to the light of the sky and the ground"),
        Member("vec3", "eye"),
        Member("float", "focal_length", "pixels"),
        Member("vec3", "to_light", "to the sun, or by night the moon"),
        Member("float", "night", "from 0 by day to 1"),
        Member("vec3", "sunlight", "the radiance of a white surface that faces it, in linear RGB"),
        Member("float", "time", "s"),
        Member("vec3", "haze_light", "the radiance of haze that only the sky lights"),
        Member("float", "haze_density", "per m"),
        Member("vec2", "sun_bearing", "the x and z of the level direction to the sun"),
        Member("vec2", "viewport", "pixels"),
        Member("float", "level_radius", "m from the origin within which the ground is at y = 0"),
    ),
)
TIME_WRAP_SECONDS = 3600.0  # later times are too coarse in single precision, and the wind would stutter


class FrameUniforms:
    def __init__(self, gl: Context) -> None:
        self._buffer = UniformBuffer(gl, FRAME_BLOCK)
        self._sky_table = gl.texture((SKY_COLUMNS, SKY_ROWS), 3, dtype="f4")
        self._sky_table.repeat_x = self._sky_table.repeat_y = False
        self._uploaded: Light | None = None

    def bind(self, stage: Stage, view: View, time: float) -> None:
        light = stage.light
        if light is not self._uploaded:
            self._uploaded = light
            self._sky_table.write(np.ascontiguousarray(light.sky, np.float32))
        self._sky_table.use(TEXTURE_UNITS["sky_table"])
        self._buffer.bind(**frame_values(stage, view, time))


def frame_values(stage: Stage, view: View, time: float) -> dict[str, ArrayLike]:
    """For each member of FRAME_BLOCK."""
    light = stage.light
    return {
        "view_projection": view.matrix,
        "eye": view.eye,
        "focal_length": view.focal_length,
        "viewport": view.size,
        "time": time % TIME_WRAP_SECONDS,
        "ambient": np.pad(light.ambient, ((0, 0), (0, 1))),
        "to_light": light.to_light,
        "sunlight": light.sunlight[0],
        "night": light.night,
        "haze_light": light.haze_light,
        "sun_bearing": light.sun_bearing,
        "haze_density": stage.haze_density,
        "level_radius": stage.level_radius,
    }


def shader_defines(stage: Stage, quality: Quality, is_hdr: bool, has_scenery: bool) -> Defines:
    flags = {
        "MARSH": stage.name == "marsh",
        "SEA": stage.name == "sea",
        "NIGHT": stage.light.night > 0,
        "HDR": is_hdr,
        "SCENERY_SHADOWS": has_scenery,
        "HIGH_EFFECTS": quality.high_effects,
    }
    return tuple(name for name, is_set in flags.items() if is_set)
