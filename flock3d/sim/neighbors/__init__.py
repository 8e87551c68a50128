"""The neighbour pass: for each bird, sums over the flockmates near it. Each search has a numpy and a numba form.

Radii are served by a cell grid. The nearest few are served by a tree, since a grid cannot bound the cost of a bird
whose nearest visible flockmate may be anywhere: a box that is too far, or wholly in the blind cone, is never opened.
"""

import importlib
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.geometry.vectors import Indices
from flock3d.sim.neighbors.grid import lay_grid
from flock3d.sim.neighbors.query import SUM_ROWS, Query, Sums


def sum_within_radii(query: Query, engine: str) -> Sums:
    """Birds whose radii differ much are served by separate grids, or one lone bird would coarsen everyone's."""
    count, reaches = query.positions.shape[1], query.reaches
    if count and 0 < reaches.max() <= 2 * reaches.min():
        sums = np.empty((SUM_ROWS, count), np.float32)
        _search("within", engine).sum_within_radii(query, lay_grid(query), sums)
        return sums
    sums, waiting = np.zeros((SUM_ROWS, count), np.float32), reaches > 0
    while waiting.any():
        served = replace(query, asking=waiting & (reaches <= 2 * reaches[waiting].min()))
        _search("within", engine).sum_within_radii(served, lay_grid(served), sums)
        waiting = waiting & ~served.asking
    return sums


def sum_nearest(query: Query, count: int, engine: str) -> tuple[Sums, Indices]:
    """Sums over each bird's nearest visible flockmates, but for separation, and who those are, (N, count).

    The nearest comes first, ties go to the lower index, and NOBODY pads.
    """
    sums = np.empty((SUM_ROWS, query.positions.shape[1]), np.float32)
    return sums, _search("nearest", engine).sum_nearest(query, count, sums) if sums.size else np.empty((0, count), int)


def _search(name: str, engine: str) -> Any:
    """Imported on demand, since numba is slow to load."""
    return importlib.import_module(f"{__name__}.{name}_{engine}")
