"""Rows with named columns: what formulas run over, look things up in, and search for neighbours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.operations import FLOAT, INT, Kind

TILE = 8  # rows that the compiled engine takes at once


class Shape(NamedTuple):
    kind: Kind  # FLOAT or INT
    is_vector: bool


@dataclass(frozen=True, eq=False)
class Table:
    """A search reads the column `position`, and if they are there `state`, a number from 0 to 30, and `rank`."""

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

    @cached_property
    def address(self) -> int:
        return int(self.data.ctypes.data)

    def successor(self) -> "Table":
        """One for a step to fill in. The rows not in use are zeros, so a column can be scanned whole."""
        data = np.empty_like(self.data)
        for group, following in zip(self.groups, [*(each.start for each in self.groups[1:]), None], strict=True):
            data[:, group.stop : following] = 0
        return self.with_data(data)

    def with_data(self, data: NDArray[np.float32]) -> "Table":
        return Table(data, self.shapes, self.firsts, self.groups, self.period, self.by_rank)
