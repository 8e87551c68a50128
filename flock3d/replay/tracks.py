"""Tracks as arrays, and who is there at a given time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.scene.settings.species import PREDATORS

GAP = 1.6  # of a bird's usual interval; samples further apart have a gap between them


@dataclass(frozen=True, eq=False)
class Tracks:
    """B tracks in id order, and their R samples track by track, in time order."""

    ids: Indices  # (B,) the file's own if they are whole numbers
    names: list[str]  # (B) as the file has them
    species: list[str]  # the names of those that there are
    kinds: Indices  # (B,) indices into the species
    intervals: Scalars  # (B,) s, the usual time between its samples
    owners: Indices  # (R,) indices into the tracks
    times: Scalars  # (R,) s from the first
    positions: Vectors  # (3, R) m
    velocities: Vectors  # (3, R) m/s
    headings: Vectors  # (3, R) unit
    ups: Vectors  # (3, R), not yet at right angles to the heading
    states: Indices  # (R,) values of State
    first_time: float  # s by the file's clock
    is_own: bool  # flock3d wrote it, so it lies where its scene has it
    seems_z_up: bool  # though it was read with y up; birds range much further over the ground than up and down
    scene_text: str  # that an NPZ holds

    @cached_property
    def duration(self) -> float:
        return float(self.times.max())

    @cached_property
    def sample_times(self) -> Scalars:
        """The file's times or, where each bird's clock ticks at its own moments, a steady grid."""
        interval, times = float(np.quantile(self.intervals, 0.5, method="lower")), self._index[0]
        ticks: Scalars = np.unique(np.rint(times / interval)) * interval
        return times if len(times) < 1.5 * len(ticks) else ticks[ticks <= self.duration]

    @cached_property
    def flocks(self) -> list[Vectors]:
        """The birds' positions at some hundreds of moments, evenly through the tracks."""
        moments = self.sample_times[:: len(self.sample_times) * max(len(self.ids) // 500, 1) // 400 + 1]
        present = (self.around(time, 0)[0] for time in moments)
        flocking = np.array(self.species)[self.kinds] != PREDATORS
        birds = (rows[flocking[self.owners[rows]]] for rows in present)
        return [self.positions[:, rows] for rows in birds if len(rows)]

    def around(self, time: float, bridged: float) -> tuple[Indices, Indices, Scalars]:
        """For each track that is there at a time: its samples on either side, and the share of the way between.

        A track is there at a sample, and between two that have no gap or are at most `bridged` seconds apart.
        """
        times, keys, firsts, lasts = self._index
        present = np.flatnonzero((self.times[firsts] <= time + 1e-7) & (self.times[lasts] >= time - 1e-7))
        before = np.searchsorted(keys, present * len(times) + np.searchsorted(times, time + 1e-7)) - 1
        after = np.minimum(before + 1, lasts[present])
        since, apart = time - self.times[before], self.times[after] - self.times[before]
        there = (since < 1e-7) | (apart <= np.maximum(GAP * self.intervals[present], bridged))
        return before[there], after[there], (since * (since >= 1e-7) / apart.clip(1e-9))[there]

    @cached_property
    def _index(self) -> tuple[Scalars, Indices, Indices, Indices]:
        """The distinct times, a rising key for each sample, and each track's first and last sample."""
        times, ranks = np.unique(self.times, return_inverse=True)
        ends = np.searchsorted(self.owners, np.arange(len(self.ids) + 1))
        return times, self.owners.astype(np.int64) * len(times) + ranks, ends[:-1], ends[1:] - 1
