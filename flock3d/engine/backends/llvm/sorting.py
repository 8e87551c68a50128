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
        Schedule(_order_stages(np.ascontiguousarray(positions, np.float32), count, order, every=1)).run()
    return order


def sort_stages(table: LiveTable, by_rank: Array, every: int) -> list[Stage]:
    """Sort each group in place, in the last of every so many rounds, and write the row of each rank to `by_rank`."""
    stages = []
    for group in filter(None, table.groups):
        order = np.empty(len(group), np.int32)
        stages += _order_stages(table.column("position").plus(WORD * group.start), table.capacity, order, every)
        rows = table.address.plus(WORD * group.start)
        stages += [
            Stage(
                "sort.permute",
                table.components,
                every,
                rows=rows,
                capacity=table.capacity,
                count=len(group),
                order=order,
            ),
            Stage(
                "sort.index_ranks",
                1,
                every,
                ranks=table.column("rank"),
                start=group.start,
                stop=group.stop,
                by_rank=by_rank,
            ),
        ]
    return stages


def _order_stages(positions: Array | Cell, capacity: int, order: Array, every: int) -> list[Stage]:
    count = len(order)
    points = np.empty((count, POINT_SIZE), np.float32)
    shared: dict[str, Any] = {"points": points, "count": count}
    chunks = chunk_count(count, CHUNK_ROWS)
    stages = [
        Stage(
            "sort.read_points", chunks, every, positions=positions, capacity=capacity, chunk_rows=CHUNK_ROWS, **shared
        )
    ]
    block_size = leaf_count(count) * TILE
    for level in range(TOP_LEVELS + 1):
        is_last = level == TOP_LEVELS or block_size <= MIN_SUBTREE_ROWS
        final_size = TILE if is_last else block_size // 2
        blocks = chunk_count(count, block_size)
        stages.append(
            Stage(
                "sort.split_block", blocks, every, block_size=block_size, final_size=final_size, order=order, **shared
            )
        )
        if is_last:
            break
        block_size = final_size
    return stages
