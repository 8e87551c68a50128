"""What birds may not pass through. Spheres, pillars, trunks, boughs and meshes all answer the same three questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from flock3d.geometry.vectors import Mask, Scalars, Vectors

SKIN = 1e-3  # m; so that rounding leaves a bird outside a surface


class Contact(NamedTuple):
    gaps: Scalars  # (N,) m to the nearest surface; below 0 in a round solid
    outward: Vectors  # (3, N) unit, away from it


class Collider(Protocol):
    def nearest(self, points: Vectors, reach: float) -> Contact:
        """Where nothing is within reach, the gap is the reach."""

    def crossed(self, starts: Vectors, ends: Vectors) -> Mask:
        """Which straight moves pass through a surface."""

    def buries(self, points: Vectors) -> Mask:
        """Which points are inside it, or under it if it is the ground."""


@dataclass(frozen=True, eq=False)
class Colliders:
    """Several as one."""

    members: Sequence[Collider]

    def nearest(self, points: Vectors, reach: float) -> Contact:
        gaps, outward = np.full(points.shape[1], float(reach)), np.zeros(points.shape)
        for each in self.members:
            found = each.nearest(points, reach)
            gaps, outward = np.minimum(found.gaps, gaps), np.where(found.gaps < gaps, found.outward, outward)
        return Contact(gaps, outward)

    def crossed(self, starts: Vectors, ends: Vectors) -> Mask:
        return _any([each.crossed(starts, ends) for each in self.members], starts)

    def buries(self, points: Vectors) -> Mask:
        return _any([each.buries(points) for each in self.members], points)

    def touch(self, points: Vectors, margin: float) -> Mask:
        """Which points are buried, or within the margin of a surface."""
        return self.buries(points) | (self.nearest(points, margin).gaps < margin)


def _any(masks: list[Mask], points: Vectors) -> Mask:
    found: Mask = np.logical_or.reduce([np.zeros(points.shape[1], bool), *masks])
    return found
