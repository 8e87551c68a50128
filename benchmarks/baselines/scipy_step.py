"""Boids with scipy's k-d tree: the baseline that a numpy user would write.

Positions and velocities are (N, 3) float32, and the boundaries are open. With d = p[j] - p[i], over the neighbours j
of i (within the radius r, or the k nearest):

    acceleration[i] = mean(d) + mean(v[j]) - v[i] - sum(d / |d|² for |d| < r / 3)
"""

from typing import Any

import numpy as np
from scipy.spatial import cKDTree

from flock3d.geometry.vectors import Rows

EPSILON = np.float32(1e-9)


def _tree(positions: Rows) -> Any:
    return cKDTree(positions, balanced_tree=False, compact_nodes=False)


def within_radius(positions: Rows, velocities: Rows, radius: float) -> Rows:
    i, j = np.ascontiguousarray(_tree(positions).query_pairs(radius, output_type="ndarray").T)
    n = len(positions)
    p = np.ascontiguousarray(positions.T)
    v = np.ascontiguousarray(velocities.T)
    d = [p[axis].take(j) - p[axis].take(i) for axis in range(3)]
    squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2]
    close = np.flatnonzero(squared < (radius / 3) ** 2)
    close_i, close_j = i[close], j[close]
    weights = 1 / (squared[close] + EPSILON)
    count = np.maximum(np.bincount(i, minlength=n) + np.bincount(j, minlength=n), 1)
    accelerations = np.empty((n, 3), np.float32)
    for axis in range(3):
        pull = d[axis] + (v[axis].take(j) - v[axis].take(i))
        push = d[axis][close] * weights
        accelerations[:, axis] = (np.bincount(i, pull, n) - np.bincount(j, pull, n)) / count
        accelerations[:, axis] += np.bincount(close_j, push, n) - np.bincount(close_i, push, n)
    return _integrate(positions, velocities, accelerations)


def nearest(positions: Rows, velocities: Rows, radius: float, k: int = 7) -> Rows:
    j = _tree(positions).query(positions, k + 1, workers=-1)[1][:, 1:]
    d = positions.take(j, axis=0) - positions[:, None]
    squared = np.einsum("nka,nka->nk", d, d)
    weights = (squared < (radius / 3) ** 2) / (squared + EPSILON)
    pull = np.einsum("nka->na", d + velocities.take(j, axis=0)) / k - velocities
    return _integrate(positions, velocities, pull - np.einsum("nk,nka->na", weights, d))


def _integrate(positions: Rows, velocities: Rows, accelerations: Rows, dt: float = 1 / 60) -> Rows:
    velocities = velocities + accelerations * dt
    speeds = np.sqrt(np.einsum("na,na->n", velocities, velocities))
    velocities *= (np.clip(speeds, 0.5, 2.0) / speeds)[:, None]
    moved: Rows = positions + velocities * dt
    return moved
