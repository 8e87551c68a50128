"""How a formula reads beyond its own row: views of the inputs, of a table, of one row, and of a search's neighbours.

A view holds only a path. Reading one of its attributes asks the batch for a value.
"""

from typing import Any, Protocol, Self

import numpy as np

from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG, MAX_MAGNITUDE
from flock3d.engine.inputs import Path
from flock3d.engine.ir import Reduction
from flock3d.engine.search import Search
from flock3d.engine.values.casting import cast, promote
from flock3d.engine.values.integers import check_overflow, wrapping_subtract
from flock3d.engine.values.observing import notify
from flock3d.engine.values.poison import merge_poison
from flock3d.engine.values.scalar import Mask, Scalar, Value, common_search, is_vector
from flock3d.engine.values.vector import Vec, Vector, as_vector

MAX_NEIGHBORS = 2**24  # no table that is searched has more rows; this bounds an integer sum over neighbours


class Reader(Protocol):
    """What the views need of a `Batch`, which documents these methods."""

    def read(self, path: Path) -> Any: ...
    def gather(self, table: Path, name: str, row: Value) -> Scalar | Vector: ...
    def search(self, table: Path, search: Search) -> Value: ...
    def reduce(self, reduction: Reduction, neighbor: Value, included: Value, term: Value) -> Value: ...


class ObjectView:
    """An object among the inputs. Its attributes and items read as values, or as further views."""

    def __init__(self, batch: Reader, path: Path) -> None:
        self._batch = batch
        self._path = path

    def __getattr__(self, name: str) -> Any:
        return self._batch.read((*self._path, name))

    __getitem__ = __getattr__


class TableView:
    """A table among the inputs."""

    def __init__(self, batch: Reader, path: Path) -> None:
        self._batch = batch
        self._path = path

    @property
    def count(self) -> Scalar:
        return self._batch.read((*self._path, "count"))

    def at(self, row: Scalar) -> "RowView":
        """The row with an index, which is clamped to the table."""
        last = wrapping_subtract(self.count, 1)
        return RowView(self._batch, self._path, np.maximum(np.minimum(cast(row, INT), last), 0))

    def search(self, search: Search) -> "Neighborhood":
        neighbor = self._batch.search(self._path, search)
        return Neighborhood(self._batch, self._path, search.poison_if_invalid(neighbor))


class RowView:
    """One row of a table, with its columns as attributes."""

    def __init__(self, batch: Reader, table: Path, row: Scalar) -> None:
        self._batch = batch
        self._table = table
        self.row = row

    def __getattr__(self, name: str) -> Any:
        return self._batch.gather(self._table, name, self.row)


class Neighborhood(RowView):
    """The rows that a search found. A column has a value for each neighbour, and must be reduced before use.

    Over no neighbours, every reduction gives 0.
    """

    def __init__(self, batch: Reader, table: Path, row: Scalar) -> None:
        super().__init__(batch, table, row)
        self._included: Mask = cast(True, BOOL)

    def where(self, condition: Mask) -> Self:
        """The neighbours for which a condition holds."""
        subset = object.__new__(type(self))
        vars(subset).update(vars(self), _included=self._included & cast(condition, BOOL))
        return subset

    @property
    def count(self) -> Scalar:
        return self.sum(1.0)

    def sum(self, term: Scalar | Vector) -> Scalar | Vector:
        return self._reduce(Reduction.SUM, term)

    def mean(self, term: Scalar | Vector) -> Scalar | Vector:
        return self.sum(term) / np.maximum(self.count, 1)

    # False is the zero that promotes no dtype.
    def min(self, term: Scalar | Vector) -> Scalar | Vector:
        return np.where(self.count > 0, self._reduce(Reduction.MIN, term), False)

    def max(self, term: Scalar | Vector) -> Scalar | Vector:
        return np.where(self.count > 0, self._reduce(Reduction.MAX, term), False)

    def argmin(self, term: Scalar) -> RowView:
        """The neighbour with the least term. Ties go to the lowest row."""
        return RowView(self._batch, self._table, self.where(term == self.min(term)).min(self.row))

    def _reduce(self, reduction: Reduction, term: Scalar | Vector) -> Scalar | Vector:
        """Reduce each component. A result is poison if the search or the term of any included neighbour is."""
        if is_vector(term):
            return Vec(*(self._reduce(reduction, component) for component in as_vector(term)))
        (term,) = promote(term)
        common_search(self.row, self._included, term)  # raises if they come from different searches
        result = self._sum(term) if reduction is Reduction.SUM else self._extremum(reduction, term)
        included_term: Scalar = np.where(self._included, term, False)
        poison = merge_poison(self.row.poison, self._any(included_term.poison))
        poison = merge_poison(result.poison, poison)
        result = result.replace(poison=poison, has_explicit_infinity=term.has_explicit_infinity)
        return notify(result, (term, self._included, self.row))

    def _sum(self, term: Value) -> Scalar:
        if term.dtype is FLOAT:
            return self._reduce_raw(Reduction.SUM, term)
        bound = term.bound * MAX_NEIGHBORS
        widened = cast(term, INT if bound <= MAX_MAGNITUDE[INT] else LONG)
        total = self._reduce_raw(Reduction.SUM, widened).replace(bound=bound)
        if bound <= MAX_MAGNITUDE[LONG]:
            return total
        return check_overflow(total, self._reduce_raw(Reduction.SUM, abs(cast(term, FLOAT))))

    def _extremum(self, reduction: Reduction, term: Value) -> Scalar:
        if term.dtype is BOOL:
            return self._reduce_raw(reduction, cast(term, INT)) > 0
        return self._reduce_raw(reduction, term).replace(bound=term.bound)

    def _reduce_raw(self, reduction: Reduction, term: Value) -> Value:
        return self._batch.reduce(reduction, self.row, self._included, term)

    def _any(self, condition: Mask | None) -> Mask | None:
        """Whether a condition holds for any neighbour, included or not."""
        if condition is None:
            return None
        return self._batch.reduce(Reduction.SUM, self.row, condition, cast(1, INT)) > 0
