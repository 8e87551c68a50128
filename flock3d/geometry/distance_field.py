"""Baking a surface into a distance field: a grid that a formula can sample with one lookup.

Each cell stores the tangent plane at the surface point closest to its centre, as a normal and a distance. A flat wall
or a slope is therefore exact however coarse the grid. The distance is signed only if the source's is: a capsule's is
negative inside, but a mesh's is unsigned, so that an open sheet needs no inside.
"""

import io
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.vectors import length, normalize
from flock3d.geometry.vectors import Scalars, Vectors

MARGIN = 3  # cells around the source's bounds
STRIDES = (4, 2, 1)  # the cell size of each pass, coarse to fine, in final cells
EXACT_BAND = 2.5  # strides from the surface; cells beyond it keep the closest point that a coarser pass found


class DistanceSource(Protocol):
    @property
    def bounds(self) -> NDArray[Any]:
        """The low and high corner of its bounding box, (2, 3)."""

    def nearest(self, points: Vectors, reach: float) -> tuple[Scalars, Vectors]:
        """The distance from each point to the surface, and the unit vector away from the surface."""


class PlaneEncoding(NamedTuple):
    """How a plane is packed into an int32: from the top, the signed distance, then the normal's x, y and z."""

    normal_bits: int  # for each component
    distance_steps: int  # per cell
    max_distance: int  # cells

    def pack(self, normals: Vectors, distances: NDArray[Any]) -> NDArray[np.int32]:
        """The distances are in cells. They are rounded down, so that a surface never seems farther than it is."""
        bits = self.normal_bits
        half_range = 2 ** (bits - 1) - 1
        x, y, z = np.rint(half_range + half_range * normals).astype(np.int32)
        clipped = distances.clip(-self.max_distance, self.max_distance)
        steps = np.floor(clipped * self.distance_steps).astype(np.int32)
        packed: NDArray[np.int32] = (steps << 3 * bits) | (x << 2 * bits) | (y << bits) | z
        return packed


@dataclass(frozen=True, eq=False)
class DistanceField:
    origin: Vectors  # (3, 1), the grid's low corner in the source's space
    cell_size: float
    cells: NDArray[np.int32]  # (X, Y, Z) packed planes

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **vars(self))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "DistanceField":
        with np.load(io.BytesIO(content)) as arrays:
            return cls(arrays["origin"], float(arrays["cell_size"]), arrays["cells"])


def bake_distance_field(source: DistanceSource, cell_budget: int, encoding: PlaneEncoding) -> DistanceField:
    """Bake about `cell_budget` cells. Each pass halves the cell size, and queries only the cells near the surface."""
    origin, cell_size, coarse_shape = _fit_grid(source.bounds, cell_budget)
    reach = 2.0 * cell_size * STRIDES[0] * coarse_shape.sum()  # more than the grid's diagonal
    closest = np.zeros((3, *coarse_shape))
    normals = np.zeros((3, *coarse_shape))
    is_near = np.ones(coarse_shape, bool)
    for stride in STRIDES:
        if stride < STRIDES[0]:
            closest, normals, is_near = _upsample(closest), _upsample(normals), _upsample(is_near)
        is_exact = is_near
        centers = origin[:, :, None, None] + (np.indices(is_exact.shape) + 0.5) * (stride * cell_size)
        distances, normals[:, is_exact] = source.nearest(centers[:, is_exact], reach)
        closest[:, is_exact] = centers[:, is_exact] - distances * normals[:, is_exact]
        is_near = length(centers - closest) < EXACT_BAND * stride * cell_size
    offsets = (centers - closest) / cell_size
    normals = np.where(is_exact, normals, normalize(offsets))
    return DistanceField(origin, cell_size, encoding.pack(normals, np.sum(offsets * normals, axis=0)))


def _fit_grid(bounds: NDArray[Any], cell_budget: int) -> tuple[Vectors, float, NDArray[Any]]:
    """The origin and final cell size of a grid centred on the bounds, and its shape in the coarsest pass."""
    low, high = bounds[:, :, None]
    sides = high - low
    cell_size = float(sides.max()) / 8
    while np.prod(sides / cell_size + 2 * MARGIN + STRIDES[0]) < cell_budget:
        cell_size *= 0.96
    coarse_shape = np.ceil((sides[:, 0] / cell_size + 2 * MARGIN) / STRIDES[0]).astype(int)
    origin = (low + high - cell_size * STRIDES[0] * coarse_shape[:, None]) / 2
    return origin, cell_size, coarse_shape


def _upsample(grid: NDArray[Any]) -> NDArray[Any]:
    return grid.repeat(2, -3).repeat(2, -2).repeat(2, -1)
