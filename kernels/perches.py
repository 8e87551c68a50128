"""Assigning perches. `sim/updaters/perches.py` is the reference."""

from typing import Annotated, Any

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.perching.stop_mode import APPROACH_SLACK_SECONDS
from flock3d.engine.layouts.schedule import Outcome
from flock3d.sim.native.layouts import CLAIM, OPEN_SUPPORT, PERCHES, SEEKERS, SUPPORT
from flock3d.sim.updaters.perches import CHOICE_STREAM_ID, MAX_CLAIMS_PER_STEP, PRIORITY_STREAM_ID
from kernels import vec3
from kernels.claims import mark_claimed, may_land
from kernels.colliders import intersects
from kernels.hashing import uniform
from kernels.jit import Floats, Ints, Longs, inlined, pointer, record, record_at, stage
from kernels.vec3 import Vec3, dot, from_segment, length, minus

Perches = Annotated[Any, record(PERCHES)]
Seekers = Annotated[Any, record(SEEKERS)]
NOBODY = -1


@stage
def assign_perches(
    perches: Perches,
    seekers: Seekers,
    start: int,
    stop: int,
    seed: int,
    occluders: Longs,
    occluder_count: int,
    step: int,
    ids: Ints,
    positions: Floats,
    states: Ints,
    claims: Ints,
    may_land_at: Floats,
    gives_up_at: Floats,
    capacity: int,
    count: int,
) -> int:
    mark_claimed(states, claims, count, pointer(perches.is_claimed, np.int32), perches.count)
    open_count, low, high = _find_open_supports(perches, seekers.radius)
    if not open_count:
        return Outcome.CONTINUE.value
    time = step * seekers.dt

    candidates = 0
    for row in range(start, stop):
        is_near = _is_inside(vec3.read(positions, row, capacity), low, high)
        candidates += is_near & may_land(states[row], may_land_at[row], time)

    for perch in range(perches.count):
        record_at(perches.claims, CLAIM, perch).row = NOBODY
    for row in range(start, stop):
        position = vec3.read(positions, row, capacity)
        if not (may_land(states[row], may_land_at[row], time) and _is_inside(position, low, high)):
            continue
        priority = uniform(seed, ids[row], step, PRIORITY_STREAM_ID)
        if priority * candidates >= MAX_CLAIMS_PER_STEP:
            continue
        nearest, distance = _nearest_support(perches, open_count, position)
        if distance > seekers.radius:
            continue
        support = record_at(perches.open_supports, OPEN_SUPPORT, nearest)
        choice = int(uniform(seed, ids[row], step, CHOICE_STREAM_ID) * support.free_count)
        claim = record_at(perches.claims, CLAIM, pointer(perches.free, np.int32)[support.first_free + choice])
        if claim.row == NOBODY or (priority, ids[row]) < (claim.priority, ids[claim.row]):
            claim.row, claim.priority = row, priority

    for perch in range(perches.count):
        row = record_at(perches.claims, CLAIM, perch).row
        if row == NOBODY:
            continue
        position = vec3.read(positions, row, capacity)
        x, y, z = seat = vec3.read(pointer(perches.positions, np.float32), perch, perches.count)
        if not intersects((occluders, occluder_count), position, (x, y + perches.approach_height, z)):
            seconds = length(minus(seat, position)) / seekers.cruise_speed + seekers.braking_seconds
            states[row] = State.LANDING.value
            claims[row] = perch
            gives_up_at[row] = time + APPROACH_SLACK_SECONDS + 2 * seconds
    return Outcome.CONTINUE.value


@inlined
def _find_open_supports(perches: Perches, radius: float) -> tuple[int, Vec3, Vec3]:
    """List the supports that have a free perch. Returns their number, and the corners of a box `radius` around them."""
    by_support = pointer(perches.by_support, np.int32)
    is_claimed = pointer(perches.is_claimed, np.int32)
    free = pointer(perches.free, np.int32)
    low, high = (np.inf, np.inf, np.inf), (-np.inf, -np.inf, -np.inf)
    open_count = free_count = 0
    for index in range(perches.support_count):
        support = record_at(perches.supports, SUPPORT, index)
        first_free = free_count
        for at in range(support.first, support.first + support.perch_count):
            free[free_count] = by_support[at]
            free_count += not is_claimed[by_support[at]]
        if free_count == first_free:
            continue
        opened = record_at(perches.open_supports, OPEN_SUPPORT, open_count)
        opened.support, opened.first_free, opened.free_count = index, first_free, free_count - first_free
        open_count += 1
        for x, y, z in (vec3.of(support.start), vec3.of(support.end)):
            low = min(low[0], x - radius), min(low[1], y - radius), min(low[2], z - radius)
            high = max(high[0], x + radius), max(high[1], y + radius), max(high[2], z + radius)
    return open_count, low, high


@inlined
def _is_inside(point: Vec3, low: Vec3, high: Vec3) -> Any:
    return min(min(minus(point, low)), min(minus(high, point))) >= 0


@inlined
def _nearest_support(perches: Perches, open_count: int, point: Vec3) -> tuple[int, float]:
    """Its index among the open ones, and its distance."""
    nearest, least = 0, np.inf
    for index in range(open_count):
        support = record_at(perches.supports, SUPPORT, record_at(perches.open_supports, OPEN_SUPPORT, index).support)
        start = vec3.of(support.start)
        offset = from_segment(minus(point, start), minus(vec3.of(support.end), start))
        if dot(offset, offset) < least:
            nearest, least = index, dot(offset, offset)
    return nearest, np.sqrt(least)
