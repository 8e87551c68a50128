"""The box as a guide: faint edges, and a patch of grid on a wall wherever birds come close to it."""

import numpy as np

from flock3d.geometry.vectors import Rows, box_corners
from flock3d.graphics.lines import Color, Lines, segments
from flock3d.scene.world.box import Box

# Each edge of a box joins two corners whose numbers differ in one bit.
BOX_EDGES = np.array([(corner, corner | bit) for corner in range(8) for bit in (1, 2, 4) if not corner & bit])
GRID_CELLS = 36  # along the box's longest side
REACH = 3.0  # cells from a wall within which a bird lights it
PATCH = np.indices((5, 5)).reshape(2, -1).T - 2  # the nodes of the grid that a bird lights, around the nearest
PATCH_RADIUS = 2.4  # cells
WALLS = ((0, 0), (0, 1), (2, 0), (2, 1), (1, 1))  # the axis, and the low or the high end; the floor is the ground


def box_edges(box: Box, color: Color) -> Lines:
    corners = box_corners(box.low[:, 0], box.high[:, 0])
    return segments(corners[BOX_EDGES[:, 0]], corners[BOX_EDGES[:, 1]], color, 1.2)


def wall_patches(box: Box, positions: Rows, color: Color) -> list[Lines]:
    """`positions` are those of the birds, (N, 3)."""
    size = box.size[:, 0].astype(float)
    counts = np.rint(GRID_CELLS * size / size.max()).clip(1)
    in_cells = (positions - box.low.T) * counts / size
    patches = []
    for axis, end in () if box.flat else WALLS:
        closeness = 1 - abs(in_cells[:, axis] - end * counts[axis]) / REACH
        is_near = closeness > 0
        if is_near.any():
            on_wall, wall_counts = np.delete(in_cells[is_near], axis, 1), np.delete(counts, axis)
            nodes, glows = _lit_nodes(on_wall, closeness[is_near], wall_counts)
            # A cross at each node, whose arms meet those of the next.
            ends = [(nodes + sign * np.eye(2)[:, None] / 2).clip(0, wall_counts) for sign in (-1, 1)]
            starts, stops = (np.insert(each, axis, end * counts[axis], 2) * size / counts + box.low.T for each in ends)
            colors = np.column_stack([np.tile(color[:3], (len(glows), 1)), color[3] * glows])
            patches.append(segments(starts, stops, colors, 1))
    return patches


def _lit_nodes(on_wall: Rows, closeness: Rows, counts: Rows) -> tuple[Rows, Rows]:
    """The nodes near some points of a wall, (M, 2) in cells, and how brightly each glows, from 0 to 1."""
    nodes = (np.rint(on_wall)[:, None] + PATCH).clip(0, counts)
    falloff = 1 - np.square(nodes - on_wall[:, None]).sum(axis=2) / PATCH_RADIUS**2
    glows = np.zeros(counts.astype(int) + 1)
    np.maximum.at(glows, tuple(nodes.reshape(-1, 2).T.astype(int)), (closeness[:, None] * falloff).ravel())
    return np.argwhere(glows > 0), glows[glows > 0]
