"""Distance fields: a collider baked into a grid, which formulas can read in one look-up.

A cell holds the plane that touches the nearest surface: the way out from it, and how far off it is. So a flat wall or
a slope is exact, however coarse the grid, and a sheet needs no inside.
`behaviors/avoidance/distance_fields.py` reads them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.avoidance.distance_fields import DISTANCE_STEPS, FARTHEST, NORMAL_BITS
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Vectors, length, normalize, turned
from flock3d.scene.world.props import Prop, Shape, shape_of
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import Stock

MESH_CELLS, BOUGH_CELLS = 1_000_000, 60_000  # about
MARGIN = 3  # cells round it
STRIDES = (4, 2, 1)  # cells, coarse to fine
EXACT_WITHIN = 2.5  # strides of a surface; farther cells keep the nearest point that a coarser pass found


@dataclass(frozen=True, eq=False)
class Field:
    corner: Vectors  # (3, 1), in its collider's space
    cell: float  # the side of one
    cells: NDArray[np.int32]  # (X, Y, Z)


class FieldTables(NamedTuple):
    grids: Table  # a row for each field in its place
    cells: Table  # of all the fields, end to end
    largest: float  # m, from a grid's middle to its corner


@lru_cache(maxsize=100)
def field_of(collider: Shape | Solids) -> Field:
    low, high = collider.bounds[:, :, None]
    most, sides = MESH_CELLS if isinstance(collider, Shape) else BOUGH_CELLS, high - low
    cell = float(sides.max()) / 8
    while np.prod(sides / cell + 2 * MARGIN + STRIDES[0]) < most:
        cell *= 0.96
    counts = np.ceil((sides[:, 0] / cell + 2 * MARGIN) / STRIDES[0]).astype(int)
    corner = (low + high - cell * STRIDES[0] * counts[:, None]) / 2
    surface, outward, near = np.zeros((3, *counts)), np.zeros((3, *counts)), np.ones(counts, bool)
    for stride in STRIDES:
        for axis in (-3, -2, -1) if stride < STRIDES[0] else ():
            surface, outward, near = (each.repeat(2, axis) for each in (surface, outward, near))
        middles = corner[:, :, None, None] + (np.indices(near.shape) + 0.5) * (stride * cell)
        gaps, outward[:, near] = collider.nearest(middles[:, near], 2.0 * cell * STRIDES[0] * counts.sum())
        surface[:, near] = middles[:, near] - gaps * outward[:, near]
        is_exact, near = near, length(middles - surface) < EXACT_WITHIN * stride * cell
    offsets = (middles - surface) / cell
    outward = np.where(is_exact, outward, normalize(offsets))
    return Field(corner, cell, _packed(outward, np.sum(offsets * outward, axis=0)))


def prepare_mesh(name: str) -> None:
    """Read and bake it now, so that a run need not wait for that."""
    field_of(shape_of(name))


def tables_of(props: Sequence[Prop], trees: Sequence[Stock]) -> FieldTables:
    fields = [field_of(each) for each in (*(prop.shape for prop in props), *(tree.boughs for tree in trees))]
    placements = [each.placement for each in props] + [each.placement for each in trees]
    distinct = tuple(dict.fromkeys(fields))
    firsts = dict(zip(distinct, np.cumsum([0] + [each.cells.size for each in distinct]).tolist(), strict=False))
    rows = np.array([_in_place(*each) for each in zip(fields, placements, strict=True)]).reshape(-1, 5, 3)
    middles, counts, *axes = rows.transpose(1, 2, 0)
    cells = length(axes[0])
    x, y, z = (axis / cells for axis in axes)
    first = np.array([firsts[each] for each in fields], int)
    grids = Table.of(position=middles, counts=counts, x_axis=x, y_axis=y, z_axis=z, cell=cells, first=first)
    return FieldTables(grids, _joined(distinct), float((cells * length(counts)).max(initial=0) / 2))


def _in_place(field: Field, placement: NDArray[Any]) -> list[Any]:
    """Its middle, its counts of cells, and a cell's three edges."""
    counts = np.array(field.cells.shape)
    middle = turned(placement[:, :3], field.corner + field.cell * counts[:, None] / 2)[:, 0] + placement[:, 3]
    return [middle, counts, *(field.cell * placement[:, :3].T)]


@lru_cache(maxsize=2)  # moving a mesh leaves its cells as they are
def _joined(fields: tuple[Field, ...]) -> Table:
    return Table.of(plane=np.concatenate([np.zeros(0, np.int32), *(each.cells.ravel() for each in fields)]))


def _packed(outward: Vectors, distances: NDArray[Any]) -> NDArray[np.int32]:
    """The distance, in cells, has the upper bits and the sign. It is rounded down."""
    half = 2 ** (NORMAL_BITS - 1) - 1
    x, y, z = np.rint(half + half * outward).astype(np.int32)
    steps = np.floor(distances.clip(-FARTHEST, FARTHEST) * DISTANCE_STEPS).astype(np.int32)
    packed: NDArray[np.int32] = steps << 3 * NORMAL_BITS | x << 2 * NORMAL_BITS | y << NORMAL_BITS | z
    return packed
