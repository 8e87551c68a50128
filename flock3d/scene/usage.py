"""What a scene may use at any time in a run: at the start, after an event, or in the second flock of a comparison.

Where a function takes `varied`, those are the keys that a sweep varies.
"""

import re
from collections.abc import Iterable

from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.registry import user_rule_names
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL

FLIGHT_KEY = re.compile(r"(flock|species\.\w+)\.flight")


def rules_in_use(scene: Scene, varied: Iterable[str] = ()) -> list[str]:
    """The names of the users' behaviours that may be enabled."""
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
    return [name for name in user_rule_names() if name in enabled]


def integrators_in_use(scene: Scene, varied: Iterable[str] = ()) -> list[str]:
    """The names of the users' integrators that a species may fly by."""
    names = user_rule_names(Integrator)
    if any(map(FLIGHT_KEY.fullmatch, varied)):
        return list(names)
    later_changes = map(flatten, (scene.compare.set, *(event.set for event in scene.events)))
    chosen = [value for changes in later_changes for key, value in changes.items() if FLIGHT_KEY.fullmatch(key)]
    chosen += [species.integrator for species in scene.all_species.values()]
    return [name for name in names if name in chosen]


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


def switch_for(name: str) -> tuple[str, str | bool]:
    """The key and the value that put a user's behaviour or integrator to use."""
    return ("flock.flight", name) if name in user_rule_names(Integrator) else (f"behaviors.{name}.enabled", True)
