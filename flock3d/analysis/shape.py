"""The shape of one group, and how far across it birds swerve together."""

from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.geometry.vectors import Rows

FEWEST = 5  # birds that have a shape
MOST_PAIRED = 1500  # birds; of a larger group an even sample is paired
BINS = 40
FLAT = 1e-4  # of its length; a thinner group has no proportions


def shape_of(offsets: Rows, velocities: Rows) -> dict[str, float]:
    """The fields of `Metrics` that describe a group, from its birds' offsets from their centre and velocities."""
    if len(offsets) < FEWEST or not offsets.any():
        return dict.fromkeys(("width_ratio", "length_ratio", "tilt", "extent", "correlation_length"), 0.0)
    _, (length, width, thickness), axes = np.linalg.svd(offsets, full_matrices=False)
    sample = np.linspace(0, len(offsets) - 1, min(len(offsets), MOST_PAIRED)).astype(int)
    outermost = offsets
    if len(offsets) > MOST_PAIRED:
        outermost = offsets[scipy.spatial.ConvexHull(offsets, qhull_options="QJ").vertices]
    thickness = thickness if thickness > FLAT * length else np.inf
    return {
        "width_ratio": float(width / thickness),
        "length_ratio": float(length / thickness),
        "tilt": float(np.degrees(np.arccos(min(abs(axes[2, 1]), 1)))),
        "extent": float(scipy.spatial.distance.pdist(outermost).max()),
        "correlation_length": _first_zero(offsets[sample], (velocities - velocities.mean(axis=0))[sample]),
    }


def _first_zero(points: Rows, swerves: Rows) -> float:
    """Where the mean of `u_i · u_j` over pairs at one distance first turns negative; 0 if it starts so."""
    distances, squares = scipy.spatial.distance.pdist(points), (swerves**2).sum(axis=1)
    products: NDArray[Any] = np.add.outer(squares, squares)[np.triu_indices(len(points), 1)]
    products = (products - scipy.spatial.distance.pdist(swerves, "sqeuclidean")) / 2
    bins = (distances * (BINS / (distances.max() + 1e-9))).astype(int)
    counts = np.bincount(bins)
    at, correlation = (np.bincount(bins, each)[counts > 0] / counts[counts > 0] for each in (distances, products))
    if not (first := int(np.argmax(correlation <= 0))):
        return 0.0
    return float(np.interp(0, correlation[[first, first - 1]], at[[first, first - 1]]))
