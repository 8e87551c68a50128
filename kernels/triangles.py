"""Closest-point and segment queries on the triangles of a `geometry.bvh.BVH`, one at a time."""

from typing import Any

from kernels.jit import Floats, inlined, routine, stack_longs
from kernels.vec3 import Vec3, cross, dot, from_segment, minus, read, scaled

STACK_SIZE = 64  # nodes; more than the depth of any tree
EPSILON = 1e-9  # widens triangles and boxes, so that no segment slips between two neighbours

# Its corners, (T, 3, 3), its boxes, (2 * leaves, 2, 3), the number of leaves, and the triangles in each.
Hierarchy = tuple[Floats, Floats, int, int]


@routine
def find_closest(hierarchy: Hierarchy, point: Vec3, reach: float, first_leaf: int) -> tuple[Vec3, int]:
    """The vector to the point from the closest point of any triangle, and that triangle's leaf; 0 if none is in reach.

    Starting at a leaf that is likely to be close prunes most of the tree.
    """
    corners, boxes, leaves, leaf_size = hierarchy
    best, best_squared, best_leaf = (0.0, 0.0, 0.0), reach * reach, 0
    stack = stack_longs(STACK_SIZE)
    stack[0] = 1
    stack[1] = first_leaf
    top = 2 if first_leaf else 1
    while top:
        top -= 1
        node = stack[top]
        if _box_distance_squared(boxes, node, point) >= best_squared:
            continue
        if node < leaves:
            nearer, farther = 2 * node, 2 * node + 1
            if _box_distance_squared(boxes, farther, point) < _box_distance_squared(boxes, nearer, point):
                nearer, farther = farther, nearer
            stack[top] = farther
            stack[top + 1] = nearer
            top += 2
            continue
        first = (node - leaves) * leaf_size
        for triangle in range(first, first + leaf_size):
            offset = _offset_from_triangle(_offsets_from_corners(corners, triangle, point))
            squared = dot(offset, offset)
            if squared < best_squared:
                best, best_squared, best_leaf = offset, squared, node
    return best, best_leaf


@routine
def count_crossings(hierarchy: Hierarchy, start: Vec3, end: Vec3) -> tuple[int, int]:
    """The number of triangles that a segment crosses, and the signed sum: +1 from behind, -1 from the front."""
    corners, boxes, leaves, leaf_size = hierarchy
    move = minus(end, start)
    count = winding = 0
    stack = stack_longs(STACK_SIZE)
    stack[0] = 1
    top = 1
    while top:
        top -= 1
        node = stack[top]
        if not _meets_box(boxes, node, start, move):
            continue
        if node < leaves:
            stack[top] = 2 * node
            stack[top + 1] = 2 * node + 1
            top += 2
            continue
        first = (node - leaves) * leaf_size
        for triangle in range(first, first + leaf_size):
            sign = _crossing_sign(_offsets_from_corners(corners, triangle, start), move)
            count += sign != 0
            winding += sign
    return count, winding


@inlined
def _meets_box(boxes: Floats, node: int, start: Vec3, move: Vec3) -> bool:
    """The slab test: the segment is in the box between two fractions of its length."""
    enters, exits = 0.0, 1.0
    for axis in range(3):
        inverse = 1 / (move[axis] or 1e-200)
        low = (boxes[6 * node + axis] - start[axis] - EPSILON) * inverse
        high = (boxes[6 * node + 3 + axis] - start[axis] + EPSILON) * inverse
        enters = max(enters, min(low, high))
        exits = min(exits, max(low, high))
    return enters <= exits


@inlined
def _box_distance_squared(boxes: Floats, node: int, point: Vec3) -> float:
    below = minus(read(boxes, 6 * node, 1), point)
    above = minus(point, read(boxes, 6 * node + 3, 1))
    gap = max(below[0], above[0], 0.0), max(below[1], above[1], 0.0), max(below[2], above[2], 0.0)
    return dot(gap, gap)  # type: ignore[no-any-return]


@inlined
def _offsets_from_corners(corners: Floats, triangle: int, point: Vec3) -> tuple[Vec3, Vec3, Vec3]:
    at = 9 * triangle
    return (
        minus(point, read(corners, at, 1)),
        minus(point, read(corners, at + 3, 1)),
        minus(point, read(corners, at + 6, 1)),
    )


@inlined
def _offset_from_triangle(from_corners: tuple[Vec3, Vec3, Vec3]) -> Any:
    """The offset from the triangle's plane if the point projects inside it, and otherwise from its closest edge."""
    a, b, c = from_corners
    normal = cross(minus(a, b), minus(a, c))
    if min(dot(normal, cross(a, b)), dot(normal, cross(b, c)), dot(normal, cross(c, a))) > 0:
        return scaled(normal, dot(a, normal) / dot(normal, normal))
    best = _shorter(from_segment(a, minus(a, b)), from_segment(b, minus(b, c)))
    return _shorter(best, from_segment(c, minus(c, a)))


@inlined
def _shorter(a: Vec3, b: Vec3) -> Vec3:
    return b if dot(b, b) < dot(a, a) else a


@inlined
def _crossing_sign(from_corners: tuple[Vec3, Vec3, Vec3], move: Vec3) -> int:
    """1 if the segment crosses the triangle from behind, -1 if from the front, and 0 if it misses."""
    a, b, c = from_corners
    normal = cross(minus(a, b), minus(a, c))
    along = dot(normal, move)
    if along == 0 or not 0 <= -dot(normal, a) / along <= 1:
        return 0
    barycentric = dot(move, cross(a, b)) / along, dot(move, cross(b, c)) / along, dot(move, cross(c, a)) / along
    if min(barycentric) < -EPSILON:
        return 0
    return 1 if along > 0 else -1
