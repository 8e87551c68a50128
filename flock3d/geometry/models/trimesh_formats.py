"""Reading OBJ, PLY and STL files, through trimesh."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.geometry.mesh import PLAIN_COLOR, Mesh, plain_mesh
from flock3d.geometry.models.assets import AssetResolver, check_indices, check_triangle_count

STL_HEADER_BYTES = 84
STL_TRIANGLE_BYTES = 50


def read_meshes(data: bytes, suffix: str, assets: AssetResolver) -> Iterator[tuple[str | None, Mesh]]:
    """Yield the name and the mesh of each part."""
    import trimesh  # slow to import, and the bundled models do not need it

    check_triangle_count(_estimate_triangles(data, suffix))
    file_type = suffix.removeprefix(".")
    scene = trimesh.load_scene(io.BytesIO(data), file_type, assets, process=False)  # type: ignore[arg-type]
    parts = {name: part for name, part in scene.geometry.items() if isinstance(part, trimesh.Trimesh)}
    check_triangle_count(sum(len(part.faces) for part in parts.values()))
    for name, part in parts.items():
        if len(part.faces):
            check_indices(part.faces, len(part.vertices))
            yield name, _convert(part, assets)


def _estimate_triangles(data: bytes, suffix: str) -> int:
    """A lower bound that needs no parsing, so that an oversized file is rejected quickly."""
    if suffix == ".ply":
        declared = re.search(rb"element face (\d+)", data[:10_000])
        return int(declared[1]) if declared else 0
    if suffix == ".stl":
        return data.count(b"endfacet") or (len(data) - STL_HEADER_BYTES) // STL_TRIANGLE_BYTES
    return data.count(b"\nf ")


def _convert(part: Any, assets: AssetResolver) -> Mesh:
    """`part` is a `trimesh.Trimesh`, whose type hints do not say which attributes each kind of visual has."""
    if part.visual.kind == "face":
        part.unmerge_vertices()  # so that face colours become vertex colours
    mesh = plain_mesh(part.vertices, part.vertex_normals, part.faces)
    visual = part.visual
    if visual.kind == "texture":
        properties = visual.material.kwargs
        image = visual.material.image
        # trimesh makes up a grey image for a missing material. Only an image from a file has a format.
        is_usable = image and image.format and visual.uv is not None
        mask = assets.image(" ".join(properties["map_d"])) if "map_d" in properties else None
        texture = assets.texture(image, mask) if is_usable else None
        if texture is not None:
            # The diffuse colour is ignored, since some programs write black for it beside a texture.
            return replace(mesh, texture=texture, uvs=np.asarray(visual.uv)[:, :2], colors=np.ones_like(mesh.colors))
        mesh.colors[:, :3] = np.resize(properties.get("kd", PLAIN_COLOR), 3)
    elif visual.kind is not None:
        mesh.colors[:, :3] = (visual.vertex_colors[:, :3] / 255) ** 2  # a gamma of 2 stands in for sRGB
    return mesh
