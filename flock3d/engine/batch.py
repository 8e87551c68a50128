"""`Batch`, the argument of a formula: some rows of a table, which the formula treats as one.

A formula reads its row as it was at the start of the step, and writes the row's next state. The formulas of a step run
in order, and each can also read what the earlier ones wrote. Other rows are only ever seen as they were at the start.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from flock3d.engine.dtypes import FLOAT, INT, DType
from flock3d.engine.inputs import CURRENT_TABLE, Path, resolve
from flock3d.engine.ir import ColumnRef, Reduction
from flock3d.engine.search import Search
from flock3d.engine.table import ColumnDType, ColumnSet, Table
from flock3d.engine.values.casting import cast, promote
from flock3d.engine.values.scalar import Mask, Scalar, Value, per_row
from flock3d.engine.values.vector import Vec, Vector, as_vector
from flock3d.engine.views import ObjectView, TableView

Formula = Callable[["Batch"], None]


class Batch(ABC):
    """The numpy engine's subclass computes on arrays. The tracer's records operations, for the engines that compile."""

    def __init__(self, inputs: Any) -> None:
        self._inputs = inputs
        self.inputs: Any = ObjectView(self, ())

    @abstractmethod
    def mask(self, condition: Mask) -> Self | None:
        """Keep only the rows for which a condition holds; None if none is left. Earlier values become invalid."""

    def old(self, name: str) -> Scalar | Vector:
        """A column of the row, as it was at the start of the step."""
        return self._read_column(CURRENT_TABLE, name, self._load_old)

    def new(self, name: str) -> Scalar | Vector:
        """A column of the row, as the earlier formulas left it."""
        return self._read_column(CURRENT_TABLE, name, self._load_new)

    def write(self, **columns: Scalar | Vector) -> None:
        """Set columns of the row. The writes take effect when the formula returns."""
        for name, value in columns.items():
            stored = self.as_column(name, value)
            for index, component in enumerate(stored if type(stored) is Vec else [stored]):
                self._store(ColumnRef(CURRENT_TABLE, name, index), component)

    def add_columns(self, columns: ColumnSet) -> None:  # noqa: B027 - only a trace records them
        """Declare columns that the formula needs. Whoever runs it must trace it first, and add them to the table."""

    def as_column(self, name: str, value: Scalar | Vector) -> Scalar | Vector:
        """Broadcast and cast a value to the dtype of one of the row's columns."""
        dtype = self._column_dtype(CURRENT_TABLE, name)
        given = as_vector(value) if dtype.is_vector else [value]
        components = per_row(*(cast(component, dtype.scalar) for component in given))
        return Vec(*components) if dtype.is_vector else components[0]

    def probe(self, value: Vector) -> None:
        """Expose a vector to `Program.probe`, for inspecting one row."""
        self._probe(per_row(*promote(*value, at_least=FLOAT)))

    def read(self, path: Path) -> Any:
        """An input, as a formula sees it.

        Numbers and 3-vectors become run-time parameters. None, booleans and strings are returned as they are, so a
        trace is specialised on them. Tables and other objects become views.
        """
        found = resolve(self._inputs, path)
        if found is None or isinstance(found, bool | str):
            return self._static(path)
        if isinstance(found, float | int | np.number):
            dtype: DType = INT if isinstance(found, int | np.integer) else FLOAT
            return self._parameter(path, dtype).replace(is_uniform=True)
        if isinstance(found, tuple | np.ndarray):
            return Vec(*(self._parameter((*path, axis), FLOAT) for axis in range(3)))
        return TableView(self, path) if isinstance(found, Table) else ObjectView(self, path)

    def gather(self, table: Path, name: str, row: Value) -> Scalar | Vector:
        """A column of any table, at a row that must be in range."""
        return self._read_column(table, name, lambda column, dtype: self._gather(column, dtype, row))

    @abstractmethod
    def search(self, table: Path, search: Search) -> Value:
        """The row of each neighbour. Repeating a search gives the same neighbours, so their values can be mixed."""

    @abstractmethod
    def reduce(self, reduction: Reduction, neighbor: Value, included: Value, term: Value) -> Value:
        """Reduce a term over the included neighbours. With none, the result is the reduction's identity."""

    def _read_column(self, table: Path, name: str, load: Callable[[ColumnRef, DType], Value]) -> Scalar | Vector:
        dtype = self._column_dtype(table, name)
        if dtype.is_vector:
            return Vec(*(load(ColumnRef(table, name, component), dtype.scalar) for component in range(3)))
        return load(ColumnRef(table, name, 0), dtype.scalar)

    def _column_dtype(self, table: Path, name: str) -> ColumnDType:
        try:
            dtype: ColumnDType = self._static((*table, "dtypes", name))
        except KeyError:
            raise AttributeError(name) from None
        return dtype

    def _static(self, path: Path) -> Any:
        """An input that decides which operations the formula performs."""
        return resolve(self._inputs, path)

    @abstractmethod
    def _parameter(self, path: Path, dtype: DType) -> Value: ...
    @abstractmethod
    def _load_old(self, column: ColumnRef, dtype: DType) -> Value: ...
    @abstractmethod
    def _load_new(self, column: ColumnRef, dtype: DType) -> Value: ...
    @abstractmethod
    def _gather(self, column: ColumnRef, dtype: DType, row: Value) -> Value: ...
    @abstractmethod
    def _store(self, column: ColumnRef, value: Value) -> None: ...
    @abstractmethod
    def _probe(self, components: list[Value]) -> None: ...
