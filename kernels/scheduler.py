"""Running a list of stages over and over, on several threads, without Python.

One thread leads: it takes the stages in order, and puts the items of each in a queue. Any number of helpers take items
too. The leader waits only for items that a helper has begun, so helpers may come late, or not at all.
"""

import numpy as np

from flock3d.engine.layouts import schedule as layout
from flock3d.engine.layouts.schedule import RELOCATION, STAGE, Outcome, Status
from kernels.jit import Longs, atomic_add, atomic_load, call, callback, compare_and_swap, inlined, pointer, record_at

SPINS_PER_YIELD = 2000  # an idle thread offers its core to others this often
FRONT_MASK = 2**32 - 1  # the queue is one word: the next item from the front, and above it the end


@callback
def lead(control: Longs, budget: int, scratch: int) -> int:
    """Returns a `Status`. After `budget` items it pauses, so that Python can see Ctrl+C, and the next call resumes."""
    while control[layout.ROUND] < control[layout.END]:
        while control[layout.NEXT_STAGE] < control[layout.STAGE_COUNT]:
            stage = record_at(control[layout.STAGES], STAGE, control[layout.NEXT_STAGE])
            is_due = stage.period == 1 or (control[layout.ROUND] + 1) % stage.period == 0
            is_due = is_due or (stage.trigger != 0 and pointer(stage.trigger, np.int64)[0] != 0)
            if is_due and not control[layout.IS_SHARING]:
                _relocate(stage.relocations, stage.relocation_count)
            if is_due and stage.items == 1:
                outcome = call(stage.function, (stage.arguments, np.int64(0), scratch))
                budget -= 1
                if outcome == Outcome.ABORT:
                    return Status.ABORTED.value
                if outcome == Outcome.LAST_ROUND:
                    control[layout.END] = control[layout.ROUND] + 1
            elif is_due:
                budget = _share(control, stage.items, budget, scratch)
                if control[layout.IS_SHARING]:
                    return Status.PAUSED.value
            control[layout.NEXT_STAGE] += 1
        control[layout.NEXT_STAGE] = 0
        control[layout.ROUND] += 1
        if budget <= 0 and control[layout.ROUND] < control[layout.END]:
            return Status.PAUSED.value
    return Status.FINISHED.value


@callback
def assist(control: Longs, from_back: int, scratch: int) -> int:
    """Take items for as long as the schedule is open."""
    spins = 0
    while atomic_load(control, layout.IS_OPEN):
        spins = 0 if _take_item(control, from_back, scratch) else _idle(control, spins)
    return 0


@callback
def abandon(control: Longs, _budget: int, _scratch: int) -> int:
    """End a paused run: empty the queue, and wait for the items that helpers have begun."""
    if control[layout.IS_SHARING]:
        queue = atomic_load(control, layout.QUEUE)
        while not compare_and_swap(control, layout.QUEUE, queue, 0):
            queue = atomic_load(control, layout.QUEUE)
        items = record_at(control[layout.STAGES], STAGE, control[layout.NEXT_STAGE]).items
        _await(control, items - ((queue >> 32) - (queue & FRONT_MASK)))
        control[layout.IS_SHARING] = 0
    return 0


@inlined
def _await(control: Longs, items: int) -> None:
    spins = 0
    while atomic_load(control, layout.DONE) < items:
        spins = _idle(control, spins)


@inlined
def _relocate(relocations: int, count: int) -> None:
    for index in range(count):
        relocation = record_at(relocations, RELOCATION, index)
        pointer(relocation.target, np.int64)[0] = pointer(relocation.source, np.int64)[0] + relocation.addend


@inlined
def _share(control: Longs, items: int, budget: int, scratch: int) -> int:
    """Do the current stage with the helpers, or as much of it as the budget allows. Returns what is left of that."""
    if not control[layout.IS_SHARING]:
        control[layout.IS_SHARING] = 1
        control[layout.DONE] = 0
        atomic_add(control, layout.QUEUE, (items << 32) - atomic_load(control, layout.QUEUE))
    while _take_item(control, 0, scratch):
        budget -= 1
        if budget <= 0:
            return budget
    _await(control, items)
    control[layout.IS_SHARING] = 0
    return budget


@inlined
def _take_item(control: Longs, from_back: int, scratch: int) -> bool:
    """Whether there was one. Two threads that work from opposite ends each keep the same rows in their own cache."""
    while True:
        queue = atomic_load(control, layout.QUEUE)
        front, end = queue & FRONT_MASK, queue >> 32
        if front == end:
            return False
        if compare_and_swap(control, layout.QUEUE, queue, queue - (1 << 32) if from_back else queue + 1):
            break
    # Only now is the stage certain to stay the same.
    stage = record_at(control[layout.STAGES], STAGE, control[layout.NEXT_STAGE])
    call(stage.function, (stage.arguments, end - 1 if from_back else front, scratch))
    atomic_add(control, layout.DONE, 1)
    return True


@inlined
def _idle(control: Longs, spins: int) -> int:
    """Waking a thread that sleeps would take longer than a small flock's step, so they spin."""
    if spins < SPINS_PER_YIELD:
        return spins + 1
    call(control[layout.YIELD], (np.int64(0),))
    return 0
