"""Triangle meshes, as drawing and export take them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Rows

SITTING_PITCH = math.radians(30)  # how far a bird's body rears up as it lands and sits


@dataclass(frozen=True, eq=False)
class Mesh:
    """One piece of a creature, with one texture. The beak points along +z, the back along +y, and the span is 1."""

    positions: Rows  # (V, 3), with the wings spread
    normals: Rows  # (V, 3)
    sitting_positions: Rows  # (V, 3)
    sitting_normals: Rows  # (V, 3)
    rig: NDArray[Any]  # (V, 2): 1 for a wing, else 0; 1 for what takes the sitting pose before touchdown, else 0
    uvs: NDArray[Any]  # (V, 2), with v up
    colors: NDArray[Any]  # (V, 4) linear RGBA from 0 to 1, multiplied by the texture
    faces: Indices  # (F, 3)
    texture: NDArray[np.uint8]  # (H, W, 4) sRGB, top row first
    two_sided: bool


# The pieces of a creature at each level of detail, finest first.
Levels = tuple[tuple[Mesh, ...], ...]


def grid_faces(rows: int, columns: int) -> Indices:
    """The triangles of a grid of vertices stored row by row, (F, 3). They face along `row step x column step`."""
    corners = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    faces: Indices = (corners + np.array([0, columns, 1, 1, columns, columns + 1])).reshape(-1, 3)
    return faces


def seen_from_afar(meshes: tuple[Mesh, ...]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A closed creature's mean linear colour, and the area of its silhouette along x, y and z."""
    corners = np.vstack([mesh.positions[mesh.faces] for mesh in meshes])
    areas = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])) / 2
    colors = []
    for mesh in meshes:
        columns, rows = (mesh.uvs[mesh.faces].mean(axis=1) * (1, -1) % 1 * mesh.texture.shape[1::-1]).astype(int).T
        texels = mesh.texture[rows.clip(max=len(mesh.texture) - 1), columns.clip(max=mesh.texture.shape[1] - 1), :3]
        colors.append((texels / 255) ** 2 * mesh.colors[mesh.faces[:, 0], :3])
    color = np.average(np.vstack(colors), axis=0, weights=np.linalg.norm(areas, axis=1) + 1e-12)
    return tuple(color), tuple(areas.sum(axis=0) / 2)
