"""A tree of boxes over a table's rows, whose leaves are its tiles.

Rows in any order can be searched. In `spatial_order` the boxes are small, and they stay so for some steps.
"""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.kernels.jit import address_of, inlined, kernel
from flock3d.engine.kernels.simd import greatest, lanes_of, load, rint, where
from flock3d.engine.table import TILE, Table
from flock3d.engine.threads import share

BOX_SLACK = 1e-6  # of a box's distance from the origin; rounding must never rule out a box that holds a neighbour
SHARED_LEVELS = 3  # the top of the tree, which is halved a level at a time; below it each thread takes a branch
SAMPLES = 12  # points that tell which way a node is longest

# A tree's head is 64-bit numbers: addresses, sizes, and then for each group its first row, end, root and leaves.
POSITIONS, STATES, RANKS, BY_RANK, BOXES, PERIOD, CAPACITY, NODES, GROUP_COUNT, FIRST_GROUP = range(10)

Array = NDArray[Any]


class Tree(NamedTuple):
    """Within a group, node 1 is the root, node n has the children 2n and 2n + 1, and the last half are the leaves."""

    address: int  # of the head
    kept: tuple[Array, ...]  # all that the head points to, but the table


def tree_of(table: Table) -> Tree:
    blank_head, nodes = _layout(table.groups)
    boxes = np.empty((6, nodes + 2 * TILE), np.float32)  # each node's centre, and half its size
    head, period = blank_head.copy(), np.array(table.period, np.float32)
    states = table["state"] if "state" in table.shapes else np.zeros(table.data.shape[1], np.int32)
    ranks = table["rank"] if "rank" in table.shapes else np.zeros(table.data.shape[1], np.int32)
    pointed_to = (table["position"], states, ranks, table.by_rank, boxes, period)
    return Tree(_grow(head, *pointed_to), (head, *pointed_to))


def spatial_order(positions: Array) -> Array:
    """An order of points, (3, N), in which each tile, each pair of tiles and so on lie close together."""
    count = positions.shape[1]
    points = np.empty((count, 4), np.float32)  # x, y, z, and the point's index as a whole number's bits
    points[:, :3], points.view(np.int32)[:, 3] = positions.T, np.arange(count)
    span, shared = _leaves(count) * TILE, SHARED_LEVELS if count > 2048 else 0
    for level in range(shared + 1):
        down_to = TILE if level == shared else span >> (level + 1)
        share(partial(_halve, points, span >> level, down_to), range(1 << level))
    return points.view(np.int32)[:, 3].copy()


@lru_cache(maxsize=64)
def _layout(groups: tuple[range, ...]) -> tuple[Array, int]:
    """A head with only the groups filled in, and how many nodes they have."""
    head, nodes = [0] * FIRST_GROUP, 0
    for group in groups:
        head += [group.start, group.stop, nodes, _leaves(len(group))]
        nodes += 2 * head[-1]
    return np.array(head, np.int64), nodes


def _leaves(count: int) -> int:
    return 1 << (max(count - 1, 0) // TILE).bit_length()


@kernel
def _halve(points: Array, span: int, down_to: int, stretch: int) -> None:
    """Halve a stretch of `span` points across its longest side, and its halves, down to a length."""
    pairs, length = points.view(np.int64), span
    while length > down_to:
        for start in range(stretch * span, min((stretch + 1) * span, len(points)), length):
            begin, end, cut = start, min(start + length, len(points)), start + length // 2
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
        length //= 2


@inlined
def _longest_axis(points: Array, begin: int, end: int) -> int:
    longest, most = 0, np.float32(-1)
    for axis in range(3):
        low = high = points[end - 1, axis]
        for slot in range(begin, end, max((end - begin) // SAMPLES, 1)):
            low, high = min(low, points[np.uint64(slot), axis]), max(high, points[np.uint64(slot), axis])
        if high - low > most:
            longest, most = axis, high - low
    return longest


@inlined
def _partition(points: Array, pairs: Array, begin: int, end: int, axis: int, pivot: float) -> int:
    """Move the points below the pivot to the front, with no branch to mispredict. Returns where the rest begin."""
    front, along = np.uint64(begin), np.uint64(axis)
    for slot in range(np.uint64(begin), np.uint64(end)):
        below, first, second = points[slot, along] < pivot, pairs[slot, 0], pairs[slot, 1]
        pairs[slot, 0], pairs[slot, 1] = pairs[front, 0], pairs[front, 1]
        pairs[front, 0], pairs[front, 1] = first, second
        front += np.uint64(below)
    return np.int64(front)  # type: ignore[return-value]


@kernel
def _grow(
    head: Array, positions: Array, states: Array, ranks: Array, by_rank: Array, boxes: Array, period: Array
) -> int:
    """Fill in the boxes and the rest of the head, and return its address."""
    head[POSITIONS], head[STATES], head[RANKS] = address_of(positions), address_of(states), address_of(ranks)
    head[BY_RANK], head[BOXES], head[PERIOD] = address_of(by_rank), address_of(boxes), address_of(period)
    head[CAPACITY], head[NODES], head[GROUP_COUNT] = positions.shape[1], boxes.shape[1], (len(head) - FIRST_GROUP) // 4
    for at in range(FIRST_GROUP, len(head), 4):
        _enclose(positions, head[at], head[at + 1], period, boxes, head[at + 2], head[at + 3])
    return address_of(head)  # type: ignore[no-any-return]


@inlined
def _enclose(positions: Array, begin: int, end: int, period: Array, boxes: Array, first: int, leaves: int) -> None:
    """From the leaves up. In a wrapped world a box may lie across a seam. An empty one is infinitely far from all."""
    for axis in range(3):
        lap, values, centers, halves = period[axis], positions[axis], boxes[axis, first:], boxes[3 + axis, first:]
        centers[: 2 * leaves], halves[: 2 * leaves] = 0, -np.inf
        for row in range(begin, end, TILE):
            offsets = load(values, row) - values[row]
            offsets = offsets - lap * rint(offsets / lap) if lap > 0 else offsets
            offsets = where(lanes_of((1 << min(end - row, TILE)) - 1), offsets, 0)
            leaf = np.uint64(leaves + (row - begin) // TILE)
            centers[leaf], halves[leaf] = span_of(values[row], -greatest(0 - offsets), greatest(offsets), lap)
        level, filled = leaves // 2, -(-(end - begin) // TILE)
        while level:
            filled = (filled + 1) // 2
            for node in range(np.uint64(level), np.uint64(level + filled)):
                left, right = node + node, node + node + np.uint64(1)
                offset = _minimum_image(centers[right] - centers[left], lap)
                low, high = min(-halves[left], offset - halves[right]), max(halves[left], offset + halves[right])
                centers[node], halves[node] = span_of(centers[left], low, high, lap)
            level //= 2


@inlined
def span_of(start: float, low: float, high: float, lap: float) -> tuple[Any, Any]:
    """The centre and half the size of what lies between two offsets from a start."""
    half, slack = np.float32(0.5), np.float32(BOX_SLACK) * (abs(start) + high - low + lap)
    return start + half * (low + high), half * (high - low) + slack


@inlined
def _minimum_image(offset: float, period: float) -> float:
    return offset - period * np.rint(offset / period) if period > 0 else offset
