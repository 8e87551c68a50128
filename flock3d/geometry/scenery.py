"""Procedural meshes for the static scenery: branches, foliage and obstacles."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.vectors import cross, left_of, length, normalize
from flock3d.geometry.mesh import grid_faces, merge_faces
from flock3d.geometry.vectors import UP, Indices, Mask, Rows, Scalars, Vectors


class Detail(IntEnum):
    FAR = 0
    NEAR = 1
    LAVISH = 2


class Tessellation(NamedTuple):
    rings: list[int]  # which of a branch's six rings are kept
    sides: int


THICK_RADIUS = 0.055  # m; a thicker branch is tessellated more finely
# Each pair is for thick branches, then for thin ones.
FINE_BRANCHES = (Tessellation([0, 1, 2, 3, 4, 5], 10), Tessellation([0, 3], 5))
COARSE_BRANCHES = (Tessellation([0, 2, 4], 6), Tessellation([0, 3], 3))

OBSTACLE_SIDES = 40
BLOCK_WIDTH, BLOCK_HEIGHT = 1.5, 0.75  # m, roughly, of a pillar's masonry
# From the plinth to the capital. A ring's height is the sum of the first two columns.
PILLAR_PROFILE = np.array(
    [
        # fraction of the height, multiples of the radius, and the ring's radius as a fraction of the pillar's
        (0, 0, 1),
        (0, 0.3, 1),
        (0, 0.31, 1),
        (0, 0.45, 0.89),
        (0, 0.5, 0.88),
        (1, -0.6, 0.8),
        (1, -0.55, 0.81),
        (1, -0.26, 1),
        (1, -0.25, 1),
        (1, -0.02, 1),
        (1, 0, 0.98),
        (1, 0, 0.9),
        (1, 0, 0),
    ]
)

LEAVES_PER_TREE = {Detail.FAR: 3200, Detail.NEAR: 7000, Detail.LAVISH: 30_000}
LEAF_AREA_INDEX = 3.0  # the area of a crown's leaves over that of the ground that it covers
LEAF_TRANSLUCENCY = 0.6
DARK_LEAF, LIGHT_LEAF = np.array([(0.05, 0.13, 0.02), (0.17, 0.26, 0.035)])  # linear RGB
# Vertices along, across and above the midrib, from which the halves fold up. Each outline has an area of about 1.
LEAF_OUTLINES = {
    Detail.FAR: np.array([(-0.5, 0.62, 0), (1.1, 0, 0), (-0.5, -0.62, 0)]),
    Detail.NEAR: np.array([(-0.9, 0, 0), (-0.15, 0.53, 0.16), (1.0, 0, -0.1), (-0.15, -0.53, 0.16)]),
    Detail.LAVISH: np.array(
        [(-0.8, 0, 0), (-0.42, 0.42, 0.12), (0.25, 0.4, 0.1), (1, 0, -0.1), (0.25, -0.4, 0.1), (-0.42, -0.42, 0.12)]
    ),
}


@dataclass(frozen=True, eq=False)
class Surface:
    positions: Rows  # (V, 3) m
    normals: Rows  # (V, 3)
    colors: NDArray[Any]  # (V, 4) linear RGB and translucency
    grain: NDArray[Any]  # (V, 2) for procedural bark, or masonry in blocks; a leaf has its sway's phase and size here
    faces: Indices  # (F, 3)

    @classmethod
    def join(cls, parts: Iterable["Surface"]) -> "Surface":
        empty = cls(np.zeros((0, 3)), np.zeros((0, 3)), np.zeros((0, 4)), np.zeros((0, 2)), np.zeros((0, 3), int))
        parts = [empty, *parts]
        return cls(
            np.vstack([part.positions for part in parts]),
            np.vstack([part.normals for part in parts]),
            np.vstack([part.colors for part in parts]),
            np.vstack([part.grain for part in parts]),
            merge_faces([part.faces for part in parts], [len(part.positions) for part in parts]),
        )


def lathe(starts: Vectors, axes: Vectors, heights: Scalars, radii: Scalars, sides: int, color: ArrayLike) -> Surface:
    """M surfaces of revolution about unit axes. Each has R rings, with `heights` along its axis and `radii`, (M, R)."""
    shapes, rings = heights.shape
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    left = left_of(axes)
    radial = left[..., None] * np.cos(angles) + cross(left, axes)[..., None] * np.sin(angles)
    # From here on, arrays broadcast to (3, M, R, sides + 1).
    radial = radial[:, :, None]
    axes = axes[..., None, None]
    positions = starts[..., None, None] + axes * heights[..., None] + radial * radii[..., None]
    height_steps = np.gradient(heights, axis=1)[..., None]
    radius_steps = np.gradient(radii, axis=1)[..., None]
    normals = normalize(radial * height_steps - axes * radius_steps, axes)

    u = np.broadcast_to(angles / (2 * np.pi), positions.shape[1:])
    v = np.broadcast_to((heights / (30 * radii.max(axis=1, keepdims=True)))[..., None], u.shape)
    first_vertices = np.arange(shapes) * rings * (sides + 1)
    faces = grid_faces(rings, sides + 1) + first_vertices[:, None, None]
    return Surface(
        positions=positions.reshape(3, -1).T,
        normals=normals.reshape(3, -1).T,
        colors=np.tile([*np.asarray(color), 0], (u.size, 1)),
        grain=np.stack([u, v]).reshape(2, -1).T,
        faces=faces.reshape(-1, 3),
    )


def branch_mesh(starts: Rows, ends: Rows, radii: Scalars, end_radii: Scalars, color: ArrayLike, fine: bool) -> Surface:
    """Tapering branches. Thick ones end in a rounded cap that hides the fork, and flare where they meet the ground."""
    spans = (ends - starts).T
    axes = normalize(spans, UP)
    lengths = length(spans)
    is_rooted = starts[:, 1] <= 0
    flare = is_rooted * np.minimum(1, 30 * (radii - end_radii) / np.maximum(lengths, 1e-6))
    foot = np.minimum(radii, lengths / 4)
    profile = [
        (-0.3 * foot, radii * (1 + 0.7 * flare)),
        (0.5 * foot, radii * (1 + 0.22 * flare)),
        (2 * foot, radii),
        (lengths, end_radii),
        (lengths + 0.6 * end_radii, 0.8 * end_radii),
        (lengths + end_radii, np.zeros_like(end_radii)),
    ]
    ring_heights = np.column_stack([height for height, _ in profile])
    ring_radii = np.column_stack([radius for _, radius in profile])

    def tessellate(which: Mask, tessellation: Tessellation) -> Surface:
        rings, sides = tessellation
        heights, widths = ring_heights[which][:, rings], ring_radii[which][:, rings]
        return lathe(starts[which].T, axes[:, which], heights, widths, sides, color)

    is_thick = radii > THICK_RADIUS
    thick, thin = FINE_BRANCHES if fine else COARSE_BRANCHES
    return Surface.join([tessellate(is_thick, thick), tessellate(~is_thick, thin)])


def obstacle_mesh(bottoms: Vectors, top_heights: Scalars, radii: Scalars, color: ArrayLike) -> Surface:
    """A pillar for each upright capsule that has a shaft, and a sphere for the others. None exceeds its radius."""
    heights = top_heights - bottoms[1]
    is_pillar = heights > 0
    spheres = _spheres(bottoms[:, ~is_pillar], radii[~is_pillar], color)
    pillars = _pillars(bottoms[:, is_pillar], heights[is_pillar], radii[is_pillar], color)
    return Surface.join([spheres, pillars])


def _spheres(centers: Vectors, radii: Scalars, color: ArrayLike) -> Surface:
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, 21)
    ring_heights = np.outer(radii, np.sin(latitudes))
    ring_radii = np.outer(radii, np.cos(latitudes))
    mesh = lathe(centers, np.tile(UP, len(radii)), ring_heights, ring_radii, OBSTACLE_SIDES, color)
    return replace(mesh, grain=0 * mesh.grain)  # no masonry


def _pillars(bottoms: Vectors, heights: Scalars, radii: Scalars, color: ArrayLike) -> Surface:
    of_height, of_radius, widths = PILLAR_PROFILE.T
    ring_heights = np.outer(heights, of_height) + np.outer(np.minimum(radii, heights / 2), of_radius)
    mesh = lathe(bottoms, np.tile(UP, len(radii)), ring_heights, np.outer(radii, widths), OBSTACLE_SIDES, color)
    blocks_around = np.rint(2 * np.pi * radii / BLOCK_WIDTH).clip(3)
    u = mesh.grain[:, 0] * np.repeat(blocks_around, len(PILLAR_PROFILE) * (OBSTACLE_SIDES + 1))
    v = 0.01 + mesh.positions[:, 1] / BLOCK_HEIGHT
    return replace(mesh, grain=np.column_stack([u, v]))


def crown_mesh(twig_ends: Rows, detail: Detail, density: float, perches: Rows, clearance: float) -> Surface:
    """The leaves of one tree, in a tuft at each twig. `density` scales their number.

    So that a perched bird can be seen, a tunnel of radius `clearance` is left open outward from each perch.
    """
    rng = np.random.default_rng(len(twig_ends))
    count = round(LEAVES_PER_TREE[detail] * density)
    center = (twig_ends.max(axis=0) + twig_ends.min(axis=0))[:, None] / 2
    half_size = np.ptp(twig_ends, axis=0)[:, None] / 2 + 1e-3

    # A twig with more space around it bears more leaves, in a wider tuft.
    spacings = scipy.spatial.KDTree(twig_ends).query(twig_ends, [8])[0][:, 0] + 1e-6
    twigs = rng.choice(len(twig_ends), count, p=spacings**2 / np.sum(spacings**2))
    tuft_radii = 0.62 * spacings[twigs]
    in_tuft = normalize(rng.normal(size=(3, count))) * rng.random(count) ** 0.4
    # A tuft hangs below and behind the end of its twig, which leaves the end free for a bird.
    setback = normalize(twig_ends.T - center)[:, twigs] * 0.45 + 0.35 * UP
    origins = twig_ends.T[:, twigs] + tuft_radii * (1.1 * in_tuft * [[1], [0.62], [1]] - setback)
    sizes = np.sqrt(LEAF_AREA_INDEX * np.pi * half_size[0] * half_size[2] / count) * rng.uniform(0.75, 1.25, count)
    in_crown = (origins - center) / (half_size + tuft_radii.mean())

    # Normals lean away from the centres of the tuft and the crown, or the crown would be shaded as a flat speckle.
    normals = normalize(0.7 * in_tuft + 0.8 * in_crown + 0.45 * rng.normal(size=(3, count)) + 0.35 * UP, UP)
    midribs = normalize(cross(normals, rng.normal(size=(3, count))), UP)
    frames = np.stack([midribs, cross(normals, midribs), normals])
    outline = LEAF_OUTLINES[detail]
    vertices = np.einsum("ck,kdn->ncd", outline, frames * sizes) + origins.T[:, None]

    hues = rng.random(len(twig_ends))[twigs] * 0.55 + rng.random(count) * 0.45
    occlusion = np.clip(0.5 + 0.55 * length(in_crown) + 0.15 * in_tuft[1], 0, 1.1)
    rgb = (DARK_LEAF + hues[:, None] * (LIGHT_LEAF - DARK_LEAF)) * occlusion[:, None]
    colors = np.column_stack([rgb, np.full(count, LEAF_TRANSLUCENCY)])
    sway = np.column_stack([rng.random(count), np.minimum(0.3 * tuft_radii, 0.3)])

    outward = normalize(perches.T - center).T
    tunnels = np.vstack([perches + clearance * step * outward for step in (0, 1.2, 2.4)])
    kept = scipy.spatial.KDTree(tunnels).query(origins.T, distance_upper_bound=clearance)[0] > clearance
    fan = [corner for second in range(1, len(outline) - 1) for corner in (0, second, second + 1)]
    return Surface(
        positions=vertices[kept].reshape(-1, 3),
        normals=normals.T[kept].repeat(len(outline), 0),
        colors=colors[kept].repeat(len(outline), 0),
        grain=sway[kept].repeat(len(outline), 0),
        faces=(len(outline) * np.arange(kept.sum())[:, None] + fan).reshape(-1, 3),
    )
