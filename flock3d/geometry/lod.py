"""Levels of detail: decimated versions of a heavy model, for birds that are small on screen."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.engine.vectors import length, normalize
from flock3d.geometry.mesh import Levels, Mesh, area_normals, plain_mesh
from flock3d.geometry.vectors import Indices, Rows, Scalars

TRIANGLE_BUDGETS = (30_000, 500, 60)  # of each level
MIN_AREA_KEPT = 0.85  # edge collapse that keeps less of the surface is rejected
COLOR_SAMPLES = 30_000  # points on the surface, from which the coarse levels take their colours
MIN_COVERAGE = 0.3  # a coarse triangle is dropped if an alpha cut-out leaves less of it
KEY_STRIDES = (1, 2**21, 2**42)  # pack three integers into one key

Corners = NDArray[Any]  # (F, 3, 3), the vertices of each triangle


def build_lods(levels: Levels) -> Levels:
    """Three levels, or one for a light model. A file's own levels are kept if they are within the budget."""
    finest = levels[0]
    count = sum(len(mesh.faces) for mesh in finest)
    finest_budget, *coarse_budgets = TRIANGLE_BUDGETS
    if len(levels) > 1 and count <= finest_budget:
        return levels[: len(TRIANGLE_BUDGETS)]
    if count > finest_budget:
        finest = tuple(_textured_lod(mesh, finest_budget * len(mesh.faces) // count) for mesh in finest)
    if count <= 2 * coarse_budgets[-1]:
        return (finest,)
    coarse = [(_vertex_colored_lod(finest, budget),) if count > 2 * budget else finest for budget in coarse_budgets]
    return (finest, *coarse)


def _decimate(corners: Corners, budget: int) -> Corners:
    """Reduce triangles to about `budget`.

    Edge collapse keeps the shape best. Pushed far, though, it erodes open sheets from their rims, and a model of many
    small pieces loses its body first. Vertex clustering on a coarse grid takes over there.
    """
    import fast_simplification

    low = corners.min(axis=(0, 1))
    size = max(np.ptp(corners, axis=(0, 1)).max(), 1e-30)
    in_unit_cube = (corners - low) / size
    # Weld first, or every seam would stay. In a very dense mesh a coarser weld also does the first of the work, faster.
    is_dense = len(corners) >= 10 * TRIANGLE_BUDGETS[0]
    points, faces = _cluster_vertices(in_unit_cube, 3 * np.sqrt(budget) if is_dense else 2**20)
    if len(faces) > budget > TRIANGLE_BUDGETS[-1]:
        new_points, new_faces = fast_simplification.simplify(points, faces, target_count=budget)
        if _areas(new_points[new_faces]).sum() > MIN_AREA_KEPT * _areas(points[faces]).sum():
            points, faces = new_points, new_faces
            in_unit_cube = points[faces]
    resolution = np.sqrt(budget) * 2
    while len(faces) > 1.5 * budget:
        resolution *= 0.8
        points, faces = _cluster_vertices(in_unit_cube, resolution)
    decimated: Corners = points[faces] * size + low if len(faces) else corners[:budget]
    return decimated


def _cluster_vertices(corners: Corners, resolution: float) -> tuple[Rows, Indices]:
    """Merge the vertices in each cell of a grid over the unit cube, and drop degenerate and duplicate faces."""
    points = corners.reshape(-1, 3)
    cell_keys = (points * resolution).astype(np.int64) @ KEY_STRIDES
    _, clusters = np.unique(cell_keys, return_inverse=True)
    faces = clusters.reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    _, distinct = np.unique(np.sort(faces, axis=1) @ KEY_STRIDES, return_index=True)
    centroids = np.column_stack([np.bincount(clusters, axis) / np.bincount(clusters) for axis in points.T])
    return centroids, faces[distinct]


def _textured_lod(mesh: Mesh, budget: int) -> Mesh:
    """Decimate and keep the texture: each new triangle extrapolates the UVs of the old triangle nearest to it."""
    budget = max(budget, TRIANGLE_BUDGETS[1])
    if len(mesh.faces) <= budget:
        return mesh
    old = mesh.corners
    new = _decimate(old, budget)
    nearest_faces = _nearest(old.mean(axis=1), new.mean(axis=1))
    origins = old[nearest_faces, :1]
    barycentric = (new - origins) @ np.linalg.pinv(old[nearest_faces, 1:] - origins)
    old_uvs = mesh.uvs[mesh.faces[nearest_faces]]
    uvs = old_uvs[:, :1] + barycentric @ (old_uvs[:, 1:] - old_uvs[:, :1])
    nearest_vertices = _nearest(mesh.positions, new.reshape(-1, 3))
    return replace(
        _unindexed_mesh(new, mesh.normals[nearest_vertices]),
        uvs=uvs.reshape(-1, 2),
        colors=mesh.colors[nearest_vertices],
        rig_vertices=mesh.rig_vertices[nearest_vertices],
        texture=mesh.texture,
        wraps=mesh.wraps,
    )


def _vertex_colored_lod(meshes: tuple[Mesh, ...], budget: int) -> Mesh:
    """Decimate into one untextured mesh. Each triangle gets the mean colour of the surface nearest to it."""
    points, colors = _sample_colors(meshes)
    new = _decimate(np.vstack([mesh.corners for mesh in meshes]), budget)
    centroids = new.mean(axis=1)
    # A triangle owns the samples nearest to it. It also gets its own nearest sample, so that none is left without.
    owners = np.append(scipy.spatial.KDTree(centroids).query(points)[1], np.arange(len(new)))
    colors = np.vstack([colors, colors[scipy.spatial.KDTree(points).query(centroids)[1]]])
    is_opaque = colors[:, 3] >= 0.5
    weights = is_opaque + 1e-6
    total_weights = np.bincount(owners, weights)
    means = np.column_stack([np.bincount(owners, weights * channel) / total_weights for channel in colors.T[:3]])
    coverage = np.bincount(owners, is_opaque) / np.bincount(owners)
    kept = coverage >= min(MIN_COVERAGE, coverage.max())

    coarse = _unindexed_mesh(new[kept], area_normals(new[kept]).repeat(3, axis=0))
    coarse.colors[:, :3] = means[kept].repeat(3, axis=0)
    nearest_vertices = _nearest(np.vstack([mesh.positions for mesh in meshes]), coarse.positions)
    rig_vertices = np.concatenate([mesh.rig_vertices for mesh in meshes])
    return replace(coarse, rig_vertices=rig_vertices[nearest_vertices])


def _sample_colors(meshes: tuple[Mesh, ...]) -> tuple[Rows, NDArray[Any]]:
    """Points spread uniformly over the surface, (S, 3), and their linear RGBA, (S, 4)."""
    rng = np.random.default_rng(0)
    areas_by_mesh = [_areas(mesh.corners) + 1e-300 for mesh in meshes]
    total_area = sum(areas.sum() for areas in areas_by_mesh)
    samples = []
    for mesh, areas in zip(meshes, areas_by_mesh, strict=True):
        count = int(COLOR_SAMPLES * areas.sum() / total_area) + 1
        faces = rng.choice(len(areas), count, p=areas / areas.sum())
        samples.append(mesh.sample(faces, rng.dirichlet((1, 1, 1), count)))
    points, colors = zip(*samples, strict=True)
    return np.vstack(points), np.vstack(colors)


def _nearest(candidates: Rows, points: Rows) -> Indices:
    """The index of the candidate nearest to each point. An unbalanced tree is quicker to build."""
    nearest: Indices = scipy.spatial.KDTree(candidates, balanced_tree=False).query(points)[1]
    return nearest


def _unindexed_mesh(corners: Corners, normals: Rows) -> Mesh:
    """A mesh whose triangles share no vertices. The normals may be of any length, however small."""
    scaled = normals / np.abs(normals).max(axis=1, keepdims=True).clip(1e-300)
    faces = np.arange(3 * len(corners)).reshape(-1, 3)
    return plain_mesh(corners.reshape(-1, 3), normalize(scaled.T).T, faces)


def _areas(corners: Corners) -> Scalars:
    return length(area_normals(corners).T) / 2
