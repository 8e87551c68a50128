"""Triangle meshes, as drawing and export take them."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Rows, normalize

PLAIN_COLOR = (0.3, 0.3, 0.32, 1.0)
WHITE = np.full((1, 1, 4), 255, np.uint8)

Wrap = Literal["repeat", "clamp", "mirror"]  # how a texture goes on past its edge, in USD's words


@dataclass(frozen=True, eq=False)
class Mesh:
    """One piece of a model, with one texture."""

    positions: Rows  # (V, 3)
    normals: Rows  # (V, 3)
    sources: Indices  # (V,) the vertex of the file that each moves with
    uvs: NDArray[Any]  # (V, 2), with v up
    colors: NDArray[Any]  # (V, 4) linear RGBA from 0 to 1, multiplied by the texture
    faces: Indices  # (F, 3)
    texture: NDArray[np.uint8]  # (H, W, 4) sRGB, top row first
    two_sided: bool
    wraps: tuple[Wrap, Wrap] = ("repeat", "repeat")  # along u and v

    PER_VERTEX: ClassVar = ("positions", "normals", "sources", "uvs", "colors")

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


# The pieces of a model at each level of detail, finest first.
Levels = tuple[tuple[Mesh, ...], ...]


def plain_mesh(positions: Rows, normals: Rows, faces: Indices) -> Mesh:
    """Grey, with no texture."""
    positions, normals, count = np.asarray(positions, float), np.asarray(normals, float), len(positions)
    uvs, colors = np.zeros((count, 2)), np.tile(PLAIN_COLOR, (count, 1))
    return Mesh(positions, normals, np.zeros(count, int), uvs, colors, np.asarray(faces), WHITE, two_sided=True)


def placed(mesh: Mesh, placement: NDArray[Any]) -> Mesh:
    """`placement` is (3, 4): a linear map, then a shift. A mirror leaves the faces the same way out."""
    linear, shift = placement[:, :3], placement[:, 3]
    shape = linear / max(np.abs(linear).max(), 1e-300)
    return replace(
        mesh,
        positions=mesh.positions @ linear.T + shift,
        normals=normalize((mesh.normals @ np.linalg.pinv(shape)).T).T,
        faces=mesh.faces[:, ::-1] if np.linalg.det(shape) < 0 else mesh.faces,
    )


def joined(meshes: list[Mesh]) -> Mesh:
    """As one mesh, with the first's texture."""
    firsts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    vertices = {name: np.concatenate([getattr(mesh, name) for mesh in meshes]) for name in Mesh.PER_VERTEX}
    faces = np.vstack([mesh.faces + first for mesh, first in zip(meshes, firsts, strict=False)])
    return replace(meshes[0], faces=faces, **vertices)  # type: ignore[arg-type]


def crossed(corners: NDArray[Any]) -> Rows:
    """From (F, 3, …, 3): each triangle's normal, as long as twice its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def smooth_normals(positions: NDArray[Any], faces: Indices) -> NDArray[Any]:
    """The mean of the faces round each vertex, by their areas. The positions are (V, 3), or (V, F, 3) for F poses."""
    owners = (faces.ravel(), np.arange(faces.size) // 3)
    meeting = scipy.sparse.csr_array((np.ones(faces.size, positions.dtype), owners), (len(positions), len(faces)))
    return _unit((meeting @ crossed(positions[faces]).reshape(len(faces), -1)).reshape(positions.shape))


def carried_normals(mesh: Mesh, poses: NDArray[Any]) -> NDArray[Any]:
    """The normals in poses, each (V, F, 3). They turn as the surface does, so hard and soft edges stay as they are."""
    next_ones = np.zeros(len(mesh.positions), int)
    next_ones[mesh.faces] = np.roll(mesh.faces, 1, axis=1)
    points = np.concatenate([mesh.positions[:, None], poses], axis=1)
    points = (points / np.abs(points).max(initial=1e-30)).astype(np.float32)
    outward = smooth_normals(points, mesh.faces)
    aside = _unit(np.cross(outward, points[next_ones] - points))
    axes = (outward, aside, np.cross(outward, aside))
    own = mesh.normals.astype(np.float32)
    normals = sum(np.einsum("vi,vi->v", own, axis[:, 0])[:, None, None] * axis[:, 1:] for axis in axes)
    return _unit(normals + 1e-3 * own[:, None])  # a vertex may have no surface


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    units: NDArray[Any] = vectors / np.sqrt(np.einsum("...i,...i->...", vectors, vectors)).clip(1e-30)[..., None]
    return units


def grid_faces(rows: int, columns: int) -> Indices:
    """The triangles of a grid of vertices stored row by row, (F, 3). They face along `row step x column step`."""
    corners = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    faces: Indices = (corners + np.array([0, columns, 1, 1, columns, columns + 1])).reshape(-1, 3)
    return faces


def seen_from_afar(meshes: tuple[Mesh, ...]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A closed creature's mean linear colour, and the area of its silhouette along x, y and z."""
    corners = np.vstack([mesh.positions[mesh.faces] for mesh in meshes])
    areas = np.abs(crossed(corners)) / 2
    colors = [mesh.at(np.arange(len(mesh.faces)), np.full(mesh.faces.shape, 1 / 3))[1][:, :3] for mesh in meshes]
    color = np.average(np.vstack(colors), axis=0, weights=np.linalg.norm(areas, axis=1) + 1e-12)
    return tuple(color), tuple(areas.sum(axis=0) / 2)
