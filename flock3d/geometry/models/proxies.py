"""Collision proxies for a mesh that deforms: convex hulls, each of which moves rigidly with a cluster of triangles.

A hull holds its triangles in every sampled pose. F counts times, V vertices and T triangles.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.mesh import Mesh, convex_hull, merge_faces, plain_mesh
from flock3d.geometry.models.playback import Playback
from flock3d.geometry.models.poses import Poses, nearest_rotations
from flock3d.geometry.vectors import Indices, Rows, Scalars

HULL_COUNT = 24
MIN_SAMPLES, MAX_SAMPLES = 16, 240  # poses
MAX_POSED_VERTICES = 3_000_000  # vertices times poses, beyond the fewest poses
CLUSTERING_SAMPLES = 8  # poses
CLUSTERING_ROUNDS = 8
MAX_MARKERS = 32
MARGIN = 0.03  # of a hull's radius, for the poses between the samples
AXES = np.vstack([np.eye(3), -np.eye(3)])


@dataclass(frozen=True, eq=False)
class Proxy:
    hull: Mesh  # about the markers' centroid
    markers: Indices  # (M,) the vertices of the rig that it follows
    offsets: Rows  # (M, 3), of those from their centroid, in the hull's space


def fit_proxies(pieces: Sequence[Mesh], playback: Playback) -> tuple[Proxy, ...]:
    if not pieces:
        return ()
    vertices = np.concatenate([piece.rig_vertices for piece in pieces])
    faces = merge_faces([piece.faces for piece in pieces], [len(piece.positions) for piece in pieces])
    times = playback.sample_times(np.clip(MAX_POSED_VERTICES // len(vertices), MIN_SAMPLES, MAX_SAMPLES))
    positions = playback.positions(vertices, times)  # (V, F, 3)
    few_poses = positions[:, :: -(-len(times) // CLUSTERING_SAMPLES)].astype(float)
    trajectories = few_poses[faces].mean(axis=1).reshape(len(faces), -1)
    members = (np.unique(faces[cluster]) for cluster in _bisecting_k_means(trajectories))
    return tuple(_proxy(vertices[each], positions[each].astype(float)) for each in members)


def proxy_poses(proxies: Sequence[Proxy], centers: Rows, playback: Playback, times: Scalars) -> Poses:
    """In the file's space. `centers`, (P, 3), are in the hulls' spaces."""
    origins = np.zeros((len(times), len(proxies), 3))
    rotations = np.zeros((len(times), len(proxies), 3, 3))
    if proxies:
        markers = playback.positions(np.concatenate([each.markers for each in proxies]), times).astype(float)
        ends = np.cumsum([len(each.markers) for each in proxies])
        for index, (proxy, own) in enumerate(zip(proxies, np.split(markers, ends[:-1]), strict=True)):
            origins[:, index], rotations[:, index] = _best_fit(proxy.offsets, own)
    return Poses(origins + np.einsum("fpij,pj->fpi", rotations, centers), rotations, np.ones(origins.shape[:2]))


def _bisecting_k_means(points: NDArray[Any]) -> list[Indices]:
    """The widest cluster is split first, whatever its number of points."""

    def spread(cluster: Indices) -> float:
        return float(np.sum(np.ptp(points[cluster], axis=0) ** 2))

    clusters = [np.arange(len(points))]
    while len(clusters) < HULL_COUNT and max(map(spread, clusters)):
        clusters.sort(key=spread)
        widest = clusters.pop()
        is_second = _two_means(points[widest])
        clusters += [widest[~is_second], widest[is_second]]
    return clusters


def _two_means(points: NDArray[Any]) -> NDArray[np.bool_]:
    """It starts from two points far apart, so neither cluster can be empty."""

    def squared_distances(point: NDArray[Any]) -> Scalars:
        return np.sum((points - point) ** 2, axis=1)  # type: ignore[no-any-return]

    first = points[squared_distances(points.mean(axis=0)).argmax()]
    second = points[squared_distances(first).argmax()]
    for _ in range(CLUSTERING_ROUNDS):
        is_second = squared_distances(second) < squared_distances(first)
        first, second = points[~is_second].mean(axis=0), points[is_second].mean(axis=0)
    return is_second


def _proxy(vertices: Indices, positions: NDArray[Any]) -> Proxy:
    """`positions` are (V, F, 3)."""
    chosen = np.unique(np.linspace(0, len(vertices) - 1, MAX_MARKERS).astype(int))
    markers = positions[chosen]
    largest = markers[:, markers.var(axis=0).sum(axis=1).argmax()]
    offsets = largest - largest.mean(axis=0)
    centroids, rotations = _best_fit(offsets, markers)
    swept = np.einsum("fji,vfj->vfi", rotations, positions - centroids).reshape(-1, 3)
    return Proxy(_padded_hull(swept), vertices[chosen], offsets)


def _best_fit(offsets: Rows, markers: NDArray[Any]) -> tuple[Rows, NDArray[Any]]:
    """Kabsch's method: the centroids, (F, 3), and rotations, (F, 3, 3), that take offsets to markers, (M, F, 3)."""
    centroids = markers.mean(axis=0)
    return centroids, nearest_rotations(np.einsum("mfi,mj->fij", markers - centroids, offsets))


def _padded_hull(points: Rows) -> Mesh:
    """The points are first snapped to a grid, which leaves few of them, and the same ones on every processor."""
    spacing = MARGIN / 3 * float(np.float32(max(np.linalg.norm(points, axis=1).max(), 1e-6)))
    reach = round(3 / MARGIN) + 1
    is_occupied = np.zeros((2 * reach + 1,) * 3, bool)
    is_occupied[tuple(np.rint(points / spacing).astype(int).T + reach)] = True
    snapped = np.argwhere(is_occupied) - reach
    padded = (snapped[:, None] + 3 * AXES).reshape(-1, 3)
    return plain_mesh(padded * spacing, padded, convex_hull(padded)).compacted()
