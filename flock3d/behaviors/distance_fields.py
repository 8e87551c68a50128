"""How formulas sense meshes and boughs: by the distance fields that `scene/world/distance_fields.py` bakes."""

from typing import NamedTuple

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.engine.batch import Found, Row, Search
from flock3d.engine.values.value import Scalar, Vector, vec
from flock3d.engine.vectors import dot, length

NORMAL_BITS = 6  # for each axis
DISTANCE_STEPS = 16  # in a cell
FARTHEST = 500  # cells


class Surface(NamedTuple):
    """The plane that touches a collider nearest to a point."""

    gap: Scalar  # m
    outward: Vector  # unit, toward the point
    least_gap: Scalar  # m that the true gap is sure to be


def fields_near(bird: Bird, reach: Scalar) -> Found:
    """Those that may have a surface within reach of it."""
    fields = bird.context.fields
    found: Found = fields.search(Search(bird.position, reach + bird.context.largest_field))
    return found


def surface_of(bird: Bird, field: Row, point: Vector) -> Surface:
    offset, counts = (point - field.position) * (1 / field.cell), field.counts
    place = vec(dot(offset, field.x_axis), dot(offset, field.y_axis), dot(offset, field.z_axis)) + counts / 2
    on_grid = np.clip(place, 0.0, counts - 0.01)
    cell = np.floor(on_grid)
    plane = bird.context.field_cells.at(
        field.first + ((cell.x * counts.y + cell.y) * counts.z + cell.z).astype(np.int32)
    ).plane
    half = 2 ** (NORMAL_BITS - 1) - 1
    way = vec(*(((plane >> axis * NORMAL_BITS) & (2 * half + 1)) * (1 / half) - 1 for axis in (2, 1, 0)))
    from_middle, off_grid = (plane >> 3 * NORMAL_BITS) * (1 / DISTANCE_STEPS), length(place - on_grid)
    gap = from_middle + dot(way, place - cell - 0.5)
    # A point across the plane from the middle of its cell is on the other side of the surface.
    side = np.where((gap < 0) & (from_middle > 0), -1.0, 1.0)
    outward = (way.x * field.x_axis + way.y * field.y_axis + way.z * field.z_axis) * side
    # A cell far from the surface is baked roughly, and may overstate its distance.
    least = np.maximum(0.55 * from_middle - 0.9, off_grid)
    return Surface(np.maximum(gap * side, off_grid) * field.cell, outward, least * field.cell)


def nearest_surface(bird: Bird, point: Vector, reach: Scalar) -> Surface:
    """Of a point within reach of the bird. Where there is none, the gap is infinite."""
    fields = fields_near(bird, reach)
    nearest = surface_of(bird, fields.argmin(surface_of(bird, fields, point).gap), point)
    return nearest._replace(gap=np.where(fields.count > 0, nearest.gap, np.inf))
