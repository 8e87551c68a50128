"""Who leads whom, by directional correlation delay (Nagy, Ákos, Biro and Vicsek 2010)."""

from collections.abc import Iterable

import numpy as np

from flock3d.analysis.snapshots import Snapshots, means_by
from flock3d.analysis.surrogates import beat_surrogates
from flock3d.analysis.tracks.neighbors import Columns
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars

MOST_ANIMALS = 1000
MOST_SAMPLES = 20_000_000  # animals times moments
LONGEST_DELAY = 2.0  # s
LAGS = (10, 60)  # samples that are tried each way, at least and at most
TURNS_IN_LAGS = 5  # a turn is taken over this part of the longest lag, which averages out a tracker's jitter
FEWEST_SHARED = 10  # moments
WEAKEST = 0.5  # correlation


def delays(chunks: Iterable[Snapshots], animals: int, times: Scalars, interval: float) -> Columns:
    """A row for each pair in which one takes up the other's heading, at a delay that beats time-shifted surrogates.

    A best delay at the end of those tried is none.
    """
    ticks = round(float(times[-1]) / interval) + 1
    if animals > MOST_ANIMALS or animals * ticks > MOST_SAMPLES:
        raise Flock3DError(
            f"leaders are found among up to {MOST_ANIMALS:,} animals, and {MOST_SAMPLES:,} animals times moments"
        )
    headings = np.zeros((animals, ticks, 3))
    for shots in chunks:
        headings[shots.owners, np.rint(shots.times / interval).astype(int)[shots.moments]] = np.nan_to_num(
            shots.headings
        )
    most = max(min(int(np.clip(LONGEST_DELAY / interval, *LAGS)), ticks // 3), 1)
    first, second = np.triu_indices(animals, 1)
    later = [_agreement(headings, lag) for lag in range(most + 1)]
    # At each lag from -most to most, how well the second's heading matches the first's of so much earlier.
    curves = np.array([each[second, first] for each in later[:0:-1]] + [each[first, second] for each in later])
    best, pairs = np.nan_to_num(curves, nan=-2).argmax(axis=0).clip(1, 2 * most - 1), np.arange(len(first))
    before, peak, after = (curves[best + step, pairs] for step in (-1, 0, 1))
    found = (peak >= WEAKEST) & (peak >= before) & (peak >= after) & (2 * peak - before - after > 1e-12)
    lags = np.zeros((animals, animals), int)
    lags[first, second] = best - most
    found &= beat_surrogates(headings, lags, span=max(most // TURNS_IN_LAGS, 1), longest=most)[first, second]
    # A parabola through the three places the peak between samples.
    between = (after - before)[found] / (2 * (2 * peak - before - after)[found])
    delay, first, second = (best[found] - most + between) * interval, first[found], second[found]
    leaders, followers = np.where(delay >= 0, [first, second], [second, first])
    return {"leader": leaders, "follower": followers, "delay": np.abs(delay), "correlation": peak[found]}


def leads(pairs: Columns, animals: int) -> Scalars:
    """The mean of the seconds by which each is ahead of the others; NaN for one that is in no pair."""
    owners = np.concatenate([pairs["leader"], pairs["follower"]])
    return means_by(owners, animals, np.concatenate([pairs["delay"], -pairs["delay"]]))


def _agreement(headings: Scalars, lag: int) -> Scalars:
    """(N, N): the mean over time of a row's heading dotted with a column's, so many samples later."""
    animals, ticks, _ = headings.shape
    flat, known = headings.reshape(animals, -1), np.asarray(headings.any(axis=2), np.float32)
    shared = known[:, : ticks - lag] @ known[:, lag:].T
    means: Scalars = (
        flat[:, : 3 * (ticks - lag)] @ flat[:, 3 * lag :].T / np.where(shared >= FEWEST_SHARED, shared, np.nan)
    )
    return means
