"""The numpy engine: each formula is called as it is written, on arrays. It is the reference for the others."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.backends.numpy.neighbors import Finder
from flock3d.engine.batch import OWN, SEEN, Batch, Formula, Path, Search, follow, starting_value
from flock3d.engine.ir import BOOL, INT, Kind
from flock3d.engine.protocol import Watched
from flock3d.engine.table import Table
from flock3d.engine.values.value import Mask, Value, converted

ROWS_AT_ONCE = 4096  # bounds the memory that their neighbours take
REDUCTIONS = {"sum": np.add, "min": np.minimum, "max": np.maximum}


def resident(table: Table) -> Table:
    return table.on_host()


def spatial_order(positions: NDArray[Any]) -> NDArray[Any]:
    """Any order suits this engine."""
    return np.arange(positions.shape[1])


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas

    def run(self, inputs: Any, group: range, new: Table) -> None:
        finder = Finder()
        for first in group[::ROWS_AT_ONCE]:
            self._run(inputs, np.arange(first, min(first + ROWS_AT_ONCE, group.stop)), new, finder)

    def watch(self, inputs: Any, row: int, new: Table) -> list[Watched]:
        return self._run(inputs, np.array([row]), new, Finder())

    def _run(self, inputs: Any, rows: NDArray[Any], new: Table, finder: Finder) -> list[Watched]:
        new.data[:, rows] = follow(inputs, OWN).data[:, rows]
        watched = []
        for formula in self._formulas:
            batch = Arrays(inputs, rows, new, finder)
            with np.errstate(all="ignore"):  # both sides of an np.where are worked out
                formula(batch)
            watched.append(batch.finish())
        return watched


class Pairs:
    """The neighbours of a batch's rows, one after another."""

    def __init__(self, owners: NDArray[Any]) -> None:
        self.owners = owners  # (P,) the place in the batch of the row whose neighbour each is

    def for_each_pair(self, value: Value) -> Any:
        return value.raw[self.owners] if value.pairs is None and np.ndim(value.raw) else value.raw


class Arrays(Batch):
    def __init__(self, inputs: Any, rows: NDArray[Any], new: Table, finder: Finder) -> None:
        super().__init__(inputs)
        self._rows, self._new, self._finder = rows, new, finder
        self._writes: dict[tuple[str, int], Value] = {}
        self._noted: NDArray[Any] | None = None
        self._searches: dict[tuple[Any, ...], Value] = {}
        self._found: list[tuple[float, NDArray[Any]]] = []

    def only(self, condition: Mask) -> Self | None:
        self._rows, self._searches = self._rows[self._for_each_row(converted(condition, BOOL))], {}
        return self if len(self._rows) else None

    def finish(self) -> Watched:
        """Make the writes, and tell what happened to the first row."""
        for (name, part), value in self._writes.items():
            _part(self._new, name, part)[self._rows] = value.raw
        return Watched(self._noted, self._found, self._new.data[:, self._rows[0]].copy() if len(self._rows) else None)

    def _parameter(self, path: Path, kind: Kind) -> Value:
        return Value(kind(np.asarray(follow(self._inputs, path)).item()), kind)

    def _own(self, name: str, part: int, kind: Kind, updated: bool) -> Value:
        return Value(_part(self._new if updated else follow(self._inputs, OWN), name, part)[self._rows], kind)

    def _write(self, name: str, part: int, value: Value) -> None:
        self._writes[name, part] = value

    def _note(self, parts: list[Value]) -> None:
        self._noted = np.array([self._for_each_row(part)[0] for part in parts])

    def _gather(self, table: Path, name: str, part: int, kind: Kind, row: Value) -> Value:
        return Value(_part(follow(self._inputs, table), name, part)[row.raw], kind, row.pairs)

    def _search(self, table: Path, search: Search) -> Value:
        """The same search gives the same value, as it does in a trace."""
        asked = [self._for_each_row(value) for value in search.as_values()]
        key = (table, search.nearest is None, *(each.tobytes() for each in asked))
        if key not in self._searches:
            own = self._rows if table in (OWN, SEEN) else np.full(len(self._rows), -1)
            owners, rows = self._finder.pairs(follow(self._inputs, table), own, asked, search.nearest is not None)
            self._searches[key] = Value(rows.astype(INT), INT, Pairs(owners))
            if table in (OWN, SEEN):
                self._found.append((float(asked[3][0]), rows[owners == 0]))
        return self._searches[key]

    def _reduce(self, how: str, row: Value, counted: Value, term: Value) -> Value:
        pairs = row.pairs
        kept, terms = (np.broadcast_to(pairs.for_each_pair(each), len(pairs.owners)) for each in (counted, term))
        results = np.full(len(self._rows), starting_value(how, term.kind))
        REDUCTIONS[how].at(results, pairs.owners[kept], terms[kept])
        return Value(results, term.kind)

    def _for_each_row(self, value: Value) -> NDArray[Any]:
        return np.broadcast_to(value.raw, len(self._rows))


def _part(table: Table, name: str, part: int) -> NDArray[Any]:
    return table[name][part] if table.shapes[name].is_vector else table[name]
