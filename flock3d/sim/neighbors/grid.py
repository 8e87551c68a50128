"""Sorting birds into cells, so that each need only look at the 27 cells around it."""

from dataclasses import dataclass

import numpy as np

from flock3d.geometry.vectors import Indices
from flock3d.sim.neighbors.query import Query

CELLS_PER_BIRD = 4
SMALLEST_CELL = 1e-3  # m


@dataclass(frozen=True, eq=False)
class Grid:
    """A grid that repeats along each axis.

    Repeating caps its size however far the birds spread: distant birds may share a cell, and the distance test
    tells them apart. In a wrapped world it repeats with the box, which also joins the seams.
    """

    shape: Indices  # (3,) cells along x, y and z
    order: Indices  # (N,) the birds, cell by cell, with x changing fastest
    cells: Indices  # (3, N) each one's cell, in that order
    starts: Indices  # (C + 1,) where each cell's birds begin in that order


def build_grid(query: Query) -> Grid:
    positions, period = query.positions.astype(float), query.period[:, 0].astype(float)
    positions -= positions.min(axis=1, keepdims=True)
    width = max(query.reach, SMALLEST_CELL) * 1.0001  # rounding must not put a neighbour two cells away
    # Two more cells than the birds span: one for the last bird, and an empty one between the repeats.
    shape = np.where(period > 0, np.maximum(period // width, 1), positions.max(axis=1) // width + 2)
    while shape.prod() > CELLS_PER_BIRD * positions.shape[1] + 4096:
        shape[shape.argmax()] //= 2
    shape = shape.astype(np.int64)
    widths = np.where(period > 0, period / (shape * np.maximum(period // (width * shape), 1)), width)
    cells = (positions / widths[:, None]).astype(np.int64) % shape[:, None]
    keys = (cells[2] * shape[1] + cells[1]) * shape[0] + cells[0]
    order = np.argsort(keys, kind="stable")
    starts = np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=shape.prod()))])
    return Grid(shape, order, cells.take(order, axis=1), starts)
