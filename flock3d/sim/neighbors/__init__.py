"""The neighbour pass: for each bird, sums over the flockmates near it. Each search has a numpy and a numba form."""

import importlib
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.geometry.vectors import Indices
from flock3d.sim.neighbors.grid import build_grid
from flock3d.sim.neighbors.query import SUM_ROWS, Query, Sums
from flock3d.sim.neighbors.tree import NOBODY, build_tree


def sum_within_radii(query: Query, engine: str) -> Sums:
    """Birds whose radii differ much are served by separate grids, or one lone bird would coarsen everyone's."""
    sums = np.zeros((SUM_ROWS, query.positions.shape[1]), np.float32)
    reaches = np.maximum(np.maximum(query.cohesion_radii, query.alignment_radii), np.float32(query.separation_radius))
    waiting = query.asking & (reaches > 0)
    while waiting.any():
        served = replace(query, asking=waiting & (reaches <= 2 * reaches[waiting].min()))
        grid = build_grid(served)
        sums[:, grid.order] += _search("within", engine).sum_within_radii(served.in_order(grid.order), grid)
        waiting = waiting & ~served.asking
    return sums


def find_nearest(query: Query, count: int, engine: str) -> Indices:
    """Each bird's nearest visible flockmates, nearest first, (count, N). Ties go to the lower index; NOBODY pads."""
    nearest = np.full((count, query.positions.shape[1]), NOBODY, np.int32)
    if nearest.size:
        tree = build_tree(query.positions)
        real = tree.birds != NOBODY
        found = _search("nearest", engine).find_nearest(query.in_order(tree.order), tree, count)
        nearest[:, tree.birds[real]] = found[real].T
    return nearest


def _search(name: str, engine: str) -> Any:
    """Imported on demand, since numba is slow to load."""
    return importlib.import_module(f"{__name__}.{name}_{engine}")
