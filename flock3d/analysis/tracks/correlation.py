"""How alike two animals' swerves are against the distance between them, pooled over time (Cavagna et al. 2010)."""

from collections.abc import Iterable, Iterator

import numpy as np

from flock3d.analysis.measures.shape import BINS, paired
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.neighbors import Columns
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.scene.world.box import Box

MOST_PAIRS = 10_000_000  # past these, moments are taken evenly through the tracks
MOST_MOMENTS = 5000
FARTHEST = 0.99  # the share of the pairs that the bins cover, so that a stray does not stretch them


def velocity_correlation(chunks: Iterable[Snapshots], moments: int, usually_present: float) -> Columns:
    """1 for animals that swerve exactly together. Each moment is scaled by its own mean squared swerve."""
    stride = int(max(moments * min(usually_present, 1500) ** 2 / 2 / MOST_PAIRS, moments / MOST_MOMENTS)) + 1
    pairs = [(np.zeros(0), np.zeros(0)), *_pairs(chunks, stride)]
    distances, products = (np.concatenate(each) for each in zip(*pairs, strict=True))
    reach = np.quantile(distances, FARTHEST, method="higher") if len(distances) else 0
    kept = distances <= reach
    bins = (distances[kept] * BINS / (reach * (1 + 1e-9) or 1)).astype(int)
    counts = np.bincount(bins)
    means = [np.bincount(bins, each[kept])[counts > 0] / counts[counts > 0] for each in (distances, products)]
    return {"distance": means[0], "correlation": means[1], "pairs": counts[counts > 0]}


def _pairs(chunks: Iterable[Snapshots], stride: int) -> Iterator[tuple[Scalars, Scalars]]:
    passed = 0
    for chunk in chunks:
        shots = chunk.where(np.isfinite(chunk.speeds))
        swerves = shots.velocities - shots.means(shots.velocities)[shots.moments]
        strengths, speeds = shots.means((swerves**2).sum(axis=1), fewest=3), shots.means(shots.speeds)
        for moment in range(-passed % stride, len(shots.times), stride):
            if strengths[moment] > (1e-6 * speeds[moment]) ** 2:  # less is rounding
                rows = shots.rows_at(moment)
                distances, products = paired(shots.offsets[rows], swerves[rows])
                if shots.box.wraps:
                    distances = _the_short_way(shots.offsets[rows], shots.box)
                yield distances, products / strengths[moment]
        passed += len(shots.times)


def _the_short_way(points: Rows, box: Box) -> Scalars:
    """The distances, m, of the same pairs of points (N, 3) in a wrapped world."""
    along_each_axis = np.array([paired(points[:, [axis]], points)[0] for axis in range(3)])
    distances: Scalars = np.linalg.norm(box.minimum_image(along_each_axis), axis=0)
    return distances
