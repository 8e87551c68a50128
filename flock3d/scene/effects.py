"""Telling when a setting would have no effect, from what its declaration says that it needs."""

from collections.abc import Iterable

from flock3d.behaviors.registry import known
from flock3d.core.declarations import declarations, declared_at
from flock3d.scene.keys import flatten
from flock3d.scene.labels import in_words
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.species import FLOCK, PREDATORS, Species, species_of


def owners_of(scene: Scene, key: str) -> list[Species]:
    """The species that a key may bear on."""
    table, *rest = key.split(".")
    species = species_of(scene)
    if table == "species" and rest:
        return [species[rest[0]]] if rest[0] in species else []
    if table in (FLOCK, PREDATORS):
        return [species[table], *(species[name] for name in scene.species)]
    return [each for each in species.values() if each.name != PREDATORS or table not in declarations(Species)]


def lacking(scene: Scene, key: str) -> str:
    """In words, what a setting needs for any effect and does not have."""
    needs = declared_at(Scene, key).hints.needs
    if needs and (owners := owners_of(scene, key)) and not any(needs.holds(scene, species) for species in owners):
        return needs.words
    return ""


def why_idle(scene: Scene, key: str) -> str:
    """A sentence that says why a setting has no effect just now, or nothing if it has one."""
    names = key.split(".")
    for depth in range(1, len(names) + 1):
        table = ".".join(names[:depth])
        if needed := lacking(scene, table):
            return f"It has no effect now: it needs {needed}."
        switch = declared_at(Scene, table).hints.switch
        is_inherited = depth == 1 and scene.species  # by a species that may have its own switch
        if switch and names[depth:] not in ([], [switch]) and not is_inherited:
            value = scene.get(f"{table}.{switch}")
            if value in (0, "off"):
                return f"It has no effect now, with {in_words(f'{table}.{switch}', value)}."
    return ""


def all_keys_given(scene: Scene) -> list[str]:
    """Those of its named tables, its events and its second flock."""
    changes = [{"species": scene.species, "behaviors": scene.behaviors}, scene.compare.set]
    return [key for each in (*changes, *(event.set for event in scene.events)) for key in flatten(each)]


def rules_in_use(scene: Scene, varied: Iterable[str] = ()) -> list[str]:
    """The users' rules that are on at the start, or perhaps after an event, in the second flock or in a sweep."""
    named = [(name, species) for species in species_of(scene).values() for name in species.behaviors]
    on = {name for name, species in named if vars(species.entry("behaviors", name))["enabled"]}
    off = {name for name, _ in named} - on
    later = [dict.fromkeys(varied, True), *(event.set for event in scene.events)]
    later += [scene.compare.set] * scene.compare.enabled
    for key, value in (pair for changes in later for pair in flatten(changes).items()):
        name, _, argument = f".{key}".partition(".behaviors.")[2].partition(".")
        if value if argument == "enabled" else name not in off:
            on.add(name)
    return [name for name, rule in known().items() if name in on and not rule.is_built_in]


def has_hunters(scene: Scene, varied: Iterable[str] = ()) -> bool:
    """At the start, or perhaps after an event or a change to one of some keys."""
    may_come = any(key == "predators.count" or key.endswith(".hunts") for key in (*all_keys_given(scene), *varied))
    return may_come or any(each.hunts and each.count for each in species_of(scene).values())


def unmeasured_species(scene: Scene) -> str:
    """A warning, if the species that is to be measured is never there."""
    name = scene.measures.species
    if name in (ALL, *species_of(scene)) or any(
        f"{key}.".startswith(f"species.{name}.") for key in all_keys_given(scene)
    ):
        return ""
    return f"measures.species is '{name}', so nothing is measured. This scene has {', '.join(species_of(scene))}."
