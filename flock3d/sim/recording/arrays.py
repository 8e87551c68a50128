"""Tracks as arrays, and who is there at a given time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, length, truncate
from flock3d.scene.settings.species import PREDATORS
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Units
from flock3d.sim.recording.report import Report

GAP = 1.6  # of a bird's usual interval; samples further apart have a gap between them


@dataclass(frozen=True, eq=False)
class TrackArrays:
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
    has_velocity: Mask  # (R,); one between two gaps has only a velocity to be drawn by
    headings: Vectors  # (3, R) unit
    ups: Vectors  # (3, R), not yet at right angles to the heading
    states: Indices  # (R,) values of State
    wings: Vectors | None  # (3, R) the phase, effort and settling, which flock3d's own have
    first_time: float  # s by the file's clock
    origin: Vectors  # (3, 1) m, in the file's coordinates with y up, of the positions here
    earth_center: Vectors | None  # (3, 1) m, where they range so far that up is away from it
    units: Units  # where they are not m and s, the lengths and times here are in these
    report: Report
    flies: bool  # they move like birds, and are drawn as birds
    is_own: bool  # flock3d wrote it, so it lies where its scene has it
    seems_z_up: bool  # though it was read with y up; birds range much further over the ground than up and down
    scene_text: str  # that an NPZ holds

    @cached_property
    def duration(self) -> float:
        return float(self.times.max())

    @cached_property
    def interval(self) -> float:
        """The usual time between samples, s. A mean of those near the median undoes any rounding of the times."""
        usual, steps = float(np.quantile(self.intervals, 0.5, method="lower")), np.diff(self.times)
        near = steps[abs(steps - usual) < 0.2 * usual]
        return round(float(near.mean()), 12) if len(near) else usual

    @cached_property
    def usually_present(self) -> float:
        """How many animals are there at a time, on average."""
        return max(float(self.intervals[self.owners].sum() / self.interval / len(self.sample_times)), 1.0)

    def file_times(self, times: Scalars) -> Scalars:
        """By the file's clock, to the digits that it can hold."""
        return (self.first_time + times).round(min(14 - int(np.log10(abs(self.first_time) + self.duration + 1)), 9))

    @cached_property
    def sample_times(self) -> Scalars:
        """The file's times or, where each bird's clock ticks at its own moments, a steady grid."""
        interval, times = self.interval, self._index[0]
        ticks: Scalars = np.unique(np.rint(times / interval)) * interval
        return times if len(times) < 1.5 * len(ticks) else ticks[ticks <= self.duration]

    @cached_property
    def flocks(self) -> list[Vectors]:
        """The birds' positions at some hundreds of moments, evenly through the tracks."""
        moments = self.sample_times[:: len(self.sample_times) * max(len(self.ids) // 500, 1) // 400 + 1]
        present = (self.around(np.array([time]), 0)[1] for time in moments)
        flocking = np.array(self.species)[self.kinds] != PREDATORS
        birds = (rows[flocking[self.owners[rows]]] for rows in present)
        return [self.positions[:, rows] for rows in birds if len(rows)]

    def around(self, wanted: Scalars, bridged: float) -> tuple[Indices, Indices, Indices, Scalars]:
        """For each track at each of some rising times that it is there: which time, its samples on either side, and
        the share of the way between.

        A track is there at a sample, and between two that have no gap or are at most `bridged` seconds apart.
        """
        times, keys, firsts, lasts = self._index
        begins = np.searchsorted(wanted, self.times[firsts] - 1e-7)
        counts = np.searchsorted(wanted, self.times[lasts] + 1e-7, "right") - begins
        present = np.repeat(np.arange(len(firsts)), counts)
        moments = np.arange(len(present)) + np.repeat(begins - (counts.cumsum() - counts), counts)
        before = np.searchsorted(keys, present * len(times) + np.searchsorted(times, wanted + 1e-7)[moments]) - 1
        after = np.minimum(before + 1, lasts[present])
        since, apart = wanted[moments] - self.times[before], self.times[after] - self.times[before]
        there = (since < 1e-7) | (apart <= np.maximum(GAP * self.intervals[present], bridged))
        return moments[there], before[there], after[there], (since * (since >= 1e-7) / apart.clip(1e-9))[there]

    def between(self, before: Indices, after: Indices, shares: Scalars, box: Box) -> tuple[Vectors, Vectors]:
        """Positions and velocities. A cubic through the velocities rounds the corners."""
        chords = box.minimum_image(self.positions[:, after] - self.positions[:, before])
        apart, (early, late) = (
            self.times[after] - self.times[before],
            self.velocities[:, [before, after]].swapaxes(0, 1),
        )
        # The limit is for velocities that belie the positions.
        first, last = (truncate(each * apart - chords, length(chords) / 2) for each in (early, late))
        moves = shares * (chords + (1 - shares) * ((1 - shares) * first - shares * last))
        return box.wrapped(self.positions[:, before] + moves), early + shares * (late - early)

    @cached_property
    def _index(self) -> tuple[Scalars, Indices, Indices, Indices]:
        """The distinct times, a rising key for each sample, and each track's first and last sample."""
        times, ranks = np.unique(self.times, return_inverse=True)
        ends = np.searchsorted(self.owners, np.arange(len(self.ids) + 1))
        return times, self.owners.astype(np.int64) * len(times) + ranks, ends[:-1], ends[1:] - 1
