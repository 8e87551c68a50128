"""The Delaunay triangulation, and which of its edges have a Voronoi face.

It is the convex hull of the sites' stereographic projection, with the pole as a site at infinity. An unbounded cell
then needs no special case: a facet at the pole is a half-space, which is a sphere of curvature 0.

A sphere is stored as D + 1 numbers, (b, κ), where κ is its curvature and b - κp its inward unit normal at a point p on
it. A sum of spheres, normalised, is a sphere through the points that they share, and is empty if they all are.
"""

import itertools

import numpy as np
import scipy

from flock3d.geometry.vectors import Indices, Scalars, Vectors

MAX_TIE = 1e-3  # of the distance between two sites; were rounding to excuse more, a close pair would hide each other
MIN_SCALE = 1e-4  # of the distance to the farthest site
QHULL_OPTIONS = "Q12"  # accept the wide facets that merging cospherical sites can leave


class Triangulation:
    def __init__(self, sites: Vectors, rounding: Scalars, wanted: int | None = None) -> None:
        """`sites` is (D, S), and spans its 2 or 3 dimensions. The other arguments are those of `diagram_of`."""
        self.dimensions, self._pole = sites.shape
        self._wanted = self._pole if wanted is None else wanted
        self._origin = np.median(sites, axis=1, keepdims=True)
        self._scale = _scale_of(_length(sites - self._origin))
        self._sites = (sites - self._origin) / self._scale
        self._rounding = rounding / self._scale

        hull = scipy.spatial.ConvexHull(_stereographic(self._sites).T, qhull_options=QHULL_OPTIONS)
        self._simplices = hull.simplices.T  # (D + 1, F)
        self._opposite = hull.neighbors.T  # (D + 1, F), the simplex that faces each vertex
        *normal, height, offset = hull.equations.T
        self._spheres = self._normalized(np.array([*normal, -(height + offset)]), self._simplices.min(axis=0))
        self.cell_of = self._nearest_vertices(hull.vertices)

    def edges(self) -> Indices:
        """Cospherical sites, as on a lattice, are triangulated by diagonals whose cells meet only at a corner or rim.

        Every empty sphere through the ends of a diagonal also touches a third site. So an edge is kept only if a sphere
        clears all others by more than rounding. Two are tried: that through the middle of its face, and the smallest.
        """
        corners = list(itertools.combinations(range(self.dimensions + 1), 2))
        edges, edge_at = self._list_edges(corners)
        starts = self._sites[:, edges[0]]
        chords = self._sites[:, edges[1]] - starts
        central = self._normalized(self._sum_ridge_spheres(corners, edge_at, edges.shape[1]), edges[0])
        normals = np.array([central[:-1] - central[-1] * starts, chords / _length(chords)])  # (2, D, E), at the start
        inverted_chords = chords / _dot(chords, chords)
        is_clear = np.ones((2, edges.shape[1]), bool)
        for pair, indices in zip(corners, edge_at, strict=True):
            for others in np.delete(self._simplices, pair, axis=0):
                is_tested = (indices >= 0) & (others != self._pole)
                edge, other = indices[is_tested], others[is_tested]
                offsets = self._sites.take(other, axis=1) - starts.take(edge, axis=1)
                squared = _dot(offsets, offsets)
                # The other site's height above a sphere is linear in that sphere's normal.
                gradients = inverted_chords.take(edge, axis=1) * squared - offsets
                heights = (normals.take(edge, axis=2) * gradients).sum(axis=1)
                distances = np.minimum(np.sqrt(squared), _length(offsets - chords.take(edge, axis=1)))
                rounding = self._rounding[other] + self._rounding[edges.take(edge, axis=1)].max(axis=0)
                sphere, tied = np.nonzero(heights <= np.minimum(rounding, MAX_TIE * distances))
                is_clear[sphere, edge[tied]] = False
        return edges[:, is_clear.any(axis=0)]

    def reach(self) -> tuple[Vectors, Vectors]:
        """The low and high corners, each (D, S), of a box round each site's spheres, and so round its neighbours."""
        curvatures = np.maximum(self._spheres[-1], np.finfo(float).eps)
        centers, radii = self._spheres[:-1] / curvatures, 1 / curvatures
        low = np.full((self.dimensions, self._pole + 1), np.inf)
        high = -low
        is_half_space = self._simplices.max(axis=0) == self._pole
        for axis, vertices in itertools.product(range(self.dimensions), self._simplices):
            np.minimum.at(low[axis], vertices, np.where(is_half_space, -np.inf, centers[axis] - radii))
            np.maximum.at(high[axis], vertices, np.where(is_half_space, np.inf, centers[axis] + radii))
        return self._origin + self._scale * low[:, self.cell_of], self._origin + self._scale * high[:, self.cell_of]

    def _nearest_vertices(self, vertices: Indices) -> Indices:
        """Qhull leaves out a site that is too close to another."""
        vertices = vertices[vertices != self._pole]
        nearest = np.arange(self._pole)
        if len(vertices) < self._pole:
            nearest = vertices[scipy.spatial.KDTree(self._sites[:, vertices].T).query(self._sites.T)[1]]
        return nearest

    def _list_edges(self, corners: list[tuple[int, int]]) -> tuple[Indices, Indices]:
        """The wanted edges, (2, E), and for each pair of corners of each simplex the index of its edge, or -1."""
        first, second = self._simplices[np.transpose(corners)].astype(np.int64)
        low, high = np.minimum(first, second), np.maximum(first, second)
        is_listed = (low < self._wanted) & (high != self._pole)
        edge_at = np.full(low.shape, -1)
        keys, edge_at[is_listed] = np.unique((low * self._pole + high)[is_listed], return_inverse=True)
        return np.array(np.divmod(keys, self._pole)), edge_at

    def _sum_ridge_spheres(self, corners: list[tuple[int, int]], edge_at: Indices, count: int) -> Vectors:
        """For each edge, (D + 1, E). A ridge's sphere is midway between those of the two simplices that share it."""
        ridge_spheres = [
            self._normalized(
                self._spheres + self._spheres.take(opposite, axis=1),
                np.delete(self._simplices, corner, axis=0).min(axis=0),
            )
            for corner, opposite in enumerate(self._opposite)
        ]
        sums = np.zeros((self.dimensions + 1, 1 + count))  # the first is for the edges that are not listed
        for pair, indices in zip(corners, edge_at, strict=True):
            spheres = np.sum([each for corner, each in enumerate(ridge_spheres) if corner not in pair], axis=0)
            for total, component in zip(sums, spheres, strict=True):
                total += np.bincount(indices + 1, component, 1 + count)
        return sums[:, 1:]

    def _normalized(self, spheres: Vectors, site_on_each: Indices) -> Vectors:
        normalized: Vectors = spheres / _length(spheres[:-1] - spheres[-1] * self._sites.take(site_on_each, axis=1))
        return normalized


def _scale_of(distances: Scalars) -> float:
    """The projection resolves this distance best. It is chosen to lose neither a dense core nor its outliers."""
    return float(max(np.sqrt(np.median(distances) * distances.max()), MIN_SCALE * distances.max()))


def _stereographic(sites: Vectors) -> Vectors:
    """Points on the unit sphere, (D + 1, S + 1), of which the last is the pole."""
    squared = _dot(sites, sites)
    pole = np.eye(len(sites) + 1)[:, -1:]
    return np.hstack([np.vstack([2 * sites, squared - 1]) / (squared + 1), pole])


def _dot(a: Vectors, b: Vectors) -> Scalars:
    products: Scalars = np.einsum("ij,ij->j", a, b)
    return products


def _length(vectors: Vectors) -> Scalars:
    return np.sqrt(_dot(vectors, vectors))
