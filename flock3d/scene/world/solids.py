"""Round things that birds fly round. Each is a capsule: a sphere drawn out along an axis, which may taper."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.vectors import TINY, Indices, Mask, Scalars, Vectors, column, dot, length, normalize, reject
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Contact

SEEN_BEYOND_SEAM = 12.0  # m
PAIRS_AT_ONCE = 100_000
MAP_FROM = 20_000  # pairs of a point and a solid, from which the map is worth consulting
MAP_CELLS = 56  # along each side
MAP_MARGIN = 25.0  # m round the solids


@dataclass(frozen=True, eq=False)
class Solids:
    bottoms: Vectors  # (3, M) m, one end of each axis
    uppers: Vectors  # (3, M) m, the other; a sphere's is the same
    radii: Scalars  # (M,) m, at the bottom
    upper_radii: Scalars  # (M,) m

    def __len__(self) -> int:
        return len(self.radii)

    @classmethod
    def from_table(cls, table: Iterable[Iterable[float]]) -> "Solids":
        """Upright ones, from rows of x, y, z, top and radius."""
        rows = np.array(table, np.float32).reshape(-1, 5).T.copy()
        return cls(rows[:3], rows[[0, 3, 2]], rows[4], rows[4])

    @classmethod
    def of(cls, wood: Branches, which: Mask) -> "Solids":
        return cls(wood.starts[which].T, wood.ends[which].T, wood.radii[which], wood.end_radii[which])

    def take(self, which: ArrayLike) -> "Solids":
        """By an array of indices, whose shape the result takes."""
        return Solids(*(getattr(self, each.name).take(np.asarray(which), axis=-1) for each in fields(self)))

    def with_repeats(self, box: Box) -> "Solids":
        """In a wrapped world, these and those of their repeats that a bird nearing a seam has to see."""
        if box.boundary != "wrap":
            return self
        shifts = np.repeat(np.array(np.meshgrid(*[(0, -1, 1)] * 3), np.float32).reshape(3, -1) * box.size, len(self), 1)
        repeats = self.take(np.tile(np.arange(len(self)), 27))
        repeats = Solids(repeats.bottoms + shifts, repeats.uppers + shifts, repeats.radii, repeats.upper_radii)
        gaps = length(np.maximum(box.low - repeats.uppers, repeats.bottoms - box.high).clip(0)) - repeats.radii
        return repeats.take(np.flatnonzero(gaps < SEEN_BEYOND_SEAM))

    def offsets_from_axes(self, points: Vectors) -> tuple[Vectors, Scalars]:
        """From the closest point of each axis to the matching point, and the radius there. The two broadcast."""
        offsets, axes = points - self.bottoms, self.uppers - self.bottoms
        along = (dot(offsets, axes) / np.maximum(dot(axes, axes), TINY)).clip(0, 1)
        return offsets - along * axes, self.radii + along * (self.upper_radii - self.radii)

    def nearest(self, points: Vectors, reach: float) -> Contact:
        near, which = self.pairs_within(points, reach)
        offsets, radii = self.take(which).offsets_from_axes(points[:, near])
        gaps, found = length(offsets) - radii, Contact(np.full(points.shape[1], float(reach)), np.zeros(points.shape))
        least = np.lexsort((gaps, near))[np.unique(near, return_index=True)[1]]
        found.gaps[near[least]] = gaps[least]
        found.outward[:, near[least]] = normalize(offsets[:, least], column((1, 0, 0)))
        return found

    def crossed(self, starts: Vectors, ends: Vectors) -> Mask:
        """A move that begins inside one may leave it."""
        crossing = np.zeros(starts.shape[1], bool)
        near, which = self.pairs_within(starts, length(ends - starts))
        solids, starts, moves = self.take(which), starts[:, near], (ends - starts)[:, near]
        # It comes closest to the shaft, or to one of the two ends.
        axes = normalize(solids.uppers - solids.bottoms)
        ways = [(solids.bottoms, reject(moves, axes)), (solids.bottoms, moves), (solids.uppers, moves)]
        shares = [(dot(point - starts, way) / np.maximum(dot(way, way), TINY)).clip(0, 1) for point, way in ways]
        gaps = [solids._gaps_to(starts + share * moves) for share in (*shares, 1)]
        crossing[near[(np.min(gaps, axis=0) < 0) & (solids._gaps_to(starts) >= 0)]] = True
        return crossing

    def buries(self, points: Vectors) -> Mask:
        inside = np.zeros(points.shape[1], bool)
        inside[self.pairs_within(points, 0)[0]] = True
        return inside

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
        if len(self) > 2 and reach.max(initial=0) < MAP_MARGIN and len(near) * len(self) > MAP_FROM:
            near = np.flatnonzero(self._least_clearance(points) < reach)
        pairs = [
            np.flatnonzero((self._gaps(points.take(near[batch], 1)) < reach[near[batch]]).T) + batch.start * len(self)
            for batch in self._batches(len(near))
        ]
        rows, solids = np.divmod(np.concatenate([np.zeros(0, int), *pairs]), max(len(self), 1))
        return near[rows], solids

    @property
    def tops(self) -> Scalars:
        return self.uppers[1]  # type: ignore[no-any-return]

    @cached_property
    def bounds(self) -> NDArray[Any]:
        """(2, 3) m, low and high."""
        ends = np.hstack([self.bottoms, self.uppers])
        return np.array([ends.min(axis=1) - self.radii.max(), ends.max(axis=1) + self.radii.max()], float)

    @property
    def middles(self) -> Vectors:
        middles: Vectors = (self.bottoms + self.uppers) / 2
        return middles

    def _batches(self, count: int) -> list[slice]:
        size = PAIRS_AT_ONCE // max(len(self), 1) + 1
        return [slice(first, first + size) for first in range(0, count, size)]

    def _gaps(self, points: Vectors) -> Scalars:
        """From each surface to each point, (M, N) m."""
        return self.take(np.arange(len(self))[:, None])._gaps_to(points[:, None])

    def _gaps_to(self, points: Vectors) -> Scalars:
        offsets, radii = self.offsets_from_axes(points)
        gaps: Scalars = length(offsets) - radii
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
    low = column(solids.bounds[0]) - MAP_MARGIN
    cell = (column(solids.bounds[1]) + MAP_MARGIN - low) / MAP_CELLS
    middles = low + cell * (np.indices((MAP_CELLS,) * 3, np.float32).reshape(3, -1) + 0.5)
    return low, cell, solids.clearance(middles) - 0.51 * length(cell)
