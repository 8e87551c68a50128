"""Sampling the distance fields of meshes and boughs inside a formula.

Each cell packs the tangent plane of the nearest surface into one integer: its distance, then its normal's x, y and z.
"""

from typing import NamedTuple

import numpy as np

from flock3d.engine.values import Scalar, Vector, vec
from flock3d.engine.vectors import dot, length
from flock3d.engine.views import RowView, TableView

NORMAL_BITS = 6  # for each axis
DISTANCE_STEPS = 16  # per cell
MAX_DISTANCE = 500  # cells
# Keys of `Now.animated`.
FIELDS = "fields"  # of all that is avoided, still or moving
THREATS = "threats"  # of all that may startle a bird


class Surface(NamedTuple):
    """The tangent plane of a collider at its closest point to a query point."""

    distance: Scalar  # m
    normal: Vector  # unit, toward the query point
    min_distance: Scalar  # m, a lower bound on the true distance


def sample_field(field: RowView, cells: TableView, point: Vector) -> Surface:
    """`field` is a row of `Context.distance_fields`, and `cells` is `Context.field_cells`."""
    offset = (point - field.position) * (1 / field.cell)
    counts = field.counts
    grid_point = vec(dot(offset, field.x_axis), dot(offset, field.y_axis), dot(offset, field.z_axis)) + counts / 2
    clamped = np.clip(grid_point, 0.0, counts - 0.01)
    outside_grid = length(grid_point - clamped)
    cell = np.floor(clamped)
    index = ((cell.x * counts.y + cell.y) * counts.z + cell.z).astype(np.int32)
    normal, center_distance = _unpack(cells.at(field.first + index).plane)

    distance = center_distance + dot(normal, grid_point - cell - 0.5)
    # A point across the plane from its cell's centre is on the other side of the surface.
    side = np.where((distance < 0) & (center_distance > 0), -1.0, 1.0)
    world_normal = (normal.x * field.x_axis + normal.y * field.y_axis + normal.z * field.z_axis) * side
    # A cell far from the surface is baked coarsely, and may overstate its distance.
    min_distance = np.maximum(0.55 * center_distance - 0.9, outside_grid)
    return Surface(np.maximum(distance * side, outside_grid) * field.cell, world_normal, min_distance * field.cell)


def _unpack(plane: Scalar) -> tuple[Vector, Scalar]:
    """The normal in the grid's axes, and the distance in cells from the cell's centre."""
    half = 2 ** (NORMAL_BITS - 1) - 1
    normal = vec(*(((plane >> axis * NORMAL_BITS) & (2 * half + 1)) * (1 / half) - 1 for axis in (2, 1, 0)))
    return normal, (plane >> 3 * NORMAL_BITS) * (1 / DISTANCE_STEPS)
