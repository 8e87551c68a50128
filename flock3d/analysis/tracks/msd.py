"""The mean squared displacement against the lag, averaged over the animals and over every time origin."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from flock3d.analysis.plots import subplots
from flock3d.analysis.snapshots import is_measured
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import GAP_FACTOR, TIME_TOLERANCE, TrackArrays

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LAGS_PER_DECADE = 30  # rounded to whole sampling intervals, so that the shortest lags are all there
LAG_TOLERANCE = 0.25  # sampling intervals
MAX_ORIGINS = 500_000  # more samples than this are subsampled evenly as origins

# The signs that a wrapped world was sampled too seldom to unwrap. Lengths are in periods.
MAX_STEP = 0.4
VELOCITY_TOLERANCE = 0.05  # within which the velocities explain a step
MAX_LAPPING_SHARE = 0.25  # of the steps; the velocities of a diffusing particle explain 1% by chance


class _Paths(NamedTuple):
    """R samples, in order of path and then of time. Within a path, every displacement is known."""

    labels: Indices  # (R,) ascending
    times: Scalars  # (R,) s
    positions: Vectors  # (3, R) m, unwrapped


def tabulate(dataset: Dataset, *, species: str | None = None) -> pd.DataFrame:
    """A row for each lag. Only the samples themselves are used, since interpolation would smooth a random walk."""
    arrays = dataset.arrays
    paths = _unwrapped_paths(dataset, species)
    # On this clock each path begins long after the one before it ends, so that one search serves them all.
    clock = paths.times + paths.labels * 3 * (arrays.duration + arrays.interval)
    origins = np.arange(0, len(clock), len(clock) // MAX_ORIGINS + 1)
    tolerance = LAG_TOLERANCE * arrays.interval
    rows = []
    lags = _lags(arrays)
    for index, lag in enumerate(lags):
        wanted = clock[origins] + lag
        ends = np.searchsorted(clock, wanted - tolerance).clip(max=len(clock) - 1)
        is_pair = abs(clock[ends] - wanted) <= tolerance
        starts, ends = origins[is_pair], ends[is_pair]
        if len(starts):
            squares = np.square(paths.positions[:, ends] - paths.positions[:, starts]).sum(axis=0)
            mean_lag = (paths.times[ends] - paths.times[starts]).mean()
            rows.append((round(mean_lag, 12), squares.mean(), len(starts)))
        dataset.progress((index + 1) / len(lags))
    return pd.DataFrame(np.array(rows, [("lag", float), ("msd", float), ("pairs", int)]))


def _lags(arrays: TrackArrays) -> Scalars:
    """Multiples of the sampling interval, s, evenly spaced in their logarithm up to the whole duration."""
    longest = max(round(arrays.duration / arrays.interval), 1)
    multiples = np.geomspace(1, longest, int(LAGS_PER_DECADE * np.log10(longest)) + 1)
    lags: Scalars = np.unique(np.rint(multiples)) * arrays.interval
    return lags


def _unwrapped_paths(dataset: Dataset, species: str | None) -> _Paths:
    """A path is a whole track, unless the world wraps. Then a gap ends it, and so does a change of the period."""
    arrays = dataset.arrays
    samples = np.flatnonzero(is_measured(arrays, dataset.species_to_measure(species)))
    tracks = arrays.track_indices[samples]
    times = arrays.times[samples]
    positions = arrays.positions[:, samples].astype(float)
    periods = _periods_at(dataset, times)

    # Each of these has an entry for each step from one sample to the next.
    wraps = periods[0, 1:] > 0
    is_gap = np.diff(times) > GAP_FACTOR * arrays.intervals[tracks[1:]]
    is_break = (np.diff(tracks) != 0) | np.diff(periods).any(axis=0) | (wraps & is_gap)
    steps = np.flatnonzero(wraps & ~is_break)

    periods = periods[:, steps]
    moves = np.diff(positions)[:, steps] / periods
    crossings = np.rint(moves)
    mean_velocities = (arrays.velocities[:, samples[steps]] + arrays.velocities[:, samples[steps + 1]]) / 2
    _check_sampling(moves - crossings, mean_velocities * np.diff(times)[steps] / periods)
    jumps = np.zeros_like(positions)
    jumps[:, steps + 1] = crossings * periods
    labels = np.append(0, is_break.cumsum())[: len(samples)]
    return _Paths(labels, times, positions - jumps.cumsum(axis=1))


def _periods_at(dataset: Dataset, times: Scalars) -> Vectors:
    """(3, R) m, and 0 where the world does not wrap."""
    periods = np.hstack([Box.of(scene.world).period for scene, _ in dataset.spans]).astype(float)
    span_starts = np.array([span_times[0] for _, span_times in dataset.spans[1:]])
    return periods[:, np.searchsorted(span_starts, times + TIME_TOLERANCE)]


def _check_sampling(moves: Vectors, predicted: Vectors) -> None:
    """Refuse steps that may have gone the long way round. Both are (3, S) in periods: the shortest, and v·Δt."""
    laps = np.rint(predicted - moves)
    is_explained: Mask = (abs(predicted - moves - laps) < VELOCITY_TOLERANCE).all(axis=0)
    lapping_count = np.count_nonzero(is_explained & laps.any(axis=0))
    if abs(moves).max(initial=0) > MAX_STEP or lapping_count > MAX_LAPPING_SHARE * len(is_explained):
        raise Flock3DError(
            f"these tracks cannot be unwrapped for the mean squared displacement: animals cross over {MAX_STEP:.0%} of "
            "the wrapped world between two samples. Record them at a higher rate"
        )


def plot(table: pd.DataFrame, units: Units) -> "Figure":
    """On logarithmic axes, with the slopes of ballistic and of diffusive motion."""
    moving = table[table["msd"] > 0]
    with subplots(1, size=(5.5, 3.6)) as (figure, (axes,)):
        axes.set(xlabel=f"lag, {units.time}", ylabel=f"mean squared displacement, {units.length}²")
        if len(moving):
            lags, msd = moving["lag"].to_numpy(), moving["msd"].to_numpy()
            axes.loglog(lags, msd, ".-", zorder=3)
            axes.set_ylim(axes.get_ylim())  # the guides must not widen it
            for slope, style, name in ((2, "--", "ballistic"), (1, ":", "diffusive")):
                guide = msd[0] * (lags / lags[0]) ** slope
                axes.plot(lags, guide, style, color="0.5", linewidth=1, label=f"{name}, slope {slope}")
    return figure
