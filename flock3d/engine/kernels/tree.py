"""A bounding volume hierarchy over a table's rows, whose leaves are its tiles. `layouts/cpu.py` declares its header.

Each group has an implicit binary tree: node 1 is the root, node n has the children 2n and 2n + 1, and the second half
of the nodes are the leaves. Rows in any order can be searched. After `spatial_order` the boxes are small, and they stay
so for some steps.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.kernels.jit import address_of, inlined, kernel
from flock3d.engine.kernels.simd import bits_to_mask, horizontal_max, load, rint, where
from flock3d.engine.layouts import cpu as layout
from flock3d.engine.table import TILE, Array, Table

BOX_SLACK = 1e-6  # of a box's distance from the origin; rounding must never cull a box that holds a neighbour


class Tree(NamedTuple):
    address: int  # of the header
    arrays: tuple[Array, ...]  # keeps alive the header and all that it points to


def build_tree(table: Table) -> Tree:
    template, nodes = _header_template(table.groups)
    header = template.copy()
    boxes = np.empty((layout.BOX_COMPONENTS, nodes + 2 * TILE), np.float32)  # SIMD loads may read past the last node
    period = np.array(table.period, np.float32)
    states = table["state"] if "state" in table.dtypes else np.zeros(table.capacity, np.int32)
    ranks = table["rank"] if "rank" in table.dtypes else np.zeros(table.capacity, np.int32)
    arrays = (header, table["position"], states, ranks, table.by_rank, boxes, period)
    return Tree(_fill_tree(*arrays), arrays)


def leaf_count(rows: int) -> int:
    """The number of tiles, rounded up to a power of two."""
    return 1 << (max(rows - 1, 0) // TILE).bit_length()


@lru_cache(maxsize=64)
def _header_template(groups: tuple[range, ...]) -> tuple[Array, int]:
    """A header with only the groups filled in, and their total number of nodes."""
    header = np.zeros(layout.GROUPS + layout.GROUP_SIZE * len(groups), np.int64)
    header[layout.GROUP_COUNT] = len(groups)
    nodes = 0
    for group, record in zip(groups, header[layout.GROUPS :].reshape(-1, layout.GROUP_SIZE), strict=True):
        leaves = leaf_count(len(group))
        record[layout.GROUP_START] = group.start
        record[layout.GROUP_STOP] = group.stop
        record[layout.GROUP_NODES] = nodes
        record[layout.GROUP_LEAVES] = leaves
        nodes += 2 * leaves
    return header, nodes


@kernel
def _fill_tree(
    header: Array, positions: Array, states: Array, ranks: Array, by_rank: Array, boxes: Array, period: Array
) -> int:
    """Fill in the boxes and the rest of the header, and return its address."""
    header[layout.POSITIONS] = address_of(positions)
    header[layout.STATES] = address_of(states)
    header[layout.RANKS] = address_of(ranks)
    header[layout.BY_RANK] = address_of(by_rank)
    header[layout.BOXES] = address_of(boxes)
    header[layout.PERIOD] = address_of(period)
    header[layout.CAPACITY] = positions.shape[1]
    header[layout.BOX_STRIDE] = boxes.shape[1]
    for at in range(layout.GROUPS, len(header), layout.GROUP_SIZE):
        start, stop = header[at + layout.GROUP_START], header[at + layout.GROUP_STOP]
        _fit_boxes(
            positions, start, stop, period, boxes, header[at + layout.GROUP_NODES], header[at + layout.GROUP_LEAVES]
        )
    return address_of(header)  # type: ignore[no-any-return]


@inlined
def _fit_boxes(positions: Array, start: int, stop: int, periods: Array, boxes: Array, first: int, leaves: int) -> None:
    """Fit one group's boxes, from the leaves up.

    In a wrapped world a box may lie across a seam. An empty box has the extent -inf, so it is infinitely far from all.
    """
    for axis in range(3):
        period = periods[axis]
        values = positions[axis]
        centers = boxes[layout.BOX_CENTER + axis, first:]
        extents = boxes[layout.BOX_EXTENT + axis, first:]
        centers[: 2 * leaves] = 0
        extents[: 2 * leaves] = -np.inf
        for row in range(start, stop, TILE):
            offsets = load(values, row) - values[row]
            offsets = offsets - period * rint(offsets / period) if period > 0 else offsets
            in_use = bits_to_mask((1 << min(stop - row, TILE)) - 1)
            offsets = where(in_use, offsets, 0)
            leaf = np.uint64(leaves + (row - start) // TILE)
            low, high = -horizontal_max(0 - offsets), horizontal_max(offsets)
            centers[leaf], extents[leaf] = padded_interval(values[row], low, high, period)
        level = leaves // 2  # the index of a level's first node
        occupied = -(-(stop - start) // TILE)
        while level:
            occupied = (occupied + 1) // 2
            for node in range(np.uint64(level), np.uint64(level + occupied)):
                left = node + node
                right = left + np.uint64(1)
                offset = _minimum_image(centers[right] - centers[left], period)
                low = min(-extents[left], offset - extents[right])
                high = max(extents[left], offset + extents[right])
                centers[node], extents[node] = padded_interval(centers[left], low, high, period)
            level //= 2


@inlined
def padded_interval(origin: float, low: float, high: float, period: float) -> tuple[Any, Any]:
    """The centre and half the size of the interval between two offsets from an origin, with slack for rounding."""
    half = np.float32(0.5)
    slack = np.float32(BOX_SLACK) * (abs(origin) + high - low + period)
    return origin + half * (low + high), half * (high - low) + slack


@inlined
def _minimum_image(offset: float, period: float) -> float:
    return offset - period * np.rint(offset / period) if period > 0 else offset
