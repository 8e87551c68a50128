"""The nearest rows that can be seen, for the eight of a tile together.

A box that is too far, or wholly in the blind cone, is never opened. So a row that sees nobody is not dear.
"""

from typing import Any

import numpy as np

from flock3d.engine.batch import MOST_NEAREST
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
from flock3d.engine.kernels.simd import absolute, bits, keyed, lanes_of, load, sqrt, squares_of, store, where
from flock3d.engine.table import TILE

LAST = 2**63 - 1  # a key that sorts after all others
RANK = 2**32 - 1  # the bits of a key that hold the rank
# Past the most entries that there can be.
RANKING = scratch.ENTRIES + TILE * MOST_NEAREST
STACK = RANKING + 2 * TILE * MOST_NEAREST


@inlined
def _may_be_seen(offsets: Any, halves: Any, headings: Any, cosine: float, period: Any) -> Any:
    """Whether any of the ball round a box lies outside each lane's blind cone."""
    sine = np.sqrt(np.float32(1) - cosine * cosine)
    x, y, z = absolute(offsets[0]), absolute(offsets[1]), absolute(offsets[2])
    wx, wy, wz = halves
    ahead = dot(offsets, headings)
    depth_in_cone = 0 - ahead * sine - sqrt(positive(dot(offsets, offsets) - ahead * ahead)) * cosine
    seen = depth_in_cone <= np.sqrt(wx * wx + wy * wy + wz * wz) + 0.002 * (x + y + z)
    if period[0] > 0:  # part of a box that reaches halfway round a wrapped world is seen the other way
        seen |= (x + wx >= period[0] / 2) | (y + wy >= period[1] / 2) | (z + wz >= period[2] / 2)
    return seen


@callback
def search(head: int) -> int:
    words, numbers, top = pointer(head, np.int32), pointer(head, np.float32), head_of_tree(head)
    if is_a_repeat(head):
        return words[scratch.COUNT]  # type: ignore[no-any-return]
    centers, headings = eight(numbers, scratch.X * TILE, TILE), eight(numbers, scratch.HEADING_X * TILE, TILE)
    radii, cosine = positive(load(numbers, scratch.RADIUS * TILE)), numbers[scratch.BLIND_COSINE * TILE]
    groups, wanted_states, own_tile = (
        words[scratch.GROUPS * TILE],
        words[scratch.STATES * TILE],
        words[scratch.OWN_TILE],
    )
    positions, states = pointer(top[tree.POSITIONS], np.float32), pointer(top[tree.STATES], np.int32)
    ranks, by_rank = pointer(top[tree.RANKS], np.int32), pointer(top[tree.BY_RANK], np.int32)
    laps, capacity = pointer(top[tree.PERIOD], np.float32), top[tree.CAPACITY]
    period, nodes = one(laps, 0, 1), top[tree.NODES]

    # Each lane's ranking holds keys that sort by distance and then by rank. It begins full of the radius.
    ranking, places = pointer(head + scratch.WORD * RANKING, np.int64), 1
    for lane in range(TILE):
        places = max(places, min(words[scratch.NEAREST * TILE + lane], MOST_NEAREST))
    for place in range(places):
        store(ranking, place * TILE, keyed(radii * radii, 0))
    reach, asking = radii * radii, bits(radii > 0)
    farthest = reach

    for group in range(top[tree.GROUP_COUNT]):
        begin, end, boxes, leaves = group_of(top, group)
        # Their own leaf comes first, then the sibling of each ancestor, so that the search narrows early.
        ancestor = leaves + (own_tile - begin) // TILE if begin <= own_tile < end else 1
        words[STACK], pending = ancestor, 1
        while groups >> group & 1 and (pending or ancestor > 1):
            if pending:
                pending -= 1
                node = int(words[STACK + pending])
            else:
                node, ancestor = ancestor ^ 1, ancestor >> 1
            offsets, halves = offsets_to(one(boxes, node, nodes), centers, period), one(boxes, 3 * nodes + node, nodes)
            gaps = squared_gap(offsets, halves)
            wanted = bits((gaps <= farthest) & (gaps < reach))
            if wanted and cosine <= 1 and node < leaves // TILE:  # lower down it rules out too little
                wanted &= bits(_may_be_seen(offsets, halves, headings, cosine, period))
            if not wanted:
                continue
            if node < leaves:
                left, right = one(boxes, 2 * node, nodes), one(boxes, 2 * node + 1, nodes)
                apart = (right[0] - left[0], right[1] - left[1], right[2] - left[2])
                closer = 2 * node + (bits(dot(offsets, apart) < 0) & wanted & -wanted != 0)
                words[STACK + pending], words[STACK + pending + 1] = closer ^ 1, closer
                pending += 2
                continue
            first = begin + (node - leaves) * TILE
            itself = 1 if first == own_tile else 0
            for row in range(first, min(first + TILE, end)):
                offsets = offsets_to(one(positions, row, capacity), centers, period)
                squared = dot(offsets, offsets)
                seen = bits(squared <= farthest) & ~(itself << (row - first)) & -(wanted_states >> states[row] & 1)
                if cosine <= 1:
                    seen &= outside_cone(offsets, squared, headings, cosine)
                if seen:
                    # The newcomer sinks through each lane's ranking, and pushes the last one out.
                    key = where(lanes_of(seen), keyed(squared, ranks[row] + 1), LAST)
                    for place in range(places):
                        held = load(ranking, place * TILE)
                        store(ranking, place * TILE, where(key < held, key, held))
                        key = where(key < held, held, key)
            farthest = squares_of(load(ranking, (places - 1) * TILE))

    for place in range(places):
        for lane in range(TILE):
            rank = (ranking[place * TILE + lane] & RANK) - 1
            is_found = rank >= 0 and asking >> lane & 1 and place < words[scratch.NEAREST * TILE + lane]
            words[scratch.ENTRIES + place * TILE + lane] = by_rank[rank] if is_found else -1
    words[scratch.COUNT] = places
    return places
