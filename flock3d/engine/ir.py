"""The few operations that every formula comes down to. Each gives the same bits in every engine."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

FLOAT, INT, LONG, BOOL = np.float32, np.int32, np.int64, np.bool_
Kind = Any  # one of those four; a table holds only the first two

# What each operation means. Integers wrap, divide only by a positive one, and shift by less than their width.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "quotient": lambda a, b: (a - np.fmod(a, b)) // b,  # rounded toward zero
    "sqrt": np.sqrt,
    "abs": np.abs,
    "floor": np.floor,
    "rint": np.rint,
    "less": np.less,
    "less_equal": np.less_equal,
    "equal": np.equal,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "shift_left": np.left_shift,
    "shift_right": np.right_shift,
    "select": np.where,
    "to_float": lambda a: a.astype(FLOAT),
    "to_int": lambda a: a.astype(INT),
    "to_long": lambda a: a.astype(LONG),
    "float_of_bits": lambda a: a.view(FLOAT),
    "bits_of_float": lambda a: a.view(INT),
}


class FormulaError(BaseException):
    """A formula does what cannot be done for all rows at once. The message says what to write instead.

    It is no `Exception`, so that a formula's own `except` cannot swallow it and go on with another meaning.
    """


@dataclass(eq=False, slots=True)
class Node:
    """An operation that is recorded and not yet done."""

    graph: "Graph"
    number: int
    operation: str
    kind: Kind
    operands: tuple["Node", ...]
    detail: Any  # what it needs besides its operands, such as a constant's bits or a column's name
    search: "Node | None"  # if it has a value for each neighbour, the search that found them
    depth: int  # how many reductions over neighbours must end, one after another, before it is known


class Graph:
    """Operations in the order of recording. One that is asked for twice is recorded once."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[Any, ...], Node] = {}

    def record(self, operation: str, kind: Kind, *operands: Any, detail: Any = None) -> Node:
        """An operand is a node or a numpy scalar."""
        nodes = tuple(map(self.node_of, operands))
        key = (operation, kind, nodes, detail)
        if key not in self.nodes:
            depth = max((each.depth for each in nodes), default=0)
            search = next((each.search for each in nodes if each.search), None)
            if operation == "neighbor":
                search = nodes[0]
            if operation == "reduce":
                search, depth = None, depth + 1
            self.nodes[key] = Node(self, len(self.nodes), operation, kind, nodes, detail, search, depth)
        return self.nodes[key]

    def node_of(self, operand: Any) -> Node:
        if type(operand) is Node:
            if operand.graph is not self:
                raise FormulaError("it uses a value that was kept from an earlier call; keep it with bird.set(...)")
            return operand
        return self.record("constant", operand.dtype.type, detail=bits_of(operand))


def bits_of(scalar: Any) -> int:
    return int(scalar.view(INT) if scalar.dtype == FLOAT else scalar)
