"""A model's texture on the GPU, for `shaders/picture.glsl`."""

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import Mesh


class Picture:
    def __init__(self, gl: Context, mesh: Mesh) -> None:
        self._texture = gl.texture(mesh.texture.shape[1::-1], 4, np.ascontiguousarray(mesh.texture))
        self._texture.build_mipmaps(max_level=6)
        # moderngl has no mirrored repeat, so the shader folds the coordinates over a clamped texture.
        self._texture.repeat_x, self._texture.repeat_y = (wrap == "repeat" for wrap in mesh.wraps)
        self.mirrored = tuple(float(wrap == "mirror") for wrap in mesh.wraps)
        self.defines = ("CUT_OUT",) * bool(mesh.texture[..., 3].min() < 128)
        self.use, self.release = self._texture.use, self._texture.release
