"""Halving the flock again and again, a level at a time, for the numpy search."""

from dataclasses import dataclass

import numpy as np

from flock3d.geometry.vectors import Indices, Vectors
from flock3d.sim.neighbors.query import BOX_SLACK, NOBODY

LARGEST_LEAF = 16  # birds


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 1 is the root, and node n has the children 2n and 2n + 1. The last half of the nodes are the leaves."""

    order: Indices  # (S,) the bird in each slot, leaf by leaf; a few appear twice, to make the leaves equal
    birds: Indices  # (S,) the same, with NOBODY for the repeats
    centers: Vectors  # (3, 2L) m, of each node's box
    halves: Vectors  # (3, 2L) m

    @property
    def leaves(self) -> int:
        return int(self.centers.shape[1] // 2)

    @property
    def leaf_size(self) -> int:
        return len(self.order) // self.leaves


def build_tree(positions: Vectors) -> Tree:
    count = positions.shape[1]
    depth = ((count - 1) // LARGEST_LEAF).bit_length()
    slots = np.arange(-(-count // 2**depth) * 2**depth)
    centers, halves = np.zeros((2, 3, 2 << depth), np.float32)
    for level in range(depth + 1):
        nodes, each = slice(1 << level, 2 << level), np.arange(1 << level)
        points = positions.take(slots, axis=1, mode="wrap").reshape(3, len(each), -1)
        low, high = points.min(axis=2), points.max(axis=2)
        centers[:, nodes], halves[:, nodes] = (low + high) / 2, (high - low) / 2 + BOX_SLACK * np.maximum(-low, high)
        if level < depth:
            along = points[(high - low).argmax(axis=0), each]
            halved = np.argpartition(along, along.shape[1] // 2, axis=1)
            slots = slots[(halved + each[:, None] * along.shape[1]).ravel()]
    return Tree(slots % count, np.where(slots < count, slots, NOBODY).astype(np.int32), centers, halves)
