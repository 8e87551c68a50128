"""A bounding volume hierarchy, for exact closest-point and segment queries on a triangle soup.

The triangles need not form a closed surface, and may intersect. The tree is complete and implicit: node 1 is the root,
node n has the children 2n and 2n + 1, and every leaf holds the same number of triangles. The queries are in
`kernels/triangles.py`, at the top of the repository.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.backends.llvm.stages import Stage, chunk_count
from flock3d.geometry.vectors import Indices, Vectors

MAX_LEAF_SIZE = 4  # triangles
CHUNK_ROWS = 512  # queries that a thread takes at a time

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

    @property
    def leaves(self) -> int:
        return len(self.boxes) // 2

    @property
    def leaf_size(self) -> int:
        return len(self.corners) // self.leaves

    def offsets(self, points: Vectors, reach: float) -> Vectors:
        """The vector to each point from the closest point of any triangle; infinite if that is beyond `reach`."""
        offsets = np.full((points.shape[1], 3), np.inf)
        self._query("bvh.closest_offsets", len(offsets), points=_rows(points), reach=reach, offsets=offsets)
        return offsets.T

    def count_crossings(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices]:
        """The number of triangles that each segment crosses, and the signed sum: +1 from behind, -1 from the front."""
        counts = np.zeros((starts.shape[1], 2), np.int64)
        self._query("bvh.crossing_counts", len(counts), starts=_rows(starts), ends=_rows(ends), counts=counts)
        return counts[:, 0], counts[:, 1]

    def _query(self, kernel: str, count: int, **arguments: Any) -> None:
        if not count:
            return
        arguments |= {"corners": self.corners, "boxes": self.boxes, "leaves": self.leaves, "leaf_size": self.leaf_size}
        stage = Stage(kernel, chunk_count(count, CHUNK_ROWS), count=count, chunk_rows=CHUNK_ROWS, **arguments)
        Schedule([stage]).run()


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
