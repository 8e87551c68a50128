"""Writing a trace as LLVM's assembly: a function for one tile of rows, with an operation a line.

    void formula(arguments, old, new, tile, end, scratch)

`old` and `new` are the two tables' addresses, `tile` its first row and `end` one past the last row in use. Nothing is
marked as fast math, so every processor gives the same bits. An argument is a 64-bit word: a number, or

| "offset" | bytes from the start of the table being stepped to a column's part |
| "address" | of a column's part in another table |
| "tree" | the address of a table's tree |
| "search" | the address of a search: for the nearest, or not |
"""

from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.batch import OWN, SEEN, Path, starting_value
from flock3d.engine.codegen import Argument, Writer
from flock3d.engine.ir import BOOL, FLOAT, INT, LONG, Kind, Node
from flock3d.engine.kernels.scratch import ACTIVE, ENTRIES, LISTS, NOTE, OWN_TILE, RADIUS, TREE, WORD
from flock3d.engine.table import TILE
from flock3d.engine.trace import Trace

ELEMENTS = {FLOAT: "float", INT: "i32", LONG: "i64", BOOL: "i1"}
TYPES = {kind: f"<{TILE} x {element}>" for kind, element in ELEMENTS.items()}
FLOATS, INTS, MASK = TYPES[FLOAT], TYPES[INT], TYPES[BOOL]
INTRINSICS = {"sqrt": "sqrt", "abs": "fabs", "floor": "floor", "rint": "rint"}
# For floats, and for whole numbers and conditions.
INSTRUCTIONS = {
    "add": ("fadd", "add"),
    "subtract": ("fsub", "sub"),
    "multiply": ("fmul", "mul"),
    "divide": ("fdiv", ""),
    "quotient": ("", "sdiv"),
    "less": ("fcmp olt", "icmp slt"),
    "less_equal": ("fcmp ole", "icmp sle"),
    "equal": ("fcmp oeq", "icmp eq"),
    "and": ("", "and"),
    "or": ("", "or"),
    "xor": ("", "xor"),
    "shift_left": ("", "shl"),
    "shift_right": ("", "ashr"),
}
# By the operation, and the kind of its operand.
CASTS = {
    ("to_float", INT): "sitofp",
    ("to_float", LONG): "sitofp",
    ("to_int", FLOAT): "fptosi",
    ("to_int", LONG): "trunc",
    ("to_long", FLOAT): "fptosi",
    ("to_long", INT): "sext",
    ("float_of_bits", INT): "bitcast",
    ("bits_of_float", FLOAT): "bitcast",
}


class Assembly(NamedTuple):
    text: str
    arguments: list[Argument]
    searches: list[tuple[int, Path]]  # the list in the scratch that each fills, and the table that it searches


def assemble(trace: Trace) -> Assembly:
    writer = _Writer()
    for guard in trace.guards:
        writer.leave_out_unless(guard)
    writer.work_out([*trace.writes.values(), *trace.note])
    writer.store(trace)
    declarations = [f"declare {FLOATS} @llvm.{name}.v{TILE}f32({FLOATS})" for name in INTRINSICS.values()]
    head = "define void @formula(i64 %arguments, i64 %old, i64 %new, i64 %tile, i64 %end, i64 %scratch) nounwind {"
    text = "\n".join([head, "start:", *writer.lines, "  br label %done", "done:", "  ret void", "}", *declarations, ""])
    return Assembly(text, list(writer.arguments), list(writer.lists.values()))


def _lanes(kind: Kind, numbers: list[Any]) -> str:
    """LLVM takes a float as the bits of the same number in double precision."""
    words = (f"0x{int(np.float64(each).view(np.uint64)):016X}" if kind is FLOAT else int(each) for each in numbers)
    return f"<{', '.join(f'{ELEMENTS[kind]} {word}' for word in words)}>"


def _constant(kind: Kind, number: Any) -> str:
    return _lanes(kind, [number] * TILE)


class _Writer(Writer):
    def __init__(self) -> None:
        super().__init__()
        self.arguments: dict[Argument, str] = {}
        self.lists: dict[Node, tuple[int, Path]] = {}
        self._entries: dict[Node, str] = {}  # the address of each search's first entry
        self._block = "%start"
        self._neighbors = self._shared_neighbor = ""  # in a loop: each lane's, and the one if all have the same
        self._bytes_in = self._emit(f"mul i64 %tile, {WORD}")
        rows_left = self._spread(INT, self._emit(f"trunc i64 {self._emit('sub i64 %end, %tile')} to i32"))
        self._active = self._emit(f"icmp slt {INTS} {_lanes(INT, list(range(TILE)))}, {rows_left}")

    def leave_out_unless(self, guard: Node) -> None:
        self.work_out([guard])
        self._active = self._emit(f"and {MASK} {self._active}, {self._names[guard]}")
        bits = self._emit(f"bitcast {MASK} {self._active} to i{TILE}")
        nobody, concerned = self._emit(f"icmp eq i{TILE} {bits}, 0"), f"concerned{len(self.lines)}"
        self.lines.append(f"  br i1 {nobody}, label %done, label %{concerned}")
        self._begin(concerned)

    def store(self, trace: Trace) -> None:
        for (name, part), node in trace.writes.items():
            address = self._own_address("%new", (OWN, name, part))
            before = self._load(TYPES[node.kind], address)
            self._store(TYPES[node.kind], address, self._select(node.kind, self._active, self._names[node], before))
        for axis, node in enumerate(trace.note):
            self._store(FLOATS, self._plus("%scratch", WORD * (NOTE + axis * TILE)), self._names[node])
        self._store(INTS, self._plus("%scratch", WORD * ACTIVE), self._emit(f"zext {MASK} {self._active} to {INTS}"))

    def _define(self, node: Node, in_loop: bool) -> None:
        if node.search is None or in_loop:
            self._names[node] = self._value(node, [self._names[each] for each in node.operands])
        elif node.operation == "gather":  # its argument is loaded once, and not for each neighbour
            self._column_argument(node.detail)

    def _value(self, node: Node, operands: list[str]) -> str:
        operation, result = node.operation, TYPES[node.kind]
        given = node.operands[-1].kind if operands else node.kind
        if operation in INSTRUCTIONS:
            return self._emit(f"{INSTRUCTIONS[operation][given is not FLOAT]} {TYPES[given]} {', '.join(operands)}")
        if operation in INTRINSICS:
            return self._emit(f"call {FLOATS} @llvm.{INTRINSICS[operation]}.v{TILE}f32({FLOATS} {operands[0]})")
        if (operation, given) in CASTS:
            return self._emit(f"{CASTS[operation, given]} {TYPES[given]} {operands[0]} to {result}")
        match operation:
            case "select":
                return self._select(node.kind, *operands)
            case "constant":
                return _constant(node.kind, INT(node.detail).view(FLOAT) if node.kind is FLOAT else node.detail)
            case "parameter":
                return self._spread(node.kind, self._argument(Argument(node.kind, node.detail), ELEMENTS[node.kind]))
            case "old" | "new":
                return self._load(result, self._own_address(f"%{operation}", node.detail))
            case "neighbor":
                return self._neighbors
            case "gather":
                return self._gather(node, operands[0])
            case "search":
                return self._search(node, operands)
        raise NotImplementedError(operation)

    def _gather(self, node: Node, rows: str) -> str:
        element, start = ELEMENTS[node.kind], self._column_argument(node.detail)
        start = self._plus("%old", start) if node.detail[0] == OWN else start

        def at(row: str) -> str:
            offset = self._emit(f"mul i64 {self._emit(f'zext i32 {row} to i64')}, {WORD}")
            return self._load(element, self._plus(start, offset))

        if node.operands[0].operation == "neighbor" and self._shared_neighbor:
            return self._spread(node.kind, at(self._shared_neighbor))
        lanes = "undef"  # a load for each, since the processor's own gather was slower
        for lane in range(TILE):
            value = at(self._emit(f"extractelement {INTS} {rows}, i32 {lane}"))
            lanes = self._emit(f"insertelement {TYPES[node.kind]} {lanes}, {element} {value}, i32 {lane}")
        return lanes

    def _search(self, node: Node, operands: list[str]) -> str:
        """Write the request at the head of a list, and call the search. It returns how many entries it made."""
        table, is_nearest = node.detail
        # The two kinds take turns, so that neither spoils a list that the next formula would ask for again.
        number = 2 * sum(each.detail[1] == is_nearest for each in self.lists) + is_nearest
        self.lists[node] = (number, table)
        head = self._load("i64", self._plus("%scratch", WORD * LISTS + 8 * number))
        operands[RADIUS] = self._select(FLOAT, self._active, operands[RADIUS], _constant(FLOAT, 0))
        for index, (operand, name) in enumerate(zip(node.operands, operands, strict=True)):
            self._store(TYPES[operand.kind], self._plus(head, WORD * TILE * index), name)
        self._store("i64", self._plus(head, WORD * TREE), self._argument(Argument("tree", table)))
        self._store("i64", self._plus(head, WORD * OWN_TILE), "%tile" if table in (OWN, SEEN) else str(-TILE))
        self._entries[node] = self._plus(head, WORD * ENTRIES)
        function = self._emit(f"inttoptr i64 {self._argument(Argument('search', (), is_nearest))} to i64 (i64)*")
        return self._emit(f"call i64 {function}(i64 {head})")

    def _loop(self, search: Node, reductions: list[Node]) -> None:
        loop, before = f"loop{len(self.lines)}", self._block
        self.lines.append(f"  br label %{loop}")
        self._begin(loop)
        self.lines.append(f"  %{loop}.entry = phi i64 [0, {before}], [%{loop}.next, %{loop}.body]")
        for node in reductions:
            start = _constant(node.kind, starting_value(node.detail, node.kind))
            name = self._names[node] = f"%{node.detail}{node.number}"
            self.lines.append(f"  {name} = phi {TYPES[node.kind]} [{start}, {before}], [{name}.next, %{loop}.body]")
        more = self._emit(f"icmp ult i64 %{loop}.entry, {self._names[search]}")
        self.lines.append(f"  br i1 {more}, label %{loop}.body, label %{loop}.end")

        self._begin(f"{loop}.body")
        is_neighbor = self._read_entry(search, f"%{loop}.entry")
        for_each = self._in_the_loop(reductions)
        for node in for_each:
            self._define(node, in_loop=True)
        for node in reductions:
            self._accumulate(node, is_neighbor)
        self.lines += [f"  %{loop}.next = add i64 %{loop}.entry, 1", f"  br label %{loop}"]
        for node in for_each:
            del self._names[node]
        self._begin(f"{loop}.end")

    def _read_entry(self, search: Node, index: str) -> str:
        """Returns which lanes have a neighbour in it. `scratch.py` gives the two kinds of entry."""
        _, is_nearest = search.detail
        entry = self._plus(self._entries[search], self._emit(f"mul i64 {index}, {(TILE if is_nearest else 2) * WORD}"))
        if is_nearest:
            rows = self._load(INTS, entry)
            found = self._emit(f"icmp sge {INTS} {rows}, zeroinitializer")
            self._neighbors, self._shared_neighbor = self._select(INT, found, rows, "zeroinitializer"), ""
            return found
        self._shared_neighbor = self._load("i32", entry)
        self._neighbors = self._spread(INT, self._shared_neighbor)
        bits = self._spread(INT, self._load("i32", self._plus(entry, WORD)))
        own_bit = self._emit(f"and {INTS} {bits}, {_lanes(INT, [1 << lane for lane in range(TILE)])}")
        return self._emit(f"icmp ne {INTS} {own_bit}, zeroinitializer")

    def _accumulate(self, node: Node, is_neighbor: str) -> None:
        so_far, kind = self._names[node], TYPES[node.kind]
        counts, term = (self._names[each] for each in node.operands[1:])
        taken = self._emit(f"and {MASK} {is_neighbor}, {counts}")
        if node.detail == "sum":
            added = self._select(node.kind, taken, term, "zeroinitializer")
            self.lines.append(
                f"  {so_far}.next = {INSTRUCTIONS['add'][node.kind is not FLOAT]} {kind} {so_far}, {added}"
            )
            return
        less, more = (term, so_far) if node.detail == "min" else (so_far, term)
        better = self._emit(f"{INSTRUCTIONS['less'][node.kind is not FLOAT]} {kind} {less}, {more}")
        if node.kind is FLOAT:
            is_nan = self._emit(f"fcmp uno {kind} {term}, {term}")
            better = self._emit(f"or {MASK} {better}, {is_nan}")
        taken = self._emit(f"and {MASK} {taken}, {better}")
        self.lines.append(f"  {so_far}.next = select {MASK} {taken}, {kind} {term}, {kind} {so_far}")

    def _own_address(self, table: str, column: tuple[Path, str, int]) -> str:
        return self._plus(self._plus(table, self._column_argument(column)), self._bytes_in)

    def _column_argument(self, column: tuple[Path, str, int]) -> str:
        return self._argument(Argument("offset" if column[0] == OWN else "address", column[0], column[1:]))

    def _argument(self, argument: Argument, element: str = "i64") -> str:
        if argument not in self.arguments:
            self.lines.append(f"  ; {'.'.join(map(str, argument.path))} {argument.detail or ''}".rstrip())
            self.arguments[argument] = self._load(element, self._plus("%arguments", 8 * len(self.arguments)))
        return self.arguments[argument]

    def _select(self, kind: Kind, condition: str, a: str, b: str) -> str:
        return self._emit(f"select {MASK} {condition}, {TYPES[kind]} {a}, {TYPES[kind]} {b}")

    def _spread(self, kind: Kind, scalar: str) -> str:
        first = self._emit(f"insertelement {TYPES[kind]} undef, {ELEMENTS[kind]} {scalar}, i32 0")
        return self._emit(f"shufflevector {TYPES[kind]} {first}, {TYPES[kind]} undef, {INTS} zeroinitializer")

    def _plus(self, address: str, offset: str | int) -> str:
        return self._emit(f"add i64 {address}, {offset}")

    def _load(self, kind: str, address: str) -> str:
        return self._emit(f"load {kind}, {kind}* {self._emit(f'inttoptr i64 {address} to {kind}*')}, align {WORD}")

    def _store(self, kind: str, address: str, value: str) -> None:
        pointer = self._emit(f"inttoptr i64 {address} to {kind}*")
        self.lines.append(f"  store {kind} {value}, {kind}* {pointer}, align {WORD}")

    def _begin(self, block: str) -> None:
        self._block = f"%{block}"
        self.lines.append(f"{block}:")

    def _emit(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {instruction}")
        return name
