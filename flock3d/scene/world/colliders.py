"""The collision queries that capsules and meshes have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors

SKIN = 1e-3  # m; a margin, so that rounding leaves a bird outside a surface


class Extent(NamedTuple):
    """An axis-aligned box as plain floats, m, which makes a test against another very cheap."""

    low: list[float]
    high: list[float]

    @classmethod
    def of(cls, points: Vectors) -> "Extent":
        return cls(points.min(axis=1, initial=np.inf).tolist(), points.max(axis=1, initial=-np.inf).tolist())

    def is_near(self, other: "Extent", margin: float) -> bool:
        corners = zip(self.low, self.high, other.low, other.high, strict=True)
        return all(
            low - margin <= other_high and other_low <= high + margin for low, high, other_low, other_high in corners
        )

    def indices_near(self, points: Vectors, margin: float) -> Indices:
        low, high = np.array(self, points.dtype)[:, :, None]
        x, y, z = (points >= low - margin) & (points <= high + margin)
        return np.flatnonzero(x & y & z)


class Contact(NamedTuple):
    distances: Scalars  # (N,) m to the nearest surface; negative inside a capsule
    outward: Vectors  # (3, N) unit, away from that surface


class Collider(Protocol):
    @property
    def extent(self) -> Extent:
        """It holds every point that the collider touches or contains."""

    def nearest(self, points: Vectors, reach: float) -> Contact:
        """The nearest surface to each point. Where none is within `reach`, the distance is `reach`."""

    def intersects(self, starts: Vectors, ends: Vectors) -> Mask:
        """Which segments pass through a surface."""

    def contains(self, points: Vectors) -> Mask:
        """Which points are inside the collider, or below it if it is the ground."""

    def touch(self, points: Vectors, margin: float) -> Mask:
        """Which points it contains, or are within the margin of its surface."""

    def displacement_from(self, other: object) -> float:
        """No point of its surface is further than this from the other's, m. Infinite unless it is the same shape."""

    def may_have_swept(self, points: Vectors, displacement: float) -> Mask:
        """Which points, all outside it before it moved so far, it may now touch. This is quicker than `touch`."""


@dataclass(frozen=True, eq=False)
class Colliders:
    """The union of several colliders."""

    members: Sequence[Collider]

    def nearest(self, points: Vectors, reach: float) -> Contact:
        distances = np.full(points.shape[1], float(reach))
        outward = np.zeros(points.shape)
        for member in self.members:
            contact = member.nearest(points, reach)
            outward = np.where(contact.distances < distances, contact.outward, outward)
            distances = np.minimum(contact.distances, distances)
        return Contact(distances, outward)

    def intersects(self, starts: Vectors, ends: Vectors) -> Mask:
        return _union([member.intersects(starts, ends) for member in self.members], starts.shape[1])

    def contains(self, points: Vectors) -> Mask:
        return _union([member.contains(points) for member in self.members], points.shape[1])

    def touch(self, points: Vectors, margin: float) -> Mask:
        """Which points are inside a collider, or within the margin of its surface."""
        touches = np.zeros(points.shape[1], bool)
        for member in self.members:
            near = member.extent.indices_near(points, margin + 2 * SKIN)
            if len(near):
                touches[near] |= member.touch(points.take(near, axis=1), margin)
        return touches


def _union(masks: list[Mask], count: int) -> Mask:
    union: Mask = np.logical_or.reduce([np.zeros(count, bool), *masks])
    return union
