"""Arbitrary output variables (AOVs): the depth, the motion and the id of the surface at each pixel's centre.

Geometry is placed at two moments, and `shaders/aovs/outputs.glsl` projects each by its own camera. So whatever moves a
vertex, be it flight, a wingbeat or the camera, is in the motion.
"""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Size
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.draw_call import Uniforms
from flock3d.graphics.view import View

Channels = dict[str, NDArray[Any]]  # each (rows, columns), from the top row down, by its name in an EXR

# In the order that `shaders/aovs/surface.frag` writes them, with their values where there is no surface.
EMPTY = {"motion.x": 0.0, "motion.y": 0.0, "Z": 1e10, "id": -1.0}
MAX_ID = 2**24  # up to this, a float holds every whole number


def render_aovs(gl: Context, size: Size, later_view: View, draw: Callable[[Uniforms], None]) -> Channels:
    """`draw` draws the surfaces, with these uniforms besides its own. The frame's uniform block must be bound."""
    texture = gl.texture(size, len(EMPTY), dtype="f4")
    depths = gl.depth_renderbuffer(size)
    framebuffer = gl.framebuffer(texture, depths)
    try:
        with gl.scope(framebuffer, moderngl.DEPTH_TEST):
            framebuffer.clear(*EMPTY.values())
            draw({"later_view_projection": later_view.matrix.T, "later_eye": tuple(later_view.eye)})
        pixels = np.frombuffer(texture.read(), np.float32).reshape(size[1], size[0], -1)[::-1]
    finally:
        release(framebuffer, depths, texture)
    return {name: pixels[..., index] for index, name in enumerate(EMPTY)}
