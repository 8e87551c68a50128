"""Births and deaths in the compiled step: their stages, and the table's room for children."""

import numpy as np

from flock3d.engine.backends.llvm.stages import Stage, address_of
from flock3d.engine.table import Table
from flock3d.scene.world.world import World
from flock3d.sim.compiled.workspace import Workspace
from flock3d.sim.kernels.births import Slot
from flock3d.sim.native.layouts import INHERITANCE, TURNOVER
from flock3d.sim.native.records import Packed, record
from flock3d.sim.plan import Plan
from flock3d.sim.population import Population
from flock3d.sim.updaters.turnover import births_by_group, uninherited_columns

GROWTH = 1.25  # of a group's room, over the rows that it needs
MIN_SPARE_ROWS = 64


def check_growth_stages(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    layout = _layout(workspace, plan)
    new = workspace.new
    stage = Stage(
        "turnover.check_growth",
        keeps=layout,
        layout=layout.array,
        table=new.address,
        bounds=workspace.bounds,
        room_ends=[group.start + group.room for group in new.groups],
        clock=workspace.clock,
    )
    return [stage]


def apply_turnover_stages(workspace: Workspace, plan: Plan, world: World) -> list[Stage]:
    layout = _layout(workspace, plan)
    stage = Stage(
        "turnover.apply_turnover",
        keeps=layout,
        layout=layout.array,
        table=workspace.new.address,
        bounds=workspace.bounds,
        places=workspace.id_index.column("place"),
        ids=workspace.id_index.column("id"),
        new_ids=workspace.sorted_index["id"],
        clock=workspace.clock,
    )
    return [stage]


def with_room_for_births(population: Population, requests: Table, plan: Plan) -> Population:
    """`requests` is the table of the step that did not fit. No result depends on the room."""
    table = population.table
    births = births_by_group(requests, plan.birth_slots)
    room = [
        int(GROWTH * (len(group) + count)) + MIN_SPARE_ROWS if len(group) + count > old else old
        for group, count, old in zip(table.groups, births, table.room_by_group, strict=True)
    ]
    return population.with_room(tuple(room))


def _layout(workspace: Workspace, plan: Plan) -> Packed:
    # A user's `on` may test any count, and a delayed table has to be matched to the new birds.
    has_own_on = any(getattr(rule, "on", None) for each in plan.species for rule in each.context.settings.user_rules)
    always_replans = has_own_on or plan.history_length > 0
    uninherited = tuple(uninherited_columns(plan))
    return workspace.latest(_pack, tuple(plan.birth_slots), uninherited, plan.max_birds, always_replans)


def _pack(
    workspace: Workspace, slots: tuple[Slot, ...], uninherited: tuple[str, ...], max_birds: int, always_replans: bool
) -> Packed:
    new = workspace.new
    slot_flags = np.array([new.word_offset(slot.flag_column) for slot in slots], np.int64)
    cleared = np.array([word for name in uninherited for word in new.word_offsets(name)], np.int64)
    given = [
        (index, source, target)
        for index, slot in enumerate(slots)
        for name, column in slot.state_columns.items()
        for source, target in zip(new.word_offsets(column), new.word_offsets(name), strict=True)
    ]
    inheritances = np.array(given, INHERITANCE)
    layout = record(
        TURNOVER,
        **{name: new.word_offset(name) for name in ("turnover", "id", "rank", "species", "parent", "state", "perch")},
        components=new.components,
        capacity=new.capacity,
        group_count=len(new.groups),
        slot_flags=address_of(slot_flags),
        slot_count=len(slots),
        inheritances=address_of(inheritances),
        inheritance_count=len(inheritances),
        uninherited=address_of(cleared),
        uninherited_count=len(cleared),
        max_birds=max_birds,
        always_replans=always_replans,
    )
    return Packed(layout, address_of(layout), (slot_flags, cleared, inheritances))
