"""The nearest visible birds, in numba: the same as in numpy, bird by bird."""

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.sim.neighbors.compiled import for_all_birds, kernel
from flock3d.sim.neighbors.query import Query
from flock3d.sim.neighbors.tree import NOBODY, Tree


def find_nearest(query: Query, tree: Tree, count: int) -> Indices:
    """(S, count) for birds in the tree's order."""
    nearest = np.full((len(tree.order), count), NOBODY, np.int32)
    cone = np.array([query.blind_cosine, query.blind_sine, query.blind_slope], np.float32)
    boxes = np.ascontiguousarray(np.vstack([tree.centers, tree.halves]).T)
    arguments = (query.positions, query.headings, cone, query.period[:, 0].copy(), tree.birds, boxes, nearest)
    for_all_birds(_find_nearest, len(tree.order), *arguments)
    return nearest


@kernel
def _find_nearest(
    first: int,
    last: int,
    positions: Vectors,
    headings: Vectors,
    cone: Scalars,
    period: Scalars,
    birds: Indices,
    boxes: Scalars,
    nearest: Indices,
) -> None:
    xs, ys, zs = positions[0], positions[1], positions[2]
    cosine, sine, slope = cone[0], cone[1], cone[2]
    count, leaves, wraps, zero = nearest.shape[1], len(boxes) // 2, period[0] > 0, np.float32(0)
    leaf_size = len(birds) // leaves
    squares, stack = np.empty(count, np.float32), np.empty(128, np.uint64)
    for slot in range(first, last):
        if birds[slot] == NOBODY:
            continue
        x, y, z = xs[slot], ys[slot], zs[slot]
        hx, hy, hz = headings[0, slot], headings[1, slot], headings[2, slot]
        found = nearest[slot]
        squares[:] = np.inf
        # Its own leaf comes first, then the sibling of each ancestor, so the search narrows early.
        ancestor = leaves + slot // leaf_size
        stack[0], pending = ancestor, 1
        while pending or ancestor > 1:
            if pending:
                pending -= 1
                node = stack[pending]
            else:
                node, ancestor = np.uint64(ancestor ^ 1), ancestor // 2
            dx, dy, dz = boxes[node, 0] - x, boxes[node, 1] - y, boxes[node, 2] - z
            wx, wy, wz = boxes[node, 3], boxes[node, 4], boxes[node, 5]
            both_ways = False
            if wraps:
                dx -= period[0] * np.rint(dx / period[0])
                dy -= period[1] * np.rint(dy / period[1])
                dz -= period[2] * np.rint(dz / period[2])
                both_ways = (
                    max(2 * (abs(dx) + wx) - period[0], 2 * (abs(dy) + wy) - period[1], 2 * (abs(dz) + wz) - period[2])
                    >= 0
                )
            gx, gy, gz = max(abs(dx) - wx, zero), max(abs(dy) - wy, zero), max(abs(dz) - wz, zero)
            if gx * gx + gy * gy + gz * gz > squares[count - 1] * np.float32(1.001):
                continue
            if cosine <= 1 and not both_ways:
                squared, ahead = dx * dx + dy * dy + dz * dz, dx * hx + dy * hy + dz * hz
                depth_in_cone = -ahead * sine - np.sqrt(max(squared - ahead * ahead, zero)) * cosine
                if depth_in_cone > np.sqrt(wx * wx + wy * wy + wz * wz) + 0.002 * np.sqrt(squared):
                    continue
            if node < leaves:
                left = 2 * np.int64(node)
                toward_left = zero
                for axis, offset in enumerate((dx, dy, dz)):
                    toward_left += offset * (boxes[left + 1, axis] - boxes[left, axis])
                closer = left + (toward_left < 0)
                stack[pending], stack[pending + 1] = closer ^ 1, closer
                pending += 2
                continue
            start = (np.int64(node) - leaves) * leaf_size
            for other in range(np.uint64(start), np.uint64(start + leaf_size)):
                dx, dy, dz = xs[other] - x, ys[other] - y, zs[other] - z
                if wraps:
                    dx -= period[0] * np.rint(dx / period[0])
                    dy -= period[1] * np.rint(dy / period[1])
                    dz -= period[2] * np.rint(dz / period[2])
                squared = dx * dx + dy * dy + dz * dz
                if squared > squares[count - 1]:
                    continue
                ahead, bird = dx * hx + dy * hy + dz * hz, birds[other]
                if bird == NOBODY or other == np.uint64(slot) or ahead * abs(ahead) < slope * squared:
                    continue
                rank = count
                while rank and (
                    squared < squares[rank - 1] or (squared == squares[rank - 1] and bird < found[rank - 1])
                ):
                    rank -= 1
                    if rank + 1 < count:
                        squares[rank + 1], found[rank + 1] = squares[rank], found[rank]
                if rank < count:
                    squares[rank], found[rank] = squared, bird
