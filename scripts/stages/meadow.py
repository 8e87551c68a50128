"""The meadow's stage: a grassy hill above a vale of farmland, with mountains beyond."""

import numpy as np
from scipy.ndimage import gaussian_filter

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.stage import hill
from flock3d.graphics.stage.baked import FARMLAND_TILE, GROUND_TILES
from scripts.stages.clouds import Cumulus
from scripts.stages.farmland import LEAF_COLOR, WOODLAND_FLOOR, fields_at, leaf_colors
from scripts.stages.images import Array, Images
from scripts.stages.land import Landscape
from scripts.stages.noise import FEATURES, blend, noise, scatter, tile_grid
from scripts.stages.vegetation import Form, Plants

CUMULUS = Cumulus(base=1.5, depth=1.3, cover=0.35, tile=5, extinction=22, clearing=11, offset=(3, 11), turn=44)
TO_SUNSET = (-0.85, -0.53)  # x and z
LUSH_GRASS = (0.072, 0.102, 0.037)  # linear RGB
DRY_GRASS = (0.175, 0.162, 0.086)
NETTLES = (0.036, 0.06, 0.03)
# The farmland is baked this much larger than life, so that it looks as near as from a low hill. From a hill that was
# really so low, its trees would lean and stretch as the camera moved.
ENLARGEMENT = 2.2
FIELD_ENLARGEMENT = 1.55  # less, which makes them small fields
PASTURE_GAIN = 1.12  # the live ground is this much lighter than its albedo, from where the join can be seen


def landscape() -> Landscape:
    return Landscape(hill.BAKE_EYE_HEIGHT, -hill.HEIGHT, _height_at, _surface_at, _plants())


def ground_maps() -> Images:
    """Tiles seen from above, for the live ground."""
    colors, growth = _pasture_at(*tile_grid(GROUND_TILES["meadow"], 1536))
    return {"ground_albedo": np.sqrt(colors), "ground_growth": growth, "farmland": _farmland()}


def _height_at(x: Array, z: Array) -> Array:
    """A bowl of rolling downs, whose sides face the hill, and then mountains of ridged noise."""
    radii = np.hypot(x, z)
    # A slope that faced away from the evening sun would be all in shadow, so the vale opens toward it.
    openness = smoothstep(0.55, 1, (x * TO_SUNSET[0] + z * TO_SUNSET[1]) / radii.clip(1))
    bowl = (400 - 230 * openness) * np.tanh((radii - 650).clip(0) / 8500)
    swells = 5.5 * noise(x, z, 520, 4.5) * smoothstep(520, 950, radii)
    downs = (44 - 16 * openness) * noise(x, z, 1900, 4) * smoothstep(1200, 7500, radii)
    massifs = smoothstep(-1.1, 2.2, noise(x, z, 5200, 3.5))
    ridges = 34 * abs(noise(x, z, 1900, 2.8)) + 7 * abs(noise(x, z, 560, 2.6))
    mountains = (1050 * massifs + ridges * (0.4 + 2 * massifs)) * smoothstep(6500, 19_000, radii)
    heights: Array = (
        hill.hill_height(x, z) + bowl + swells + downs + mountains + 200 * smoothstep(12_000, 25_000, radii)
    )
    return heights


def _past_the_foot(x: Array, z: Array) -> Array:
    """Metres beyond the hedge that bounds the hill's pasture."""
    past: Array = np.hypot(x, z) - hill.FOOT_RADIUS - 125 - 24 * noise(x, z, 230, 4.5).clip(-2.2, 2.5)
    return past


def _woodland(x: Array, z: Array) -> Array:
    """Positive in a wood. They are fewer near the hill, where they would hide the fields."""
    return noise(x, z, 1050, 2.6) - 1.1 - 1.2 * smoothstep(2200, 900, np.hypot(x, z))


def _moorland(x: Array, z: Array) -> Array:
    return smoothstep(380, 480, _height_at(x, z) + 35 * noise(x, z, 900))


def _surface_at(x: Array, z: Array) -> Array:
    colors = fields_at(*_to_farmland(x, z)).colors
    heather = blend((0.075, 0.085, 0.035), (0.16, 0.13, 0.07), smoothstep(-1, 1, noise(x, z, 900, 1.8)))
    colors = blend(colors, heather, _moorland(x, z))
    colors = blend(colors, WOODLAND_FLOOR, smoothstep(-0.02, 0.05, _woodland(x, z)))
    # The hill's pasture runs on into the baked land, so that the trees at its foot can shade it.
    in_pasture = _past_the_foot(x, z) < 0
    colors[in_pasture] = PASTURE_GAIN * _pasture_at(x[in_pasture], z[in_pasture])[0]
    return np.column_stack([colors, smoothstep(hill.FOOT_RADIUS, hill.FOOT_RADIUS + 50, np.hypot(x, z))])


def _to_farmland(x: Array, z: Array) -> tuple[Array, Array]:
    """Turned, so that no hedge runs along an axis."""
    return (0.8 * x + 0.6 * z) / FIELD_ENLARGEMENT, (0.8 * z - 0.6 * x) / FIELD_ENLARGEMENT


def _plants() -> list[Plants]:
    rng = np.random.default_rng(4)

    def plant(form: Form, x: Array, z: Array, life_sizes: Array) -> Plants:
        heights = ENLARGEMENT * life_sizes
        roots = np.column_stack([x, _height_at(x, z) - 0.04 * heights, z])
        return Plants(form, roots, heights, leaf_colors(rng, len(x)))

    x, z = scatter(rng, 3_000_000, hill.FOOT_RADIUS, 15_000)
    radii = np.hypot(x, z)
    past_the_foot = _past_the_foot(x, z)
    is_farmed = (past_the_foot > 0) & (_moorland(x, z) < 0.5)
    is_hedge = (is_farmed & (fields_at(*_to_farmland(x, z)).to_hedge < 2.2)) | (abs(past_the_foot) < 2.5)
    # Candidates thin out with the square of the distance, so a larger share of the far ones is kept.
    chances = rng.random(len(x)) / (radii / (1000 * ENLARGEMENT)) ** 2
    is_bush = is_hedge & (chances < 2.6) & (noise(x, z, 200) > -1.8)
    is_tree = is_hedge & (chances < 0.021 * np.exp(1.2 * noise(x, z, 260)) * smoothstep(380, 700, radii))
    is_tree |= is_farmed & (chances < 0.0001)
    is_tree |= (past_the_foot > 0) & (_woodland(x, z) > 0) & (chances < 0.075)
    return [
        plant(Form.BUSH, x[is_bush], z[is_bush], 2.5 * rng.lognormal(0, 0.24, is_bush.sum())),
        plant(Form.TREE, x[is_tree], z[is_tree], rng.triangular(6, 12, 21, is_tree.sum())),
    ]


def _pasture_at(x: Array, z: Array) -> tuple[Array, Array]:
    """Its colour, and how tall its grass grows."""
    size = GROUND_TILES["meadow"] / FEATURES
    tussocks = noise(x, z, size / 12, 1.5)
    swards = noise(x, z, size, 1.7)
    # Most of the contrast is in patches far larger than a bird, which would be lost among small ones.
    patches = noise(z, x, size, 2.2)
    dryness = smoothstep(-1.8, 1.9, 0.65 * patches + 0.4 * noise(x, z, size / 5, 1.7) - 0.2 * tussocks)
    colors = blend(LUSH_GRASS, DRY_GRASS, dryness)
    nettles = smoothstep(1.5, 2.4, noise(x, z, size / 3, 1.7) + 0.7 * swards)
    colors = blend(colors, NETTLES, 0.7 * nettles)
    colors *= np.exp(0.08 * tussocks + 0.14 * noise(x, z, size / 40, 1))[..., None]
    return colors, 0.5 + 0.13 * tussocks + 0.1 * swards


def _farmland() -> Array:
    x, z = tile_grid(FARMLAND_TILE, 2048)
    size = FARMLAND_TILE / FEATURES
    colors, to_hedge = fields_at(x, z)
    crowns = noise(x, z, size / 16, 2.2)
    is_leafy = smoothstep(2.8, 1.2, to_hedge - 2 * crowns - 2.5 * noise(x, z, size / 2).clip(0) ** 2)
    is_leafy = np.maximum(is_leafy, smoothstep(1.35, 1.42, noise(x, z, size, 2.6) + 0.1 * crowns))
    occlusion = 1 - 0.55 * gaussian_filter(is_leafy, 2.5, mode="wrap")
    leaves = LEAF_COLOR * (0.8 * np.exp(0.4 * crowns))[..., None]
    return np.sqrt(blend(colors * occlusion[..., None], leaves, is_leafy))
