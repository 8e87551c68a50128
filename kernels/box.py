"""What `scene/world/box.py` does to points, for one point. The box is a BOX record."""

from typing import Annotated, Any

import numpy as np

from flock3d.sim.native.layouts import BOX
from kernels.jit import inlined, record
from kernels.vec3 import Vec3

Box = Annotated[Any, record(BOX)]


@inlined
def minimum_image(box: Box, offset: Vec3) -> Vec3:
    if not box.wraps:
        return offset
    return _shortest(box, offset, 0), _shortest(box, offset, 1), _shortest(box, offset, 2)


@inlined
def confined(box: Box, point: Vec3) -> Vec3:
    """Clamp or wrap a point into the box, and round it to single precision, as a table will."""
    y = np.float64(np.float32((box.low[1] + box.high[1]) / 2)) if box.is_flat else _confined(box, point, 1)
    return _confined(box, point, 0), y, _confined(box, point, 2)


@inlined
def _shortest(box: Box, offset: Vec3, axis: int) -> Any:
    size = box.high[axis] - box.low[axis]
    return offset[axis] - size * np.rint(offset[axis] / size)


@inlined
def _confined(box: Box, point: Vec3, axis: int) -> Any:
    value, low, high = point[axis], box.low[axis], box.high[axis]
    if box.wraps and not low <= value <= high:
        value -= (high - low) * np.floor((value - low) / (high - low))
    if box.wraps or box.has_walls:
        value = min(max(value, low), high)
    return np.float64(np.float32(value))
