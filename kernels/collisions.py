"""Collision response. `sim/updaters/collisions.py` is the reference."""

from typing import Any

from flock3d.behaviors.columns import Contact
from flock3d.engine.layouts.schedule import Outcome
from flock3d.scene.world.colliders import SKIN
from flock3d.sim.kernels.confinement import MAX_CLEARANCE, STUCK_BELOW
from flock3d.sim.updaters.collisions import MARCH_STEPS, MAX_SLIDES
from kernels import vec3
from kernels.box import Box, confined, minimum_image
from kernels.colliders import Colliders, contains, intersects, nearest
from kernels.jit import Floats, Ints, Longs, inlined, routine, stage
from kernels.vec3 import Vec3, dot, length, minus, plus_scaled, scaled


@stage
def resolve_collisions(
    box: Box,
    members: Longs,
    member_count: int,
    hard_count: int,
    old_positions: Floats,
    positions: Floats,
    clearances: Floats,
    statuses: Ints,
    capacity: int,
    count: int,
    chunk_rows: int,
    item: int,
) -> int:
    """The hard colliders come first among the members."""
    colliders = (members, member_count)
    for row in range(item * chunk_rows, min((item + 1) * chunk_rows, count)):
        if clearances[row] >= 0:
            continue
        start, end = vec3.read(old_positions, row, capacity), vec3.read(positions, row, capacity)
        # The formulas' clearance is a lower bound. The exact one clears most of these birds.
        clearances[row] = nearest(colliders, start, MAX_CLEARANCE)[0] - length(minus(end, start)) - 2 * SKIN
        if clearances[row] < 0 and collides(box, colliders, hard_count, start, end):
            move = minimum_image(box, minus(end, start))
            end = _slide(box, colliders, hard_count, start, move)
            is_stuck = length(minimum_image(box, minus(end, start))) < STUCK_BELOW * length(move)
            vec3.write(positions, row, capacity, end)
            statuses[row] = Contact.STUCK.value if is_stuck else Contact.SLID.value
    return Outcome.CONTINUE.value


@routine
def collides(box: Box, colliders: Colliders, hard_count: int, start: Vec3, end: Vec3) -> Any:
    move = minimum_image(box, minus(end, start))
    if intersects(colliders, start, plus_scaled(start, move, 1.0)):
        return True
    has_wrapped = length(minus(minus(end, start), move)) > SKIN
    if has_wrapped and (intersects(colliders, minus(end, move), end) or contains(colliders, end)):
        return True
    return nearest((colliders[0], hard_count), end, 0.0)[0] < 0


@inlined
def _slide(box: Box, colliders: Colliders, hard_count: int, start: Vec3, move: Vec3) -> Any:
    """Where the bird ends up. If no slide is free, that is where it was."""
    intended = length(move)
    for _ in range(MAX_SLIDES):
        move = deflect(box, colliders, start, move, intended + 2 * SKIN)
        if length(move) > intended:
            move = scaled(move, intended / length(move))
        end = confined(box, plus_scaled(start, move, 1.0))
        if not collides(box, colliders, hard_count, start, end):
            return end
    return start


@inlined
def deflect(box: Box, colliders: Colliders, start: Vec3, move: Vec3, reach: float) -> Any:
    """Sphere trace the move up to the surface, and push its end out of the tangent plane there."""
    end = plus_scaled(start, move, 1.0)
    contact = ahead = start
    gap, normal = 0.0, (0.0, 0.0, 0.0)
    for _ in range(MARCH_STEPS):
        contact = ahead
        gap, normal = nearest(colliders, contact, reach)
        advance = min(0.9 * max(gap, 0.0), length(minus(end, contact)))
        ahead = plus_scaled(contact, move, advance / (length(move) + 1e-300))
    if box.is_flat:
        normal = (normal[0], 0.0, normal[2])
    penetration = max(2 * SKIN - gap - dot(minus(end, contact), normal), 0.0)
    return plus_scaled(move, normal, penetration / max(dot(normal, normal), 1e-6))
