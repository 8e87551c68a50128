"""A bounding volume hierarchy, for exact closest-point and segment queries on a triangle soup.

The triangles need not form a closed surface, and may intersect. The tree is complete and implicit: node 1 is the root,
node n has the children 2n and 2n + 1, and every leaf holds the same number of triangles.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.kernels.jit import kernel
from flock3d.geometry.vectors import Indices, Vectors

MAX_LEAF_SIZE = 4  # triangles
STACK_SIZE = 64  # nodes; more than the depth of any tree
EPSILON = 1e-9  # widens triangles and boxes, so that no segment slips between two neighbours

# Kernels hold a vector as a tuple, which numba keeps in registers.
Vec3 = tuple[float, float, float]
Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, eq=False)
class BVH:
    corners: NDArray[np.float32]  # (T, 3, 3), in leaf order
    boxes: NDArray[np.float32]  # (2 * leaves, 2, 3), the low and high corner of each node

    @classmethod
    def of(cls, corners: Floats) -> "BVH":
        """Build the hierarchy of triangles, (T, 3, 3)."""
        min_leaves = -(-len(corners) // MAX_LEAF_SIZE)
        depth = max(min_leaves - 1, 0).bit_length()
        padded = _padded(corners.astype(np.float32), 1 << depth)
        ordered = padded[_median_split_order(padded, depth)]
        return cls(ordered, _node_boxes(ordered, depth))

    def offsets(self, points: Vectors, reach: float) -> Vectors:
        """The vector to each point from the closest point of any triangle; infinite if that is beyond `reach`."""
        offsets = np.full((points.shape[1], 3), np.inf)
        _find_closest(self.corners, self.boxes, _rows(points), float(reach), offsets)
        return offsets.T

    def count_crossings(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices]:
        """The number of triangles that each segment crosses, and the signed sum: +1 from behind, -1 from the front."""
        counts = np.zeros((starts.shape[1], 2), np.int64)
        _count_crossings(self.corners, self.boxes, _rows(starts), _rows(ends), counts)
        return counts[:, 0], counts[:, 1]


def _rows(vectors: Vectors) -> Floats:
    return np.ascontiguousarray(vectors.T, float)


def _padded(corners: NDArray[np.float32], leaves: int) -> NDArray[np.float32]:
    """Pad to a multiple of `leaves` with degenerate triangles. Each lies on a real corner, so it changes no answer."""
    count = -(-len(corners) // leaves) * leaves
    picks = np.arange(count) * len(corners) // count
    padded = corners[picks]
    repeated = np.flatnonzero(picks[1:] == picks[:-1]) + 1
    padded[repeated] = padded[repeated, :1]
    return padded


def _median_split_order(corners: NDArray[np.float32], depth: int) -> Indices:
    """Sort the triangles of each node along its longest axis, one level at a time."""
    centroids = np.ascontiguousarray(corners.sum(axis=1).T)  # three times too large, which keeps their order
    order = np.arange(len(corners))
    for level in range(depth):
        nodes = centroids.reshape(3, 1 << level, -1)
        longest_axes = np.ptp(nodes, axis=2).argmax(axis=0)
        keys = np.take_along_axis(nodes, longest_axes[None, :, None], axis=0)[0]
        node_starts = keys.shape[1] * np.arange(1 << level)[:, None]
        permutation = (keys.argsort(axis=1, kind="stable") + node_starts).ravel()
        centroids = centroids[:, permutation]
        order = order[permutation]
    return order


def _node_boxes(corners: NDArray[np.float32], depth: int) -> NDArray[np.float32]:
    leaves = 1 << depth
    boxes = np.zeros((2 * leaves, 2, 3), np.float32)
    by_leaf = corners.reshape(leaves, -1, 3)
    boxes[leaves:, 0] = by_leaf.min(axis=1)
    boxes[leaves:, 1] = by_leaf.max(axis=1)
    for level in reversed(range(depth)):
        first = 1 << level
        children = boxes[2 * first : 4 * first].reshape(-1, 2, 2, 3)
        boxes[first : 2 * first, 0] = children[:, :, 0].min(axis=1)
        boxes[first : 2 * first, 1] = children[:, :, 1].max(axis=1)
    return boxes


@kernel
def _find_closest(corners: Floats, boxes: Floats, points: Floats, reach: float, offsets: Floats) -> None:
    leaves = len(boxes) // 2
    leaf_size = len(corners) // leaves
    stack = np.empty(STACK_SIZE, np.int64)
    last_leaf = 0
    for row in range(len(points)):
        point = (points[row, 0], points[row, 1], points[row, 2])
        best_squared = reach * reach
        # Start at the previous point's closest leaf: points are coherent, so it prunes most of the tree.
        stack[0] = 1
        stack[1] = last_leaf
        top = 2 if last_leaf else 1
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
                squared = _dot(offset, offset)
                if squared < best_squared:
                    best_squared = squared
                    last_leaf = node
                    offsets[row, 0], offsets[row, 1], offsets[row, 2] = offset


@kernel
def _count_crossings(corners: Floats, boxes: Floats, starts: Floats, ends: Floats, counts: Indices) -> None:
    leaves = len(boxes) // 2
    leaf_size = len(corners) // leaves
    stack = np.empty(STACK_SIZE, np.int64)
    for row in range(len(starts)):
        start = (starts[row, 0], starts[row, 1], starts[row, 2])
        move = (ends[row, 0] - start[0], ends[row, 1] - start[1], ends[row, 2] - start[2])
        stack[0] = 1
        top = 1
        while top:
            top -= 1
            node = stack[top]
            # The slab test: the segment is in the box between these two fractions of its length.
            enters, exits = 0.0, 1.0
            for axis in range(3):
                inverse = 1 / (move[axis] or 1e-200)
                low = (boxes[node, 0, axis] - start[axis] - EPSILON) * inverse
                high = (boxes[node, 1, axis] - start[axis] + EPSILON) * inverse
                enters = max(enters, min(low, high))
                exits = min(exits, max(low, high))
            if enters > exits:
                continue
            if node < leaves:
                stack[top] = 2 * node
                stack[top + 1] = 2 * node + 1
                top += 2
                continue
            first = (node - leaves) * leaf_size
            for triangle in range(first, first + leaf_size):
                sign = _crossing_sign(_offsets_from_corners(corners, triangle, start), move)
                counts[row, 0] += sign != 0
                counts[row, 1] += sign


@kernel
def _offsets_from_corners(corners: Floats, triangle: int, point: Vec3) -> tuple[Vec3, Vec3, Vec3]:
    x, y, z = point
    return (
        (x - corners[triangle, 0, 0], y - corners[triangle, 0, 1], z - corners[triangle, 0, 2]),
        (x - corners[triangle, 1, 0], y - corners[triangle, 1, 1], z - corners[triangle, 1, 2]),
        (x - corners[triangle, 2, 0], y - corners[triangle, 2, 1], z - corners[triangle, 2, 2]),
    )


@kernel
def _offset_from_triangle(from_corners: tuple[Vec3, Vec3, Vec3]) -> Any:
    """The offset from the triangle's plane if the point projects inside it, and otherwise from its closest edge."""
    a, b, c = from_corners
    normal = _cross(_minus_scaled(a, b, 1.0), _minus_scaled(a, c, 1.0))
    if min(_dot(normal, _cross(a, b)), _dot(normal, _cross(b, c)), _dot(normal, _cross(c, a))) > 0:
        return _minus_scaled((0.0, 0.0, 0.0), normal, -_dot(a, normal) / _dot(normal, normal))
    best = a
    for start, end in ((a, b), (b, c), (c, a)):
        edge = _minus_scaled(start, end, 1.0)
        along = _dot(start, edge) / (_dot(edge, edge) + 1e-300)
        offset = _minus_scaled(start, edge, min(max(along, 0.0), 1.0))
        if _dot(offset, offset) < _dot(best, best):
            best = offset
    return best


@kernel
def _crossing_sign(from_corners: tuple[Vec3, Vec3, Vec3], move: Vec3) -> int:
    """1 if the segment crosses the triangle from behind, -1 if from the front, and 0 if it misses."""
    a, b, c = from_corners
    normal = _cross(_minus_scaled(a, b, 1.0), _minus_scaled(a, c, 1.0))
    along = _dot(normal, move)
    if along == 0 or not 0 <= -_dot(normal, a) / along <= 1:
        return 0
    barycentric = (
        _dot(move, _cross(a, b)) / along,
        _dot(move, _cross(b, c)) / along,
        _dot(move, _cross(c, a)) / along,
    )
    if min(barycentric) < -EPSILON:
        return 0
    return 1 if along > 0 else -1


@kernel
def _box_distance_squared(boxes: Floats, node: int, point: Vec3) -> float:
    total = 0.0
    for axis in range(3):
        total += max(boxes[node, 0, axis] - point[axis], point[axis] - boxes[node, 1, axis], 0.0) ** 2
    return total


@kernel
def _minus_scaled(a: Vec3, b: Vec3, scale: float) -> Vec3:
    return (a[0] - scale * b[0], a[1] - scale * b[1], a[2] - scale * b[2])


@kernel
def _dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def _cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])
