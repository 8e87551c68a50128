"""Writing one LLVM function as text. Its values are all scalars, or all vectors with a lane for each row of a tile."""

from typing import Any

import numpy as np

from flock3d.engine.arguments import Argument
from flock3d.engine.dtypes import BOOL, FLOAT, INT, LONG, DType
from flock3d.engine.ir import ConstantNode, Node, Op
from flock3d.engine.layouts.cpu import ARGUMENT, WORD
from flock3d.engine.table import TILE

SCALAR_TYPES: dict[DType, str] = {FLOAT: "float", INT: "i32", LONG: "i64", BOOL: "i1"}
VECTOR_TYPES = {dtype: f"<{TILE} x {scalar}>" for dtype, scalar in SCALAR_TYPES.items()}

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


def instructions(dtype: DType) -> dict[Op, str]:
    return FLOAT_INSTRUCTIONS if dtype is FLOAT else INTEGER_INSTRUCTIONS


def vector_constant(dtype: DType, numbers: list[Any]) -> str:
    return f"<{', '.join(f'{SCALAR_TYPES[dtype]} {_digits(dtype, number)}' for number in numbers)}>"


def _digits(dtype: DType, number: Any) -> str:
    """LLVM takes a float as the bits of the same number in double precision."""
    return f"0x{int(np.float64(number).view(np.uint64)):016X}" if dtype is FLOAT else str(int(number))


class FunctionBuilder:
    """A method that emits an instruction returns the name of the register that holds its result."""

    def __init__(self, is_vectorized: bool, slots: dict[Argument, int]) -> None:
        """`slots` gives each argument's place in the array `%arguments`. A formula and its prologue share them."""
        self.lines: list[str] = []
        self.block = "%start"
        self._is_vectorized = is_vectorized
        self._types = VECTOR_TYPES if is_vectorized else SCALAR_TYPES
        self._intrinsic_suffix = f"v{TILE}f32" if is_vectorized else "f32"
        self._slots = slots
        self._loaded: dict[Argument, str] = {}

    def text(self, signature: str) -> str:
        """Its definition, and the declarations that it needs. It ends with the block `%done`."""
        floats = self._types[FLOAT]
        declarations = [
            f"declare {floats} @llvm.{name}.{self._intrinsic_suffix}({floats})" for name in INTRINSICS.values()
        ]
        body = ["start:", *self.lines, "  br label %done", "done:", "  ret i64 0"]
        return "\n".join([signature + " {", *body, "}", *declarations, ""])

    def operation(self, node: Node, operands: list[str]) -> str:
        """A constant, or an operation of `ir.EVALUATE`."""
        if isinstance(node, ConstantNode):
            return self.constant(node.dtype, INT(node.bits).view(FLOAT) if node.dtype is FLOAT else node.bits)
        if node.op is Op.SELECT:
            return self.select(node.dtype, *operands)
        source = node.operands[-1].dtype
        typed_operands = f"{self._types[source]} {', '.join(operands)}"
        if node.op in INTRINSICS:
            function = f"@llvm.{INTRINSICS[node.op]}.{self._intrinsic_suffix}"
            return self.emit(f"call {self._types[FLOAT]} {function}({typed_operands})")
        if (node.op, source) in CASTS:
            return self.emit(f"{CASTS[node.op, source]} {typed_operands} to {self._types[node.dtype]}")
        return self.emit(f"{instructions(source)[node.op]} {typed_operands}")

    def constant(self, dtype: DType, number: Any) -> str:
        return vector_constant(dtype, [number] * TILE) if self._is_vectorized else _digits(dtype, number)

    def argument(self, argument: Argument, llvm_type: str = "i64") -> str:
        """Its value, as a scalar."""
        if argument not in self._loaded:
            self._loaded[argument] = self.load(llvm_type, self.argument_address(argument))
        return self._loaded[argument]

    def argument_address(self, argument: Argument) -> str:
        return self.field("%arguments", ARGUMENT * self._slots.setdefault(argument, len(self._slots)))

    def select(self, dtype: DType, condition: str, a: str, b: str) -> str:
        return self.emit(f"select {self._types[BOOL]} {condition}, {self._types[dtype]} {a}, {self._types[dtype]} {b}")

    def splat(self, dtype: DType, scalar: str) -> str:
        vector_type = VECTOR_TYPES[dtype]
        first = self.emit(f"insertelement {vector_type} undef, {SCALAR_TYPES[dtype]} {scalar}, i32 0")
        return self.emit(
            f"shufflevector {vector_type} {first}, {vector_type} undef, {VECTOR_TYPES[INT]} zeroinitializer"
        )

    def field(self, address: str, words: int) -> str:
        return self.add(address, WORD * words)

    def add(self, address: str, offset: str | int) -> str:
        return self.emit(f"add i64 {address}, {offset}")

    def load(self, llvm_type: str, address: str) -> str:
        pointer = self.emit(f"inttoptr i64 {address} to ptr")
        return self.emit(f"load {llvm_type}, ptr {pointer}, align {WORD}")

    def store(self, llvm_type: str, address: str, value: str) -> None:
        pointer = self.emit(f"inttoptr i64 {address} to ptr")
        self.lines.append(f"  store {llvm_type} {value}, ptr {pointer}, align {WORD}")

    def begin_block(self, label: str) -> None:
        self.block = f"%{label}"
        self.lines.append(f"{label}:")

    def emit(self, instruction: str) -> str:
        register = f"%v{len(self.lines)}"
        self.lines.append(f"  {register} = {instruction}")
        return register
