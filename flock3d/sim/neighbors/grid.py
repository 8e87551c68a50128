"""The layout of the cells that birds are sorted into, so that each need look only at nine short rows of them."""

import math
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars
from flock3d.sim.neighbors.query import Query

CELLS_PER_BIRD = 4
SMALLEST_CELL = 1e-3  # m
SLICES = (4, 1, 1)  # of the reach, along x, y and z; thin cells let a row be cut to the part that the sphere crosses
ROUNDING = 1.0001  # must not put a neighbour in a cell that is not searched


class Grid(NamedTuple):
    """A grid that repeats along each axis. Cells are numbered with x changing fastest.

    Repeating caps its size however far the birds spread: distant birds may share a cell, and the distance test
    tells them apart. In a wrapped world it repeats with the box, which also joins the seams.
    """

    shape: Indices  # (3,) cells along x, y and z
    origin: Scalars  # (3,) m
    widths: Scalars  # (3,) m


def lay_grid(query: Query) -> Grid:
    low, high = query.positions.min(axis=1).tolist(), query.positions.max(axis=1).tolist()
    reach, periods = max(query.reach, SMALLEST_CELL) * ROUNDING**2, query.period[:, 0].tolist()
    widths = [reach / slices for slices in SLICES]
    # Beyond the birds, enough empty cells that the repeats do not see each other.
    shape = [
        max(int(period / width), 1) if period else int((top - bottom) / width) + 2 + slices
        for period, width, bottom, top, slices in zip(periods, widths, low, high, SLICES, strict=True)
    ]
    while math.prod(shape) > CELLS_PER_BIRD * query.positions.shape[1] + 4096:
        longest = max(range(3), key=lambda axis: shape[axis] / SLICES[axis])
        shape[longest] = shape[longest] * 3 // 4
    if periods[0]:
        widths = [
            each / (cells * max(each // (width * cells), 1))
            for each, cells, width in zip(periods, shape, widths, strict=True)
        ]
    return Grid(np.array(shape), np.array(low), np.array(widths))
