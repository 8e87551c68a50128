"""What the compiling engines share: the order in which a trace's nodes are emitted, and a cache of the results."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from flock3d.engine.batch import Formula
from flock3d.engine.ir import Node, ReduceNode, SearchNode
from flock3d.engine.trace import Trace, cached_trace

Code = TypeVar("Code")


class CodeCache(Generic[Code]):
    """The code generated for each trace. Code must not refer to its trace, or neither would ever be freed."""

    def __init__(self, generate: Callable[[Trace], Code]) -> None:
        self._generate = generate
        self._code: WeakKeyDictionary[Trace, Code] = WeakKeyDictionary()

    def get(self, formula: Formula, inputs: Any) -> Code:
        trace = cached_trace(formula, inputs)
        if trace not in self._code:
            self._code[trace] = self._generate(trace)
        return self._code[trace]


class Emitter(ABC):
    """Writes a trace as source text, one operation a line. Nodes that no result depends on are left out."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names: dict[Node, str] = {}  # the expression for each node that is in scope

    def emit_trace(self, trace: Trace) -> None:
        for guard in trace.guards:
            self._schedule([guard])
            self._emit_guard(guard)
        self._schedule([*trace.writes.values(), *trace.probe])
        self._emit_results(trace)

    def _schedule(self, results: list[Node]) -> None:
        """Emit what the results need. Reductions of one depth over one search are fused into one loop.

        Nothing is emitted ahead of a loop that it does not need, since that would take a register from it.
        """
        loops: dict[tuple[int, SearchNode], list[ReduceNode]] = {}
        for node in self._missing(results):
            if isinstance(node, ReduceNode):
                loops.setdefault((node.depth, node.over), []).append(node)
        for (_, search), reductions in sorted(loops.items(), key=lambda loop: loop[0][0]):
            self._emit_per_row([search])  # a search is a call, across which no register is kept
            self._emit_per_row([operand for reduction in reductions for operand in reduction.operands])
            self._emit_loop(search, reductions)
        self._emit_per_row(results)

    def _missing(self, roots: list[Node]) -> list[Node]:
        return _dependencies(roots, lambda node: node not in self._names)

    def _emit_per_row(self, roots: list[Node]) -> None:
        """Emit what the roots need, but for per-neighbour nodes. The reductions among that must be done already."""
        for node in self._missing(roots):
            if node.search is None:
                self._emit_node(node)
            else:
                self._hoist(node)

    def _emit_loop_body(self, reductions: list[ReduceNode]) -> None:
        """Emit the per-neighbour nodes and the accumulations. Those nodes are then out of scope again."""
        operands = [operand for reduction in reductions for operand in reduction.operands]
        body = _dependencies(operands, lambda node: node.search is not None)
        for node in body:
            self._emit_node(node)
        for reduction in reductions:
            self._emit_accumulation(reduction)
        for node in body:
            del self._names[node]

    def _hoist(self, node: Node) -> None:  # noqa: B027 - optional
        """Emit, ahead of its loop, whatever a per-neighbour node needs that is the same for all neighbours."""

    @abstractmethod
    def _emit_guard(self, guard: Node) -> None:
        """Skip the rest of the formula for the rows in which the guard is false."""

    @abstractmethod
    def _emit_node(self, node: Node) -> None:
        """Define any node but a reduction, and enter it in `_names`."""

    @abstractmethod
    def _emit_loop(self, search: SearchNode, reductions: list[ReduceNode]) -> None:
        """Define the reductions, by a loop over the search's neighbours around `_emit_loop_body`."""

    @abstractmethod
    def _emit_accumulation(self, node: ReduceNode) -> None:
        """Fold one neighbour's term into a reduction. As in numpy, NaN wins a minimum or a maximum."""

    @abstractmethod
    def _emit_results(self, trace: Trace) -> None:
        """Store the writes and the probed vector."""


def _dependencies(roots: Iterable[Node], is_wanted: Callable[[Node], bool]) -> list[Node]:
    """The wanted nodes that the roots reach through wanted nodes, in the order of recording, which is topological."""
    found: set[Node] = set()
    pending = list(roots)
    while pending:
        node = pending.pop()
        if node not in found and is_wanted(node):
            found.add(node)
            pending += node.operands
    return sorted(found, key=lambda node: node.index)
