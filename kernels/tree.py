"""A bounding volume hierarchy over a table's rows, whose leaves are its tiles. `layouts/cpu.py` declares its header.

Each group has an implicit binary tree: node 1 is the root, node n has the children 2n and 2n + 1, and the second half
of the nodes are the leaves. Rows in any order can be searched. After `spatial_order` the boxes are small, and they stay
so for some steps.
"""

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.schedule import Outcome
from flock3d.engine.table import TILE
from kernels.jit import Floats, Longs, inlined, offset_by, pointer, stage
from kernels.query import padded_interval, read_group
from kernels.simd import first_lanes, horizontal_max, load, rint, where


@stage
def fit_boxes(header: Longs, item: int) -> int:
    """Fit every box along one axis, which is the item."""
    values = offset_by(pointer(header[layout.POSITIONS], np.float32), item * header[layout.CAPACITY])
    period = pointer(header[layout.PERIOD], np.float32)[item]
    stride = header[layout.BOX_STRIDE]
    for group in range(header[layout.GROUP_COUNT]):
        start, stop, boxes, leaves = read_group(header, group)
        centers = offset_by(boxes, (layout.BOX_CENTER + item) * stride)
        extents = offset_by(boxes, (layout.BOX_EXTENT + item) * stride)
        _fit_group(values, start, stop, period, centers, extents, leaves)
    return Outcome.CONTINUE.value


@inlined
def _fit_group(
    values: Floats, start: int, stop: int, period: float, centers: Floats, extents: Floats, leaves: int
) -> None:
    """From the leaves up.

    In a wrapped world a box may lie across a seam. An empty box has the extent -inf, so it is infinitely far from all.
    """
    leaf = leaves
    for row in range(start, stop, TILE):
        offsets = load(values, row) - values[row]
        offsets = offsets - period * rint(offsets / period) if period > 0 else offsets
        offsets = where(first_lanes(stop - row), offsets, 0)
        low, high = -horizontal_max(0 - offsets), horizontal_max(offsets)
        centers[leaf], extents[leaf] = padded_interval(values[row], low, high, period)
        leaf += 1
    level = leaves  # the index of a level's first node
    occupied = leaf - leaves
    while True:
        for node in range(level + occupied, 2 * level):
            centers[node], extents[node] = 0, -np.inf
        level >>= 1
        if not level:
            return
        occupied = (occupied + 1) >> 1
        for node in range(level, level + occupied):
            left, right = 2 * node, 2 * node + 1
            offset = _minimum_image(centers[right] - centers[left], period)
            low = min(-extents[left], offset - extents[right])
            high = max(extents[left], offset + extents[right])
            centers[node], extents[node] = padded_interval(centers[left], low, high, period)


@inlined
def _minimum_image(offset: float, period: float) -> float:
    return offset - period * np.rint(offset / period) if period > 0 else offset
