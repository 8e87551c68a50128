"""Curves and tubes, which birds and fish are both built from."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from flock3d.geometry.mesh import grid_faces
from scripts.models.model import Array, Points


def resample(points: Points, count: int) -> Array:
    """Evenly spaced samples of a smooth curve through the points."""
    curve: Array = PchipInterpolator(np.linspace(0, 1, len(points)), points)(np.linspace(0, 1, count))
    return curve


def tube_faces(rings: int, sides: int) -> Array:
    """The triangles of a tube whose vertices are stored ring by ring, with no duplicates along its seam."""
    ring, side = np.divmod(grid_faces(rings, sides + 1), sides + 1)
    faces: Array = (ring * sides + side % sides)[:, ::-1]
    return faces
