"""The marsh's reeds as impostors, for the qualities that cannot draw them one by one.

An impostor includes its own reflection, so it need not be drawn again in the water's mirror.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.scenery import Surface
from flock3d.geometry.vectors import Indices, Rows
from flock3d.graphics.gl.buffers import interleave
from flock3d.graphics.stage.baked import GROUND_TILES
from flock3d.graphics.stage.plants import REED_STRAW
from flock3d.graphics.stage.textures import growth_map
from flock3d.graphics.view import View

HEIGHT = 1.8  # m
HALF_WIDTH = 2.0  # heights
SPACING = 5.0  # m
MIN_GROWTH = 0.58  # of the ground's map
NEAR_FADE, FAR_FADE = (10.0, 22.0), (120.0, 200.0)  # m from the eye
STEEP_FADE = (0.3, 0.6)  # the sine of the angle down to a clump; from above, the ground's texture shows the bed
CELL = 60.0  # m that the eye moves before the clumps around it are found again
MAX_CLUMPS = 70  # the nearest; they hide most of the others
IMAGE_SIZE = (512, 256)
STEMS = 330


def visible_clumps(view: View) -> NDArray[np.float32]:
    """Rows as those of `visible_bushes`, the farthest first."""
    roots, turns = _clumps_around(*np.rint(view.eye[::2] / CELL).tolist())
    distances = np.linalg.norm(roots - view.eye, axis=1)
    heights = np.interp(distances, (*NEAR_FADE, *FAR_FADE), (0, HEIGHT, HEIGHT, 0))
    heights *= np.interp(view.eye[1] / distances, STEEP_FADE, (1, 0))
    seen = np.flatnonzero(view.may_see(roots, np.full(len(roots), HALF_WIDTH * HEIGHT)) & (heights > 0))
    seen = seen[np.argsort(-distances[seen])][-MAX_CLUMPS:]
    slopes, crests = np.zeros((len(seen), 2)), np.full(len(seen), -2 * HEIGHT)
    return interleave(roots[seen], heights[seen], turns[seen], slopes, crests)


def clump_mesh() -> Surface:
    """A card that faces +z, for a height of 1, and reaches as far below the water."""
    uv = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    return Surface(
        positions=np.insert((2 * uv - 1) * (HALF_WIDTH, 1.0), 2, 0, axis=1),
        normals=np.tile((0, 0.6, 0.8), (4, 1)),
        colors=np.tile((*REED_STRAW, 1.0), (4, 1)),
        grain=uv,
        faces=grid_faces(2, 2),
    )


@cache
def clump_image() -> Image.Image:
    """Stems that are shorter toward the edges, above their fainter reflection."""
    rng = np.random.default_rng(2)
    width, height = IMAGE_SIZE
    image = Image.new("RGBA", IMAGE_SIZE, (110, 110, 110, 0))
    draw = ImageDraw.Draw(image)
    for across in rng.triangular(-0.95, 0, 0.95, STEMS):
        x, waterline = width / 2 * (1 + across), height / 2
        length = waterline * rng.triangular(0.2, 0.45, 1) * (1 - 0.6 * across**2)
        tip = x + rng.normal(0.04, 0.13) * length
        tone = 3 * [int(rng.integers(70, 150))]
        draw.line((x, waterline, tip, waterline - length), (*tone, 255))
        draw.line((x, waterline, tip, waterline + length), (*tone, 150))
    return image


@lru_cache(maxsize=2)
def _clumps_around(column: float, row: float) -> tuple[Rows, Indices]:
    """The roots, (C, 3) m, of those that may be seen from a cell, and their numbers."""
    tile, center = GROUND_TILES["marsh"], CELL * np.array([column, row])
    offsets = (_clumps() - center + tile / 2) % tile - tile / 2
    near = np.flatnonzero(np.square(offsets).sum(axis=1) < (FAR_FADE[1] + CELL) ** 2)
    return np.insert(center + offsets[near], 1, 0, axis=1), near


@cache
def _clumps() -> Rows:
    """The x and z, (C, 2) m, of the points of a jittered grid that are in a bed, over one tile of the ground."""
    growth, tile = growth_map("marsh"), GROUND_TILES["marsh"]
    steps = np.arange(0, tile, SPACING)
    points = np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)
    points += np.random.default_rng(2).uniform(0, SPACING, points.shape)
    columns, rows = ((points / tile + 0.5) % 1 * len(growth)).astype(int).T
    clumps: Rows = points[growth[rows, columns] > 255 * MIN_GROWTH]
    return clumps
