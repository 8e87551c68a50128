"""Explaining why a setting has no effect, from the `needs` and `enabled_by` in its declaration."""

from flock3d.core.declarations import declarations
from flock3d.core.lookup import get_setting
from flock3d.scene.labels import describe_change
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK, PREDATORS, Species


def unmet_requirement(scene: Scene, key: str) -> str:
    """The description of a setting's requirement, if no species that has the setting meets it; otherwise ""."""
    requirement = get_setting(Scene, key).meta.needs
    if requirement is None:
        return ""
    affected = _affected_species(scene, key)
    if not affected or any(requirement.is_met(scene, species) for species in affected):
        return ""
    return requirement.description


def inactive_reason(scene: Scene, key: str) -> str:
    """A sentence that says why a setting has no effect in this scene, or "" if it has one."""
    names = key.split(".")
    for depth in range(1, len(names) + 1):
        prefix = ".".join(names[:depth])  # each enclosing table, and at last the key itself
        unmet = unmet_requirement(scene, prefix)
        if unmet:
            return f"This has no effect now: it needs {unmet}."
        switch = get_setting(Scene, prefix).meta.enabled_by
        is_switched = switch and names[depth:] not in ([], [switch])
        is_inherited = depth == 1 and scene.species  # by a species, which may turn the table on for itself
        if is_switched and not is_inherited:
            switch_key = f"{prefix}.{switch}"
            value = scene.get(switch_key)
            if value in (0, "off"):
                return f"This has no effect now, with {describe_change(switch_key, value)}."
    return ""


def _affected_species(scene: Scene, key: str) -> list[Species]:
    """The species that a key may apply to, directly or by inheritance."""
    table, *rest = key.split(".")
    species = scene.all_species
    if table == "species" and rest:
        return [species[rest[0]]] if rest[0] in species else []
    if table in (FLOCK, PREDATORS):
        return [species[table], *(species[name] for name in scene.species)]
    return [each for each in species.values() if each.name != PREDATORS or table not in declarations(Species)]
