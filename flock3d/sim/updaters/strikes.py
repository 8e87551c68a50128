"""Resolving strikes: which bird each one hit, and whether that bird is caught."""

from collections.abc import Iterator

import numpy as np

from flock3d.behaviors.hunting.strike import STRIKE_STATE
from flock3d.engine.table import Array, Table
from flock3d.scene.settings.scene import Scene
from flock3d.scene.settings.species import Species
from flock3d.scene.world.world import World
from flock3d.sim.attack import STRIKE, Attack
from flock3d.sim.plan import SpeciesPlan, StepInputs, StepResult


def can_strike(species: SpeciesPlan) -> bool:
    return any(STRIKE_STATE.keys() <= each.state.keys() for each in species.rules)


def resolve_strikes(inputs: StepInputs, new: StepResult) -> StepResult:
    strikes = np.array(list(_strikes(inputs, new.population.table)), STRIKE)
    return new._replace(attacks=attacks_of(strikes, inputs.scene, inputs.world, inputs.dt)) if len(strikes) else new


def attacks_of(strikes: Array, scene: Scene, world: World, dt: float) -> tuple[Attack, ...]:
    """From STRIKE records. In each step, hunters are taken by species and then by id. A bird is caught once at most."""
    species = list(scene.all_species.values())
    caught: set[int] = set()
    attacks = []
    for step, hunter_species, hunter, victim_species, victim, *position in sorted(strikes.tolist()):
        hunters, prey = species[hunter_species], species[victim_species]
        is_letter = prey.name in world.homes  # a text would lose its characters
        is_caught = hunters.catches and victim not in caught and not is_letter
        if is_caught:
            caught.add(victim)
        time = round((step + 1) * dt, 9)
        attacks.append(Attack(time, hunter, hunters.name, victim, prey.name, is_caught, *position))
    return tuple(attacks)


def _strikes(inputs: StepInputs, table: Table) -> Iterator[tuple[float, ...]]:
    old_table = inputs.population.table
    for species, context in inputs.species:
        if not can_strike(species):
            continue
        rows = np.arange(species.group.start, species.group.stop)
        for row in rows[table.take("strikes", rows) > old_table.take("strikes", rows)]:
            pair = np.array([row, _victim_row(row, context.settings, inputs)])
            hunter, victim = old_table.take("id", pair)
            hunter_species, victim_species = old_table.take("species", pair)
            yield inputs.step, hunter_species, hunter, victim_species, victim, *table.take("position", pair)[:, 1]


def _victim_row(hunter_row: int, hunters: Species, inputs: StepInputs) -> int:
    """The prey whose closest approach during the step was the closest."""
    old = inputs.population
    rows = np.concatenate([[hunter_row], *(old.rows(name) for name in hunters.hunts)])
    positions, velocities = old.table.take("position", rows), old.table.take("velocity", rows)
    offsets = inputs.world.box.minimum_image(positions[:, 1:] - positions[:, :1]).astype(float)  # (3, N) m
    relative = (velocities[:, 1:] - velocities[:, :1]).astype(float)  # (3, N) m/s
    closing = -(offsets * relative).sum(axis=0)
    closest_at = np.clip(closing / ((relative * relative).sum(axis=0) + 1e-12), 0, inputs.dt)
    return int(rows[1 + ((offsets + closest_at * relative) ** 2).sum(axis=0).argmin()])
