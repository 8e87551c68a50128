"""The outcome of a hunt: whom each strike reached, and whether that bird is caught."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from flock3d.engine.table import Table
from flock3d.scene.settings.species import Species
from flock3d.sim.population import Population
from flock3d.world.world import World


class Attack(NamedTuple):
    t: float  # s, at the end of the step
    hunter: int
    hunter_species: str
    victim: int
    victim_species: str
    caught: bool
    x: float  # m, where the victim was
    y: float
    z: float


def attacks_in_step(
    before: Population, after: Table, everyone: Mapping[str, Species], world: World, time: float, dt: float
) -> list[Attack]:
    """`after` has the rows of `before`. The victim is the bird that came closest, and is caught once at most."""
    old, attacks = before.table, list[Attack]()
    for name, hunter in everyone.items():
        group = before.group(name)
        rows = slice(group.start, group.stop)
        struck = group.start + np.flatnonzero((after["strikes"][rows] > old["strikes"][rows]) & bool(hunter.hunts))
        for row in sorted(struck, key=lambda each: old["id"][each]):
            prey = np.concatenate([before.rows(each) for each in hunter.hunts])
            offsets = world.box.minimum_image(old["position"][:, prey] - old["position"][:, [row]]).astype(float)
            drift = (old["velocity"][:, prey] - old["velocity"][:, [row]]).astype(float)
            closest_at = np.clip(-(offsets * drift).sum(axis=0) / ((drift * drift).sum(axis=0) + 1e-12), 0, dt)
            victim = prey[((offsets + closest_at * drift) ** 2).sum(axis=0).argmin()]
            id, species = int(old["id"][victim]), before.names[old["species"][victim]]
            is_taken = any(each.caught and each.victim == id for each in attacks)
            caught = hunter.catches and not is_taken and species not in world.homes  # a letter keeps its place
            place = after["position"][:, victim].tolist()
            attacks.append(Attack(round(time, 9), int(old["id"][row]), name, id, species, caught, *place))
    return attacks


def without(population: Population, ids: list[int], world: World) -> Population:
    birds = {name: population.birds(name) for name in population.names}
    for columns in birds.values():
        kept = ~np.isin(columns["id"], ids)
        columns.update({name: values[..., kept] for name, values in columns.items()})
    return Population.of(birds, population.table.shapes, population.starts, world.box.period)
