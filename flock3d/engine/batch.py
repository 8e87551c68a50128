"""What a formula is given: some rows of a table, as if they were one. Each engine has its own kind of batch.

A formula reads its row as the step found it, and writes what it will become. The formulas of a step run in turn, and
each can also read what the earlier ones wrote. Other rows are only ever seen as the step found them.
"""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np

from flock3d.engine.ir import BOOL, FLOAT, INT, LONG, FormulaError, Kind
from flock3d.engine.table import Shape, Table
from flock3d.engine.values.integers import unless_overflowing, wrapping
from flock3d.engine.values.value import (
    LARGEST,
    Mask,
    Scalar,
    Value,
    Vec,
    Vector,
    alike,
    any_poison,
    converted,
    is_vector,
    observed,
    pairs_of,
    poisoned,
    vector,
)

Path = tuple[str | int, ...]  # the names and indices that lead from the inputs to a value
Formula = Callable[["Batch"], None]

OWN: Path = ("now", "rows")  # the table that is being stepped; only what is under "now" may differ from step to step
SEEN: Path = ("now", "seen")  # the same rows, as they were some steps ago
MOST_NEAREST = 64
MOST_ROWS = 2**24  # of a table that is searched; it bounds a sum over neighbours
NO_BLIND_CONE = 2.0
EVERY = -1  # as bits


def follow(inputs: Any, path: Path) -> Any:
    for step in path:
        inputs = inputs[step] if isinstance(step, int) or isinstance(inputs, dict) else getattr(inputs, step)
    return inputs


class Search(NamedTuple):
    """Rows closer to a point than a radius, or the nearest few of those. A row never finds itself."""

    center: Vector
    radius: Scalar
    heading: Vector = Vec(0, 0, 0)
    blind_cosine: Scalar = NO_BLIND_CONE  # of half the cone behind the heading, in which nothing is found
    groups: Scalar = EVERY  # a bit for each group of the table
    states: Scalar = EVERY  # a bit for each state
    nearest: Scalar = None  # how many at most; of two that are equally near, that of lower rank is taken

    def as_values(self) -> list[Value]:
        floats = [converted(each, FLOAT) for each in (*self.center, self.radius, *self.heading, self.blind_cosine)]
        most = 0 if self.nearest is None else self.nearest
        return _for_one_row(*floats, *(converted(each, INT) for each in (self.groups, self.states, most)))

    def checked(self, row: Value) -> Scalar:
        """The rows that it found, as poison where it asked for what cannot be done."""
        radius, count = converted(self.radius, FLOAT), alike(0 if self.nearest is None else self.nearest)[0]
        row = poisoned(row, np.isnan(radius), "the radius of its neighbours is NaN")
        is_allowed = (count >= 0) & (count <= MOST_NEAREST) & (count == np.floor(count))
        reason = f"nearest= takes a whole number from 0 to {MOST_NEAREST}; for more neighbours, use radius="
        return poisoned(row, ~is_allowed, reason)


class Batch(ABC):
    def __init__(self, inputs: Any) -> None:
        self._inputs = inputs
        self.inputs: Any = Inputs(self, ())

    @abstractmethod
    def only(self, condition: Mask) -> Self | None:
        """The rows for which it holds, or None if there are none. Values from before are of no use to that batch."""

    def old(self, name: str) -> Scalar | Vector:
        return self._column(OWN, name, lambda part, kind: self._own(name, part, kind, updated=False))

    def new(self, name: str) -> Scalar | Vector:
        """As the earlier formulas left it."""
        return self._column(OWN, name, lambda part, kind: self._own(name, part, kind, updated=True))

    def write(self, **columns: Scalar | Vector) -> None:
        """It takes effect when the formula ends."""
        for name, value in columns.items():
            stored = self.as_column(name, value)
            for index, part in enumerate(stored if type(stored) is Vec else [stored]):
                self._write(name, index, part)

    def as_column(self, name: str, value: Scalar | Vector) -> Scalar | Vector:
        """With the shape and the kind of one of the row's columns."""
        shape = self.shape(OWN, name)
        parts = _for_one_row(*(converted(part, shape.kind) for part in (vector(value) if shape.is_vector else [value])))
        return Vec(*parts) if shape.is_vector else parts[0]

    def note(self, value: Vector) -> None:
        """Keep a vector for whoever watches a row."""
        self._note(_for_one_row(*alike(*value, at_least=FLOAT)))

    def shape(self, table: Path, name: str) -> Shape:
        try:
            shape: Shape = self._constant((*table, "shapes", name))
        except KeyError:
            raise AttributeError(name) from None
        return shape

    def read(self, path: Path) -> Any:
        """A number is an argument of the compiled formula. A switch or a word decides what is compiled."""
        found = follow(self._inputs, path)
        if found is None or isinstance(found, bool | str):
            return self._constant(path)
        if isinstance(found, float | int | np.number):
            return self._parameter(path, INT if isinstance(found, int | np.integer) else FLOAT).but(is_uniform=True)
        if isinstance(found, tuple | np.ndarray):
            return Vec(*(self._parameter((*path, axis), FLOAT) for axis in range(3)))
        return Lookup(self, path) if isinstance(found, Table) else Inputs(self, path)

    def _column(self, table: Path, name: str, read: Callable[[int, Kind], Value]) -> Scalar | Vector:
        kind, has_parts = self.shape(table, name)
        return Vec(*(read(part, kind) for part in range(3))) if has_parts else read(0, kind)

    def _constant(self, path: Path) -> Any:
        return follow(self._inputs, path)

    @abstractmethod
    def _parameter(self, path: Path, kind: Kind) -> Value: ...
    @abstractmethod
    def _own(self, name: str, part: int, kind: Kind, updated: bool) -> Value: ...
    @abstractmethod
    def _write(self, name: str, part: int, value: Value) -> None: ...
    @abstractmethod
    def _note(self, parts: list[Value]) -> None: ...
    @abstractmethod
    def _gather(self, table: Path, name: str, part: int, kind: Kind, row: Value) -> Value: ...
    @abstractmethod
    def _search(self, table: Path, search: Search) -> Value:
        """The row of each neighbour."""

    @abstractmethod
    def _reduce(self, how: str, row: Value, counted: Value, term: Value) -> Value:
        """The "sum", "min" or "max" of a term over the neighbours that are counted; `starting_value` for none."""


def starting_value(how: str, kind: Kind) -> Any:
    largest = np.inf if kind is FLOAT else np.iinfo(kind).max
    return kind({"sum": 0, "min": largest, "max": -largest}[how])


def _for_one_row(*values: Value) -> list[Value]:
    if pairs_of(*values) is not None:
        raise FormulaError("it gives a value for each neighbour; make one of them with near.mean, sum, min or max")
    return list(values)


class Inputs:
    """Stands in for an object among the inputs, and reads its attributes and items as values."""

    def __init__(self, batch: Batch, path: Path) -> None:
        self._batch, self._path = batch, path

    def __getattr__(self, name: str) -> Any:
        return self._batch.read((*self._path, name))

    __getitem__ = __getattr__


class Lookup:
    """A table among the inputs."""

    def __init__(self, batch: Batch, path: Path) -> None:
        self._batch, self._path = batch, path

    @property
    def count(self) -> Scalar:
        return self._batch.read((*self._path, "count"))

    def at(self, row: Scalar) -> "Row":
        """An index past either end stands for that end."""
        last = wrapping("subtract", self.count, 1)
        return Row(self._batch, self._path, np.maximum(np.minimum(converted(row, INT), last), 0))

    def search(self, search: Search) -> "Found":
        return Found(self._batch, self._path, search.checked(self._batch._search(self._path, search)))


class Row:
    """Its attributes are its columns."""

    def __init__(self, batch: Batch, table: Path, row: Scalar) -> None:
        self._batch, self._table, self.row = batch, table, row

    def __getattr__(self, name: str) -> Any:
        batch, table = self._batch, self._table
        return batch._column(table, name, lambda part, kind: batch._gather(table, name, part, kind, self.row))


class Found(Row):
    """The neighbours that a search found. Its columns have a value for each, to be reduced. With none, all give 0."""

    def __init__(self, batch: Batch, table: Path, row: Scalar) -> None:
        super().__init__(batch, table, row)
        self._counted: Mask = converted(True, BOOL)

    def where(self, condition: Mask) -> Self:
        """Those for which it holds."""
        fewer = object.__new__(type(self))
        vars(fewer).update(vars(self), _counted=self._counted & converted(condition, BOOL))
        return fewer

    @property
    def count(self) -> Scalar:
        return self.sum(1.0)

    def sum(self, term: Scalar | Vector) -> Scalar | Vector:
        return self._reduced("sum", term)

    def mean(self, term: Scalar | Vector) -> Scalar | Vector:
        return self.sum(term) / np.maximum(self.count, 1)

    def min(self, term: Scalar | Vector) -> Scalar | Vector:
        return np.where(self.count > 0, self._reduced("min", term), False)

    def max(self, term: Scalar | Vector) -> Scalar | Vector:
        return np.where(self.count > 0, self._reduced("max", term), False)

    def argmin(self, term: Scalar) -> Row:
        """The one for which a term is least."""
        return Row(self._batch, self._table, self.where(term == self.min(term)).min(self.row))

    def _reduced(self, how: str, term: Scalar | Vector) -> Scalar | Vector:
        if is_vector(term):
            return Vec(*(self._reduced(how, part) for part in vector(term)))
        (term,) = alike(term)
        pairs_of(self.row, self._counted, term)
        result = self._sum(term) if how == "sum" else self._extremum(how, term)
        counted_term: Scalar = np.where(self._counted, term, False)
        poison = any_poison(self.row.poison, self._for_any(counted_term.poison))
        result = result.but(poison=any_poison(result.poison, poison), names_infinity=term.names_infinity)
        return observed(result, (term, self._counted, self.row))

    def _sum(self, term: Value) -> Scalar:
        if term.kind is FLOAT:
            return self._reduce("sum", term)
        bound = term.bound * MOST_ROWS
        total = self._reduce("sum", converted(term, INT if bound <= LARGEST[INT] else LONG)).but(bound=bound)
        if bound <= LARGEST[LONG]:
            return total
        return unless_overflowing(total, self._reduce("sum", abs(converted(term, FLOAT))))

    def _extremum(self, how: str, term: Value) -> Scalar:
        if term.kind is BOOL:
            return self._reduce(how, converted(term, INT)) > 0
        return self._reduce(how, term).but(bound=term.bound)

    def _reduce(self, how: str, term: Value) -> Value:
        return self._batch._reduce(how, self.row, self._counted, term)

    def _for_any(self, condition: Mask | None) -> Mask | None:
        """Whether it holds for any neighbour, counted or not."""
        return None if condition is None else self._batch._reduce("sum", self.row, condition, converted(1, INT)) > 0


def __getattr__(name: str) -> Any:  # TEMPORARY
    if name in ("Program", "Watched"):
        return getattr(importlib.import_module("flock3d.engine.protocol"), name)
    raise AttributeError(name)
