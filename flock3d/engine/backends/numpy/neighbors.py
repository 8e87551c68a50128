"""The numpy engine's searches. scipy's k-d tree proposes candidates, and a test in single precision decides."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy

from flock3d.engine.search import MAX_NEAREST, Query
from flock3d.engine.table import Array, Table

SLACK = 1.0001  # scipy works in double precision, and must not leave out what single precision would find
MAX_CANDIDATES = 1_000_000  # pairs in one call of a nearest search; it bounds the memory


class _Searchers(NamedTuple):
    """The N rows that search."""

    centers: Array  # (3, N)
    radii: Array  # (N,)
    headings: Array  # (3, N)
    blind_cosine: np.float32
    excluded: Array  # (N,) the row that each must not find

    @classmethod
    def of(cls, query: Query[Array], excluded: Array) -> "_Searchers":
        return cls(
            centers=np.array([query.x, query.y, query.z]),
            radii=query.radius,
            headings=np.array([query.heading_x, query.heading_y, query.heading_z]),
            blind_cosine=query.blind_cosine[0],
            excluded=excluded,
        )

    def test(self, table: Table, owners: Array, rows: Array) -> tuple[Array, Array]:
        """Which of these pairs are neighbours, and their squared distances."""
        offsets = table["position"][:, rows] - self.centers[:, owners]
        if any(table.period):
            period = np.array(table.period, np.float32).reshape(3, *[1] * rows.ndim)
            offsets -= period * np.rint(offsets / period)
        squared = (offsets * offsets).sum(axis=0)
        is_neighbor = (squared < np.maximum(self.radii[owners], 0) ** 2) & (rows != self.excluded[owners])
        cosine = self.blind_cosine
        if cosine <= 1:
            # The test is `ahead >= -cosine * distance`, with both sides squared and their signs kept.
            ahead = (offsets * self.headings[:, owners]).sum(axis=0)
            is_neighbor &= ahead * abs(ahead) >= -cosine * abs(cosine) * squared
        return is_neighbor, squared


def listed_pairs(table: Table, query: Query[Array], searching_rows: Array, adjacency: Array) -> tuple[Array, Array]:
    """As `NeighborFinder.pairs`, for a search with `adjacency`."""
    starts = adjacency[searching_rows]
    counts = adjacency[searching_rows + 1] - starts
    owners = np.repeat(np.arange(len(searching_rows)), counts)
    rows = adjacency[np.arange(len(owners)) + np.repeat(starts + counts - counts.cumsum(), counts)]
    is_neighbor, _ = _Searchers.of(query, searching_rows).test(table, owners, rows)
    return owners[is_neighbor], rows[is_neighbor]


class NeighborFinder:
    """Caches a k-d tree for each table that is searched, so it is valid for one step."""

    def __init__(self) -> None:
        self._trees: dict[tuple[Table, int, int], _Tree] = {}

    def pairs(self, table: Table, query: Query[Array], excluded: Array, is_nearest: bool) -> tuple[Array, Array]:
        """For each of P neighbours: its searcher's index in the query's arrays, (P,), and its own row, (P,).

        The groups, the states and the blind cone must be the same for all searchers.
        """
        key = (table, int(query.groups[0]), int(query.states[0]))
        if key not in self._trees:
            self._trees[key] = _Tree(*key)
        tree = self._trees[key]
        searchers = _Searchers.of(query, excluded)
        chunks = [np.zeros((2, 0), int)]
        if len(tree.rows):
            counts = query.nearest.clip(0, MAX_NEAREST)
            chunks += tree.nearest(searchers, counts) if is_nearest else tree.within_radius(searchers)
        owners, rows = np.hstack(chunks)
        return owners, rows


class _Tree:
    """A k-d tree over the rows in some groups and states. Its searches yield chunks of pairs, each (2, P)."""

    def __init__(self, table: Table, groups: int, states: int) -> None:
        rows = [np.array(group, int) for index, group in enumerate(table.groups) if groups >> index & 1]
        self.rows = np.concatenate([np.zeros(0, int), *rows])
        if "state" in table.dtypes:
            self.rows = self.rows[np.int32(states) >> table["state"][self.rows] & 1 == 1]
        self._table = table
        self._period = np.array(table.period, np.float32)[:, None]
        self._tree = self._build(table["position"][:, self.rows])

    def within_radius(self, searchers: _Searchers) -> Iterator[Array]:
        # Radii are bucketed by binary exponent, or one large radius would make every search as slow as its own.
        exponents = np.frexp(searchers.radii.clip(max=1e30))[1]
        is_searching = searchers.radii > 0
        for exponent in np.unique(exponents[is_searching]):
            bucket = np.flatnonzero((exponents == exponent) & is_searching)
            reach = SLACK * float(searchers.radii[bucket].max()) + 1e-6 * float(self._period.max())
            centers = self._build(searchers.centers[:, bucket])
            candidates = centers.sparse_distance_matrix(self._tree, reach, output_type="ndarray")
            pairs = np.array([bucket[candidates["i"]], self.rows[candidates["j"]]])
            is_neighbor, _ = searchers.test(self._table, *pairs)
            yield pairs[:, is_neighbor]

    def nearest(self, searchers: _Searchers, counts: Array) -> Iterator[Array]:
        """Double the number of candidates until enough are visible, and no row that was left out could be as near."""
        pending = np.flatnonzero((counts > 0) & (searchers.radii > 0))
        k = 2 * int(counts.max()) + 2
        while len(pending):
            k = min(k, len(self.rows))
            unsettled = []
            for chunk in np.array_split(pending, len(pending) * k // MAX_CANDIDATES + 1):
                pairs, is_settled = self._nearest_among(k, chunk, searchers, counts)
                yield pairs
                unsettled.append(chunk[~is_settled])
            pending = np.concatenate(unsettled)
            k *= 2

    def _nearest_among(self, k: int, chunk: Array, searchers: _Searchers, counts: Array) -> tuple[Array, Array]:
        """Try k candidates for each searcher in a chunk. Returns the pairs of those that this settles, and which."""
        distances, candidates = self._tree.query(self._points(searchers.centers[:, chunk]), range(1, k + 1))
        rows = self.rows[candidates]
        owners = np.broadcast_to(chunk[:, None], candidates.shape)
        is_neighbor, squared = searchers.test(self._table, owners, rows)
        squared = np.where(is_neighbor, squared, np.inf)
        order = np.lexsort((self._table["rank"][rows], squared))
        rows = np.take_along_axis(rows, order, 1)
        squared = np.take_along_axis(squared, order, 1)
        is_wanted = np.arange(k) < counts[chunk, None]
        farthest = np.minimum(np.sqrt(np.where(is_wanted, squared, 0).max(axis=1)), searchers.radii[chunk])
        is_settled = (k == len(self.rows)) | (SLACK * farthest < distances[:, -1])
        kept = is_wanted & np.isfinite(squared) & is_settled[:, None]
        return np.array([owners[kept], rows[kept]]), is_settled

    def _points(self, positions: Array) -> Array:
        """(N, 3). scipy wants wrapped points in [0, period). The second `%` catches what rounds up to the period."""
        points: Array = positions.astype(float)
        return (points % self._period % self._period if self._period.any() else points).T

    def _build(self, positions: Array) -> Any:
        return scipy.spatial.KDTree(self._points(positions), boxsize=self._period[:, 0] if self._period.any() else None)
