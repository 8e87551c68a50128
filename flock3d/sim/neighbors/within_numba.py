"""Sums within radii, in numba: the same as in numpy, bird by bird and eight neighbours at a time."""

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.sim.neighbors.compiled import in_ranges, inlined, kernel
from flock3d.sim.neighbors.grid import ROUNDING, Grid
from flock3d.sim.neighbors.lanes import LANES, counting, floats, load, nearest_whole, root, size, total, where
from flock3d.sim.neighbors.query import SUM_ROWS, TWINS_WITHIN, Query, Sums

BIRDS_AT_ONCE = 1024
COPIED_AT_ONCE = 16_384


def sum_within_radii(query: Query, grid: Grid, sums: Sums) -> None:
    """Fill in the sums of the birds that ask."""
    count = query.positions.shape[1]
    keys, slots, order = np.empty((3, count), np.uint32)
    starts = np.zeros(grid.shape.prod() + 2, np.uint32)
    in_ranges(_find_cells, count, COPIED_AT_ONCE, query.positions, *grid, keys)
    _sort(keys, starts, slots, order)
    # Padded, since the last eight may begin at the last bird.
    in_order, found = np.empty((6, count + LANES), np.float32), np.empty((count, SUM_ROWS), np.float32)
    in_order[:, count:] = 0
    in_ranges(_gather, 2, 1 if count > COPIED_AT_ONCE else 2, query.positions, query.velocities, order, in_order)
    # Where all birds ask alike, reading only the first one's radii spares three cache misses a bird.
    differ = not (query.asking.all() and np.ptp(query.cohesion_radii) == np.ptp(query.alignment_radii) == 0)
    own = (query.headings, query.cohesion_radii, query.alignment_radii, query.asking, np.uint32(differ))
    shared = (query.zonal, query.constants, query.period[:, 0].copy(), *grid, starts, order, in_order)
    in_ranges(_sum_within_radii, count, max(BIRDS_AT_ONCE, count // 64), *own, *shared, found)
    in_ranges(unsort, count, COPIED_AT_ONCE, slots, query.asking, found, sums)


@inlined
def _repeated(cell: int, cells: int) -> int:
    """Dividing is slow, and seldom needed."""
    if 0 <= cell < cells:
        return cell
    return cell + cells if -cells <= cell < 0 else cell % cells


@kernel
def _find_cells(
    first: int, last: int, positions: Vectors, shape: Indices, origin: Scalars, widths: Scalars, keys: Indices
) -> None:
    scale_x, scale_y, scale_z = 1 / widths[0], 1 / widths[1], 1 / widths[2]
    for bird in range(np.uint64(first), np.uint64(last)):
        x = _repeated(int((positions[0, bird] - origin[0]) * scale_x), shape[0])
        y = _repeated(int((positions[1, bird] - origin[1]) * scale_y), shape[1])
        z = _repeated(int((positions[2, bird] - origin[2]) * scale_z), shape[2])
        keys[bird] = (z * shape[1] + y) * shape[0] + x


@kernel
def _sort(keys: Indices, starts: Indices, slots: Indices, order: Indices) -> None:
    """A counting sort. It leaves `starts` at each cell's first slot."""
    for key in keys:
        starts[key + np.uint32(2)] += 1
    so_far = np.uint32(0)
    for cell in range(len(starts)):
        so_far += starts[cell]
        starts[cell] = so_far
    for bird in range(len(keys)):
        next_cell = keys[bird] + np.uint32(1)
        slots[bird] = slot = starts[next_cell]
        order[slot], starts[next_cell] = bird, slot + 1


@kernel
def _gather(first: int, last: int, positions: Vectors, velocities: Vectors, order: Indices, in_order: Vectors) -> None:
    """One component at a time, so that what is read at random fits the cache."""
    for row in range(3 * first, 3 * last):
        source, target = positions[row] if row < 3 else velocities[row - 3], in_order[row]
        for slot in range(len(order)):
            target[slot] = source[order[slot]]


@kernel
def unsort(first: int, last: int, slots: Indices, asking: Mask, found: Sums, sums: Sums) -> None:
    """From a row for each slot to a column for each bird."""
    for block in range(first, last, 256):
        # The first row's short loop lets many cache misses overlap, and the other rows then find their lines.
        for row in range(SUM_ROWS):
            for bird in range(np.uint64(block), np.uint64(min(block + 256, last))):
                if asking[bird]:
                    sums[row, bird] = found[slots[bird], row]


@kernel
def _sum_within_radii(
    first: int,
    last: int,
    headings: Vectors,
    cohesion_radii: Scalars,
    alignment_radii: Scalars,
    asking: Mask,
    differ: int,
    zonal: bool,
    constants: Scalars,
    period: Scalars,
    shape: Indices,
    origin: Scalars,
    widths: Scalars,
    starts: Indices,
    order: Indices,
    in_order: Vectors,
    found: Sums,
) -> None:
    separation, blind_cosine, _, blind_slope = constants[0], constants[1], constants[2], constants[3]
    separation2, twins2 = separation * separation, np.float32(TWINS_WITHIN**2)
    px, py, pz, across, stride = period[0], period[1], period[2], shape[0], in_order.shape[1]
    wraps, has_cone, lane = px > 0, blind_cosine <= 1, counting()
    scale_x, scale_y, scale_z = 1 / widths[0], 1 / widths[1], 1 / widths[2]
    runs, rows, gaps = np.empty((19, 2), np.int64), np.empty((2, 3), np.int64), np.zeros((2, 3))
    hx = hy = hz = np.float32(0)
    for slot in range(first, last):
        bird = order[slot]
        if not asking[bird * differ]:
            continue
        x, y, z = in_order[0, slot], in_order[1, slot], in_order[2, slot]
        cohesion2, alignment2 = cohesion_radii[bird * differ] ** 2, alignment_radii[bird * differ] ** 2
        if has_cone:
            hx, hy, hz = headings[0, bird], headings[1, bird], headings[2, bird]

        # The stretch of each of the nine rows of cells that the bird's sphere crosses.
        for side, place in enumerate(((y - origin[1]) * scale_y, (z - origin[2]) * scale_z)):
            cells, cell = shape[side + 1], int(place)
            within = (place - cell) * (cells >= 3)
            rows[side, 0] = cell = _repeated(cell, cells)
            rows[side, 1], rows[side, 2] = cell - 1 if cell else cells - 1, cell + 1 if cell + 1 < cells else 0
            gaps[side, 1] = (within * widths[side + 1]) ** 2 if cells > 1 else np.inf
            gaps[side, 2] = ((1 - within) * widths[side + 1]) ** 2 if cells > 2 else np.inf
        reach2, place, count = max(cohesion2, alignment2, separation2) * ROUNDING**2, (x - origin[0]) * scale_x, 0
        place += _repeated(int(place), across) - int(place)
        for step_z in range(3):
            for step_y in range(3):
                chord2 = reach2 - gaps[0, step_y] - gaps[1, step_z]
                half, row = (
                    np.sqrt(np.float32(max(chord2, 0))) * scale_x,
                    (rows[1, step_z] * shape[1] + rows[0, step_y]) * across,
                )
                left, right = int(np.floor(place - half)), int(place + half) + 1
                if left < 0 or right > across:
                    # Where the grid repeats, a stretch goes on at the start of its row.
                    left, right = left % across, left % across + min(right - left, across)
                    runs[count, 0], runs[count, 1] = starts[row], starts[row + max(right - across, 0)]
                    count += (chord2 > 0) & (runs[count, 0] < runs[count, 1])
                    right = min(right, across)
                begin, end = starts[np.uint64(row + left)], starts[np.uint64(row + right)]
                runs[np.uint64(count), 0], runs[np.uint64(count), 1] = begin, end
                count += (chord2 > 0) & (begin < end)

        ox = oy = oz = vx = vy = vz = rx = ry = rz = cohered = aligned = twins = floats(0)
        # One loop over all the runs, moved on without a branch, since their lengths cannot be predicted.
        run, other, end = 0, runs[0, 0], runs[0, 1]
        while run < count:
            dx, dy, dz = (
                load(in_order, other) - x,
                load(in_order, stride + other) - y,
                load(in_order, 2 * stride + other) - z,
            )
            if wraps:
                dx, dy, dz = (
                    dx - px * nearest_whole(dx / px),
                    dy - py * nearest_whole(dy / py),
                    dz - pz * nearest_whole(dz / pz),
                )
            squared = dx * dx + dy * dy + dz * dz
            visible = is_other = (lane < end - other) & (lane != slot - other)
            if has_cone:
                ahead = dx * hx + dy * hy + dz * hz
                visible &= ahead * size(ahead) >= blind_slope * squared
            heed, falloff = visible & (squared < cohesion2), squared
            if zonal:
                heed &= squared >= alignment2
                distance, falloff = root(where(squared < twins2, floats(twins2), squared)), floats(1)
                dx, dy, dz = dx / distance, dy / distance, dz / distance
            ox, oy, oz = where(heed, ox + dx, ox), where(heed, oy + dy, oy), where(heed, oz + dz, oz)
            cohered = where(heed, cohered + 1, cohered)
            heed = visible & (squared < alignment2)
            vx = where(heed, vx + load(in_order, 3 * stride + other), vx)
            vy = where(heed, vy + load(in_order, 4 * stride + other), vy)
            vz = where(heed, vz + load(in_order, 5 * stride + other), vz)
            aligned = where(heed, aligned + 1, aligned)
            heed = is_other & (squared < separation2)
            push = where(heed & (squared >= twins2), 1 / falloff, 0)
            rx, ry, rz = rx - dx * push, ry - dy * push, rz - dz * push
            twins = where(heed & (squared < twins2), twins + 1, twins)
            finished = other + LANES >= end
            run += finished
            other, end = (other + LANES, runs[np.uint64(run), 0])[np.uint64(finished)], runs[np.uint64(run), 1]
        for row, lanes in enumerate((ox, oy, oz, vx, vy, vz, rx, ry, rz, cohered, aligned, twins)):
            found[slot, row] = total(lanes)
