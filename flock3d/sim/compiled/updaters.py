"""The stages that stand for each updater."""

from collections.abc import Callable
from typing import Any

from flock3d.behaviors.kin import Kin
from flock3d.engine.backends.llvm.live_tables import group_bounds
from flock3d.engine.backends.llvm.sorting import sort_stages
from flock3d.engine.backends.llvm.stages import Cell, Stage, chunk_count
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.perches import Perches
from flock3d.scene.world.world import World
from flock3d.sim.compiled.turnover import apply_turnover_stages, check_growth_stages
from flock3d.sim.compiled.workspace import MAX_LOGGED_STRIKES, Workspace
from flock3d.sim.native import layouts
from flock3d.sim.native.layouts import SEEKERS
from flock3d.sim.native.moving_colliders import MOVING_COLLIDERS, moving_collisions_stage
from flock3d.sim.native.records import Packed, box_record, collider_addresses, perches_record, record
from flock3d.sim.plan import Plan, Updater
from flock3d.sim.updaters.collisions import count_contacts, resolve_collisions
from flock3d.sim.updaters.faults import check_faults
from flock3d.sim.updaters.moving_collisions import WRITTEN_COLUMNS, resolve_moving_collisions
from flock3d.sim.updaters.perches import assign_perches, is_seeking_perches
from flock3d.sim.updaters.sorting import sort_rows, steps_between_sorts
from flock3d.sim.updaters.strikes import can_strike, resolve_strikes
from flock3d.sim.updaters.turnover import apply_turnover, check_growth

COLLISION_CHUNK_ROWS = 512


def _check_faults(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    new = workspace.new
    return workspace.once(
        check_faults, lambda: [Stage("step.check_faults", faults=new.column("fault"), count=new.count)]
    )


def _resolve_collisions(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    return workspace.latest(_collisions_in, world)


def _collisions_in(workspace: Workspace, world: World) -> list[Stage]:
    new = workspace.new
    members = collider_addresses(world.colliders.members)
    stage = Stage(
        "collisions.resolve_collisions",
        items=chunk_count(new.capacity, COLLISION_CHUNK_ROWS),
        keeps=members,
        box=box_record(world.box),
        members=members.array,
        member_count=len(members.array),
        hard_count=len(world.hard_colliders.members),
        old_positions=workspace.old.column("position"),
        positions=new.column("position"),
        clearances=new.column("collider_clearance"),
        statuses=new.column("contact_status"),
        capacity=new.capacity,
        count=new.count,
        chunk_rows=COLLISION_CHUNK_ROWS,
    )
    return [stage]


def _resolve_moving_collisions(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    return workspace.latest(_moving_collisions_in, world, workspace.animation_cell(MOVING_COLLIDERS))


def _moving_collisions_in(workspace: Workspace, world: World, parts: Cell) -> list[Stage]:
    new = workspace.new
    columns = {key: new.column(name) for key, name in WRITTEN_COLUMNS.items()}
    return [
        moving_collisions_stage(
            world,
            parts,
            group.room,
            old_positions=workspace.old.column("position"),
            capacity=new.capacity,
            start_row=group.start,
            stop_row=group.stop,
            **columns,
        )
        for group in new.groups
        if group.room
    ]


def _count_contacts(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    def make() -> list[Stage]:
        new = workspace.new
        return [
            Stage("step.count_contacts", statuses=new.column("contact_status"), count=new.count, clock=workspace.clock)
        ]

    return workspace.once(count_contacts, make)


def _assign_perches(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    new = workspace.new
    perches = workspace.latest(_perches_of, world.perches, world.perch_supports, world.wingspan)
    occluders = collider_addresses(world.occluders.members)
    stages = []
    for species in plan.species:
        if not is_seeking_perches(species.context):
            continue
        settings = species.context.settings
        group = workspace.group_of(species.context)
        seekers = record(
            SEEKERS,
            dt=workspace.dt,
            radius=settings.perching.radius,
            cruise_speed=settings.usual_speed,
            braking_seconds=settings.max_speed / settings.max_acceleration,
        )
        stage = Stage(
            "perches.assign_perches",
            keeps=(perches, occluders),
            perches=perches.array,
            seekers=seekers,
            start=group.start,
            stop=group.stop,
            seed=workspace.cell(layouts.SEED),
            occluders=occluders.array,
            occluder_count=len(occluders.array),
            step=workspace.step,
            ids=new.column("id"),
            positions=new.column("position"),
            states=new.column("state"),
            claims=new.column("perch"),
            may_land_at=new.column("may_land_at"),
            gives_up_at=new.column("gives_up_at"),
            capacity=new.capacity,
            count=new.count,
        )
        stages.append(stage)
    return stages


def _perches_of(_: Workspace, perches: Perches, supports: Branches, wingspan: float) -> Packed:
    return perches_record(perches, supports, wingspan)


def _resolve_strikes(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    old, new = workspace.old, workspace.new
    hunters = [species for species in plan.species if can_strike(species)]
    stages = []
    for species in hunters:
        group = workspace.group_of(species.context)
        prey = workspace.groups_of(species.context.kin[Kin.PREY])
        stage = Stage(
            "strikes.log_strikes",
            box=box_record(world.box),
            start=group.start,
            stop=group.stop,
            prey_groups=group_bounds(prey),
            prey_group_count=len(prey),
            step=workspace.step,
            dt=workspace.dt,
            ids=old.column("id"),
            species=old.column("species"),
            old_strikes=old.column("strikes"),
            strikes=new.column("strikes"),
            old_positions=old.column("position"),
            old_velocities=old.column("velocity"),
            positions=new.column("position"),
            capacity=new.capacity,
            log=workspace.strikes,
            log_length=workspace.clock[layouts.STRIKE_COUNT :],
            max_length=0 if species.context.settings.catches else MAX_LOGGED_STRIKES,
        )
        stages.append(stage)
    return stages


def _sort_rows(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    def make() -> list[Stage]:
        when: dict[str, Any] = {
            "every": steps_between_sorts(workspace.dt),
            "trigger": workspace.cell(layouts.HAS_TURNOVER),
        }
        adopt = Stage("step.adopt_sorted_index", **when, clock=workspace.clock)
        return [*sort_stages(workspace.new, workspace.sorted_index["place"], **when), adopt]

    return workspace.once(sort_rows, make)


STAGES_OF: dict[Updater, Callable[[Workspace, Plan, World], list[Stage]]] = {
    check_faults: _check_faults,
    check_growth: check_growth_stages,
    resolve_collisions: _resolve_collisions,
    resolve_moving_collisions: _resolve_moving_collisions,
    count_contacts: _count_contacts,
    assign_perches: _assign_perches,
    resolve_strikes: _resolve_strikes,
    apply_turnover: apply_turnover_stages,
    sort_rows: _sort_rows,
}
