"""The texture atlas of the distant plants: a row of square cells, one for each kind."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw


class Plant(IntEnum):
    """The value is the plant's cell."""

    OAK = 0
    POPLAR = 1
    BUSH = 2
    REEDS = 3


class Crown(NamedTuple):
    """An ellipse, in fractions of a cell."""

    center_height: float
    half_width: float
    half_height: float


CROWNS = {
    Plant.OAK: Crown(0.56, 0.44, 0.38),
    Plant.POPLAR: Crown(0.53, 0.17, 0.44),
    Plant.BUSH: Crown(0.16, 0.44, 0.36),
}
CELL_SIZE = 256  # pixels
ATLAS_SIZE = (len(Plant) * CELL_SIZE, CELL_SIZE)
LEAF_COLOR = np.array([62, 92, 38])
STRAW_COLOR = np.array([128, 108, 66])
TRUNK_COLOR = (58, 48, 38, 255)
BOUGHS = 46  # in a crown
LEAVES_PER_BOUGH = 42
LEAF_RADIUS = 3.2  # pixels
REED_STALKS = 420


@cache
def atlas_pixels() -> bytes:
    """RGBA, from the top row down. Transparent pixels have the plant's colour too, since mipmaps blend them in."""
    rng = np.random.default_rng(2)
    image = Image.new("RGBA", ATLAS_SIZE, (*LEAF_COLOR * 3 // 4, 0))
    draw = ImageDraw.Draw(image)
    for plant, crown in CROWNS.items():
        _paint_tree(draw, rng, plant, crown)
    image.paste((*STRAW_COLOR * 3 // 4, 0), (Plant.REEDS * CELL_SIZE, 0, (Plant.REEDS + 1) * CELL_SIZE, CELL_SIZE))
    _paint_reeds(draw, rng, Plant.REEDS)
    return image.tobytes()


def _paint_tree(draw: ImageDraw.ImageDraw, rng: np.random.Generator, cell: int, crown: Crown) -> None:
    trunk = np.multiply((cell + 0.482, 1 - crown.center_height, cell + 0.518, 1), CELL_SIZE)
    draw.rectangle(trunk.tolist(), TRUNK_COLOR)
    # Boughs are clusters of leaves on a sphere, painted from back to front. Each is lit from above.
    for bough in sorted(rng.normal(size=(BOUGHS, 3)), key=lambda bough: bough[2]):
        bough_x, bough_y = bough[:2] / np.linalg.norm(bough) * 0.76
        for leaf_x, leaf_y in np.clip(rng.normal(0, 0.1, (LEAVES_PER_BOUGH, 2)), -0.2, 0.2):
            x = cell + 0.5 + crown.half_width * (bough_x + leaf_x)
            y = 1 - crown.center_height - crown.half_height * (bough_y + leaf_y)
            center = np.array([x, y]) * CELL_SIZE
            color = LEAF_COLOR * (0.92 + 0.16 * bough_y + 1.3 * leaf_y + rng.normal(0, 0.06))
            draw.ellipse([*(center - LEAF_RADIUS), *(center + LEAF_RADIUS)], (*color.astype(int), 255))


def _paint_reeds(draw: ImageDraw.ImageDraw, rng: np.random.Generator, cell: int) -> None:
    for x, lean, tallness, tone in rng.random((REED_STALKS, 4)):
        height = (0.55 + 0.42 * tallness) * (1 - (2 * x - 1) ** 6)  # lower toward the cell's edges
        root = (CELL_SIZE * (cell + 0.06 + 0.88 * x), CELL_SIZE)
        tip = (CELL_SIZE * (cell + 0.05 + 0.88 * x + 0.035 * lean), CELL_SIZE * (1 - height))
        color = (*(STRAW_COLOR * (0.6 + 0.55 * tone)).astype(int), 255)
        draw.line([root, tip], color)
        draw.line([tip, (tip[0] + 2, tip[1] + 16)], color, 2)  # its seed head
