"""Recorded tracks as arrays, and their interpolation in time."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flock3d.engine.vectors import length, truncate
from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.scene.settings.species import PREDATORS
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Units
from flock3d.sim.recording.channels import Channels
from flock3d.sim.recording.report import Report

GAP_FACTOR = 1.6  # samples that are further apart than this many of their track's usual intervals have a gap between
TIME_TOLERANCE = 1e-7  # s


class Brackets(NamedTuple):
    """The samples on either side of some query times. Each array has an entry for each track present at each time."""

    queries: Indices  # indices into the query times
    before: Indices  # indices into the samples
    after: Indices
    fractions: Scalars  # of the way from `before` to `after`


class _TimeIndex(NamedTuple):
    distinct_times: Scalars  # (T,) s, ascending
    keys: Indices  # (R,) ascending: each sample's track times T, plus the rank of its time
    first_samples: Indices  # (B,)
    last_samples: Indices  # (B,)


@dataclass(frozen=True, eq=False)
class TrackArrays:
    """B tracks in id order, and their R samples, sorted by track and then by time."""

    ids: Indices  # (B,) the file's own if they are whole numbers
    names: list[str]  # (B) the ids as the file writes them
    species: list[str]
    species_indices: Indices  # (B,) into `species`
    intervals: Scalars  # (B,) s, the median time between a track's samples
    track_indices: Indices  # (R,) the track of each sample
    times: Scalars  # (R,) s since the first sample
    positions: Vectors  # (3, R) m
    velocities: Vectors  # (3, R) m/s
    has_velocity: Mask  # (R,) false for a sample between two gaps, whose velocity is only good for drawing
    headings: Vectors  # (3, R) unit
    ups: Vectors  # (3, R), not yet orthogonal to the headings
    states: Indices  # (R,) values of State
    wings: Vectors | None  # (3, R) the phase, effort and settling; only in flock3d's own tracks
    channels: Channels  # each (R,) or (R, 3), as in `Birds`; NaN for the samples that lack one
    first_time: float  # s, of the first sample by the file's clock
    origin: Vectors  # (3, 1) m; adding it to `positions` gives the file's coordinates, with y up
    earth_center: Vectors | None  # (3, 1) m; only for tracks that range too far for a flat map
    units: Units  # if these are not m and s, they stand in for m and s throughout
    report: Report
    is_birdlike: bool  # the animals move like birds, and are drawn as birds
    is_native: bool  # flock3d wrote the tracks, so they are in the coordinates of their scene
    seems_z_up: bool  # read with y up, yet ranging much further in x and y than in z
    scene_text: str  # of flock3d's own NPZ

    @cached_property
    def ids_by_name(self) -> dict[str, int]:
        return dict(zip(self.names, self.ids.tolist(), strict=True))

    @cached_property
    def duration(self) -> float:
        return float(self.times.max())

    @cached_property
    def interval(self) -> float:
        """The usual time between samples, s. Averaging the steps near the median undoes any rounding of the times."""
        median = float(np.quantile(self.intervals, 0.5, method="lower"))
        steps = np.diff(self.times)
        near_median = steps[abs(steps - median) < 0.2 * median]
        return round(float(near_median.mean()), 12) if len(near_median) else median

    @cached_property
    def mean_animal_count(self) -> float:
        """How many animals are present at a time, on average; at least 1."""
        animal_seconds = self.intervals[self.track_indices].sum()
        return max(float(animal_seconds / self.interval / len(self.sample_times)), 1.0)

    def file_times(self, times: Scalars) -> Scalars:
        """Convert times to the file's clock, rounded to the digits that a float can hold there."""
        whole_digits = int(np.log10(abs(self.first_time) + self.duration + 1))
        return (self.first_time + times).round(min(14 - whole_digits, 9))

    @cached_property
    def sample_times(self) -> Scalars:
        """The times to measure at: the file's, or a regular grid if the animals' loggers are not synchronized."""
        distinct = self._index.distinct_times
        grid: Scalars = np.unique(np.rint(distinct / self.interval)) * self.interval
        return distinct if len(distinct) < 1.5 * len(grid) else grid[grid <= self.duration]

    @cached_property
    def sampled_positions(self) -> list[Vectors]:
        """The positions of all but predators, each (3, N) m, at up to 400 evenly spaced times; fewer if N is large."""
        stride = len(self.sample_times) * max(len(self.ids) // 500, 1) // 400 + 1
        is_prey = np.array(self.species)[self.species_indices] != PREDATORS
        positions = []
        for time in self.sample_times[::stride]:
            samples = self.bracket(np.array([time]), 0).before
            samples = samples[is_prey[self.track_indices[samples]]]
            if len(samples):
                positions.append(self.positions[:, samples])
        return positions

    def bracket(self, query_times: Scalars, max_gap: float) -> Brackets:
        """Find the samples around ascending `query_times`, s, for every track that is present then.

        A track is present at its samples, and between two that have no gap or are at most `max_gap` seconds apart.
        """
        distinct_times, keys, first_samples, last_samples = self._index
        # Pair each track with the queries that lie between its first and last samples.
        first_queries = np.searchsorted(query_times, self.times[first_samples] - TIME_TOLERANCE)
        counts = np.searchsorted(query_times, self.times[last_samples] + TIME_TOLERANCE, "right") - first_queries
        tracks = np.repeat(np.arange(len(first_samples)), counts)
        first_pairs = counts.cumsum() - counts
        queries = np.arange(len(tracks)) + np.repeat(first_queries - first_pairs, counts)

        # One binary search over the keys finds the sample before each pair.
        ranks = np.searchsorted(distinct_times, query_times + TIME_TOLERANCE)[queries]
        before = np.searchsorted(keys, tracks * len(distinct_times) + ranks) - 1
        after = np.minimum(before + 1, last_samples[tracks])

        elapsed = query_times[queries] - self.times[before]
        steps = self.times[after] - self.times[before]
        is_on_sample = elapsed < TIME_TOLERANCE
        is_present = is_on_sample | (steps <= np.maximum(GAP_FACTOR * self.intervals[tracks], max_gap))
        fractions = elapsed * ~is_on_sample / steps.clip(1e-9)
        return Brackets(queries[is_present], before[is_present], after[is_present], fractions[is_present])

    def interpolate(self, before: Indices, after: Indices, fractions: Scalars, box: Box) -> tuple[Vectors, Vectors]:
        """Positions by cubic Hermite interpolation, (3, N) m, and velocities by linear, (3, N) m/s."""
        chords = box.minimum_image(self.positions[:, after] - self.positions[:, before])
        steps = self.times[after] - self.times[before]
        start_velocities, end_velocities = self.velocities[:, [before, after]].swapaxes(0, 1)
        # How far each tangent departs from the chord. The limit is for velocities that contradict the positions.
        limits = length(chords) / 2
        start_bend = truncate(start_velocities * steps - chords, limits)
        end_bend = truncate(end_velocities * steps - chords, limits)
        moves = fractions * (chords + (1 - fractions) * ((1 - fractions) * start_bend - fractions * end_bend))
        velocities = start_velocities + fractions * (end_velocities - start_velocities)
        return box.wrapped(self.positions[:, before] + moves), velocities

    @cached_property
    def _index(self) -> _TimeIndex:
        distinct_times, ranks = np.unique(self.times, return_inverse=True)
        keys = self.track_indices.astype(np.int64) * len(distinct_times) + ranks
        bounds = np.searchsorted(self.track_indices, np.arange(len(self.ids) + 1))
        return _TimeIndex(distinct_times, keys, bounds[:-1], bounds[1:] - 1)
