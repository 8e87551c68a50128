"""The correlation function of velocity fluctuations against distance, pooled over time (Cavagna et al. 2010)."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from flock3d.analysis.pairs import DISTANCE_BINS, MAX_PAIRED_ANIMALS, bin_means, pair_distances, pair_products
from flock3d.analysis.plots import subplots
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import TrackArrays

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Past either limit, the times are subsampled evenly.
MAX_PAIRS = 10_000_000
MAX_TIMES = 5000
BINNED_QUANTILE = 0.99  # of the pairs' distances, so that an outlier does not stretch the bins
MIN_FLUCTUATION = 1e-6  # of the mean speed; less is rounding error


def tabulate(dataset: Dataset, *, species: str | None = None) -> pd.DataFrame:
    """A row for each bin of distance. The correlation is 1 where animals deviate from the mean velocity identically."""
    parts = [(np.zeros(0), np.zeros(0)), *_pairs_at_each_time(dataset.chunks(species), _time_stride(dataset.arrays))]
    distances, products = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    max_distance = np.quantile(distances, BINNED_QUANTILE, method="higher") if len(distances) else 0
    is_binned = distances <= max_distance
    bins = (distances[is_binned] * DISTANCE_BINS / (max_distance * (1 + 1e-9) or 1)).astype(int)
    counts = np.bincount(bins)
    return pd.DataFrame(
        {
            "distance": bin_means(bins, distances[is_binned]),
            "correlation": bin_means(bins, products[is_binned]),
            "pairs": counts[counts > 0],
        }
    )


def _time_stride(arrays: TrackArrays) -> int:
    time_count = len(arrays.sample_times)
    pair_count = time_count * min(arrays.mean_animal_count, MAX_PAIRED_ANIMALS) ** 2 / 2
    return int(max(pair_count / MAX_PAIRS, time_count / MAX_TIMES)) + 1


def _pairs_at_each_time(chunks: Iterable[Snapshots], stride: int) -> Iterator[tuple[Scalars, Scalars]]:
    """The pairs' distances, (P,) m, and the dot products of their fluctuations, normalized by that time's variance."""
    times_seen = 0
    for chunk in chunks:
        snapshots = chunk.select(np.isfinite(chunk.speeds))
        fluctuations = snapshots.velocities - snapshots.means(snapshots.velocities)[snapshots.time_indices]
        variances = snapshots.means((fluctuations**2).sum(axis=1), min_count=3)
        mean_speeds = snapshots.means(snapshots.speeds)
        for index in range(-times_seen % stride, len(snapshots.times), stride):
            if variances[index] > (MIN_FLUCTUATION * mean_speeds[index]) ** 2:
                rows = snapshots.rows_at(index)
                distances = _distances_in_box(snapshots.offsets[rows], snapshots.box)
                yield distances, pair_products(fluctuations[rows]) / variances[index]
        times_seen += len(snapshots.times)


def _distances_in_box(points: Rows, box: Box) -> Scalars:
    """Like `pair_distances`, but by the minimum-image convention if the world wraps."""
    if not box.wraps:
        return pair_distances(points)
    separations = np.array([pair_distances(points[:, [axis]]) for axis in range(3)])
    distances: Scalars = np.linalg.norm(box.minimum_image(separations), axis=0)
    return distances


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    with subplots(1, size=(5.5, 3.4)) as (figure, (axes,)):
        axes.axhline(0, color="0.7", linewidth=1)
        axes.plot(table["distance"], table["correlation"], ".-")
        axes.set(xlabel=f"distance, {units.length}", ylabel="correlation of swerves", xlim=(0, None))
    return figure
