"""The shape of one group, and how far across it birds swerve together."""

import numpy as np
import scipy

from flock3d.geometry.vectors import Rows, Scalars

FEWEST = 5  # birds that have a shape
MOST_PAIRED = 1500  # birds; of a larger group an even sample is paired
BINS = 40
FLAT = 1e-4  # of its length; a thinner group has no proportions


def shape_of(offsets: Rows, velocities: Rows) -> dict[str, float]:
    """The fields of `Metrics` that describe a group, from its birds' offsets from their centre and velocities.

    What is undefined is NaN.
    """
    if len(offsets) < FEWEST or not offsets.any():
        return dict.fromkeys(("width_ratio", "length_ratio", "tilt", "extent", "correlation_length"), np.nan)
    _, (length, width, thickness), axes = np.linalg.svd(offsets, full_matrices=False)
    known = np.isfinite(velocities).all(axis=1)
    outermost = offsets
    if len(offsets) > MOST_PAIRED:
        outermost = offsets[scipy.spatial.ConvexHull(offsets, qhull_options="QJ").vertices]
    thickness = thickness if thickness > FLAT * length else np.nan
    return {
        "width_ratio": float(width / thickness),
        "length_ratio": float(length / thickness),
        "tilt": float(np.degrees(np.arccos(min(abs(axes[2, 1]), 1)))),
        "extent": float(scipy.spatial.distance.pdist(outermost).max()),
        "correlation_length": _first_zero(offsets[known], velocities[known]),
    }


def paired(points: Rows, swerves: Rows) -> tuple[Scalars, Scalars]:
    """The distance and `u_i · u_j` of each pair, among an even sample of a large group."""
    sample = np.linspace(0, len(points) - 1, min(len(points), MOST_PAIRED)).astype(int)
    points, swerves = points[sample], swerves[sample]
    return scipy.spatial.distance.pdist(points), (swerves @ swerves.T)[np.triu_indices(len(points), 1)]


def _first_zero(points: Rows, velocities: Rows) -> float:
    """Where the mean of `u_i · u_j` over pairs at one distance first turns negative; NaN if it starts so."""
    if len(points) < FEWEST:
        return np.nan
    distances, products = paired(points, velocities - velocities.mean(axis=0))
    bins = (distances * (BINS / (distances.max() + 1e-9))).astype(int)
    counts = np.bincount(bins)
    at, correlation = (np.bincount(bins, each)[counts > 0] / counts[counts > 0] for each in (distances, products))
    if not (first := int(np.argmax(correlation <= 0))):
        return np.nan
    return float(np.interp(0, correlation[[first, first - 1]], at[[first, first - 1]]))
