"""Starting a run, and what happens to it between steps: new settings, and birds put into a given state."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.registry import known
from flock3d.behaviors.rng import stream
from flock3d.core.errors import Flock3DError, RuleError
from flock3d.core.setting_types import ANYWHERE
from flock3d.geometry.vectors import normalize, truncate
from flock3d.scene.files.renaming import seeding_name
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species, species_of
from flock3d.scene.world.world import World, build_world
from flock3d.sim import spawning
from flock3d.sim.population import NOBODY, Columns, Population
from flock3d.sim.state import RunState
from flock3d.sim.step import traces_of_rules
from flock3d.sim.updaters.collisions import face, move_to_legal_points
from flock3d.sim.updaters.perches import follow_perches, take_off

MOST_IDS = 2**31 - 1
MOTION = ("positions", "velocities")


def start_run(scene: Scene) -> RunState:
    world = build_world(scene)
    run = _populated(RunState(scene, world, scene.dt, scene.seed, NOBODY, np.random.default_rng(scene.seed)), world)
    with suppress(RuleError):  # the first step raises it, so that a window still opens
        traces_of_rules(run)
    return run


def reconfigure(run: RunState, scene: Scene) -> RunState:
    """The run under new settings."""
    return in_world(replace(run, scene=scene), build_world(scene, run.world))


def in_world(run: RunState, world: World) -> RunState:
    changed, scene = replace(run, world=world, plan=None), run.scene
    wanted = [(name, _count_of(each, changed)) for name, each in species_of(scene).items()]
    present = [(name, len(run.population.group(name))) for name in run.population.names]
    return changed if changed.world is run.world and wanted == present else _populated(changed, run.world)


def settable(species: Species) -> list[str]:
    return [*MOTION, *(name for rule in species.behaviors for name in known()[rule].state)]


def with_state(run: RunState, species: str, given: Mapping[str, Any]) -> RunState:
    """`given` has "positions", "velocities" or what a rule remembers, each with a row for each bird in id order.

    With an "id", only that bird takes them.
    """
    everyone = species_of(run.scene)
    if species not in everyone:
        raise Flock3DError(f"there is no species {species!r}; this scene has {', '.join(everyone)}")
    behaviors = [known()[name] for name in everyone[species].behaviors]
    population = run.population.with_state_of(behaviors)
    birds, names = population.birds(species), settable(everyone[species])
    given = dict(given)
    chosen = birds["id"] == _checked("id", given.pop("id", birds["id"]), birds["id"])
    for name, values in given.items():
        if name not in names:
            raise Flock3DError(f"the {species} has no state '{name}'; it has {', '.join(names)}")
        column = {"positions": "position", "velocities": "velocity"}.get(name, name)
        birds[column] = np.where(chosen, _checked(name, values, birds[column]), birds[column])
    if given.keys() & MOTION:
        birds["velocity"] = truncate(birds["velocity"], everyone[species].max_speed)
        moving = np.flatnonzero(birds["velocity"].any(axis=0) & chosen & ("velocities" in given))
        face(birds, moving, normalize(birds["velocity"], birds["heading"])[:, moving])
        take_off(birds, np.flatnonzero(chosen & (birds["state"] == State.PERCHED)), run.time)
        move_to_legal_points(birds, run.world)
    if "positions" in given:
        everybody = {name: population.birds(name) for name in population.names} | {species: birds}
        population = Population.of(everybody, population.table.shapes, population.starts, run.world.box.period)
        return replace(run, population=population, is_sorted=False, plan=None)
    population, rows = population.copy(), population.rows(species)
    for name, column_values in birds.items():
        population.table[name][..., rows] = column_values
    return replace(
        run, population=population, plan=run.plan if population.table.shapes is run.population.table.shapes else None
    )


def _checked(name: str, given: Any, column: Any) -> Any:
    """One value may stand for every bird's."""
    try:
        values = np.broadcast_to(np.asarray(given, float), column.T.shape)
    except (TypeError, ValueError, OverflowError):
        raise Flock3DError(
            f"{name} must be numbers with the shape {column.T.shape}, or one for all the birds"
        ) from None
    largest = ANYWHERE[1] if name in MOTION else np.finfo(np.float32).max
    if not (abs(values) <= largest).all():
        raise Flock3DError(f"{name} must be numbers from {-largest:g} to {largest:g}")
    return values.T.astype(column.dtype)


def _count_of(species: Species, run: RunState) -> int:
    """Those that were caught do not come back."""
    homes = run.world.homes
    return len(homes[species.name]) if species.name in homes else max(species.count - run.caught(species.name), 0)


def _populated(run: RunState, old_world: World) -> RunState:
    """With as many birds as the scene says. The youngest go first, and the others carry on undisturbed."""
    old, world, everyone = run.population, run.world, species_of(run.scene)
    birds = {name: old.birds(name, _count_of(species, run)) for name, species in everyone.items()}
    if world is not old_world:
        follow_perches(birds, everyone, old_world, world, run.time)
        for columns in birds.values():
            move_to_legal_points(columns, world)

    shared, next_id = copy.deepcopy(run.random), run.next_id
    for name, species in everyone.items():
        had = len(birds[name]["id"])
        if had == _count_of(species, run):
            continue
        # A further species draws by itself, so that adding one does not move the others.
        own_seed = [run.seed, stream(seeding_name(name)), had]
        random = np.random.default_rng(own_seed) if name in run.scene.species else shared
        if name in world.homes:
            new = spawning.at_home(world.homes[name], had, world, random)
        else:
            new = spawning.in_flight(
                species, _count_of(species, run) - had, world, random, as_listed=name not in old.names
            )
        new["id"] = np.arange(next_id, next_id + len(new["state"]))
        birds[name], next_id = _joined(birds[name], new, old.starts) if had else new, next_id + len(new["id"])
    if next_id > MOST_IDS:
        raise Flock3DError(f"this run has used all {MOST_IDS:,} ids; reset it")
    population = Population.of(birds, old.table.shapes, old.starts, world.box.period)
    return replace(run, population=population, random=shared, next_id=next_id, is_sorted=False)


def _joined(old: Columns, new: Columns, starts: Mapping[str, Any]) -> Columns:
    joined = {}
    for name, values in old.items():
        added = np.empty((*values.shape[:-1], len(new["id"])), values.dtype)
        added[:] = new.get(name, np.reshape(starts.get(name, 0), (-1, 1)))
        joined[name] = np.concatenate([values, added], axis=-1)
    return joined
