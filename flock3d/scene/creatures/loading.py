"""Loading and caching creatures. The readers are slow to import and only drawing needs them, so they are lazy."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from flock3d.core.files.paths import bundled_folder
from flock3d.geometry.models.files import GLTF_FORMATS, requiring_extra, resolve_model
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.scene.creatures.creature import Creature, Gait
from flock3d.scene.settings.model import Model
from flock3d.scene.settings.species import Species

if TYPE_CHECKING:
    from flock3d.geometry.models.reading import ModelFile


@cache
def bundled_models() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled_folder("models").glob("*.glb"))}


def load_model(model: Model, is_hero: bool = False) -> Creature:
    """The creature, turned to face +z, centred, and scaled to a span of 1. The same file gives the same object.

    With `is_hero`, a bundled bird has its hero mesh, which is far finer, as its first level of detail.
    """
    path = resolve_model(model.path, bundled_models())
    plays_own_clips = model.path.lower() in bundled_models() or model.motion == "none"
    # Only the settings that affect the baking go into the cache's key.
    key = Model(forward=model.forward, up=model.up, motion=None if plays_own_clips else model.motion, clips=model.clips)
    revision = revision_of(path)
    bind_pose = bool(key.motion) and path.suffix.lower() in GLTF_FORMATS
    return _bake(path, revision, key, bind_pose, is_hero and _has_hero_mesh(_read(path, revision, bind_pose)))


def wingbeats_per_cycle(species: Species) -> float:
    """The wingbeats after which the species' clip for flight repeats."""
    cycles_per_beat, _ = load_model(species.model).clips[Gait.FLY].pace(species.model.size, 0)
    return 1 / (cycles_per_beat or 1)


def clip_names(model: Model) -> list[str]:
    path = resolve_model(model.path, bundled_models())
    rig = _read(path, revision_of(path), False).rig
    return list(rig.animations) if rig else []


@lru_cache(maxsize=24)
def _bake(path: Path, revision: Revision, model: Model, bind_pose: bool, is_hero: bool) -> Creature:
    from flock3d.scene.creatures.baking import bake_creature

    file = _read(path, revision, bind_pose)
    if _has_hero_mesh(file):
        hero, near, *farther = file.levels
        file = file._replace(levels=(hero if is_hero else near, *farther))
    return bake_creature(file, model)


def _has_hero_mesh(file: "ModelFile") -> bool:
    """It comes before the usual three levels."""
    return file.is_fitted and len(file.levels) == 4


@lru_cache(maxsize=24)
def _read(path: Path, _revision: Revision, bind_pose: bool) -> "ModelFile":
    from flock3d.geometry.lod import build_lods
    from flock3d.geometry.models.reading import read_model

    file = read_model(path, bind_pose)
    if _has_hero_mesh(file):
        return file
    with requiring_extra():
        return file._replace(levels=build_lods(file.levels))
