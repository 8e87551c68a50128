"""Fixed-radius search, for the eight rows of a tile together.

The broad phase gives the rows that are near the tile's bounding box, and the narrow phase tests each of those against
all eight lanes. Lists are appended to without branches, which would often be mispredicted. Entries are in row order.
"""

from typing import Any

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import QUERY
from flock3d.engine.search import NO_BLIND_CONE
from flock3d.engine.table import TILE
from kernels.broad_phase import squared_reach, update_nearby
from kernels.jit import Ints, address_of, callback, inlined, offset_by, pointer
from kernels.query import (
    NO_PERIOD,
    dot,
    is_repeated,
    load_vector,
    load_vectors,
    offsets_to,
    outside_blind_cone,
    positive_part,
    tree_header,
)
from kernels.simd import compress_store, horizontal_max, load, mask_to_bits


@callback
def search(request: int, scratch: int) -> int:
    """Answer the request at the start of a neighbour list, and return the number of entries."""
    words = pointer(request, np.int32)
    floats = pointer(request, np.float32)
    if is_repeated(request):
        return words[layout.COUNT]  # type: ignore[no-any-return]
    radii = positive_part(load(floats, QUERY.radius))
    max_radius = horizontal_max(radii)
    words[layout.COUNT] = 0
    if max_radius == 0 or words[QUERY.groups] == 0:
        return 0
    header = tree_header(request)
    nearby = pointer(pointer(scratch, np.int64)[layout.NEARBY // layout.INT64], np.int32)
    update_nearby(nearby, request, header, radii > 0, max_radius)

    candidates = offset_by(words, layout.ENTRIES + layout.RADIUS_ENTRY_SIZE * header[layout.CAPACITY] + TILE)
    count = _list_candidates(nearby, squared_reach(max_radius), candidates)
    period = load_vector(pointer(header[layout.PERIOD], np.float32), 0, 1)
    cosine = floats[QUERY.blind_cosine]
    # Each call is compiled separately, so the usual search has no test for wrapping or for a blind cone in its loop.
    if period[0] > 0 or cosine <= 1:
        words[layout.COUNT] = _test_candidates(request, candidates, count, radii, period, cosine)
    else:
        words[layout.COUNT] = _test_candidates(request, candidates, count, radii, NO_PERIOD, np.float32(NO_BLIND_CONE))
    return words[layout.COUNT]  # type: ignore[no-any-return]


@inlined
def _list_candidates(nearby: Ints, reach: float, candidates: Ints) -> int:
    gaps = pointer(address_of(nearby), np.float32)
    count = 0
    leaf = layout.NEARBY_LEAVES
    end = nearby[layout.NEARBY_END]
    while leaf < end:
        in_reach = mask_to_bits(load(gaps, leaf + layout.LEAF_GAPS) < reach)
        count = compress_store(candidates, count, nearby[leaf + layout.LEAF_FIRST_ROW], in_reach)
        leaf += layout.LEAF_SIZE
    return count


@inlined
def _test_candidates(request: int, candidates: Ints, count: int, radii: Any, period: Any, cosine: float) -> int:
    """Write an entry for each that is some lane's neighbour, and return their number."""
    words, floats = pointer(request, np.int32), pointer(request, np.float32)
    centers = load_vectors(floats, QUERY.x, TILE)
    headings = load_vectors(floats, QUERY.heading_x, TILE)
    squared_radii = radii * radii
    own_tile = words[layout.OWN_TILE]
    header = tree_header(request)
    positions, capacity = pointer(header[layout.POSITIONS], np.float32), header[layout.CAPACITY]
    entries = offset_by(words, layout.ENTRIES)
    found = 0
    for at in range(count):
        row = np.int64(candidates[at])
        offsets = offsets_to(load_vector(positions, row, capacity), centers, period)
        squared = dot(offsets, offsets)
        own_lane = np.int64(min(np.uint64(row - own_tile), np.uint64(TILE)))  # TILE if the row is in another tile
        lanes = mask_to_bits(squared < squared_radii) & ~(1 << own_lane)
        if cosine <= 1:
            lanes &= outside_blind_cone(offsets, squared, headings, cosine)
        entries[layout.RADIUS_ENTRY_SIZE * found + layout.ENTRY_ROW] = row
        entries[layout.RADIUS_ENTRY_SIZE * found + layout.ENTRY_LANES] = lanes
        found += lanes != 0
    return found
