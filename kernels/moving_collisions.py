"""Collision response for colliders that move. `sim/updaters/moving_collisions.py` calls it for the other engines.

A move is tested in each part's own space: from where the bird was relative to the part, to where it will be.
"""

from typing import Any

import numpy as np

from flock3d.behaviors.columns import NONE, Contact, State
from flock3d.engine.layouts.schedule import Outcome
from flock3d.scene.world.colliders import SKIN
from flock3d.sim.native.layouts import COLLIDER, MOVING_COLLIDER
from flock3d.sim.placement import SEARCH_DIRECTIONS
from kernels import vec3
from kernels.box import Box, confined, minimum_image
from kernels.colliders import RAY_DIRECTIONS, Colliders, hierarchy, is_near, nearest, to_local, to_world
from kernels.collisions import collides, deflect
from kernels.jit import Floats, Ints, Longs, inlined, record_at, routine, stack_longs, stage
from kernels.triangles import count_crossings
from kernels.vec3 import Vec3, length, minus, plus_scaled

Parts = tuple[int, int]  # the address of their MOVING_COLLIDER records, and their number

MAX_SLIDES = 3  # parts that one move may slide along
FIRST_SEARCH_DISTANCE = 0.02  # m
SEARCH_GROWTH = 1.4
SEARCH_SHELLS = 36  # which reach kilometres
DIRECTIONS = np.ascontiguousarray(SEARCH_DIRECTIONS.T, float)


@stage
def resolve_moving_collisions(
    box: Box,
    parts: int,
    part_count: int,
    members: Longs,
    member_count: int,
    hard_count: int,
    old_positions: Floats,
    positions: Floats,
    clearances: Floats,
    statuses: Ints,
    states: Ints,
    claims: Ints,
    capacity: int,
    start_row: int,
    stop_row: int,
    chunk_rows: int,
    item: int,
) -> int:
    """The members are the still colliders. A bird that is pushed off its perch takes off."""
    moving, still = (parts, part_count), (members, member_count)
    first = start_row + item * chunk_rows
    for row in range(first, min(first + chunk_rows, stop_row)):
        start, end = vec3.read(old_positions, row, capacity), vec3.read(positions, row, capacity)
        has_wrapped = _has_wrapped(box, start, end)
        if (has_wrapped or _has_cut(moving, end)) and not _is_in_open_air(moving, end):
            end = _nearest_open_air(box, moving, still, hard_count, start, end)
        elif not has_wrapped and _first_hit(moving, start, end) >= 0:
            end = _pushed(box, moving, still, hard_count, start, end)
        else:
            continue
        vec3.write(positions, row, capacity, end)
        clearances[row] = 0
        statuses[row] = Contact.SLID.value
        if claims[row] != NONE:
            states[row] = State.TAKING_OFF.value
            claims[row] = NONE
    return Outcome.CONTINUE.value


@routine
def _first_hit(parts: Parts, start: Vec3, end: Vec3) -> int:
    """The index of a part whose surface the move crosses or ends on, or -1."""
    reach = length(minus(end, start)) + SKIN
    for index in range(parts[1]):
        part = record_at(parts[0], MOVING_COLLIDER, index)
        if not is_near(part, end, reach):
            continue
        before, after = record_at(part.before, COLLIDER, 0), record_at(part.after, COLLIDER, 0)
        if count_crossings(hierarchy(after), to_local(before, start), to_local(after, end))[0]:
            return index
        address = stack_longs(1)
        address[0] = part.after
        if nearest((address, 1), end, 0.0)[0] < 0:
            return index
    return -1


@inlined
def _pushed(box: Box, parts: Parts, still: Colliders, hard_count: int, start: Vec3, end: Vec3) -> Any:
    """Slide along each part that is in the way, from where it would carry the bird. Failing that, search."""
    address = stack_longs(1)
    candidate = end
    for _ in range(MAX_SLIDES):
        index = -1 if _has_wrapped(box, start, candidate) else _first_hit(parts, start, candidate)
        if index < 0:
            break
        part = record_at(parts[0], MOVING_COLLIDER, index)
        address[0] = part.after
        carried = to_world(record_at(part.after, COLLIDER, 0), to_local(record_at(part.before, COLLIDER, 0), start))
        move = minus(candidate, carried)
        slide = deflect(box, (address, 1), carried, move, length(move) + 2 * SKIN)
        candidate = confined(box, plus_scaled(carried, slide, 1.0))
    if _can_reach(box, parts, still, hard_count, start, candidate):
        return candidate

    push = minimum_image(box, minus(candidate, start))
    reach = 4 * (length(push) + length(minus(end, start)) + FIRST_SEARCH_DISTANCE)
    distance = FIRST_SEARCH_DISTANCE
    while distance < reach:
        for direction in range(len(DIRECTIONS)):
            point = _along(box, candidate, direction, distance)
            if _can_reach(box, parts, still, hard_count, start, point):
                return point
        distance *= SEARCH_GROWTH
    return _nearest_open_air(box, parts, still, hard_count, start, end)


@routine
def _can_reach(box: Box, parts: Parts, still: Colliders, hard_count: int, start: Vec3, end: Vec3) -> bool:
    is_clear = _is_in_open_air(parts, end) if _has_wrapped(box, start, end) else _first_hit(parts, start, end) < 0
    return is_clear and not collides(box, still, hard_count, start, end)


@routine
def _nearest_open_air(box: Box, parts: Parts, still: Colliders, hard_count: int, start: Vec3, end: Vec3) -> Any:
    """For a bird that is crushed, or that a part has appeared round. It may pass only through what moves."""
    distance = FIRST_SEARCH_DISTANCE
    for _ in range(SEARCH_SHELLS):
        for direction in range(len(DIRECTIONS)):
            point = _along(box, end, direction, distance)
            if _is_in_open_air(parts, point) and not collides(box, still, hard_count, start, point):
                return point
        distance *= SEARCH_GROWTH
    return end


@routine
def _is_in_open_air(parts: Parts, point: Vec3) -> bool:
    """Whether a ray from it escapes all the parts, and it touches none. That needs no closed surface."""
    address = stack_longs(1)
    is_blocked = 0  # a bit for each ray
    for index in range(parts[1]):
        address[0] = record_at(parts[0], MOVING_COLLIDER, index).after
        part = record_at(address[0], COLLIDER, 0)
        if nearest((address, 1), point, 0.0)[0] < 0:
            return False
        reach = length(minus(point, vec3.of(part.low))) + length(minus(vec3.of(part.high), vec3.of(part.low)))
        for ray in range(len(RAY_DIRECTIONS)):
            far = plus_scaled(point, (RAY_DIRECTIONS[ray, 0], RAY_DIRECTIONS[ray, 1], RAY_DIRECTIONS[ray, 2]), reach)
            if count_crossings(hierarchy(part), to_local(part, point), to_local(part, far))[0]:
                is_blocked |= 1 << ray
    return is_blocked != (1 << len(RAY_DIRECTIONS)) - 1


@inlined
def _has_wrapped(box: Box, start: Vec3, end: Vec3) -> Any:
    move = minus(end, start)
    return length(minus(move, minimum_image(box, move))) > SKIN


@inlined
def _has_cut(parts: Parts, point: Vec3) -> bool:
    """Whether a part has appeared near a point in this step."""
    for index in range(parts[1]):
        part = record_at(parts[0], MOVING_COLLIDER, index)
        if part.before == part.after and is_near(part, point, SKIN):
            return True
    return False


@inlined
def _along(box: Box, origin: Vec3, direction: int, distance: float) -> Any:
    unit = DIRECTIONS[direction, 0], DIRECTIONS[direction, 1], DIRECTIONS[direction, 2]
    return confined(box, plus_scaled(origin, unit, distance))
