"""The area that a creature shows from each direction in each gait, which is all that a far one needs.

A table is (gaits, HEIGHTS, BEARINGS), in square wingspans, averaged over each gait's clip. A creature looks the same
from opposite directions, and is taken to be symmetric, so a direction in its frame is folded to x >= 0 and y >= 0.
A row is then its y, from 0 to 1, and a column its z / (|x| + |z|), from -1 to 1.
"""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.vectors import Scalars, Vectors
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.draw_call import Uniforms
from flock3d.graphics.gl.programs import TEXTURE_UNITS
from flock3d.scene.creatures.creature import Creature

HEIGHTS = 8
BEARINGS = 5
PHASES = 8  # of each clip
CELL_SIZE = 28  # pixels, of the atlas in which they are measured


def measure_silhouettes(gl: Context, creature: Creature, draw: Callable[[Uniforms, int], None]) -> NDArray[Any]:
    """`draw` draws so many instances of the creature with `shaders/birds/silhouette.vert`. Binds a framebuffer."""
    width = 2.02 * max(float(np.linalg.norm(piece.poses, axis=-1).max()) for piece in creature.levels[-1])
    width *= 1.15  # a finer level may reach a little farther
    frames = [clip.first + np.arange(PHASES) * clip.count // PHASES for clip in creature.clips]
    axes = np.tile(_view_axes() / width, (len(frames), 1, 1, 1))
    views = np.concatenate([axes, np.broadcast_to(np.reshape(frames, (-1, 1, 1, 1)), (*axes.shape[:3], 1))], axis=-1)
    rows, columns = views.shape[:2]

    view_texture = gl.texture((2 * columns, rows), 4, np.ascontiguousarray(views, np.float32), dtype="f4")
    view_texture.use(TEXTURE_UNITS["views"])
    depths = gl.depth_texture((columns * CELL_SIZE, rows * CELL_SIZE))
    framebuffer = gl.framebuffer(depth_attachment=depths)
    with gl.scope(framebuffer, moderngl.DEPTH_TEST):
        framebuffer.clear()
        draw({"atlas_cells": (columns, rows)}, rows * columns)
    is_covered = np.frombuffer(depths.read(), np.float32) < 1
    release(framebuffer, depths, view_texture)

    counts = is_covered.reshape(len(frames), PHASES * CELL_SIZE, -1).sum(axis=1, dtype=np.int32)
    shares = counts.reshape(len(frames), HEIGHTS, BEARINGS, CELL_SIZE).sum(axis=-1) / (PHASES * CELL_SIZE**2)
    table: NDArray[Any] = (shares * width**2).astype(np.float32)
    return table


def silhouette_areas(table: NDArray[Any], views: Vectors, gaits: Scalars) -> Scalars:
    """(N,) square wingspans, for unit vectors in each bird's frame, (3, N). Only the row is interpolated."""
    x, y, z = views
    bearings = 0.5 + 0.5 * np.where(y < 0, -z, z) / (abs(x) + abs(z) + 1e-6)
    heights = abs(y).clip(0, 0.999) * (HEIGHTS - 1)
    rows = heights.astype(np.int32)
    columns = (bearings * (BEARINGS - 1) + 0.5).astype(np.int32)
    nearest_gaits = (gaits + 0.5).astype(np.int32)
    entries = (nearest_gaits * HEIGHTS + rows) * BEARINGS + columns
    lower, upper = table.take(entries), table.take(entries + BEARINGS)
    areas: Scalars = lower + (heights - np.floor(heights)) * (upper - lower)
    return areas


def _view_axes() -> NDArray[np.float64]:
    """(PHASES, HEIGHTS * BEARINGS, 2, 3). Each phase is seen at another roll, so that the pixels' grid averages out."""
    y, bearings = (grid.ravel() for grid in np.mgrid[0 : 1 : HEIGHTS * 1j, -1 : 1 : BEARINGS * 1j])
    level = np.column_stack([1 - abs(bearings), 0 * y, bearings])
    level /= np.linalg.norm(level, axis=1, keepdims=True)
    right = np.cross(level, (0, 1, 0))
    up = np.cross(right, np.sqrt(1 - y**2)[:, None] * level + np.outer(y, (0, 1, 0)))
    rolls = (0.2 + 2.4 * np.arange(PHASES))[:, None, None]
    return np.stack([np.cos(rolls) * right + np.sin(rolls) * up, np.cos(rolls) * up - np.sin(rolls) * right], axis=2)
