"""What the neighbour pass is asked, and what it answers. It knows no weights."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, shortest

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

    @property
    def reach(self) -> float:
        return float(
            np.maximum(self.cohesion_radii, self.alignment_radii).max(where=self.asking, initial=self.separation_radius)
        )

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
    """What each bird senses of its flockmates. A lone bird's are all zero."""

    mean_offset: Vectors  # (3, N) m, to the centre of those heeded for cohesion
    velocity_difference: Vectors  # (3, N) m/s, the mean velocity of those heeded for alignment, less its own
    repulsion: Vectors  # (3, N) 1/m, the sum of offsets away from close birds, each over its distance squared
    count: Scalars  # (N,) how many are heeded for cohesion or alignment, whichever is more
    twins: Scalars  # (N,) how many share its very position

    @classmethod
    def from_sums(cls, sums: Sums, velocities: Vectors) -> "Neighborhood":
        aligned = sums[ALIGNMENT_COUNT]
        return cls(
            mean_offset=sums[OFFSETS] / np.maximum(sums[COHESION_COUNT], 1),
            velocity_difference=(sums[VELOCITIES] - aligned * velocities) / np.maximum(aligned, 1),
            repulsion=sums[REPULSION],
            count=np.maximum(sums[COHESION_COUNT], aligned),
            twins=sums[TWIN_COUNT],
        )
