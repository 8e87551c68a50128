"""Sorting rows into k-d order, in which each tile, each pair of tiles and so on is compact."""

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import POINT_ROW, POINT_SIZE
from flock3d.engine.layouts.schedule import Outcome
from kernels.jit import Floats, Ints, address_of, inlined, offset_by, pointer, stage

AXIS_SAMPLES = 12  # points from which a block's longest axis is estimated


@stage
def read_points(positions: Floats, capacity: int, count: int, points: Floats, chunk_rows: int, item: int) -> int:
    rows = pointer(address_of(points), np.int32)
    for row in range(item * chunk_rows, min((item + 1) * chunk_rows, count)):
        for axis in range(3):
            points[POINT_SIZE * row + axis] = positions[axis * capacity + row]
        rows[POINT_SIZE * row + POINT_ROW] = row
    return Outcome.CONTINUE.value


@stage
def split_block(points: Floats, count: int, block_size: int, final_size: int, order: Ints, item: int) -> int:
    """Split a block of points in half across its longest axis, then each half, down to blocks of the final size."""
    first, last = item * block_size, min((item + 1) * block_size, count)
    size = block_size
    while size > final_size:
        for start in range(first, last, size):
            _select(points, start, start + size // 2, min(start + size, count))
        size //= 2
    rows = pointer(address_of(points), np.int32)
    for index in range(first, last):
        order[index] = rows[POINT_SIZE * index + POINT_ROW]
    return Outcome.CONTINUE.value


@stage
def permute(rows: Ints, capacity: int, count: int, order: Ints, item: int, scratch: int) -> int:
    """Reorder one component, which is the item, in place."""
    values = offset_by(rows, item * capacity)
    spare = pointer(pointer(scratch, np.int64)[layout.SPARE // layout.INT64], np.int32)
    for row in range(count):
        spare[row] = values[row]
    for row in range(count):
        values[row] = spare[order[row]]
    return Outcome.CONTINUE.value


@stage
def index_ranks(ranks: Ints, start: int, stop: int, by_rank: Ints) -> int:
    for row in range(start, stop):
        by_rank[ranks[row]] = row
    return Outcome.CONTINUE.value


@inlined
def _select(points: Floats, begin: int, middle: int, end: int) -> None:
    """Quickselect along the longest axis, with the median of three as the pivot."""
    values = offset_by(points, _longest_axis(points, begin, end))
    while begin < middle < end:
        a = values[POINT_SIZE * begin]
        b = values[POINT_SIZE * ((begin + end) // 2)]
        c = values[POINT_SIZE * (end - 1)]
        pivot = max(min(a, b), min(max(a, b), c))
        split = _partition(points, values, begin, end, pivot, False)
        if split == begin:  # the pivot is the minimum, so set aside all that equal it
            begin = max(_partition(points, values, begin, end, pivot, True), begin + 1)  # even past a NaN
        elif split <= middle:
            begin = split
        else:
            end = split


@inlined
def _longest_axis(points: Floats, begin: int, end: int) -> int:
    longest = 0
    max_range = np.float32(-1)
    for axis in range(3):
        low = high = points[POINT_SIZE * (end - 1) + axis]
        index = begin
        while index < end:
            value = points[POINT_SIZE * index + axis]
            low = min(low, value)
            high = max(high, value)
            index += max((end - begin) // AXIS_SAMPLES, 1)
        if high - low > max_range:
            longest = axis
            max_range = high - low
    return longest


@inlined
def _partition(points: Floats, values: Floats, begin: int, end: int, pivot: float, includes_pivot: bool) -> int:
    """Move the points below the pivot to the front, without branches, and return the index after them."""
    longs = pointer(address_of(points), np.int64)  # a point is swapped as two 64-bit words
    front = begin
    for index in range(begin, end):
        value = values[POINT_SIZE * index]
        first, second = longs[2 * index], longs[2 * index + 1]
        longs[2 * index], longs[2 * index + 1] = longs[2 * front], longs[2 * front + 1]
        longs[2 * front], longs[2 * front + 1] = first, second
        front += value <= pivot if includes_pivot else value < pivot
    return front
