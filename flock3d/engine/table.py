"""`Table`: rows with named columns, which formulas run over, look things up in, and search for neighbours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.dtypes import FLOAT, INT, DType
from flock3d.engine.values import portable

Array = NDArray[Any]
Bounds = tuple[Any, Any]  # inclusive minimum and maximum; either may be None, and for a vector each is (3, 1)

TILE = 8  # consecutive rows that the compiled engine processes at once, one in each SIMD lane
CACHE_LINE = 16  # in 32-bit words
BELOW_ZERO: Bounds = (None, -float(np.finfo(FLOAT).tiny))  # for a float column
ABOVE_ZERO: Bounds = (1, None)  # for an integer column


class ColumnDType(NamedTuple):
    scalar: DType  # FLOAT or INT
    is_vector: bool

    @property
    def components(self) -> int:
        return 3 if self.is_vector else 1


class ColumnSet(Protocol):
    """Columns that a table may be given."""

    @property
    def column_types(self) -> Mapping[str, ColumnDType]: ...
    @property
    def initial_values(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True, eq=False)
class Table:
    """A structure of arrays, whose rows are divided into groups.

    A search reads the column `position` and, if the table has them, `state` (0 to 30) and `rank`. A row's rank is its
    place in a fixed order, which sorting does not change.

    A subclass keeps the table on a GPU. There the methods fetch only what they return, while `data` fetches it all.
    """

    device = None

    data: NDArray[np.float32]  # (components, capacity); an INT column is stored as its bits
    dtypes: Mapping[str, ColumnDType]
    offsets: Mapping[str, int]  # each column's first component in `data`
    groups: tuple[range, ...]  # the rows in use; each group starts on a tile boundary, and can be searched by itself
    period: tuple[float, ...] = (0.0, 0.0, 0.0)  # the size of a wrapped world; all 0 if positions do not wrap
    by_rank: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, INT))  # the row that has each rank
    room: tuple[int, ...] = ()  # the rows that are reserved for each group, if that is more than it has

    @classmethod
    def zeros(cls, dtypes: Mapping[str, ColumnDType], counts: list[int], room: tuple[int, ...] = ()) -> "Table":
        """A table with groups of so many rows."""
        *starts, end = accumulate((round_up_to_tile(int(count)) for count in room or counts), initial=0)
        *offsets, components = accumulate((dtype.components for dtype in dtypes.values()), initial=0)
        # An odd number of cache lines, or the components of one row would all compete for one set of the cache.
        capacity = CACHE_LINE * (((end + TILE) // CACHE_LINE + 1) | 1)
        groups = tuple(range(start, start + count) for start, count in zip(starts, counts, strict=True))
        data = np.zeros((components, capacity), FLOAT)
        return cls(data, dtypes, dict(zip(dtypes, offsets, strict=True)), groups, room=room)

    @classmethod
    def of(cls, **columns: ArrayLike) -> "Table":
        """A table with one group, from columns that are each (N,) or (3, N)."""
        arrays = {name: np.asarray(column) for name, column in columns.items()}
        count = next(iter(arrays.values())).shape[-1]
        dtypes = {
            name: ColumnDType(FLOAT if array.dtype.kind == "f" else INT, array.ndim > 1)
            for name, array in arrays.items()
        }
        table = cls.zeros(dtypes, [count])
        for name, array in arrays.items():
            table[name][..., :count] = array
        return table

    def __getitem__(self, name: str) -> Array:
        """A view of a column, (capacity,) or (3, capacity)."""
        offset = self.offsets[name]
        dtype = self.dtypes[name]
        return (self.data[offset : offset + 3] if dtype.is_vector else self.data[offset]).view(dtype.scalar)

    @property
    def count(self) -> int:
        """One past the last row in use."""
        return self.groups[-1].stop

    @property
    def room_by_group(self) -> tuple[int, ...]:
        return self.room or tuple(map(len, self.groups))

    @property
    def size(self) -> tuple[int, int]:
        """The shape of `data`, which it does not fetch."""
        return self.data.shape

    @property
    def capacity(self) -> int:
        """The number of rows, used or not."""
        return self.size[1]

    @property
    def address(self) -> int:
        """It is not cached, since a copy or a pickle would take that along."""
        return int(self.data.ctypes.data)

    def word_offset(self, name: str, component: int = 0) -> int:
        """The distance from the start of the table's memory to a column, in 32-bit words."""
        return (self.offsets[name] + component) * self.capacity

    def successor(self) -> "Table":
        """An uninitialised table for a step to fill in. Unused rows are zeroed, so a column can be scanned whole."""
        table = self.unfilled()
        next_starts = [*(group.start for group in self.groups[1:]), None]
        for group, next_start in zip(self.groups, next_starts, strict=True):
            table.data[:, group.stop : next_start] = 0
        return table

    def unfilled(self) -> "Table":
        """A table of the same layout on the host, with nothing initialised."""
        components, capacity = self.size
        words = np.empty(components * capacity + CACHE_LINE, FLOAT)
        start = -words.ctypes.data // words.itemsize % CACHE_LINE  # so that no tile straddles two cache lines
        return self.with_data(words[start : start + components * capacity].reshape(components, capacity))

    def on_host(self) -> "Table":
        return self

    def finish(self) -> None:
        """Wait until pending writes are visible to every thread."""

    def take(self, name: str, rows: Array) -> Array:
        """A copy of some rows of a column."""
        return self[name].take(rows, axis=-1, mode="clip")

    def put(self, name: str, rows: Array, values: ArrayLike) -> None:
        """Overwrite some rows of a column. This is allowed only while a step is still filling the table in."""
        self[name][..., rows] = values

    def rows_in_use(self) -> Array:
        return np.concatenate([np.arange(group.start, group.stop) for group in self.groups])

    def rows_within(self, rows: range | None = None, **bounds: Bounds) -> Array:
        """The rows, in ascending order, whose columns are all within bounds. By default all rows are tested."""
        return np.flatnonzero(self._are_within(rows, bounds)) + (rows.start if rows else 0)

    def count_within(self, rows: range | None = None, **bounds: Bounds) -> int:
        return int(np.count_nonzero(self._are_within(rows, bounds)))

    def mean(self, name: str, groups: Sequence[range]) -> Array:
        """The mean, (3, 1), of a vector column. In a wrapped world, that of `position` is the circular mean."""
        values = np.hstack([self[name][:, group.start : group.stop] for group in groups])
        return center_of(values, self._period_of(name))

    def sorted(self, order_of: Callable[[Array], Array], index: "Table") -> tuple["Table", "Table"]:
        """Sort each group by position. Returns the table, and a new `index`, whose column `place` is each rank's row.

        This may sort in place, so the table must not be shared yet.
        """
        for group in filter(None, self.groups):
            rows = slice(group.start, group.stop)
            order = order_of(self["position"][:, rows]).astype(np.intp)
            for component in self.data:
                component[rows] = component[rows].take(order, mode="clip")
        index = index.with_data(index.data.copy())
        places = index["place"][: index.count]
        places[:] = self.rows_by_rank()
        return replace(self, by_rank=places), index

    def rows_by_rank(self) -> NDArray[np.int32]:
        ranks = self["rank"]
        rows = np.empty(sum(map(len, self.groups)), INT)
        for group in self.groups:
            rows[ranks[group.start : group.stop]] = np.arange(group.start, group.stop)
        return rows

    def arranged_like(self, other: "Table", index: "Table") -> "Table":
        """A copy in the row order of another table with the same rows and columns. `index` is this table's."""
        rows = index["place"].take(other["rank"]).astype(np.intp)
        return other.with_data(self.data.take(rows, axis=1, mode="clip"))

    def with_data(self, data: NDArray[np.float32]) -> "Table":
        return Table(data, self.dtypes, self.offsets, self.groups, self.period, self.by_rank, self.room)

    def _period_of(self, name: str) -> Array:
        """(3, 1). Only positions wrap."""
        return np.array(self.period if name == "position" else (0, 0, 0), FLOAT)[:, None]

    def _are_within(self, rows: range | None, bounds: Mapping[str, Bounds]) -> Array:
        selected = slice(None) if rows is None else slice(rows.start, rows.stop)
        masks: list[Array] = []
        for name, (low, high) in bounds.items():
            values = self[name][..., selected]
            if low is not None:
                masks.append(values >= low)
            if high is not None:
                masks.append(values <= high)
        per_row: list[Any] = [mask.all(axis=0) if mask.ndim > 1 else mask for mask in masks]
        return reduce(np.logical_and, per_row)  # type: ignore[no-any-return]


def round_up_to_tile(rows: int) -> int:
    return -(-rows // TILE) * TILE


def center_of(points: Array, period: Array) -> Array:
    """The centroid, (3, 1), of points, (3, N). If they wrap it is the circular mean, which is right across a seam."""
    center: Array = points.mean(axis=1, keepdims=True, dtype=float).astype(points.dtype)
    if period[0, 0]:
        angles = (points - center) * (2 * np.pi / period)
        sine = portable(np.sin, angles).mean(axis=1, keepdims=True)
        cosine = portable(np.cos, angles).mean(axis=1, keepdims=True)
        center = center + period * portable(np.arctan2, sine, cosine) / (2 * np.pi)
    return center
