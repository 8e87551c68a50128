"""The collision queries that capsules and meshes have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from flock3d.geometry.vectors import Mask, Scalars, Vectors

SKIN = 1e-3  # m; a margin, so that rounding leaves a bird outside a surface


class Contact(NamedTuple):
    distances: Scalars  # (N,) m to the nearest surface; negative inside a capsule
    outward: Vectors  # (3, N) unit, away from that surface


class Collider(Protocol):
    def nearest(self, points: Vectors, reach: float) -> Contact:
        """The nearest surface to each point. Where none is within `reach`, the distance is `reach`."""

    def intersects(self, starts: Vectors, ends: Vectors) -> Mask:
        """Which segments pass through a surface."""

    def contains(self, points: Vectors) -> Mask:
        """Which points are inside the collider, or below it if it is the ground."""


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
        return self.contains(points) | (self.nearest(points, margin).distances < margin)


def _union(masks: list[Mask], count: int) -> Mask:
    union: Mask = np.logical_or.reduce([np.zeros(count, bool), *masks])
    return union
