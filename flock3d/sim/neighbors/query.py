"""What the neighbour pass is asked, and what it answers. It knows no weights."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, shortest

NOBODY = -1
BOX_SLACK = 1e-6  # of a box's distance from the origin; rounding must never rule out a box that holds a neighbour
TWINS_WITHIN = 1e-4  # m; birds closer than this have no direction from each other

# The rows of the table of sums that an engine fills.
OFFSETS, VELOCITIES, REPULSION = slice(0, 3), slice(3, 6), slice(6, 9)
COHESION_COUNT, ALIGNMENT_COUNT, TWIN_COUNT = 9, 10, 11
SUM_ROWS = 12
Sums = NDArray[Any]  # (SUM_ROWS, N)


@dataclass(frozen=True, eq=False)
class Query:
    positions: Vectors  # (3, N) m
    velocities: Vectors  # (3, N) m/s
    headings: Vectors  # (3, N) unit
    cohesion_radii: Scalars  # (N,) m
    alignment_radii: Scalars  # (N,) m
    separation_radius: float  # m
    blind_cosine: float  # of half the rear blind cone; above 1 when there is none
    period: Vectors  # (3, 1) m after which the world repeats; 0 where it does not
    asking: Mask  # (N,) whose sums are wanted; the others are only seen
    zonal: bool = False  # offsets are summed as unit vectors, and for cohesion only beyond the alignment radius

    @cached_property
    def reaches(self) -> Scalars:
        """How far each bird has to look, (N,) m."""
        reaches: Scalars = np.maximum(self.cohesion_radii, self.alignment_radii)
        return reaches.clip(self.separation_radius, None, reaches)

    @property
    def reach(self) -> float:
        return float(self.reaches.max() if self.asking.all() else self.reaches[self.asking].max())

    @property
    def constants(self) -> Scalars:
        """For a kernel."""
        return np.array([self.separation_radius, self.blind_cosine, self.blind_sine, self.blind_slope], np.float32)

    def offsets(self, birds: NDArray[Any], others: NDArray[Any]) -> Vectors:
        """From each bird to the matching other, the shortest way; the index arrays broadcast."""
        return self.shortest(self.positions.take(others, axis=1) - self.positions.take(birds, axis=1))

    def shortest(self, offsets: Vectors) -> Vectors:
        return shortest(offsets, self.period)

    def sees(self, ahead: Scalars, squared_distances: Scalars) -> NDArray[np.bool_]:
        """Whether others lie outside the blind cone, given how far ahead of the bird they are."""
        return ahead * np.abs(ahead) >= self.blind_slope * squared_distances

    @property
    def blind_slope(self) -> np.float32:
        """The cone's test is `ahead >= -cosine * distance`. Squaring both sides, signs kept, saves a root."""
        return np.float32(-self.blind_cosine * abs(self.blind_cosine))

    @property
    def blind_sine(self) -> float:
        return float(np.sqrt(max(1 - self.blind_cosine**2, 0)))

    def in_order(self, order: Indices) -> "Query":
        per_bird = ("positions", "velocities", "headings", "cohesion_radii", "alignment_radii", "asking")
        return replace(self, **{name: getattr(self, name).take(order, axis=-1) for name in per_bird})


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """What some birds sense of their flockmates. For a lone bird all of it is zero."""

    sums: Sums
    velocities: Vectors  # (3, N) m/s, their own

    @property
    def mean_offset(self) -> Vectors:
        """(3, N) m, to the centre of those heeded for cohesion."""
        offset: Vectors = self.sums[OFFSETS] / self.sums[COHESION_COUNT].clip(1)
        return offset

    @property
    def velocity_difference(self) -> Vectors:
        """(3, N) m/s, the mean velocity of those heeded for alignment, less the bird's own."""
        count = self.sums[ALIGNMENT_COUNT]
        difference: Vectors = (self.sums[VELOCITIES] - count * self.velocities) / count.clip(1)
        return difference

    @property
    def repulsion(self) -> Vectors:
        """(3, N) 1/m, the sum of the offsets away from close birds, each over its distance squared."""
        return self.sums[REPULSION]

    @property
    def twins(self) -> Scalars:
        """(N,) how many share the bird's very position."""
        twins: Scalars = self.sums[TWIN_COUNT]
        return twins
