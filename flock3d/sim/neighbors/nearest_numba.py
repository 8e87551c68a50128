"""The nearest visible birds, in numba. The eight birds of a leaf search the tree together, one in each lane."""

from typing import Any

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.sim.neighbors import query as table
from flock3d.sim.neighbors.compiled import in_ranges, inlined, kernel
from flock3d.sim.neighbors.lanes import (
    LANES,
    counting,
    floats,
    keyed,
    load,
    nearest_whole,
    root,
    size,
    some,
    squares_of,
    store,
    total,
    where,
)
from flock3d.sim.neighbors.query import NOBODY, SUM_ROWS, TWINS_WITHIN, Query, Sums
from flock3d.sim.neighbors.tree_numba import build_tree
from flock3d.sim.neighbors.within_numba import COPIED_AT_ONCE, unsort

LEAVES_AT_ONCE = 128
UNFILLED = int(np.float32(np.inf).view(np.int32)) << 32  # the key of nobody, infinitely far away
REPULSION = table.REPULSION.start


def sum_nearest(query: Query, count: int, sums: Sums) -> Indices:
    """Fill in the sums, and return each bird's nearest, (N, count)."""
    birds, tree = query.positions.shape[1], build_tree(query.positions)
    slots, own = np.empty(birds, np.uint32), np.empty((len(tree.points), 6), np.float32)
    in_ranges(_gather, birds, COPIED_AT_ONCE, query.velocities, query.headings, tree.points, slots, own)
    found, nearest = np.zeros((birds, SUM_ROWS), np.float32), np.empty((birds, count), np.int32)
    shared = (query.constants, query.period[:, 0].copy(), *tree, slots, own, found, nearest)
    in_ranges(_search, len(tree.leaf_nodes), max(LEAVES_AT_ONCE, birds // 512), *shared)
    in_ranges(unsort, birds, COPIED_AT_ONCE, slots, query.asking, found, sums)
    return nearest


@kernel
def _gather(
    first: int, last: int, velocities: Vectors, headings: Vectors, points: Scalars, slots: Indices, own: Scalars
) -> None:
    birds = points.view(np.uint32)
    for slot in range(first, last):
        bird = birds[slot, 3]
        slots[bird] = slot
        for axis in range(3):
            own[slot, axis], own[slot, 3 + axis] = velocities[axis, bird], headings[axis, bird]


@inlined
def _shortest(dx: Any, dy: Any, dz: Any, period: tuple[float, float, float]) -> tuple[Any, Any, Any]:
    px, py, pz = period
    if px > 0:
        return dx - px * nearest_whole(dx / px), dy - py * nearest_whole(dy / py), dz - pz * nearest_whole(dz / pz)
    return dx, dy, dz


@inlined
def _positive(values: Any) -> Any:
    return where(values > 0, values, 0)


@kernel
def _search(
    first: int,
    last: int,
    constants: Scalars,
    periods: Scalars,
    points: Scalars,
    spans: Indices,
    boxes: Scalars,
    leaf_nodes: Indices,
    slots: Indices,
    own: Scalars,
    found: Sums,
    nearest: Indices,
) -> None:
    separation, cosine, sine, slope = constants[0], constants[1], constants[2], constants[3]
    separation2, twins2, period = (
        separation * separation,
        np.float32(TWINS_WITHIN**2),
        (periods[0], periods[1], periods[2]),
    )
    birds, flock, count, lane = points.view(np.int32), len(nearest), nearest.shape[1], counting()
    best, by_lane, stack = np.empty((count, LANES), np.int64), np.empty((6, LANES), np.float32), np.empty(128, np.int64)
    shortlist, offsets = np.empty(LANES, np.int64), np.empty((LANES, 3, LANES), np.float32)
    for leaf in range(first, last):
        home = leaf * LANES
        for each in range(LANES):
            slot = np.uint64(min(home + each, flock - 1))
            for axis in range(3):
                by_lane[axis, each], by_lane[3 + axis, each] = points[slot, axis], own[slot, 3 + axis]
        x, y, z = load(by_lane, 0), load(by_lane, LANES), load(by_lane, 2 * LANES)
        hx, hy, hz = load(by_lane, 3 * LANES), load(by_lane, 4 * LANES), load(by_lane, 5 * LANES)
        middle = (total(x) / LANES, total(y) / LANES, total(z) / LANES)
        best[:] = UNFILLED
        rx = ry = rz = twins = floats(0)
        farthest = floats(np.inf)

        # Their own leaf comes first, then the sibling of each ancestor, so the search narrows early.
        ancestor = stack[0] = leaf_nodes[leaf]
        pending = 1
        while pending or ancestor > 1:
            if pending:
                pending -= 1
                node = np.uint64(stack[np.uint64(pending)])
            else:
                node, ancestor = np.uint64(ancestor ^ 1), ancestor >> 1
            dx, dy, dz = _shortest(boxes[node, 0] - x, boxes[node, 1] - y, boxes[node, 2] - z, period)
            wx, wy, wz = boxes[node, 3], boxes[node, 4], boxes[node, 5]
            gx, gy, gz = _positive(size(dx) - wx), _positive(size(dy) - wy), _positive(size(dz) - wz)
            gap2 = (gx * gx + gy * gy + gz * gz) * 0.999
            wanted, close = gap2 <= farthest, gap2 < separation2
            if not some(wanted | close):
                continue
            if cosine <= 1 and not some(close):
                squared, ahead = dx * dx + dy * dy + dz * dz, dx * hx + dy * hy + dz * hz
                depth_in_cone = 0 - ahead * sine - root(_positive(squared - ahead * ahead)) * cosine
                seen = depth_in_cone <= np.sqrt(wx * wx + wy * wy + wz * wz) + 0.002 * (size(dx) + size(dy) + size(dz))
                if period[0] > 0:  # part of a box that reaches halfway round a wrapped world is seen the other way
                    seen |= (
                        (size(dx) + wx >= period[0] / 2)
                        | (size(dy) + wy >= period[1] / 2)
                        | (size(dz) + wz >= period[2] / 2)
                    )
                if not some(wanted & seen):
                    continue
            if spans[node, 1] - spans[node, 0] > 1:
                left, toward_left = node + node, 0.0
                for axis in range(3):
                    toward_left += (boxes[node, axis] - middle[axis]) * (
                        boxes[left + np.uint64(1), axis] - boxes[left, axis]
                    )
                closer = np.int64(left) + (toward_left < 0)
                stack[np.uint64(pending)], stack[np.uint64(pending + 1)] = closer ^ 1, closer
                pending += 2
                continue
            # Listing the birds that any lane may want takes no branch, and spares the rest all further work.
            begin, listed, limit = spans[node, 0] * LANES, 0, where(farthest > separation2, farthest, separation2)
            for other in range(begin, min(begin + LANES, flock)):
                slot = np.uint64(other)
                dx, dy, dz = _shortest(points[slot, 0] - x, points[slot, 1] - y, points[slot, 2] - z, period)
                shortlist[np.uint64(listed)] = other
                store(offsets, listed * 3 * LANES, dx)
                store(offsets, (listed * 3 + 1) * LANES, dy)
                store(offsets, (listed * 3 + 2) * LANES, dz)
                listed += some(dx * dx + dy * dy + dz * dz <= limit)
            for entry in range(listed):
                other, at = shortlist[entry], entry * 3 * LANES
                dx, dy, dz = load(offsets, at), load(offsets, at + LANES), load(offsets, at + 2 * LANES)
                squared, ahead = dx * dx + dy * dy + dz * dz, dx * hx + dy * hy + dz * hz
                is_other = lane != other - home
                close = is_other & (squared < separation2)
                push = where(close & (squared >= twins2), 1 / squared, 0)
                rx, ry, rz = rx - dx * push, ry - dy * push, rz - dz * push
                twins = where(close & (squared < twins2), twins + 1, twins)
                # The newcomer sinks through each lane's ranking, and pushes the last one out.
                key = where(
                    is_other & (ahead * size(ahead) >= slope * squared),
                    keyed(squared, birds[np.uint64(other), 3]),
                    UNFILLED,
                )
                for rank in range(count):
                    held = load(best, rank * LANES)
                    store(best, rank * LANES, where(key < held, key, held))
                    key = where(key > held, key, held)
            farthest = squares_of(load(best, (count - 1) * LANES))

        for row, lanes in enumerate((rx, ry, rz, twins)):
            store(by_lane, row * LANES, lanes)
        for each in range(min(LANES, flock - home)):
            slot = np.uint64(home + each)
            for axis in range(3):
                found[slot, REPULSION + axis] = by_lane[axis, each]
            found[slot, table.TWIN_COUNT] = by_lane[3, each]
            _sum_ranking(best, each, slot, period, points, slots, own, found, nearest, np.uint64(birds[slot, 3]))


@inlined
def _sum_ranking(
    best: Indices,
    lane: int,
    slot: int,
    period: tuple[float, float, float],
    points: Scalars,
    slots: Indices,
    own: Scalars,
    found: Sums,
    nearest: Indices,
    bird: int,
) -> None:
    ox = oy = oz = vx = vy = vz = heeded = np.float32(0)
    for rank in range(len(best)):
        if best[rank, lane] >= UNFILLED:
            nearest[bird, rank] = NOBODY
            continue
        nearest[bird, rank] = neighbor = best[rank, lane] & 0xFFFFFFFF
        other = slots[np.uint64(neighbor)]
        dx, dy, dz = (
            points[other, 0] - points[slot, 0],
            points[other, 1] - points[slot, 1],
            points[other, 2] - points[slot, 2],
        )
        if period[0] > 0:
            dx, dy, dz = (
                dx - period[0] * np.rint(dx / period[0]),
                dy - period[1] * np.rint(dy / period[1]),
                dz - period[2] * np.rint(dz / period[2]),
            )
        ox, oy, oz, heeded = ox + dx, oy + dy, oz + dz, heeded + np.float32(1)
        vx, vy, vz = vx + own[other, 0], vy + own[other, 1], vz + own[other, 2]
    for row, value in enumerate((ox, oy, oz, vx, vy, vz)):
        found[slot, row] = value
    found[slot, table.COHESION_COUNT] = found[slot, table.ALIGNMENT_COUNT] = heeded
