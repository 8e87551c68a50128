"""Rows with named columns: what formulas run over, look things up in, and search for neighbours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.ir import FLOAT, INT, Kind
from flock3d.engine.values.value import portable

TILE = 8  # rows that the compiled engine takes at once
BELOW_ZERO = (None, -float(np.finfo(FLOAT).tiny))
ABOVE_ZERO = (1, None)  # of a whole number

Array = NDArray[Any]
Limits = tuple[Any, Any]  # the least and the most, either of which may be None; for a vector each is (3, 1)


class Shape(NamedTuple):
    kind: Kind  # FLOAT or INT
    is_vector: bool


@dataclass(frozen=True, eq=False)
class Table:
    """A search reads the column `position`, and if they are there `state`, a number from 0 to 30, and `rank`.

    A table may be on a GPU. There its methods fetch only what they return, while `data` fetches it all.
    """

    device = None

    data: NDArray[np.float32]  # (parts, S): a scalar column is one part and a vector three; an INT is kept as its bits
    shapes: Mapping[str, Shape]
    firsts: Mapping[str, int]  # each column's first part
    groups: tuple[range, ...]  # the rows in use; each group begins a tile, and can be searched by itself
    period: tuple[float, ...] = (0.0, 0.0, 0.0)  # after which positions repeat; all 0 if they do not
    by_rank: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, INT))  # the row that has each rank

    @classmethod
    def blank(cls, shapes: Mapping[str, Shape], counts: list[int]) -> "Table":
        """Zeros, in groups of so many rows."""
        starts = np.cumsum([0] + [-(-count // TILE) * TILE for count in counts]).tolist()
        firsts = np.cumsum([0] + [3 if shape.is_vector else 1 for shape in shapes.values()]).tolist()
        # An odd number of cache lines, or the parts of one row would all compete for one set of the cache.
        capacity = 16 * (((starts[-1] + TILE) // 16 + 1) | 1)
        groups = tuple(range(start, start + count) for start, count in zip(starts, counts, strict=False))
        return cls(np.zeros((firsts[-1], capacity), FLOAT), shapes, dict(zip(shapes, firsts, strict=False)), groups)

    @classmethod
    def of(cls, **columns: ArrayLike) -> "Table":
        """One group, from columns that are each (N,) or (3, N)."""
        arrays = {name: np.asarray(column) for name, column in columns.items()}
        count = next(iter(arrays.values())).shape[-1]
        shapes = {name: Shape(FLOAT if each.dtype.kind == "f" else INT, each.ndim > 1) for name, each in arrays.items()}
        table = cls.blank(shapes, [count])
        for name, array in arrays.items():
            table[name][..., :count] = array
        return table

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A column, (S,) or (3, S), that shares the table's memory."""
        first, shape = self.firsts[name], self.shapes[name]
        return (self.data[first : first + 3] if shape.is_vector else self.data[first]).view(shape.kind)

    @property
    def count(self) -> int:
        """One past the last row in use."""
        return self.groups[-1].stop

    @property
    def size(self) -> tuple[int, int]:
        """Its parts, and its capacity in rows."""
        return self.data.shape

    @cached_property
    def address(self) -> int:
        return int(self.data.ctypes.data)

    def successor(self) -> "Table":
        """One for a step to fill in. The rows not in use are zeros, so a column can be scanned whole."""
        data = np.empty_like(self.data)
        for group, following in zip(self.groups, [*(each.start for each in self.groups[1:]), None], strict=True):
            data[:, group.stop : following] = 0
        return self.with_data(data)

    def on_host(self) -> "Table":
        return self

    def finish(self) -> None:
        """Wait until all that is being written is there for any thread to read."""

    def take(self, name: str, rows: Array) -> Array:
        """A copy of some rows of a column."""
        return self[name].take(rows, axis=-1, mode="clip")

    def put(self, name: str, rows: Array, values: ArrayLike) -> None:
        """Only while a step is still filling it in."""
        self[name][..., rows] = values

    def rows_within(self, rows: range | None = None, **limits: Limits) -> Array:
        """In rising order, those of some rows, or of all, whose columns are within limits."""
        return np.flatnonzero(self._are_within(rows, limits)) + (rows.start if rows else 0)

    def count_within(self, rows: range | None = None, **limits: Limits) -> int:
        return int(np.count_nonzero(self._are_within(rows, limits)))

    def mean(self, name: str, groups: Sequence[range]) -> Array:
        """(3, 1), of a vector."""
        values = np.hstack([self[name][:, group.start : group.stop] for group in groups])
        return center_of(values, self._period_of(name))

    def sorted(self, order_of: Callable[[Array], Array], index: "Table") -> tuple["Table", "Table"]:
        """With each group in the order that its positions give, and the index, whose `place` is each rank's row.

        It may reorder this table, so nothing else can hold that yet.
        """
        for group in filter(None, self.groups):
            own = slice(group.start, group.stop)
            order = order_of(self["position"][:, own]).astype(np.intp)
            for part in self.data:
                part[own] = part[own].take(order, mode="clip")
        index = index.with_data(index.data.copy())
        places = index["place"][: index.count]
        places[:] = self.rows_by_rank()
        return replace(self, by_rank=places), index

    def rows_by_rank(self) -> NDArray[np.int32]:
        ranks, rows = self["rank"], np.empty(sum(map(len, self.groups)), INT)
        for group in self.groups:
            rows[ranks[group.start : group.stop]] = np.arange(group.start, group.stop)
        return rows

    def arranged_like(self, other: "Table", index: "Table") -> "Table":
        """In the order of a table that has the same rows and columns. `index` is this one's."""
        return other.with_data(self.data.take(index["place"].take(other["rank"]).astype(np.intp), axis=1, mode="clip"))

    def with_data(self, data: NDArray[np.float32]) -> "Table":
        return Table(data, self.shapes, self.firsts, self.groups, self.period, self.by_rank)

    def _period_of(self, name: str) -> Array:
        return np.array(self.period, FLOAT)[:, None] * (name == "position")

    def _are_within(self, rows: range | None, limits: Mapping[str, Limits]) -> Array:
        own, masks = slice(None) if rows is None else slice(rows.start, rows.stop), []
        for name, (least, most) in limits.items():
            values = self[name][..., own]
            tests = [
                test(values, end) for test, end in ((np.greater_equal, least), (np.less_equal, most)) if end is not None
            ]
            masks += [each.all(axis=0) if each.ndim > 1 else each for each in tests]
        return reduce(np.logical_and, masks)  # type: ignore[no-any-return]


def center_of(points: Array, period: Array) -> Array:
    """(3, 1). In a world that repeats it is the mean round each axis, so a flock astride a seam has it there."""
    center: Array = points.mean(axis=1, keepdims=True)
    if period[0, 0]:
        angles = (points - center) * (2 * np.pi / period)
        sine, cosine = (portable(function, angles).mean(axis=1, keepdims=True) for function in (np.sin, np.cos))
        center = center + period * portable(np.arctan2, sine, cosine) / (2 * np.pi)
    return center
