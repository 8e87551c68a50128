"""Coarser versions of a heavy model, for birds that are small on screen."""

from dataclasses import replace

import numpy as np
import scipy

from flock3d.geometry.mesh import Levels, Mesh, crossed, plain_mesh
from flock3d.geometry.vectors import Indices, Rows, Scalars, length, normalize

TRIANGLES = (30_000, 500, 60)  # at most, in each level
AREA_KEPT = 0.85  # at least, by collapsing edges
SAMPLES = 30_000  # points on the surface, whose colours the coarse levels take
SOLID = 0.3  # a coarse triangle with less of its area left by a cut-out is dropped


def with_detail(levels: Levels) -> Levels:
    """Three levels, or one for a light model. A file's own are kept if they are light enough."""
    finest, count = levels[0], _count(levels[0])
    if len(levels) > 1 and count <= TRIANGLES[0]:
        return levels[: len(TRIANGLES)]
    if count > TRIANGLES[0]:
        finest = tuple(_thinned(mesh, TRIANGLES[0] * len(mesh.faces) // count) for mesh in finest)
    if count <= 2 * TRIANGLES[-1]:
        return (finest,)
    return (finest, *((_baked(finest, most),) if count > 2 * most else finest for most in TRIANGLES[1:]))


def _count(meshes: tuple[Mesh, ...]) -> int:
    return sum(len(mesh.faces) for mesh in meshes)


def _decimated(corners: Rows, most: int) -> Rows:
    """About so many triangles in place of these, each (F, 3, 3).

    Collapsing edges keeps the shape best. But pushed far, it eats open sheets from their rims, and a model of many
    small pieces loses its body before it loses them. There a coarse grid does better.
    """
    import fast_simplification

    low, size = corners.min(axis=(0, 1)), max(np.ptp(corners, axis=(0, 1)).max(), 1e-30)
    shares = (corners - low) / size
    # Without welding, every seam would stay. In a very dense mesh it also does the first of the work, and faster.
    points, faces = _welded(shares, 2**20 if len(corners) < 10 * TRIANGLES[0] else 3 * np.sqrt(most))
    if len(faces) > most > TRIANGLES[-1]:
        collapsed, kept = fast_simplification.simplify(points, faces, target_count=most)
        if _areas(collapsed[kept]).sum() > AREA_KEPT * _areas(points[faces]).sum():
            points, faces = collapsed, kept
            shares = points[faces]
    cells = np.sqrt(most) * 2
    while len(faces) > 1.5 * most:
        points, faces = _welded(shares, cells := 0.8 * cells)
    fewer: Rows = points[faces] * size + low if len(faces) else corners[:most]
    return fewer


def _welded(corners: Rows, cells: float) -> tuple[Rows, Indices]:
    """Points and faces, with the corners in each cell of a unit cube made one, and no triangle left twice."""
    points = corners.reshape(-1, 3)
    owners = np.unique((points * cells).astype(np.int64) @ (1, 2**21, 2**42), return_inverse=True)[1]
    faces = owners.reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    faces = faces[np.unique(np.sort(faces, axis=1) @ (1, 2**21, 2**42), return_index=True)[1]]
    return np.column_stack([np.bincount(owners, axis) / np.bincount(owners) for axis in points.T]), faces


def _thinned(mesh: Mesh, most: int) -> Mesh:
    """It keeps its texture: each new triangle carries on the mapping of the old one nearest to it."""
    if len(mesh.faces) <= (most := max(most, TRIANGLES[1])):
        return mesh
    old = mesh.positions[mesh.faces]
    new = _decimated(old, most)
    nearest = scipy.spatial.KDTree(old.mean(axis=1), balanced_tree=False).query(new.mean(axis=1))[1]
    shares = (new - old[nearest, :1]) @ np.linalg.pinv(old[nearest, 1:] - old[nearest, :1])
    uvs = mesh.uvs[mesh.faces[nearest]]
    vertices = scipy.spatial.KDTree(mesh.positions, balanced_tree=False).query(new.reshape(-1, 3))[1]
    return replace(
        _of_corners(new, mesh.normals[vertices]),
        uvs=(uvs[:, :1] + shares @ (uvs[:, 1:] - uvs[:, :1])).reshape(-1, 2),
        colors=mesh.colors[vertices],
        sources=mesh.sources[vertices],
        texture=mesh.texture,
        wraps=mesh.wraps,
    )


def _baked(meshes: tuple[Mesh, ...], most: int) -> Mesh:
    """One mesh with no texture. Each triangle has the mean colour of the surface nearest to it."""
    random, corners = np.random.default_rng(0), [mesh.positions[mesh.faces] for mesh in meshes]
    areas = [_areas(each) + 1e-300 for each in corners]
    points, colors = [], []
    for mesh, area in zip(meshes, areas, strict=True):
        faces = random.choice(len(area), int(SAMPLES * area.sum() / sum(map(np.sum, areas))) + 1, p=area / area.sum())
        position, color = mesh.at(faces, random.dirichlet((1, 1, 1), len(faces)))
        points.append(position)
        colors.append(color)
    places, paints = np.vstack(points), np.vstack(colors)
    new = _decimated(np.vstack(corners), most)
    middles = new.mean(axis=1)
    # Each triangle gets the samples nearest to it, and in any case its own nearest.
    owners: Indices = np.append(scipy.spatial.KDTree(middles).query(places)[1], np.arange(len(new)))
    paints = np.vstack([paints, paints[scipy.spatial.KDTree(places).query(middles)[1]]])
    solid = paints[:, 3] >= 0.5
    weights = solid + 1e-6
    means = np.column_stack(
        [np.bincount(owners, weights * each) / np.bincount(owners, weights) for each in paints.T[:3]]
    )
    cover = np.bincount(owners, solid) / np.bincount(owners)
    kept = cover >= min(SOLID, cover.max())
    coarse = _of_corners(new[kept], crossed(new[kept]).repeat(3, axis=0))
    coarse.colors[:, :3] = means[kept].repeat(3, axis=0)
    finder = scipy.spatial.KDTree(np.vstack([mesh.positions for mesh in meshes]), balanced_tree=False)
    return replace(coarse, sources=np.concatenate([mesh.sources for mesh in meshes])[finder.query(coarse.positions)[1]])


def _of_corners(corners: Rows, normals: Rows) -> Mesh:
    normals = normals / np.abs(normals).max(axis=1, keepdims=True).clip(1e-300)
    return plain_mesh(corners.reshape(-1, 3), normalize(normals.T).T, np.arange(3 * len(corners)).reshape(-1, 3))


def _areas(corners: Rows) -> Scalars:
    return length(crossed(corners).T) / 2
