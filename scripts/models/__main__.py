"""Generates the files in models/. Run it from the top of the checkout: `.venv/bin/python -m scripts.models`."""

from pathlib import Path

import trimesh

from scripts.models import fish, street, tower
from scripts.models.birds.assembly import bird_model
from scripts.models.birds.species import SPECIES
from scripts.models.glb import encode_glb

FOLDER = Path(__file__).parents[2] / "models"


def generate_files() -> dict[str, bytes]:
    """The contents of each file, by its path in the folder."""
    models = {name: bird_model(species) for name, species in SPECIES.items()}
    models |= {name: fish.model(each) for name, each in fish.FISHES.items()}
    models["scenery/tower"] = tower.model()
    models["scenery/square"] = street.square()
    files = {f"{name}.glb": encode_glb(model) for name, model in models.items()}
    return files | {"sphere.glb": sphere_glb(), "scenery/car.glb": street.car_glb()}


def sphere_glb() -> bytes:
    scene = trimesh.Scene()
    for level, subdivisions in enumerate((3, 1, 0)):
        sphere = trimesh.creation.icosphere(subdivisions, 0.5, vertex_colors=(200, 50, 12, 255))
        scene.add_geometry(sphere, geom_name=f"lod{level}")
    return bytes(scene.export(file_type="glb", include_normals=True))  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    for name, data in generate_files().items():
        (FOLDER / name).write_bytes(data)
