"""Sums within radii, in numpy: the readable reference."""

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, Vectors, dot, fraction
from flock3d.sim.neighbors import query as table
from flock3d.sim.neighbors.grid import ROUNDING, Grid
from flock3d.sim.neighbors.query import TWINS_WITHIN, Query, Sums
from flock3d.sim.threads import ranges, share

BIRDS_AT_ONCE = 2048
PAIRS_AT_ONCE = 160_000  # bounds the memory, however dense the flock


def sum_within_radii(query: Query, grid: Grid, sums: Sums) -> None:
    """Fill in the sums of the birds that ask."""
    places = (query.positions - grid.origin[:, None]) / grid.widths[:, None]
    x, y, z = places.astype(int) % grid.shape[:, None]
    keys = (z * grid.shape[1] + y) * grid.shape[0] + x
    order, starts = (
        np.argsort(keys, kind="stable"),
        np.append(0, np.bincount(keys, minlength=grid.shape.prod()).cumsum()),
    )
    query = query.in_order(order)
    asking = np.flatnonzero(query.asking)

    def serve(batch: slice) -> None:
        birds = asking[batch]
        firsts, counts = _runs(places.take(order[birds], axis=1), query.reaches[birds], grid, starts)
        cuts = np.flatnonzero(np.diff(counts.sum(axis=1).cumsum() // PAIRS_AT_ONCE)) + 1
        for some in map(slice, [0, *cuts], [*cuts, len(birds)]):
            sums[:, order[birds[some]]] = _sum_runs(query, birds[some], firsts[some], counts[some])

    share(serve, ranges(len(asking), BIRDS_AT_ONCE))


def _runs(places: Vectors, reaches: Scalars, grid: Grid, starts: Indices) -> tuple[Indices, Indices]:
    """The first and the count of the birds in each stretch of cells that a bird's sphere crosses, each (B, runs)."""
    across, rows, gaps = grid.shape[0], np.zeros((1, len(reaches)), int), np.zeros((1, len(reaches)))
    for axis in (2, 1):
        # Along an axis of one or two cells, stepping both ways would visit a cell twice.
        cells, within = grid.shape[axis], fraction(places[axis]) * (grid.shape[axis] >= 3)
        steps = np.array([0, -1, 1][:cells])[:, None]
        gap = np.stack([0 * within, within, 1 - within][:cells]) * grid.widths[axis]
        rows = (rows[:, None] * cells + (places[axis].astype(int) + steps) % cells).reshape(-1, len(reaches))
        gaps = (gaps[:, None] + gap**2).reshape(rows.shape)
    chords = (reaches * ROUNDING) ** 2 - gaps
    half = np.sqrt(np.maximum(chords, 0)) / grid.widths[0]
    left, right = np.floor(places[0] - half).astype(int), (places[0] + half).astype(int) + 1
    cells, left = np.minimum(right - left, across) * (chords > 0), left % across
    # Where the grid repeats, a stretch goes on at the start of its row.
    rows, beyond = rows * across, np.maximum(left + cells - across, 0)
    lows, highs = rows + left, rows + left + cells - beyond
    if beyond.any():
        lows, highs = np.vstack([lows, rows]), np.vstack([highs, rows + beyond])
    return starts[lows.T], starts[highs.T] - starts[lows.T]


def _sum_runs(query: Query, birds: Indices, firsts: Indices, counts: Indices) -> Sums:
    runs, per_bird = counts.ravel(), counts.sum(axis=1)
    others = np.repeat(firsts.ravel() - (runs.cumsum() - runs), runs)
    others += np.arange(len(others))
    offsets = query.positions.take(others, axis=1, mode="clip")
    offsets -= query.positions[:, birds].repeat(per_bird, axis=1)
    squared = dot(offsets := query.shortest(offsets), offsets)

    # Every bird is near itself, so none has an empty share of the pairs.
    near = np.flatnonzero(squared <= (query.reaches[birds] ** 2).repeat(per_bird))
    begins = np.searchsorted(near, per_bird.cumsum() - per_bird)
    per_bird = np.diff(begins, append=len(near))
    others, squared, offsets = others.take(near), squared.take(near), offsets.take(near, axis=1, mode="clip")
    visible = is_other = others != birds.repeat(per_bird)
    if query.blind_cosine <= 1:
        visible = is_other & query.sees(dot(offsets, query.headings[:, birds].repeat(per_bird, axis=1)), squared)

    cohered, aligned = (
        visible & (squared < (radii[birds] ** 2).repeat(per_bird))
        for radii in (query.cohesion_radii, query.alignment_radii)
    )
    if query.zonal:
        cohered, offsets = cohered & ~aligned, offsets / np.sqrt(squared).clip(TWINS_WITHIN)

    sums = np.empty((table.SUM_ROWS, len(birds)), np.float32)
    for rows, count, which, terms in (
        (table.OFFSETS, table.COHESION_COUNT, cohered, offsets),
        (table.VELOCITIES, table.ALIGNMENT_COUNT, aligned, query.velocities.take(others, 1, mode="clip")),
    ):
        heeded = which.astype(np.float32)
        sums[rows], sums[count] = np.add.reduceat(terms * heeded, begins, axis=1), np.add.reduceat(heeded, begins)
    close = np.flatnonzero(is_other & (squared < np.float32(query.separation_radius) ** 2))
    whose, twins = np.searchsorted(begins, close, side="right") - 1, squared[close] < TWINS_WITHIN**2
    pushes = -offsets[:, close] * ~twins / (1 if query.zonal else np.maximum(squared[close], TWINS_WITHIN**2))
    sums[table.REPULSION] = [np.bincount(whose, push, len(birds)) for push in pushes]
    sums[table.TWIN_COUNT] = np.bincount(whose, twins, len(birds))
    return sums
