"""The arguments that only this engine has."""

from dataclasses import dataclass
from typing import Any

from flock3d.engine.arguments import Argument
from flock3d.engine.backends.llvm.live_tables import LiveTable, tree_address
from flock3d.engine.backends.llvm.native import kernel
from flock3d.engine.backends.llvm.stages import Cell, address_of
from flock3d.engine.inputs import Path, resolve
from flock3d.engine.ir import ColumnRef
from flock3d.engine.layouts.cpu import WORD


@dataclass(frozen=True)
class ColumnAddress(Argument):
    column: ColumnRef

    @property
    def source(self) -> Path:
        return self.column.table

    def value(self, inputs: Any) -> int | Cell:
        path, name, component = self.column
        table = resolve(inputs, path)
        if isinstance(table, LiveTable):
            return table.column(name, component)
        return int(table.address + WORD * table.word_offset(name, component))


@dataclass(frozen=True)
class TreeAddress(Argument):
    """The header of a table's tree."""

    table: Path

    @property
    def source(self) -> Path:
        return self.table

    def value(self, inputs: Any) -> int | Cell:
        table = resolve(inputs, self.table)
        return table.tree if isinstance(table, LiveTable) else tree_address(table)


@dataclass(frozen=True)
class SearchAddress(Argument):
    """A search kernel, which a formula calls as a C function."""

    module: str  # in `kernels/`

    def value(self, inputs: Any) -> int:
        return kernel(f"{self.module}.search").address


@dataclass(frozen=True)
class ArrayAddress(Argument):
    path: Path

    @property
    def source(self) -> Path:
        return self.path

    def value(self, inputs: Any) -> int | Cell:
        array = resolve(inputs, self.path)
        return array if isinstance(array, Cell) else address_of(array)


@dataclass(frozen=True)
class Uniform(Argument):
    """Room for a value that is the same for all rows, which the formula's prologue computes."""

    index: int

    def value(self, inputs: Any) -> int:
        return 0
