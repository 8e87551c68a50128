"""Things that birds fly round. Each is an upright capsule: a sphere drawn out between two heights."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from flock3d.geometry.vectors import Scalars, Vectors, length
from flock3d.world.box import Box

SEEN_BEYOND_SEAM = 12.0  # m


@dataclass(frozen=True, eq=False)
class Solids:
    bottoms: Vectors  # (3, M) m, the lower end of each axis
    tops: Scalars  # (M,) m, the height of its upper end; a sphere's is that of its lower end
    radii: Scalars  # (M,) m

    def __len__(self) -> int:
        return len(self.radii)

    def __iter__(self) -> Iterator["Solids"]:
        return (self.take([index]) for index in range(len(self)))

    def take(self, which: ArrayLike) -> "Solids":
        return Solids(self.bottoms[:, np.asarray(which)], self.tops[np.asarray(which)], self.radii[np.asarray(which)])

    def with_repeats(self, box: Box) -> "Solids":
        """In a wrapped world, these and those of their repeats that a bird nearing a seam has to see."""
        if box.boundary != "wrap":
            return self
        shifts = np.repeat(np.array(np.meshgrid(*[(0, -1, 1)] * 3), np.float32).reshape(3, -1) * box.size, len(self), 1)
        bottoms, tops, radii = (
            np.tile(self.bottoms, 27) + shifts,
            np.tile(self.tops, 27) + shifts[1],
            np.tile(self.radii, 27),
        )
        uppers = np.stack([bottoms[0], tops, bottoms[2]])
        gaps = length(np.maximum(np.maximum(box.low - uppers, bottoms - box.high), 0)) - radii
        return Solids(bottoms, tops, radii).take(gaps < SEEN_BEYOND_SEAM)

    @classmethod
    def from_table(cls, table: Iterable[Iterable[float]]) -> "Solids":
        """From rows of x, y, z, top and radius."""
        rows = np.array(table, np.float32).reshape(-1, 5).T
        return cls(rows[:3], rows[3], rows[4])

    def offsets_from_axes(self, points: Vectors) -> Vectors:
        """From the closest point of each axis to each of N points, (3, N, M)."""
        offsets: Vectors = points[:, :, None] - self.bottoms[:, None]
        offsets[1] -= np.clip(offsets[1], 0, self.tops - self.bottoms[1])
        return offsets

    def clearance(self, points: Vectors) -> Scalars:
        """The distance from each point to the nearest surface, (N,) m; negative inside a solid."""
        gaps: Scalars = np.min(length(self.offsets_from_axes(points)) - self.radii, axis=1, initial=np.inf)
        return gaps
