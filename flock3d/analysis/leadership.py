"""Who leads whom, by directional correlation delay (Nagy, Ákos, Biro and Vicsek 2010)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from flock3d.analysis.snapshots import Snapshots, grouped_means
from flock3d.analysis.surrogates import significant_links
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Indices, Scalars
from flock3d.sim.recording.arrays import TrackArrays

MAX_ANIMALS = 1000
MAX_SAMPLES = 20_000_000  # animals multiplied by sample times
MAX_DELAY_SECONDS = 2.0
MAX_LAG_RANGE = (10, 60)  # samples; the longest lag that is tried is clamped to this, whatever the sample rate
TURNS_PER_MAX_LAG = 5  # a turn is measured over this fraction of the longest lag, to average out a tracker's jitter
MIN_OVERLAP = 10  # times at which both animals of a pair have a heading
MIN_CORRELATION = 0.5


class Links(NamedTuple):
    """L pairs in which one animal adopts the other's heading."""

    leaders: Indices  # (L,) indices of tracks
    followers: Indices  # (L,)
    delays: Scalars  # (L,) s, never negative
    correlations: Scalars  # (L,) of the two headings at that delay


def find_delays(chunks: Iterable[Snapshots], arrays: TrackArrays) -> Links:
    """The pairs whose directional correlation has a strong peak that is significant against time-shifted surrogates.

    A maximum at either end of the lags that are tried is not a peak.
    """
    headings = _headings_on_grid(chunks, arrays)
    animal_count, sample_count, _ = headings.shape
    max_lag = int(np.clip(MAX_DELAY_SECONDS / arrays.interval, *MAX_LAG_RANGE))
    max_lag = max(min(max_lag, sample_count // 3), 1)

    # (2 * max_lag + 1, pairs), from lag -max_lag to max_lag. At a positive lag, `second` follows `first`.
    first, second = np.triu_indices(animal_count, 1)
    by_lag = [_directional_correlation(headings, lag) for lag in range(max_lag + 1)]
    curves = np.array(
        [matrix[second, first] for matrix in by_lag[:0:-1]] + [matrix[first, second] for matrix in by_lag]
    )

    best = np.nan_to_num(curves, nan=-2).argmax(axis=0).clip(1, 2 * max_lag - 1)
    before, peak, after = (curves[best + step, np.arange(len(first))] for step in (-1, 0, 1))
    curvature = 2 * peak - before - after
    is_link = (peak >= MIN_CORRELATION) & (peak >= before) & (peak >= after) & (curvature > 1e-12)

    lags = np.zeros((animal_count, animal_count), int)
    lags[first, second] = best - max_lag
    turn_span = max(max_lag // TURNS_PER_MAX_LAG, 1)
    is_link &= significant_links(headings, lags, turn_span, max_lag)[first, second]

    # Parabolic interpolation places the peak between samples.
    subsample_shift = (after - before)[is_link] / (2 * curvature[is_link])
    delays = (best[is_link] - max_lag + subsample_shift) * arrays.interval
    leaders = np.where(delays >= 0, first[is_link], second[is_link])
    followers = np.where(delays >= 0, second[is_link], first[is_link])
    return Links(leaders, followers, np.abs(delays), peak[is_link])


def mean_leads(links: Links, animal_count: int) -> Scalars:
    """(N,) s: each animal's mean delay over its links, negative where it follows; NaN if it has none."""
    animals = np.concatenate([links.leaders, links.followers])
    return grouped_means(animals, animal_count, np.concatenate([links.delays, -links.delays]))


def _headings_on_grid(chunks: Iterable[Snapshots], arrays: TrackArrays) -> Scalars:
    """(N, T, 3) unit vectors at evenly spaced times; zero where unknown."""
    animal_count = len(arrays.ids)
    sample_count = round(float(arrays.sample_times[-1]) / arrays.interval) + 1
    if animal_count > MAX_ANIMALS or animal_count * sample_count > MAX_SAMPLES:
        raise Flock3DError(
            f"leaders can be found among up to {MAX_ANIMALS:,} animals, "
            f"and for up to {MAX_SAMPLES:,} animals multiplied by sample times"
        )
    headings = np.zeros((animal_count, sample_count, 3))
    for snapshots in chunks:
        samples = np.rint(snapshots.times / arrays.interval).astype(int)[snapshots.time_indices]
        headings[snapshots.animals, samples] = np.nan_to_num(snapshots.headings)
    return headings


def _directional_correlation(headings: Scalars, lag: int) -> Scalars:
    """(N, N): the mean dot product of the row's heading and the column's, `lag` samples later."""
    animal_count, sample_count, _ = headings.shape
    is_known = np.asarray(headings.any(axis=2), np.float32)
    overlaps = is_known[:, : sample_count - lag] @ is_known[:, lag:].T
    flat = headings.reshape(animal_count, -1)
    sums = flat[:, : 3 * (sample_count - lag)] @ flat[:, 3 * lag :].T
    means: Scalars = sums / np.where(overlaps >= MIN_OVERLAP, overlaps, np.nan)
    return means
