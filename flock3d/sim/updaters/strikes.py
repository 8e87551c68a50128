"""The outcome of a hunt: whom each strike reached, and whether that bird is caught."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flock3d.engine.table import Table
from flock3d.scene.settings.species import Species
from flock3d.scene.world.world import World
from flock3d.sim.population import Population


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


def strikers(before: Population, after: Table, name: str) -> list[int]:
    """The rows of a species' birds that have struck in a step, eldest first. `after` has the rows of `before`."""
    rows = np.arange(before.group(name).start, before.group(name).stop)
    struck = rows[after.take("strikes", rows) > before.table.take("strikes", rows)]
    return list(struck[before.table.take("id", struck).argsort()]) if len(struck) else []


def attacks_of(
    struck: Sequence[tuple[Species, int]], before: Population, after: Table, world: World, time: float, dt: float
) -> list[Attack]:
    """Of some hunters, by row. The victim is the bird that came closest, and is caught once at most."""
    old, attacks = before.table, list[Attack]()
    for hunter, row in struck:
        rows = np.concatenate([[row], *(before.rows(each) for each in hunter.hunts)])
        positions, velocities = old.take("position", rows), old.take("velocity", rows)
        offsets = world.box.minimum_image(positions[:, 1:] - positions[:, :1]).astype(float)
        drift = (velocities[:, 1:] - velocities[:, :1]).astype(float)
        closest_at = np.clip(-(offsets * drift).sum(axis=0) / ((drift * drift).sum(axis=0) + 1e-12), 0, dt)
        both = rows[[0, 1 + ((offsets + closest_at * drift) ** 2).sum(axis=0).argmin()]]
        (own_id, id), species = old.take("id", both).tolist(), before.names[old.take("species", both)[1]]
        is_taken = any(each.caught and each.victim == id for each in attacks)
        caught = hunter.catches and not is_taken and species not in world.homes  # a letter keeps its place
        place = after.take("position", both)[:, 1].tolist()
        attacks.append(Attack(round(time, 9), own_id, hunter.name, id, species, caught, *place))
    return attacks


def without(population: Population, ids: list[int], world: World) -> Population:
    birds = {name: population.birds(name) for name in population.names}
    for columns in birds.values():
        kept = ~np.isin(columns["id"], ids)
        columns.update({name: values[..., kept] for name, values in columns.items()})
    return Population.of(birds, population.table.shapes, population.starts, world.box.period)
