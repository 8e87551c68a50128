"""Sorting rows into k-d order, in which each tile, each pair of tiles and so on is compact."""

from functools import partial

import numpy as np

from flock3d.engine.kernels.jit import inlined, kernel
from flock3d.engine.kernels.tree import leaf_count
from flock3d.engine.table import TILE, Array
from flock3d.engine.threads import parallel_for

TOP_LEVELS = 3  # these are split one level at a time; below them, each thread takes a whole subtree
MAX_SERIAL_POINTS = 2048  # up to this many are sorted by one thread
AXIS_SAMPLES = 12  # points from which a block's longest axis is estimated


def spatial_order(positions: Array) -> Array:
    """The permutation, (N,), that puts points, (3, N), into k-d order."""
    count = positions.shape[1]
    points = np.empty((count, 4), np.float32)  # x, y, z, and the bits of the point's index
    points[:, :3] = positions.T
    indices = points.view(np.int32)[:, 3]
    indices[:] = np.arange(count)
    padded = leaf_count(count) * TILE
    top_levels = TOP_LEVELS if count > MAX_SERIAL_POINTS else 0
    for level in range(top_levels + 1):
        final_size = TILE if level == top_levels else padded >> (level + 1)
        parallel_for(partial(_split_block, points, padded >> level, final_size), range(1 << level))
    return indices.copy()


@kernel
def _split_block(points: Array, block_size: int, final_size: int, block: int) -> None:
    """Split a block of points in half across its longest axis, then each half, down to blocks of the final size."""
    longs = points.view(np.int64)  # a point is swapped as two 64-bit words
    size = block_size
    while size > final_size:
        for start in range(block * block_size, min((block + 1) * block_size, len(points)), size):
            begin = start
            end = min(start + size, len(points))
            middle = start + size // 2
            axis = _longest_axis(points, begin, end)
            while begin < middle < end:  # quickselect, with the median of three as the pivot
                a, b, c = points[begin, axis], points[(begin + end) // 2, axis], points[end - 1, axis]
                pivot = max(min(a, b), min(max(a, b), c))
                split = _partition(points, longs, begin, end, axis, pivot)
                if split == begin:  # the pivot is the minimum, so set aside all that equal it
                    begin = _partition(points, longs, begin, end, axis, np.nextafter(pivot, np.float32(np.inf)))
                elif split <= middle:
                    begin = split
                else:
                    end = split
        size //= 2


@inlined
def _longest_axis(points: Array, begin: int, end: int) -> int:
    longest = 0
    max_range = np.float32(-1)
    for axis in range(3):
        low = high = points[end - 1, axis]
        for index in range(begin, end, max((end - begin) // AXIS_SAMPLES, 1)):
            value = points[np.uint64(index), axis]  # an unsigned index spares numba's check for a negative one
            low = min(low, value)
            high = max(high, value)
        if high - low > max_range:
            longest = axis
            max_range = high - low
    return longest


@inlined
def _partition(points: Array, longs: Array, begin: int, end: int, axis: int, pivot: float) -> int:
    """Move the points below the pivot to the front, without branches, and return the index after them."""
    front = np.uint64(begin)
    column = np.uint64(axis)
    for index in range(np.uint64(begin), np.uint64(end)):
        is_below = points[index, column] < pivot
        first, second = longs[index, 0], longs[index, 1]
        longs[index, 0], longs[index, 1] = longs[front, 0], longs[front, 1]
        longs[front, 0], longs[front, 1] = first, second
        front += np.uint64(is_below)
    return np.int64(front)  # type: ignore[return-value]
