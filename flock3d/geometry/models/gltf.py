"""Reading the meshes and materials of a glTF or GLB file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pygltflib
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import PLAIN_COLOR, Mesh, Wrap, plain_mesh, posed_normals, smooth_normals, transform_mesh
from flock3d.geometry.models.assets import MAX_TRIANGLES, check_indices, check_triangle_count
from flock3d.geometry.models.gltf_data import DRACO, MESHOPT, Attributes, GltfDocument, plain_json
from flock3d.geometry.models.instancing import INSTANCING, Geometry, expand_instances, instance_count
from flock3d.geometry.models.rig import Rig
from flock3d.geometry.vectors import Indices

# A file may require any extension whose name starts with one of these.
ACCEPTED_EXTENSIONS = (
    DRACO,
    *MESHOPT,
    INSTANCING,
    "KHR_mesh_quantization",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
)
MAX_NODES = 20_000
TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = 4, 5, 6  # primitive modes; the lower ones are points and lines
WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}


class Material(NamedTuple):
    color: list[float] | None = None  # linear RGBA
    texture_info: dict[str, Any] | None = None  # glTF's reference to a texture
    is_opaque: bool = True
    two_sided: bool = True


def check_node_count(data: bytes) -> None:
    """On the file's bare JSON, since pygltflib takes seconds to parse that many nodes."""
    if len(plain_json(data).get("nodes") or ()) > MAX_NODES:
        raise Flock3DError(f"it has over {MAX_NODES:,} nodes, which is the limit")


def check_document(document: GltfDocument) -> None:
    """Reject a file that is unsupported or too large, before any of its data is decoded."""
    tree = document.tree
    if str(tree.asset.version).startswith("1"):
        raise Flock3DError("it is glTF 1; export it as glTF 2")
    for name in tree.extensionsRequired or ():
        if not name.startswith(ACCEPTED_EXTENSIONS):
            raise Flock3DError(f"it needs the glTF extension {name}; export it without that")
    drawn = [(each, instance_count(node, tree)) for node in tree.nodes for each in _primitives(node, tree)]
    check_triangle_count(sum(copies * _index_count(each, tree) for each, copies in drawn) / 3)
    instanced_rows = sum((copies - 1) * tree.accessors[each.attributes.POSITION].count for each, copies in drawn)
    stored_rows = sum(abs(accessor.count) for accessor in tree.accessors)
    if instanced_rows + stored_rows > 30 * MAX_TRIANGLES:
        raise Flock3DError(f"it holds more data than a model of {MAX_TRIANGLES:,} triangles, which is the limit")
    if any(_mode(each) < TRIANGLES for each, _ in drawn):
        document.assets.warn("its points and lines are left out")


def read_meshes(document: GltfDocument, rig: Rig, bind_pose: bool) -> Iterator[tuple[str | None, Mesh]]:
    """Yield each primitive's name and its mesh in the file's space, and add its vertices to the rig.

    With `bind_pose`, skins and morph targets are not applied, which usually leaves the wings spread.
    """
    tree = document.tree
    for index in _scene_nodes(tree):
        node = tree.nodes[index]
        for primitive in _primitives(node, tree):
            geometry = _read_geometry(primitive, document)
            if geometry is None:
                continue
            geometry = expand_instances(geometry, node, document)
            mesh = _build_mesh(geometry, _read_material(primitive, document), document)
            mesh = replace(mesh, rig_vertices=rig.add_primitive(index, geometry.attributes, geometry.morph_targets))
            is_rigid = node.skin is None and not geometry.morph_targets
            if bind_pose or is_rigid:
                mesh = transform_mesh(mesh, rig.rest_transforms[0, index, :3])
            else:
                pose = rig.rest_positions(mesh.rig_vertices)
                mesh = replace(mesh, positions=pose[:, 0].astype(float), normals=posed_normals(mesh, pose)[:, 0])
            yield tree.meshes[node.mesh].name, mesh


def _scene_nodes(tree: pygltflib.GLTF2) -> list[int]:
    """The nodes of the default scene, breadth first; every node if it has none. `Rig` has rejected cycles."""
    nodes = list(tree.scenes[tree.scene or 0].nodes or ()) if tree.scenes else []
    for index in nodes:
        nodes.extend(tree.nodes[index].children or ())
    return nodes or list(range(len(tree.nodes)))


def _primitives(node: pygltflib.Node, tree: pygltflib.GLTF2) -> list[pygltflib.Primitive]:
    """The specification says to skip a primitive that has no positions."""
    primitives = () if node.mesh is None else tree.meshes[node.mesh].primitives
    return [each for each in primitives if each.attributes and each.attributes.POSITION is not None]


def _index_count(primitive: pygltflib.Primitive, tree: pygltflib.GLTF2) -> int:
    accessor = primitive.attributes.POSITION if primitive.indices is None else primitive.indices
    return int(tree.accessors[accessor].count)


def _mode(primitive: pygltflib.Primitive) -> int:
    return TRIANGLES if primitive.mode is None else int(primitive.mode)


def _read_geometry(primitive: pygltflib.Primitive, document: GltfDocument) -> Geometry | None:
    """None if the primitive has no triangles."""
    attributes, indices = document.read_primitive(primitive)
    faces = _triangulate(indices, _mode(primitive))
    if not len(faces):
        return None
    positions = attributes["POSITION"]
    check_indices(faces, len(positions))
    morph_targets = [
        document.read_accessor(target["POSITION"]) if "POSITION" in target else 0.0 * positions
        for target in primitive.targets or ()
    ]
    return Geometry(attributes, faces, morph_targets)


def _triangulate(indices: Indices, mode: int) -> Indices:
    """The faces of a primitive, (F, 3). Points and lines have none."""
    if mode < TRIANGLES:
        return np.zeros((0, 3), int)
    if mode == TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    face = np.arange(len(indices) - 2)
    if mode == TRIANGLE_FAN:
        return indices[np.column_stack([np.zeros_like(face), face + 1, face + 2])]
    odd = face % 2  # every other face of a strip is wound the other way
    return indices[np.column_stack([face, face + 1 + odd, face + 2 - odd])]


def _read_material(primitive: pygltflib.Primitive, document: GltfDocument) -> Material:
    if primitive.material is None:
        return Material()
    material = document.tree.materials[primitive.material]
    specular_glossiness = (material.extensions or {}).get("KHR_materials_pbrSpecularGlossiness")
    if specular_glossiness:
        factor = specular_glossiness.get("diffuseFactor")
        texture_info = specular_glossiness.get("diffuseTexture")
    else:
        metallic_roughness = material.pbrMetallicRoughness.to_dict() if material.pbrMetallicRoughness else {}
        factor = metallic_roughness.get("baseColorFactor")
        texture_info = metallic_roughness.get("baseColorTexture")
    factor = factor or [1, 1, 1, 1]
    alpha_mode = material.alphaMode or "OPAQUE"
    # The renderer cuts out at an alpha of 0.5, so rescale to that. It never blends, so a translucent part is kept.
    cutoff = 0.5 if material.alphaCutoff is None else max(material.alphaCutoff, 1e-3)
    alpha = factor[3] * 0.5 / cutoff if alpha_mode == "MASK" else 1
    two_sided = bool(material.doubleSided) or not document.is_fitted
    return Material([*factor[:3], alpha], texture_info, alpha_mode == "OPAQUE", two_sided)


def _build_mesh(geometry: Geometry, material: Material, document: GltfDocument) -> Mesh:
    attributes, faces, _ = geometry
    positions = attributes["POSITION"].astype(float)
    normals = attributes["NORMAL"] if "NORMAL" in attributes else smooth_normals(positions, faces)
    mesh = replace(plain_mesh(positions, normals, faces), two_sided=material.two_sided)
    vertex_colors = attributes.get("COLOR_0")
    mesh.colors[:] = material.color or (PLAIN_COLOR if vertex_colors is None else 1)
    if vertex_colors is not None:
        channels = 3 if material.is_opaque else vertex_colors.shape[1]
        mesh.colors[:, :channels] *= vertex_colors[:, :channels]
    if material.texture_info:
        return _apply_texture(mesh, attributes, material.texture_info, material.is_opaque, document)
    return mesh


def _apply_texture(
    mesh: Mesh, attributes: Attributes, texture_info: dict[str, Any], is_opaque: bool, document: GltfDocument
) -> Mesh:
    texture = document.tree.textures[texture_info["index"]]
    uv_transform = (texture_info.get("extensions") or {}).get("KHR_texture_transform", {})
    uv_set = uv_transform.get("texCoord", texture_info.get("texCoord") or 0)
    uvs = attributes.get(f"TEXCOORD_{uv_set}")
    # An extension such as EXT_texture_webp may hold the only image.
    sources = [texture.source, *(each.get("source") for each in (texture.extensions or {}).values())]
    image = next((document.image(source) for source in sources if source is not None), None)
    pixels = document.assets.texture(image, opaque=is_opaque)
    if pixels is None or uvs is None:
        document.assets.warn("a part whose texture cannot be used gets a plain colour")
        mesh.colors[:, :3] *= PLAIN_COLOR[:3]
        return mesh
    sampler = None if texture.sampler is None else document.tree.samplers[texture.sampler]
    wrap_u, wrap_v = (WRAPS.get(getattr(sampler, axis, 0), "repeat") for axis in ("wrapS", "wrapT"))
    return replace(mesh, texture=pixels, uvs=_transform_uvs(uvs, uv_transform), wraps=(wrap_u, wrap_v))


def _transform_uvs(uvs: NDArray[Any], transform: dict[str, Any]) -> NDArray[Any]:
    """Apply KHR_texture_transform, and flip v, which points down in glTF."""
    as_complex = (uvs * transform.get("scale", 1)) @ (1, 1j)
    rotated = as_complex * np.exp(-1j * transform.get("rotation", 0))
    u, v = np.add([rotated.real, rotated.imag], np.reshape(transform.get("offset", (0, 0)), (2, 1)))
    return np.column_stack([u, 1 - v])
