"""The neighbour pass: for each bird, sums over the flockmates near it."""

import importlib
from dataclasses import replace

import numpy as np

from flock3d.sim.neighbors.grid import build_grid
from flock3d.sim.neighbors.query import SUM_ROWS, Query, Sums


def sum_within_radii(query: Query, engine: str) -> Sums:
    sums = np.zeros((SUM_ROWS, query.positions.shape[1]), np.float32)
    if sums.size and query.reach > 0:
        grid = build_grid(query)
        per_bird = ("positions", "velocities", "headings", "cohesion_radii", "alignment_radii")
        in_order = replace(query, **{name: getattr(query, name).take(grid.order, axis=-1) for name in per_bird})
        # Imported on demand, since numba is slow to load.
        sums[:, grid.order] = importlib.import_module(f"{__name__}.{engine}_engine").sum_within_radii(in_order, grid)
    return sums
