"""Reading a model file of any format into validated meshes, in the file's own axes and units."""

import logging
import re
import warnings
from codecs import BOM_UTF8
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.engine.vectors import length, normalize
from flock3d.geometry.mesh import Levels, Mesh, area_normals, merge_meshes
from flock3d.geometry.models import gltf, trimesh_formats
from flock3d.geometry.models.assets import AssetResolver
from flock3d.geometry.models.files import GLTF_FORMATS, requiring_extra
from flock3d.geometry.models.gltf_data import GltfDocument
from flock3d.geometry.models.rig import Rig

MAX_MATERIALS = 16  # that are kept apart; each costs a draw call
# The mean cosine between vertex normals and their faces. Random normals give 0.5, and a smooth-shaded cube 0.58.
MIN_NORMAL_AGREEMENT = 0.55
LOD_SUFFIX = re.compile(r"(?:^|_)lod(\d)(?:_\d+)?$", re.IGNORECASE)

log = logging.getLogger(__name__)


class ModelFile(NamedTuple):
    path: Path
    levels: Levels  # several only if the names of its meshes end in lod0, lod1, …
    rig: Rig | None  # of a glTF file
    is_fitted: bool  # see `GltfDocument.is_fitted`


def read_model(path: Path, bind_pose: bool = False) -> ModelFile:
    """Parts that cannot be used are left out with a warning. With `bind_pose`, skins and morphs are not applied."""
    with _reading(path) as assets:
        model = _parse(path, assets, bind_pose)
    return model._replace(levels=tuple(_merge_by_material(level) for level in model.levels))


def read_rig(path: Path) -> Rig:
    """The nodes and animations of a glTF file, which need not have a mesh."""
    with _reading(path) as assets:
        return Rig(_open_gltf(path.read_bytes().removeprefix(BOM_UTF8), assets))


@contextmanager
def _reading(path: Path) -> Iterator[AssetResolver]:
    assets = AssetResolver(path)
    try:
        # The libraries warn of bad numbers and of huge images, both of which are checked here.
        with warnings.catch_warnings(action="ignore"), requiring_extra():
            yield assets
    except Flock3DError as error:
        raise Flock3DError(f"cannot use the model {path}: {error}") from error
    except MemoryError:
        raise
    except Exception as error:  # each library fails in its own way
        if isinstance(error, FileNotFoundError) and assets.warnings:
            reason = assets.warnings[-1]
        else:
            reason = f"it is damaged or not what its name says ({type(error).__name__}: {str(error)[:100]})"
        raise Flock3DError(f"cannot read the model {path}: {reason}") from error
    if assets.warnings:
        log.warning("%s: %s.", path.name, "; ".join(assets.warnings))


def _open_gltf(data: bytes, assets: AssetResolver) -> GltfDocument:
    gltf.check_node_count(data)
    return GltfDocument(data, assets)


def _parse(path: Path, assets: AssetResolver, bind_pose: bool) -> ModelFile:
    data = path.read_bytes().removeprefix(BOM_UTF8)
    suffix = path.suffix.lower()
    if suffix in GLTF_FORMATS:
        document = _open_gltf(data, assets)
        gltf.check_document(document)
        rig = Rig(document)
        is_fitted = document.is_fitted
        parts = gltf.read_meshes(document, rig, bind_pose)
    else:
        rig = None
        is_fitted = False
        parts = trimesh_formats.read_meshes(data, suffix, assets)

    by_level: dict[int, list[Mesh]] = {}
    for name, mesh in parts:
        match = LOD_SUFFIX.search(str(name))
        level = int(match[1]) if match else 0
        by_level.setdefault(level, []).append(mesh if is_fitted else _sanitize(mesh))
    if assets.error:
        raise assets.error
    levels = tuple(tuple(by_level[level]) for level in sorted(by_level))
    if not (levels and _longest_side(levels[0]) > 1e-12):
        raise Flock3DError("it has no triangles to draw")
    return ModelFile(path, levels, rig, is_fitted)


def _longest_side(meshes: tuple[Mesh, ...]) -> float:
    return float(np.ptp(np.vstack([mesh.positions for mesh in meshes]), axis=0).max())


def _sanitize(mesh: Mesh) -> Mesh:
    mesh = mesh.compacted()  # an unused vertex would distort the bounds
    if not np.abs(mesh.positions).max() < 1e30:
        raise Flock3DError("a vertex is not a finite number")
    finite = {name: np.nan_to_num(getattr(mesh, name), posinf=0, neginf=0) for name in Mesh.VERTEX_ATTRIBUTES}
    return _repair_normals(replace(mesh, **finite))


def _repair_normals(mesh: Mesh) -> Mesh:
    """Fall back on flat shading if the normals are junk, or cancel because a sheet is stored once for each side."""
    face_normals = area_normals(mesh.corners / np.abs(mesh.positions).max(initial=1e-30)).T
    areas = length(face_normals)
    vertex_normals = normalize(mesh.normals[mesh.faces[:, 0]].T)
    agreement = np.abs(np.sum(face_normals * vertex_normals, axis=0)).sum()
    if agreement >= MIN_NORMAL_AGREEMENT * areas.sum():
        return mesh
    unindexed = {name: getattr(mesh, name)[mesh.faces.ravel()] for name in Mesh.VERTEX_ATTRIBUTES}
    unindexed["normals"] = (face_normals / areas.clip(1e-300)).T.repeat(3, axis=0)
    return replace(mesh, faces=np.arange(mesh.faces.size).reshape(-1, 3), **unindexed)


def _merge_by_material(meshes: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
    """Merge the meshes that share a texture and a colour. If that leaves too many, merge by texture alone."""
    groups = _group(meshes, lambda mesh: (id(mesh.texture), mesh.wraps, mesh.colors[0].tobytes()))
    if len(groups) > MAX_MATERIALS:
        groups = _group(meshes, lambda mesh: (id(mesh.texture), mesh.wraps))
    return tuple(merge_meshes(group) for group in groups)


def _group(meshes: tuple[Mesh, ...], key: Callable[[Mesh], Hashable]) -> list[list[Mesh]]:
    groups: dict[Hashable, list[Mesh]] = {}
    for mesh in meshes:
        groups.setdefault(key(mesh), []).append(mesh)
    return list(groups.values())
