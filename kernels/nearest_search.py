"""k-nearest search, for the eight rows of a tile together.

A node that is too far away, or wholly inside the blind cone, is never opened. So a row that sees nobody is still cheap.
"""

from typing import Any

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import BOX_CENTER, BOX_EXTENT, QUERY
from flock3d.engine.search import MAX_NEAREST
from flock3d.engine.table import TILE
from kernels.jit import callback, inlined, pointer
from kernels.query import (
    NO_PERIOD,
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
from kernels.simd import (
    absolute,
    bits_to_mask,
    key_distances,
    load,
    mask_to_bits,
    ordered,
    sort_keys,
    sqrt,
    store,
    where,
)

INDEX_MASK = 2**32 - 1  # the bits of a sort key that hold the rank plus 1, or 0 in an empty slot


@inlined
def _may_be_visible(offsets: Any, extents: Any, headings: Any, cosine: float, period: Any) -> Any:
    """For each lane, whether any of a box's bounding sphere lies outside the blind cone."""
    sine = np.sqrt(np.float32(1) - cosine * cosine)
    x, y, z = absolute(offsets[0]), absolute(offsets[1]), absolute(offsets[2])
    ex, ey, ez = extents
    ahead = dot(offsets, headings)
    depth_in_cone = 0 - ahead * sine - sqrt(positive_part(dot(offsets, offsets) - ahead * ahead)) * cosine
    visible = depth_in_cone <= np.sqrt(ex * ex + ey * ey + ez * ez) + 0.002 * (x + y + z)  # with slack for rounding
    if period[0] > 0:  # part of a box that reaches halfway round a wrapped world is seen in the other direction
        visible |= (x + ex >= period[0] / 2) | (y + ey >= period[1] / 2) | (z + ez >= period[2] / 2)
    return visible


@callback
def search(request: int, scratch: int) -> int:
    """Answer the request at the start of a neighbour list, and return the number of entries."""
    words = pointer(request, np.int32)
    if not is_repeated(request):
        period = load_vector(pointer(tree_header(request)[layout.PERIOD], np.float32), 0, 1)
        # Each call is compiled separately, so the usual world has no test for wrapping in its loops.
        words[layout.COUNT] = _search(request, period) if period[0] > 0 else _search(request, NO_PERIOD)
    return words[layout.COUNT]  # type: ignore[no-any-return]


@inlined
def _search(request: int, period: Any) -> int:
    words = pointer(request, np.int32)
    floats = pointer(request, np.float32)
    centers = load_vectors(floats, QUERY.x, TILE)
    headings = load_vectors(floats, QUERY.heading_x, TILE)
    radii = positive_part(load(floats, QUERY.radius))
    cosine = floats[QUERY.blind_cosine]
    groups = words[QUERY.groups]
    wanted_states = words[QUERY.states]
    own_tile = words[layout.OWN_TILE]

    header = tree_header(request)
    positions = pointer(header[layout.POSITIONS], np.float32)
    states = pointer(header[layout.STATES], np.int32)
    ranks = pointer(header[layout.RANKS], np.int32)
    by_rank = pointer(header[layout.BY_RANK], np.int32)
    capacity = header[layout.CAPACITY]
    stride = header[layout.BOX_STRIDE]

    # Each lane's ranking holds its k best keys, which sort by distance and then by rank. Empty slots hold the radius.
    ranking = pointer(request + layout.WORD * layout.RANKING, np.int64)
    k = 1
    for lane in range(TILE):
        k = max(k, min(words[QUERY.nearest + lane], MAX_NEAREST))
    squared_radii = radii * radii
    for slot in range(k):
        store(ranking, slot * TILE, sort_keys(squared_radii, 0))
    worst = squared_radii  # the squared distance in each lane's last slot

    for group in range(header[layout.GROUP_COUNT]):
        start, stop, boxes, leaves = read_group(header, group)
        # Visit the tile's own leaf first, then the sibling of each ancestor, so that the bound tightens early.
        ancestor = leaves + (own_tile - start) // TILE if start <= own_tile < stop else 1
        words[layout.STACK] = ancestor
        pending = 1
        while groups >> group & 1 and (pending or ancestor > 1):
            if pending:
                pending -= 1
                node = int(words[layout.STACK + pending])
            else:
                node = ancestor ^ 1
                ancestor >>= 1
            offsets = offsets_to(load_vector(boxes, BOX_CENTER * stride + node, stride), centers, period)
            extents = load_vector(boxes, BOX_EXTENT * stride + node, stride)
            gaps = squared_box_distance(offsets, extents)
            interested = mask_to_bits((gaps <= worst) & (gaps < squared_radii))
            if interested and cosine <= 1 and node < leaves // TILE:  # on lower levels it culls too little to pay
                interested &= mask_to_bits(_may_be_visible(offsets, extents, headings, cosine, period))
            if not interested:
                continue
            if node < leaves:
                # The child that is nearer to the first interested lane goes on top of the stack.
                left = load_vector(boxes, BOX_CENTER * stride + 2 * node, stride)
                right = load_vector(boxes, BOX_CENTER * stride + 2 * node + 1, stride)
                axis = (right[0] - left[0], right[1] - left[1], right[2] - left[2])
                first_lane = interested & -interested
                nearer = 2 * node + (mask_to_bits(dot(offsets, axis) < 0) & first_lane != 0)
                words[layout.STACK + pending] = nearer ^ 1
                words[layout.STACK + pending + 1] = nearer
                pending += 2
                continue
            first = start + (node - leaves) * TILE
            is_own_tile = 1 if first == own_tile else 0
            for row in range(first, min(first + TILE, stop)):
                offsets = offsets_to(load_vector(positions, row, capacity), centers, period)
                squared = dot(offsets, offsets)
                lanes = mask_to_bits(squared <= worst) & ~(is_own_tile << (row - first))
                lanes &= -(wanted_states >> states[row] & 1)  # all bits, or none
                if cosine <= 1:
                    lanes &= outside_blind_cone(offsets, squared, headings, cosine)
                if lanes:
                    # A branchless insertion sort, which pushes each lane's worst key out.
                    key = sort_keys(where(bits_to_mask(lanes), squared, np.inf), ranks[row] + 1)
                    for slot in range(k):
                        kept, key = ordered(load(ranking, slot * TILE), key)
                        store(ranking, slot * TILE, kept)
            worst = key_distances(load(ranking, (k - 1) * TILE))

    searching = mask_to_bits(radii > 0)
    for lane in range(TILE):
        wanted = words[QUERY.nearest + lane] * (searching >> lane & 1)
        for slot in range(k):
            rank = (ranking[slot * TILE + lane] & INDEX_MASK) - 1
            is_found = (rank >= 0) & (slot < wanted)
            words[layout.ENTRIES + slot * layout.NEAREST_ENTRY_SIZE + lane] = by_rank[rank] if is_found else -1
    return k
