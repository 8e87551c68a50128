"""Solids: the tapered capsules that stand for spheres, pillars, trunks, posts and boughs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.vectors import TINY, dot, length, normalize, reject
from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, column
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Contact, Extent

PERIODIC_IMAGE_RANGE = 12.0  # m beyond a seam, within which birds see a solid's periodic image
PAIRS_PER_BATCH = 100_000  # of a point and a solid; it bounds the memory
# The broad phase is a coarse grid of lower bounds on the clearance.
BROAD_PHASE_MIN_PAIRS = 20_000  # it does not pay for fewer
BROAD_PHASE_CELLS = 56  # along each side
BROAD_PHASE_MARGIN = 25.0  # m around the solids


@dataclass(frozen=True, eq=False)
class Solids:
    """M capsules, which together are a `Collider`."""

    bottoms: Vectors  # (3, M) m, one end of each axis
    upper_ends: Vectors  # (3, M) m, the other end; the same point for a sphere
    radii: Scalars  # (M,) m, at the bottom
    top_radii: Scalars  # (M,) m

    def __len__(self) -> int:
        return len(self.radii)

    @classmethod
    def from_table(cls, table: Iterable[Iterable[float]]) -> "Solids":
        """Upright capsules, from rows of x, bottom y, z, top y and radius."""
        rows = np.array(table, np.float32).reshape(-1, 5).T.copy()
        return cls(rows[:3], rows[[0, 3, 2]], rows[4], rows[4])

    @classmethod
    def from_branches(cls, branches: Branches, which: Mask) -> "Solids":
        return cls(branches.starts[which].T, branches.ends[which].T, branches.radii[which], branches.end_radii[which])

    @property
    def tops(self) -> Scalars:
        """The y of the top of each axis, (M,) m."""
        heights: Scalars = self.upper_ends[1]
        return heights

    @property
    def midpoints(self) -> Vectors:
        centers: Vectors = (self.bottoms + self.upper_ends) / 2
        return centers

    @cached_property
    def bounds(self) -> NDArray[Any]:
        """The low and high corner of a box that holds them all, (2, 3) m."""
        ends = np.hstack([self.bottoms, self.upper_ends])
        radius = self.radii.max(initial=0)
        return np.array([ends.min(axis=1, initial=np.inf) - radius, ends.max(axis=1, initial=-np.inf) + radius], float)

    @cached_property
    def extent(self) -> Extent:
        return Extent(*self.bounds.tolist())

    @classmethod
    def join(cls, first: "Solids", second: "Solids") -> "Solids":
        if not (len(first) and len(second)):
            return first if len(first) else second
        return cls(*(np.concatenate(pair, axis=-1) for pair in zip(first._arrays, second._arrays, strict=True)))

    def displacement_from(self, other: object) -> float:
        if not isinstance(other, Solids) or len(other) != len(self):
            return np.inf
        bottom, top, radius, top_radius = (
            float(abs(new - old).max()) for new, old in zip(self._arrays, other._arrays, strict=True)
        )
        return math.sqrt(3) * max(bottom, top) + max(radius, top_radius)

    @property
    def geometry(self) -> bytes:
        """All that their distance field depends on."""
        return b"".join(array.tobytes() for array in self._arrays)

    @property
    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return self.bottoms, self.upper_ends, self.radii, self.top_radii

    def take(self, which: ArrayLike) -> "Solids":
        """Select by an array of indices. Its shape takes the place of M."""
        return Solids(*(array.take(np.asarray(which), axis=-1) for array in self._arrays))

    def with_periodic_images(self, box: Box) -> "Solids":
        """In a wrapped world, add the images that a bird near a seam has to see."""
        if not box.wraps:
            return self
        shifts = np.array(np.meshgrid(*[(0, -1, 1)] * 3), np.float32).reshape(3, -1) * box.size
        copies = self.take(np.tile(np.arange(len(self)), shifts.shape[1]))
        shifts = np.repeat(shifts, len(self), axis=1)
        images = Solids(copies.bottoms + shifts, copies.upper_ends + shifts, copies.radii, copies.top_radii)
        to_box = length(np.maximum(box.low - images.upper_ends, images.bottoms - box.high).clip(0)) - images.radii
        return images.take(np.flatnonzero(to_box < PERIODIC_IMAGE_RANGE))

    def offsets_from_axes(self, points: Vectors) -> tuple[Vectors, Scalars]:
        """The vector to each point from the closest point of its solid's axis, and the radius there. They broadcast."""
        offsets = points - self.bottoms
        axes = self.upper_ends - self.bottoms
        along = _closest_parameter(offsets, axes)
        return offsets - along * axes, self.radii + along * (self.top_radii - self.radii)

    def nearest(self, points: Vectors, reach: float) -> Contact:
        rows, solids = self.pairs_within(points, reach)
        offsets, radii = self.take(solids).offsets_from_axes(points[:, rows])
        distances = length(offsets) - radii
        _, group_starts = np.unique(rows, return_index=True)
        closest = np.lexsort((distances, rows))[group_starts]  # one pair for each point
        contact = Contact(np.full(points.shape[1], float(reach)), np.zeros(points.shape))
        contact.distances[rows[closest]] = distances[closest]
        contact.outward[:, rows[closest]] = normalize(offsets[:, closest], column((1, 0, 0)))
        return contact

    def intersects(self, starts: Vectors, ends: Vectors) -> Mask:
        """A segment that starts inside a solid does not count, so that a bird can leave one."""
        crossing = np.zeros(starts.shape[1], bool)
        moves = ends - starts
        rows, which = self.pairs_within(starts, length(moves))
        solids = self.take(which)
        starts, moves = starts[:, rows], moves[:, rows]
        # Test where the segment comes closest to the axis's line and to each cap, and where it ends.
        axes = normalize(solids.upper_ends - solids.bottoms)
        parameters = (
            _closest_parameter(solids.bottoms - starts, reject(moves, axes)),
            _closest_parameter(solids.bottoms - starts, moves),
            _closest_parameter(solids.upper_ends - starts, moves),
            1,
        )
        enters = np.min([solids._signed_distances(starts + each * moves) for each in parameters], axis=0) < 0
        starts_outside = solids._signed_distances(starts) >= 0
        crossing[rows[enters & starts_outside]] = True
        return crossing

    def contains(self, points: Vectors) -> Mask:
        return self.touch(points, 0)

    def touch(self, points: Vectors, margin: float) -> Mask:
        touches = np.zeros(points.shape[1], bool)
        rows, _ = self.pairs_within(points, margin)
        touches[rows] = True
        return touches

    def may_have_swept(self, points: Vectors, displacement: float) -> Mask:
        return self.touch(points, 0)

    def clearance(self, points: Vectors) -> Scalars:
        """The distance from each point to the nearest surface, (N,) m; negative inside a solid."""
        by_batch = [
            self._distance_matrix(points[:, batch]).min(axis=0, initial=np.inf)
            for batch in self._batches(points.shape[1])
        ]
        return np.concatenate([np.zeros(0, np.float32), *by_batch])

    def pairs_within(self, points: Vectors, reach: Scalars | float) -> tuple[Indices, Indices]:
        """The indices of each point and solid that are less than the point's reach apart, sorted by point."""
        candidates = np.arange(points.shape[1] if len(self) else 0)
        reach = np.broadcast_to(np.float32(reach), points.shape[1])
        has_many_pairs = len(self) > 2 and len(candidates) * len(self) > BROAD_PHASE_MIN_PAIRS
        if has_many_pairs and reach.max(initial=0) < BROAD_PHASE_MARGIN:
            candidates = np.flatnonzero(self._clearance_lower_bound(points) < reach)
        pairs = [np.zeros(0, int)]
        for batch in self._batches(len(candidates)):
            rows = candidates[batch]
            is_within = self._distance_matrix(points.take(rows, 1)) < reach[rows]
            pairs.append(np.flatnonzero(is_within.T) + batch.start * len(self))
        rows, solids = np.divmod(np.concatenate(pairs), max(len(self), 1))
        return candidates[rows], solids

    def _batches(self, count: int) -> list[slice]:
        size = PAIRS_PER_BATCH // max(len(self), 1) + 1
        return [slice(first, first + size) for first in range(0, count, size)]

    def _distance_matrix(self, points: Vectors) -> Scalars:
        """The signed distance from every solid to every point, (M, N) m."""
        return self.take(np.arange(len(self))[:, None])._signed_distances(points[:, None])

    def _signed_distances(self, points: Vectors) -> Scalars:
        """From each solid to its own point, m."""
        offsets, radii = self.offsets_from_axes(points)
        distances: Scalars = length(offsets) - radii
        return distances

    def _clearance_lower_bound(self, points: Vectors) -> Scalars:
        """A point outside the grid is at least as clear as the cell nearest to it."""
        origin, cell_size, by_cell = _broad_phase_grid(self)
        x, y, z = np.floor(((points - origin) / cell_size).clip(0, BROAD_PHASE_CELLS - 1))
        cells = ((x * BROAD_PHASE_CELLS + y) * BROAD_PHASE_CELLS + z).astype(np.intp)
        lower_bounds: Scalars = by_cell.take(cells, mode="clip")
        return lower_bounds


def _closest_parameter(offsets: Vectors, segments: Vectors) -> Scalars:
    """How far along each segment, from 0 to 1, it comes closest to a point at an offset from its start."""
    parameters: Scalars = (dot(offsets, segments) / np.maximum(dot(segments, segments), TINY)).clip(0, 1)
    return parameters


@lru_cache(maxsize=8)  # not cached on the solids, which every snapshot of a long run keeps alive
def _broad_phase_grid(solids: Solids) -> tuple[Vectors, Vectors, Scalars]:
    """The origin and the cell size of the grid, and the least clearance anywhere in each cell."""
    origin = column(solids.bounds[0]) - BROAD_PHASE_MARGIN
    cell_size = (column(solids.bounds[1]) + BROAD_PHASE_MARGIN - origin) / BROAD_PHASE_CELLS
    centers = origin + cell_size * (np.indices((BROAD_PHASE_CELLS,) * 3, np.float32).reshape(3, -1) + 0.5)
    return origin, cell_size, solids.clearance(centers) - 0.51 * length(cell_size)
