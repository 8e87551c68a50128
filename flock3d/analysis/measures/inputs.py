"""What a measure is computed from. Intermediate results that measures share are cached here, and so computed once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flock3d.analysis.snapshots import Snapshots
from flock3d.geometry.vectors import Indices, Rows, Scalars
from flock3d.scene.settings.view import Measures

MIN_SHAPE_BIRDS = 5  # a smaller group has no shape


class PrincipalAxes(NamedTuple):
    spreads: Scalars  # (3,) singular values, descending: the length, width and thickness up to one factor
    directions: Rows  # (3, 3) unit vectors, a row for each


@dataclass(frozen=True, eq=False)
class Group:
    """A connected group of birds at one time."""

    offsets: Rows  # (N, 3) m from its centroid
    velocities: Rows  # (N, 3) m/s; NaN where unknown

    @property
    def has_shape(self) -> bool:
        return len(self.offsets) >= MIN_SHAPE_BIRDS and bool(self.offsets.any())

    @cached_property
    def principal_axes(self) -> PrincipalAxes:
        _, spreads, directions = np.linalg.svd(self.offsets, full_matrices=False)
        return PrincipalAxes(spreads, directions)


@dataclass(frozen=True, eq=False)
class MeasureInputs:
    snapshots: Snapshots
    settings: Measures

    @cached_property
    def group_labels(self) -> Indices:
        """(R,): each row's group. Labels are unique across the times, and a larger group has a lower one."""
        return self.snapshots.proximity.groups(self.settings.linking_distance)

    @cached_property
    def largest_groups(self) -> list[Group]:
        """The largest group at each time."""
        time_indices = self.snapshots.time_indices
        time_count = len(self.snapshots.times)
        lowest_labels = np.full(time_count, len(self.group_labels))
        np.minimum.at(lowest_labels, time_indices, self.group_labels)
        members = self.snapshots.select(self.group_labels == lowest_labels[time_indices])
        slices = map(members.rows_at, range(time_count))
        return [Group(members.offsets[rows], members.velocities[rows]) for rows in slices]

    def map_largest_groups(self, function: Callable[[Group], float]) -> Scalars:
        """(T,): `function` of the largest group at each time; NaN where that group has no shape."""
        return np.array([function(group) if group.has_shape else np.nan for group in self.largest_groups], float)
