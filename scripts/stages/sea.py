"""The sea's stage: a bed of rippled sand, with patches of weed."""

import numpy as np

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.stage.baked import GROUND_TILES
from scripts.stages.images import Images
from scripts.stages.noise import FEATURES, blend, noise, tile_grid

SAND_COLOR = (0.46, 0.43, 0.30)  # linear RGB
WEED_COLOR = (0.10, 0.15, 0.08)
RIPPLES = 130  # across the tile


def ground_maps() -> Images:
    tile = GROUND_TILES["sea"]
    size = tile / FEATURES
    x, z = tile_grid(tile, 1024)
    growth = 0.5 + 0.12 * noise(x, z, size, 2.0)
    ripples = np.sin(2 * np.pi * RIPPLES * x / tile + 5 * noise(x, z, size / 2, 3.2))
    colors = blend(np.multiply.outer(1 + 0.14 * ripples, SAND_COLOR), WEED_COLOR, smoothstep(0.56, 0.66, growth))
    return {"ground_albedo": np.sqrt(colors), "ground_growth": growth}
