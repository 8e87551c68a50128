"""Running a formula on symbols, to record what it does."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.batch import OWN, Batch, Formula, Path, Search, follow
from flock3d.engine.ir import BOOL, INT, Graph, Kind, Node
from flock3d.engine.values.value import Mask, Value, converted


@dataclass(eq=False)
class Trace:
    """A formula as operations. Besides those of `operations.py`, with their operands and details, there are:

    | `constant` | | its bits |
    | `parameter` | | a path |
    | `old`, `new` | | a column of the row itself, and a part |
    | `gather` | a row | a table's path, a column and a part |
    | `search` | `Search.as_values` | a table's path, and whether it is for the nearest |
    | `neighbor` | a search | |
    | `reduce` | a neighbour, whether it counts, a term | "sum", "min" or "max" |
    """

    graph: Graph = field(default_factory=Graph)
    guards: list[Node] = field(default_factory=list)  # in turn, each leaves out the rows for which it is false
    writes: dict[tuple[str, int], Node] = field(default_factory=dict)  # by column and part
    note: list[Node] = field(default_factory=list)
    constants: dict[Path, Any] = field(default_factory=dict)  # the inputs that decided what was recorded

    def holds_for(self, inputs: Any) -> bool:
        try:
            return all(follow(inputs, path) == value for path, value in self.constants.items())
        except (AttributeError, KeyError):
            return False

    @property
    def digest(self) -> str:
        """The same for any two traces that record the same operations in the same order."""
        nodes = [
            (node.operation, np.dtype(node.kind).name, _numbers(node.operands), node.detail)
            for node in self.graph.nodes.values()
        ]
        results = _numbers(self.guards), list(self.writes), _numbers(self.writes.values()), _numbers(self.note)
        return hashlib.sha256(repr((nodes, results)).encode()).hexdigest()


def _numbers(nodes: Iterable[Node]) -> list[int]:
    return [node.number for node in nodes]


def trace(formula: Formula, inputs: Any) -> Trace:
    tracer = _Tracer(inputs)
    with np.errstate(all="ignore"):  # constants are worked out at once, in both arms of an np.where
        formula(tracer)
    return tracer.trace


_traces: WeakKeyDictionary[Formula, list[Trace]] = WeakKeyDictionary()


def traced(formula: Formula, inputs: Any, make: Callable[[Any, Any], Trace] = trace) -> Trace:
    """While a formula lives, it is traced once for each set of switches that it meets."""
    known = _traces.setdefault(formula, [])
    found = next((each for each in known if each.holds_for(inputs)), None)
    if found is None:
        found = make(formula, inputs)
        known.append(found)
    return found


class _Tracer(Batch):
    def __init__(self, inputs: Any) -> None:
        super().__init__(inputs)
        self.trace = Trace()

    def only(self, condition: Mask) -> Self:
        self.trace.guards.append(self._node(converted(condition, BOOL)))
        return self

    def _constant(self, path: Path) -> Any:
        return self.trace.constants.setdefault(path, super()._constant(path))

    def _parameter(self, path: Path, kind: Kind) -> Value:
        return self._value("parameter", kind, detail=path)

    def _own(self, name: str, part: int, kind: Kind, updated: bool) -> Value:
        return self._value("new" if updated else "old", kind, detail=(OWN, name, part))

    def _write(self, name: str, part: int, value: Value) -> None:
        self.trace.writes[name, part] = self._node(value)

    def _note(self, parts: list[Value]) -> None:
        self.trace.note = [self._node(part) for part in parts]

    def _gather(self, table: Path, name: str, part: int, kind: Kind, row: Value) -> Value:
        return self._value("gather", kind, row, detail=(table, name, part))

    def _search(self, table: Path, search: Search) -> Value:
        found = self._value("search", INT, *search.as_values(), detail=(table, search.nearest is not None))
        return self._value("neighbor", INT, found)

    def _reduce(self, how: str, row: Value, counted: Value, term: Value) -> Value:
        return self._value("reduce", term.kind, row, counted, term, detail=how)

    def _value(self, operation: str, kind: Kind, *operands: Value, detail: Any = None) -> Value:
        node = self.trace.graph.record(operation, kind, *(each.raw for each in operands), detail=detail)
        return Value(node, kind, node.search)

    def _node(self, value: Value) -> Node:
        return self.trace.graph.node_of(value.raw)
