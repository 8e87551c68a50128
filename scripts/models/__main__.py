"""Makes the files in models/. Run it from the top of the checkout: `.venv/bin/python -m scripts.models`."""

from pathlib import Path

import numpy as np
import trimesh
from PIL import Image
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from scripts.models import plumage, shape
from scripts.models.species import SPECIES, Species

FOLDER = Path(__file__).parents[2] / "models"


def models() -> dict[str, trimesh.Scene]:
    return {name: bird(each) for name, each in SPECIES.items()} | {"sphere": sphere()}


def bird(species: Species) -> trimesh.Scene:
    atlas = plumage.paint(species)
    material = PBRMaterial(baseColorTexture=atlas, metallicFactor=0.0, roughnessFactor=0.9)  # type: ignore[no-untyped-call]
    levels = [_mesh(parts) for parts in (shape.near(species), shape.middle(species), shape.far(species))]
    for mesh, uvs in levels[:2]:
        mesh.visual = TextureVisuals(uv=uvs, material=material)  # type: ignore[no-untyped-call]
    # A few pixels of bird need no texture, and its sheets are seen from both sides.
    mesh, uvs = levels[2]
    blurred = np.asarray(atlas.resize((16, 16), Image.Resampling.BOX)) / 255
    cells = (uvs * 16).astype(int).clip(0, 15)
    mesh.visual.vertex_colors = blurred[15 - cells[:, 1], cells[:, 0]] ** 2.2  # type: ignore[union-attr]
    return _with_levels([mesh for mesh, _ in levels])


def sphere() -> trimesh.Scene:
    return _with_levels([trimesh.creation.icosphere(n, 0.5, vertex_colors=(200, 50, 12, 255)) for n in (3, 1, 0)])


def _with_levels(meshes: list[trimesh.Trimesh]) -> trimesh.Scene:
    scene = trimesh.Scene()
    for level, mesh in enumerate(meshes):
        scene.add_geometry(mesh, geom_name=f"lod{level}")
    return scene


def _mesh(parts: list[shape.Part]) -> tuple[trimesh.Trimesh, shape.Array]:
    firsts = np.cumsum([0] + [len(part.spread) for part in parts])
    faces = np.vstack([part.faces + first for part, first in zip(parts, firsts, strict=False)])
    flying, sitting = (
        trimesh.Trimesh(np.vstack([getattr(part, pose) for part in parts]), faces, process=False)
        for pose in ("spread", "sitting")
    )
    rig = np.vstack([np.tile(part.rig, (len(part.spread), 1)) for part in parts])
    attributes = {"_SITTING": sitting.vertices, "_SITTING_NORMAL": sitting.vertex_normals, "_RIG": rig}
    flying.vertex_attributes.update({name: np.asarray(values, np.float32) for name, values in attributes.items()})
    return flying, np.vstack([part.uvs for part in parts])


if __name__ == "__main__":
    for name, scene in models().items():
        scene.export(FOLDER / f"{name}.glb", include_normals=True)  # type: ignore[no-untyped-call]
