"""Animals' positions and velocities at one or many times: the input of every measure, simulated or recorded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.columns import State
from flock3d.geometry.vectors import Indices, Mask, Rows, Scalars, Vectors
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.species import PREDATORS
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Frame, concatenate_birds
from flock3d.sim.proximity import ProximityIndex
from flock3d.sim.recording.arrays import TrackArrays

CHUNK_ROWS = 100_000  # the rows in one chunk of tracks, roughly


@dataclass(frozen=True, eq=False)
class Snapshots:
    """R rows in time order: one for each airborne animal at each of T times."""

    times: Scalars  # (T,) s
    time_indices: Indices  # (R,) into `times`
    animals: Indices  # (R,) a frame's ids, or indices of tracks
    positions: Rows  # (R, 3) m
    velocities: Rows  # (R, 3) m/s; NaN where unknown
    box: Box
    earth_center: Vectors | None = None  # (3, 1) m; if set, up points away from it and not along y
    strikes: int = 0  # the hunters' totals so far, which only a frame has
    catches: int = 0

    @classmethod
    def from_frame(cls, frame: Frame, species: str) -> "Snapshots":
        selected = [birds for name, birds in frame.species.items() if _is_selected(name, species)]
        selected = selected or [frame.birds.empty()]
        is_airborne = concatenate_birds(selected, "states") != State.PERCHED
        ids = concatenate_birds(selected, "ids")[is_airborne]
        return cls(
            times=np.array([frame.time]),
            time_indices=np.zeros(len(ids), int),
            animals=ids,
            positions=concatenate_birds(selected, "positions")[is_airborne].astype(float),
            velocities=concatenate_birds(selected, "velocities")[is_airborne].astype(float),
            box=frame.world.box,
            strikes=frame.strikes,
            catches=frame.catches,
        )

    @classmethod
    def from_tracks(cls, tracks: TrackArrays, species: str, box: Box, times: Scalars) -> Iterator["Snapshots"]:
        """Interpolate tracks at ascending `times`, in chunks so that memory stays bounded."""
        is_measured_sample = is_measured(tracks, species)
        times_per_chunk = max(int(CHUNK_ROWS / tracks.mean_animal_count), 1)
        for chunk_times in np.split(times, range(times_per_chunk, len(times), times_per_chunk)):
            time_indices, before, after, fractions = tracks.bracket(chunk_times, 0)
            rows = np.flatnonzero(is_measured_sample[before])
            rows = rows[np.argsort(time_indices[rows], kind="stable")]
            positions, velocities = tracks.interpolate(before[rows], after[rows], fractions[rows], box)
            velocities = np.where(tracks.has_velocity[before[rows]], velocities, np.nan)
            animals = tracks.track_indices[before[rows]]
            yield cls(chunk_times, time_indices[rows], animals, positions.T, velocities.T, box, tracks.earth_center)

    @cached_property
    def counts(self) -> Indices:
        """(T,): the number of animals at each time."""
        return np.bincount(self.time_indices, minlength=len(self.times))

    @cached_property
    def speeds(self) -> Scalars:
        """(R,) m/s."""
        speeds: Scalars = np.linalg.norm(self.velocities, axis=1)
        return speeds

    @cached_property
    def headings(self) -> Rows:
        """(R, 3) unit velocities; NaN for an animal that stands still."""
        return self.velocities / np.where(self.speeds > 0, self.speeds, np.nan)[:, None]

    @cached_property
    def verticals(self) -> Rows:
        """(R, 3) unit vectors that point up."""
        if self.earth_center is None:
            return np.broadcast_to((0.0, 1.0, 0.0), self.positions.shape)
        radii = self.positions - self.earth_center.T
        verticals: Rows = radii / np.linalg.norm(radii, axis=1, keepdims=True)
        return verticals

    @cached_property
    def proximity(self) -> ProximityIndex:
        return ProximityIndex(self.positions, self.box, self.time_indices if len(self.times) > 1 else None)

    @cached_property
    def offsets(self) -> Rows:
        """(R, 3) m from the centroid at the same time."""
        positions = self.positions
        if self.box.wraps:
            # Unwrap about the circular mean, so that a flock that straddles a seam is in one piece.
            radians_per_metre = 2 * np.pi / self.box.period[:, 0].astype(float)
            angles = positions * radians_per_metre
            centers = np.arctan2(self.means(np.sin(angles)), self.means(np.cos(angles))) / radians_per_metre
            positions = self.box.minimum_image((positions - centers[self.time_indices]).T).T
        offsets: Rows = positions - self.means(positions)[self.time_indices]
        return offsets

    def means(self, values: NDArray[Any], min_count: int = 1) -> NDArray[Any]:
        """(T,) or (T, 3): the mean of the rows' `values` at each time, as `grouped_means` takes it."""
        return grouped_means(self.time_indices, len(self.times), values, min_count)

    def rows_at(self, time_index: int) -> slice:
        return slice(*np.searchsorted(self.time_indices, [time_index, time_index + 1]))

    def select(self, mask: Mask) -> "Snapshots":
        """Keep the rows in `mask`, (R,), and all the times."""
        return replace(
            self,
            time_indices=self.time_indices[mask],
            animals=self.animals[mask],
            positions=self.positions[mask],
            velocities=self.velocities[mask],
        )


def grouped_means(labels: Indices, label_count: int, values: NDArray[Any], min_count: int = 1) -> NDArray[Any]:
    """The mean of the finite `values`, (R,) or (R, 3), for each label; NaN where there are fewer than `min_count`."""
    if values.ndim > 1:
        return np.column_stack([grouped_means(labels, label_count, column, min_count) for column in values.T])
    is_finite = np.isfinite(values)
    counts = np.bincount(labels[is_finite], minlength=label_count)
    sums = np.bincount(labels[is_finite], values[is_finite], label_count)
    means: NDArray[Any] = sums / np.where(counts >= min_count, counts, np.nan)
    return means


def is_measured(tracks: TrackArrays, species: str) -> Mask:
    """Which samples are of that species' airborne animals."""
    is_selected_track = np.array([_is_selected(name, species) for name in tracks.species])[tracks.species_indices]
    mask: Mask = is_selected_track[tracks.track_indices] & (tracks.states != State.PERCHED)
    return mask


def _is_selected(name: str, selection: str) -> bool:
    return name == selection or (selection == ALL and name != PREDATORS)
