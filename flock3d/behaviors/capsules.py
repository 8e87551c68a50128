"""The upright capsules that stand for obstacles, trunks and posts inside a formula."""

import numpy as np

from flock3d.engine.values import Vector, vec
from flock3d.engine.views import RowView


def offset_from_axis(solid: RowView, point: Vector) -> Vector:
    """To a point, from the closest point on a capsule's axis."""
    bottom = solid.bottom
    return point - vec(bottom.x, np.clip(point.y, bottom.y, solid.top), bottom.z)
