"""Things that birds fly round. Each is an upright capsule: a sphere drawn out between two heights."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from flock3d.geometry.vectors import Scalars, Vectors, length


@dataclass(frozen=True, eq=False)
class Solids:
    bottoms: Vectors  # (3, M) m, the lower end of each axis
    tops: Scalars  # (M,) m, the height of its upper end; a sphere's is that of its lower end
    radii: Scalars  # (M,) m

    def __len__(self) -> int:
        return len(self.radii)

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
