"""The rows within a radius, for the eight of a tile together. Lists grow with no branch to mispredict."""

import numpy as np

from flock3d.engine import scratch
from flock3d.engine.kernels import callback, pointer
from flock3d.engine.neighbors import tree
from flock3d.engine.neighbors.lanes import bits, load
from flock3d.engine.neighbors.request import (
    dot,
    group_of,
    head_of_tree,
    is_a_repeat,
    offsets_to,
    outside_cone,
    positive,
    squared_gap,
    three_tiles,
)
from flock3d.engine.table import TILE


@callback
def search(head: int) -> int:
    words, numbers, top = pointer(head, np.int32), pointer(head, np.float32), head_of_tree(head)
    if is_a_repeat(head):
        return words[scratch.COUNT]  # type: ignore[no-any-return]
    centers, headings = three_tiles(numbers, scratch.X), three_tiles(numbers, scratch.HEADING_X)
    radii = positive(load(numbers, scratch.RADIUS * TILE))
    reach, cosine = radii * radii, numbers[scratch.BLIND_COSINE * TILE]
    groups, wanted_states, own_tile = (
        words[scratch.GROUPS * TILE],
        words[scratch.STATES * TILE],
        words[scratch.OWN_TILE],
    )
    positions, states = pointer(top[tree.POSITIONS], np.float32), pointer(top[tree.STATES], np.int32)
    laps, capacity = pointer(top[tree.PERIOD], np.float32), top[tree.CAPACITY]
    period, entries = (laps[0], laps[1], laps[2]), scratch.ENTRIES

    for group in range(top[tree.GROUP_COUNT]):
        if not groups >> group & 1:
            continue
        begin, end, boxes, leaves = group_of(top, group)

        # A level at a time, the nodes that any lane reaches. Node 0 is empty, and has the root for a child.
        opened, level, width = scratch.ENTRIES + 2 * capacity + 2, 0, 1
        following = opened + capacity // 2
        words[opened] = 0
        while level < leaves and width:
            reached = 0
            for index in range(width):
                parent = words[opened + index]
                for node in (2 * parent, 2 * parent + 1):
                    offsets = offsets_to(boxes[6 * node], boxes[6 * node + 1], boxes[6 * node + 2], centers, period)
                    words[following + reached] = node
                    reached += bits(squared_gap(offsets, boxes, 6 * node) < reach) != 0
            opened, following, level, width = following, opened, max(2 * level, 1), reached

        for index in range(width):
            first = begin + (words[opened + index] - leaves) * TILE
            itself = 1 if first == own_tile else 0
            for lane in range(TILE):
                row = first + lane
                offsets = offsets_to(
                    positions[row], positions[capacity + row], positions[2 * capacity + row], centers, period
                )
                squared = dot(offsets, offsets)
                seen = bits(squared < reach) & ~(itself << lane)
                if cosine <= 1:
                    seen &= outside_cone(offsets, squared, headings, cosine)
                words[entries], words[entries + 1] = row, seen
                entries += 2 * ((seen != 0) & (row < end) & wanted_states >> states[row])

    words[scratch.COUNT] = count = (entries - scratch.ENTRIES) // 2
    return count
