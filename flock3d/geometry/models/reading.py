"""Reading a model file into meshes, as it lies in the file's own axes."""

import io
import logging
import re
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import PLAIN_COLOR, Levels, Mesh, crossed, joined, plain_mesh
from flock3d.geometry.models import gltf, needing_extra
from flock3d.geometry.models.assets import Assets, check_corners, check_triangles
from flock3d.geometry.models.gltf_data import Document
from flock3d.geometry.models.rig import Rig
from flock3d.geometry.vectors import length, normalize

MOST_MATERIALS = 16  # that are kept apart; each costs a draw
TRUE_NORMALS = 0.55  # their mean cosine with their faces; chance gives 0.5, and a smooth cube 0.58


log = logging.getLogger(__name__)


class ModelFile(NamedTuple):
    path: Path
    levels: Levels  # its own: meshes whose names end in lod0, lod1, …
    rig: Rig | None
    is_fitted: bool


def read_model(path: Path, unposed: bool = False) -> ModelFile:
    """What cannot be used is named in a warning."""
    assets, ending, levels = Assets(path), path.suffix.lower()[1:], dict[int, list[Mesh]]()
    rig, is_fitted = None, False
    try:
        # The numbers are checked below, and a texture's size before it is decoded.
        with warnings.catch_warnings(action="ignore"), needing_extra():
            data = path.read_bytes().removeprefix(BOM_UTF8)
            if ending.startswith("gl"):
                gltf.check(document := Document(data, assets))
                rig, is_fitted = Rig(document), gltf.is_fitted(document)
                parts = gltf.read_meshes(document, rig, unposed)
            else:
                parts = _read_other(data, ending, assets)
            for name, mesh in parts:
                level = re.search(r"(?:^|_)lod(\d)(?:_\d+)?$", str(name), re.IGNORECASE)
                levels.setdefault(int(level[1]) if level else 0, []).append(mesh if is_fitted else _checked(mesh))
        if assets.refusal:
            raise assets.refusal
        if not (levels and np.ptp(np.vstack([mesh.positions for mesh in levels[min(levels)]]), axis=0).max() > 1e-12):
            raise Flock3DError("it has no triangles to draw")
    except Flock3DError as error:
        raise Flock3DError(f"cannot use the model {path}: {error}") from error
    except MemoryError:
        raise
    except Exception as error:  # each reader fails in its own way
        reason = f"it is damaged or not what its name says ({type(error).__name__}: {str(error)[:100]})"
        reason = assets.remarks[-1] if isinstance(error, FileNotFoundError) and assets.remarks else reason
        raise Flock3DError(f"cannot read the model {path}: {reason}") from error
    if assets.remarks:
        log.warning("%s: %s.", path.name, "; ".join(assets.remarks))
    return ModelFile(path, tuple(_by_material(levels[level]) for level in sorted(levels)), rig, is_fitted)


def _read_other(data: bytes, ending: str, assets: Assets) -> Iterator[tuple[object, Mesh]]:
    """OBJ, PLY or STL."""
    import trimesh  # it is slow to import, and the bundled models do without

    check_triangles(_least_triangles(data, ending))
    scene = trimesh.load_scene(io.BytesIO(data), ending, assets, process=False)  # type: ignore[arg-type]
    pieces = {name: piece for name, piece in scene.geometry.items() if isinstance(piece, trimesh.Trimesh)}
    check_triangles(sum(len(piece.faces) for piece in pieces.values()))
    for name, piece in pieces.items():
        if len(piece.faces):
            check_corners(piece.faces, len(piece.vertices))
            yield name, _mesh(piece, assets)


def _least_triangles(data: bytes, ending: str) -> float:
    """Without parsing the file, which takes long."""
    if ending == "ply":
        faces = re.search(rb"element face (\d+)", data[:10_000])
        return int(faces[1]) if faces else 0
    if ending == "stl":
        return data.count(b"endfacet") or (len(data) - 84) // 50
    return data.count(b"\nf ")


def _mesh(piece: Any, assets: Assets) -> Mesh:
    if piece.visual.kind == "face":
        piece.unmerge_vertices()
    mesh, visual = plain_mesh(piece.vertices, piece.vertex_normals, piece.faces), piece.visual
    if visual.kind == "texture":
        given, image = visual.material.kwargs, visual.material.image
        # trimesh makes up a grey picture for a material that is missing. One from a file has a format.
        image = image if image and image.format and visual.uv is not None else None
        texture = assets.texture(image, assets.image(" ".join(given["map_d"])) if "map_d" in given else None)
        if texture is not None:
            # The diffuse colour is left out, since some programs write black for it beside a texture.
            return replace(mesh, texture=texture, uvs=np.asarray(visual.uv)[:, :2], colors=np.ones_like(mesh.colors))
        mesh.colors[:, :3] = np.resize(given.get("kd", PLAIN_COLOR), 3)
    elif visual.kind is not None:
        mesh.colors[:, :3] = (visual.vertex_colors[:, :3] / 255) ** 2
    return mesh


def _checked(mesh: Mesh) -> Mesh:
    mesh = mesh.compacted()  # a stray vertex would upset its size
    if not np.abs(mesh.positions).max() < 1e30:
        raise Flock3DError("a vertex is not a finite number")
    mesh = replace(mesh, **{name: np.nan_to_num(getattr(mesh, name), posinf=0, neginf=0) for name in Mesh.PER_VERTEX})
    return _with_true_normals(mesh)


def _with_true_normals(mesh: Mesh) -> Mesh:
    """Normals can be junk, or cancel where a sheet is there twice. Such a part is shaded face by face instead."""
    facings = crossed(mesh.positions[mesh.faces] / np.abs(mesh.positions).max(initial=1e-30)).T
    areas = length(facings)
    if (
        np.abs(np.sum(facings * normalize(mesh.normals[mesh.faces[:, 0]].T), axis=0)).sum()
        >= TRUE_NORMALS * areas.sum()
    ):
        return mesh
    normals = (facings / areas.clip(1e-300)).T.repeat(3, axis=0)
    corners = {name: getattr(mesh, name)[mesh.faces.ravel()] for name in Mesh.PER_VERTEX}
    corners |= {"normals": normals, "faces": np.arange(len(normals)).reshape(-1, 3)}
    return replace(mesh, **corners)


def _by_material(meshes: list[Mesh]) -> tuple[Mesh, ...]:
    """Parts that look alike are joined. Where that leaves too many, so are all that share a texture."""

    def texture(mesh: Mesh) -> object:
        return id(mesh.texture), mesh.wraps

    for key in (lambda mesh: (texture(mesh), mesh.colors[0].tobytes()), texture):
        groups: dict[object, list[Mesh]] = {}
        for mesh in meshes:
            groups.setdefault(key(mesh), []).append(mesh)
        if len(groups) <= MOST_MATERIALS:
            break
    return tuple(map(joined, groups.values()))
