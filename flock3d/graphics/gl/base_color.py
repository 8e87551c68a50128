"""A mesh's base colour texture, for `shaders/common/base_color.glsl`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import is_cutout
from flock3d.graphics.gl.programs import Defines


class BaseColorTexture:
    def __init__(self, gl: Context, pixels: NDArray[np.uint8], wraps: Sequence[str] = ("clamp", "clamp")) -> None:
        height, width = pixels.shape[:2]
        self._texture = gl.texture((width, height), 4, np.ascontiguousarray(pixels))
        self._texture.build_mipmaps(max_level=6)
        # moderngl has no mirrored repeat, so the shader mirrors the coordinates over a clamped texture.
        self._texture.repeat_x, self._texture.repeat_y = (wrap == "repeat" for wrap in wraps)
        self.mirrored_repeat = tuple(float(wrap == "mirror") for wrap in wraps)
        self.depth_defines: Defines = ("ALPHA_TEST",) if is_cutout(pixels) else ()  # for drawing into a shadow map

    def bind(self) -> None:
        self._texture.use()

    def release(self) -> None:
        self._texture.release()
