"""Indexed triangle meshes, for drawing and export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.engine.vectors import normalize
from flock3d.geometry.vectors import Indices, Rows

PLAIN_COLOR = (0.3, 0.3, 0.32, 1.0)  # linear RGBA of a mesh that has no colour of its own
WHITE = np.full((1, 1, 4), 255, np.uint8)  # the texture of a mesh that has none
ALPHA_CUTOFF = 128  # of 255; a texel with less is a hole

Wrap = Literal["repeat", "clamp", "mirror"]  # a texture's wrap mode, as USD names it


@dataclass(frozen=True, eq=False)
class Mesh:
    """One part of a model, with one texture."""

    positions: Rows  # (V, 3)
    normals: Rows  # (V, 3)
    rig_vertices: Indices  # (V,) the vertex of the file's `Rig` that each one moves with
    uvs: NDArray[Any]  # (V, 2), with v up
    colors: NDArray[Any]  # (V, 4) linear RGBA from 0 to 1, multiplied by the texture
    faces: Indices  # (F, 3)
    texture: NDArray[np.uint8]  # (H, W, 4) sRGB, top row first
    two_sided: bool
    wraps: tuple[Wrap, Wrap] = ("repeat", "repeat")  # along u and v

    VERTEX_ATTRIBUTES: ClassVar = ("positions", "normals", "rig_vertices", "uvs", "colors")

    @property
    def corners(self) -> NDArray[Any]:
        """The vertices of each triangle, (F, 3, 3)."""
        corners: NDArray[Any] = self.positions[self.faces]
        return corners

    def compacted(self) -> "Mesh":
        """The mesh without the vertices that no triangle uses."""
        used = np.zeros(len(self.positions), bool)
        used[self.faces] = True
        attributes = {name: getattr(self, name)[used] for name in self.VERTEX_ATTRIBUTES}
        new_indices = used.cumsum() - 1
        return replace(self, faces=new_indices[self.faces], **attributes)

    def sample(self, faces: Indices, barycentric: Rows) -> tuple[Rows, NDArray[Any]]:
        """The position, (N, 3), and textured linear RGBA, (N, 4), of one point in each of N faces."""
        positions, uvs, colors = (
            np.einsum("fc,fcv->fv", barycentric, values[self.faces[faces]])
            for values in (self.positions, self.uvs, self.colors)
        )
        columns = _texel_indices(uvs[:, 0], self.texture.shape[1], self.wraps[0])
        rows = _texel_indices(1 - uvs[:, 1], self.texture.shape[0], self.wraps[1])
        texels = (self.texture[rows, columns] / 255) ** (2, 2, 2, 1)  # a gamma of 2 stands in for sRGB
        return positions, colors * texels


def is_cutout(texture: NDArray[np.uint8]) -> bool:
    """Whether an RGBA texture has holes."""
    return bool(texture[..., 3].min() < ALPHA_CUTOFF)


def _texel_indices(coordinates: NDArray[Any], size: int, wrap: Wrap) -> Indices:
    """Nearest-texel lookup along one axis of a texture."""
    if wrap == "repeat":
        coordinates = coordinates % 1
    elif wrap == "mirror":
        coordinates = 1 - np.abs(coordinates % 2 - 1)
    texels: Indices = np.clip(coordinates * size, 0, size - 1).astype(int)
    return texels


# The meshes of a model at each level of detail, finest first.
Levels = tuple[tuple[Mesh, ...], ...]


def plain_mesh(positions: Rows, normals: Rows, faces: Indices) -> Mesh:
    """A grey, two-sided mesh with no texture."""
    count = len(positions)
    return Mesh(
        positions=np.asarray(positions, float),
        normals=np.asarray(normals, float),
        rig_vertices=np.zeros(count, int),
        uvs=np.zeros((count, 2)),
        colors=np.tile(PLAIN_COLOR, (count, 1)),
        faces=np.asarray(faces),
        texture=WHITE,
        two_sided=True,
    )


def transform_mesh(mesh: Mesh, transform: NDArray[Any]) -> Mesh:
    """Apply an affine transform, (3, 4). A reflection reverses the winding, so that faces still point outward."""
    linear, translation = transform[:, :3], transform[:, 3]
    unit_scale = linear / max(np.abs(linear).max(), 1e-300)
    return replace(
        mesh,
        positions=mesh.positions @ linear.T + translation,
        normals=normalize((mesh.normals @ np.linalg.pinv(unit_scale)).T).T,
        faces=mesh.faces[:, ::-1] if np.linalg.det(unit_scale) < 0 else mesh.faces,
    )


def merge_meshes(meshes: Sequence[Mesh]) -> Mesh:
    """Concatenate meshes. The result has the texture of the first."""
    attributes = {name: np.concatenate([getattr(mesh, name) for mesh in meshes]) for name in Mesh.VERTEX_ATTRIBUTES}
    faces = merge_faces([mesh.faces for mesh in meshes], [len(mesh.positions) for mesh in meshes])
    return replace(meshes[0], faces=faces, **attributes)  # type: ignore[arg-type]


def merge_faces(faces: Sequence[Indices], vertex_counts: Sequence[int]) -> Indices:
    """Concatenate the faces of several meshes, renumbered for their concatenated vertices."""
    offsets = np.cumsum([0, *vertex_counts[:-1]])
    return np.vstack([each + offset for each, offset in zip(faces, offsets, strict=True)])


def area_normals(corners: NDArray[Any]) -> Rows:
    """The normal of each triangle, (F, 3, …, 3), with a length of twice its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def convex_hull(points: Rows) -> Indices:
    """Its faces, (F, 3), wound to point outward."""
    hull = scipy.spatial.ConvexHull(points)
    is_inward = np.sum(area_normals(points[hull.simplices]) * hull.equations[:, :3], axis=1) < 0
    faces: Indices = np.where(is_inward[:, None], hull.simplices[:, ::-1], hull.simplices)
    return faces


def smooth_normals(positions: NDArray[Any], faces: Indices) -> NDArray[Any]:
    """Area-weighted vertex normals. The positions are (V, 3), or (V, P, 3) for P poses."""
    vertex_and_face = (faces.ravel(), np.arange(faces.size) // 3)
    ones = np.ones(faces.size, positions.dtype)
    incidence = scipy.sparse.csr_array((ones, vertex_and_face), (len(positions), len(faces)))
    sums = incidence @ area_normals(positions[faces]).reshape(len(faces), -1)
    return normalize_last_axis(sums.reshape(positions.shape))


def posed_normals(mesh: Mesh, poses: NDArray[Any]) -> NDArray[Any]:
    """The mesh's normals in each of P poses, (V, P, 3).

    Each normal keeps its coordinates in the tangent frame of its vertex, so hard and soft edges stay as authored.
    """
    neighbors = np.zeros(len(mesh.positions), int)
    neighbors[mesh.faces] = np.roll(mesh.faces, 1, axis=1)
    points = np.concatenate([mesh.positions[:, None], poses], axis=1)  # the rest pose comes first
    points = (points / np.abs(points).max(initial=1e-30)).astype(np.float32)
    outward = smooth_normals(points, mesh.faces)
    tangents = normalize_last_axis(np.cross(outward, points[neighbors] - points))
    frame = (outward, tangents, np.cross(outward, tangents))
    rest_normals = mesh.normals.astype(np.float32)
    normals = sum(np.einsum("vi,vi->v", rest_normals, axis[:, 0])[:, None, None] * axis[:, 1:] for axis in frame)
    # A vertex whose faces have no area has no frame, and falls back on its rest normal.
    return normalize_last_axis(normals + 1e-3 * rest_normals[:, None])


def normalize_last_axis(vectors: NDArray[Any]) -> NDArray[Any]:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    units: NDArray[Any] = vectors / lengths.clip(1e-30)[..., None]
    return units


def grid_faces(rows: int, columns: int) -> Indices:
    """The triangles of a row-major grid of vertices, (F, 3). Their normal is `cross(row step, column step)`."""
    quads = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    faces: Indices = (quads + np.array([0, columns, 1, 1, columns, columns + 1])).reshape(-1, 3)
    return faces


def mean_color(meshes: tuple[Mesh, ...]) -> tuple[float, ...]:
    """Linear RGB, weighted by area."""
    areas = np.linalg.norm(area_normals(np.vstack([mesh.corners for mesh in meshes])), axis=1)
    colors = []
    for mesh in meshes:
        _, at_centroids = mesh.sample(np.arange(len(mesh.faces)), np.full(mesh.faces.shape, 1 / 3))
        colors.append(at_centroids[:, :3])
    return tuple(np.average(np.vstack(colors), axis=0, weights=areas + 1e-12))
