"""Loading a creature from a model file.

A file whose meshes are named `lod0`, `lod1`, … holds its own levels of detail. A glTF mesh with the vertex attributes
`_RIG`, `_SITTING` and `_SITTING_NORMAL` can flap and sit, and is already centred with a span of 1; `Mesh` says what
they hold.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from flock3d.errors import Flock3DError
from flock3d.files import bundled, check_readable, user_path, version_of
from flock3d.geometry.detail import with_detail
from flock3d.geometry.mesh import BENDS, Levels, Mesh, placed
from flock3d.geometry.vectors import Scalars
from flock3d.scene.events import in_firing_order
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.messages import ConflictError
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.settings.flight import Axis, Model
from flock3d.scene.settings.species import species_of
from flock3d.world.perches import STANDING_HEIGHT

FORMATS = (".glb", ".gltf", ".obj", ".ply", ".stl")
MOST_MEGABYTES = 300
LONGEST = 2.0  # spans; a fish or a fox is scaled by its length, or it would dwarf the birds' spacing

log = logging.getLogger(__name__)


@cache
def bundled_models() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("models").glob("*.glb"))}


def is_bundled(model: Model) -> bool:
    return model.path.lower() in bundled_models()


def check_models(scene: Scene, with_events: bool = True) -> None:
    """Load every species' model on both sides, and those that events will bring."""
    for each in filter(None, (scene, second_scene(scene))):
        for species in species_of(each).values():
            load_model(species.model)
    for event in in_firing_order(scene) if with_events else ():
        changes = {key: value for key, value in flatten(event.set).items() if may_change_a_model(key)}
        if changes:
            with suppress(ConflictError):  # it rests on keys that were left out here
                scene = with_changes(scene, changes)
            check_models(scene, with_events=False)


def may_change_a_model(key: str) -> bool:
    return ".model." in key or key.startswith("compare")


def load_model(model: Model) -> Levels:
    """The creature, turned to face +z, centred, and scaled to a span of 1. The same file gives the same object."""
    path = bundled_models().get(model.path.lower(), user_path(model.path))
    if path.suffix.lower() not in FORMATS:
        names, endings = ", ".join(bundled_models()), ", ".join(FORMATS)
        raise Flock3DError(f"'{model.path}' is not a model: use one of {names}, or a file that ends in {endings}")
    check_readable(path, MOST_MEGABYTES)
    return _fitted(path.absolute(), version_of(path), model.forward, model.up, model.flap and not is_bundled(model))


@lru_cache(maxsize=40)
def _fitted(path: Path, version: object, forward: Axis, up: Axis, flap: bool) -> Levels:
    levels = _read(path, version, flap and path.suffix.lower().startswith(".gl"))
    placement = np.eye(3, 4)
    placement[:, :3] = [np.cross(_direction(up), _direction(forward)), _direction(up), _direction(forward)]
    if levels[0][0].is_rigged:
        return tuple(tuple(placed(mesh, placement) for mesh in level) for level in levels)
    points = np.vstack([mesh.positions for mesh in levels[0]]) @ placement[:, :3].T
    low, sides = points.min(axis=0), np.ptp(points, axis=0)
    placement[:, 3] = -(low + sides / 2)
    span = max(sides[0], sides.max() / LONGEST)

    def fitted(mesh: Mesh) -> Mesh:
        mesh = placed(mesh, placement / span)
        standing = mesh.positions + np.array([0, sides[1] / span / 2 - STANDING_HEIGHT, 0])
        return replace(mesh, sitting_positions=standing, rig=mesh.rig + np.array([BENDS * flap, 0]))

    return tuple(tuple(map(fitted, level)) for level in levels)


@lru_cache(maxsize=40)
def _read(path: Path, _version: object, unposed: bool) -> Levels:
    from flock3d.formats.models.reading import read_model  # trimesh is slow to import, and only drawing needs it

    levels, remarks = read_model(path, unposed)
    if remarks:
        log.warning("%s: %s.", path.name, "; ".join(remarks))
    return with_detail(levels)


def _direction(axis: Axis) -> Scalars:
    return np.array([float(f"{axis[0]}1") * (name == axis[1]) for name in "xyz"])
