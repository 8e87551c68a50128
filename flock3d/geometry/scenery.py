"""Meshes for what stands still: limbs, leaves and obstacles."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.vectors import UP, Indices, Rows, Scalars, Vectors, cross, left_of, length, normalize

# For thick limbs and for thin: which of the rings are kept, and the sides of each.
FINE_LIMBS, COARSE_LIMBS = (([0, 1, 2, 3, 4, 5], 10), ([0, 3], 5)), (([0, 2, 4], 6), ([0, 3], 3))
LEAVES = (3200, 7000, 30_000)  # of a tree, by Detail
LEAFY_TREES = 8  # more trees than this share as many leaves between them
FOLIAGE = 3.0  # times the ground that a crown covers
BLOCK = (1.5, 0.75)  # m, about, of those that a pillar is built of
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
LEAF_COLORS = np.array([(0.05, 0.13, 0.02), (0.17, 0.26, 0.035)])
# A leaf's outline by Detail: along, aside and up, with an area of about 1. Its halves fold up from the midrib.
OUTLINES = (
    np.array([(-0.5, 0.62, 0), (1.1, 0, 0), (-0.5, -0.62, 0)]),
    np.array([(-0.9, 0, 0), (-0.15, 0.53, 0.16), (1.0, 0, -0.1), (-0.15, -0.53, 0.16)]),
    np.array(
        [(-0.8, 0, 0), (-0.42, 0.42, 0.12), (0.25, 0.4, 0.1), (1, 0, -0.1), (0.25, -0.4, 0.1), (-0.42, -0.42, 0.12)]
    ),
)


class Detail(IntEnum):
    FAR = 0
    NEAR = 1
    LAVISH = 2


@dataclass(frozen=True, eq=False)
class Surface:
    positions: Rows  # (V, 3) m
    normals: Rows  # (V, 3)
    colors: NDArray[Any]  # (V, 4) linear RGB, and how much light comes through from behind
    grain: NDArray[Any]  # (V, 2) its place in the bark, or in blocks of masonry; of a leaf, its phase and its size
    faces: Indices  # (F, 3)

    @classmethod
    def join(cls, parts: Iterable["Surface"]) -> "Surface":
        none = np.zeros((0, 4))
        parts = [cls(none[:, :3], none[:, :3], none, none[:, :2], np.zeros((0, 3), int)), *parts]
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
    each = np.repeat(np.rint(2 * np.pi * radii[pillar] / BLOCK[0]).clip(3), len(PILLAR) * 41)
    blocks = np.column_stack([tall_ones.grain[:, 0] * each, 0.01 + tall_ones.positions[:, 1] / BLOCK[1]])
    return Surface.join([replace(round_ones, grain=0 * round_ones.grain), replace(tall_ones, grain=blocks)])


def leaves(starts: Rows, ends: Rows, detail: Detail, share: float, seats: Rows, room: float) -> Surface:
    """One crown, from its twigs. It opens outward from each seat, by a radius of `room`, to show the bird."""
    random, count = np.random.default_rng(len(starts)), round(LEAVES[detail] * share)
    middle, half = (ends.max(axis=0) + ends.min(axis=0))[:, None] / 2, np.ptp(ends, axis=0)[:, None] / 2 + 1e-3
    # A twig with more room bears more leaves, in a wider tuft.
    rooms = scipy.spatial.KDTree(ends).query(ends, [8])[0][:, 0] + 1e-6
    twig = random.choice(len(ends), count, p=rooms**2 / np.sum(rooms**2))
    tuft = 0.62 * rooms[twig]
    in_tuft = normalize(random.normal(size=(3, count))) * random.random(count) ** 0.4
    # A tuft hangs below and behind its twig's end, which leaves that for a bird.
    behind = normalize(ends.T - middle)[:, twig] * 0.45 + 0.35 * UP
    stalks = ends.T[:, twig] + tuft * (1.1 * in_tuft * [[1], [0.62], [1]] - behind)
    size = np.sqrt(FOLIAGE * np.pi * half[0] * half[2] / count) * random.uniform(0.75, 1.25, count)
    in_crown = (stalks - middle) / (half + tuft.mean())
    # It is lit as its tuft and its crown would be, or the crown would be a flat speckle.
    normals = normalize(0.7 * in_tuft + 0.8 * in_crown + 0.45 * random.normal(size=(3, count)) + 0.35 * UP, UP)
    blades = normalize(cross(normals, random.normal(size=(3, count))), UP)
    outline = OUTLINES[detail]
    corners = np.einsum("ck,kdn->ncd", outline, np.stack([blades, cross(normals, blades), normals]) * size)
    hue = (random.random(len(starts))[twig] * 0.55 + random.random(count) * 0.45)[:, None]
    shade = np.clip(0.5 + 0.55 * length(in_crown) + 0.15 * in_tuft[1], 0, 1.1)[:, None]
    colors = np.column_stack([(LEAF_COLORS[0] + hue * (LEAF_COLORS[1] - LEAF_COLORS[0])) * shade, np.full(count, 0.6)])
    grain = np.column_stack([random.random(count), np.minimum(0.3 * tuft, 0.3)])
    windows = np.vstack([seats + room * out * normalize(seats.T - middle).T for out in (0, 1.2, 2.4)])
    kept = scipy.spatial.KDTree(windows).query(stalks.T, distance_upper_bound=room)[0] > room
    fan = [corner for second in range(1, len(outline) - 1) for corner in (0, second, second + 1)]
    faces = (len(outline) * np.arange(kept.sum())[:, None] + fan).reshape(-1, 3)
    normals, colors, grain = (each[kept].repeat(len(outline), 0) for each in (normals.T, colors, grain))
    return Surface((corners + stalks.T[:, None])[kept].reshape(-1, 3), normals, colors, grain, faces)
