"""Taking each tile of a group through a program's formulas, which `backends/llvm/emitter.py` has written."""

import numpy as np

from flock3d.engine.layouts import cpu as layout
from flock3d.engine.layouts.cpu import CALL
from flock3d.engine.layouts.schedule import Outcome
from flock3d.engine.table import TILE
from kernels.jit import Floats, address_of, call, inlined, pointer, record_at, stage
from kernels.simd import load, store


@stage
def run_prologues(calls: int, call_count: int, arguments: int) -> int:
    for index in range(call_count):
        each = record_at(calls, CALL, index)
        call(each.prologue, (arguments + each.arguments,))
    return Outcome.CONTINUE.value


@stage
def run_formulas(
    calls: int,
    call_count: int,
    arguments: int,
    old: Floats,
    new: Floats,
    copied_components: int,
    capacity: int,
    start: int,
    end: int,
    chunk_rows: int,
    item: int,
    scratch: int,
) -> int:
    """An item is a chunk of the rows from `start` to `end`. Its new rows begin as copies of the old."""
    first = start + item * chunk_rows
    last = min(first + chunk_rows, end)
    _forget_searches(scratch)
    for component in range(copied_components):
        for at in range(component * capacity + first, component * capacity + last, TILE):
            store(new, at, load(old, at))
    for tile in range(first, last, TILE):
        for index in range(call_count):
            each = record_at(calls, CALL, index)
            call(each.formula, (arguments + each.arguments, address_of(old), address_of(new), tile, end, scratch))
    return Outcome.CONTINUE.value


@inlined
def _forget_searches(scratch: int) -> None:
    """An answer is valid only for the step in which it was found."""
    longs = pointer(scratch, np.int64)
    pointer(longs[layout.NEARBY // layout.INT64], np.int64)[layout.NEARBY_TREE // layout.INT64] = 0
    for index in range(longs[layout.LIST_COUNT // layout.INT64]):
        neighbor_list = pointer(longs[layout.LISTS // layout.INT64 + index], np.int64)
        neighbor_list[(layout.LAST_REQUEST + layout.TREE) // layout.INT64] = 0
