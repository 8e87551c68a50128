"""Advancing a run: bring its plan up to date, inspect the selected bird, and take the step."""

from dataclasses import replace

from flock3d.behaviors.registry import registered
from flock3d.engine.backends import numpy as numpy_engine
from flock3d.engine.protocol import Engine
from flock3d.engine.trace import Trace, cached_trace
from flock3d.sim.engines import engine_named
from flock3d.sim.inspection import inspect_selected
from flock3d.sim.planner import make_plan
from flock3d.sim.rules.checks import check_shared_state, checked_trace
from flock3d.sim.state import RunState, evolve
from flock3d.sim.step import sense, step


def advance(run: RunState) -> RunState:
    run = prepare(run)
    assert run.plan
    steering = inspect_selected(run, run.plan)
    run = step(run, run.plan)
    return evolve(run, steering=steering) if steering or run.steering else run


def prepare(run: RunState) -> RunState:
    """The same run with a current plan, and with its birds sorted and in the engine's memory."""
    shared_table = run.population.table  # which snapshots may hold too
    if not run.plan or run.plan.registry is not registered():
        run = _with_new_plan(run, engine_named(run.scene.engine))
        _check_user_rules(run)
    assert run.plan
    engine = run.plan.engine
    population = run.population
    table = engine.resident(population.table)
    if table is not population.table:
        population = replace(population, table=table)
    if run.needs_sort:
        sorts_in_place = not table.device
        if sorts_in_place and (table is shared_table or shared_table.device):
            population = population.copy()
        population = population.sorted(engine.spatial_order)
    return run if population is run.population else replace(run, population=population, needs_sort=False)


def trace_user_rules(run: RunState) -> list[Trace]:
    """Trace the users' rules that are on. The run keeps the traces, whatever becomes of the globals that they read."""
    names = {name for species in run.scene.all_species.values() for name in species.behaviors}
    return _check_user_rules(_with_new_plan(run, numpy_engine)) if names else []


def _with_new_plan(run: RunState, engine: Engine) -> RunState:
    plan = make_plan(run, engine)
    return replace(run, plan=plan, population=run.population.with_state_of(plan.behaviors))


def _check_user_rules(run: RunState) -> list[Trace]:
    """This traces them on every engine, even numpy, so that all engines refuse the same rules."""
    assert run.plan
    steers = [steer for species in run.plan.species for steer in species.steers]
    rules = [steer.behavior for steer in steers if not steer.behavior.is_built_in]
    if not rules:
        return []
    check_shared_state(rules)
    return [
        cached_trace(steer, context, checked_trace)
        for species, context in sense(run, run.plan).species
        for steer in species.steers
        if not steer.is_built_in
    ]
