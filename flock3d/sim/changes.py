"""Starting a run, and changing its settings between steps."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.behaviors.columns import MAX_IDS
from flock3d.behaviors.rng import stream_id
from flock3d.core.errors import Flock3DError, RuleError
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Indices
from flock3d.scene.files.renaming import seeding_name
from flock3d.scene.settings.flight import MAX_BIRDS
from flock3d.scene.settings.scene import Scene
from flock3d.scene.settings.species import PREDATORS, Species
from flock3d.scene.world.building import build_world
from flock3d.scene.world.colliders import SKIN
from flock3d.scene.world.world import World
from flock3d.sim.advance import trace_user_rules
from flock3d.sim.placement import PLACED_COLUMNS, move_to_free_space, remap_perches
from flock3d.sim.population import EMPTY_POPULATION, Columns
from flock3d.sim.spawning import choose_perches, spawn_flying, spawn_perched
from flock3d.sim.state import RunState, evolve


def start_run(scene: Scene) -> RunState:
    world = build_world(scene)
    empty = RunState(scene, world, scene.dt, scene.seed, EMPTY_POPULATION, np.random.default_rng(scene.seed))
    run = _populate(empty, world)
    with suppress(RuleError):  # the first step raises it again, so a window can still open
        run, _ = trace_user_rules(run)
    return run


def reconfigure(run: RunState, scene: Scene) -> RunState:
    return move_to_world(evolve(run, scene=scene), build_world(scene, run.world))


def move_to_world(run: RunState, world: World) -> RunState:
    """The run in a world, with as many birds as its scene asks for."""
    changed = evolve(run, world=world, plan=None)
    wanted = [(name, _wanted_count(each, changed)) for name, each in run.scene.all_species.items()]
    present = [(name, len(run.population.group(name))) for name in run.population.names]
    if wanted != present or not world.box.equals(run.world.box):  # by value: no bit may depend on a cache
        return _populate(changed, run.world)
    return changed if world is run.world else _make_way(changed, run.world)


def _make_way(run: RunState, old_world: World) -> RunState:
    """Move only the birds that a changed solid or perch concerns. The rows keep their order."""
    world = run.world
    population = run.population.copy()
    table = population.table
    groups = {name: rows for name, rows in zip(population.names, table.groups, strict=True) if rows}
    if not world.perches.equals(old_world.perches):
        birds = {name: _views(table, rows) for name, rows in groups.items()}
        remap_perches(birds, run.scene.all_species, old_world, world, run.time)
    displacements = world.displacements_from(old_world)
    clearances = table["collider_clearance"]
    clearances[:] = np.maximum(clearances - max(displacements, default=0), 0)
    exposed = np.concatenate(
        [
            np.zeros(0, int),
            *(rows.start + np.flatnonzero(clearances[rows.start : rows.stop] == 0) for rows in groups.values()),
        ]
    )
    for collider, displacement in zip(world.hard_colliders.members, displacements, strict=False):  # those come first
        if displacement:
            near = exposed[collider.extent.indices_near(table.take("position", exposed), 2 * SKIN)]
            if len(near):
                _move_out(table, near[collider.may_have_swept(table.take("position", near), displacement)], world)
    run = evolve(run, population=population)
    return run if world.avoided_animated_props == old_world.avoided_animated_props else out_of_moving_meshes(run)


def out_of_moving_meshes(run: RunState) -> RunState:
    """For when they are not where the last step left them."""
    if not run.world.avoided_animated_props:
        return run
    population = run.population.copy()
    table, frozen = population.table, run.frozen_world
    rows = table.rows_in_use()
    _move_out(table, rows[~frozen.is_free(table.take("position", rows))], frozen)
    return evolve(run, population=population)


def _move_out(table: Table, rows: Indices, world: World) -> None:
    if len(rows):
        columns = {name: table.take(name, rows) for name in PLACED_COLUMNS if name in table.dtypes}
        move_to_free_space(columns, world)
        for name, values in columns.items():
            table.put(name, rows, values)


def _views(table: Table, rows: range) -> Columns:
    return {name: table[name][..., rows.start : rows.stop] for name in PLACED_COLUMNS if name in table.dtypes}


def _wanted_count(species: Species, run: RunState) -> int:
    """`count` is that of the start. Those born since stay, and those removed or caught do not come back."""
    homes = run.world.homes
    if species.name in homes:
        return len(homes[species.name])
    return max(species.count + run.growth.get(species.name, 0), 0)


def _populate(run: RunState, old_world: World) -> RunState:
    """Remove the birds with the highest ids, or spawn new ones. The others carry on undisturbed."""
    old = run.population
    world = run.frozen_world
    all_species = run.scene.all_species
    if sum(_wanted_count(each, run) for name, each in all_species.items() if name != PREDATORS) > MAX_BIRDS:
        raise Flock3DError(f"with those born since the start, that would be over the limit of {MAX_BIRDS:,} birds")
    birds = {name: old.birds(name, _wanted_count(species, run)) for name, species in all_species.items()}
    if run.world is not old_world:
        remap_perches(birds, all_species, old_world, world, run.time)
        for columns in birds.values():
            move_to_free_space(columns, world)

    run_rng = copy.deepcopy(run.rng)
    next_id = run.next_id
    for name, species in all_species.items():
        kept = len(birds[name]["id"])
        missing = _wanted_count(species, run) - kept
        if not missing:
            continue
        # A species under [species] has its own generator, so that adding one does not move the others.
        own_seed = [run.seed, stream_id(seeding_name(name)), kept]
        rng = np.random.default_rng(own_seed) if name in run.scene.species else run_rng
        if name in world.homes:
            new = spawn_perched(species, np.arange(kept, kept + missing), world, rng)
        elif species.start.perched and name not in old.names:
            claimed = np.concatenate([each["perch"] for each in birds.values()])
            new = spawn_perched(species, choose_perches(species, missing, claimed, world, rng), world, rng)
        else:
            new = spawn_flying(species, missing, world, rng, use_listed=name not in old.names)
        new["id"] = np.arange(next_id, next_id + missing)
        next_id += missing
        birds[name] = _concatenate(birds[name], new, old.initial_values) if kept else new
    if next_id > MAX_IDS:
        raise Flock3DError(f"this run has used all {MAX_IDS:,} ids; reset it")
    population = old.with_birds(birds, world.box.period)
    return replace(run, population=population, rng=run_rng, next_id=next_id, needs_sort=True)


def _concatenate(old: Columns, new: Columns, initial_values: Mapping[str, Any]) -> Columns:
    joined = {}
    for name, values in old.items():
        added = np.empty((*values.shape[:-1], len(new["id"])), values.dtype)
        added[:] = new.get(name, np.reshape(initial_values.get(name, 0), (-1, 1)))
        joined[name] = np.concatenate([values, added], axis=-1)
    return joined
