"""Which perches are claimed, and which birds may claim one."""

import numpy as np

from flock3d.behaviors.columns import State
from kernels.jit import Ints, inlined


@inlined
def mark_claimed(states: Ints, claims: Ints, count: int, is_claimed: Ints, perch_count: int) -> None:
    for perch in range(perch_count):
        is_claimed[perch] = 0
    for row in range(count):
        if states[row] != State.FLYING.value and claims[row] >= 0:
            is_claimed[claims[row]] = 1


@inlined
def may_land(state: int, may_land_at: float, time: float) -> bool:
    return (state == State.FLYING.value) & (may_land_at <= np.float32(time))  # type: ignore[return-value]
