"""Emitting a trace as LLVM IR: a function for one tile of rows, with a SIMD lane for each row.

    void formula(arguments, old, new, tile, end, scratch)

`tile` is the tile's first row and `end` is one past the last row in use. The other four are addresses, whose contents
`layouts/cpu.py` declares. No instruction is marked as fast math, so every processor gives the same bits.
"""

from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.arguments import Argument, ColumnOffset, Parameter
from flock3d.engine.backends.llvm.arguments import ColumnAddress, SearchAddress, TreeAddress
from flock3d.engine.codegen import Emitter
from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG, DType
from flock3d.engine.inputs import CURRENT_TABLE, OWN_TABLES, Path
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
from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import WORD
from flock3d.engine.search import Query
from flock3d.engine.table import TILE
from flock3d.engine.trace import Trace

SIGNATURE = "define void @formula(i64 %arguments, i64 %old, i64 %new, i64 %tile, i64 %end, i64 %scratch) nounwind"

SCALAR_TYPES: dict[DType, str] = {FLOAT: "float", INT: "i32", LONG: "i64", BOOL: "i1"}
VECTOR_TYPES = {dtype: f"<{TILE} x {scalar}>" for dtype, scalar in SCALAR_TYPES.items()}
FLOATS = VECTOR_TYPES[FLOAT]
INTS = VECTOR_TYPES[INT]
MASK = VECTOR_TYPES[BOOL]

INTRINSICS = {Op.SQRT: "sqrt", Op.ABS: "fabs", Op.FLOOR: "floor", Op.RINT: "rint"}
FLOAT_INSTRUCTIONS = {
    Op.ADD: "fadd",
    Op.SUBTRACT: "fsub",
    Op.MULTIPLY: "fmul",
    Op.DIVIDE: "fdiv",
    Op.LESS: "fcmp olt",
    Op.LESS_EQUAL: "fcmp ole",
    Op.EQUAL: "fcmp oeq",
}
INTEGER_INSTRUCTIONS = {
    Op.ADD: "add",
    Op.SUBTRACT: "sub",
    Op.MULTIPLY: "mul",
    Op.QUOTIENT: "sdiv",
    Op.LESS: "icmp slt",
    Op.LESS_EQUAL: "icmp sle",
    Op.EQUAL: "icmp eq",
    Op.AND: "and",
    Op.OR: "or",
    Op.XOR: "xor",
    Op.SHIFT_LEFT: "shl",
    Op.SHIFT_RIGHT: "ashr",
}
# By the operation, and the dtype of its operand.
CASTS: dict[tuple[Op, DType], str] = {
    (Op.TO_FLOAT, INT): "sitofp",
    (Op.TO_FLOAT, LONG): "sitofp",
    (Op.TO_INT, FLOAT): "fptosi",
    (Op.TO_INT, LONG): "trunc",
    (Op.TO_LONG, FLOAT): "fptosi",
    (Op.TO_LONG, INT): "sext",
    (Op.BITS_TO_FLOAT, INT): "bitcast",
    (Op.FLOAT_TO_BITS, FLOAT): "bitcast",
}


class SearchSlot(NamedTuple):
    list_index: int  # the neighbour list in the scratch that the search fills
    table: Path


class LlvmFunction(NamedTuple):
    text: str  # a whole module
    arguments: list[Argument]
    searches: list[SearchSlot]
    has_probe: bool


def emit_llvm(trace: Trace) -> LlvmFunction:
    emitter = _LlvmEmitter()
    emitter.emit_trace(trace)
    body = ["start:", *emitter.lines, "  br label %done", "done:", "  ret void"]
    declarations = [f"declare {FLOATS} @llvm.{name}.v{TILE}f32({FLOATS})" for name in INTRINSICS.values()]
    text = "\n".join([SIGNATURE + " {", *body, "}", *declarations, ""])
    return LlvmFunction(text, list(emitter.arguments), list(emitter.searches.values()), bool(trace.probe))


def _instructions(dtype: DType) -> dict[Op, str]:
    return FLOAT_INSTRUCTIONS if dtype is FLOAT else INTEGER_INSTRUCTIONS


def _literal(dtype: DType, number: Any) -> str:
    """LLVM takes a float as the bits of the same number in double precision."""
    digits = f"0x{int(np.float64(number).view(np.uint64)):016X}" if dtype is FLOAT else int(number)
    return f"{SCALAR_TYPES[dtype]} {digits}"


def _splat_constant(dtype: DType, number: Any) -> str:
    return f"<{', '.join([_literal(dtype, number)] * TILE)}>"


LANE_INDICES = f"<{', '.join(_literal(INT, lane) for lane in range(TILE))}>"
LANE_BITS = f"<{', '.join(_literal(INT, 1 << lane) for lane in range(TILE))}>"


class _Entry(NamedTuple):
    """The registers that hold the current entry of a neighbour list."""

    rows: str  # each lane's neighbour
    is_found: str  # the lanes that have one
    shared_row: str | None  # the row as a scalar, if it is the same in all lanes


class _LlvmEmitter(Emitter):
    """A method that emits an instruction returns the name of the register that holds its result."""

    def __init__(self) -> None:
        super().__init__()
        self.arguments: dict[Argument, str] = {}  # the register that each was loaded into
        self.searches: dict[SearchNode, SearchSlot] = {}
        self._entries: dict[SearchNode, str] = {}  # the address of each search's first entry
        self._entry = _Entry("", "", None)  # valid inside a loop
        self._block = "%start"
        self._tile_offset = self._emit(f"mul i64 %tile, {WORD}")  # bytes
        rows_left = self._emit("sub i64 %end, %tile")
        rows_left = self._splat(INT, self._emit(f"trunc i64 {rows_left} to i32"))
        self._active = self._emit(f"icmp slt {INTS} {LANE_INDICES}, {rows_left}")

    def _emit_guard(self, guard: Node) -> None:
        """Deactivate the lanes that fail, and return early if none is left."""
        self._active = self._emit(f"and {MASK} {self._active}, {self._names[guard]}")
        bits = self._emit(f"bitcast {MASK} {self._active} to i{TILE}")
        is_empty = self._emit(f"icmp eq i{TILE} {bits}, 0")
        passed = f"passed{len(self.lines)}"
        self.lines.append(f"  br i1 {is_empty}, label %done, label %{passed}")
        self._begin_block(passed)

    def _emit_results(self, trace: Trace) -> None:
        for (name, component), node in trace.writes.items():
            address = self._tile_address("%new", ColumnRef(CURRENT_TABLE, name, component))
            before = self._load(VECTOR_TYPES[node.dtype], address)
            after = self._select(node.dtype, self._active, self._names[node], before)
            self._store(VECTOR_TYPES[node.dtype], address, after)
        for axis, node in enumerate(trace.probe):
            self._store(FLOATS, self._field("%scratch", layout.PROBE + axis * TILE), self._names[node])
        self._store(INTS, self._field("%scratch", layout.ACTIVE), self._emit(f"zext {MASK} {self._active} to {INTS}"))

    def _hoist(self, node: Node) -> None:
        if isinstance(node, LoadNode):
            self._column_argument(node.column)

    def _emit_node(self, node: Node) -> None:
        self._names[node] = self._value(node, [self._names[operand] for operand in node.operands])

    def _value(self, node: Node, operands: list[str]) -> str:
        match node:
            case ConstantNode():
                return _splat_constant(node.dtype, INT(node.bits).view(FLOAT) if node.dtype is FLOAT else node.bits)
            case ParameterNode():
                scalar = self._argument(Parameter(node.path, node.dtype), SCALAR_TYPES[node.dtype])
                return self._splat(node.dtype, scalar)
            case LoadNode(op=Op.GATHER):
                return self._gather(node, operands[0])
            case LoadNode():
                table = "%old" if node.op is Op.LOAD_OLD else "%new"
                return self._load(VECTOR_TYPES[node.dtype], self._tile_address(table, node.column))
            case SearchNode():
                return self._search(node, Query(*operands))
            case Node(op=Op.NEIGHBOR):
                return self._entry.rows
            case Node(op=Op.SELECT):
                return self._select(node.dtype, *operands)
        return self._arithmetic(node, operands)

    def _arithmetic(self, node: Node, operands: list[str]) -> str:
        source = node.operands[-1].dtype
        typed_operands = f"{VECTOR_TYPES[source]} {', '.join(operands)}"
        if node.op in INTRINSICS:
            return self._emit(f"call {FLOATS} @llvm.{INTRINSICS[node.op]}.v{TILE}f32({typed_operands})")
        if (node.op, source) in CASTS:
            return self._emit(f"{CASTS[node.op, source]} {typed_operands} to {VECTOR_TYPES[node.dtype]}")
        return self._emit(f"{_instructions(source)[node.op]} {typed_operands}")

    def _gather(self, node: LoadNode, rows: str) -> str:
        scalar = SCALAR_TYPES[node.dtype]
        start = self._column_argument(node.column)
        if node.column.table == CURRENT_TABLE:
            start = self._add("%old", start)

        def load_row(row: str) -> str:
            index = self._emit(f"zext i32 {row} to i64")
            return self._load(scalar, self._add(start, self._emit(f"mul i64 {index}, {WORD}")))

        if node.operands[0].op is Op.NEIGHBOR and self._entry.shared_row:
            return self._splat(node.dtype, load_row(self._entry.shared_row))
        lanes = "undef"
        for lane in range(TILE):  # scalar loads were faster than the processor's own gather
            value = load_row(self._emit(f"extractelement {INTS} {rows}, i32 {lane}"))
            lanes = self._emit(f"insertelement {VECTOR_TYPES[node.dtype]} {lanes}, {scalar} {value}, i32 {lane}")
        return lanes

    def _search(self, node: SearchNode, query: Query[str]) -> str:
        """Write the request into a neighbour list, and call the search. The result is the number of entries."""
        ordinal = sum(earlier.is_nearest == node.is_nearest for earlier in self.searches)
        index = layout.list_index(ordinal, node.is_nearest)
        self.searches[node] = SearchSlot(index, node.table)
        request = self._load("i64", self._field("%scratch", layout.LISTS + layout.INT64 * index))
        # With a radius of 0, inactive lanes cost the search nothing.
        query = query._replace(radius=self._select(FLOAT, self._active, query.radius, _splat_constant(FLOAT, 0)))
        for offset, operand, register in zip(layout.QUERY, node.operands, query, strict=True):
            self._store(VECTOR_TYPES[operand.dtype], self._field(request, offset), register)
        self._store("i64", self._field(request, layout.TREE), self._argument(TreeAddress(node.table)))
        own_tile = "%tile" if node.table in OWN_TABLES else str(layout.NO_TILE)
        self._store("i64", self._field(request, layout.OWN_TILE), own_tile)
        self._entries[node] = self._field(request, layout.ENTRIES)
        function = self._emit(f"inttoptr i64 {self._argument(SearchAddress(node.is_nearest))} to i64 (i64)*")
        return self._emit(f"call i64 {function}(i64 {request})")

    def _emit_loop(self, search: SearchNode, reductions: list[ReduceNode]) -> None:
        loop = f"loop{len(self.lines)}"
        before = self._block
        self.lines.append(f"  br label %{loop}")

        self._begin_block(loop)
        self.lines.append(f"  %{loop}.index = phi i64 [0, {before}], [%{loop}.next, %{loop}.body]")
        for node in reductions:
            identity = _splat_constant(node.dtype, node.reduction.identity(node.dtype))
            name = self._names[node] = f"%{node.reduction}{node.index}"
            incoming = f"[{identity}, {before}], [{name}.next, %{loop}.body]"
            self.lines.append(f"  {name} = phi {VECTOR_TYPES[node.dtype]} {incoming}")
        has_more = self._emit(f"icmp ult i64 %{loop}.index, {self._names[search]}")
        self.lines.append(f"  br i1 {has_more}, label %{loop}.body, label %{loop}.end")

        self._begin_block(f"{loop}.body")
        self._entry = self._load_entry(search, f"%{loop}.index")
        self._emit_loop_body(reductions)
        self.lines += [f"  %{loop}.next = add i64 %{loop}.index, 1", f"  br label %{loop}"]

        self._begin_block(f"{loop}.end")

    def _load_entry(self, search: SearchNode, index: str) -> _Entry:
        size = layout.NEAREST_ENTRY_SIZE if search.is_nearest else layout.RADIUS_ENTRY_SIZE
        entry = self._add(self._entries[search], self._emit(f"mul i64 {index}, {WORD * size}"))
        if search.is_nearest:
            rows = self._load(INTS, entry)
            is_found = self._emit(f"icmp sge {INTS} {rows}, zeroinitializer")
            # A lane with no neighbour reads row 0, which is always in range.
            return _Entry(self._select(INT, is_found, rows, "zeroinitializer"), is_found, None)
        row = self._load("i32", self._field(entry, layout.ENTRY_ROW))
        rows = self._splat(INT, row)
        lanes = self._splat(INT, self._load("i32", self._field(entry, layout.ENTRY_LANES)))
        own_bit = self._emit(f"and {INTS} {lanes}, {LANE_BITS}")
        return _Entry(rows, self._emit(f"icmp ne {INTS} {own_bit}, zeroinitializer"), row)

    def _emit_accumulation(self, node: ReduceNode) -> None:
        total = self._names[node]
        term = self._names[node.term]
        vector_type = VECTOR_TYPES[node.dtype]
        instructions = _instructions(node.dtype)
        included = self._emit(f"and {MASK} {self._entry.is_found}, {self._names[node.included]}")
        if node.reduction is Reduction.SUM:
            addend = self._select(node.dtype, included, term, "zeroinitializer")
            self.lines.append(f"  {total}.next = {instructions[Op.ADD]} {vector_type} {total}, {addend}")
            return
        left, right = (term, total) if node.reduction is Reduction.MIN else (total, term)
        is_better = self._emit(f"{instructions[Op.LESS]} {vector_type} {left}, {right}")
        if node.dtype is FLOAT:
            is_nan = self._emit(f"fcmp uno {vector_type} {term}, {term}")
            is_better = self._emit(f"or {MASK} {is_better}, {is_nan}")
        replaces = self._emit(f"and {MASK} {included}, {is_better}")
        self.lines.append(f"  {total}.next = select {MASK} {replaces}, {vector_type} {term}, {vector_type} {total}")

    def _tile_address(self, table: str, column: ColumnRef) -> str:
        """The address of this tile's values of a column, in `%old` or `%new`."""
        return self._add(self._add(table, self._column_argument(column)), self._tile_offset)

    def _column_argument(self, column: ColumnRef) -> str:
        """For the stepped table a byte offset, which serves `%old` and `%new` alike; for any other, an address."""
        return self._argument(ColumnOffset(column, WORD) if column.table == CURRENT_TABLE else ColumnAddress(column))

    def _argument(self, argument: Argument, llvm_type: str = "i64") -> str:
        if argument not in self.arguments:
            self.lines.append(f"  ; {argument}")
            address = self._field("%arguments", layout.ARGUMENT * len(self.arguments))
            self.arguments[argument] = self._load(llvm_type, address)
        return self.arguments[argument]

    def _select(self, dtype: DType, condition: str, a: str, b: str) -> str:
        return self._emit(f"select {MASK} {condition}, {VECTOR_TYPES[dtype]} {a}, {VECTOR_TYPES[dtype]} {b}")

    def _splat(self, dtype: DType, scalar: str) -> str:
        vector_type = VECTOR_TYPES[dtype]
        first = self._emit(f"insertelement {vector_type} undef, {SCALAR_TYPES[dtype]} {scalar}, i32 0")
        return self._emit(f"shufflevector {vector_type} {first}, {vector_type} undef, {INTS} zeroinitializer")

    def _field(self, address: str, words: int) -> str:
        return self._add(address, WORD * words)

    def _add(self, address: str, offset: str | int) -> str:
        return self._emit(f"add i64 {address}, {offset}")

    def _load(self, llvm_type: str, address: str) -> str:
        pointer = self._emit(f"inttoptr i64 {address} to {llvm_type}*")
        return self._emit(f"load {llvm_type}, {llvm_type}* {pointer}, align {WORD}")

    def _store(self, llvm_type: str, address: str, value: str) -> None:
        pointer = self._emit(f"inttoptr i64 {address} to {llvm_type}*")
        self.lines.append(f"  store {llvm_type} {value}, {llvm_type}* {pointer}, align {WORD}")

    def _begin_block(self, label: str) -> None:
        self._block = f"%{label}"
        self.lines.append(f"{label}:")

    def _emit(self, instruction: str) -> str:
        register = f"%v{len(self.lines)}"
        self.lines.append(f"  {register} = {instruction}")
        return register
