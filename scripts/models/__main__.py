"""Makes the files in models/. Run it from the top of the checkout: `.venv/bin/python -m scripts.models`."""

from pathlib import Path

import trimesh

from scripts.models import clips, fish, plumage, shape, tower
from scripts.models.glb import Model, glb_of
from scripts.models.skeleton import skeleton
from scripts.models.species import SPECIES, Species

FOLDER = Path(__file__).parents[2] / "models"


def files() -> dict[str, bytes]:
    """By their names in the folder."""
    models = {name: bird(each) for name, each in SPECIES.items()} | {
        name: fish.model(each) for name, each in fish.FISHES.items()
    }
    models["scenery/tower"] = tower.model()
    return {f"{name}.glb": glb_of(model) for name, model in models.items()} | {"sphere.glb": sphere()}


def bird(species: Species) -> Model:
    levels = [shape.near(species), shape.middle(species), shape.far(species)]
    return Model(levels, plumage.paint(species), skeleton(species), clips.clips(species))


def sphere() -> bytes:
    scene = trimesh.Scene()
    for level, splits in enumerate((3, 1, 0)):
        ball = trimesh.creation.icosphere(splits, 0.5, vertex_colors=(200, 50, 12, 255))
        scene.add_geometry(ball, geom_name=f"lod{level}")
    return bytes(scene.export(file_type="glb", include_normals=True))  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    for name, data in files().items():
        (FOLDER / name).write_bytes(data)
