"""Emitting a trace as a compute shader, with a thread for each row. `shaders/engine/formula.glsl` is its prelude."""

from string import Template
from typing import NamedTuple

import numpy as np

from flock3d.engine.arguments import Argument, ColumnOffset, Parameter
from flock3d.engine.codegen import Emitter
from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG, DType, to_bits
from flock3d.engine.errors import DeviceError
from flock3d.engine.inputs import CURRENT_TABLE, DELAYED_TABLE, OWN_TABLES, Path
from flock3d.engine.ir import (
    ColumnRef,
    ConstantNode,
    LoadNode,
    Node,
    Op,
    ParameterNode,
    ReduceNode,
    Reduction,
    SearchNode,
)
from flock3d.engine.layouts.gpu import SHARED_BINDINGS
from flock3d.engine.opengl.sources import include_source
from flock3d.engine.search import Query
from flock3d.engine.trace import Trace

# `precise` forbids the compiler to reassociate or fuse, and to invert a comparison as if there were no NaN.
TYPES: dict[DType, str] = {FLOAT: "precise float", INT: "int", LONG: "uvec2", BOOL: "precise bool"}
EXPRESSIONS = {
    Op.ADD: "{} + {}",
    Op.SUBTRACT: "{} - {}",
    Op.MULTIPLY: "{} * {}",
    Op.DIVIDE: "{} / {}",
    Op.QUOTIENT: "{} / {}",
    Op.SQRT: "sqrt({})",
    Op.ABS: "abs({})",
    Op.FLOOR: "floor({})",
    Op.RINT: "roundEven({})",
    Op.LESS: "{} < {}",
    Op.LESS_EQUAL: "{} <= {}",
    Op.EQUAL: "{} == {}",
    Op.AND: "{} & {}",
    Op.OR: "{} | {}",
    Op.XOR: "{} ^ {}",
    Op.SHIFT_LEFT: "{} << {}",
    Op.SHIFT_RIGHT: "{} >> {}",
    Op.SELECT: "{} ? {} : {}",
    Op.TO_FLOAT: "float({}) + ZERO",
    Op.TO_INT: "int({})",
    Op.TO_LONG: "to_long({})",
    Op.BITS_TO_FLOAT: "intBitsToFloat({})",
    Op.FLOAT_TO_BITS: "floatBitsToInt({})",
}
BOOL_EXPRESSIONS = {Op.AND: "{} && {}", Op.OR: "{} || {}", Op.XOR: "{} != {}"}
NATIVE_LONG_OPS = (Op.EQUAL, Op.AND, Op.OR, Op.XOR, Op.SELECT)  # long.glsl has a function for each of the others
CACHE_TAGS = {CURRENT_TABLE: 1, DELAYED_TABLE: 2}  # the tables whose nearest searches are cached for later formulas


class Buffer(NamedTuple):
    table: Path
    is_tree: bool  # the table's tree, rather than its rows


class Shader(NamedTuple):
    text: str
    arguments: list[Argument]
    buffers: list[Buffer]  # bound after the shared ones
    searches: list[Path]  # the table that each search is in
    has_probe: bool


def emit_shader(trace: Trace) -> Shader:
    emitter = _GlslEmitter()
    emitter.emit_trace(trace)
    prelude = [include_source(f"engine/{name}.glsl") for name in ("layout", "formula", "long")]
    arguments = f"uniform int arguments[{max(len(emitter.arguments), 1)}];"
    body = ["void formula() {", *emitter.lines, "}"]
    text = "\n".join(["#version 430", *prelude, arguments, *emitter.declarations, *body, ""])
    searches = [search.table for search in emitter.searches]
    return Shader(text, list(emitter.arguments), list(emitter.buffers), searches, bool(trace.probe))


def _from_bits(dtype: DType, word: str) -> str:
    return f"intBitsToFloat({word})" if dtype is FLOAT else word


def _literal(dtype: DType, bits: int) -> str:
    if dtype is BOOL:
        return "true" if bits else "false"
    if dtype is LONG:
        return f"uvec2({bits % 2**32}u, {(bits >> 32) % 2**32}u)"
    if dtype is FLOAT and not bits:
        return "ZERO"
    number = INT(bits).view(FLOAT)
    if dtype is FLOAT and np.isfinite(number):
        return f"({float(number):.9e})"
    return _from_bits(dtype, str(bits) if bits >= 0 else f"int({bits % 2**32}u)")


def _expression(op: Op, dtype: DType, *operands: str) -> str:
    """`dtype` is that of the last operand."""
    if dtype is LONG and op not in NATIVE_LONG_OPS:
        return f"long_{op}({', '.join(operands)})"
    if dtype is BOOL and op in BOOL_EXPRESSIONS:
        return BOOL_EXPRESSIONS[op].format(*operands)
    return EXPRESSIONS[op].format(*operands)


class _GlslEmitter(Emitter):
    def __init__(self) -> None:
        super().__init__()
        self.declarations: list[str] = []
        self.arguments: dict[Argument, str] = {}
        self.buffers: dict[Buffer, str] = {}
        self.searches: list[SearchNode] = []
        self._probed: set[SearchNode] = set()  # the searches whose neighbours an earlier loop reports

    def _emit_guard(self, guard: Node) -> None:
        self.lines.append(f"  if (!{self._names[guard]}) return;")

    def _emit_results(self, trace: Trace) -> None:
        for (name, component), node in trace.writes.items():
            offset = self._offset(ColumnRef(CURRENT_TABLE, name, component))
            word = f"floatBitsToInt({self._names[node]})" if node.dtype is FLOAT else self._names[node]
            self.lines.append(f"  new_table[{offset} + row] = {word};")
        components = ", ".join(self._names[node] for node in trace.probe) or "0"
        self.lines.append(f"  probe_vector(vec3({components}));")

    def _emit_node(self, node: Node) -> None:
        if isinstance(node, ConstantNode):
            self._names[node] = _literal(node.dtype, node.bits)
        elif isinstance(node, SearchNode):
            self._emit_search(node)
        else:
            name = self._names[node] = f"v{node.index}"
            value = self._value(node, [self._names[operand] for operand in node.operands])
            indent = "  " if node.search is None else "    "
            self.lines.append(f"{indent}{TYPES[node.dtype]} {name} = {value};")

    def _value(self, node: Node, operands: list[str]) -> str:
        match node:
            case ParameterNode():
                return _from_bits(node.dtype, self._argument(Parameter(node.path, node.dtype)))
            case LoadNode():
                offset = self._offset(node.column)
                table = "new_table" if node.op is Op.LOAD_NEW else self._buffer(node.column.table, is_tree=False)
                row = operands[0] if node.op is Op.GATHER else "row"
                return _from_bits(node.dtype, f"{table}[{offset} + {row}]")
            case Node(op=Op.NEIGHBOR):
                return "other"
            case Node(op=Op.EQUAL, operands=(a, b)) if a is b and a.dtype is FLOAT:  # a test for NaN
                return f"is_a_number({operands[0]})"
        return _expression(node.op, node.operands[-1].dtype, *operands)

    def _emit_search(self, node: SearchNode) -> None:
        """Declare the search. A nearest search runs here; a radius search walks the tree inside each of its loops."""
        if node.adjacency:
            raise DeviceError("a rule asks for Voronoi neighbours (voronoi=True), which only the CPU can find")
        index = len(self.searches)
        self.searches.append(node)
        name = self._names[node] = f"search{index}"
        tree = self._buffer(node.table, is_tree=True)
        query = Query(*(self._names[operand] for operand in node.operands))
        fields = [  # of `struct Search` in formula.glsl
            f"vec3({query.x}, {query.y}, {query.z})",
            query.radius,
            f"vec3({query.heading_x}, {query.heading_y}, {query.heading_z})",
            query.blind_cosine,
            query.groups,
            query.states,
            query.nearest,
            "row" if node.table in OWN_TABLES else "-1",
            f"intBitsToFloat({tree}[TREE_HEADER].xyz)",
            f"{tree}[TREE_HEADER].w",
        ]
        self.lines.append(f"  Search {name} = Search({', '.join(fields)});")
        self.lines.append(f"  probe_radius({index}, {query.radius});")
        if node.is_nearest:
            self._instantiate("nearest", tree=tree, search=name)
            self.lines.append(f"  int {name}_count = {name}_find_cached({name}, {CACHE_TAGS.get(node.table, 0)});")

    def _emit_loop(self, search: SearchNode, reductions: list[ReduceNode]) -> None:
        for node in reductions:
            total = self._names[node] = f"{node.reduction}{node.index}"
            identity = _literal(node.dtype, to_bits(node.reduction.identity(node.dtype)))
            self.lines.append(f"  {TYPES[node.dtype]} {total} = {identity};")
        name = self._names[search]
        if search.is_nearest:
            self.lines.append(f"  FOR_EACH_NEAREST({name}_rows, {name}_count) {{")
        else:
            tree = self._buffer(search.table, is_tree=True)
            self.lines.append(f"  FOR_EACH_IN_RADIUS({name}, {tree}_next_tile, {tree}_row_distance) {{")
        if search not in self._probed:
            self._probed.add(search)
            self.lines.append(f"    probe_neighbor({self.searches.index(search)}, other);")
        self._emit_loop_body(reductions)
        self.lines.append("  }")

    def _emit_accumulation(self, node: ReduceNode) -> None:
        total = self._names[node]
        included = self._names[node.included]
        term = self._names[node.term]
        if node.reduction is Reduction.SUM:
            self.lines.append(f"    if ({included}) {total} = {_expression(Op.ADD, node.dtype, total, term)};")
            return
        left, right = (term, total) if node.reduction is Reduction.MIN else (total, term)
        is_better = _expression(Op.LESS, node.dtype, left, right)
        if node.dtype is FLOAT:
            is_better = f"is_a_number({total}) && (!is_a_number({term}) || {is_better})"
        self.lines.append(f"    if ({included} && {is_better}) {total} = {term};")

    def _offset(self, column: ColumnRef) -> str:
        return self._argument(ColumnOffset(column))

    def _argument(self, argument: Argument) -> str:
        return self.arguments.setdefault(argument, f"arguments[{len(self.arguments)}]")

    def _buffer(self, table: Path, is_tree: bool) -> str:
        """The name of a table's or a tree's array, which is declared on first use."""
        buffer = Buffer(table, is_tree)
        if buffer not in self.buffers:
            binding = SHARED_BINDINGS + len(self.buffers)
            element, name = ("ivec4", f"tree{binding}") if is_tree else ("int", f"table{binding}")
            self.buffers[buffer] = name
            block = f"readonly buffer Buffer{binding} {{ {element} {name}[]; }};"
            self.declarations.append(f"layout(std430, binding = {binding}) {block}")
            if is_tree:
                self._instantiate("search", tree=name)
        return self.buffers[buffer]

    def _instantiate(self, template: str, **names: str) -> None:
        """GLSL cannot pass a buffer to a function, so each buffer gets its own copy of the functions that read it."""
        self.declarations.append(Template(include_source(f"engine/{template}.glsl")).substitute(names))
