"""Writing a trace as a compute shader: a thread for each row, with an operation a line.

`shaders/engine/formula.glsl` has what they all share. An argument is a number, or an "offset": the words from the start
of a table to a column's part.
"""

from typing import NamedTuple

import numpy as np

from flock3d.engine.batch import OWN, SEEN, Path, starting_value
from flock3d.engine.codegen import Argument, Writer
from flock3d.engine.ir import BOOL, FLOAT, INT, LONG, Kind, Node, bits_of
from flock3d.engine.opengl.sources import with_includes
from flock3d.engine.trace import Trace

# precise forbids the compiler to regroup or fuse, and to turn a comparison round as if there were no NaN.
TYPES = {FLOAT: "precise float", INT: "int", LONG: "uvec2", BOOL: "precise bool"}
EXPRESSIONS = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "quotient": "{} / {}",
    "sqrt": "sqrt({})",
    "abs": "abs({})",
    "floor": "floor({})",
    "rint": "roundEven({})",
    "less": "{} < {}",
    "less_equal": "{} <= {}",
    "equal": "{} == {}",
    "and": "{} & {}",
    "or": "{} | {}",
    "xor": "{} ^ {}",
    "shift_left": "{} << {}",
    "shift_right": "{} >> {}",
    "select": "{} ? {} : {}",
    "to_float": "float({}) + ZERO",
    "to_int": "int({})",
    "to_long": "to_long({})",
    "float_of_bits": "intBitsToFloat({})",
    "bits_of_float": "floatBitsToInt({})",
}
OF_CONDITIONS = {"and": "{} && {}", "or": "{} || {}", "xor": "{} != {}"}
NATIVE_FOR_LONG = ("equal", "and", "or", "xor", "select")  # long.glsl has a function for each of the others
SHARED_BUFFERS = 3  # those of formula.glsl, which come first
REMEMBERED = {OWN: 1, SEEN: 2}  # the tables whose nearest are kept for the next formula, and the mark of each


class Shader(NamedTuple):
    text: str
    arguments: list[Argument]
    buffers: list[tuple[Path, bool]]  # after the shared ones: a table's path, and whether it is that table's tree
    searches: list[Path]  # the table that each searches
    has_note: bool


def shader_of(trace: Trace) -> Shader:
    writer = _Writer()
    for guard in trace.guards:
        writer.leave_out_unless(guard)
    writer.work_out([*trace.writes.values(), *trace.note])
    writer.store(trace)
    includes = [f'#include "engine/{name}.glsl"' for name in ("formula", "long")]
    head = ["#version 430", *includes, f"uniform int words[{max(len(writer.arguments), 1)}];"]
    text = with_includes("\n".join([*head, *writer.declarations, "void formula() {", *writer.lines, "}", ""]))
    searches = [search.detail[0] for search in writer.searches]
    return Shader(text, list(writer.arguments), list(writer.buffers), searches, bool(trace.note))


def _from_bits(kind: Kind, word: str) -> str:
    return f"intBitsToFloat({word})" if kind is FLOAT else word


def _constant(kind: Kind, bits: int) -> str:
    if kind is BOOL:
        return "true" if bits else "false"
    if kind is LONG:
        return f"uvec2({bits % 2**32}u, {(bits >> 32) % 2**32}u)"
    if kind is FLOAT and not bits:
        return "ZERO"
    number = INT(bits).view(FLOAT)
    if kind is FLOAT and np.isfinite(number):
        return f"({float(number):.9e})"
    return _from_bits(kind, str(bits) if bits >= 0 else f"int({bits % 2**32}u)")


def _expression(operation: str, kind: Kind, *operands: str) -> str:
    """`kind` is that of the last operand."""
    if kind is LONG and operation not in NATIVE_FOR_LONG:
        return f"long_{operation}({', '.join(operands)})"
    if kind is BOOL and operation in OF_CONDITIONS:
        return OF_CONDITIONS[operation].format(*operands)
    return EXPRESSIONS[operation].format(*operands)


class _Writer(Writer):
    def __init__(self) -> None:
        super().__init__()
        self.declarations: list[str] = []
        self.arguments: dict[Argument, str] = {}
        self.buffers: dict[tuple[Path, bool], str] = {}
        self.searches: list[Node] = []
        self._looped: set[Node] = set()

    def leave_out_unless(self, guard: Node) -> None:
        self.work_out([guard])
        self.lines.append(f"  if (!{self._names[guard]}) return;")

    def store(self, trace: Trace) -> None:
        for (name, part), node in trace.writes.items():
            word = f"floatBitsToInt({self._names[node]})" if node.kind is FLOAT else self._names[node]
            self.lines.append(f"  new_rows[{self._offset((OWN, name, part))} + row] = {word};")
        self.lines.append(f"  note(vec3({', '.join(self._names[node] for node in trace.note) or 0}));")

    def _define(self, node: Node, in_loop: bool) -> None:
        if node.operation == "constant":
            self._names[node] = _constant(node.kind, node.detail)
        elif node.operation == "search":
            self._search(node)
        elif node.search is None or in_loop:
            self._names[node] = f"v{node.number}"
            value = self._value(node, [self._names[each] for each in node.operands])
            self.lines.append(f"{'  ' * (1 + in_loop)}{TYPES[node.kind]} v{node.number} = {value};")

    def _value(self, node: Node, operands: list[str]) -> str:
        match node.operation:
            case "parameter":
                return _from_bits(node.kind, self._argument(Argument(node.kind, node.detail)))
            case "new":
                return _from_bits(node.kind, f"new_rows[{self._offset(node.detail)} + row]")
            case "old" | "gather":
                at = f"{self._offset(node.detail)} + {operands[0] if operands else 'row'}"
                return _from_bits(node.kind, f"{self._buffer(node.detail[0], is_tree=False)}[{at}]")
            case "neighbor":
                return "other"
            case "equal" if node.operands[0] is node.operands[1] and node.operands[0].kind is FLOAT:
                return f"is_a_number({operands[0]})"
        return _expression(node.operation, node.operands[-1].kind, *operands)

    def _search(self, node: Node) -> None:
        table, is_nearest = node.detail
        name = self._names[node] = f"search{len(self.searches)}"
        tree = self._buffer(table, is_tree=True)
        x, y, z, radius, *heading, cosine, groups, states, most = (self._names[each] for each in node.operands)
        asked = f"vec3({x}, {y}, {z}), {radius}, vec3({', '.join(heading)}), {cosine}, {groups}, {states}, {most}"
        own, head = "row" if table in REMEMBERED else -1, f"intBitsToFloat({tree}[0].xyz), {tree}[0].w"
        self.lines.append(f"  Search {name} = Search({asked}, {own}, {head});")
        self.lines.append(f"  note_radius({len(self.searches)}, {radius});")
        if is_nearest:
            self._instantiate("nearest", TREE=tree, SEARCH=name)
            self.lines.append(f"  int {name}_count = find_{name}({name}, {REMEMBERED.get(table, 0)});")
        self.searches.append(node)

    def _loop(self, search: Node, reductions: list[Node]) -> None:
        for node in reductions:
            self._names[node] = f"{node.detail}{node.number}"
            start = _constant(node.kind, bits_of(starting_value(node.detail, node.kind)))
            self.lines.append(f"  {TYPES[node.kind]} {self._names[node]} = {start};")
        (table, is_nearest), name = search.detail, self._names[search]
        if is_nearest:
            self.lines.append(f"  FOR_EACH_FOUND({name}_found, {name}_count) {{")
        else:
            tree = self._buffer(table, is_tree=True)
            self.lines.append(f"  FOR_EACH_WITHIN({name}, next_tile_in_{tree}, squared_in_{tree}) {{")
        if search not in self._looped:
            self._looped.add(search)
            self.lines.append(f"    note_neighbor({self.searches.index(search)}, other);")
        for_each = self._in_the_loop(reductions)
        for node in for_each:
            self._define(node, in_loop=True)
        for node in reductions:
            self._accumulate(node)
        self.lines.append("  }")
        for node in for_each:
            del self._names[node]

    def _accumulate(self, node: Node) -> None:
        so_far, counts, term = (self._names[each] for each in (node, *node.operands[1:]))
        if node.detail == "sum":
            self.lines.append(f"    if ({counts}) {so_far} = {_expression('add', node.kind, so_far, term)};")
            return
        less, more = (term, so_far) if node.detail == "min" else (so_far, term)
        better = _expression("less", node.kind, less, more)
        if node.kind is FLOAT:
            better = f"is_a_number({so_far}) && (!is_a_number({term}) || {better})"
        self.lines.append(f"    if ({counts} && {better}) {so_far} = {term};")

    def _offset(self, column: tuple[Path, str, int]) -> str:
        return self._argument(Argument("offset", column[0], column[1:]))

    def _argument(self, argument: Argument) -> str:
        if argument not in self.arguments:
            self.arguments[argument] = f"words[{len(self.arguments)}]"
        return self.arguments[argument]

    def _buffer(self, table: Path, is_tree: bool) -> str:
        if (table, is_tree) not in self.buffers:
            binding = SHARED_BUFFERS + len(self.buffers)
            name = self.buffers[table, is_tree] = f"{'tree' if is_tree else 'table'}{binding}"
            block = f"readonly buffer Buffer{binding} {{ {'ivec4' if is_tree else 'int'} {name}[]; }};"
            self.declarations.append(f"layout(std430, binding = {binding}) {block}")
            if is_tree:
                self._instantiate("search", TREE=name)
        return self.buffers[table, is_tree]

    def _instantiate(self, file: str, **names: str) -> None:
        """GLSL cannot pass a buffer to a function, so there is a copy of the function for each."""
        text = with_includes(f'#include "engine/{file}.glsl"')
        for word, name in names.items():
            text = text.replace(word, name)
        self.declarations.append(text)
