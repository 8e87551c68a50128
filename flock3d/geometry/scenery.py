"""The mesh of procedural scenery, and the obstacles' shapes. `wood.py` and `foliage.py` have those of trees."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.vectors import cross, left_of, normalize
from flock3d.geometry.mesh import grid_faces, merge_faces
from flock3d.geometry.vectors import UP, Indices, Rows, Scalars, Vectors


class Detail(IntEnum):
    FAR = 0  # coarse limbs, and a card for each spray of leaves
    NEAR = 1  # fine limbs, and cards
    EXPORTED = 2  # fine limbs, and simple leaves, which need no texture
    LAVISH = 3  # every twig and leaf


BARK_REPEAT = 30  # radii along a limb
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


@dataclass(frozen=True, eq=False)
class Surface:
    positions: Rows  # (V, 3) m
    normals: Rows  # (V, 3)
    colors: NDArray[Any]  # (V, 4) linear RGB, and openness to the sky
    grain: NDArray[Any]  # (V, 2) in bark, in blocks of masonry, on a card, or along and across a leaf
    faces: Indices  # (F, 3)

    @classmethod
    def join(cls, parts: Iterable["Surface"]) -> "Surface":
        """In single precision, which halves the memory of a cached tree."""
        empty = cls(np.zeros((0, 3)), np.zeros((0, 3)), np.zeros((0, 4)), np.zeros((0, 2)), np.zeros((0, 3), int))
        parts = [empty, *parts]
        return cls(
            np.vstack([part.positions for part in parts], dtype=np.float32),
            np.vstack([part.normals for part in parts], dtype=np.float32),
            np.vstack([part.colors for part in parts], dtype=np.float32),
            np.vstack([part.grain for part in parts], dtype=np.float32),
            merge_faces([part.faces for part in parts], [len(part.positions) for part in parts]),
        )


def lathe(starts: Vectors, axes: Vectors, heights: Scalars, radii: Scalars, sides: int, color: ArrayLike) -> Surface:
    """M surfaces of revolution about unit axes. Each has R rings, with `heights` along its axis and `radii`, (M, R)."""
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

    along = heights / radii.max(axis=1, keepdims=True)
    return ring_surface(positions, normals, along, color)


def ring_surface(positions: NDArray[Any], normals: NDArray[Any], along: NDArray[Any], color: ArrayLike) -> Surface:
    """M shapes of R closed rings, (3, M, R, points). `along`, (M, R), is each ring's distance along it, in radii."""
    _, shapes, rings, points = positions.shape
    u, v = np.broadcast_arrays(np.linspace(0, 1, points), along[..., None] / BARK_REPEAT)
    faces = grid_faces(rings, points) + (np.arange(shapes) * rings * points)[:, None, None]
    return Surface(
        positions=positions.reshape(3, -1).T,
        normals=normals.reshape(3, -1).T,
        colors=np.tile([*np.asarray(color), 1], (u.size, 1)),
        grain=np.stack([u, v]).reshape(2, -1).T,
        faces=faces.reshape(-1, 3),
    )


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
