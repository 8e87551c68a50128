"""Who is near whom: nearest neighbours, close pairs, and groups of birds linked through one another."""

from functools import cached_property
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Rows, Scalars
from flock3d.scene.world.box import Box

NEAREST = 5  # found for every bird; all else is worked out from these
APART = 1e9  # m, further than any two animals are


class Crowd:
    """Birds' positions, (N, 3) m. In a wrapped world every distance is the short way round.

    With `moments`, (N,) rising, they are of many times at once, which a fourth coordinate keeps far apart.
    """

    def __init__(self, positions: Rows, box: Box, moments: Indices | None = None) -> None:
        points, period = positions.astype(float), box.period[:, 0].astype(float)
        if box.boundary == "wrap":
            points = (points - box.low.T).clip(0) % period
        if moments is not None:
            points, period = np.column_stack([points, moments * APART]), np.append(period, 0)
        self._points, self._period = points, period if box.boundary == "wrap" else None
        self._moments = np.zeros(len(points), int) if moments is None else moments

    def distances(self, count: int) -> NDArray[Any]:
        """To each bird's nearest few, (N, count) m; infinite where there are too few birds."""
        return self._nearest[0][:, 1 : count + 1]

    def nearest_others(self) -> Indices:
        """(N,). Of birds on one spot, the search may give the other one first."""
        own, other = self._nearest[1][:, :2].T
        nearest: Indices = np.where(own == np.arange(len(own)), other, own)
        return nearest

    def pairs_within(self, distance: float, moments: int) -> Scalars:
        """At each moment."""
        rows = np.flatnonzero(self.distances(1)[:, 0] <= distance)
        close = self._tree(rows)
        if moments == 1:  # this way of counting stays quick for a heap
            return np.array([(close.count_neighbors(close, distance) - close.n) / 2])
        others = close.query_ball_point(self._points[rows], distance, return_length=True) - 1
        return np.bincount(self._moments[rows], others, moments) / 2

    def groups(self, linking_distance: float) -> Indices:
        """Each bird's group, (N,), numbered from the largest.

        Listing every link would take gigabytes in a dense flock. Links to the nearest few give nearly the same groups,
        and a link that they miss can only join two birds whose nearest few are all within the distance.
        """
        distances, others = self._nearest
        linked = distances <= linking_distance
        labels = _merged(np.arange(len(others)), np.nonzero(linked)[0], others[linked])
        hemmed_in = np.flatnonzero(linked[:, -1])
        while (links := self._missed_links(hemmed_in, labels, linking_distance)).size:
            labels = _merged(labels, *links)
        ranks: Indices = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
        return ranks

    @cached_property
    def _nearest(self) -> tuple[Scalars, Indices]:
        """Distances and indices, each (N, 1 + NEAREST); a bird is its own nearest."""
        tree = self._tree(slice(None))
        # Asking in the tree's own order keeps it in the cache.
        distances, others = np.empty((tree.n, 1 + NEAREST)), np.empty((tree.n, 1 + NEAREST), int)
        distances[tree.indices], others[tree.indices] = tree.query(
            self._points[tree.indices], 1 + NEAREST, distance_upper_bound=APART / 2
        )
        return distances, others

    def _tree(self, which: Indices | slice) -> Any:
        return scipy.spatial.KDTree(self._points[which], balanced_tree=False, boxsize=self._period)

    def _missed_links(self, birds: Indices, labels: Indices, distance: float) -> Indices:
        """Some links, (2, L), between groups, if there are any. Any two groups differ in some bit of their number."""
        numbers, links = np.unique(labels[birds], return_inverse=True)[1], [np.zeros((2, 0), int)]
        lowest = np.full(self._moments[-1] + 1, len(birds))
        np.minimum.at(lowest, self._moments[birds], numbers)
        numbers -= lowest[self._moments[birds]]  # they need differ only within a moment
        for bit in range(int(numbers.max(initial=0)).bit_length()):
            ones = (numbers >> bit & 1).astype(bool)
            in_play = np.isin(self._moments[birds], self._moments[birds[ones]])
            few, many = sorted((birds[ones], birds[~ones & in_play]), key=len)
            gaps, found = self._tree(many).query(self._points[few], distance_upper_bound=np.nextafter(distance, np.inf))
            links.append(np.array([few[gaps <= distance], many[found[gaps <= distance]]]))
        return np.hstack(links)


def _merged(labels: Indices, birds: Indices, others: Indices) -> Indices:
    links = (np.ones(len(birds), bool), (labels[birds], labels[others]))
    graph = scipy.sparse.coo_array(links, (labels.max() + 1,) * 2)
    merged: Indices = scipy.sparse.csgraph.connected_components(graph, directed=False)[1][labels]
    return merged
