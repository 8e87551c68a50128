"""Reading the meshes of a glTF or GLB file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import PLAIN_COLOR, Mesh, Wrap, carried_normals, placed, plain_mesh, smooth_normals
from flock3d.geometry.models.assets import MOST_TRIANGLES, check_corners, check_triangles
from flock3d.geometry.models.gltf_data import DRACO, MESHOPT, Document
from flock3d.geometry.models.instancing import INSTANCING, Geometry, instance_count, instanced
from flock3d.geometry.models.rig import SAVED_POSE, Rig
from flock3d.geometry.vectors import Indices

# What the name of a required extension may begin with.
UNDERSTOOD = (
    *(DRACO, *MESHOPT, INSTANCING, "KHR_mesh_quantization"),
    *("KHR_lights_", "KHR_materials_", "KHR_texture_", "EXT_texture_"),
)
MOST_NODES = 20_000
TRIANGLES, STRIP, FAN = 4, 5, 6
WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}


class Look(NamedTuple):
    color: list[float] | None = None  # linear RGBA
    texture: dict[str, Any] | None = None  # as the file refers to it
    is_opaque: bool = True
    two_sided: bool = True


def is_fitted(document: Document) -> bool:
    """Whether it says that it is centred, has a span of 1, and has all its faces the right way out."""
    return bool(document.tree.asset.extras == {"fitted": True})


def check(document: Document) -> None:
    tree = document.tree
    if str(tree.asset.version).startswith("1"):
        raise Flock3DError("it is glTF 1; export it as glTF 2")
    if unknown := [name for name in tree.extensionsRequired or () if not name.startswith(UNDERSTOOD)]:
        raise Flock3DError(f"it needs the glTF extension {unknown[0]}; export it without that")
    if len(tree.nodes) > MOST_NODES:
        raise Flock3DError(f"it has over {MOST_NODES:,} nodes, which is the limit")
    used = [(each, instance_count(node, tree)) for node in tree.nodes for each in _primitives(node, tree)]
    check_triangles(sum(copies * _corner_count(each, tree) for each, copies in used) / 3)
    copied = sum((copies - 1) * tree.accessors[each.attributes.POSITION].count for each, copies in used)
    if copied + sum(abs(each.count) for each in tree.accessors) > 30 * MOST_TRIANGLES:
        raise Flock3DError(f"it holds more data than a model of {MOST_TRIANGLES:,} triangles, which is the limit")
    if any(_mode(each) < TRIANGLES for each, _ in used):
        document.assets.remark("its points and lines are left out")


def read_meshes(document: Document, rig: Rig, unposed: bool) -> Iterator[tuple[object, Mesh]]:
    """Each part's name, and its mesh in its place. `unposed` leaves a skin as it was modelled, wings spread."""
    tree = document.tree
    shown = list(tree.scenes[tree.scene or 0].nodes or ()) if tree.scenes else []
    for index in shown:
        shown += tree.nodes[index].children or ()
    for index in shown or range(len(tree.nodes)):
        node = tree.nodes[index]
        for primitive in _primitives(node, tree):
            attributes, corners = document.vertices(primitive)
            if not len(faces := _faces(corners, _mode(primitive))):
                continue
            check_corners(faces, len(attributes["POSITION"]))
            targets = [
                document.numbers(each["POSITION"]) if "POSITION" in each else 0.0 * attributes["POSITION"]
                for each in primitive.targets or ()
            ]
            attributes, faces, targets = instanced(Geometry(attributes, faces, targets), node, document)
            mesh = _mesh(attributes, faces, _look(primitive, document), document)
            mesh = replace(mesh, sources=rig.add(index, attributes, targets))
            if unposed or (node.skin is None and not targets):
                yield tree.meshes[node.mesh].name, placed(mesh, rig.saved[0, index, :3])
            else:
                pose = rig.posed(mesh.sources, SAVED_POSE, np.zeros(1))
                posed = replace(mesh, positions=pose[:, 0].astype(float), normals=carried_normals(mesh, pose)[:, 0])
                yield tree.meshes[node.mesh].name, posed


def _primitives(node: Any, tree: Any) -> list[Any]:
    """The specification says to skip one that has no positions."""
    primitives = () if node.mesh is None else tree.meshes[node.mesh].primitives
    return [each for each in primitives if each.attributes and each.attributes.POSITION is not None]


def _corner_count(primitive: Any, tree: Any) -> int:
    return int(tree.accessors[primitive.attributes.POSITION if primitive.indices is None else primitive.indices].count)


def _mode(primitive: Any) -> int:
    return TRIANGLES if primitive.mode is None else int(primitive.mode)


def _faces(corners: Indices, mode: int) -> Indices:
    if mode <= TRIANGLES:
        return corners[: len(corners) // 3 * 3 * (mode == TRIANGLES)].reshape(-1, 3)
    step = np.arange(len(corners) - 2)
    picks = [0 * step, step + 1, step + 2] if mode == FAN else [step, step + 1 + step % 2, step + 2 - step % 2]
    return corners[np.column_stack(picks)]


def _look(primitive: Any, document: Document) -> Look:
    if primitive.material is None:
        return Look()
    material = document.tree.materials[primitive.material]
    older = (material.extensions or {}).get("KHR_materials_pbrSpecularGlossiness")
    newer = material.pbrMetallicRoughness.to_dict() if material.pbrMetallicRoughness else {}
    table, name = (older, "diffuse") if older else (newer, "baseColor")
    factor, mode = table.get(f"{name}Factor") or [1, 1, 1, 1], material.alphaMode or "OPAQUE"
    # What is drawn is cut out at an alpha of one half. A see-through part stays, since nothing is blended.
    cutoff = 0.5 if material.alphaCutoff is None else max(material.alphaCutoff, 1e-3)
    alpha = factor[3] * 0.5 / cutoff if mode == "MASK" else 1
    two_sided = bool(material.doubleSided) or not is_fitted(document)
    return Look([*factor[:3], alpha], table.get(f"{name}Texture"), mode == "OPAQUE", two_sided)


def _mesh(attributes: dict[str, NDArray[Any]], faces: Indices, look: Look, document: Document) -> Mesh:
    positions, colors = attributes["POSITION"].astype(float), attributes.get("COLOR_0")
    normals = attributes["NORMAL"] if "NORMAL" in attributes else smooth_normals(positions, faces)
    mesh = replace(plain_mesh(positions, normals, faces), two_sided=look.two_sided)
    mesh.colors[:] = look.color or (PLAIN_COLOR if colors is None else 1)
    if colors is not None:
        channels = 3 if look.is_opaque else colors.shape[1]
        mesh.colors[:, :channels] *= colors[:, :channels]
    return _textured(mesh, attributes, look.texture, look.is_opaque, document) if look.texture else mesh


def _textured(
    mesh: Mesh, attributes: dict[str, NDArray[Any]], wanted: dict[str, Any], is_opaque: bool, document: Document
) -> Mesh:
    stored = document.tree.textures[wanted["index"]]
    change = (wanted.get("extensions") or {}).get("KHR_texture_transform", {})
    uvs = attributes.get(f"TEXCOORD_{change.get('texCoord', wanted.get('texCoord') or 0)}")
    sources = [stored.source, *(each.get("source") for each in (stored.extensions or {}).values())]
    image = next((document.image(source) for source in sources if source is not None), None)
    texture = document.assets.texture(image, opaque=is_opaque)
    if texture is None or uvs is None:
        document.assets.remark("a part whose texture cannot be used gets a plain colour")
        mesh.colors[:, :3] *= PLAIN_COLOR[:3]
        return mesh
    turned = (uvs * change.get("scale", 1)) @ (1, 1j) * np.exp(-1j * change.get("rotation", 0))
    u, v = np.add([turned.real, turned.imag], np.reshape(change.get("offset", (0, 0)), (2, 1)))
    sampler = None if stored.sampler is None else document.tree.samplers[stored.sampler]
    across, down = (WRAPS.get(getattr(sampler, axis, 0), "repeat") for axis in ("wrapS", "wrapT"))
    return replace(mesh, texture=texture, uvs=np.column_stack([u, 1 - v]), wraps=(across, down))
