"""Animals at one or many moments, as every measure takes them, whether they were simulated or recorded."""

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
from flock3d.sim.frame import Frame, joined
from flock3d.sim.proximity import Crowd
from flock3d.sim.recording.arrays import TrackArrays

AT_ONCE = 100_000  # rows, roughly


@dataclass(frozen=True, eq=False)
class Snapshots:
    """A row for each airborne animal at each moment, in time order."""

    times: Scalars  # (T,) s
    moments: Indices  # (R,) indices into the times
    owners: Indices  # (R,) which animal
    positions: Rows  # (R, 3) m
    velocities: Rows  # (R, 3) m/s; NaN where it is not known
    box: Box
    earth_center: Vectors | None = None  # (3, 1) m, where up is away from it and not along y

    @classmethod
    def of_frame(cls, frame: Frame, species: str) -> "Snapshots":
        birds = [each for name, each in frame.species.items() if _is_among(name, species)] or [frame.birds.none()]
        airborne = joined(birds, "states") != State.PERCHED
        ids, *motion = (joined(birds, name)[airborne] for name in ("ids", "positions", "velocities"))
        positions, velocities = (each.astype(float) for each in motion)
        return cls(np.array([frame.time]), np.zeros(len(ids), int), ids, positions, velocities, frame.world.box)

    @classmethod
    def of_tracks(cls, tracks: TrackArrays, species: str, box: Box, every: Scalars) -> Iterator["Snapshots"]:
        """At every one of some rising times, some at once."""
        is_measured = np.array([_is_among(name, species) for name in tracks.species])[tracks.kinds]
        at_once = max(int(AT_ONCE / tracks.usually_present), 1)
        for times in np.split(every, range(at_once, len(every), at_once)):
            moments, before, after, shares = tracks.around(times, 0)
            kept = np.flatnonzero(is_measured[tracks.owners[before]] & (tracks.states[before] != State.PERCHED))
            kept = kept[np.argsort(moments[kept], kind="stable")]
            positions, velocities = tracks.between(before[kept], after[kept], shares[kept], box)
            velocities = np.where(tracks.has_velocity[before[kept]], velocities, np.nan)
            owners = tracks.owners[before[kept]]
            yield cls(times, moments[kept], owners, positions.T, velocities.T, box, tracks.earth_center)

    @cached_property
    def counts(self) -> Indices:
        """(T,)"""
        return np.bincount(self.moments, minlength=len(self.times))

    @cached_property
    def speeds(self) -> Scalars:
        speeds: Scalars = np.linalg.norm(self.velocities, axis=1)
        return speeds

    @cached_property
    def headings(self) -> Rows:
        """(R, 3) unit; NaN for an animal that stands still, which has none."""
        return self.velocities / np.where(self.speeds > 0, self.speeds, np.nan)[:, None]

    @cached_property
    def verticals(self) -> Rows:
        """(R, 3) unit"""
        if self.earth_center is None:
            return np.broadcast_to((0.0, 1.0, 0.0), self.positions.shape)
        radii = self.positions - self.earth_center.T
        verticals: Rows = radii / np.linalg.norm(radii, axis=1, keepdims=True)
        return verticals

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(self.positions, self.box, self.moments if len(self.times) > 1 else None)

    @cached_property
    def offsets(self) -> Rows:
        """(R, 3) m from the centroid of their moment. A flock astride a seam is put together first."""
        offsets = self.positions
        if self.box.wraps:
            per_metre = 2 * np.pi / self.box.period[:, 0].astype(float)
            turns = offsets * per_metre
            centers = np.arctan2(self.means(np.sin(turns)), self.means(np.cos(turns))) / per_metre
            offsets = self.box.minimum_image((offsets - centers[self.moments]).T).T
        centered: Rows = offsets - self.means(offsets)[self.moments]
        return centered

    def means(self, values: NDArray[Any], fewest: int = 1) -> NDArray[Any]:
        """At each moment, (T,) or (T, 3), of those that are numbers; NaN where there are too few."""
        return means_by(self.moments, len(self.times), values, fewest)

    def rows_at(self, moment: int) -> slice:
        return slice(*np.searchsorted(self.moments, [moment, moment + 1]))

    def where(self, kept: Mask) -> "Snapshots":
        rows = {name: getattr(self, name)[kept] for name in ("moments", "owners", "positions", "velocities")}
        return replace(self, **rows)


def means_by(labels: Indices, count: int, values: NDArray[Any], fewest: int = 1) -> NDArray[Any]:
    if values.ndim > 1:
        return np.column_stack([means_by(labels, count, each, fewest) for each in values.T])
    known = np.isfinite(values)
    counts = np.bincount(labels[known], minlength=count)
    means: NDArray[Any] = np.bincount(labels[known], values[known], count) / np.where(counts >= fewest, counts, np.nan)
    return means


def _is_among(name: str, species: str) -> bool:
    return name == species or (species == ALL and name != PREDATORS)
