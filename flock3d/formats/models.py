"""Loading a creature from a model file.

A file whose meshes are named `lod0`, `lod1`, … holds levels of detail. A mesh with the vertex attributes `_RIG`,
`_SITTING` and `_SITTING_NORMAL` can flap and sit, and is already centred with a span of 1; `Mesh` says what they hold.
"""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.errors import Flock3DError
from flock3d.files import bundled, user_path
from flock3d.geometry.mesh import Levels, Mesh
from flock3d.geometry.vectors import Rows, unit
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.settings.flight import Axis, Model

FORMATS = (".glb", ".gltf", ".obj", ".ply", ".stl")
PLAIN_COLOR = (0.3, 0.3, 0.32, 1.0)
WHITE = np.full((1, 1, 4), 255, np.uint8)


def bundled_models() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("models").glob("*.glb"))}


def check_models(scene: Scene) -> None:
    for each in filter(None, (scene, second_scene(scene))):
        load_model(each.flock.model)
        load_model(each.predators.model)


def load_model(model: Model) -> Levels:
    """The creature, turned to face +z, centred, and scaled to a span of 1. The same file gives the same object."""
    path = bundled_models().get(model.path.lower(), user_path(model.path))
    if path.suffix.lower() not in FORMATS:
        names, endings = ", ".join(bundled_models()), ", ".join(FORMATS)
        raise Flock3DError(f"'{model.path}' is not a model: use one of {names}, or a file that ends in {endings}")
    try:
        return _load(path, path.stat().st_mtime_ns, model.forward, model.up)
    except OSError as error:
        raise Flock3DError(f"cannot read the model {path}: {error.strerror}") from error


@lru_cache(maxsize=8)
def _load(path: Path, _version: int, forward: Axis, up: Axis) -> Levels:
    import trimesh  # it takes a second to import, and only drawing needs it

    turn = np.array([np.cross(_direction(up), _direction(forward)), _direction(up), _direction(forward)])
    levels: dict[int, list[Mesh]] = {}
    try:
        scene = trimesh.load_scene(path, process=False)
        for node in scene.graph.nodes_geometry:
            placement, name = scene.graph[node]
            piece, level = scene.geometry[name], re.fullmatch(r"lod(\d)", str(name))
            if isinstance(piece, trimesh.Trimesh) and len(piece.faces):
                levels.setdefault(int(level[1]) if level else 0, []).append(_mesh(piece, turn @ placement[:3]))
    except Exception as error:  # each of trimesh's readers fails in its own way
        raise Flock3DError(
            f"cannot read the model {path}: it is damaged or not what its name says ({error})"
        ) from error
    pieces = [mesh for level in levels.values() for mesh in level]
    points = np.vstack([np.zeros((0, 3)), *(mesh.positions for mesh in pieces)])
    if not len(points) or not np.isfinite(points).all() or not np.ptp(points[:, 0]) > 0:
        raise Flock3DError(f"the model {path} has no triangles to draw; if it is compressed, export it uncompressed")
    low, high = points.min(axis=0), points.max(axis=0)

    def fitted(mesh: Mesh) -> Mesh:
        positions = (mesh.positions - (low + high) / 2) / (high - low)[0]
        return mesh if mesh.rig.any() else replace(mesh, positions=positions, sitting_positions=positions)

    return tuple(tuple(map(fitted, levels[level])) for level in sorted(levels))


def _direction(axis: Axis) -> NDArray[Any]:
    return np.array([float(f"{axis[0]}1") * (name == axis[1]) for name in "xyz"])


def _mesh(piece: Any, placement: NDArray[Any]) -> Mesh:
    """`placement` is (3, 4): a linear map, then a shift."""

    def points(rows: Rows) -> Rows:
        moved: Rows = np.asarray(rows) @ placement[:, :3].T + placement[:, 3]
        return moved

    def normals(rows: Rows) -> Rows:
        return unit((np.asarray(rows) @ np.linalg.pinv(placement[:, :3])).T).T

    count, extras, visual = len(piece.vertices), piece.vertex_attributes, piece.visual
    colors, texture, uvs, two_sided = np.tile(PLAIN_COLOR, (count, 1)), WHITE, np.zeros((count, 2)), True
    if visual.kind == "texture":
        material = visual.material.to_pbr() if hasattr(visual.material, "to_pbr") else visual.material
        colors[:] = 1 if material.baseColorFactor is None else material.baseColorFactor / 255
        if material.baseColorTexture is not None and visual.uv is not None:
            texture, uvs = np.asarray(material.baseColorTexture.convert("RGBA")), visual.uv
        # Only a rigged model is trusted to have all its faces the right way out.
        two_sided = "_RIG" not in extras
    elif visual.kind is not None:
        colors = visual.vertex_colors / 255
    return Mesh(
        positions=points(piece.vertices),
        normals=normals(piece.vertex_normals),
        sitting_positions=points(extras.get("_SITTING", piece.vertices)),
        sitting_normals=normals(extras.get("_SITTING_NORMAL", piece.vertex_normals)),
        rig=extras.get("_RIG", np.zeros((count, 2))),
        uvs=uvs,
        colors=colors,
        faces=np.asarray(piece.faces),
        texture=texture,
        two_sided=two_sided,
    )
