"""A procedural surface as a vertex stream."""

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.scenery import Surface
from flock3d.graphics.gl.buffers import interleave

SURFACE_COLUMNS = {"in_position": 3, "in_normal": 3, "in_color": 4, "in_uv": 2}


def surface_vertices(surface: Surface) -> NDArray[np.float32]:
    """(V, 12), of SURFACE_COLUMNS."""
    return interleave(surface.positions, surface.normals, surface.colors, surface.grain)
