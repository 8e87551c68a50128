"""A plan for each combination of a page's switches, as schedules that share one workspace."""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from flock3d.behaviors.behavior import Behavior
from flock3d.core.lookup import get_setting
from flock3d.engine.backends.llvm.program import ProgramStages
from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.trace import cached_trace
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.world.building import build_world
from flock3d.sim.advance import prepare
from flock3d.sim.changes import start_run
from flock3d.sim.compiled.steps import follow_plan
from flock3d.sim.compiled.workspace import Workspace
from flock3d.sim.engines import COMPILED_ENGINE
from flock3d.sim.plan import Plan
from flock3d.sim.population import Population
from flock3d.sim.state import RunState, evolve
from flock3d.sim.step import sense
from flock3d.sim.updaters.strikes import can_strike
from flock3d.web.live.offers import GAINS, PREDATOR_COUNT, SIZE, NotLiveError, Offers


@dataclass(frozen=True, eq=False)
class ScheduledPlan:
    run: RunState  # with the plan
    plan: Plan
    schedule: Schedule
    programs: list[ProgramStages]  # for each of the plan's species


@dataclass(frozen=True, eq=False)
class Plans:
    workspace: Workspace
    population: Population  # it has the columns of every plan, and room for the most birds
    distinct: list[ScheduledPlan]
    by_combination: list[int]  # the index of each one's plan; the last axis changes fastest


def make_plans(scene: Scene, offers: Offers, largest_size: int) -> Plans:
    if scene.engine != COMPILED_ENGINE:
        raise NotLiveError(f'its engine is "{scene.engine}"')
    if scene.text.file:
        raise NotLiveError("its birds are the letters of a text")
    # A plan asks only whether a species has no bird, one or more.
    few = with_changes(scene.model_copy(update={"events": (), "lesson": ()}), {SIZE: min(largest_size, 2)})
    few = with_changes(few, {"compare.enabled": False})
    counts = offers.axes.get(PREDATOR_COUNT, [scene.predators.count])
    starts = {count: start_run(with_changes(few, {PREDATOR_COUNT: count})) for count in counts}

    runs: dict[Hashable, RunState] = {}
    identities = []
    for values in itertools.product(*offers.axes.values()):
        changes = dict(zip(offers.axes, values, strict=True))
        run = _planned(starts[changes.get(PREDATOR_COUNT, counts[0])], changes)
        identities.append(_identity(run, changes))
        runs.setdefault(identities[-1], run)

    plans = [run.plan for run in runs.values() if run.plan]
    if len({plan.history_length for plan in plans}) > 1:
        raise NotLiveError("it changes perception.delay as it runs")
    fullest = starts[max(counts)].population.with_state_of([rule for plan in plans for rule in plan.rules])
    population = fullest.with_room((largest_size, *fullest.table.room_by_group[1:]))
    workspace = Workspace(population, plans[0].history_length, scene.dt)
    distinct = [_scheduled(workspace, evolve(run, population=population)) for run in runs.values()]
    indices = {identity: index for index, identity in enumerate(runs)}
    return Plans(workspace, population, distinct, [indices[each] for each in identities])


def _planned(start: RunState, changes: dict[str, Any]) -> RunState:
    scene = with_changes(start.scene, changes)
    counts = [[each.count for each in which.all_species.values()] for which in (scene, start.scene)]
    if build_world(scene, start.world) is not start.world or counts[0] != counts[1]:
        raise NotLiveError("it changes its world, or the size of a species, as it runs")
    for rule in (rule for species in scene.all_species.values() for rule in species.user_rules):
        if isinstance(rule, Behavior) and rule.on:
            raise NotLiveError(f"the rule {rule.name} has an `on`, which is Python")
    run = prepare(evolve(start, scene=scene, needs_sort=False))
    assert run.plan
    if run.plan.commands:
        raise NotLiveError(f"it begins with {run.plan.commands[0]}")
    if run.world.threats or run.world.followed:
        raise NotLiveError("its birds react to a mesh or follow a node, which Python animates")
    if run.plan.slots:
        raise NotLiveError("its birds are born or removed")
    if any(can_strike(each) and each.context.settings.catches for each in run.plan.species):
        raise NotLiveError("its hunters catch birds")
    return run


def _identity(run: RunState, changes: dict[str, Any]) -> Hashable:
    """Switches and gains only decide what is traced. Any other value may be in the plan's tables too."""
    assert run.plan
    traces = [
        cached_trace(kernel, context) for each, context in sense(run, run.plan).species for kernel in each.kernels
    ]
    others = [value for key, value in changes.items() if key not in GAINS and get_setting(Scene, key).kind != "switch"]
    return tuple(traces), tuple(run.plan.updaters), repr(others)


def _scheduled(workspace: Workspace, run: RunState) -> ScheduledPlan:
    assert run.plan
    workspace.programs.clear()  # or this plan would take over the last one's arguments
    follow_plan(workspace, run, run.plan, has_live_kin=True)
    if workspace.voronoi_words:
        raise NotLiveError("a rule has Voronoi neighbours, which scipy finds")
    assert workspace.schedule
    return ScheduledPlan(run, run.plan, workspace.schedule, list(workspace.programs.values()))
