"""`LiveTable`, a table whose address or content changes with each round of a schedule; and the trees of tables."""

import copy
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.backends.llvm.stages import LONG_BYTES, Cell, Stage, address_of, cell_of
from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import WORD
from flock3d.engine.table import TILE, Array, Table


class LiveTable:
    """It has a table's layout, and none of its rows."""

    def __init__(self, like: Table, address: Cell, by_rank: Cell | None = None, count: Cell | None = None) -> None:
        """`count` is for a table of one group, of which only the first so many rows are in use."""
        self.address = address
        self.by_rank = by_rank
        self.count = like.count if count is None else count
        self.offsets = like.offsets
        self.groups = like.groups
        self.period = like.period
        self.components, self.capacity = like.size

    def at(self, address: Cell) -> "LiveTable":
        """Another table of the same layout and order of rows."""
        other = copy.copy(self)
        other.address = address
        vars(other).pop("tree", None)
        return other

    def column(self, name: str, component: int = 0) -> Cell:
        """Its address."""
        return self.address.plus(WORD * (self.offsets[name] + component) * self.capacity)

    @cached_property
    def tree(self) -> Cell:
        """The address of its tree's header."""
        cells = {field: self.column(name) for field, name in SEARCHED_COLUMNS.items() if name in self.offsets}
        if self.by_rank:
            cells[layout.BY_RANK] = self.by_rank
        if isinstance(self.count, Cell):
            cells[layout.GROUPS + layout.GROUP_STOP] = self.count
        tree = _new_tree(self.groups, self.capacity, self.period)
        header = address_of(tree.header)
        relocations = [(header + LONG_BYTES * field, cell) for field, cell in cells.items()]
        word = np.array([header])
        fit = Stage("tree.fit_boxes", items=3, relocations=relocations, keeps=(tree, word), header=tree.header)
        return cell_of(word, 0, fit)


SEARCHED_COLUMNS = {layout.POSITIONS: "position", layout.STATES: "state", layout.RANKS: "rank"}


class _Tree(NamedTuple):
    header: Array
    arrays: tuple[Array, ...]  # that it points to


_trees: WeakKeyDictionary[Table, _Tree] = WeakKeyDictionary()


def tree_address(table: Table) -> int:
    """For a table that no longer changes. The tree is built on first use, and lives as long as the table."""
    if table not in _trees:
        tree = _new_tree(table.groups, table.capacity, table.period)
        for field, name in SEARCHED_COLUMNS.items():
            if name in table.offsets:
                tree.header[field] = table.address + WORD * table.word_offset(name)
        if len(table.by_rank):
            tree.header[layout.BY_RANK] = address_of(table.by_rank)
        Schedule([Stage("tree.fit_boxes", items=3, header=tree.header)]).run()
        _trees.setdefault(table, tree)  # if another thread was first, its tree may be in use
    return address_of(_trees[table].header)


def leaf_count(rows: int) -> int:
    """The number of tiles, rounded up to a power of two."""
    return 1 << (max(rows - 1, 0) // TILE).bit_length()


def group_bounds(groups: list[range] | tuple[range, ...]) -> Array:
    """(G, 2), the first row and the end of each."""
    return np.array([(group.start, group.stop) for group in groups], np.int64)


def _new_tree(groups: tuple[range, ...], capacity: int, period: tuple[float, ...]) -> _Tree:
    """Its boxes are not fitted yet, and every column that it points to is zeros."""
    header = np.empty(layout.GROUPS + layout.GROUP_SIZE * len(groups), np.int64)
    nodes = 0
    for index, group in enumerate(groups):
        at = layout.GROUPS + layout.GROUP_SIZE * index
        leaves = leaf_count(len(group))
        header[at + layout.GROUP_START] = group.start
        header[at + layout.GROUP_STOP] = group.stop
        header[at + layout.GROUP_NODES] = nodes
        header[at + layout.GROUP_LEAVES] = leaves
        nodes += 2 * leaves
    boxes = np.zeros((layout.BOX_COMPONENTS, nodes + 2 * TILE), np.float32)  # SIMD loads may read past the last node
    zeros = np.zeros(capacity, np.int32)
    periods = np.array(period, np.float32)
    header[layout.STATES] = header[layout.RANKS] = header[layout.BY_RANK] = address_of(zeros)
    header[layout.BOXES] = address_of(boxes)
    header[layout.PERIOD] = address_of(periods)
    header[layout.CAPACITY] = capacity
    header[layout.BOX_STRIDE] = boxes.shape[1]
    header[layout.GROUP_COUNT] = len(groups)
    return _Tree(header, (boxes, zeros, periods))
