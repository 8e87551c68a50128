"""Taking many steps in one call: lend the schedule its tables, run it, and commit what it made."""

import weakref
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from flock3d.engine.backends.llvm.program import Program
from flock3d.engine.backends.llvm.schedule import FIRST_BUDGET, Schedule
from flock3d.engine.backends.llvm.scratch import ScratchSize
from flock3d.engine.backends.llvm.stages import Stage, address_of
from flock3d.engine.table import Array, Table
from flock3d.sim.animation_tables import WINDOW_STEPS, AnimationWindow, window_at
from flock3d.sim.compiled.now import LiveKin, LiveNow
from flock3d.sim.compiled.pool import acquire_workspace, release_workspace
from flock3d.sim.compiled.turnover import with_room_for_births
from flock3d.sim.compiled.updaters import STAGES_OF
from flock3d.sim.compiled.workspace import Workspace
from flock3d.sim.context import Context, LazyDict, formula_seed
from flock3d.sim.native import layouts
from flock3d.sim.native.moving_colliders import MOVING_COLLIDERS, moving_colliders
from flock3d.sim.plan import Plan, StepResult
from flock3d.sim.population import Population
from flock3d.sim.state import RunState, evolve
from flock3d.sim.step import commit, sense
from flock3d.sim.updaters.faults import check_faults
from flock3d.sim.updaters.sorting import steps_between_sorts
from flock3d.sim.updaters.strikes import attacks_of
from flock3d.sim.updaters.turnover import check_growth

MAX_BATCHED_BYTES = 32e6  # a larger table takes one step a call, since a second step would need a third table


def take_steps(run: RunState, plan: Plan, limit: int) -> RunState:
    """At most `limit` steps, with the same bits as if they were taken singly.

    They end after a catch, after a tenth of a second, or before a step that fails. If that is the first, it raises.
    If the first needs more room for births, it takes none, and returns the run with that room.
    """
    table = run.population.table
    if run.reference or table.data.nbytes > MAX_BATCHED_BYTES:
        limit = 1
    outputs = [table.unfilled() for _ in range(min(limit, plan.history_length + layouts.SPARE_OUTPUTS))]
    workspace = acquire_workspace(run, plan)
    taken = _run(workspace, run, plan, outputs, limit)
    contacts, strike_count = workspace.clock[layouts.CONTACTS : layouts.STRIKE_COUNT + 1].tolist()
    attacks = attacks_of(workspace.strikes[:strike_count], run.scene, run.world, run.dt) if strike_count else ()
    births = int(workspace.clock[layouts.NEXT_ID]) - run.next_id
    populations = _latest_populations(run, outputs, taken, plan.history_length + 1, workspace)
    release_workspace(workspace, (populations[-1] if populations else run.population).ranks)

    if not populations:
        inputs = sense(run, plan)
        check_growth(inputs, check_faults(inputs, StepResult(evolve(run.population, table=outputs[0]))))
        return evolve(run, population=with_room_for_births(run.population, outputs[0], plan), plan=None)
    *earlier, population = populations
    return commit(run, plan, StepResult(population, contacts, attacks, births, taken, tuple(earlier)))


def _run(workspace: Workspace, run: RunState, plan: Plan, outputs: list[Table], limit: int) -> int:
    if workspace.plan() is not plan:
        follow_plan(workspace, run, plan, has_live_kin=bool(plan.slots))
    assert workspace.schedule
    clock = workspace.clock
    clock[layouts.FIRST_STEP] = run.steps
    clock[layouts.TAKEN : layouts.HAS_TURNOVER + 1] = 0
    clock[layouts.NEXT_ID] = run.next_id
    clock[layouts.DIRTY_OUTPUTS] = len(outputs)
    clock[layouts.INDEX] = run.population.id_index.address
    history = (run.population, *reversed(run.past))
    for age in range(plan.history_length + 1):  # a young run has a shorter history
        clock[layouts.HISTORY + age] = history[min(age, len(history) - 1)].table.address
    for index, output in enumerate(outputs):
        clock[workspace.outputs_at + index] = output.address
    if run.reference:
        reference = run.population.with_values_of(run.reference).on_host()
        clock[layouts.REFERENCE] = reference.address
    adjacencies = _lend_adjacencies(workspace, run, plan)
    if workspace.animation_words:
        window = window_at(run.world, run.dt, run.animation_step)
        limit = min(limit, _lend_animation(workspace, window, run.animation_step - window.first_step))
    return workspace.schedule.run(run.steps, 1 if adjacencies else limit)


def _lend_animation(workspace: Workspace, window: AnimationWindow, row: int) -> int:
    """Returns the number of steps that the window has left, for which the caller must hold it."""
    for name, words in workspace.animation_words.items():
        rows = moving_colliders(window) if name == MOVING_COLLIDERS else window.sequence(name).data
        words[layouts.FIRST_ROW] = address_of(rows[row])
        words[layouts.ROW_STRIDE] = rows.strides[0]
    return WINDOW_STEPS - row


def _lend_adjacencies(workspace: Workspace, run: RunState, plan: Plan) -> list[Array]:
    """Find the Voronoi neighbours that rules ask for. They serve one step, for which the caller must hold them."""
    if not workspace.voronoi_words:
        return []
    now_of = {context.settings.name: context.now for _, context in sense(run, plan).species}
    adjacencies = []
    for (species, sought), word in workspace.voronoi_words.items():
        adjacencies.append(now_of[species].voronoi[sought])
        word[0] = address_of(adjacencies[-1])
    return adjacencies


def follow_plan(workspace: Workspace, run: RunState, plan: Plan, has_live_kin: bool) -> None:
    """Give the workspace the plan's schedule. With `has_live_kin`, that stays valid as birds come and go."""
    workspace.clock[layouts.SEED] = formula_seed(run.seed)
    workspace.voronoi_words.clear()
    workspace.animation_words.clear()
    stages = [workspace.begin_step]
    scratch_size = ScratchSize(0, workspace.new.capacity)
    for species, context in sense(run, plan).species:
        assert isinstance(species.program, Program)
        kin = LazyDict(partial(_live_kin, workspace, context)) if has_live_kin else context.kin
        live_context = SimpleNamespace(now=LiveNow(workspace, species.context, context.now.animated), kin=kin)
        group = workspace.group_of(context)
        program = species.program.stages(context, group, live_context, workspace.new, workspace.programs.get(group))
        workspace.programs[group] = program
        stages += program.stages
        scratch_size = ScratchSize(*map(max, scratch_size, program.scratch_size))
    for updater in plan.updaters:
        stages += STAGES_OF[updater](workspace, plan, run.world)
    workspace.schedule = workspace.latest(_schedule_of, scratch_size, *stages)
    workspace.pace.budget = FIRST_BUDGET  # the new settings may make an item far costlier
    workspace.plan = weakref.ref(plan)


def _live_kin(workspace: Workspace, context: Context, name: str) -> LiveKin:
    return LiveKin(workspace, context.kin[name])


def _schedule_of(workspace: Workspace, scratch_size: ScratchSize, *stages: Stage) -> Schedule:
    return Schedule(stages, scratch_size, workspace.pace)


def _latest_populations(
    run: RunState, outputs: list[Table], taken: int, count: int, workspace: Workspace
) -> list[Population]:
    """Those that the last so many steps made, oldest first. Of several, only the last can have other birds."""
    interval = steps_between_sorts(run.dt)
    has_turnover = bool(workspace.clock[layouts.TURNOVER_STEPS])
    population, sorts = run.population, run.steps // interval
    populations = []
    for step in range(max(taken - count, 0), taken - has_turnover):
        table, id_index = outputs[step % len(outputs)], population.id_index
        sorts_before, sorts = sorts, (run.steps + step + 1) // interval
        if sorts != sorts_before:
            is_last_sort = sorts == (run.steps + taken) // interval and not has_turnover
            id_index = id_index.with_data((workspace.sorted_index if is_last_sort else id_index).data.copy())
            if not is_last_sort:
                id_index["place"][: id_index.count] = table.rows_by_rank()
        population = population.with_table(table, id_index)
        populations.append(population)
    if has_turnover:
        groups = tuple(range(start, stop) for start, stop in workspace.bounds.tolist())
        table = outputs[(taken - 1) % len(outputs)]
        populations.append(population.with_rows(replace(table, groups=groups, room=table.room_by_group)))
    return populations
