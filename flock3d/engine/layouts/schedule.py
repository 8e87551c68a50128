"""What Python and the scheduler in `kernels/scheduler.py` share."""

from enum import IntEnum

import numpy as np

from flock3d.engine.layouts.struct import Struct

LONGS_PER_CACHE_LINE = 8

# The control block, in 64-bit words. The words that threads contend for have a cache line each.
_control = Struct()
ROUND = _control.field()  # the index of the pass through the stages that is under way
END = _control.field()  # the round before which to stop
NEXT_STAGE = _control.field()
IS_SHARING = _control.field()  # the items of that stage have been put in the queue
STAGES = _control.field()  # the address of the first STAGE
STAGE_COUNT = _control.field()
_control.pad_to(LONGS_PER_CACHE_LINE)
QUEUE = _control.field()
IS_OPEN = _control.field()  # helpers leave once it is 0
YIELD = _control.field()  # the address of the system's function that gives way to another thread
_control.pad_to(LONGS_PER_CACHE_LINE)
DONE = _control.field()  # how many items of the queue are finished
CONTROL_SIZE = _control.pad_to(LONGS_PER_CACHE_LINE)

STAGE = np.dtype(
    [
        ("function", np.int64),  # the address of `int function(arguments, item, scratch)`
        ("arguments", np.int64),  # the address of its block of arguments
        ("items", np.int64),  # how many times it is called; in any order, and on any threads
        ("period", np.int64),  # it runs in the last of every so many rounds
        ("trigger", np.int64),  # 0, or the address of a word; it also runs in any round in which that is not 0
        ("relocations", np.int64),  # the address of the first RELOCATION, all of which are applied before it runs
        ("relocation_count", np.int64),
    ]
)

# It copies a word, such as the address of this step's table, to where a stage will read it.
RELOCATION = np.dtype([("target", np.int64), ("source", np.int64), ("addend", np.int64)])


class Outcome(IntEnum):
    """What a stage returns. That of a stage with several items is ignored."""

    CONTINUE = 0
    LAST_ROUND = 1  # finish this round, and then stop
    ABORT = 2  # stop now; this round does not count


class Status(IntEnum):
    FINISHED = 0
    PAUSED = 1
    ABORTED = 2
