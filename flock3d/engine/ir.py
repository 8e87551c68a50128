"""The intermediate representation: the few operations that every formula is made of, and a graph of them."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple, TypeVar

import numpy as np

from flock3d.engine.dtypes import FLOAT, INT, LONG, DType, to_bits
from flock3d.engine.errors import FormulaError
from flock3d.engine.inputs import Path


class Op(StrEnum):
    # Arithmetic, as defined by EVALUATE. Integers wrap.
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    QUOTIENT = auto()  # of integers, rounded toward zero; the divisor must be positive
    SQRT = auto()
    ABS = auto()
    FLOOR = auto()
    RINT = auto()
    LESS = auto()
    LESS_EQUAL = auto()
    EQUAL = auto()
    AND = auto()
    OR = auto()
    XOR = auto()
    SHIFT_LEFT = auto()  # both shifts take a count below the operand's width
    SHIFT_RIGHT = auto()
    SELECT = auto()
    TO_FLOAT = auto()
    TO_INT = auto()
    TO_LONG = auto()
    BITS_TO_FLOAT = auto()
    FLOAT_TO_BITS = auto()

    # Access to the inputs. The subclasses of `Node` hold their fields.
    CONSTANT = auto()
    PARAMETER = auto()
    LOAD_OLD = auto()  # from the row itself, as it was at the start of the step
    LOAD_NEW = auto()  # from the row itself, as the earlier formulas left it
    GATHER = auto()  # from the row that its operand gives, in any table
    SEARCH = auto()
    NEIGHBOR = auto()  # the row of each neighbour that its operand, a search, found
    REDUCE = auto()


# The reference semantics of the arithmetic operations. Compiled code must give the same bits.
EVALUATE: dict[Op, Callable[..., Any]] = {
    Op.ADD: np.add,
    Op.SUBTRACT: np.subtract,
    Op.MULTIPLY: np.multiply,
    Op.DIVIDE: np.divide,
    Op.QUOTIENT: lambda a, b: (a - np.fmod(a, b)) // b,
    Op.SQRT: np.sqrt,
    Op.ABS: np.abs,
    Op.FLOOR: np.floor,
    Op.RINT: np.rint,
    Op.LESS: np.less,
    Op.LESS_EQUAL: np.less_equal,
    Op.EQUAL: np.equal,
    Op.AND: np.bitwise_and,
    Op.OR: np.bitwise_or,
    Op.XOR: np.bitwise_xor,
    Op.SHIFT_LEFT: np.left_shift,
    Op.SHIFT_RIGHT: np.right_shift,
    Op.SELECT: np.where,
    Op.TO_FLOAT: lambda a: a.astype(FLOAT),
    Op.TO_INT: lambda a: a.astype(INT),
    Op.TO_LONG: lambda a: a.astype(LONG),
    Op.BITS_TO_FLOAT: lambda a: a.view(FLOAT),
    Op.FLOAT_TO_BITS: lambda a: a.view(INT),
}


class Reduction(StrEnum):
    SUM = auto()
    MIN = auto()
    MAX = auto()

    def identity(self, dtype: DType) -> Any:
        """The result over no neighbours, as a numpy scalar."""
        if self is Reduction.SUM:
            return dtype(0)
        largest: Any = np.inf if dtype is FLOAT else np.iinfo(dtype).max  # type: ignore[type-var]
        return dtype(largest if self is Reduction.MIN else -largest)


class ColumnRef(NamedTuple):
    """One component of a column of a table among the inputs."""

    table: Path
    name: str
    component: int  # 0 for a scalar column


@dataclass(eq=False, slots=True)
class Node:
    """A recorded operation."""

    graph: "Graph"
    index: int  # in the order of recording
    op: Op
    dtype: DType
    operands: tuple["Node", ...]
    search: "SearchNode | None"  # if the node has a value for each neighbour, the search that found them
    depth: int  # how many reductions must finish, one after another, before the node's value is known


@dataclass(eq=False, slots=True)
class ConstantNode(Node):
    bits: int


@dataclass(eq=False, slots=True)
class ParameterNode(Node):
    """A number among the inputs. It is passed at run time, so changing it compiles nothing."""

    path: Path


@dataclass(eq=False, slots=True)
class LoadNode(Node):
    """`LOAD_OLD`, `LOAD_NEW` or `GATHER`."""

    column: ColumnRef


@dataclass(eq=False, slots=True)
class SearchNode(Node):
    """A neighbour search. Its operands are the fields of a `Query`."""

    table: Path
    is_nearest: bool  # k-nearest, rather than all within the radius
    adjacency: Path | None  # as in `Search`


@dataclass(eq=False, slots=True)
class ReduceNode(Node):
    """A reduction. Its operands are a `NEIGHBOR`, whether that neighbour is included, and the term to reduce."""

    reduction: Reduction

    @property
    def over(self) -> SearchNode:
        """The search whose neighbours are reduced."""
        search = self.operands[0].search
        assert search
        return search

    @property
    def included(self) -> Node:
        return self.operands[1]

    @property
    def term(self) -> Node:
        return self.operands[2]


Operand = Node | np.generic
SomeNode = TypeVar("SomeNode", bound=Node)


class Graph:
    """Nodes in the order of recording. A repeated operation returns the first one's node (value numbering)."""

    def __init__(self) -> None:
        # By operation, dtype, operands and the fields of the node's subclass.
        self.nodes: dict[tuple[Op, DType, tuple[Node, ...], tuple[Hashable, ...]], Any] = {}

    def operation(self, op: Op, dtype: DType, operands: Iterable[Operand]) -> Node:
        """Record an operation that has no fields."""
        return self._record(Node, op, dtype, operands)

    def parameter(self, path: Path, dtype: DType) -> ParameterNode:
        return self._record(ParameterNode, Op.PARAMETER, dtype, (), path)

    def load(self, op: Op, column: ColumnRef, dtype: DType, *row: Operand) -> LoadNode:
        """Only `GATHER` takes a row."""
        return self._record(LoadNode, op, dtype, row, column)

    def search(self, table: Path, query: Iterable[Operand], is_nearest: bool, adjacency: Path | None) -> SearchNode:
        return self._record(SearchNode, Op.SEARCH, INT, query, table, is_nearest, adjacency)

    def reduce(self, reduction: Reduction, dtype: DType, operands: Iterable[Operand]) -> ReduceNode:
        return self._record(ReduceNode, Op.REDUCE, dtype, operands, reduction)

    def as_node(self, operand: Any) -> Node:
        """A node of this graph as it is, or a numpy scalar as a constant."""
        if not isinstance(operand, Node):
            return self._record(ConstantNode, Op.CONSTANT, operand.dtype.type, (), to_bits(operand))
        if operand.graph is not self:
            raise FormulaError("a value saved from an earlier call cannot be used; store it with bird.set(...)")
        return operand

    def describe(self) -> list[tuple[Any, ...]]:
        """The nodes as plain data, which is equal for two graphs that recorded the same operations in one order."""
        return [
            (op, np.dtype(dtype).name, [operand.index for operand in operands], fields)
            for op, dtype, operands, fields in self.nodes
        ]

    def _record(
        self, node_class: type[SomeNode], op: Op, dtype: DType, operands: Iterable[Operand], *fields: Hashable
    ) -> SomeNode:
        nodes = tuple(map(self.as_node, operands))
        key = (op, dtype, nodes, fields)
        node: SomeNode | None = self.nodes.get(key)
        if node is not None:
            return node
        depth = 0
        search: Any = None
        for operand in nodes:
            depth = max(depth, operand.depth)
            search = search or operand.search
        if op is Op.NEIGHBOR:
            search = nodes[0]
        elif node_class is ReduceNode:
            search = None
            depth += 1
        node = self.nodes[key] = node_class(self, len(self.nodes), op, dtype, nodes, search, depth, *fields)
        return node
