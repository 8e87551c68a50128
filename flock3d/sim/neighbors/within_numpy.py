"""Sums within radii, in numpy: the readable reference."""

from collections.abc import Iterator

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, dot
from flock3d.sim.neighbors import query as table
from flock3d.sim.neighbors.grid import Grid
from flock3d.sim.neighbors.query import TWINS_WITHIN, Query, Sums

BIRDS_AT_ONCE = 8192
PAIRS_AT_ONCE = 200_000  # bounds the memory, however dense the flock


def sum_within_radii(query: Query, grid: Grid) -> Sums:
    """The sums for birds that are already in the grid's order."""
    sums = np.zeros((table.SUM_ROWS, len(grid.order)), np.float32)
    for batch, birds, others in _candidate_pairs(grid, query.asking):
        offsets = query.offsets(birds, others)
        near = np.flatnonzero((dot(offsets, offsets) < query.reach**2 * 1.001) & (birds != others))
        birds, others, offsets = birds[near], others[near], offsets.take(near, axis=1)
        squared = dot(offsets, offsets)
        visible = query.sees(dot(offsets, query.headings.take(birds, axis=1)), squared)
        cohered = visible & (squared < query.cohesion_radii[birds] ** 2)
        aligned = visible & (squared < query.alignment_radii[birds] ** 2)
        close = squared < np.float32(query.separation_radius) ** 2
        twins = close & (squared < TWINS_WITHIN**2)
        terms: list[Scalars] = [
            *(offsets * cohered),
            *(query.velocities.take(others, axis=1) * aligned),
            *(-offsets * (close & ~twins) / np.maximum(squared, TWINS_WITHIN**2)),
            cohered,
            aligned,
            twins,
        ]
        sums[:, batch] = [np.bincount(birds - batch.start, term, batch.stop - batch.start) for term in terms]
    return sums


def _candidate_pairs(grid: Grid, asking: Mask) -> Iterator[tuple[slice, Indices, Indices]]:
    """Batches of birds, each bird paired with every bird in the cells around its own."""
    # Along an axis of one or two cells, stepping both ways would visit a cell twice.
    steps = np.stack(np.meshgrid(*([0, 1, -1][:cells] for cells in grid.shape))).reshape(3, 1, -1)
    for first in range(0, len(grid.order), BIRDS_AT_ONCE):
        x, y, z = (grid.cells[:, first : first + BIRDS_AT_ONCE, None] + steps) % grid.shape[:, None, None]
        keys = (z * grid.shape[1] + y) * grid.shape[0] + x
        starts, counts = grid.starts[keys], grid.starts[keys + 1] - grid.starts[keys]
        counts *= asking[first : first + BIRDS_AT_ONCE, None]
        per_bird = counts.sum(axis=1)
        cuts = np.flatnonzero(np.diff(np.cumsum(per_bird) // PAIRS_AT_ONCE)) + 1
        for low, high in zip([0, *cuts], [*cuts, len(per_bird)], strict=True):
            runs = counts[low:high].ravel()
            others = np.arange(runs.sum()) + np.repeat(starts[low:high].ravel() - (np.cumsum(runs) - runs), runs)
            birds = np.repeat(np.arange(first + low, first + high), per_bird[low:high])
            yield slice(first + low, first + high), birds, others
