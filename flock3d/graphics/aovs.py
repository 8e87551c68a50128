"""Arbitrary output variables (AOVs): the depth, the motion and the id of one surface in each pixel.

Geometry is placed at two moments, and `shaders/aovs/outputs.glsl` projects each by its own camera. So whatever moves a
vertex, be it flight, a wingbeat or the camera, is in the motion.
"""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.draw_call import Uniforms
from flock3d.graphics.view import View

Channels = dict[str, NDArray[Any]]  # each (rows, columns), from the top row down, by its name in an EXR

# In the order that `shaders/aovs/surface.frag` writes them, with their values where there is no surface.
EMPTY = {"motion.x": 0.0, "motion.y": 0.0, "Z": 1e10, "id": -1.0}
MAX_ID = 2**24  # up to this, a float holds every whole number
# The standard pattern of four samples, in pixels from the centre.
MULTISAMPLE_OFFSETS = ((-0.125, -0.375), (0.375, -0.125), (-0.375, 0.125), (0.125, 0.375))


def render_aovs(gl: Context, later_view: View, is_multisampled: bool, draw: Callable[[Uniforms], None]) -> Channels:
    """`draw` draws the surfaces, with these uniforms besides its own. The frame's uniform block must be bound.

    A pixel has the surface at its centre. If that is no bird, but one of its samples is, it has that sample's: so the
    anti-aliased edge of a bird has its id, and nothing is ever averaged.
    """
    width, height = later_view.size
    texture = gl.texture(later_view.size, len(EMPTY), dtype="f4")
    depths = gl.depth_renderbuffer(later_view.size)
    framebuffer = gl.framebuffer(texture, depths)
    red, green, blue, alpha = EMPTY.values()
    camera = {"later_view_projection": later_view.matrix.T, "later_eye": tuple(later_view.eye)}

    def sampled(offset: tuple[float, float]) -> NDArray[np.void]:
        with gl.scope(framebuffer, moderngl.DEPTH_TEST):
            framebuffer.clear(red, green, blue, alpha)
            draw({**camera, "sample_offset": offset})
        return np.frombuffer(texture.read(), [(name, "f4") for name in EMPTY]).reshape(height, width)

    try:
        pixels = sampled((0, 0)).copy()
        for others in map(sampled, MULTISAMPLE_OFFSETS if is_multisampled else ()):
            is_edge = (pixels["id"] < 0) & (others["id"] >= 0)
            pixels[is_edge] = others[is_edge]
    finally:
        release(framebuffer, depths, texture)
    return {name: pixels[name][::-1] for name in EMPTY}
