"""Reading glTF and GLB. trimesh unpacks the data, but loses or misreads some of it, which is taken raw instead."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray

from flock3d.errors import Flock3DError
from flock3d.formats.models.assets import MOST_TRIANGLES, Assets, check_triangles
from flock3d.formats.models.gltf_buffers import Tree, make_dense, unpacked
from flock3d.geometry.mesh import PLAIN_COLOR, Mesh, Wrap, placed, plain_mesh
from flock3d.geometry.vectors import normalize

UNDERSTOOD = re.compile(r"KHR_(draco_mesh_compression|mesh_quantization|lights_|materials_|texture_)|EXT_texture_")
MOST_NODES = 20_000
TRIANGLES, STRIP = 4, 5
WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}


def read_gltf(data: bytes, assets: Assets, unposed: bool) -> Iterator[tuple[object, Mesh]]:
    """Each part's name, and its mesh in its place. `unposed` leaves a skin as it was modelled, wings spread."""
    tree = unpacked(data, assets)
    for mesh in tree.get("meshes", []):  # the specification says to skip a primitive that has no positions
        mesh["primitives"] = [each for each in mesh["primitives"] if "POSITION" in each["attributes"]]
    _check(tree, assets)
    primitives = _prepare(tree)
    for primitive in primitives:
        for index in {*primitive["attributes"].values(), primitive.get("indices")} - {None}:
            make_dense(tree["accessors"][index], tree, assets)
    scene = trimesh.load_scene(io.BytesIO(json.dumps(tree).encode()), "gltf", assets, process=False)
    for node in scene.graph.nodes_geometry:
        placement, name = scene.graph[node]
        piece = scene.geometry[name]
        if isinstance(piece, trimesh.Trimesh) and len(piece.faces):
            visual: Any = piece.visual
            primitive = primitives[int(visual.material.name)]
            mesh = _mesh(piece, primitive, tree, assets)
            skin = tree["nodes"][int(str(node).split(":")[0])].get("skin")
            if unposed or skin is None or "_JOINTS_0" not in piece.vertex_attributes:
                yield name, placed(mesh, placement[:3])
            else:
                yield name, _skinned(mesh, piece, primitive, tree, skin, scene.graph)


def _check(tree: Tree, assets: Assets) -> None:
    if str(tree["asset"]["version"]).startswith("1"):
        raise Flock3DError("it is glTF 1; export it as glTF 2")
    if unknown := [name for name in tree.get("extensionsRequired", []) if not UNDERSTOOD.match(name)]:
        raise Flock3DError(f"it needs the glTF extension {unknown[0]}; export it without that, or with Draco")
    accessors, nodes, meshes = (tree.get(name, []) for name in ("accessors", "nodes", "meshes"))
    if len(nodes) > MOST_NODES:
        raise Flock3DError(f"it has over {MOST_NODES:,} nodes, which is the limit")
    used = [primitive for node in nodes if "mesh" in node for primitive in meshes[node["mesh"]]["primitives"]]
    check_triangles(sum(accessors[each.get("indices", each["attributes"]["POSITION"])]["count"] for each in used) / 3)
    if sum(abs(each["count"]) for each in accessors) > 30 * MOST_TRIANGLES:
        raise Flock3DError(f"it holds more data than a model of {MOST_TRIANGLES:,} triangles, which is the limit")
    remarks = {
        "its animations are not played": tree.get("animations"),
        "its morph targets are ignored": any("targets" in each for each in used),
        "its points, lines and fans are left out": any(each.get("mode", 4) not in (TRIANGLES, STRIP) for each in used),
        "its GPU instances are drawn once": "EXT_mesh_gpu_instancing" in tree.get("extensionsUsed", []),
    }
    assets.remarks += [text for text, holds in remarks.items() if holds]


def _prepare(tree: Tree) -> list[Tree]:
    """Rewrite the file's tree so that trimesh hands everything on, and list its primitives, each with its `look`.

    trimesh passes attributes through untouched if their names begin with `_`. A primitive is found again by a material
    of its own, and a node by its name.
    """
    materials, primitives = tree.get("materials", []), list[Tree]()
    for mesh in tree.get("meshes", []):
        mesh["primitives"] = [each for each in mesh["primitives"] if each.get("mode", TRIANGLES) in (TRIANGLES, STRIP)]
    for index, node in enumerate(tree.get("nodes", [])):
        node["name"] = f"{index}:"
        if "mesh" in node and not tree["meshes"][node["mesh"]]["primitives"]:
            del node["mesh"]  # or trimesh would drop the node, and lose its children
        if "skin" in node and "mesh" in node and "inverseBindMatrices" in tree["skins"][node["skin"]]:
            for primitive in tree["meshes"][node["mesh"]]["primitives"]:
                primitive["attributes"][f"_BINDS_{node['skin']}"] = tree["skins"][node["skin"]]["inverseBindMatrices"]
    tree["materials"] = []
    for primitive in (each for mesh in tree.get("meshes", []) for each in mesh["primitives"]):
        primitive["look"] = look = _look(materials[primitive["material"]]) if "material" in primitive else {}
        primitive["material"], attributes = len(primitives), primitive["attributes"]
        attributes |= {f"_{name}": index for name, index in attributes.items() if not name.startswith("_")}
        wanted = {"baseColorTexture": {"index": look["texture"]["index"]}} if look.get("texture") else {}
        tree["materials"].append({"name": str(len(primitives)), **wanted})
        primitives.append(primitive)
    textures = [tree["textures"][each["baseColorTexture"]["index"]] for each in tree["materials"] if len(each) > 1]
    sources = {
        each.get("source") for texture in textures for each in (texture, *texture.get("extensions", {}).values())
    }
    tree["images"] = [image if index in sources else {} for index, image in enumerate(tree.get("images", []))]
    return primitives


def _look(material: Tree) -> Tree:
    older = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness")
    table, name = (older, "diffuse") if older else (material.get("pbrMetallicRoughness", {}), "baseColor")
    factor, mode = table.get(f"{name}Factor", [1, 1, 1, 1]), material.get("alphaMode", "OPAQUE")
    # What is drawn is cut out at an alpha of one half. A see-through part stays, since nothing is blended.
    alpha = factor[3] * 0.5 / max(material.get("alphaCutoff", 0.5), 1e-3) if mode == "MASK" else 1
    return {"texture": table.get(f"{name}Texture"), "color": [*factor[:3], alpha], "opaque": mode == "OPAQUE"}


def _wraps(wanted: Tree, tree: Tree) -> tuple[Wrap, Wrap]:
    texture = tree["textures"][wanted["index"]]
    sampler = tree["samplers"][texture["sampler"]] if "sampler" in texture else {}
    return WRAPS.get(sampler.get("wrapS", 0), "repeat"), WRAPS.get(sampler.get("wrapT", 0), "repeat")


def _attribute(piece: Any, primitive: Tree, tree: Tree, name: str) -> NDArray[Any] | None:
    if (raw := piece.vertex_attributes.get(name)) is None:
        return None
    is_share = raw.dtype.kind in "iu" and tree["accessors"][primitive["attributes"][name]].get("normalized")
    values: NDArray[Any] = raw / (np.iinfo(raw.dtype).max if is_share else 1.0)
    return values


def _mesh(piece: Any, primitive: Tree, tree: Tree, assets: Assets) -> Mesh:
    def attribute(name: str, otherwise: Any = None) -> Any:
        found = _attribute(piece, primitive, tree, name)
        return otherwise if found is None else found

    look, given = primitive["look"], attribute("_NORMAL")
    mesh = plain_mesh(attribute("_POSITION"), piece.vertex_normals if given is None else given, piece.faces)
    colors = attribute("_COLOR_0")
    mesh.colors[:] = look.get("color", PLAIN_COLOR if colors is None else 1)
    if colors is not None:
        channels = 3 if look.get("opaque", True) else colors.shape[1]
        mesh.colors[:, :channels] *= colors[:, :channels]
    if wanted := look.get("texture"):
        change = wanted.get("extensions", {}).get("KHR_texture_transform", {})
        uvs = attribute(f"_TEXCOORD_{change.get('texCoord', wanted.get('texCoord', 0))}")
        texture = assets.texture(piece.visual.material.baseColorTexture, opaque=look["opaque"])
        if texture is None or uvs is None:
            assets.remark("a part whose texture cannot be used gets a plain colour")
            mesh.colors[:, :3] *= PLAIN_COLOR[:3]
        else:
            turned = (uvs * change.get("scale", 1)) @ (1, 1j) * np.exp(-1j * change.get("rotation", 0))
            u, v = np.add([turned.real, turned.imag], np.reshape(change.get("offset", (0, 0)), (2, 1)))
            mesh = replace(mesh, texture=texture, uvs=np.column_stack([u, 1 - v]), wraps=_wraps(wanted, tree))
    if (rig := attribute("_RIG")) is None or rig.shape != mesh.rig.shape or "_SITTING" not in piece.vertex_attributes:
        return mesh
    # Only a rigged model is trusted to have all its faces the right way out. Its farthest level, which has no
    # material, is a few sheets that are seen from both sides.
    sitting = {
        "sitting_positions": attribute("_SITTING"),
        "sitting_normals": attribute("_SITTING_NORMAL", mesh.normals),
    }
    return replace(mesh, rig=rig, two_sided=not look, **sitting)


def _skinned(mesh: Mesh, piece: Any, primitive: Tree, tree: Tree, skin: int, graph: Any) -> Mesh:
    """In the pose that its joints are saved in, which need not be that of its vertices."""
    joints = np.array([graph[f"{joint}:"][0] for joint in tree["skins"][skin]["joints"]])
    if (binds := piece.vertex_attributes.get(f"_BINDS_{skin}")) is not None:
        joints = joints @ binds.reshape(-1, 4, 4)[: len(joints)].transpose(0, 2, 1)
    weights = _attribute(piece, primitive, tree, "_WEIGHTS_0")
    assert weights is not None
    weights = weights / weights.sum(axis=1, keepdims=True).clip(1e-6)
    which = piece.vertex_attributes["_JOINTS_0"].astype(int)
    blended = sum(weights[:, slot, None, None] * joints[which[:, slot], :3] for slot in range(4))
    positions = np.einsum("vij,vj->vi", blended, np.column_stack([mesh.positions, np.ones(len(weights))]))
    normals = normalize(np.einsum("vij,vj->iv", np.asarray(blended)[..., :3], mesh.normals)).T
    return replace(mesh, positions=positions, normals=normals, sitting_positions=positions, sitting_normals=normals)
