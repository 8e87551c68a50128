"""Exact questions to a heap of triangles, through a tree of boxes. They may be open, one-sided or tangled."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.kernels.jit import kernel
from flock3d.geometry.vectors import Indices, Vectors

LEAF = 4  # triangles, at most
OVERLAP = 1e-9  # of a triangle's sides, so that no move slips between two


@dataclass(frozen=True, eq=False)
class Triangles:
    corners: NDArray[np.float32]  # (T, 3, 3), leaf by leaf
    boxes: NDArray[np.float32]  # (2 L, 2, 3), low and high; node n has the children 2n and 2n + 1, and 1 is the root

    @classmethod
    def of(cls, corners: NDArray[Any]) -> "Triangles":
        leaves = 1 << max(-(-len(corners) // LEAF) - 1, 0).bit_length()
        # The leaves are filled up with triangles that are a single point of another.
        picks = np.arange(-(-len(corners) // leaves) * leaves)
        picks = picks * len(corners) // len(picks)
        corners = corners.astype(np.float32)[picks]
        repeated = np.flatnonzero(picks[1:] == picks[:-1]) + 1
        corners[repeated] = corners[repeated, :1]
        middles, order = np.ascontiguousarray(corners.sum(axis=1).T), np.arange(len(corners))
        for level in range(leaves.bit_length() - 1):
            nodes = middles.reshape(3, 1 << level, -1)
            along = np.take_along_axis(nodes, np.ptp(nodes, axis=2).argmax(axis=0)[None, :, None], axis=0)[0]
            halves = (along.argsort(axis=1, kind="stable") + along.shape[1] * np.arange(1 << level)[:, None]).ravel()
            middles, order = middles[:, halves], order[halves]
        corners, boxes = corners[order], np.zeros((2 * leaves, 2, 3), np.float32)
        boxes[leaves:, 0], boxes[leaves:, 1] = (end(corners.reshape(leaves, -1, 3), axis=1) for end in (np.min, np.max))
        for level in reversed(range(leaves.bit_length() - 1)):
            pairs = boxes[2 << level : 4 << level].reshape(-1, 2, 2, 3)
            boxes[1 << level : 2 << level] = np.stack([pairs[:, :, 0].min(axis=1), pairs[:, :, 1].max(axis=1)], axis=1)
        return cls(corners, boxes)

    def offsets(self, points: Vectors, reach: float) -> Vectors:
        """To each point from the nearest point of the triangles; infinite where that is out of reach."""
        offsets = np.full((points.shape[1], 3), np.inf)
        _find_nearest(self.corners, self.boxes, np.ascontiguousarray(points.T, float), float(reach), offsets)
        return offsets.T

    def pierced(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices]:
        """How many triangles each move passes through, and how many more of those from behind than from the front."""
        counts = np.zeros((starts.shape[1], 2), np.int64)
        _pierce(self.corners, self.boxes, *(np.ascontiguousarray(each.T, float) for each in (starts, ends)), counts)
        return counts[:, 0], counts[:, 1]


@kernel
def _find_nearest(corners: Any, boxes: Any, points: Any, reach: float, offsets: Any) -> None:
    leaves, waiting, last = len(boxes) // 2, np.empty(64, np.int64), 0
    size = len(corners) // leaves
    for row in range(len(points)):
        point, least = (points[row, 0], points[row, 1], points[row, 2]), reach * reach
        # The leaf that was nearest to the point before comes first, since it is likely to rule out most.
        waiting[0], waiting[1], top = 1, last, 2 if last else 1
        while top:
            top -= 1
            node = waiting[top]
            if _to_box(boxes, node, point) >= least:
                continue
            if node < leaves:
                nearer = 2 * node + (_to_box(boxes, 2 * node + 1, point) < _to_box(boxes, 2 * node, point))
                waiting[top], waiting[top + 1], top = nearer ^ 1, nearer, top + 2
                continue
            for triangle in range((node - leaves) * size, (node - leaves + 1) * size):
                offset = _from_triangle(_from(corners, triangle, point))
                if _dot(offset, offset) < least:
                    least, last = _dot(offset, offset), node
                    offsets[row, 0], offsets[row, 1], offsets[row, 2] = offset


@kernel
def _pierce(corners: Any, boxes: Any, starts: Any, ends: Any, counts: Any) -> None:
    leaves, waiting = len(boxes) // 2, np.empty(64, np.int64)
    size = len(corners) // leaves
    for row in range(len(starts)):
        start = (starts[row, 0], starts[row, 1], starts[row, 2])
        move = (ends[row, 0] - start[0], ends[row, 1] - start[1], ends[row, 2] - start[2])
        waiting[0], top = 1, 1
        while top:
            top -= 1
            node, enters, exits = waiting[top], 0.0, 1.0
            for axis in range(3):
                pace = 1 / (move[axis] or 1e-200)
                low = (boxes[node, 0, axis] - start[axis] - OVERLAP) * pace
                high = (boxes[node, 1, axis] - start[axis] + OVERLAP) * pace
                enters, exits = max(enters, min(low, high)), min(exits, max(low, high))
            if enters > exits:
                continue
            if node < leaves:
                waiting[top], waiting[top + 1], top = 2 * node, 2 * node + 1, top + 2
                continue
            for triangle in range((node - leaves) * size, (node - leaves + 1) * size):
                side = _side_pierced(_from(corners, triangle, start), move)
                counts[row, 0] += side != 0
                counts[row, 1] += side


@kernel
def _from(corners: Any, triangle: int, point: Any) -> Any:
    """To a point from each corner."""
    x, y, z = point
    return (
        (x - corners[triangle, 0, 0], y - corners[triangle, 0, 1], z - corners[triangle, 0, 2]),
        (x - corners[triangle, 1, 0], y - corners[triangle, 1, 1], z - corners[triangle, 1, 2]),
        (x - corners[triangle, 2, 0], y - corners[triangle, 2, 1], z - corners[triangle, 2, 2]),
    )


@kernel
def _from_triangle(offsets: Any) -> Any:
    """From its plane, if the point lies over it, and else from its nearest side."""
    a, b, c = offsets
    normal = _cross(_less(a, b, 1.0), _less(a, c, 1.0))
    if min(_dot(normal, _cross(a, b)), _dot(normal, _cross(b, c)), _dot(normal, _cross(c, a))) > 0:
        return _less((0.0, 0.0, 0.0), normal, -_dot(a, normal) / _dot(normal, normal))
    best = a
    for start, end in ((a, b), (b, c), (c, a)):
        side = _less(start, end, 1.0)
        offset = _less(start, side, min(max(_dot(start, side) / (_dot(side, side) + 1e-300), 0.0), 1.0))
        best = offset if _dot(offset, offset) < _dot(best, best) else best
    return best


@kernel
def _side_pierced(offsets: Any, move: Any) -> int:
    """1 from behind, -1 from the front, or 0."""
    a, b, c = offsets
    normal = _cross(_less(a, b, 1.0), _less(a, c, 1.0))
    along = _dot(normal, move)
    if along == 0 or not 0 <= -_dot(normal, a) / along <= 1:
        return 0
    shares = (_dot(move, _cross(a, b)) / along, _dot(move, _cross(b, c)) / along, _dot(move, _cross(c, a)) / along)
    return 0 if min(shares) < -OVERLAP else 1 if along > 0 else -1


@kernel
def _to_box(boxes: Any, node: int, point: Any) -> float:
    """The distance, squared."""
    total = 0.0
    for axis in range(3):
        total += max(boxes[node, 0, axis] - point[axis], point[axis] - boxes[node, 1, axis], 0.0) ** 2
    return total


@kernel
def _less(a: Any, b: Any, times: float) -> Any:
    return (a[0] - times * b[0], a[1] - times * b[1], a[2] - times * b[2])


@kernel
def _dot(a: Any, b: Any) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def _cross(a: Any, b: Any) -> Any:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])
