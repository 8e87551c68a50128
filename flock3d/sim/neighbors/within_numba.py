"""Sums within radii, in numba: the same as in numpy, bird by bird."""

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors
from flock3d.sim.neighbors.compiled import for_all_birds, kernel
from flock3d.sim.neighbors.grid import Grid
from flock3d.sim.neighbors.query import SUM_ROWS, TWINS_WITHIN, Query, Sums


def sum_within_radii(query: Query, grid: Grid) -> Sums:
    """The sums for birds that are already in the grid's order."""
    sums = np.zeros((SUM_ROWS, len(grid.order)), np.float32)
    birds = (
        query.positions,
        query.velocities,
        query.headings,
        query.cohesion_radii,
        query.alignment_radii,
        query.asking,
    )
    squares = np.array([np.float32(query.separation_radius) ** 2, TWINS_WITHIN**2, query.blind_slope], np.float32)
    cells = (grid.shape, grid.cells, grid.starts)
    for_all_birds(_sum_within_radii, len(grid.order), *birds, squares, query.period[:, 0].copy(), *cells, sums)
    return sums


@kernel
def _sum_within_radii(
    first: int,
    last: int,
    positions: Vectors,
    velocities: Vectors,
    headings: Vectors,
    cohesion_radii: Scalars,
    alignment_radii: Scalars,
    asking: Mask,
    squares: Scalars,
    period: Scalars,
    shape: Indices,
    cells: Indices,
    starts: Indices,
    sums: Sums,
) -> None:
    xs, ys, zs = positions[0], positions[1], positions[2]
    separation2, twins2, blind_slope = squares[0], squares[1], squares[2]
    wraps = period[0] > 0
    zero, one = np.float32(0), np.float32(1)
    for bird in range(first, last):
        if not asking[bird]:
            continue
        x, y, z = xs[bird], ys[bird], zs[bird]
        hx, hy, hz = headings[0, bird], headings[1, bird], headings[2, bird]
        cohesion2, alignment2 = cohesion_radii[bird] ** 2, alignment_radii[bird] ** 2
        ox = oy = oz = vx = vy = vz = rx = ry = rz = cohered = aligned = twins = zero
        # The cells beside each other along x are one run of birds, or two where the grid repeats.
        left = (cells[0, bird] - 1) % shape[0]
        right = left + min(3, shape[0])
        for step_z in range(min(3, shape[2])):
            for step_y in range(min(3, shape[1])):
                row = (cells[2, bird] + step_z - 1) % shape[2] * shape[1] + (cells[1, bird] + step_y - 1) % shape[1]
                row *= shape[0]
                for low, high in ((left, min(right, shape[0])), (0, max(right - shape[0], 0))):
                    # Unsigned indices spare numba its test for negative ones.
                    for other in range(np.uint64(starts[row + low]), np.uint64(starts[row + high])):
                        dx, dy, dz = xs[other] - x, ys[other] - y, zs[other] - z
                        if wraps:
                            dx -= period[0] * np.rint(dx / period[0])
                            dy -= period[1] * np.rint(dy / period[1])
                            dz -= period[2] * np.rint(dz / period[2])
                        squared, ahead = dx * dx + dy * dy + dz * dz, dx * hx + dy * hy + dz * hz
                        is_other = other != np.uint64(bird)
                        visible = is_other & (ahead * abs(ahead) >= blind_slope * squared)
                        # Multiplying by 0 or 1 is faster than a branch that cannot be predicted.
                        heed = np.float32(visible & (squared < cohesion2))
                        ox, oy, oz, cohered = ox + heed * dx, oy + heed * dy, oz + heed * dz, cohered + heed
                        heed = np.float32(visible & (squared < alignment2))
                        vx += heed * velocities[0, other]
                        vy += heed * velocities[1, other]
                        vz += heed * velocities[2, other]
                        aligned += heed
                        if is_other & (squared < separation2):
                            if squared < twins2:
                                twins += one
                            else:
                                rx, ry, rz = rx - dx / squared, ry - dy / squared, rz - dz / squared
        for index, total in enumerate((ox, oy, oz, vx, vy, vz, rx, ry, rz, cohered, aligned, twins)):
            sums[index, bird] = total
