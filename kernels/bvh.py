"""The queries of `geometry/bvh.py`, for many points or segments, (N, 3). An item is a chunk of them."""

from flock3d.engine.layouts.schedule import Outcome
from kernels import vec3
from kernels.jit import Doubles, Floats, Longs, stage
from kernels.triangles import count_crossings, find_closest


@stage
def closest_offsets(
    corners: Floats,
    boxes: Floats,
    leaves: int,
    leaf_size: int,
    count: int,
    chunk_rows: int,
    points: Doubles,
    reach: float,
    offsets: Doubles,
    item: int,
) -> int:
    """A point with no triangle in reach keeps the offset that it had."""
    last_leaf = 0  # consecutive points are usually close together
    for row in range(item * chunk_rows, min((item + 1) * chunk_rows, count)):
        offset, leaf = find_closest(
            (corners, boxes, leaves, leaf_size), vec3.read(points, 3 * row, 1), reach, last_leaf
        )
        if leaf:
            vec3.write(offsets, 3 * row, 1, offset)
            last_leaf = leaf
    return Outcome.CONTINUE.value


@stage
def crossing_counts(
    corners: Floats,
    boxes: Floats,
    leaves: int,
    leaf_size: int,
    count: int,
    chunk_rows: int,
    starts: Doubles,
    ends: Doubles,
    counts: Longs,
    item: int,
) -> int:
    for row in range(item * chunk_rows, min((item + 1) * chunk_rows, count)):
        start, end = vec3.read(starts, 3 * row, 1), vec3.read(ends, 3 * row, 1)
        counts[2 * row], counts[2 * row + 1] = count_crossings((corners, boxes, leaves, leaf_size), start, end)
    return Outcome.CONTINUE.value
