"""The rows within a radius, for the eight of a tile together.

The box round the tile is tried against eight nodes or rows at once. Only the rows that it reaches are tried against
each lane. Lists grow with no branch to mispredict.
"""

from typing import Any

import numpy as np

from flock3d.engine.kernels import scratch, tree
from flock3d.engine.kernels.jit import callback, inlined, pointer
from flock3d.engine.kernels.query import (
    dot,
    eight,
    group_of,
    head_of_tree,
    is_a_repeat,
    offsets_to,
    one,
    outside_cone,
    positive,
    squared_gap,
)
from flock3d.engine.kernels.simd import append, bits, greatest, load, where
from flock3d.engine.kernels.tree import span_of
from flock3d.engine.table import TILE

LOOSE = 4.0  # radii; a tile's box with a longer half is mostly empty, as when it holds a straggler
ROUNDING = 1.0001


@inlined
def _box_round(numbers: Any, centers: Any, asking: Any, period: Any) -> tuple[Any, Any]:
    """The centre and half the size of the box round the lanes that ask."""
    start = one(numbers, scratch.X * TILE, TILE)
    dx, dy, dz = offsets_to(centers, start, period)
    x = span_of(start[0], -greatest(where(asking, 0 - dx, -np.inf)), greatest(where(asking, dx, -np.inf)), period[0])
    y = span_of(start[1], -greatest(where(asking, 0 - dy, -np.inf)), greatest(where(asking, dy, -np.inf)), period[1])
    z = span_of(start[2], -greatest(where(asking, 0 - dz, -np.inf)), greatest(where(asking, dz, -np.inf)), period[2])
    return (x[0], y[0], z[0]), (x[1], y[1], z[1])


@callback
def search(head: int) -> int:
    words, numbers, top = pointer(head, np.int32), pointer(head, np.float32), head_of_tree(head)
    if is_a_repeat(head):
        return words[scratch.COUNT]  # type: ignore[no-any-return]
    centers, headings = eight(numbers, scratch.X * TILE, TILE), eight(numbers, scratch.HEADING_X * TILE, TILE)
    radii, cosine = positive(load(numbers, scratch.RADIUS * TILE)), numbers[scratch.BLIND_COSINE * TILE]
    groups, own_tile = words[scratch.GROUPS * TILE] * (bits(radii > 0) != 0), words[scratch.OWN_TILE]
    positions, capacity, nodes = pointer(top[tree.POSITIONS], np.float32), top[tree.CAPACITY], top[tree.NODES]
    period, widest = one(pointer(top[tree.PERIOD], np.float32), 0, 1), greatest(radii)
    middle, halves = _box_round(numbers, centers, radii > 0, period)
    reach, box_reach = radii * radii, np.float32(ROUNDING) * widest * widest
    is_loose = max(halves) > LOOSE * widest
    first_candidate = candidates = scratch.ENTRIES + 2 * capacity + TILE

    for group in range(top[tree.GROUP_COUNT]):
        if not groups >> group & 1:
            continue
        begin, end, boxes, leaves = group_of(top, group)

        # Three levels at a time, since the eight nodes so far below one lie side by side. The entries' room is free.
        level, opened, following = leaves, scratch.ENTRIES, scratch.ENTRIES + capacity
        while level >= TILE:
            level //= TILE
        last = append(words, opened, level, (1 << level) - 1)
        while level < leaves:
            reached = following
            for at in range(opened, last):
                below = TILE * words[at]
                offsets, sizes = (
                    offsets_to(eight(boxes, below, nodes), middle, period),
                    eight(boxes, 3 * nodes + below, nodes),
                )
                gaps = squared_gap(offsets, (sizes[0] + halves[0], sizes[1] + halves[1], sizes[2] + halves[2]))
                reached = append(words, reached, below, bits(gaps < box_reach))
            opened, following, last, level = following, opened, reached, TILE * level
            if is_loose:
                last = opened
                for at in range(opened, reached):
                    words[last] = node = words[at]
                    offsets = offsets_to(one(boxes, node, nodes), centers, period)
                    last += bits(squared_gap(offsets, one(boxes, 3 * nodes + node, nodes)) < reach) != 0

        for at in range(opened, last):
            first = min(begin + (words[at] - leaves) * TILE, end)  # a small tree's leaves have not been tried
            gaps = squared_gap(offsets_to(eight(positions, first, capacity), middle, period), halves)
            candidates = append(words, candidates, first, bits(gaps < box_reach) & ((1 << min(end - first, TILE)) - 1))

    states, wanted_states = pointer(top[tree.STATES], np.int32), words[scratch.STATES * TILE]
    entries, count = pointer(head + scratch.WORD * scratch.ENTRIES, np.int64), 0
    for at in range(first_candidate, candidates):
        row = np.int64(words[at])
        offsets = offsets_to(one(positions, row, capacity), centers, period)
        squared = dot(offsets, offsets)
        seen = bits(squared < reach) & ~(1 << np.int64(min(np.uint64(row - own_tile), np.uint64(TILE))))
        if cosine <= 1:
            seen &= outside_cone(offsets, squared, headings, cosine)
        entries[count] = row | seen << 32
        count += (seen != 0) & wanted_states >> states[row]
    words[scratch.COUNT] = count
    return count
