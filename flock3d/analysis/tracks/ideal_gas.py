"""The region that some animals occupy, and how an ideal gas in it would be spaced: the normalization of g(r)."""

from dataclasses import dataclass

import numpy as np
import scipy

from flock3d.geometry.vectors import Rows, Scalars

UNIT_BALL_VOLUMES = {2: np.pi, 3: 4 * np.pi / 3}  # by the number of dimensions, D


@dataclass(frozen=True, eq=False)
class Region:
    points: Rows  # (N, D) m, the animals that count
    volume: float  # m to the power D
    period: Scalars | None  # (D,) m
    # (M,) m from uniformly random points to the boundary, in random directions. They give the edge correction.
    free_paths: Scalars

    @classmethod
    def periodic(cls, points: Rows, period: Scalars) -> "Region":
        """A wrapped box. It has no edge, as far as half its shortest side."""
        wrapped = points % period % period  # the first may round a tiny negative number up to the period
        return cls(wrapped, float(period.prod()), period, np.array([np.inf]))

    @classmethod
    def hull(cls, points: Rows, ray_count: int, rng: np.random.Generator) -> "Region | None":
        """The convex hull of the points, or None if it has no volume.

        Its vertices do not count. Given those, the other points of an ideal gas are exactly uniform inside it.
        """
        if len(points) <= points.shape[1]:
            return None
        points = points - points.mean(axis=0)  # the origin is now inside
        try:
            hull = scipy.spatial.ConvexHull(points)
        except scipy.spatial.QhullError:
            return None
        inner_points = np.delete(points, hull.vertices, axis=0)
        return cls(inner_points, hull.volume, None, _free_paths(hull, ray_count, rng))

    @property
    def spacing(self) -> float:
        """The side of the square or cube that each animal has to itself, m."""
        return float((self.volume / len(self.points)) ** (1 / self.points.shape[1]))

    def pair_probabilities(self, edges: Scalars) -> Scalars:
        """(B,): the chance that the distance of two uniformly random points lies between `edges`, (B + 1,) m."""
        dimensions = self.points.shape[1]
        reaches = np.minimum.outer(edges, self.free_paths)
        volumes_within = UNIT_BALL_VOLUMES[dimensions] * (reaches**dimensions).mean(axis=1)
        probabilities: Scalars = np.diff(volumes_within) / self.volume
        return probabilities


def _free_paths(hull: "scipy.spatial.ConvexHull", count: int, rng: np.random.Generator) -> Scalars:
    """The hull is a union of simplices, each from the origin to a facet, so points are drawn from those."""
    dimensions = hull.ndim
    facets = hull.points[hull.simplices]  # (F, D, D)
    volumes = abs(np.linalg.det(facets))
    chosen = rng.choice(len(facets), count, p=volumes / volumes.sum())
    barycentric = rng.dirichlet(np.ones(dimensions + 1), count)[:, 1:]  # the first is the origin's
    starts = np.einsum("mv,mvd->md", barycentric, facets[chosen])
    directions = rng.normal(size=(count, dimensions))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)

    normals, offsets = hull.equations[:, :-1], hull.equations[:, -1]
    depths = -(starts @ normals.T + offsets)  # (M, F) m below each facet
    approaches = directions @ normals.T
    distances = np.divide(depths, approaches, out=np.full_like(depths, np.inf), where=approaches > 0)
    free_paths: Scalars = distances.min(axis=1)
    return free_paths
