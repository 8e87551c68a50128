"""Statistics over pairs of animals, from which the velocity correlation function is estimated."""

import numpy as np
import scipy

from flock3d.geometry.vectors import Indices, Rows, Scalars

MAX_PAIRED_ANIMALS = 1500  # a larger group is subsampled evenly
DISTANCE_BINS = 40


def pair_distances(points: Rows) -> Scalars:
    """(P,): the distance between each pair of `points`, (N, D)."""
    distances: Scalars = scipy.spatial.distance.pdist(_subsample(points))
    return distances


def pair_products(vectors: Rows) -> Scalars:
    """(P,): the dot product of each pair of `vectors`, (N, 3), in the order of `pair_distances`."""
    sample = _subsample(vectors)
    products: Scalars = scipy.spatial.distance.squareform(sample @ sample.T, checks=False)  # its upper triangle
    return products


def bin_means(bins: Indices, values: Scalars) -> Scalars:
    """The mean of `values` in each bin that is not empty."""
    counts = np.bincount(bins)
    means: Scalars = np.bincount(bins, values)[counts > 0] / counts[counts > 0]
    return means


def _subsample(rows: Rows) -> Rows:
    indices = np.linspace(0, len(rows) - 1, min(len(rows), MAX_PAIRED_ANIMALS)).astype(int)
    sample: Rows = rows[indices]
    return sample
