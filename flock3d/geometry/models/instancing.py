"""glTF's GPU instancing: a node shows its mesh once for each row of a table of translations, rotations and scales."""

from typing import Any, NamedTuple

import numpy as np
import pygltflib
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.geometry.models.animation import IDENTITY_TRS
from flock3d.geometry.models.gltf_data import Attributes, GltfDocument
from flock3d.geometry.vectors import Indices, Rows

INSTANCING = "EXT_mesh_gpu_instancing"


class Geometry(NamedTuple):
    """One primitive, in its node's space."""

    attributes: Attributes
    faces: Indices  # (F, 3)
    morph_targets: list[Rows]  # position deltas, each (V, 3)


def instance_count(node: pygltflib.Node, tree: pygltflib.GLTF2) -> int:
    return max((tree.accessors[index].count for index in _instance_accessors(node).values()), default=1)


def expand_instances(geometry: Geometry, node: pygltflib.Node, document: GltfDocument) -> Geometry:
    """Make a transformed copy of the geometry for each of the node's instances, if it has any."""
    accessors = _instance_accessors(node)
    if not accessors:
        return geometry
    count = instance_count(node, document.tree)

    def read(name: str) -> NDArray[Any]:
        if name.upper() in accessors:
            return document.read_accessor(accessors[name.upper()]).astype(float)
        return np.tile(IDENTITY_TRS[name], (count, 1))

    translations, rotations, scales = read("translation"), read("rotation"), read("scale")
    linear = Rotation.from_quat(rotations).as_matrix() * scales[:, None]  # (I, 3, 3)

    original = geometry.attributes
    vertex_count = len(original["POSITION"])
    attributes = {name: np.tile(rows, (count, 1)) for name, rows in original.items()}
    attributes["POSITION"] = _apply_each(linear, original["POSITION"]) + translations.repeat(vertex_count, axis=0)
    if "NORMAL" in original:
        attributes["NORMAL"] = _apply_each(np.linalg.pinv(linear).swapaxes(1, 2), original["NORMAL"])
    is_mirrored = scales.prod(axis=1)[:, None, None] < 0
    faces = np.where(is_mirrored, geometry.faces[:, ::-1], geometry.faces)
    faces = faces + vertex_count * np.arange(count)[:, None, None]
    morph_targets = [_apply_each(linear, deltas) for deltas in geometry.morph_targets]
    return Geometry(attributes, faces.reshape(-1, 3), morph_targets)


def _apply_each(matrices: NDArray[Any], rows: Rows) -> Rows:
    """Multiply V rows by each of I matrices, (I * V, 3)."""
    copies: Rows = np.einsum("iab,vb->iva", matrices, rows).reshape(-1, 3)
    return copies


def _instance_accessors(node: pygltflib.Node) -> dict[str, int]:
    return dict((node.extensions or {}).get(INSTANCING, {}).get("attributes", {}))
