"""The pair correlation function g(r): the pairs found at each distance, divided by those that an ideal gas has."""

import logging
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import scipy

from flock3d.analysis.plots import subplots
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.analysis.tracks.ideal_gas import Region
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Indices, Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BINS = 100
DEFAULT_REACH = 6  # mean spacings
MAX_CENTERS = 2000  # at one time, distances are taken from at most this many animals to all the others
# Past any of these limits, the times are subsampled evenly.
MAX_PAIRS = 200_000_000
MAX_ROWS = 2_000_000
MAX_TIMES = 2000
# For the edge correction: the rays at all times together, and the fewest at one.
RAYS = 20_000
MIN_RAYS = 200

log = logging.getLogger(__name__)


def tabulate(dataset: Dataset, *, species: str | None = None, max_distance: float | None = None) -> pd.DataFrame:
    """A row for each bin of distance. Each time is normalized by its own count and volume."""
    rng = np.random.default_rng(0)
    regions = [region for region in _regions(dataset, species, rng) if len(region.points) > 1]
    if not regions:
        log.warning("g(r) is empty: there are never two animals in a wrapped world, or inside their group's hull.")
    reach = _reach(regions, max_distance)
    edges = np.linspace(0, reach, BINS + 1 if regions else 1)
    found = np.zeros(len(edges) - 1, int)
    expected = np.zeros(len(edges) - 1)
    for index, region in enumerate(regions):
        count = len(region.points)
        centers = rng.permutation(count)[:MAX_CENTERS]
        found += _count_pairs(region, centers, edges)
        expected += len(centers) * (count - 1) * region.pair_probabilities(edges)
        dataset.progress((index + 1) / len(regions))
    return pd.DataFrame(
        {
            "distance": (edges[:-1] + edges[1:]) / 2,
            "g": found / np.where(expected > 0, expected, np.nan),
            "pairs": found,
            "expected": expected,
        }
    )


def _regions(dataset: Dataset, species: str | None, rng: np.random.Generator) -> Iterator[Region]:
    """One for each sampled time. Flat tracks lose the axis along which nothing varies."""
    arrays = dataset.arrays
    extents = np.ptp(arrays.positions, axis=1)
    flat_axes = [axis for axis in (1, 2, 0) if not extents[axis]]
    stride = _time_stride(dataset)
    ray_count = max(RAYS * stride // len(arrays.sample_times), MIN_RAYS)
    for snapshots in replace(dataset.every(stride), progress=lambda _: None).chunks(species):
        box = snapshots.box
        axes = np.delete(np.arange(3), [1] if box.flat else flat_axes[:1])
        for index in range(len(snapshots.times)):
            points = snapshots.positions[snapshots.rows_at(index)][:, axes].astype(float)
            if box.wraps:
                yield Region.periodic(points, box.period[axes, 0].astype(float))
            else:
                yield from filter(None, [Region.hull(points, ray_count, rng)])


def _time_stride(dataset: Dataset) -> int:
    animal_count = dataset.arrays.mean_animal_count
    pair_count = animal_count * min(animal_count, MAX_CENTERS)
    time_count = min(MAX_TIMES, MAX_ROWS / animal_count, MAX_PAIRS / pair_count)
    return math.ceil(len(dataset.arrays.sample_times) / time_count)


def _reach(regions: list[Region], max_distance: float | None) -> float:
    """The far edge of the last bin, m."""
    limit = min((region.period.min() / 2 for region in regions if region.period is not None), default=np.inf)
    if max_distance is None:
        # Beyond about half the group's width, the few pairs left say more about its outline than its structure.
        reaches = [min(DEFAULT_REACH * each.spacing, each.volume ** (1 / each.points.shape[1]) / 2) for each in regions]
        return min(float(np.median(reaches or [0])), limit)
    if not (isinstance(max_distance, int | float | np.number) and 0 < max_distance < np.inf):
        raise Flock3DError(f"the greatest distance of the pair correlation must be above 0, not {max_distance!r}")
    if max_distance > limit * (1 + 1e-6):  # a period has single precision
        raise Flock3DError(f"the pair correlation reaches at most {limit:g}, half the wrapped world's shortest side")
    return float(max_distance)


def _count_pairs(region: Region, centers: Indices, edges: Scalars) -> Indices:
    """(B,): how many other animals lie in each bin of distance, summed over the centres."""
    around = scipy.spatial.KDTree(region.points[centers], boxsize=region.period)
    everyone = scipy.spatial.KDTree(region.points, boxsize=region.period)
    counts: Indices = around.count_neighbors(everyone, edges[1:], cumulative=False)
    counts[0] -= len(centers)  # each has found itself
    return counts


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    with subplots(1, size=(5.5, 3.4)) as (figure, (axes,)):
        axes.axhline(1, color="0.7", linewidth=1)
        axes.plot(table["distance"], table["g"], ".-", markersize=3, linewidth=1.2)
        axes.set(xlabel=f"distance r, {units.length}", ylabel="pair correlation g(r)", xlim=(0, None), ylim=(0, None))
    return figure
