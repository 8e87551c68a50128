"""The changes that add a species to a scene, or remove one."""

import itertools

from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK, PREDATORS

INITIAL_COUNT = 60
# New species take these in turn: a bundled model, and its size relative to the flock's.
APPEARANCES = (("pigeon", 1.5), ("starling", 0.75), ("falcon", 1.25))


def changes_to_add_species(scene: Scene, typed_name: str) -> tuple[str, Changes]:
    """Return an unused name, and the changes that add a species that looks different from the flock."""
    path, relative_size = APPEARANCES[len(scene.species) % len(APPEARANCES)]
    stem = "_".join(typed_name.replace(".", " ").replace("-", " ").split()) or f"{path}s"
    candidates = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    name = next(candidate for candidate in candidates if candidate not in scene.species)
    size = round(min(relative_size * scene.flock.model.size, 20), 2) or 0.01
    model = {"path": path, "forward": "+z", "up": "+y", "size": size}
    return name, {f"species.{name}": {"count": INITIAL_COUNT, "model": model}}


def changes_to_remove_species(scene: Scene, name: str) -> Changes:
    """The changes that remove a species, and every reference to it."""
    relations = [f"{FLOCK}.joins", f"{FLOCK}.hunts", f"{PREDATORS}.hunts"]
    for other in scene.species:
        if other != name:
            relations += [f"species.{other}.joins", f"species.{other}.hunts"]
    changes: dict[str, object] = {
        key: [other for other in scene.get(key) if other != name] for key in relations if name in scene.get(key)
    }
    if scene.measures.species == name:
        changes["measures.species"] = FLOCK
    # Otherwise the second flock's overrides would bring the species back.
    overrides = _without_species(scene.compare.set, name)
    if overrides != scene.compare.set:
        changes["compare.set"] = overrides
    return changes | {f"species.{name}": None}


def _without_species(changes: Changes, name: str) -> Changes:
    kept = {}
    for key, value in changes.items():
        if f"{key}.".startswith(f"species.{name}."):
            continue
        is_relation = key.endswith((".joins", ".hunts"))
        kept[key] = [other for other in value if other != name] if is_relation and value else value
    return kept
