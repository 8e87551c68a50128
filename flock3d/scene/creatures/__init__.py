"""Creatures: models that are fitted to fly, with their clips baked into frames."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from flock3d.core.files import bundled
from flock3d.geometry.models import model_file, needing_extra
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.scene.creatures.creature import Creature, Gait
from flock3d.scene.settings.flight import Model
from flock3d.scene.settings.species import Species

if TYPE_CHECKING:
    from flock3d.geometry.models.reading import ModelFile


@cache
def bundled_models() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("models").glob("*.glb"))}


def is_bundled(model: Model) -> bool:
    return model.path.lower() in bundled_models()


def load_model(model: Model) -> Creature:
    """The creature, turned to face +z, centred, and scaled to a span of 1. The same file gives the same object."""
    path = model_file(model.path, bundled_models())
    motion = None if is_bundled(model) or model.motion == "none" else model.motion
    return _creature(
        path, revision_of(path), Model(forward=model.forward, up=model.up, motion=motion, clips=model.clips)
    )


def stride_of(species: Species) -> float:
    """The wingbeats in which its clip for flight comes round."""
    per_beat, _ = load_model(species.model).clips[Gait.FLY].pace(species.model.size, 0)
    return 1 / (per_beat or 1)


def clip_names(model: Model) -> list[str]:
    path = model_file(model.path, bundled_models())
    rig = _read(path, revision_of(path), False).rig
    return list(rig.animations) if rig else []


@lru_cache(maxsize=24)
def _creature(path: Path, revision: Revision, model: Model) -> Creature:
    from flock3d.scene.creatures.fitting import (
        creature_of,  # the readers are slow to import, and only drawing needs them
    )

    return creature_of(_read(path, revision, bool(model.motion) and path.suffix.lower().startswith(".gl")), model)


@lru_cache(maxsize=24)
def _read(path: Path, _revision: Revision, unposed: bool) -> "ModelFile":
    from flock3d.geometry.lod import with_detail
    from flock3d.geometry.models.reading import read_model

    file = read_model(path, unposed)
    with needing_extra():
        return file._replace(levels=with_detail(file.levels))
