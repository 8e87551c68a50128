"""Triangle meshes, as drawing and export take them."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Rows, normalize

SITTING_PITCH = math.radians(30)  # how far a bird's body rears up as it lands and sits
PLAIN_COLOR = (0.3, 0.3, 0.32, 1.0)
WHITE = np.full((1, 1, 4), 255, np.uint8)
BENDS = -1.0  # in the rig, for a model that has no wings of its own and flaps by bending

Wrap = Literal["repeat", "clamp", "mirror"]  # how a texture goes on past its edge, in USD's words


@dataclass(frozen=True, eq=False)
class Mesh:
    """One piece of a creature, with one texture. The beak points along +z, the back along +y, and the span is 1."""

    positions: Rows  # (V, 3), with the wings spread
    normals: Rows  # (V, 3)
    sitting_positions: Rows  # (V, 3)
    sitting_normals: Rows  # (V, 3)
    rig: NDArray[Any]  # (V, 2): 1 for a wing, BENDS or 0; and 1 for what sits before touchdown, else 0
    uvs: NDArray[Any]  # (V, 2), with v up
    colors: NDArray[Any]  # (V, 4) linear RGBA from 0 to 1, multiplied by the texture
    faces: Indices  # (F, 3)
    texture: NDArray[np.uint8]  # (H, W, 4) sRGB, top row first
    two_sided: bool
    wraps: tuple[Wrap, Wrap] = ("repeat", "repeat")  # along u and v

    PER_VERTEX: ClassVar = ("positions", "normals", "sitting_positions", "sitting_normals", "rig", "uvs", "colors")

    @property
    def is_rigged(self) -> bool:
        return bool((self.rig > 0).any())

    def compacted(self) -> "Mesh":
        """Without the vertices that no triangle uses."""
        used = np.zeros(len(self.positions), bool)
        used[self.faces] = True
        vertices = {name: getattr(self, name)[used] for name in self.PER_VERTEX}
        return replace(self, faces=(used.cumsum() - 1)[self.faces], **vertices)

    def at(self, faces: Indices, weights: Rows) -> tuple[Rows, NDArray[Any]]:
        """The position and linear RGBA of points in some triangles, each given by the weights of its corners."""
        positions, uvs, colors = (
            np.einsum("fc,fcv->fv", weights, values[self.faces[faces]])
            for values in (self.positions, self.uvs, self.colors)
        )
        columns = _texels(uvs[:, 0], self.texture.shape[1], self.wraps[0])
        rows = _texels(1 - uvs[:, 1], self.texture.shape[0], self.wraps[1])
        return positions, colors * (self.texture[rows, columns] / 255) ** (2, 2, 2, 1)


def _texels(coordinates: NDArray[Any], count: int, wrap: Wrap) -> Indices:
    """Which of a row of texels lie at these coordinates, where 0 and 1 are the row's ends."""
    if wrap == "repeat":
        coordinates = coordinates % 1
    elif wrap == "mirror":
        coordinates = 1 - np.abs(coordinates % 2 - 1)
    texels: Indices = np.clip(coordinates * count, 0, count - 1).astype(int)
    return texels


# The pieces of a creature at each level of detail, finest first.
Levels = tuple[tuple[Mesh, ...], ...]


def plain_mesh(positions: Rows, normals: Rows, faces: Indices) -> Mesh:
    """Grey, with no texture and no rig."""
    positions, normals, count = np.asarray(positions, float), np.asarray(normals, float), len(positions)
    rig, uvs, colors = np.zeros((count, 2)), np.zeros((count, 2)), np.tile(PLAIN_COLOR, (count, 1))
    return Mesh(positions, normals, positions, normals, rig, uvs, colors, np.asarray(faces), WHITE, two_sided=True)


def placed(mesh: Mesh, placement: NDArray[Any]) -> Mesh:
    """`placement` is (3, 4): a linear map, then a shift."""
    linear, shift = placement[:, :3], placement[:, 3]
    turning = np.linalg.pinv(linear / max(np.abs(linear).max(), 1e-300))
    points: dict[str, Any] = {
        name: getattr(mesh, name) @ linear.T + shift for name in ("positions", "sitting_positions")
    }
    normals: dict[str, Any] = {
        name: normalize((getattr(mesh, name) @ turning).T).T for name in ("normals", "sitting_normals")
    }
    return replace(mesh, **points, **normals)


def joined(meshes: list[Mesh]) -> Mesh:
    """As one mesh, with the first's texture."""
    firsts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    vertices: dict[str, Any] = {name: np.vstack([getattr(mesh, name) for mesh in meshes]) for name in Mesh.PER_VERTEX}
    faces = np.vstack([mesh.faces + first for mesh, first in zip(meshes, firsts, strict=False)])
    return replace(meshes[0], faces=faces, **vertices)


def grid_faces(rows: int, columns: int) -> Indices:
    """The triangles of a grid of vertices stored row by row, (F, 3). They face along `row step x column step`."""
    corners = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    faces: Indices = (corners + np.array([0, columns, 1, 1, columns, columns + 1])).reshape(-1, 3)
    return faces


def seen_from_afar(meshes: tuple[Mesh, ...]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A closed creature's mean linear colour, and the area of its silhouette along x, y and z."""
    corners = np.vstack([mesh.positions[mesh.faces] for mesh in meshes])
    areas = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])) / 2
    colors = [mesh.at(np.arange(len(mesh.faces)), np.full(mesh.faces.shape, 1 / 3))[1][:, :3] for mesh in meshes]
    color = np.average(np.vstack(colors), axis=0, weights=np.linalg.norm(areas, axis=1) + 1e-12)
    return tuple(color), tuple(areas.sum(axis=0) / 2)
