"""Births and deaths, in place in the step's new table. `sim/updaters/turnover.py` is the reference.

A table here is 32-bit words, by component. `bounds` has the first row and the end of each group, and is updated.
"""

from typing import Annotated, Any

import numpy as np

from flock3d.behaviors.columns import MAX_IDS, NONE, State, Turnover
from flock3d.engine.layouts.schedule import Outcome
from flock3d.sim.native import layouts
from flock3d.sim.native.layouts import INHERITANCE, TURNOVER
from kernels.jit import Ints, Longs, inlined, offset_by, pointer, record, record_at, stage

Layout = Annotated[Any, record(TURNOVER)]


@stage
def check_growth(layout: Layout, table: Ints, bounds: Longs, room_ends: Longs, clock: Longs) -> int:
    """Abort the step if its children do not fit in the table, or pass a limit. Python then widens it, or raises."""
    flags = offset_by(table, layout.turnover)
    all_births = 0
    for group in range(layout.group_count):
        births = 0
        for slot in range(layout.slot_count):
            is_parent = offset_by(table, pointer(layout.slot_flags, np.int64)[slot])
            for row in range(bounds[2 * group], bounds[2 * group + 1]):
                births += is_parent[row]
        if bounds[2 * group + 1] + births > room_ends[group]:
            return Outcome.ABORT.value
        all_births += births
    count = clock[layouts.BIRD_COUNT] + all_births - _count_flag(layout, flags, bounds, Turnover.DIES.value)
    is_past_limit = all_births and (count > layout.max_birds or clock[layouts.NEXT_ID] + all_births > MAX_IDS)
    return Outcome.ABORT.value if is_past_limit else Outcome.CONTINUE.value


@stage
def apply_turnover(
    layout: Layout, table: Ints, bounds: Longs, places: Ints, ids: Ints, new_ids: Ints, clock: Longs
) -> int:
    """`places` and `ids` are by rank. `new_ids` may be the same as `ids`. The next sort finds the new places."""
    flags = offset_by(table, layout.turnover)
    deaths = _count_flag(layout, flags, bounds, Turnover.DIES.value)
    clock[layouts.HAS_TURNOVER] = deaths or _count_flag(layout, flags, bounds, Turnover.SPAWNS.value)
    if not clock[layouts.HAS_TURNOVER]:
        return Outcome.CONTINUE.value
    clock[layouts.TURNOVER_STEPS] += 1
    clock[layouts.DIRTY_OUTPUTS] = layouts.SPARE_OUTPUTS  # with a history, which has more, the steps end here
    sizes_before = _size_classes(layout, bounds)

    survivors = clock[layouts.BIRD_COUNT] - deaths
    births = kept = 0
    for rank in range(clock[layouts.BIRD_COUNT]):
        row = places[rank]
        if flags[row] & Turnover.SPAWNS.value:
            births += _spawn(layout, table, bounds, row, clock[layouts.NEXT_ID] + births, survivors + births)
        new_ids[kept] = ids[rank]
        table[layout.rank + row] = kept
        kept += flags[row] == 0
    for birth in range(births):
        new_ids[survivors + birth] = clock[layouts.NEXT_ID] + birth
    clock[layouts.NEXT_ID] += births
    clock[layouts.BIRD_COUNT] = survivors + births

    for group in range(layout.group_count):
        bounds[2 * group + 1] = _remove_dead(layout, table, bounds[2 * group], bounds[2 * group + 1])
    needs_new_plan = layout.always_replans or _size_classes(layout, bounds) != sizes_before
    return Outcome.LAST_ROUND.value if needs_new_plan else Outcome.CONTINUE.value


@stage
def list_kin(group_mask: int, species: Ints, places: Ints, ids: Ints, count: int, ranks: Ints, found: Longs) -> int:
    """The ranks of some species' birds. `found` gets their number and their lowest id, as `KinGroup` has them."""
    members = 0
    for rank in range(count):
        ranks[members] = rank
        members += group_mask >> species[places[rank]] & 1
    ranks[members] = 0  # a lookup in an empty table reads its row 0
    found[0] = members
    found[1] = ids[ranks[0]] if members else NONE
    return Outcome.CONTINUE.value


@inlined
def _count_flag(layout: Layout, flags: Ints, bounds: Longs, flag: int) -> int:
    count = 0
    for group in range(layout.group_count):
        for row in range(bounds[2 * group], bounds[2 * group + 1]):
            count += flags[row] & flag != 0
    return count


@inlined
def _size_classes(layout: Layout, bounds: Longs) -> int:
    """Whether each group has no bird, one or more, in two bits. No built-in behaviour's `on` asks more."""
    classes = 0
    for group in range(layout.group_count):
        classes = classes << 2 | min(bounds[2 * group + 1] - bounds[2 * group], 2)
    return classes


@inlined
def _spawn(layout: Layout, table: Ints, bounds: Longs, parent: int, first_id: int, first_rank: int) -> int:
    """Append a parent's children to its group, clear its requests, and return their number."""
    stop = 2 * table[layout.species + parent] + 1
    births = 0
    for slot in range(layout.slot_count):
        flag = pointer(layout.slot_flags, np.int64)[slot] + parent
        if not table[flag]:
            continue
        table[flag] = 0
        child = bounds[stop]
        bounds[stop] += 1
        _copy_row(layout, table, parent, child)
        for index in range(layout.inheritance_count):
            given = record_at(layout.inheritances, INHERITANCE, index)
            if given.slot == slot:
                table[given.target + child] = table[given.source + parent]
        for index in range(layout.uninherited_count):
            table[pointer(layout.uninherited, np.int64)[index] + child] = 0
        table[layout.parent + child] = table[layout.id + parent]
        table[layout.id + child] = first_id + births
        table[layout.rank + child] = first_rank + births
        if table[layout.perch + child] != NONE:
            table[layout.perch + child] = NONE
            table[layout.state + child] = State.TAKING_OFF.value
        births += 1
    table[layout.turnover + parent] &= Turnover.DIES.value
    return births


@inlined
def _remove_dead(layout: Layout, table: Ints, start: int, stop: int) -> int:
    """Returns the group's new end."""
    dies = offset_by(table, layout.turnover)
    end = stop
    for row in range(start, stop):
        end -= dies[row]
    source = end
    for row in range(start, end):
        if dies[row]:
            while dies[source]:
                source += 1
            _copy_row(layout, table, source, row)
            source += 1
    for component in range(layout.components):
        for row in range(end, stop):
            table[component * layout.capacity + row] = 0
    return end


@inlined
def _copy_row(layout: Layout, table: Ints, source: int, target: int) -> None:
    for component in range(layout.components):
        table[component * layout.capacity + target] = table[component * layout.capacity + source]
