"""What a scene may use at any time in a run: at the start, after an event, or in the second flock of a comparison.

Where a function takes `varied`, those are the keys that a sweep varies.
"""

from collections.abc import Iterable

from flock3d.behaviors.registry import registered
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL


def rules_in_use(scene: Scene, varied: Iterable[str] = ()) -> list[str]:
    """The names of the users' rules that may be enabled."""
    listed = [(name, species) for species in scene.all_species.values() for name in species.behaviors]
    enabled = {name for name, species in listed if vars(species.entry("behaviors", name))["enabled"]}
    disabled = {name for name, _ in listed} - enabled
    later_changes = [dict.fromkeys(varied, True), *(event.set for event in scene.events)]
    if scene.compare.enabled:
        later_changes.append(scene.compare.set)
    for changes in later_changes:
        for key, value in flatten(changes).items():
            name, _, argument = f".{key}".partition(".behaviors.")[2].partition(".")
            # Setting any argument enables a rule, unless the scene has explicitly disabled it.
            enables = value if argument == "enabled" else name not in disabled
            if enables:
                enabled.add(name)
    return [name for name, rule in registered().items() if name in enabled and not rule.is_built_in]


def may_have_hunters(scene: Scene, varied: Iterable[str] = ()) -> bool:
    may_arrive = any(key == "predators.count" or key.endswith(".hunts") for key in (*_overridden_keys(scene), *varied))
    return may_arrive or any(species.hunts and species.count for species in scene.all_species.values())


def missing_species_warning(scene: Scene) -> str:
    """A warning if `measures.species` names a species that never exists; otherwise ""."""
    name = scene.measures.species
    if name == ALL or name in scene.all_species:
        return ""
    if any(f"{key}.".startswith(f"species.{name}.") for key in _overridden_keys(scene)):
        return ""
    return f"measures.species is '{name}', so nothing is measured. This scene has {', '.join(scene.all_species)}."


def _overridden_keys(scene: Scene) -> list[str]:
    """Every key that a named table, the second flock or an event sets."""
    named_tables = {"species": scene.species, "behaviors": scene.behaviors}
    all_changes = [named_tables, scene.compare.set, *(event.set for event in scene.events)]
    return [key for changes in all_changes for key in flatten(changes)]
