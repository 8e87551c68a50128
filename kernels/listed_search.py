"""A search among the rows that an adjacency lists for each row, for the eight rows of a tile together.

It merges the eight lists, so its entries are those of a radius search: in row order, and at most one for each row.
"""

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import QUERY
from flock3d.engine.table import TILE
from kernels.jit import callback, offset_by, pointer, stack_longs
from kernels.query import dot, load_vector, load_vectors, offsets_to, outside_blind_cone, positive_part, tree_header
from kernels.simd import load, mask_to_bits


@callback
def search(request: int, adjacency: int) -> int:
    """Answer the request at the start of a neighbour list, and return the number of entries."""
    words, floats = pointer(request, np.int32), pointer(request, np.float32)
    # A radius search shares this list, and must not take the entries for its own last answer.
    pointer(request, np.int64)[(layout.LAST_REQUEST + layout.TREE) // layout.INT64] = 0
    header = tree_header(request)
    positions, capacity = pointer(header[layout.POSITIONS], np.float32), header[layout.CAPACITY]
    period = load_vector(pointer(header[layout.PERIOD], np.float32), 0, 1)
    centers = load_vectors(floats, QUERY.x, TILE)
    headings = load_vectors(floats, QUERY.heading_x, TILE)
    radii = positive_part(load(floats, QUERY.radius))
    cosine = floats[QUERY.blind_cosine]
    entries = offset_by(words, layout.ENTRIES)

    lists = pointer(adjacency, np.int32)
    starts = offset_by(lists, np.int64(words[layout.OWN_TILE]))
    cursors = stack_longs(TILE)
    for lane in range(TILE):
        cursors[lane] = starts[lane]
    found = 0
    while True:
        row = capacity
        for lane in range(TILE):
            if cursors[lane] < starts[lane + 1]:
                row = min(row, lists[cursors[lane]])
        if row == capacity:
            words[layout.COUNT] = found
            return found
        lanes = 0
        for lane in range(TILE):
            if cursors[lane] < starts[lane + 1] and lists[cursors[lane]] == row:
                cursors[lane] += 1
                lanes |= 1 << lane
        offsets = offsets_to(load_vector(positions, row, capacity), centers, period)
        squared = dot(offsets, offsets)
        lanes &= mask_to_bits(squared < radii * radii)
        if cosine <= 1:
            lanes &= outside_blind_cone(offsets, squared, headings, cosine)
        entries[layout.RADIUS_ENTRY_SIZE * found + layout.ENTRY_ROW] = row
        entries[layout.RADIUS_ENTRY_SIZE * found + layout.ENTRY_LANES] = lanes
        found += lanes != 0
