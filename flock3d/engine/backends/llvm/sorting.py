"""Sorting rows into k-d order, by the stages of `kernels/sort.py`."""

from typing import Any

import numpy as np

from flock3d.engine.backends.llvm.live_tables import LiveTable, leaf_count
from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.backends.llvm.stages import Cell, Stage, chunk_count
from flock3d.engine.layouts.cpu import POINT_SIZE, WORD
from flock3d.engine.table import TILE, Array

TOP_LEVELS = 4  # at most so many are split one at a time; below them, an item is a whole subtree
MIN_SUBTREE_ROWS = 256
CHUNK_ROWS = 16_384


def spatial_order(positions: Array) -> Array:
    """The permutation, (N,), that puts points, (3, N), into k-d order."""
    count = positions.shape[1]
    order = np.arange(count, dtype=np.int32)
    if count > TILE:
        Schedule(_order_stages(np.ascontiguousarray(positions, np.float32), count, count, order)).run()
    return order


def sort_stages(table: LiveTable, by_rank: Array, **when: Any) -> list[Stage]:
    """Sort each group in place, and write the row of each rank to `by_rank`. `when` has the options of `Stage`."""
    stages = []
    for group in table.groups:
        if not group.room:
            continue
        order = np.zeros(group.room, np.int32)
        positions = table.column("position").plus(WORD * group.start)
        rows = table.address.plus(WORD * group.start)
        ranks = table.column("rank")
        count = group.count
        stages += [
            *_order_stages(positions, table.capacity, count, order, **when),
            Stage(
                "sort.permute", table.components, rows=rows, capacity=table.capacity, count=count, order=order, **when
            ),
            Stage("sort.index_ranks", ranks=ranks, start=group.start, stop=group.stop, by_rank=by_rank, **when),
        ]
    return stages


def _order_stages(positions: Array | Cell, capacity: int, count: Cell | int, order: Array, **when: Any) -> list[Stage]:
    """The order does not depend on the room, since a block that is under half full is not split."""
    room = len(order)
    shared: dict[str, Any] = {"points": np.zeros((room, POINT_SIZE), np.float32), "count": count, **when}
    chunks = chunk_count(room, CHUNK_ROWS)
    stages = [
        Stage("sort.read_points", chunks, positions=positions, capacity=capacity, chunk_rows=CHUNK_ROWS, **shared)
    ]
    block_size = leaf_count(room) * TILE
    for level in range(TOP_LEVELS + 1):
        is_last = level == TOP_LEVELS or block_size <= MIN_SUBTREE_ROWS
        final_size = TILE if is_last else block_size // 2
        blocks = chunk_count(room, block_size)
        stages.append(
            Stage("sort.split_block", blocks, block_size=block_size, final_size=final_size, order=order, **shared)
        )
        if is_last:
            break
        block_size = final_size
    return stages
