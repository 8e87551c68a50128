"""Things that birds fly round. Each is an upright capsule: a sphere drawn out between two heights."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, column, length
from flock3d.world.box import Box

SEEN_BEYOND_SEAM = 12.0  # m
PAIRS_AT_ONCE = 100_000
MAP_FROM = 20_000  # pairs of a point and a solid, from which the map is worth consulting
MAP_CELLS = 56  # along each side
MAP_MARGIN = 25.0  # m round the solids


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
        rows = np.array(table, np.float32).reshape(-1, 5).T.copy()
        return cls(rows[:3], rows[3], rows[4])

    def take(self, which: ArrayLike) -> "Solids":
        """By an array of indices, whose shape the result takes."""
        return Solids(*(each.take(np.asarray(which), axis=-1) for each in (self.bottoms, self.tops, self.radii)))

    def with_repeats(self, box: Box) -> "Solids":
        """In a wrapped world, these and those of their repeats that a bird nearing a seam has to see."""
        if box.boundary != "wrap":
            return self
        shifts = np.repeat(np.array(np.meshgrid(*[(0, -1, 1)] * 3), np.float32).reshape(3, -1) * box.size, len(self), 1)
        repeats = self.take(np.tile(np.arange(len(self)), 27))
        repeats = Solids(repeats.bottoms + shifts, repeats.tops + shifts[1], repeats.radii)
        gaps = length(np.maximum(box.low - repeats.uppers, repeats.bottoms - box.high).clip(0)) - repeats.radii
        return repeats.take(np.flatnonzero(gaps < SEEN_BEYOND_SEAM))

    def offsets_from_axes(self, points: Vectors) -> Vectors:
        """From the closest point of each axis to the matching point; the solids and the points broadcast."""
        offsets: Vectors = points - self.bottoms
        offsets[1] -= np.minimum(offsets[1].clip(0), self.tops - self.bottoms[1])
        return offsets

    def clearance(self, points: Vectors) -> Scalars:
        """The distance from each point to the nearest surface, (N,) m; negative inside a solid."""
        least = [self._gaps(points[:, batch]).min(axis=0, initial=np.inf) for batch in self._batches(points.shape[1])]
        return np.concatenate([np.zeros(0, np.float32), *least])

    def pairs_within(self, points: Vectors, reach: Scalars | float) -> tuple[Indices, Indices]:
        """Each point and solid less than the point's reach apart, as two arrays of indices, point by point."""
        near, reach = (
            np.arange(points.shape[1] if len(self) else 0),
            np.broadcast_to(np.float32(reach), points.shape[1]),
        )
        if len(self) > 2 and len(near) * len(self) > MAP_FROM:
            near = np.flatnonzero(self._least_clearance(points) < reach)
        pairs = [
            np.flatnonzero((self._gaps(points.take(near[batch], 1)) < reach[near[batch]]).T) + batch.start * len(self)
            for batch in self._batches(len(near))
        ]
        rows, solids = np.divmod(np.concatenate([np.zeros(0, int), *pairs]), max(len(self), 1))
        return near[rows], solids

    def touch(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are inside a solid, or within the margin of one."""
        touching = np.zeros(points.shape[1], bool)
        if len(self):
            touching[self.pairs_within(points, margin)[0]] = True
        return touching

    @property
    def uppers(self) -> Vectors:
        return np.stack([self.bottoms[0], self.tops, self.bottoms[2]])

    @property
    def middles(self) -> Vectors:
        middles: Vectors = (self.bottoms + self.uppers) / 2
        return middles

    def _batches(self, count: int) -> list[slice]:
        size = PAIRS_AT_ONCE // max(len(self), 1) + 1
        return [slice(first, first + size) for first in range(0, count, size)]

    def _gaps(self, points: Vectors) -> Scalars:
        """From each surface to each point, (M, N) m."""
        upright = Solids(self.bottoms[:, :, None], self.tops[:, None], self.radii[:, None])
        gaps: Scalars = length(upright.offsets_from_axes(points[:, None])) - upright.radii
        return gaps

    def _least_clearance(self, points: Vectors) -> Scalars:
        """A point off the map is at least as clear as the cell nearest to it."""
        low, cell, least = _clearance_map(self)
        x, y, z = np.floor(((points - low) / cell).clip(0, MAP_CELLS - 1))
        bounds: Scalars = least.take(((x * MAP_CELLS + y) * MAP_CELLS + z).astype(np.intp), mode="clip")
        return bounds


@lru_cache(maxsize=8)  # not kept on the solids, which every snapshot of a long run holds on to
def _clearance_map(solids: Solids) -> tuple[Vectors, Vectors, Scalars]:
    """The corner and the cell size of a coarse grid, and the least clearance anywhere in each cell."""
    low = column((solids.bottoms - solids.radii).min(axis=1)) - MAP_MARGIN
    cell = (column((solids.uppers + solids.radii).max(axis=1)) + MAP_MARGIN - low) / MAP_CELLS
    middles = low + cell * (np.indices((MAP_CELLS,) * 3, np.float32).reshape(3, -1) + 0.5)
    return low, cell, solids.clearance(middles) - 0.51 * length(cell)
