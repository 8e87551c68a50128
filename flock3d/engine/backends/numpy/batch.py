"""The batch whose values hold arrays."""

from typing import Any, Self

import numpy as np

from flock3d.engine.backends.numpy.neighbors import NeighborFinder, listed_pairs
from flock3d.engine.batch import Batch
from flock3d.engine.dtypes import BOOL, INT, DType
from flock3d.engine.inputs import OWN_TABLES, Path, resolve
from flock3d.engine.ir import ColumnRef, Reduction
from flock3d.engine.protocol import ProbeResult
from flock3d.engine.search import Query, Search
from flock3d.engine.table import Array, Table
from flock3d.engine.values import Mask, Value, cast

UFUNCS: dict[Reduction, np.ufunc] = {Reduction.SUM: np.add, Reduction.MIN: np.minimum, Reduction.MAX: np.maximum}


class _Pairs:
    """The P (row, neighbour) pairs that a search found. A per-neighbour value has an element for each."""

    def __init__(self, owners: Array) -> None:
        self.owners = owners  # (P,) the index, within the batch, of each pair's row

    def expand(self, value: Value) -> Any:
        is_per_row = value.search is None and np.ndim(value.raw) > 0
        return value.raw[self.owners] if is_per_row else value.raw


class ArrayBatch(Batch):
    """It serves one call of one formula."""

    def __init__(self, inputs: Any, rows: Array, new: Table, finder: NeighborFinder) -> None:
        super().__init__(inputs)
        self._rows = rows
        self._new = new
        self._finder = finder
        self._writes: dict[ColumnRef, Value] = {}
        self._searches: dict[tuple[Any, ...], Value] = {}
        # For the first row, which is the only one when a row is probed.
        self._probed_vector: Array | None = None
        self._probed_searches: list[tuple[float, Array]] = []

    def mask(self, condition: Mask) -> Self | None:
        self._rows = self._rows[self._broadcast(cast(condition, BOOL))]
        self._searches = {}
        return self if len(self._rows) else None

    def search(self, table: Path, search: Search) -> Value:
        query = Query(*map(self._broadcast, search.as_query()))
        key = (table, search.is_nearest, search.adjacency, *(field.tobytes() for field in query))
        if key not in self._searches:
            excluded = self._rows if table in OWN_TABLES else np.full(len(self._rows), -1)
            searched = resolve(self._inputs, table)
            if search.adjacency:
                owners, rows = listed_pairs(searched, query, self._rows, resolve(self._inputs, search.adjacency))
            else:
                owners, rows = self._finder.pairs(searched, query, excluded, search.is_nearest)
            self._searches[key] = Value(rows.astype(INT), INT, _Pairs(owners))
            if table in OWN_TABLES:
                self._probed_searches.append((float(query.radius[0]), rows[owners == 0]))
        return self._searches[key]

    def reduce(self, reduction: Reduction, neighbor: Value, included: Value, term: Value) -> Value:
        pairs = neighbor.search
        assert isinstance(pairs, _Pairs)
        kept = np.broadcast_to(pairs.expand(included), len(pairs.owners))
        terms = np.broadcast_to(pairs.expand(term), len(pairs.owners))
        results = np.full(len(self._rows), reduction.identity(term.dtype))
        UFUNCS[reduction].at(results, pairs.owners[kept], terms[kept])
        return Value(results, term.dtype)

    def commit(self) -> ProbeResult:
        """Apply the writes, and report what the formula did for the first row."""
        for column, value in self._writes.items():
            _component(self._new, column)[self._rows] = value.raw
        row = self._new.data[:, self._rows[0]].copy() if len(self._rows) else None
        return ProbeResult(self._probed_vector, self._probed_searches, row)

    def _parameter(self, path: Path, dtype: DType) -> Value:
        return Value(dtype(np.asarray(resolve(self._inputs, path)).item()), dtype)

    def _load_old(self, column: ColumnRef, dtype: DType) -> Value:
        return Value(_component(resolve(self._inputs, column.table), column)[self._rows], dtype)

    def _load_new(self, column: ColumnRef, dtype: DType) -> Value:
        return Value(_component(self._new, column)[self._rows], dtype)

    def _gather(self, column: ColumnRef, dtype: DType, row: Value) -> Value:
        return Value(_component(resolve(self._inputs, column.table), column)[row.raw], dtype, row.search)

    def _store(self, column: ColumnRef, value: Value) -> None:
        self._writes[column] = value

    def _probe(self, components: list[Value]) -> None:
        self._probed_vector = np.array([self._broadcast(component)[0] for component in components])

    def _broadcast(self, value: Value) -> Array:
        """(rows,)"""
        return np.broadcast_to(value.raw, len(self._rows))


def _component(table: Table, column: ColumnRef) -> Array:
    values = table[column.name]
    return values[column.component] if table.dtypes[column.name].is_vector else values
