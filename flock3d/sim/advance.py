"""Advancing a run: bring its plan up to date, inspect the selected bird, and take the step."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from flock3d.behaviors.registry import registered
from flock3d.engine.backends import numpy as numpy_engine
from flock3d.engine.protocol import Engine
from flock3d.engine.trace import Trace, cached_trace
from flock3d.sim.engines import COMPILED_ENGINE, engine_named
from flock3d.sim.inspection import inspect_selected
from flock3d.sim.kernels.births import Slot
from flock3d.sim.plan import Plan
from flock3d.sim.planner import make_plan, with_turnover
from flock3d.sim.population import Population
from flock3d.sim.rules.checks import check_shared_state, checked_trace
from flock3d.sim.state import RunState, evolve
from flock3d.sim.step import sense, step

MAX_ROOM_SHARE = 3  # rows for each bird
FREE_ROOM = 2048  # rows, which cost next to nothing


def advance(run: RunState, limit: int = 1) -> RunState:
    """Take at least one step, and at most `limit`. The bits do not depend on how steps are grouped."""
    before = run.steps
    while run.steps == before:  # the compiled step may first have to make room for births
        run = _try_steps(prepare(run), limit)
    return run


def _try_steps(run: RunState, limit: int) -> RunState:
    plan = run.plan
    assert plan
    if plan.commands:
        limit = 1
    steering = inspect_selected(run, plan) if limit == 1 else None
    if limit > 1 and run.scene.look.selected is not None:
        limit -= 1  # the last is inspected
    run = _compiled_steps()(run, plan, limit) if run.scene.engine == COMPILED_ENGINE else step(run, plan)
    return evolve(run, steering=steering) if steering or run.steering else run


@cache
def _compiled_steps() -> Callable[[RunState, Plan, int], RunState]:
    """It is imported on first use, so that the other engines need LLVM only for meshes."""
    from flock3d.sim.compiled.steps import take_steps

    return take_steps


def prepare(run: RunState) -> RunState:
    """The same run with a current plan, and with its birds sorted and in the engine's memory."""
    if run.plan and run.plan.registry is registered() and not run.needs_sort and _is_resident(run, run.plan.engine):
        return run
    shared_table = run.population.table  # which snapshots may hold too
    if not run.plan or run.plan.registry is not registered():
        run, _ = _with_new_plan(_without_idle_room(run), engine_named(run.scene.engine))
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
    remembered = run.past[max(len(run.past) - run.plan.history_length, 0) :]
    past = tuple(_like(population, each, engine) for each in remembered)
    return evolve(run, population=population, past=past, needs_sort=False)


def _without_idle_room(run: RunState) -> RunState:
    """Only the compiled step uses a table's spare rows, and they cost it time."""
    population = run.population
    room = sum(population.table.room)
    is_useful = run.scene.engine == COMPILED_ENGINE and room <= MAX_ROOM_SHARE * len(population.ranks.ids) + FREE_ROOM
    return run if is_useful or not room else evolve(run, population=population.with_room(()))


def _is_resident(run: RunState, engine: Engine) -> bool:
    return engine.resident(run.population.table) is run.population.table


def _like(population: Population, past: Population, engine: Engine) -> Population:
    """A past population with the present birds and columns. A newcomer's past is the state that it came with."""
    if past.ranks is not population.ranks or past.table.dtypes is not population.table.dtypes:
        past = replace(population, table=population.with_values_of(past))
    table = engine.resident(past.table)
    return past if table is past.table else replace(past, table=table)


def trace_user_rules(run: RunState) -> tuple[RunState, list[Trace]]:
    """The run with its rules' columns, and the traces of the users' rules that are on.

    The run keeps the traces, whatever becomes of the globals that they read.
    """
    if not any(species.user_rules for species in run.scene.all_species.values()):
        return run, []
    planned, traces = _with_new_plan(run, numpy_engine)
    return evolve(planned, plan=None), traces


def _with_new_plan(run: RunState, engine: Engine) -> tuple[RunState, list[Trace]]:
    plan = make_plan(run, engine)
    run = evolve(run, plan=plan, population=run.population.with_state_of(plan.rules))
    traces = _check_user_rules(run, plan)
    slots = tuple(sorted({each for trace in traces for each in trace.added_columns if isinstance(each, Slot)}))
    if slots:
        run = evolve(run, plan=with_turnover(plan, slots), population=run.population.with_state_of(slots))
    return run, traces


def _check_user_rules(run: RunState, plan: Plan) -> list[Trace]:
    """This traces them on every engine, even numpy, so that all engines refuse the same rules."""
    kernels = [kernel for species in plan.species for kernel in species.rule_kernels]
    rules = [kernel.rule for kernel in kernels if not kernel.rule.is_built_in]
    if not rules:
        return []
    check_shared_state(rules)
    return [
        cached_trace(kernel, context, checked_trace)
        for species, context in sense(run, plan).species
        for kernel in species.rule_kernels
        if not kernel.is_built_in
    ]
