"""Building a table's bounding volume hierarchy on the GPU, and sorting its rows along a Hilbert curve.

Rows in any order can be searched; sorting only makes the boxes small. `layouts/gpu.py` declares the tree's layout.
"""

from collections.abc import Sequence

from flock3d.engine.layouts import gpu as layout
from flock3d.engine.opengl.device import Device, Memory, kernel_source
from flock3d.engine.table import TILE, Table


def build_tree(device: Device, table: Table, memory: Memory) -> Memory:
    """`memory` holds the table's rows."""
    tiles = -(-table.count // TILE)
    depth = (max(tiles - 1, 0).bit_length() + 1) // 2  # the least for which 4**depth leaves hold all tiles
    tree = device.allocate(layout.tree_size(depth, tiles))
    columns = {name: table.word_offset(name) if name in table.dtypes else -1 for name in ("position", "state", "rank")}
    device.run(
        kernel_source("engine/tree_leaves"),
        4**depth,
        [tree, memory],
        **columns,
        capacity=table.capacity,
        groups=_padded_groups(table.groups),
        tiles=tiles,
        depth=depth,
        period=table.period,
    )
    for level in reversed(range(depth)):
        device.run(kernel_source("engine/tree_branches"), 4**level, [tree], nodes=4**level, period=table.period)
    return tree


def hilbert_order(device: Device, table: Table, memory: Memory, tree: Memory) -> Memory:
    """For each row of the table's capacity, the row that belongs there once each group is sorted.

    The merge sort is stable and uses no atomics, so its result is deterministic.
    """
    capacity = table.capacity
    order = device.allocate(capacity)
    keys_size = layout.KEY_SIZE * max(map(len, table.groups))
    keys = device.allocate(keys_size)
    merged = device.allocate(keys_size)
    device.run(kernel_source("engine/iota"), capacity, [order], count=capacity)
    for group in table.groups:
        count = len(group)
        if count <= TILE:
            continue
        rows = {"first": group.start, "count": count}
        column = {"position": table.word_offset("position"), "capacity": capacity}
        device.run(kernel_source("engine/hilbert_keys"), count, [tree, memory, keys], **rows, **column)
        for level in range((count - 1).bit_length()):
            device.run(kernel_source("engine/merge"), count, [keys, merged, order], **rows, run=1 << level)
            keys, merged = merged, keys
    return order


def _padded_groups(groups: Sequence[range]) -> list[tuple[int, int]]:
    return [(group.start, group.stop) for group in groups] + [(0, 0)] * (layout.MAX_GROUPS - len(groups))
