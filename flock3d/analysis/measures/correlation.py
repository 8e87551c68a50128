"""The correlation length of velocity fluctuations (Cavagna et al. 2010)."""

import numpy as np

from flock3d.analysis.measures.definition import Category, define
from flock3d.analysis.measures.inputs import MIN_SHAPE_BIRDS, Group, MeasureInputs
from flock3d.analysis.pairs import DISTANCE_BINS, bin_means, pair_distances, pair_products
from flock3d.geometry.vectors import Indices, Scalars


@define(
    "correlation length",
    "The distance up to which birds of the largest group deviate from its mean velocity in the same way.",
    unit="m",
    category=Category.SHAPE,
)
def correlation_length(inputs: MeasureInputs) -> Scalars:
    return inputs.map_largest_groups(_first_zero_crossing)


def _first_zero_crossing(group: Group) -> float:
    """The distance, m, at which the correlation function first falls to zero; NaN if it does not start above zero."""
    has_velocity = np.isfinite(group.velocities).all(axis=1)
    if has_velocity.sum() < MIN_SHAPE_BIRDS:
        return np.nan
    velocities = group.velocities[has_velocity]
    distances = pair_distances(group.offsets[has_velocity])
    products = pair_products(velocities - velocities.mean(axis=0))
    bins = (distances * (DISTANCE_BINS / (distances.max() + 1e-9))).astype(int)
    bins = _merge_first_bins(bins, min_pairs=len(velocities) // 2)
    bin_distances = bin_means(bins, distances)
    correlation = bin_means(bins, products)
    crossing = int(np.argmax(correlation <= 0))
    if crossing == 0:
        return np.nan
    bracket = [crossing, crossing - 1]  # in ascending order of correlation, as `interp` needs
    return float(np.interp(0, correlation[bracket], bin_distances[bracket]))


def _merge_first_bins(bins: Indices, min_pairs: int) -> Indices:
    """`bins`, (P,), with the first ones merged until they hold `min_pairs`.

    The few closest pairs are swerving apart. In a bin of their own, they would make the function start below zero.
    """
    first_bin = np.searchsorted(np.cumsum(np.bincount(bins)), min_pairs)
    return np.maximum(bins, first_bin)
