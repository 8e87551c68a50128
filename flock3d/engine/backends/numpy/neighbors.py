"""Searching for the numpy engine. scipy proposes neighbours, and a test in single precision decides."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.engine.batch import MOST_NEAREST
from flock3d.engine.table import Table

SLACK = 1.0001  # scipy works in double precision, and must not leave out what single precision would find
PAIRS_AT_ONCE = 1_000_000

Array = NDArray[Any]


class _Asked(NamedTuple):
    centers: Array  # (3, N)
    radii: Array  # (N,)
    headings: Array  # (3, N)
    blind_cosine: np.float32
    own: Array  # (N,) the row that each must not find


class Finder:
    """It keeps its trees, so it serves for one step."""

    def __init__(self) -> None:
        self._trees: dict[tuple[Table, int, int], _Tree] = {}

    def pairs(self, table: Table, own: Array, search: list[Array], nearest: bool) -> tuple[Array, Array]:
        """Who found whom, each (P,): places in the search's arrays, and rows. `search` is `Search.as_values`."""
        x, y, z, radii, hx, hy, hz, blind_cosines, groups, states, counts = search
        key = (table, int(groups[0]), int(states[0]))
        if key not in self._trees:
            self._trees[key] = _Tree(*key)
        asked = _Asked(np.array([x, y, z]), radii, np.array([hx, hy, hz]), blind_cosines[0], own)
        tree = self._trees[key]
        parts = tree.nearest(asked, counts.clip(0, MOST_NEAREST)) if nearest else tree.within(asked)
        owners, rows = np.hstack([np.zeros((2, 0), int), *parts]) if len(tree.rows) else np.zeros((2, 0), int)
        return owners, rows


class _Tree:
    def __init__(self, table: Table, groups: int, states: int) -> None:
        rows = [np.array(group, int) for index, group in enumerate(table.groups) if groups >> index & 1]
        self.rows = np.concatenate([np.zeros(0, int), *rows])
        if "state" in table.shapes:
            self.rows = self.rows[np.int32(states) >> table["state"][self.rows] & 1 == 1]
        self._table, self._period = table, np.array(table.period, np.float32)[:, None]
        self._tree = self._tree_of(table["position"][:, self.rows])

    def within(self, asked: _Asked) -> Iterator[Array]:
        # Radii that differ much are served apart, or one wide one would make all the others as dear.
        sizes = np.frexp(asked.radii.clip(max=1e30))[1]
        for size in np.unique(sizes[asked.radii > 0]):
            some = np.flatnonzero((sizes == size) & (asked.radii > 0))
            reach = SLACK * float(asked.radii[some].max()) + 1e-6 * float(self._period.max())
            close = self._tree_of(asked.centers[:, some]).sparse_distance_matrix(
                self._tree, reach, output_type="ndarray"
            )
            pairs = np.array([some[close["i"]], self.rows[close["j"]]])
            yield pairs[:, self._test(asked, *pairs)[0]]

    def nearest(self, asked: _Asked, counts: Array) -> Iterator[Array]:
        """Each asks for twice as many until it has enough that it can see, with none left out that is as near."""
        looking, tried = np.flatnonzero((counts > 0) & (asked.radii > 0)), 2 * int(counts.max()) + 2
        while len(looking):
            tried, unsure = min(tried, len(self.rows)), []
            for some in np.array_split(looking, len(looking) * tried // PAIRS_AT_ONCE + 1):
                distances, found = self._tree.query(self._points(asked.centers[:, some]), range(1, tried + 1))
                rows, owners = self.rows[found], np.broadcast_to(some[:, None], found.shape)
                seen, squared = self._test(asked, owners, rows)
                squared = np.where(seen, squared, np.inf)
                order = np.lexsort((self._table["rank"][rows], squared))
                rows, squared = (np.take_along_axis(each, order, 1) for each in (rows, squared))
                wanted = np.arange(tried) < counts[some, None]
                farthest = np.minimum(np.sqrt(np.where(wanted, squared, 0).max(axis=1)), asked.radii[some])
                sure = (tried == len(self.rows)) | (SLACK * farthest < distances[:, -1])
                kept = wanted & np.isfinite(squared) & sure[:, None]
                yield np.array([owners[kept], rows[kept]])
                unsure.append(some[~sure])
            looking, tried = np.concatenate(unsure), 2 * tried

    def _test(self, asked: _Asked, owners: Array, rows: Array) -> tuple[Array, Array]:
        """Which of these pairs are neighbours, and the squares of their distances."""
        offsets = self._table["position"][:, rows] - asked.centers[:, owners]
        if self._period.any():
            period = self._period.reshape(3, *[1] * rows.ndim)
            offsets -= period * np.rint(offsets / period)
        squared = (offsets * offsets).sum(axis=0)
        seen = (squared < asked.radii[owners] ** 2) & (rows != asked.own[owners])
        if asked.blind_cosine <= 1:
            # The test is `ahead >= -cosine * distance`, with both sides squared and their signs kept.
            ahead = (offsets * asked.headings[:, owners]).sum(axis=0)
            seen &= ahead * abs(ahead) >= -asked.blind_cosine * abs(asked.blind_cosine) * squared
        return seen, squared

    def _points(self, positions: Array) -> Array:
        """scipy wants a wrapped world to begin at 0. The second `%` is for what rounds up to the period itself."""
        points: Array = positions.astype(float)
        return (points % self._period % self._period if self._period.any() else points).T

    def _tree_of(self, positions: Array) -> Any:
        return scipy.spatial.KDTree(self._points(positions), boxsize=self._period[:, 0] if self._period.any() else None)
