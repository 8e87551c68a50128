"""What the two searches share: reading a request and a tree, and the tests that decide who is a neighbour.

A vector here is a tuple of three components, each of which is a scalar or eight lanes.
"""

from typing import Any

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.table import TILE
from kernels.jit import inlined, offset_by, pointer
from kernels.simd import absolute, load, mask_to_bits, rint, store, where

NO_PERIOD = (np.float32(0), np.float32(0), np.float32(0))
BOX_SLACK = 1e-6  # of a box's distance from the origin; rounding must never cull a box that holds a neighbour


@inlined
def is_repeated(request: int) -> bool:
    """Whether the list already answers this request, as when two formulas search alike. It also saves the request."""
    longs = pointer(request, np.int64)
    saved = offset_by(longs, layout.LAST_REQUEST // layout.INT64)
    differences = load(longs, 0) ^ load(saved, 0)
    store(saved, 0, load(longs, 0))
    for index in range(TILE, layout.REQUEST_SIZE // layout.INT64, TILE):
        differences |= load(longs, index) ^ load(saved, index)
        store(saved, index, load(longs, index))
    return mask_to_bits(differences != 0) == 0  # type: ignore[no-any-return]


@inlined
def tree_header(request: int) -> Any:
    return pointer(pointer(request, np.int64)[layout.TREE // layout.INT64], np.int64)


@inlined
def read_group(header: Any, index: int) -> tuple[int, int, Any, int]:
    """A group's first row, its end, a pointer to its boxes, and its number of leaves."""
    at = layout.GROUPS + layout.GROUP_SIZE * index
    boxes = pointer(header[layout.BOXES] + layout.WORD * header[at + layout.GROUP_NODES], np.float32)
    return header[at + layout.GROUP_START], header[at + layout.GROUP_STOP], boxes, header[at + layout.GROUP_LEAVES]


@inlined
def load_vector(components: Any, at: int, stride: int) -> tuple[Any, Any, Any]:
    """One vector, from an array that is stored by component."""
    return components[at], components[at + stride], components[at + 2 * stride]


@inlined
def load_vectors(components: Any, at: int, stride: int) -> tuple[Any, Any, Any]:
    """Eight consecutive vectors."""
    return load(components, at), load(components, at + stride), load(components, at + 2 * stride)


@inlined
def offsets_to(points: Any, centers: Any, period: Any) -> tuple[Any, Any, Any]:
    """`points - centers`, as the minimum image. One of the two must have eight lanes."""
    dx, dy, dz = points[0] - centers[0], points[1] - centers[1], points[2] - centers[2]
    px, py, pz = period
    if px > 0:
        return dx - px * rint(dx / px), dy - py * rint(dy / py), dz - pz * rint(dz / pz)
    return dx, dy, dz


@inlined
def dot(a: Any, b: Any) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def positive_part(values: Any) -> Any:
    """`max(values, 0)`, and 0 for NaN."""
    return where(values > 0, values, 0)


@inlined
def squared_box_distance(offsets: Any, extents: Any) -> Any:
    """The squared distance to a box, given the offset to its centre and half its size."""
    x = positive_part(absolute(offsets[0]) - extents[0])
    y = positive_part(absolute(offsets[1]) - extents[1])
    z = positive_part(absolute(offsets[2]) - extents[2])
    return x * x + y * y + z * z


@inlined
def outside_blind_cone(offsets: Any, squared: Any, headings: Any, cosine: float) -> int:
    """A bit for each lane. The test is `ahead >= -cosine * distance`, with both sides squared and their signs kept."""
    ahead = dot(offsets, headings)
    return mask_to_bits(ahead * absolute(ahead) >= -cosine * abs(cosine) * squared)  # type: ignore[no-any-return]


@inlined
def padded_interval(origin: float, low: float, high: float, period: float) -> tuple[Any, Any]:
    """The centre and half the size of the interval between two offsets from an origin, with slack for rounding."""
    half = np.float32(0.5)
    slack = np.float32(BOX_SLACK) * (abs(origin) + high - low + period)
    return origin + half * (low + high), half * (high - low) + slack
