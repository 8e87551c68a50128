"""The space that birds may be in: walled, wrapped or open, and perhaps flat."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, Mask, Vectors, column, minimum_image
from flock3d.scene.settings.place import WorldSettings


@dataclass(frozen=True, eq=False)
class Box:
    low: Vectors  # (3, 1) m, the lowest corner
    high: Vectors  # (3, 1) m
    boundary: str
    flat: bool

    @classmethod
    def of(cls, settings: WorldSettings) -> "Box":
        # Rounded down, so that a bird against a wall is inside the box in double precision too.
        half = column(settings.size) / 2
        half = np.where(half.astype(float) > np.reshape(settings.size, (3, 1)) / 2, np.nextafter(half, 0), half)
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
        """The distance along each axis after which the world repeats, (3, 1) m; 0 where it does not."""
        return self.size * np.float32(self.boundary == "wrap")

    @property
    def wraps(self) -> bool:
        return self.boundary == "wrap"

    def in_plane(self, vectors: Vectors) -> Vectors:
        """The part of each vector along which a bird may move."""
        return vectors * HORIZONTAL.reshape(3, *[1] * (vectors.ndim - 1)) if self.flat else vectors

    def minimum_image(self, offsets: Vectors) -> Vectors:
        return minimum_image(offsets, self.period)

    def past_walls(self, points: Vectors, margin: float = 0.0) -> Mask:
        """Which points are beyond a wall, or within the margin of one."""
        if self.boundary != "walls":
            return np.zeros(points.shape[1:], bool)
        inset = np.minimum(margin, self.size / 4)
        low, high = (corner.reshape(3, *[1] * (points.ndim - 1)) for corner in (self.low + inset, self.high - inset))
        outside: Mask = np.logical_or.reduce((points < low) | (points > high))
        return outside

    def wrapped(self, points: Vectors) -> Vectors:
        """Points that have crossed a seam, brought in at the other side. The rest keep their very bits."""
        if self.boundary != "wrap":
            return points
        inside = (points >= self.low) & (points <= self.high)
        laps = np.floor((points - self.low) / self.size) * ~inside
        wrapped: Vectors = np.minimum(np.maximum(points - laps * self.size, self.low), self.high)
        return wrapped

    def confined(self, points: Vectors) -> Vectors:
        """The nearest points at which a bird may be, were there no solids."""
        points = np.clip(points, self.low, self.high) if self.boundary == "walls" else self.wrapped(points)
        return np.where(HORIZONTAL, points, self.center) if self.flat else points
