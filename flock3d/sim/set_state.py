"""Overwriting birds' positions, velocities and rule state between steps, for `Simulation.set_state` and events."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.columns import State
from flock3d.core.errors import Flock3DError
from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.engine.vectors import normalize, truncate
from flock3d.scene.settings.species import Species
from flock3d.sim.placement import move_to_free_space, release_perches, set_headings
from flock3d.sim.state import RunState

MOTION_COLUMNS = {"positions": "position", "velocities": "velocity"}  # by the name that users give


def settable_names(species: Species) -> list[str]:
    return [*MOTION_COLUMNS, *(name for rule in species.user_rules for name in rule.state)]


def with_state(run: RunState, species: str, given: Mapping[str, Any]) -> RunState:
    """Each of `given` has a row for each bird in id order, or one for all. With an "id", only that bird is changed."""
    all_species = run.scene.all_species
    if species not in all_species:
        raise Flock3DError(f"there is no species {species!r}; this scene has {', '.join(all_species)}")
    settings = all_species[species]
    population = run.population.with_state_of(settings.user_rules)
    birds = population.birds(species)

    given = dict(given)
    is_chosen = birds["id"] == _as_column("id", given.pop("id", birds["id"]), birds["id"])
    names = settable_names(settings)
    for name, values in given.items():
        if name not in names:
            raise Flock3DError(f"the {species} has no state '{name}'; it has {', '.join(names)}")
        column = MOTION_COLUMNS.get(name, name)
        birds[column] = np.where(is_chosen, _as_column(name, values, birds[column]), birds[column])
    if given.keys() & MOTION_COLUMNS:
        birds["velocity"] = truncate(birds["velocity"], settings.speed_limit)
        turned = np.flatnonzero(birds["velocity"].any(axis=0) & is_chosen & ("velocities" in given))
        set_headings(birds, turned, normalize(birds["velocity"], birds["heading"])[:, turned])
        release_perches(birds, np.flatnonzero(is_chosen & (birds["state"] == State.PERCHED)), run.time)
        move_to_free_space(birds, run.frozen_world)

    if "positions" in given:  # the spatial order is lost
        all_birds = {name: population.birds(name) for name in population.names} | {species: birds}
        return replace(
            run, population=population.with_birds(all_birds, run.world.box.period), needs_sort=True, plan=None
        )
    rows = population.rows(species)
    population = population.copy()
    for name, values in birds.items():
        population.table[name][..., rows] = values
    has_same_columns = population.table.dtypes is run.population.table.dtypes
    return replace(run, population=population, plan=run.plan if has_same_columns else None)


def _as_column(name: str, given: Any, column: NDArray[Any]) -> NDArray[Any]:
    """A user's (N,) or (N, 3) values, checked, in the layout and dtype of a column."""
    try:
        values = np.broadcast_to(np.asarray(given, float), column.T.shape)
    except (TypeError, ValueError, OverflowError):
        raise Flock3DError(
            f"{name} must be numbers with the shape {column.T.shape}, or one for all the birds"
        ) from None
    limit = COORDINATE_RANGE[1] if name in MOTION_COLUMNS else np.finfo(np.float32).max
    if not (abs(values) <= limit).all():
        raise Flock3DError(f"{name} must be numbers from {-limit:g} to {limit:g}")
    return values.T.astype(column.dtype)
