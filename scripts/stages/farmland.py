"""A patchwork of fields, hedges and woods, which repeats every FARMLAND_TILE metres but for its woods."""

from typing import NamedTuple

import numpy as np

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.stage.baked import FARMLAND_TILE
from scripts.stages.images import Array
from scripts.stages.noise import FEATURES, blend, noise

STRIPS = 15  # of fields, across a tile
FIELDS_PER_STRIP = 12
# Linear RGB: three pastures, young corn, ripe barley, hay, stubble and ploughland.
CROPS = np.array(
    [
        (0.110, 0.155, 0.036),
        (0.135, 0.175, 0.042),
        (0.165, 0.190, 0.052),
        (0.090, 0.135, 0.034),
        (0.300, 0.250, 0.105),
        (0.220, 0.210, 0.060),
        (0.300, 0.260, 0.140),
        (0.170, 0.130, 0.085),
    ]
)
CROP_SHARES = (0.17, 0.18, 0.13, 0.1, 0.19, 0.1, 0.11, 0.02)
FIRST_ARABLE = 3  # from this crop on, a field shows the tractor's lines
LEAF_COLOR = np.array([0.066, 0.090, 0.026])
WOODLAND_FLOOR = (0.022, 0.034, 0.012)


class Fields(NamedTuple):
    colors: Array  # (..., 3)
    to_hedge: Array  # (...,) m


def fields_at(x: Array, z: Array) -> Fields:
    """Strips of fields, with their boundaries staggered, and all of it warped."""
    rng = np.random.default_rng(2)
    crops = rng.choice(len(CROPS), (STRIPS, FIELDS_PER_STRIP), p=CROP_SHARES)
    tones = rng.uniform(0.85, 1.15, crops.shape)
    staggers = rng.random(STRIPS)
    skews = rng.normal(0, 0.14, STRIPS)
    feature = FARMLAND_TILE / FEATURES

    strip_width = FARMLAND_TILE / STRIPS
    field_length = FARMLAND_TILE / FIELDS_PER_STRIP
    bends = 2 * np.pi / FARMLAND_TILE
    across = (
        z + 150 * np.sin(bends * x) + 60 * np.sin(2 * bends * (x + z)) + 11 * noise(x, z, feature, 4)
    ) / strip_width
    strips = np.floor(across).astype(int) % STRIPS
    along = (x + 110 * np.sin(bends * z) + 9 * noise(z, x, feature, 4)) / field_length
    along = along + staggers[strips] + skews[strips] * (across % 1)
    along = along + 0.2 * np.sin(2 * np.pi * (along * 4 / FIELDS_PER_STRIP + staggers[strips]))  # of unequal lengths
    field = (strips, np.floor(along).astype(int) % FIELDS_PER_STRIP)

    to_hedge = np.minimum((0.5 - abs(across % 1 - 0.5)) * strip_width, (0.5 - abs(along % 1 - 0.5)) * field_length)
    mottle = 1 + 0.13 * noise(x, z, feature / 2, 2.1) + 0.08 * noise(x, z, feature / 16, 1.4)
    tramlines = (crops[field] >= FIRST_ARABLE) * smoothstep(0.9, 1, np.cos(2 * np.pi * 9 * across)) * (to_hedge > 7)
    colors = CROPS[crops[field]] * (tones[field] * mottle * (1 - 0.14 * tramlines))[..., None]
    # No crop is even: it is greener where the ground is damp, and gives way to grass along the hedge.
    colors = blend(colors, CROPS[1], 0.4 * smoothstep(0.2, 2, noise(z, x, feature / 2, 2.4)))
    return Fields(blend(colors, CROPS[0], smoothstep(7, 2.5, to_hedge)), to_hedge)


def leaf_colors(rng: np.random.Generator, count: int) -> Array:
    """(count, 3) linear RGB."""
    yellowing = rng.random((count, 1)) ** 3
    colors: Array = LEAF_COLOR * rng.uniform(0.7, 1.35, (count, 1)) * (1 + yellowing * (0.8, 0.4, 0))
    return colors
