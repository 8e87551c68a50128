"""Telling when a setting would have no effect, from what its declaration says that it needs."""

from collections.abc import Iterable

from flock3d.declare import change_of, declarations, declared_at
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.species import FLOCK, PREDATORS, Species, species_of
from flock3d.scene.wording import in_words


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


def futile_events(scene: Scene) -> str:
    """A warning of the first event that sets what a run reads only when it starts."""
    for event in scene.events:
        for key in flatten(event.set):
            if change_of(Scene, key) == "restart" and not key.startswith("species."):
                return (
                    f"The event at {event.time:g} s sets {key}, which is read only at the start. Set it in the scene."
                )
    return ""


def all_keys_given(scene: Scene) -> list[str]:
    """Those of its named tables, its events and its second flock."""
    changes = [{"species": scene.species, "behaviors": scene.behaviors}, scene.compare.set]
    return [key for each in (*changes, *(event.set for event in scene.events)) for key in flatten(each)]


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
