"""Emitting a trace as LLVM IR: a function for one tile of rows, with a SIMD lane for each row.

    formula(arguments, old, new, tile, end, scratch)
    prologue(arguments)

`tile` is the tile's first row and `end` is one past the last row in use. The other four are addresses, whose contents
`layouts/cpu.py` declares. The prologue runs once a step. It computes what is the same for all rows, and stores that
among the arguments. No instruction is marked as fast math, so every processor gives the same bits.
"""

from typing import NamedTuple

from flock3d.engine.arguments import Argument, ColumnOffset, Parameter
from flock3d.engine.backends.llvm.arguments import ArrayAddress, ColumnAddress, SearchAddress, TreeAddress, Uniform
from flock3d.engine.backends.llvm.builder import (
    SCALAR_TYPES,
    VECTOR_TYPES,
    FunctionBuilder,
    instructions,
    vector_constant,
)
from flock3d.engine.codegen import Emitter
from flock3d.engine.dtypes import BOOL, FLOAT, INT
from flock3d.engine.inputs import CURRENT_TABLE, OWN_TABLES, Path
from flock3d.engine.ir import EVALUATE, ColumnRef, LoadNode, Node, Op, ParameterNode, ReduceNode, Reduction, SearchNode
from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import WORD
from flock3d.engine.search import Query
from flock3d.engine.table import TILE
from flock3d.engine.trace import Trace

SIGNATURE = "define i64 @formula(i64 %arguments, i64 %old, i64 %new, i64 %tile, i64 %end, i64 %scratch) nounwind"
PROLOGUE_SIGNATURE = "define i64 @prologue(i64 %arguments) nounwind"

FLOATS = VECTOR_TYPES[FLOAT]
INTS = VECTOR_TYPES[INT]
MASK = VECTOR_TYPES[BOOL]
LANE_INDICES = vector_constant(INT, list(range(TILE)))
LANE_BITS = vector_constant(INT, [1 << lane for lane in range(TILE)])


class SearchSlot(NamedTuple):
    list_index: int  # the neighbour list in the scratch that the search fills
    table: Path


class LlvmFunction(NamedTuple):
    text: str  # a whole module
    arguments: list[Argument]
    searches: list[SearchSlot]
    has_probe: bool


def emit_llvm(trace: Trace) -> LlvmFunction:
    slots: dict[Argument, int] = {}
    formula, prologue = FunctionBuilder(True, slots), FunctionBuilder(False, slots)
    emitter = _LlvmEmitter(formula, _Prologue(prologue, trace))
    emitter.emit_trace(trace)
    text = formula.text(SIGNATURE) + prologue.text(PROLOGUE_SIGNATURE)
    return LlvmFunction(text, list(slots), list(emitter.searches.values()), bool(trace.probe))


class _Prologue:
    """A node is uniform if it depends only on parameters and constants."""

    def __init__(self, code: FunctionBuilder, trace: Trace) -> None:
        self._code = code
        self._names: dict[Node, str] = {}
        self.uniform: set[Node] = set()
        used_by_rows = {*trace.guards, *trace.writes.values(), *trace.probe}
        for node in trace.graph.nodes.values():
            is_leaf = node.op in (Op.CONSTANT, Op.PARAMETER)
            if is_leaf or (node.op in EVALUATE and self.uniform.issuperset(node.operands)):
                self.uniform.add(node)
            else:
                used_by_rows.update(node.operands)
        self.internal = self.uniform - used_by_rows

    def compute(self, node: Node) -> None:
        if isinstance(node, ParameterNode):
            self._names[node] = self._code.argument(Parameter(node.path, node.dtype), SCALAR_TYPES[node.dtype])
        else:
            self._names[node] = self._code.operation(node, [self._names[operand] for operand in node.operands])

    def export(self, node: Node) -> Uniform:
        """Store a computed node, and return the argument that holds it."""
        argument = Uniform(node.index)
        self._code.store(SCALAR_TYPES[node.dtype], self._code.argument_address(argument), self._names[node])
        return argument


class _Entry(NamedTuple):
    """The registers that hold the current entry of a neighbour list."""

    rows: str  # each lane's neighbour
    is_found: str  # the lanes that have one
    shared_row: str | None  # the row as a scalar, if it is the same in all lanes


class _LlvmEmitter(Emitter):
    """A method that emits an instruction returns the name of the register that holds its result."""

    def __init__(self, code: FunctionBuilder, prologue: _Prologue) -> None:
        super().__init__()
        self.lines = code.lines
        self._code = code
        self._prologue = prologue
        self.searches: dict[SearchNode, SearchSlot] = {}
        self._entries: dict[SearchNode, str] = {}  # the address of each search's first entry
        self._entry = _Entry("", "", None)  # valid inside a loop
        self._tile_offset = self._code.emit(f"mul i64 %tile, {WORD}")  # bytes
        rows_left = self._code.emit("sub i64 %end, %tile")
        rows_left = self._code.splat(INT, self._code.emit(f"trunc i64 {rows_left} to i32"))
        self._active = self._code.emit(f"icmp slt {INTS} {LANE_INDICES}, {rows_left}")

    def _emit_guard(self, guard: Node) -> None:
        """Deactivate the lanes that fail, and return early if none is left."""
        self._active = self._code.emit(f"and {MASK} {self._active}, {self._names[guard]}")
        bits = self._code.emit(f"bitcast {MASK} {self._active} to i{TILE}")
        is_empty = self._code.emit(f"icmp eq i{TILE} {bits}, 0")
        passed = f"passed{len(self.lines)}"
        self.lines.append(f"  br i1 {is_empty}, label %done, label %{passed}")
        self._code.begin_block(passed)

    def _emit_results(self, trace: Trace) -> None:
        for (name, component), node in trace.writes.items():
            address = self._tile_address("%new", ColumnRef(CURRENT_TABLE, name, component))
            before = self._code.load(VECTOR_TYPES[node.dtype], address)
            after = self._code.select(node.dtype, self._active, self._names[node], before)
            # Volatile, or LLVM would make these three a masked store, which is very slow on AMD's processors.
            self._code.store(f"volatile {VECTOR_TYPES[node.dtype]}", address, after)
        for axis, node in enumerate(trace.probe):
            self._code.store(FLOATS, self._code.field("%scratch", layout.PROBE + axis * TILE), self._names[node])
        self._code.store(
            INTS, self._code.field("%scratch", layout.ACTIVE), self._code.emit(f"zext {MASK} {self._active} to {INTS}")
        )

    def _hoist(self, node: Node) -> None:
        if isinstance(node, LoadNode):
            self._column_argument(node.column)

    def _emit_node(self, node: Node) -> None:
        if node in self._prologue.uniform:
            self._prologue.compute(node)
        if node in self._prologue.internal:
            self._names[node] = "poison"  # only the prologue needs it
        else:
            self._names[node] = self._value(node, [self._names[operand] for operand in node.operands])

    def _value(self, node: Node, operands: list[str]) -> str:
        match node:
            case ParameterNode():
                scalar = self._code.argument(Parameter(node.path, node.dtype), SCALAR_TYPES[node.dtype])
                return self._code.splat(node.dtype, scalar)
            case Node() if node in self._prologue.uniform and node.operands:
                return self._code.splat(
                    node.dtype, self._code.argument(self._prologue.export(node), SCALAR_TYPES[node.dtype])
                )
            case LoadNode(op=Op.GATHER):
                return self._gather(node, operands[0])
            case LoadNode():
                table = "%old" if node.op is Op.LOAD_OLD else "%new"
                return self._code.load(VECTOR_TYPES[node.dtype], self._tile_address(table, node.column))
            case SearchNode():
                return self._search(node, Query(*operands))
            case Node(op=Op.NEIGHBOR):
                return self._entry.rows
        return self._code.operation(node, operands)

    def _gather(self, node: LoadNode, rows: str) -> str:
        scalar = SCALAR_TYPES[node.dtype]
        start = self._column_argument(node.column)
        if node.column.table == CURRENT_TABLE:
            start = self._code.add("%old", start)

        column = self._code.emit(f"inttoptr i64 {start} to ptr")

        def load_row(row: str) -> str:
            element = self._code.emit(f"getelementptr {scalar}, ptr {column}, i32 {row}")
            return self._code.emit(f"load {scalar}, ptr {element}")

        if node.operands[0].op is Op.NEIGHBOR and self._entry.shared_row:
            return self._code.splat(node.dtype, load_row(self._entry.shared_row))
        lanes = "undef"
        for lane in range(TILE):  # scalar loads were faster than the processor's own gather
            value = load_row(self._code.emit(f"extractelement {INTS} {rows}, i32 {lane}"))
            lanes = self._code.emit(f"insertelement {VECTOR_TYPES[node.dtype]} {lanes}, {scalar} {value}, i32 {lane}")
        return lanes

    def _search(self, node: SearchNode, query: Query[str]) -> str:
        """Write the request into a neighbour list, and call the search. The result is the number of entries."""
        ordinal = sum(earlier.is_nearest == node.is_nearest for earlier in self.searches)
        index = layout.list_index(ordinal, node.is_nearest)
        self.searches[node] = SearchSlot(index, node.table)
        request = self._code.load("i64", self._code.field("%scratch", layout.LISTS + layout.INT64 * index))
        # With a radius of 0, inactive lanes cost the search nothing.
        query = query._replace(
            radius=self._code.select(FLOAT, self._active, query.radius, self._code.constant(FLOAT, 0))
        )
        for offset, operand, register in zip(layout.QUERY, node.operands, query, strict=True):
            self._code.store(VECTOR_TYPES[operand.dtype], self._code.field(request, offset), register)
        self._code.store("i64", self._code.field(request, layout.TREE), self._code.argument(TreeAddress(node.table)))
        own_tile = "%tile" if node.table in OWN_TABLES else str(layout.NO_TILE)
        self._code.store("i64", self._code.field(request, layout.OWN_TILE), own_tile)
        self._entries[node] = self._code.field(request, layout.ENTRIES)
        if node.adjacency:
            module, memory = "listed_search", self._code.argument(ArrayAddress(node.adjacency))
        else:
            module, memory = "nearest_search" if node.is_nearest else "radius_search", "%scratch"
        function = self._code.emit(f"inttoptr i64 {self._code.argument(SearchAddress(module))} to ptr")
        return self._code.emit(f"call i64 {function}(i64 {request}, i64 {memory})")

    def _emit_loop(self, search: SearchNode, reductions: list[ReduceNode]) -> None:
        """The test is at the bottom, so that LLVM sees the body as the hot block and keeps its totals in registers."""
        code = self._code
        loop = f"loop{len(self.lines)}"
        before = code.block
        count = self._names[search]
        is_empty = code.emit(f"icmp eq i64 {count}, 0")
        self.lines.append(f"  br i1 {is_empty}, label %{loop}.end, label %{loop}")

        def emit_totals(suffix: str) -> None:
            for node in reductions:
                name = f"%{node.reduction}{node.index}"
                identity = code.constant(node.dtype, node.reduction.identity(node.dtype))
                incoming = f"[{identity}, {before}], [{name}.next, %{loop}]"
                self.lines.append(f"  {name}{suffix} = phi {VECTOR_TYPES[node.dtype]} {incoming}")
                self._names[node] = name + suffix

        code.begin_block(loop)
        self.lines.append(f"  %{loop}.index = phi i64 [0, {before}], [%{loop}.next, %{loop}]")
        emit_totals("")
        self._entry = self._load_entry(search, f"%{loop}.index")
        self._emit_loop_body(reductions)
        self.lines.append(f"  %{loop}.next = add i64 %{loop}.index, 1")
        has_more = code.emit(f"icmp ult i64 %{loop}.next, {count}")
        self.lines.append(f"  br i1 {has_more}, label %{loop}, label %{loop}.end")

        code.begin_block(f"{loop}.end")
        emit_totals(".final")

    def _load_entry(self, search: SearchNode, index: str) -> _Entry:
        size = layout.NEAREST_ENTRY_SIZE if search.is_nearest else layout.RADIUS_ENTRY_SIZE
        entry = self._code.add(self._entries[search], self._code.emit(f"mul i64 {index}, {WORD * size}"))
        if search.is_nearest:
            rows = self._code.load(INTS, entry)
            is_found = self._code.emit(f"icmp sge {INTS} {rows}, zeroinitializer")
            # A lane with no neighbour reads row 0, which is always in range.
            return _Entry(self._code.select(INT, is_found, rows, "zeroinitializer"), is_found, None)
        row = self._code.load("i32", self._code.field(entry, layout.ENTRY_ROW))
        rows = self._code.splat(INT, row)
        lanes = self._code.splat(INT, self._code.load("i32", self._code.field(entry, layout.ENTRY_LANES)))
        own_bit = self._code.emit(f"and {INTS} {lanes}, {LANE_BITS}")
        return _Entry(rows, self._code.emit(f"icmp ne {INTS} {own_bit}, zeroinitializer"), row)

    def _emit_accumulation(self, node: ReduceNode) -> None:
        total = self._names[node]
        term = self._names[node.term]
        vector_type = VECTOR_TYPES[node.dtype]
        by_op = instructions(node.dtype)
        included = self._code.emit(f"and {MASK} {self._entry.is_found}, {self._names[node.included]}")
        if node.reduction is Reduction.SUM:
            addend = self._code.select(node.dtype, included, term, "zeroinitializer")
            self.lines.append(f"  {total}.next = {by_op[Op.ADD]} {vector_type} {total}, {addend}")
            return
        left, right = (term, total) if node.reduction is Reduction.MIN else (total, term)
        is_better = self._code.emit(f"{by_op[Op.LESS]} {vector_type} {left}, {right}")
        if node.dtype is FLOAT:
            is_nan = self._code.emit(f"fcmp uno {vector_type} {term}, {term}")
            is_better = self._code.emit(f"or {MASK} {is_better}, {is_nan}")
        replaces = self._code.emit(f"and {MASK} {included}, {is_better}")
        self.lines.append(f"  {total}.next = select {MASK} {replaces}, {vector_type} {term}, {vector_type} {total}")

    def _tile_address(self, table: str, column: ColumnRef) -> str:
        """The address of this tile's values of a column, in `%old` or `%new`."""
        return self._code.add(self._code.add(table, self._column_argument(column)), self._tile_offset)

    def _column_argument(self, column: ColumnRef) -> str:
        """For the stepped table a byte offset, which serves `%old` and `%new` alike; for any other, an address."""
        return self._code.argument(
            ColumnOffset(column, WORD) if column.table == CURRENT_TABLE else ColumnAddress(column)
        )
