"""glTF's GPU instancing: a node shows its mesh once for each row of a table of translations, rotations and scales."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.geometry.models.gltf_data import Document
from flock3d.geometry.models.rig import AT_REST
from flock3d.geometry.vectors import Indices, Rows

INSTANCING = "EXT_mesh_gpu_instancing"


class Geometry(NamedTuple):
    """Of one primitive, in its node's space."""

    attributes: dict[str, NDArray[Any]]  # each (V, W)
    faces: Indices  # (F, 3)
    targets: list[Rows]  # each morph target's moves, (V, 3)


def instance_count(node: Any, tree: Any) -> int:
    return max((tree.accessors[index].count for index in _accessors(node).values()), default=1)


def instanced(geometry: Geometry, node: Any, document: Document) -> Geometry:
    """With a copy for each of the node's instances, if it has any."""
    given, count = _accessors(node), instance_count(node, document.tree)
    if not given:
        return geometry
    shifts, turns, scales = (
        document.numbers(given[name.upper()]).astype(float) if name.upper() in given else np.tile(rest, (count, 1))
        for name, rest in AT_REST.items()
    )
    linear = Rotation.from_quat(turns).as_matrix() * scales[:, None]  # (I, 3, 3)

    def carried(rows: Rows, matrices: NDArray[Any]) -> Rows:
        copies: Rows = np.einsum("iab,vb->iva", matrices, rows).reshape(-1, 3)
        return copies

    own, vertices = geometry.attributes, len(geometry.attributes["POSITION"])
    attributes = {name: np.tile(rows, (count, 1)) for name, rows in own.items()}
    attributes["POSITION"] = carried(own["POSITION"], linear) + shifts.repeat(vertices, axis=0)
    if "NORMAL" in own:
        attributes["NORMAL"] = carried(own["NORMAL"], np.linalg.pinv(linear).swapaxes(1, 2))
    is_mirrored = scales.prod(axis=1)[:, None, None] < 0
    faces = np.where(is_mirrored, geometry.faces[:, ::-1], geometry.faces) + vertices * np.arange(count)[:, None, None]
    return Geometry(attributes, faces.reshape(-1, 3), [carried(moves, linear) for moves in geometry.targets])


def _accessors(node: Any) -> dict[str, int]:
    return dict((node.extensions or {}).get(INSTANCING, {}).get("attributes", {}))
