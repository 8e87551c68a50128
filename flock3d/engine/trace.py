"""Tracing: running a formula on symbolic values, to record its operations as IR."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.batch import Batch, Formula
from flock3d.engine.dtypes import BOOL, INT, DType
from flock3d.engine.inputs import CURRENT_TABLE, Path, resolve
from flock3d.engine.ir import ColumnRef, Graph, Node, Op, Reduction
from flock3d.engine.search import Search
from flock3d.engine.table import ColumnDType, ColumnSet
from flock3d.engine.values import Mask, Value, cast


@dataclass(eq=False)
class Trace:
    """A formula as IR. It says nothing about the processor."""

    graph: Graph = field(default_factory=Graph)
    guards: list[Node] = field(default_factory=list)  # in order, each masks out the rows for which it is false
    writes: dict[tuple[str, int], Node] = field(default_factory=dict)  # by column and component
    probe: list[Node] = field(default_factory=list)  # the components given to `Batch.probe`, if it was called
    added_columns: set[ColumnSet] = field(default_factory=set)
    static_inputs: dict[Path, Any] = field(default_factory=dict)  # the inputs that the trace is specialised on

    def is_valid_for(self, inputs: Any) -> bool:
        try:
            return all(resolve(inputs, path) == value for path, value in self.static_inputs.items())
        except (AttributeError, KeyError):
            return False

    @property
    def digest(self) -> str:
        """A hash that is equal for two traces that record the same operations in the same order."""
        results = _indices(self.guards), list(self.writes), _indices(self.writes.values()), _indices(self.probe)
        return hashlib.sha256(repr((self.graph.describe(), results)).encode()).hexdigest()


def _indices(nodes: Iterable[Node]) -> list[int]:
    return [node.index for node in nodes]


def trace(formula: Formula, inputs: Any) -> Trace:
    tracer = _Tracer(inputs)
    try:
        with np.errstate(all="ignore"):  # constants are folded at once, even in an arm of np.where that is not taken
            formula(tracer)
    finally:
        tracer.release_inputs()
    return tracer.trace


_traces: WeakKeyDictionary[Formula, list[Trace]] = WeakKeyDictionary()


def cached_trace(formula: Formula, inputs: Any, make: Callable[[Any, Any], Trace] = trace) -> Trace:
    """Trace a formula once for each combination of static inputs. The traces are kept while the formula lives."""
    traces = _traces.setdefault(formula, [])
    for known in traces:
        if known.is_valid_for(inputs):
            return known
    new = make(formula, inputs)
    traces.append(new)
    return new


class _Tracer(Batch):
    def __init__(self, inputs: Any) -> None:
        super().__init__(inputs)
        self.trace = Trace()
        self._graph = self.trace.graph

    def release_inputs(self) -> None:
        """Its views refer back to it, and that cycle would keep a whole table alive until a garbage collection."""
        self._inputs = None

    def mask(self, condition: Mask) -> Self:
        self.trace.guards.append(self._graph.as_node(cast(condition, BOOL).raw))
        return self

    def add_columns(self, columns: ColumnSet) -> None:
        self.trace.added_columns.add(columns)

    def search(self, table: Path, search: Search) -> Value:
        query = [value.raw for value in search.as_query()]
        node = self._graph.search(table, query, search.is_nearest, search.adjacency)
        return _as_value(self._graph.operation(Op.NEIGHBOR, INT, [node]))

    def reduce(self, reduction: Reduction, neighbor: Value, included: Value, term: Value) -> Value:
        return _as_value(self._graph.reduce(reduction, term.dtype, [neighbor.raw, included.raw, term.raw]))

    def _column_dtype(self, table: Path, name: str) -> ColumnDType:
        for columns in self.trace.added_columns if table == CURRENT_TABLE else ():
            if name in columns.column_types:
                return columns.column_types[name]
        return super()._column_dtype(table, name)

    def _static(self, path: Path) -> Any:
        return self.trace.static_inputs.setdefault(path, super()._static(path))

    def _parameter(self, path: Path, dtype: DType) -> Value:
        return _as_value(self._graph.parameter(path, dtype))

    def _load_old(self, column: ColumnRef, dtype: DType) -> Value:
        return _as_value(self._graph.load(Op.LOAD_OLD, column, dtype))

    def _load_new(self, column: ColumnRef, dtype: DType) -> Value:
        return _as_value(self._graph.load(Op.LOAD_NEW, column, dtype))

    def _gather(self, column: ColumnRef, dtype: DType, row: Value) -> Value:
        return _as_value(self._graph.load(Op.GATHER, column, dtype, row.raw))

    def _store(self, column: ColumnRef, value: Value) -> None:
        self.trace.writes[column.name, column.component] = self._graph.as_node(value.raw)

    def _probe(self, components: list[Value]) -> None:
        self.trace.probe = [self._graph.as_node(component.raw) for component in components]


def _as_value(node: Node) -> Value:
    return Value(node, node.dtype, node.search)
