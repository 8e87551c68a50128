"""The bookkeeping of a step: which tables it reads and fills, its clock, and its tallies."""

import numpy as np

from flock3d.engine.layouts.schedule import Outcome
from flock3d.engine.table import TILE
from flock3d.sim.native import layouts
from kernels.jit import Ints, Longs, float_bits, pointer, stage

MAX_STEP = 2**31 - 1  # formulas count steps in 32 bits


@stage
def begin_step(
    clock: Longs, dt: float, history_length: int, components: int, capacity: int, bounds: Longs, group_count: int
) -> int:
    """Make the last step's table the old one, and take the next of the outputs, in turn, as the new one."""
    taken = clock[layouts.TAKEN]
    clock[layouts.TAKEN] += 1
    clock[layouts.STEP_NUMBER] = step = clock[layouts.FIRST_STEP] + taken
    if taken:
        for age in range(history_length, 0, -1):
            clock[layouts.HISTORY + age] = clock[layouts.HISTORY + age - 1]
        clock[layouts.HISTORY] = clock[layouts.NEW]
    outputs = layouts.HISTORY + history_length + 1
    clock[layouts.NEW] = clock[outputs + taken % (history_length + layouts.SPARE_OUTPUTS)]
    clock[layouts.STEP] = step & MAX_STEP
    clock[layouts.TIME] = float_bits(np.float32(step * dt))
    if not clock[layouts.DIRTY_OUTPUTS]:
        return Outcome.CONTINUE.value
    clock[layouts.DIRTY_OUTPUTS] -= 1
    new = pointer(clock[layouts.NEW], np.int32)
    for group in range(group_count):  # the rows beyond its last tile, which no formula fills in
        end = bounds[2 * group + 2] if group + 1 < group_count else capacity
        start = (bounds[2 * group + 1] + TILE - 1) // TILE * TILE
        if start < end:
            for component in range(components):
                for row in range(start, end):
                    new[component * capacity + row] = 0
    return Outcome.CONTINUE.value


@stage
def choose_row(clock: Longs, words: Longs) -> int:
    """From the address of an array's row for the call's first step, and its stride, that of this step's."""
    words[layouts.CURRENT_ROW] = words[layouts.FIRST_ROW] + (clock[layouts.TAKEN] - 1) * words[layouts.ROW_STRIDE]
    return Outcome.CONTINUE.value


@stage
def check_faults(faults: Ints, count: int) -> int:
    any_fault = 0
    for row in range(count):
        any_fault |= faults[row]
    return Outcome.ABORT.value if any_fault else Outcome.CONTINUE.value


@stage
def count_contacts(statuses: Ints, count: int, clock: Longs) -> int:
    contacts = 0
    for row in range(count):
        contacts += statuses[row] > 0
    clock[layouts.CONTACTS] += contacts
    return Outcome.CONTINUE.value


@stage
def adopt_sorted_index(clock: Longs) -> int:
    """Read the index that a sort has written from now on. That is a copy, since the run's own is immutable."""
    clock[layouts.INDEX] = clock[layouts.SORTED_INDEX]
    return Outcome.CONTINUE.value
