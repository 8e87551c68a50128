"""Halving the flock again and again, down to leaves of eight birds, for the numba search."""

from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.sim.neighbors.compiled import in_ranges, inlined, kernel
from flock3d.sim.neighbors.lanes import LANES
from flock3d.sim.neighbors.query import BOX_SLACK, NOBODY

SHARED_LEVELS = 3  # the top of the tree, which is halved a level at a time; below it each thread takes a branch
SAMPLES = 12  # birds that tell which way a node is longest


class Tree(NamedTuple):
    """Node 1 is the root, and node n has the children 2n and 2n + 1. Leaf l has the slots from 8l."""

    points: Scalars  # (8L, 4) x, y and z in m, and as an integer's bits the bird, or NOBODY in the last leaf's padding
    spans: Indices  # (nodes, 2) each one's first leaf, and one past its last
    boxes: Scalars  # (nodes, 6) m, each one's centre and half its size
    leaf_nodes: Indices  # (L,)


def build_tree(positions: Vectors) -> Tree:
    count = positions.shape[1]
    leaves = -(-count // LANES)
    nodes = 2 << (leaves - 1).bit_length()
    tree = Tree(
        np.empty((leaves * LANES, 4), np.float32),
        np.zeros((nodes, 2), np.int64),
        np.empty((nodes, 6), np.float32),
        np.empty(leaves, np.int64),
    )
    _fill(positions, tree.points)
    tree.spans[1] = (0, leaves)
    shared = SHARED_LEVELS if leaves > 256 else 0
    for level in range(shared + 1):
        in_ranges(_halve, 1 << level, 1, 1 << level, level == shared, count, *tree)
    _enclose(count, *tree)
    return tree


@kernel
def _fill(positions: Vectors, points: Scalars) -> None:
    birds, count = points.view(np.int32), positions.shape[1]
    for slot in range(len(points)):
        for axis in range(3):
            points[slot, axis] = positions[axis, min(slot, count - 1)]
        birds[slot, 3] = slot if slot < count else NOBODY


@inlined
def _longest_axis(points: Scalars, begin: int, end: int) -> int:
    longest, most = 0, np.float32(-1)
    for axis in range(3):
        low = high = points[end - 1, axis]
        for slot in range(begin, end, max((end - begin) // SAMPLES, 1)):
            low, high = min(low, points[np.uint64(slot), axis]), max(high, points[np.uint64(slot), axis])
        if high - low > most:
            longest, most = axis, high - low
    return longest


@inlined
def _partition(points: Scalars, pairs: Indices, begin: int, end: int, axis: int, pivot: float) -> int:
    """Move the points below the pivot to the front, with no branch to mispredict. Returns where the rest begin."""
    front, along = np.uint64(begin), np.uint64(axis)
    for slot in range(np.uint64(begin), np.uint64(end)):
        below, first, second = points[slot, along] < pivot, pairs[slot, 0], pairs[slot, 1]
        pairs[slot, 0], pairs[slot, 1] = pairs[front, 0], pairs[front, 1]
        pairs[front, 0], pairs[front, 1] = first, second
        front += np.uint64(below)
    return np.int64(front)  # type: ignore[return-value]


@kernel
def _halve(
    first: int,
    last: int,
    level: int,
    to_the_leaves: bool,
    count: int,
    points: Scalars,
    spans: Indices,
    boxes: Scalars,
    leaf_nodes: Indices,
) -> None:
    """Split nodes of the level that begins with the node `level`, each at the median of its longest side."""
    pairs, pending = points.view(np.int64), list(range(level + first, level + last))
    while pending:
        node = pending.pop()
        low, high = spans[node, 0], spans[node, 1]
        if high - low == 1:
            leaf_nodes[low] = node
            continue
        middle = (low + high) // 2
        begin, end, cut = low * LANES, min(high * LANES, count), middle * LANES
        axis = _longest_axis(points, begin, end)
        while begin < cut < end:
            a, b, c = points[begin, axis], points[(begin + end) // 2, axis], points[end - 1, axis]
            pivot = max(min(a, b), min(max(a, b), c))
            rest = _partition(points, pairs, begin, end, axis, pivot)
            if rest == begin:  # the pivot is the least, so set all its equals aside
                begin = _partition(points, pairs, begin, end, axis, np.nextafter(pivot, np.float32(np.inf)))
            elif rest <= cut:
                begin = rest
            else:
                end = rest
        spans[2 * node, 0], spans[2 * node, 1], spans[2 * node + 1, 0], spans[2 * node + 1, 1] = (
            low,
            middle,
            middle,
            high,
        )
        if to_the_leaves:
            pending.append(2 * node + 1)
            pending.append(2 * node)


@kernel
def _enclose(count: int, points: Scalars, spans: Indices, boxes: Scalars, leaf_nodes: Indices) -> None:
    """Find each node's corners from the leaves up, and then turn them into a centre and a half size."""
    for node in range(len(spans) - 1, 0, -1):
        leaves, begin = spans[node, 1] - spans[node, 0], spans[node, 0] * LANES
        for axis in range(3 if leaves else 0):
            if leaves == 1:
                low = high = points[begin, axis]
                for slot in range(np.uint64(begin), np.uint64(min(begin + LANES, count))):
                    low, high = min(low, points[slot, axis]), max(high, points[slot, axis])
            else:
                low = min(boxes[2 * node, axis], boxes[2 * node + 1, axis])
                high = max(boxes[2 * node, 3 + axis], boxes[2 * node + 1, 3 + axis])
            boxes[node, axis], boxes[node, 3 + axis] = low, high
    for node in range(1, len(spans)):
        for axis in range(3 if spans[node, 1] else 0):
            low, high = boxes[node, axis], boxes[node, 3 + axis]
            boxes[node, axis], boxes[node, 3 + axis] = (low + high) / 2, (high - low) / 2 + BOX_SLACK * max(-low, high)
