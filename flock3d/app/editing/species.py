"""The changes that add a species to a scene, or take one out."""

import itertools

from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK, PREDATORS

FIRST_COUNT = 60
LOOKS = (("pigeon", 1.5), ("starling", 0.75), ("falcon", 1.25))  # in turn: a model, and its size beside the flock's


def with_species(scene: Scene, typed: str) -> tuple[str, Changes]:
    """Its name, which is one that is free, and a look that tells it from the flock."""
    model, size = LOOKS[len(scene.species) % len(LOOKS)]
    stem = "_".join(typed.replace(".", " ").replace("-", " ").split()) or f"{model}s"
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    name = next(each for each in names if each not in scene.species)
    look = {
        "path": model,
        "forward": "+z",
        "up": "+y",
        "size": round(min(size * scene.flock.model.size, 20), 2) or 0.01,
    }
    return name, {f"species.{name}": {"count": FIRST_COUNT, "model": look}}


def without_species(scene: Scene, name: str) -> Changes:
    """Whatever names it lets go of it."""
    others = [FLOCK, PREDATORS, *(f"species.{other}" for other in scene.species if other != name)]
    keys = [f"{table}.{relation}" for table in others for relation in ("joins", "hunts")]
    keys.remove(f"{PREDATORS}.joins")
    changes: dict[str, object] = {
        key: [each for each in scene.get(key) if each != name] for key in keys if name in scene.get(key)
    }
    if scene.measures.species == name:
        changes["measures.species"] = FLOCK
    if (apart := _without(scene.compare.set, name)) != scene.compare.set:
        changes["compare.set"] = apart
    return changes | {f"species.{name}": None}


def _without(changes: Changes, name: str) -> Changes:
    """Or the second flock would bring it back."""
    return {
        key: [each for each in value if each != name] if key.endswith((".joins", ".hunts")) and value else value
        for key, value in changes.items()
        if not f"{key}.".startswith(f"species.{name}.")
    }
