"""What the GPU's searches rest on: rows in the order of a Hilbert curve, and a tree of boxes over their tiles.

Rows in any order can be searched. `shaders/engine/tree.glsl` has the tree's layout, and `search.glsl` the searches.
"""

from collections.abc import Mapping, Sequence

from flock3d.engine.opengl.device import Device, Memory, kernel_source
from flock3d.engine.table import TILE

MOST_GROUPS = 20  # as in leaves.comp


def grow_tree(
    device: Device,
    table: Memory,
    capacity: int,
    groups: Sequence[range],
    period: tuple[float, ...],
    starts: Mapping[str, int],
) -> Memory:
    """`starts` has the first word of `position`, `state` and `rank`, or -1 for a column that there is not."""
    tiles = -(-groups[-1].stop // TILE)
    depth = (max(tiles - 1, 0).bit_length() + 1) // 2
    tree = device.memory(4 * (4 ** (depth + 1) + TILE * tiles))
    ends = [(each.start, each.stop) for each in groups] + [(0, 0)] * (MOST_GROUPS - len(groups))
    layout = {"capacity": capacity, "groups": ends, "tiles": tiles, "depth": depth, "period": period}
    device.run(kernel_source("engine/tree_leaves"), 4**depth, [tree, table], **layout, **starts)
    for level in reversed(range(depth)):
        device.run(kernel_source("engine/tree_branches"), 4**level, [tree], nodes=4**level, period=period)
    return tree


def order_along_curve(
    device: Device, table: Memory, position: int, capacity: int, groups: Sequence[range], tree: Memory
) -> Memory:
    """A merge sort of each group. It is stable and uses no atomics, so its result is always the same."""
    order, longest = device.memory(capacity), max(map(len, groups))
    keys, merged = device.memory(3 * longest), device.memory(3 * longest)
    device.run(kernel_source("engine/iota"), capacity, [order], count=capacity)
    for group in (each for each in groups if len(each) > TILE):
        rows = {"first": group.start, "count": len(group)}
        device.run(
            kernel_source("engine/hilbert_keys"), len(group), [tree, table, keys], **rows, position=position, capacity=capacity
        )
        for run in (1 << level for level in range((len(group) - 1).bit_length())):
            device.run(kernel_source("engine/merge"), len(group), [keys, merged, order], **rows, run=run)
            keys, merged = merged, keys
    return order
