"""A bird's texture atlas. Its body and its fans are painted by their own modules, and its bare parts here."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image

from flock3d.engine.vectors import smoothstep
from scripts.models.birds import atlas, fans, wings
from scripts.models.birds.anatomy import SIDES, UPPER, Species
from scripts.models.birds.body_painting import face_color, paint_body
from scripts.models.birds.fan_painting import paint_cell, paint_fan
from scripts.models.birds.pigments import rgb, value_noise
from scripts.models.model import Array
from scripts.stages.noise import blend

Painter = Callable[[Array, np.random.Generator], Array]  # from coordinates in a region, (H, W, 2), to colours


def paint(bird: Species) -> Image.Image:
    rng = np.random.default_rng(1)
    height = bird.texture_height
    pixels = np.zeros((height, 2 * height, 3))
    for region, painter in _painters(bird).items():
        window, uvs = region.texels(height)
        pixels[window] = painter(uvs, rng)
    return Image.fromarray(pixels[::-1].clip(0, 255).astype(np.uint8))


def _painters(bird: Species) -> dict[atlas.Region, Painter]:
    painters: dict[atlas.Region, Painter] = {
        atlas.BODY: partial(paint_body, bird),
        atlas.EYE: partial(_eye, bird),
        atlas.LEG: partial(_leg, bird),
        atlas.TOE: partial(_toe, bird),
    }
    for side in SIDES:
        painters[atlas.MANDIBLES[side]] = partial(_mandible, bird, side)
        for fan, colors, whole, cells in (
            (bird.wing, bird.wing_colors[side], atlas.WINGS[side], atlas.WING_FEATHERS[side]),
            (bird.tail, bird.tail_colors[side], atlas.TAILS[side], atlas.TAIL_FEATHERS[side]),
        ):
            painters[whole] = partial(paint_fan, fan, colors)
            for index, feather in enumerate(fans.flight_feathers(fan)):
                painters[cells.cell(index, fan.feathers)] = partial(paint_cell, feather, colors)
    for row in range(wings.MODELLED_ROWS):
        for feather in fans.coverts(bird.wing, row):
            painters[wings.covert_cell(row, feather.span)] = partial(paint_cell, feather, bird.wing_colors[UPPER])
    return painters


def _mandible(bird: Species, side: int, uvs: Array, rng: np.random.Generator) -> Array:
    """Horn, which is streaked along its length, dark along the cutting edges, and worn at the tip."""
    along, from_edge = uvs[..., 0], 0.5 - np.abs(uvs[..., 1] - 0.5)
    color = blend(
        rgb(bird.bill.base_color),
        rgb(bird.bill.tip_color),
        smoothstep(0.1, 0.6, along + 0.08 * value_noise(rng, 12 * uvs[..., 1])),
    )
    color = blend(color, 0.6 * color.mean(axis=-1, keepdims=True) + 0.25 * color, smoothstep(0.75, 1.05, along))
    shade = (
        1 + 0.11 * value_noise(rng, 22 * uvs[..., 1] + 3 * along) + 0.08 * value_noise(rng, 25 * along + 9 * from_edge)
    )
    shade *= 1 - 0.7 * smoothstep(0.1, 0.02, from_edge)
    # Feathers run out along it, toward the nostril and under the chin.
    bare = along - 0.17 * smoothstep(0.04, 0.3, from_edge) + 0.05 + 0.035 * value_noise(rng, 50 * uvs[..., 1])
    shade *= 1 - 0.5 * smoothstep(0.22, 0.0, bare)
    if side == UPPER:
        nostril = np.hypot((along - 0.2) / 0.07, (from_edge - 0.22) / 0.05)
        shade *= 1 - 0.8 * smoothstep(1.2, 0.7, nostril) + 0.14 * smoothstep(0.36, 0.47, from_edge)
    return blend(face_color(bird), color * shade[..., None], smoothstep(-0.015, 0.015, bare))


def _eye(bird: Species, uvs: Array, _: np.random.Generator) -> Array:
    """The renderer has no mirror for anything so small, so the sky and the sun are painted on."""
    x, y = np.moveaxis(uvs - 0.5, -1, 0) / 0.47
    radius = np.hypot(x, y)
    color = blend(np.full(3, 4.0), rgb(bird.eye.iris), smoothstep(0.48, 0.54, radius) * smoothstep(0.95, 0.8, radius))
    color = blend(color, rgb("#6d819c"), 0.8 * smoothstep(0.05, 0.3, y) * smoothstep(0.8, 0.5, radius))
    return blend(color, rgb("white"), smoothstep(0.22, 0.12, np.hypot(x + 0.22, y - 0.36)))


def _scutes(bird: Species, uvs: Array, count: int, rng: np.random.Generator) -> Array:
    along, around = np.moveaxis(uvs, -1, 0)
    phase = count * along + 0.5 * around**2
    shade = (0.85 + 0.25 * (phase % 1) + 0.1 * value_noise(rng, np.floor(phase))) * (
        1 - 0.3 * smoothstep(0.22, 0.05, phase % 1)
    )
    dusty = blend(rgb(bird.legs), rgb("#55504a"), 0.3 + 0.3 * value_noise(rng, 9 * along + 3 * around))
    scutes: Array = dusty * (shade + 0.15 * value_noise(rng, 90 * along + 20 * around))[..., None]
    return scutes


def _leg(bird: Species, uvs: Array, rng: np.random.Generator) -> Array:
    barbs = value_noise(rng, 14 * uvs[..., 1])
    thigh = rgb(bird.belly) * (0.8 + 0.25 * barbs[..., None])
    return blend(thigh, _scutes(bird, uvs, 11, rng), smoothstep(0.28, 0.32, uvs[..., 0] + 0.04 * barbs))


def _toe(bird: Species, uvs: Array, rng: np.random.Generator) -> Array:
    return blend(0.9 * _scutes(bird, uvs, 13, rng), rgb("#1d1a18"), smoothstep(0.72, 0.77, uvs[..., 0]))
