"""What the compiled searches share: reading a request, and the tests that decide who is a neighbour."""

from typing import Any

import numpy as np

from flock3d.engine.kernels import scratch, tree
from flock3d.engine.kernels.jit import inlined, pointer
from flock3d.engine.kernels.simd import absolute, bits, load, rint, store, where
from flock3d.engine.table import TILE


@inlined
def is_a_repeat(head: int) -> bool:
    """Whether the list already holds the answer, as when two formulas ask alike. The request is kept for next time."""
    words, differences = pointer(head, np.int64), 0
    for index in range(0, scratch.REQUEST // 2, TILE):
        request = load(words, index)
        differences |= bits(request != load(words, index + scratch.REQUEST // 2))
        store(words, index + scratch.REQUEST // 2, request)
    return differences == 0


@inlined
def head_of_tree(head: int) -> Any:
    return pointer(pointer(head, np.int64)[scratch.TREE // 2], np.int64)


@inlined
def group_of(top: Any, index: int) -> tuple[int, int, Any, int]:
    """Its first row, its end, its boxes and how many leaves it has."""
    at = tree.FIRST_GROUP + 4 * index
    return top[at], top[at + 1], pointer(top[tree.BOXES] + scratch.WORD * top[at + 2], np.float32), top[at + 3]


@inlined
def one(parts: Any, at: int, stride: int) -> tuple[Any, Any, Any]:
    """A vector of a column that is stored part by part."""
    return parts[at], parts[at + stride], parts[at + 2 * stride]


@inlined
def eight(parts: Any, at: int, stride: int) -> tuple[Any, Any, Any]:
    return load(parts, at), load(parts, at + stride), load(parts, at + 2 * stride)


@inlined
def offsets_to(points: Any, centers: Any, period: Any) -> tuple[Any, Any, Any]:
    """The short way round. One side or the other is eight."""
    dx, dy, dz = points[0] - centers[0], points[1] - centers[1], points[2] - centers[2]
    px, py, pz = period
    if px > 0:
        return dx - px * rint(dx / px), dy - py * rint(dy / py), dz - pz * rint(dz / pz)
    return dx, dy, dz


@inlined
def dot(a: Any, b: Any) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def positive(values: Any) -> Any:
    return where(values > 0, values, 0)


@inlined
def squared_gap(offsets: Any, halves: Any) -> Any:
    """To a box, given the offsets to its centre and half its size."""
    x = positive(absolute(offsets[0]) - halves[0])
    y = positive(absolute(offsets[1]) - halves[1])
    z = positive(absolute(offsets[2]) - halves[2])
    return x * x + y * y + z * z


@inlined
def outside_cone(offsets: Any, squared: Any, headings: Any, cosine: float) -> int:
    """A bit for each lane. The test is `ahead >= -cosine * distance`, with both sides squared and their signs kept."""
    ahead = dot(offsets, headings)
    return bits(ahead * absolute(ahead) >= -cosine * abs(cosine) * squared)  # type: ignore[no-any-return]
