"""Spatial queries on a set of birds: nearest neighbours, close pairs and connected components."""

from functools import cached_property

import numpy as np
import scipy

from flock3d.geometry.vectors import Indices, Rows, Scalars
from flock3d.scene.world.box import Box

NEIGHBOR_COUNT = 5  # nearest neighbours found for every bird; all the queries start from these
TIME_SEPARATION = 1e9  # m, further than any two animals are apart


class ProximityIndex:
    """A k-d tree of positions, (N, 3) m. In a wrapped world, distances follow the minimum-image convention.

    One tree can hold many times: `time_indices`, (N,) ascending, becomes a fourth coordinate that keeps them apart.
    """

    def __init__(self, positions: Rows, box: Box, time_indices: Indices | None = None) -> None:
        points = positions.astype(float)
        period = box.period[:, 0].astype(float)
        if box.boundary == "wrap":
            points = (points - box.low.T).clip(0) % period
        if time_indices is not None:
            points = np.column_stack([points, time_indices * TIME_SEPARATION])
            period = np.append(period, 0)  # time does not wrap
        self._points = points
        self._period = period if box.boundary == "wrap" else None
        self._time_indices = np.zeros(len(points), int) if time_indices is None else time_indices

    def distances(self, count: int) -> Scalars:
        """(N, count) m to each bird's nearest neighbours; infinite where there are too few birds."""
        distances, _ = self._nearest
        return distances[:, 1 : count + 1]

    def nearest_indices(self) -> Indices:
        """(N,): each bird's nearest neighbour."""
        _, indices = self._nearest
        first, second = indices[:, :2].T
        # A bird is normally its own first result, but a bird at the same position may come before it.
        nearest: Indices = np.where(first == np.arange(len(first)), second, first)
        return nearest

    def count_pairs(self, distance: float, time_count: int) -> Scalars:
        """(T,): the number of pairs within `distance` at each time."""
        rows = np.flatnonzero(self.distances(1)[:, 0] <= distance)
        tree = self._build_tree(rows)
        if time_count == 1:  # the dual-tree count stays fast even when all the birds overlap
            return np.array([(tree.count_neighbors(tree, distance) - tree.n) / 2])
        neighbor_counts = tree.query_ball_point(self._points[rows], distance, return_length=True) - 1
        return np.bincount(self._time_indices[rows], neighbor_counts, time_count) / 2

    def groups(self, linking_distance: float) -> Indices:
        """(N,): each bird's connected component, numbered from the largest.

        Listing every link would take gigabytes in a dense flock, so only the links to the nearest neighbours are
        listed. A missed link can only join two saturated birds, which are linked to all their listed neighbours.
        """
        distances, indices = self._nearest
        is_linked = distances <= linking_distance
        labels = _merge_components(np.arange(len(indices)), np.nonzero(is_linked)[0], indices[is_linked])
        saturated = np.flatnonzero(is_linked[:, -1])
        while True:
            links = self._find_missed_links(saturated, labels, linking_distance)
            if not links.size:
                break
            labels = _merge_components(labels, *links)
        largest_first = np.argsort(-np.bincount(labels), kind="stable")
        ranks: Indices = np.argsort(largest_first)[labels]
        return ranks

    @cached_property
    def _nearest(self) -> tuple[Scalars, Indices]:
        """Distances and indices, each (N, 1 + NEIGHBOR_COUNT), including the bird itself."""
        tree = self._build_tree(slice(None))
        distances = np.empty((tree.n, 1 + NEIGHBOR_COUNT))
        indices = np.empty((tree.n, 1 + NEIGHBOR_COUNT), int)
        # Querying in the tree's own order keeps it in the CPU cache.
        distances[tree.indices], indices[tree.indices] = tree.query(
            self._points[tree.indices], 1 + NEIGHBOR_COUNT, distance_upper_bound=TIME_SEPARATION / 2
        )
        return distances, indices

    def _build_tree(self, rows: Indices | slice) -> "scipy.spatial.KDTree":
        return scipy.spatial.KDTree(self._points[rows], balanced_tree=False, boxsize=self._period)

    def _find_missed_links(self, birds: Indices, labels: Indices, distance: float) -> Indices:
        """(2, L): some of the links that join these birds' components; empty only if there are none.

        Any two components differ in some bit of their number, so one search between two halves for each bit is enough.
        """
        time_indices = self._time_indices[birds]
        numbers = np.unique(labels[birds], return_inverse=True)[1]
        # Numbers need differ only within one time, and smaller ones have fewer bits.
        lowest = np.full(self._time_indices[-1] + 1, len(birds))
        np.minimum.at(lowest, time_indices, numbers)
        numbers -= lowest[time_indices]

        links = [np.zeros((2, 0), int)]
        for bit in range(int(numbers.max(initial=0)).bit_length()):
            has_bit = (numbers >> bit & 1).astype(bool)
            time_has_bit = np.isin(time_indices, time_indices[has_bit])
            smaller, larger = sorted((birds[has_bit], birds[~has_bit & time_has_bit]), key=len)
            gaps, nearest = self._build_tree(larger).query(
                self._points[smaller], distance_upper_bound=np.nextafter(distance, np.inf)
            )
            is_linked = gaps <= distance
            links.append(np.array([smaller[is_linked], larger[nearest[is_linked]]]))
        return np.hstack(links)


def _merge_components(labels: Indices, birds: Indices, neighbors: Indices) -> Indices:
    """The labels, (N,), after linking each of `birds` to the same entry of `neighbors`."""
    size = labels.max() + 1
    edges = (labels[birds], labels[neighbors])
    graph = scipy.sparse.coo_array((np.ones(len(birds), bool), edges), (size, size))
    _, components = scipy.sparse.csgraph.connected_components(graph, directed=False)
    merged: Indices = components[labels]
    return merged
