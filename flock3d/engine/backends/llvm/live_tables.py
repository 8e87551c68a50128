"""`LiveTable`, a table whose address or content changes with each round of a schedule; and the trees of tables."""

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.backends.llvm.stages import LONG_BYTES, Cell, Stage, address_of, cell_of
from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import WORD
from flock3d.engine.table import TILE, Array, Table


class LiveGroup(NamedTuple):
    """A group of rows, whose end may move from round to round."""

    start: int
    stop: Cell | int
    room: int  # the most rows that it can have

    @property
    def count(self) -> Cell | int:  # type: ignore[override]
        return self.stop.plus(-self.start) if isinstance(self.stop, Cell) else self.stop - self.start


class LiveTable:
    """It has a table's layout, and none of its rows."""

    def __init__(self, like: Table, address: Cell, by_rank: Cell | None = None, stops: Sequence[Cell] = ()) -> None:
        """`stops` are the ends of the groups, if those vary."""
        self.address = address
        self.by_rank = by_rank
        self.dtypes = like.dtypes
        self.offsets = like.offsets
        self.groups = _live_groups(like, stops)
        self.extent = self.groups[-1].start + self.groups[-1].room  # one past the last row that may be in use
        self.count = self.groups[-1].stop
        self.period = like.period
        self.components, self.capacity = like.size

    def at(self, address: Cell) -> "LiveTable":
        """Another table of the same layout and order of rows."""
        other = copy.copy(self)
        other.address = address
        vars(other).pop("tree", None)
        return other

    def word_offset(self, name: str, component: int = 0) -> int:
        return (self.offsets[name] + component) * self.capacity

    def word_offsets(self, name: str) -> list[int]:
        """Of each of a column's components."""
        return [self.word_offset(name, component) for component in range(self.dtypes[name].components)]

    def column(self, name: str, component: int = 0) -> Cell:
        """Its address."""
        return self.address.plus(WORD * self.word_offset(name, component))

    @cached_property
    def tree(self) -> Cell:
        """The address of its tree's header."""
        cells = {field: self.column(name) for field, name in SEARCHED_COLUMNS.items() if name in self.offsets}
        if self.by_rank:
            cells[layout.BY_RANK] = self.by_rank
        for index, group in enumerate(self.groups):
            if isinstance(group.stop, Cell):
                cells[layout.GROUPS + layout.GROUP_SIZE * index + layout.GROUP_STOP] = group.stop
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


static_trees: WeakKeyDictionary[Table, _Tree] = WeakKeyDictionary()


def tree_address(table: Table) -> int:
    """For a table that no longer changes. The tree is built on first use, and lives as long as the table."""
    if table not in static_trees:
        tree = _new_tree(_live_groups(table), table.capacity, table.period)
        for field, name in SEARCHED_COLUMNS.items():
            if name in table.offsets:
                tree.header[field] = table.address + WORD * table.word_offset(name)
        if len(table.by_rank):
            tree.header[layout.BY_RANK] = address_of(table.by_rank)
        Schedule([Stage("tree.fit_boxes", items=3, header=tree.header)]).run()
        static_trees.setdefault(table, tree)  # if another thread was first, its tree may be in use
    return address_of(static_trees[table].header)


def leaf_count(rows: int) -> int:
    """The number of tiles, rounded up to a power of two."""
    return 1 << (max(rows - 1, 0) // TILE).bit_length()


def group_bounds(groups: Sequence[LiveGroup]) -> list[Cell | int]:
    """The first row and the end of each in turn, as a stage's argument."""
    return [bound for group in groups for bound in (group.start, group.stop)]


def _live_groups(table: Table, stops: Sequence[Cell] = ()) -> list[LiveGroup]:
    ends: Sequence[Cell | int] = stops if stops else [group.stop for group in table.groups]
    groups = zip(table.groups, ends, table.room_by_group, strict=True)
    return [LiveGroup(group.start, end, room) for group, end, room in groups]


def _new_tree(groups: Sequence[LiveGroup], capacity: int, period: tuple[float, ...]) -> _Tree:
    """Its boxes are not fitted yet, and every column that it points to is zeros."""
    header = np.zeros(layout.GROUPS + layout.GROUP_SIZE * len(groups), np.int64)
    nodes = 0
    for index, group in enumerate(groups):
        at = layout.GROUPS + layout.GROUP_SIZE * index
        leaves = leaf_count(group.room)
        header[at + layout.GROUP_START] = group.start
        header[at + layout.GROUP_STOP] = group.start if isinstance(group.stop, Cell) else group.stop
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
