"""Meshes for what stands still: limbs, leaves and obstacles."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.vectors import UP, Indices, Rows, Scalars, Vectors, cross, left_of, length, normalize

# For thick limbs and for thin: which of the rings are kept, and the sides of each.
FINE_LIMBS, COARSE_LIMBS = (([0, 1, 2, 3, 4, 5], 10), ([0, 3], 5)), (([0, 2, 4], 6), ([0, 3], 3))
LEAVES_PER_TWIG = 12
MOST_LEAVES = 40_000
# A pillar's outline from the plinth to the capital: share of the height, radii above that, and share of the radius.
PILLAR = np.array(
    [
        *[(0, 0, 1), (0, 0.3, 1), (0, 0.31, 1), (0, 0.45, 0.89), (0, 0.5, 0.88)],
        *[
            (1, -0.6, 0.8),
            (1, -0.55, 0.81),
            (1, -0.26, 1),
            (1, -0.25, 1),
            (1, -0.02, 1),
            (1, 0, 0.98),
            (1, 0, 0.9),
            (1, 0, 0),
        ],
    ]
)
LEAF_COLORS = np.array([(0.06, 0.15, 0.02), (0.19, 0.28, 0.035)])
# Along, aside and up, in leaf lengths. The two halves are folded up from the midrib.
LEAF_OUTLINE = np.array(
    [(0, 0, 0), (0.22, 0.24, 0.07), (0.6, 0.23, 0.06), (1, 0, -0.05), (0.6, -0.23, 0.06), (0.22, -0.24, 0.07)]
)

COARSE_LEAF = np.array([(0.05, 0.32, 0.07), (1.05, 0, -0.05), (0.05, -0.32, 0.07)])  # of the same area


@dataclass(frozen=True, eq=False)
class Surface:
    positions: Rows  # (V, 3) m
    normals: Rows  # (V, 3)
    colors: NDArray[Any]  # (V, 4) linear RGB, and how much light comes through from behind
    grain: NDArray[Any]  # (V, 2) where the vertex lies in a repeating noise that mottles it
    faces: Indices  # (F, 3)

    @classmethod
    def join(cls, parts: Iterable["Surface"]) -> "Surface":
        parts = list(parts)
        firsts = np.cumsum([0] + [len(part.positions) for part in parts])
        per_vertex = (np.vstack([getattr(part, field.name) for part in parts]) for field in fields(cls)[:-1])
        positions, normals, colors, grain = per_vertex
        faces = np.vstack([part.faces + first for part, first in zip(parts, firsts, strict=False)])
        return cls(positions, normals, colors, grain, faces)


def lathe(starts: Vectors, axes: Vectors, alongs: Scalars, radii: Scalars, sides: int, color: ArrayLike) -> Surface:
    """M round shapes. Each has R rings, at the distances `alongs` (M, R) up its unit axis, of `radii` (M, R)."""
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    side = left_of(axes)
    outward = (side[..., None] * np.cos(turn) + cross(side, axes)[..., None] * np.sin(turn))[:, :, None]  # (3, M, 1, S)
    axes, steps, swells = axes[..., None, None], np.gradient(alongs, axis=1), np.gradient(radii, axis=1)
    positions = starts[..., None, None] + axes * alongs[..., None] + outward * radii[..., None]
    normals = normalize(outward * steps[..., None] - axes * swells[..., None], axes)
    around = np.broadcast_to(turn / (2 * np.pi), positions.shape[1:])
    grain = np.stack(
        [around, np.broadcast_to((alongs / (30 * radii.max(axis=1, keepdims=True)))[..., None], around.shape)]
    )
    faces = (
        grid_faces(alongs.shape[1], sides + 1) + (np.arange(len(alongs)) * alongs.shape[1] * (sides + 1))[:, None, None]
    )
    colors = np.tile([*np.asarray(color), 0], (around.size, 1))
    return Surface(
        positions.reshape(3, -1).T, normals.reshape(3, -1).T, colors, grain.reshape(2, -1).T, faces.reshape(-1, 3)
    )


def limbs(starts: Rows, ends: Rows, radii: Scalars, end_radii: Scalars, color: ArrayLike, fine: bool) -> Surface:
    """Tapering limbs. Thick ones are rounder, end in a knuckle that hides the fork, and flare where they are rooted."""
    spans = (ends - starts).T
    axes, lengths, thick = normalize(spans, UP), length(spans), radii > 0.055
    flare = (starts[:, 1] <= 0) * np.minimum(1, 30 * (radii - end_radii) / np.maximum(lengths, 1e-6))
    foot = np.minimum(radii, lengths / 4)
    alongs = np.column_stack(
        [-0.3 * foot, 0.5 * foot, 2 * foot, lengths, lengths + 0.6 * end_radii, lengths + end_radii]
    )
    swell = [radii * (1 + 0.7 * flare), radii * (1 + 0.22 * flare), radii]
    rings = np.column_stack([*swell, end_radii, 0.8 * end_radii, 0 * end_radii])
    return Surface.join(
        lathe(starts[which].T, axes[:, which], alongs[which][:, kept], rings[which][:, kept], sides, color)
        for which, (kept, sides) in zip((thick, ~thick), FINE_LIMBS if fine else COARSE_LIMBS, strict=True)
    )


def stones(bottoms: Vectors, tops: Scalars, radii: Scalars, color: ArrayLike) -> Surface:
    """Balls, and where there is a shaft, pillars. Nothing juts out beyond the radius."""
    latitudes, ups, heights = np.linspace(-np.pi / 2, np.pi / 2, 21), np.tile(UP, len(radii)), tops - bottoms[1]
    ball, pillar = heights <= 0, heights > 0
    rises, girths = np.outer(radii[ball], np.sin(latitudes)), np.outer(radii[ball], np.cos(latitudes))
    round_ones = lathe(bottoms[:, ball], ups[:, ball], rises, girths, 40, color)
    share, rise, girth = PILLAR.T
    alongs = np.outer(heights, share) + np.outer(np.minimum(radii, heights / 2), rise)
    tall_ones = lathe(bottoms[:, pillar], ups[:, pillar], alongs[pillar], np.outer(radii[pillar], girth), 40, color)
    # The grain is cast on at a slant, so that it neither pinches at a ball's poles nor runs down a pillar.
    shapes = Surface.join([round_ones, tall_ones])
    return replace(shapes, grain=shapes.positions @ np.array([(0.05, 0.02), (-0.015, 0.055), (0.035, -0.04)]))


def leaves(starts: Rows, ends: Rows, fine: bool) -> Surface:
    """A tuft at the end of each twig. It hangs beside and below the wood, so that a sitting bird stays in view."""
    random = np.random.default_rng(len(starts))
    count = min(len(starts) * LEAVES_PER_TWIG, MOST_LEAVES)
    twig = np.arange(count) * len(starts) // max(count, 1)
    spans = (ends - starts).T[:, twig]
    size = np.clip(0.32 * length(spans), 0.02, 1.5) * random.uniform(0.7, 1.2, count)
    stalks = ends.T[:, twig] - spans * random.uniform(-0.05, 0.4, count) + 0.15 * size * random.normal(size=(3, count))
    blades = normalize(0.6 * normalize(spans) + random.normal(size=(3, count)) * [[0.7], [0.35], [0.7]] - 0.35 * UP)
    sides = normalize(cross(blades, UP + 0.6 * random.normal(size=(3, count))))
    normals = cross(sides, blades)
    outline = LEAF_OUTLINE if fine else COARSE_LEAF
    corners = np.einsum("ck,kdn->ncd", outline, np.stack([blades, sides, normals]) * size) + stalks.T[:, None]
    hue = np.clip(random.random(len(starts))[twig] * 0.6 + random.random(count) * 0.4, 0, 1)[:, None]
    colors = np.column_stack([LEAF_COLORS[0] + hue * (LEAF_COLORS[1] - LEAF_COLORS[0]), np.full(count, 0.7)])
    fan = [corner for second in range(1, len(outline) - 1) for corner in (0, second, second + 1)]
    faces = (len(outline) * np.arange(count)[:, None] + fan).reshape(-1, 3)
    normals = normalize(normals[..., None] - 1.5 * sides[..., None] * outline[:, 1]).reshape(3, -1).T
    grain = random.random((count, 2)).repeat(len(outline), 0)
    return Surface(corners.reshape(-1, 3), normals, colors.repeat(len(outline), 0), grain, faces)
