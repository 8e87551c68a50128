"""The far trees, bushes and reeds that give the land its scale: their pictures, and where they stand."""

from enum import IntEnum
from functools import cache
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from flock3d.engine.opengl.context import Context

CELL = 256  # pixels a side
LEAF, STRAW, TRUNK = np.array([62, 92, 38]), np.array([128, 108, 66]), (58, 48, 38, 255)


class Plant(IntEnum):
    OAK = 0
    POPLAR = 1
    BUSH = 2
    REEDS = 3


# The middle of each crown, and its half width and half height, as shares of the cell from the bottom left.
CROWNS = {Plant.OAK: (0.56, 0.44, 0.38), Plant.POPLAR: (0.53, 0.17, 0.44), Plant.BUSH: (0.16, 0.44, 0.36)}


def plant_pictures(gl: Context) -> moderngl.Texture:
    texture = gl.texture((4 * CELL, CELL), 4, _painted())
    texture.build_mipmaps(max_level=6)
    texture.repeat_x = texture.repeat_y = False
    return texture


def planted(stage: str) -> NDArray[np.float32]:
    """Rows of x, z, height and Plant, the farthest from the origin first."""
    random = np.random.default_rng(8)
    if stage == "marsh":
        woods = _clumps(random, (520, 1100), 34, 9, 38) * (1, 1, 1.25, 1)
        plants = np.vstack(
            [woods, _plants(_scattered(random, (4, 560), 2600, 0.62), random.uniform(1.9, 2.9, 2600), 3)]
        )
    else:
        hedges = [_hedge(random, start) for start in _scattered(random, (95, 520), 20)]
        bushes = _plants(_scattered(random, (62, 150), 26), random.uniform(2.5, 5, 26), Plant.BUSH)
        plants = np.vstack([_clumps(random, (170, 1100), 60, 7, 22), *hedges, bushes])
    plants = plants[(np.hypot(*plants.T[:2]) > 58) | (plants[:, 3] == Plant.REEDS)]
    return np.ascontiguousarray(plants[np.argsort(-np.hypot(*plants.T[:2]))], np.float32)


def _scattered(random: np.random.Generator, ring: tuple[float, float], count: int, power: float = 1.0) -> NDArray[Any]:
    """As complex numbers."""
    radii = ring[0] + (ring[1] - ring[0]) * random.random(count) ** power
    spots: NDArray[Any] = radii * np.exp(2j * np.pi * random.random(count))
    return spots


def _plants(spots: NDArray[Any], heights: NDArray[Any], kinds: Any) -> NDArray[Any]:
    return np.column_stack(np.broadcast_arrays(spots.real, spots.imag, heights, kinds))


def _clumps(
    random: np.random.Generator, ring: tuple[float, float], count: int, trees: int, wide: float
) -> NDArray[Any]:
    spots = _scattered(random, ring, count).repeat(random.integers(1, 2 * trees, count))
    spots = spots + wide * random.normal(size=(len(spots), 2)) @ (1, 1j)
    return _plants(spots, random.uniform(9, 17, len(spots)), random.random(len(spots)) < 0.14)


def _hedge(random: np.random.Generator, start: complex) -> NDArray[Any]:
    """Along one of the two ways that the fields lie, with a tree here and there."""
    count = int(random.integers(14, 34))
    spots = start + 3.4 * np.arange(count) * np.exp(1j * (0.45 + np.pi / 2 * random.integers(4)))
    is_tree = random.random(count) < 0.09
    return _plants(spots, random.uniform(4.5, 6.5, count) * (1 + is_tree), np.where(is_tree, Plant.OAK, Plant.BUSH))


@cache
def _painted() -> bytes:
    random, image = np.random.default_rng(2), Image.new("RGBA", (4 * CELL, CELL), (*LEAF * 3 // 4, 0))
    pen = ImageDraw.Draw(image)
    for plant, (middle, wide, tall) in CROWNS.items():
        pen.rectangle(np.multiply((plant + 0.482, 1 - middle, plant + 0.518, 1), CELL).tolist(), TRUNK)
        # Boughs of leaves, each lit from above. The later ones lie in front.
        for x, y, z in sorted(random.normal(size=(46, 3)), key=lambda bough: bough[2]):
            x, y = np.array([x, y]) / np.linalg.norm((x, y, z)) * 0.76
            for across, up in np.clip(random.normal(0, 0.1, (42, 2)), -0.2, 0.2):
                spot = np.array([plant + 0.5 + wide * (x + across), 1 - middle - tall * (y + up)]) * CELL
                color = LEAF * (0.92 + 0.16 * y + 1.3 * up + random.normal(0, 0.06))
                pen.ellipse([*(spot - 3.2), *(spot + 3.2)], (*color.astype(int), 255))
    image.paste((*STRAW * 3 // 4, 0), (Plant.REEDS * CELL, 0, 4 * CELL, CELL))
    for foot, lean, height, tone in random.random((420, 4)):
        height = (0.55 + 0.42 * height) * (1 - (2 * foot - 1) ** 6)
        top = (CELL * (Plant.REEDS + 0.05 + 0.88 * foot + 0.035 * lean), CELL * (1 - height))
        color = (*(STRAW * (0.6 + 0.55 * tone)).astype(int), 255)
        pen.line([(CELL * (Plant.REEDS + 0.06 + 0.88 * foot), CELL), top], color)
        pen.line([top, (top[0] + 2, top[1] + 16)], color, 2)
    return image.tobytes()
