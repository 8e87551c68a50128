"""A step. Every bird steers by the state that the step found, so their order never matters."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from flock3d.behaviors.chance import stream
from flock3d.behaviors.registry import Behavior, known
from flock3d.engine.neighbors.reference import Finder
from flock3d.engine.reference import Arrays
from flock3d.engine.table import ABOVE_ZERO, Table
from flock3d.errors import Flock3DError, GpuUnavailable
from flock3d.scene.keys import with_changes
from flock3d.sim import faults
from flock3d.sim.attacks import Attack, attacks_of, strikers, without
from flock3d.sim.containment import contain
from flock3d.sim.context import Context, Now
from flock3d.sim.debug import SteeringDebug, steering_of
from flock3d.sim.perches import hand_out_perches
from flock3d.sim.plan import Plan, SpeciesPlan, engine_named
from flock3d.sim.run_state import RunState, evolved
from flock3d.sim.steering import BrokenRule, Steer

DEFAULT_ENGINE = "numba"
STAYS_SORTED = 0.25  # s; the birds mix slowly, and a stale order only makes the searches a little slower

Stepping = list[tuple[SpeciesPlan, Context]]  # each species, and what its formulas read in this step


def advance(run: RunState) -> RunState:
    """A user's rule that cannot run is left out, or a GPU that cannot, and the step is taken again."""
    while True:
        try:
            return _step(run := prepared(run))
        except BrokenRule as broken:
            fault = faults.raised(broken.behavior, broken.error)
            run = replace(run, faults={**run.faults, broken.behavior: fault}, plan=None)
        except GpuUnavailable as failure:
            run = _without_the_gpu(run, failure)


def _step(run: RunState) -> RunState:
    plan, population, old = run.plan, run.population, run.population.table
    assert plan
    new = old.successor()
    stepping = [
        (each, evolved(each.context, now=Now(population, run.past, run.ghosts, run.world, each.context, run.steps)))
        for each in plan.species
    ]
    steering = _watch_selected(run, stepping, new)
    for species, context in stepping:
        species.program.run(context, species.group, new)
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
        faults=_with_new_faults(run.faults, new, stepping),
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
    try:
        run = run if run.plan and run.plan.known is known() else _planned(run)
        assert run.plan
        engine, population = run.plan.engine, run.population
        if (table := engine.resident(population.table)) is not population.table:
            population = replace(population, table=table)
        if not run.is_sorted and not table.device and (table is shared or shared.device):  # it is sorted in place
            population = population.copy()
        population = population if run.is_sorted else population.sorted(engine.spatial_order)
    except GpuUnavailable as failure:
        return prepared(_without_the_gpu(run, failure))
    return run if population is run.population else replace(run, population=population, is_sorted=True)


def _planned(run: RunState) -> RunState:
    broken = [behavior for behavior, fault in run.faults.items() if fault.is_fatal]
    engine = engine_named(DEFAULT_ENGINE if run.gpu_failure else run.scene.engine)
    plan = Plan.of(engine, run.scene, run.population, run.world, run.dt, run.seed, broken, bool(run.ghosts))
    return replace(run, plan=plan, population=run.population.with_state_of(plan.behaviors))


def _without_the_gpu(run: RunState, failure: GpuUnavailable) -> RunState:
    if run.gpu_failure:
        raise Flock3DError(f"the birds are lost, since the GPU cannot give them back: {failure}") from failure
    message = f"The gpu engine cannot run: {failure}. The flock flies on with the default engine."
    return replace(run, gpu_failure=message, plan=None, is_sorted=False)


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


def _with_new_faults(
    found: Mapping[Behavior, faults.Fault], new: Table, stepping: Stepping
) -> Mapping[Behavior, faults.Fault]:
    if not new.count_within(fault=ABOVE_ZERO):
        return found
    for species, context in stepping:
        for formula in species.formulas:
            if isinstance(formula, Steer) and formula.behavior not in found:
                rows = new.rows_within(species.group, fault=(stream(formula.behavior.name),) * 2)[:1]
                if len(rows):
                    batch = Arrays(context, rows, new.on_host(), Finder())
                    found = {
                        **found,
                        formula.behavior: faults.gave_no_number(formula.behavior, partial(formula, batch)),
                    }
    return found
