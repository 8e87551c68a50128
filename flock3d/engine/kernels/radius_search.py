"""Fixed-radius search, for the eight rows of a tile together.

The broad phase tests the tile's bounding box against eight nodes, or eight rows, at once. The narrow phase tests each
row that is left against all eight lanes. Lists are appended to without branches, which would often be mispredicted.
"""

from typing import Any

import numpy as np

from flock3d.engine.kernels.jit import callback, inlined, pointer
from flock3d.engine.kernels.query import (
    dot,
    is_repeated,
    load_vector,
    load_vectors,
    offsets_to,
    outside_blind_cone,
    positive_part,
    read_group,
    squared_box_distance,
    tree_header,
)
from flock3d.engine.kernels.simd import (
    compress_store,
    horizontal_max,
    load,
    mask_to_bits,
    where,
)
from flock3d.engine.kernels.tree import padded_interval
from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import BOX_CENTER, BOX_EXTENT, QUERY
from flock3d.engine.table import TILE

LOOSE_EXTENT = 4.0  # radii; a tile's box with a larger extent is mostly empty, as when the tile holds a straggler
ROUNDING_SLACK = 1.0001


@inlined
def _bounding_box(floats: Any, centers: Any, is_searching: Any, period: Any) -> tuple[Any, Any]:
    """The centre and half the size of the box around the lanes that search."""
    origin = load_vector(floats, QUERY.x, TILE)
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


@callback
def search(request: int) -> int:
    """Answer the request at the start of a neighbour list, and return the number of entries."""
    words = pointer(request, np.int32)
    floats = pointer(request, np.float32)
    if is_repeated(request):
        return words[layout.COUNT]  # type: ignore[no-any-return]
    centers = load_vectors(floats, QUERY.x, TILE)
    headings = load_vectors(floats, QUERY.heading_x, TILE)
    radii = positive_part(load(floats, QUERY.radius))
    cosine = floats[QUERY.blind_cosine]
    groups = words[QUERY.groups] if mask_to_bits(radii > 0) else 0
    wanted_states = words[QUERY.states]
    own_tile = words[layout.OWN_TILE]

    header = tree_header(request)
    positions = pointer(header[layout.POSITIONS], np.float32)
    states = pointer(header[layout.STATES], np.int32)
    period = load_vector(pointer(header[layout.PERIOD], np.float32), 0, 1)
    capacity = header[layout.CAPACITY]
    stride = header[layout.BOX_STRIDE]

    max_radius = horizontal_max(radii)
    squared_radii = radii * radii
    squared_reach = np.float32(ROUNDING_SLACK) * max_radius * max_radius
    tile_center, tile_extents = _bounding_box(floats, centers, radii > 0, period)
    is_loose = max(tile_extents) > LOOSE_EXTENT * max_radius
    candidates = candidates_end = layout.ENTRIES + layout.RADIUS_ENTRY_SIZE * capacity + TILE

    for group in range(header[layout.GROUP_COUNT]):
        if not groups >> group & 1:
            continue
        start, stop, boxes, leaves = read_group(header, group)

        # Descend breadth first, three levels at a time, since a node's eight descendants there are consecutive.
        # The frontier alternates between the two halves of the room for entries, which is still free.
        frontier = layout.ENTRIES
        spare = layout.ENTRIES + capacity
        level = leaves  # the index of a level's first node, and also its number of nodes
        while level >= TILE:
            level //= TILE
        frontier_end = compress_store(words, frontier, level, (1 << level) - 1)
        while level < leaves:
            spare_end = spare
            for at in range(frontier, frontier_end):
                first = TILE * words[at]
                offsets = offsets_to(load_vectors(boxes, BOX_CENTER * stride + first, stride), tile_center, period)
                x, y, z = load_vectors(boxes, BOX_EXTENT * stride + first, stride)
                gaps = squared_box_distance(offsets, (x + tile_extents[0], y + tile_extents[1], z + tile_extents[2]))
                spare_end = compress_store(words, spare_end, first, mask_to_bits(gaps < squared_reach))
            frontier, spare = spare, frontier
            frontier_end = spare_end
            level *= TILE
            if is_loose:  # keep only the nodes that some lane's own sphere reaches
                frontier_end = frontier
                for at in range(frontier, spare_end):
                    words[frontier_end] = node = words[at]
                    offsets = offsets_to(load_vector(boxes, BOX_CENTER * stride + node, stride), centers, period)
                    gaps = squared_box_distance(offsets, load_vector(boxes, BOX_EXTENT * stride + node, stride))
                    frontier_end += mask_to_bits(gaps < squared_radii) != 0

        for at in range(frontier, frontier_end):
            first = min(start + (words[at] - leaves) * TILE, stop)  # a small tree's empty leaves were never culled
            offsets = offsets_to(load_vectors(positions, first, capacity), tile_center, period)
            in_reach = mask_to_bits(squared_box_distance(offsets, tile_extents) < squared_reach)
            in_use = (1 << min(stop - first, TILE)) - 1
            candidates_end = compress_store(words, candidates_end, first, in_reach & in_use)

    entries = pointer(request + layout.WORD * layout.ENTRIES, np.int64)
    count = 0
    for at in range(candidates, candidates_end):
        row = np.int64(words[at])
        offsets = offsets_to(load_vector(positions, row, capacity), centers, period)
        squared = dot(offsets, offsets)
        own_lane = np.int64(min(np.uint64(row - own_tile), np.uint64(TILE)))  # TILE if the row is in another tile
        lanes = mask_to_bits(squared < squared_radii) & ~(1 << own_lane)
        if cosine <= 1:
            lanes &= outside_blind_cone(offsets, squared, headings, cosine)
        entries[count] = row << 32 * layout.ENTRY_ROW | lanes << 32 * layout.ENTRY_LANES
        count += (lanes != 0) & wanted_states >> states[row]
    words[layout.COUNT] = count
    return count
