"""Painting the feathers of wings and tails."""

import numpy as np

from flock3d.engine.vectors import smoothstep
from scripts.models.birds import fans
from scripts.models.birds.anatomy import Fan, FeatherColors
from scripts.models.birds.pigments import rgb, value_noise
from scripts.models.model import Array
from scripts.stages.noise import blend

# Lengths are in wingspans.
FRINGE_WIDTH = 0.0013  # on a flight feather's outer edge
TIP_FRINGE_WIDTH = 0.003  # on a covert's tip
BARB_SPACING = 0.0014
BAR_SPACING = 0.024


def paint_cell(feather: fans.Feather, colors: FeatherColors, uvs: Array, rng: np.random.Generator) -> Array:
    return _paint_feather(feather, colors, uvs[..., 1], uvs[..., 0] - 0.5, rng)[0]


def paint_fan(fan: Fan, colors: FeatherColors, uvs: Array, rng: np.random.Generator) -> Array:
    corner, size = fans.bounds(fan)
    points = corner + uvs * size
    painted = np.tile((rgb(colors.coverts) + rgb(colors.quills)) / 2, (*uvs.shape[:2], 1))
    for row in (fans.flight_feathers(fan), *(fans.coverts(fan, index) for index in range(len(fans.COVERT_ROWS)))):
        for feather in reversed(row):
            along, across = np.moveaxis((points - feather.root) @ np.linalg.inv(feather.axes), -1, 0)
            is_near = (along > 0) & (along < 1.1) & (np.abs(across) < 0.7)
            color, inside = _paint_feather(feather, colors, along[is_near], across[is_near], rng)
            shadow = 1 - 0.3 * smoothstep(-0.003, 0, inside) * smoothstep(0, 0.5, along[is_near])
            painted[is_near] = blend(painted[is_near] * shadow[:, None], color, smoothstep(-3e-4, 3e-4, inside))
    return painted


def _paint_feather(
    feather: fans.Feather, colors: FeatherColors, along: Array, across: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Its colour at fractions of its axes, and how far inside its outline those are."""
    length = np.linalg.norm(feather.tip - feather.root)
    aft, outward = along * length, across * feather.width
    inside = np.minimum(np.interp(along, *feather.outline.T) * feather.width / 2 - np.abs(outward), length - aft)
    barbs = value_noise(rng, (aft - 1.6 * np.abs(outward)) / (2 * BARB_SPACING) + 99 * (across > 0))
    reach = feather.chords[1]
    outboard = feather.span
    if reach > 1.5:
        color = blend(
            rgb(colors.quills), rgb(colors.tips), smoothstep(0.85 - 0.4 * outboard**2, 1.05 - 0.25 * outboard**2, along)
        )
        # The secondaries' outer vanes are the ones that show, and share the coverts' colour.
        color = blend(
            color,
            rgb(colors.coverts),
            smoothstep(0, 0.2, across) * smoothstep(0.6, 0.4, outboard) * smoothstep(0.95, 0.8, along),
        )
        if colors.hand:
            color = blend(color, rgb(colors.hand), smoothstep(1.25, 1.4, outboard + 0.75 * along) * (outboard > 0.68))
        bars = smoothstep(0.1, 0.7, np.sin(2 * np.pi * (aft + 0.3 * np.abs(outward)) / BAR_SPACING) + 0.3 * barbs)
        color = blend(color, rgb(colors.tips), colors.bars * bars)
        fringe_width = (
            FRINGE_WIDTH * (1.25 - 0.9 * outboard) * (0.6 + 0.4 * np.sign(across) + 0.7 * smoothstep(0.85, 1, along))
        )
    else:
        color = blend(rgb(colors.coverts), rgb(colors.quills), np.full_like(along, smoothstep(0.5, 1.8, reach)))
        fringe_width = 0.6 * FRINGE_WIDTH * reach * (across > 0) + TIP_FRINGE_WIDTH * smoothstep(0.75, 1, along) * (
            1 - 0.6 * outboard
        )
    fringe = rgb(colors.fringe) if colors.fringe else 1.1 * color
    unworn = rng.uniform(0.4, 0.85) + 0.25 * value_noise(rng, aft / 0.014)
    color = blend(color, fringe, unworn * smoothstep(8e-4, -6e-4, inside - fringe_width * (1 + 0.7 * barbs)))
    shade = rng.uniform(0.9, 1.25) + 0.13 * barbs + 0.05 * value_noise(rng, aft / 0.012 + 2 * across)
    shade *= 1 - 0.25 * smoothstep(7e-4, 2e-4, np.abs(outward))  # the shaft
    # Its neighbour and the row before it shade it, which matters most where the colour is all gloss.
    covered = np.interp(reach, (0.64, 1, 2), (0.42, 0.64, 1))  # the chord at which that row ends
    in_shade = smoothstep(0.36, 0.02, across) * smoothstep(1.02, 0.75, along)
    in_shade += smoothstep(covered + 0.16, covered, np.interp(along, (0, 1), feather.chords))
    shade *= 1 - np.interp(rgb(colors.coverts).mean(), (30, 160), (0.36, 0.1)) * in_shade.clip(max=1.3)
    return color * shade[..., None], inside
