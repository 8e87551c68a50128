"""Resolving strikes: which bird each one hit, and whether that bird is caught."""

import numpy as np

from flock3d.behaviors.hunting.strike import STRIKE_STATE
from flock3d.engine.table import Table
from flock3d.scene.settings.species import Species
from flock3d.sim.attack import Attack
from flock3d.sim.plan import SpeciesPlan, StepInputs, StepResult


def can_strike(species: SpeciesPlan) -> bool:
    return any(STRIKE_STATE.keys() <= each.state.keys() for each in species.behaviors)


def resolve_strikes(inputs: StepInputs, new: StepResult) -> StepResult:
    """Hunters are taken species by species, and in id order. A bird is caught once at most."""
    old = inputs.population
    table = new.population.table
    attacks: list[Attack] = []
    for species, context in inputs.species:
        if not can_strike(species):
            continue
        hunters = context.settings
        for row in _striking_rows(species.group, old.table, table):
            pair = np.array([row, _victim_row(row, hunters, inputs, context.dt)])
            hunter_id, victim_id = old.table.take("id", pair).tolist()
            victim_species = old.names[old.table.take("species", pair)[1]]
            is_taken = any(each.caught and each.victim == victim_id for each in attacks)
            is_letter = victim_species in inputs.world.homes  # a text would lose its characters
            caught = hunters.catches and not is_taken and not is_letter
            position = table.take("position", pair)[:, 1].tolist()
            time = round(inputs.end_time, 9)
            attacks.append(Attack(time, hunter_id, hunters.name, victim_id, victim_species, caught, *position))
    return new._replace(attacks=tuple(attacks)) if attacks else new


def remove_caught(inputs: StepInputs, new: StepResult) -> StepResult:
    caught = [each.victim for each in new.attacks if each.caught]
    if not caught:
        return new
    survivors = {}
    for name in new.population.names:
        birds = new.population.birds(name)
        is_kept = ~np.isin(birds["id"], caught)
        survivors[name] = {column: values[..., is_kept] for column, values in birds.items()}
    return new._replace(population=new.population.with_birds(survivors, inputs.world.box.period))


def _striking_rows(group: range, old_table: Table, table: Table) -> list[int]:
    rows = np.arange(group.start, group.stop)
    struck = rows[table.take("strikes", rows) > old_table.take("strikes", rows)]
    return list(struck[old_table.take("id", struck).argsort()]) if len(struck) else []


def _victim_row(hunter_row: int, hunters: Species, inputs: StepInputs, dt: float) -> int:
    """The prey whose closest approach during the step was the closest."""
    old = inputs.population
    rows = np.concatenate([[hunter_row], *(old.rows(name) for name in hunters.hunts)])
    positions, velocities = old.table.take("position", rows), old.table.take("velocity", rows)
    offsets = inputs.world.box.minimum_image(positions[:, 1:] - positions[:, :1]).astype(float)  # (3, N) m
    relative = (velocities[:, 1:] - velocities[:, :1]).astype(float)  # (3, N) m/s
    closest_at = np.clip(-(offsets * relative).sum(axis=0) / ((relative * relative).sum(axis=0) + 1e-12), 0, dt)
    return int(rows[1 + ((offsets + closest_at * relative) ** 2).sum(axis=0).argmin()])
