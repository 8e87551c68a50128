"""A step. Every bird steers by the state that the step found, so their order never matters."""

from dataclasses import replace
from types import ModuleType

from flock3d.behaviors.registry import known
from flock3d.behaviors.rng import stream
from flock3d.engine.backends import numpy as reference
from flock3d.engine.backends.numpy.neighbors import Finder
from flock3d.engine.table import ABOVE_ZERO, Table
from flock3d.engine.trace import Trace, traced
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.species import species_of
from flock3d.sim import rule_errors
from flock3d.sim.context import Context, Now
from flock3d.sim.engines import engine_named
from flock3d.sim.inspection import SteeringDebug, steering_of
from flock3d.sim.plan import Plan, SpeciesPlan
from flock3d.sim.rules.checks import check_shared_state, vetted_trace
from flock3d.sim.state import RunState, evolved
from flock3d.sim.updaters.collisions import contain
from flock3d.sim.updaters.perches import hand_out_perches
from flock3d.sim.updaters.strikes import Attack, attacks_of, strikers, without

STAYS_SORTED = 0.25  # s; the birds mix slowly, and a stale order only makes the searches a little slower

Stepping = list[tuple[SpeciesPlan, Context]]  # each species, and what its formulas read in this step


def advance(run: RunState) -> RunState:
    run = prepared(run)
    plan, population, old = run.plan, run.population, run.population.table
    assert plan
    new, stepping = old.successor(), _stepping(run)
    steering = _watch_selected(run, stepping, new)
    for species, context in stepping:
        species.program.run(context, species.group, new)
    _check_for_faults(new, stepping)
    corrections = contain(old, new, run.world)
    for species, context in stepping:
        if context.settings.perching.stop_mode and context.roosts.count and not context.rejoins:
            hand_out_perches(new, species.group, run.world, context)
    run = evolved(
        run,
        population=evolved(population, table=new),
        past=(*run.past, population)[-plan.steps_remembered :] if plan.steps_remembered else (),
        steps=run.steps + 1,
        corrections=run.corrections + corrections,
        steering=steering,
    )
    hunters = [context.settings for _, context in stepping if context.settings.hunts and "strikes" in new.shapes]
    if struck := [(each, row) for each in hunters for row in strikers(population, new, each.name)]:
        run = _with_attacks(run, attacks_of(struck, population, new, run.world, run.time, run.dt))
    if plan.commands:
        run = replace(run, scene=with_changes(run.scene, dict.fromkeys(plan.commands, False)), plan=None)
    is_stale = run.steps % steps_between_sorts(run.dt) == 0
    return replace(run, population=run.population.sorted(plan.engine.spatial_order)) if is_stale else run


def steps_between_sorts(dt: float) -> int:
    return max(round(STAYS_SORTED / dt), 1)


def prepared(run: RunState) -> RunState:
    """The same run, with a plan that is up to date, and with its birds sorted and where its engine can reach them."""
    shared = run.population.table
    if not run.plan or run.plan.known is not known():
        run = _planned(run, engine_named(run.scene.engine))
        _vet(run)
    assert run.plan
    engine, population = run.plan.engine, run.population
    if (table := engine.resident(population.table)) is not population.table:
        population = replace(population, table=table)
    if not run.is_sorted and not table.device and (table is shared or shared.device):  # it is sorted in place
        population = population.copy()
    population = population if run.is_sorted else population.sorted(engine.spatial_order)
    return run if population is run.population else replace(run, population=population, is_sorted=True)


def traces_of_rules(run: RunState) -> list[Trace]:
    """Those of the users' rules that are on. The run keeps them, whatever becomes of what the rules read."""
    names = {name for species in species_of(run.scene).values() for name in species.behaviors}
    return [] if all(known()[name].is_built_in for name in names) else _vet(_planned(run, reference))


def _planned(run: RunState, engine: ModuleType) -> RunState:
    plan = Plan.of(engine, run.scene, run.population, run.world, run.dt, run.seed, run.rulebook, bool(run.ghosts))
    return replace(run, plan=plan, population=run.population.with_state_of(plan.behaviors))


def _vet(run: RunState) -> list[Trace]:
    """On every engine, so that all refuse the same rules."""
    assert run.plan
    rules = [each for each in run.plan.behaviors if not each.is_built_in]
    if not rules:
        return []
    check_shared_state(rules)
    return [
        traced(steer, context, vetted_trace)
        for species, context in _stepping(run)
        for steer in species.steers
        if not steer.is_built_in
    ]


def _stepping(run: RunState) -> Stepping:
    assert run.plan
    moment = (run.population, run.past, run.ghosts, run.world)
    return [(each, evolved(each.context, now=Now(*moment, each.context, run.steps))) for each in run.plan.species]


def _watch_selected(run: RunState, stepping: Stepping, new: Table) -> SteeringDebug | None:
    selected = run.scene.look.selected
    row = None if selected is None else run.population.row_of(selected)
    for species, context in stepping:
        if row is not None and row in species.group:
            return steering_of(run.population.table, row, species, species.program.watch(context, row, new))
    return None


def _with_attacks(run: RunState, made: list[Attack]) -> RunState:
    run = replace(run, attacks=(*run.attacks, *made))
    if caught := [each.victim for each in made if each.caught]:
        return replace(run, population=without(run.population, caught, run.world), is_sorted=False, plan=None)
    return run


def _check_for_faults(new: Table, stepping: Stepping) -> None:
    if not new.count_within(fault=ABOVE_ZERO):
        return
    for species, context in stepping:
        for steer in species.steers:
            rows = new.rows_within(species.group, fault=(stream(steer.behavior.name),) * 2)
            if len(rows):
                eldest = rows[[new.take("id", rows).argmin()]]  # the same on every engine
                batch = reference.Arrays(context, eldest, new.on_host(), Finder())
                raise rule_errors.gave_no_number(steer.behavior, lambda: steer.ask(batch).values)  # noqa: B023
