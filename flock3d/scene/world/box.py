"""The simulation box: walled, wrapped (periodic) or open, and optionally flat."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from flock3d.core.declarations import Vector
from flock3d.geometry.vectors import HORIZONTAL, Mask, Scalars, Vectors, column, minimum_image
from flock3d.scene.settings.place import WorldSettings


@dataclass(frozen=True, eq=False)
class Box:
    low: Vectors  # (3, 1) m, the lowest corner
    high: Vectors  # (3, 1) m
    boundary: str
    flat: bool

    @classmethod
    @lru_cache(maxsize=8)  # what is built on a box is cached by its identity
    def of(cls, settings: WorldSettings) -> "Box":
        """Centred on the origin in x and z, with its floor at y = 0."""
        exact_half = np.reshape(settings.size, (3, 1)) / 2
        half = column(settings.size) / 2
        # Round down to single precision, so that a bird against a wall is inside the box in double precision too.
        half = np.where(half.astype(float) > exact_half, np.nextafter(half, 0), half)
        return cls(half * column((-1, 0, -1)), half * column((1, 2, 1)), settings.boundary, settings.flat)

    @cached_property
    def size(self) -> Vectors:
        return self.high - self.low

    @cached_property
    def center(self) -> Vectors:
        center: Vectors = (self.low + self.high) / 2
        return center

    @cached_property
    def period(self) -> Vectors:
        """The distance along each axis after which the world repeats, (3, 1) m; all 0 unless it wraps."""
        return self.size if self.wraps else np.zeros_like(self.size)

    @property
    def wraps(self) -> bool:
        return self.boundary == "wrap"

    def equals(self, other: "Box") -> bool:
        is_alike = (self.boundary, self.flat) == (other.boundary, other.flat)
        return self is other or (is_alike and np.array_equal(self.high, other.high))

    def in_plane(self, vectors: Vectors) -> Vectors:
        """Drop the vertical component if the world is flat."""
        return vectors * _broadcastable(HORIZONTAL, vectors) if self.flat else vectors

    def on_plane(self, point: Vector) -> Scalars:
        """A point of the settings, (3,) m. In a flat world it is moved to the height at which the birds fly."""
        x, y, z = point
        return np.array([x, self.center[1, 0] if self.flat else y, z], float)

    def minimum_image(self, offsets: Vectors) -> Vectors:
        return minimum_image(offsets, self.period)

    def outside_walls(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are beyond a wall, or within the margin of one. The margin is at most a quarter of the box."""
        if self.boundary != "walls":
            return np.zeros(points.shape[1:], bool)
        inset = np.minimum(margin, self.size / 4)
        low = _broadcastable(self.low + inset, points)
        high = _broadcastable(self.high - inset, points)
        outside: Mask = np.logical_or.reduce((points < low) | (points > high))
        return outside

    def past_seams(self, points: Vectors) -> Mask:
        """Which points lie outside a wrapped box."""
        outside: Mask = np.logical_or.reduce(self.wrapped(points) != points)
        return outside

    def wrapped(self, points: Vectors) -> Vectors:
        """Wrap points into a periodic box. Those already inside are unchanged, bit for bit."""
        if not self.wraps:
            return points
        inside = (points >= self.low) & (points <= self.high)
        periods = np.floor((points - self.low) / self.size) * ~inside
        wrapped: Vectors = np.minimum(np.maximum(points - periods * self.size, self.low), self.high)
        return wrapped

    def confined(self, points: Vectors) -> Vectors:
        """Clamp or wrap points into the box, and project them onto the plane of a flat world."""
        points = np.clip(points, self.low, self.high) if self.boundary == "walls" else self.wrapped(points)
        return np.where(HORIZONTAL, points, self.center) if self.flat else points


def _broadcastable(vector: Vectors, against: Vectors) -> Vectors:
    return vector.reshape(3, *[1] * (against.ndim - 1))
