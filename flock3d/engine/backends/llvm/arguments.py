"""The arguments that only this engine has, all of which are addresses."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from flock3d.engine.arguments import Argument
from flock3d.engine.inputs import Path, changes_per_step, resolve
from flock3d.engine.ir import ColumnRef
from flock3d.engine.kernels.tree import Tree, build_tree
from flock3d.engine.layouts.cpu import WORD
from flock3d.engine.table import Table

_trees: WeakKeyDictionary[Table, Tree] = WeakKeyDictionary()


@dataclass(frozen=True)
class ColumnAddress(Argument):
    column: ColumnRef

    def value(self, inputs: Any) -> int:
        table: Table = resolve(inputs, self.column.table)
        return table.address + WORD * table.word_offset(self.column.name, self.column.component)

    @property
    def is_per_step(self) -> bool:
        return changes_per_step(self.column.table)


@dataclass(frozen=True)
class TreeAddress(Argument):
    """The header of a table's tree, which is built on first use and lives as long as the table."""

    table: Path

    def value(self, inputs: Any) -> int:
        table: Table = resolve(inputs, self.table)
        if table not in _trees:
            _trees.setdefault(table, build_tree(table))  # if another thread was first, its tree may be in use
        return _trees[table].address

    @property
    def is_per_step(self) -> bool:
        return changes_per_step(self.table)


@dataclass(frozen=True)
class SearchAddress(Argument):
    """A search kernel, which a formula calls as a C function."""

    is_nearest: bool

    def value(self, inputs: Any) -> int:
        # Importing a search compiles or loads it, which is slow, so only those in use are imported.
        if self.is_nearest:
            from flock3d.engine.kernels.nearest_search import search
        else:
            from flock3d.engine.kernels.radius_search import search
        return int(search.address)

    @property
    def is_per_step(self) -> bool:
        return False
