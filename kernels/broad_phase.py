"""The broad phase of a radius search: the leaves that have a row near a tile's bounding box.

A tile's rules usually search round the same points with different radii, so they share one broad phase. It is made for
the largest radius that the previous tile needed. That guess affects only the time, and never which rows are found.
"""

from typing import Any

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import BOX_CENTER, BOX_EXTENT, QUERY
from flock3d.engine.table import TILE
from kernels.jit import Floats, Ints, Longs, address_of, inlined, offset_by, pointer
from kernels.query import (
    NO_PERIOD,
    load_vector,
    load_vectors,
    offsets_to,
    padded_interval,
    read_group,
    squared_box_distance,
)
from kernels.simd import compress_store, first_lanes, has_bit, horizontal_max, load, mask_to_bits, store, where

LOOSE_EXTENT = 4.0  # radii; a tile's box with a larger extent is mostly empty, as when the tile holds a straggler
ROUNDING_SLACK = 1.0001


@inlined
def squared_reach(radius: float) -> Any:
    return np.float32(ROUNDING_SLACK) * radius * radius


@inlined
def update_nearby(nearby: Ints, request: int, header: Longs, is_searching: Any, radius: float) -> None:
    """Make the list of nearby leaves hold all that a request may find within a radius."""
    words, floats = pointer(request, np.int32), pointer(request, np.float32)
    numbers, longs = pointer(address_of(nearby), np.float32), pointer(address_of(nearby), np.int64)
    centers = load_vectors(floats, QUERY.x, TILE)
    x, y, z = load_vectors(numbers, layout.NEARBY_CENTERS, TILE)
    is_same = (centers[0] == x) & (centers[1] == y) & (centers[2] == z)
    differences = mask_to_bits(is_searching) & ~(mask_to_bits(is_same) & nearby[layout.NEARBY_LANES])
    differences |= (
        words[QUERY.groups] ^ nearby[layout.NEARBY_GROUPS] | words[QUERY.states] ^ nearby[layout.NEARBY_STATES]
    )
    differences |= address_of(header) ^ longs[layout.NEARBY_TREE // layout.INT64]
    guess = layout.NEARBY_GUESSES + _hash(address_of(header), words[QUERY.groups]) % layout.GUESS_COUNT
    if differences:
        reach = max(radius, numbers[guess])
        numbers[guess] = 0
    else:
        numbers[guess] = max(radius, numbers[guess])
        if radius <= numbers[layout.NEARBY_RADIUS]:
            return
        reach = radius

    for axis in range(3):
        store(numbers, layout.NEARBY_CENTERS + axis * TILE, load(floats, QUERY.x + axis * TILE))
    nearby[layout.NEARBY_LANES] = mask_to_bits(is_searching)
    nearby[layout.NEARBY_GROUPS] = words[QUERY.groups]
    nearby[layout.NEARBY_STATES] = words[QUERY.states]
    longs[layout.NEARBY_TREE // layout.INT64] = address_of(header)
    numbers[layout.NEARBY_RADIUS] = reach
    period = load_vector(pointer(header[layout.PERIOD], np.float32), 0, 1)
    frontiers = offset_by(words, layout.ENTRIES)  # that room is still free
    # Each call is compiled separately, so the usual world has no test for wrapping in its loops.
    if period[0] > 0:
        _find_leaves(nearby, frontiers, header, is_searching, period)
    else:
        _find_leaves(nearby, frontiers, header, is_searching, NO_PERIOD)


@inlined
def _hash(tree: int, groups: int) -> int:
    return ((tree >> 4) + groups) * 0x9E3779B1 >> 16 & 0xFFFF


@inlined
def _find_leaves(nearby: Ints, frontiers: Ints, header: Longs, is_searching: Any, period: Any) -> None:
    numbers = pointer(address_of(nearby), np.float32)
    radius = numbers[layout.NEARBY_RADIUS]
    reach = squared_reach(radius)
    centers = load_vectors(numbers, layout.NEARBY_CENTERS, TILE)
    box = _bounding_box(load_vector(numbers, layout.NEARBY_CENTERS, TILE), centers, is_searching, period)
    is_loose = max(box[1]) > LOOSE_EXTENT * radius
    positions = pointer(header[layout.POSITIONS], np.float32)
    states = pointer(header[layout.STATES], np.int32)
    wanted_states = nearby[layout.NEARBY_STATES]
    capacity, stride = header[layout.CAPACITY], header[layout.BOX_STRIDE]

    end = layout.NEARBY_LEAVES
    for group in range(header[layout.GROUP_COUNT]):
        if not nearby[layout.NEARBY_GROUPS] >> group & 1:
            continue
        start, stop, boxes, leaves = read_group(header, group)
        # Descend breadth first, three levels at a time, since a node's eight descendants there are consecutive.
        frontier, spare = frontiers, offset_by(frontiers, capacity)
        level = leaves  # the index of a level's first node, and also its number of nodes
        while level >= TILE:
            level >>= 3
        count = compress_store(frontier, 0, level, (1 << level) - 1)
        while level < leaves:
            count = _descend(frontier, count, spare, boxes, stride, box, reach, period)
            frontier, spare = spare, frontier
            level *= TILE
            if is_loose:
                count = _keep_reached(frontier, count, boxes, stride, centers, is_searching, reach, period)

        for at in range(count):
            first = min(start + (frontier[at] - leaves) * TILE, stop)  # a small tree's empty leaves were never culled
            gaps = squared_box_distance(offsets_to(load_vectors(positions, first, capacity), box[0], period), box[1])
            # In two steps, since WebAssembly widens the conjunction of two masks lane by lane.
            gaps = where(first_lanes(stop - first), gaps, np.inf)
            gaps = where(has_bit(wanted_states, states, first), gaps, np.inf)
            store(numbers, end + layout.LEAF_GAPS, gaps)
            nearby[end + layout.LEAF_FIRST_ROW] = first
            end += layout.LEAF_SIZE * (mask_to_bits(gaps < reach) != 0)
    nearby[layout.NEARBY_END] = end


@inlined
def _descend(
    nodes: Ints, count: int, found: Ints, boxes: Floats, stride: int, box: Any, reach: float, period: Any
) -> int:
    """List the descendants of some nodes that are within reach of a box, and return their number."""
    center, extents = box
    found_count = 0
    for at in range(count):
        first = TILE * nodes[at]
        offsets = offsets_to(load_vectors(boxes, BOX_CENTER * stride + first, stride), center, period)
        x, y, z = load_vectors(boxes, BOX_EXTENT * stride + first, stride)
        gaps = squared_box_distance(offsets, (x + extents[0], y + extents[1], z + extents[2]))
        found_count = compress_store(found, found_count, first, mask_to_bits(gaps < reach))
    return found_count


@inlined
def _keep_reached(
    nodes: Ints, count: int, boxes: Floats, stride: int, centers: Any, is_searching: Any, reach: float, period: Any
) -> int:
    """Keep only the nodes that some lane's own sphere reaches, and return their number."""
    kept = 0
    for at in range(count):
        nodes[kept] = node = nodes[at]
        offsets = offsets_to(load_vector(boxes, BOX_CENTER * stride + node, stride), centers, period)
        gaps = squared_box_distance(offsets, load_vector(boxes, BOX_EXTENT * stride + node, stride))
        kept += mask_to_bits((gaps < reach) & is_searching) != 0
    return kept


@inlined
def _bounding_box(origin: Any, centers: Any, is_searching: Any, period: Any) -> tuple[Any, Any]:
    """The centre and half the size of the box around the lanes that search."""
    dx, dy, dz = offsets_to(centers, origin, period)
    x = _bounding_interval(origin[0], dx, is_searching, period[0])
    y = _bounding_interval(origin[1], dy, is_searching, period[1])
    z = _bounding_interval(origin[2], dz, is_searching, period[2])
    return (x[0], y[0], z[0]), (x[1], y[1], z[1])


@inlined
def _bounding_interval(origin: float, offsets: Any, is_searching: Any, period: float) -> Any:
    low = -horizontal_max(where(is_searching, 0 - offsets, -np.inf))
    high = horizontal_max(where(is_searching, offsets, -np.inf))
    return padded_interval(origin, low, high, period)
