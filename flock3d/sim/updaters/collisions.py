"""Collision response, for when steering has failed: a bird slides along the collider, no further than it flew."""

import numpy as np

from flock3d.behaviors.columns import Contact
from flock3d.engine.table import ABOVE_ZERO, BELOW_ZERO, Table
from flock3d.engine.vectors import dot, length, normalize, truncate
from flock3d.geometry.vectors import Indices, Mask, Vectors
from flock3d.scene.world.colliders import SKIN
from flock3d.scene.world.world import World
from flock3d.sim.kernels.confinement import MAX_CLEARANCE, STUCK_BELOW
from flock3d.sim.plan import StepInputs, StepResult

MAX_SLIDES = 2  # surfaces that one move may slide along
MARCH_STEPS = 3


def resolve_collisions(inputs: StepInputs, new: StepResult) -> StepResult:
    old_table, table = inputs.population.table, new.population.table
    rows = table.rows_within(collider_clearance=BELOW_ZERO)
    if not len(rows):
        return new
    starts, ends = old_table.take("position", rows), table.take("position", rows)
    # The kernels' clearance is a lower bound. The exact one clears most of these birds.
    clearances = inputs.world.colliders.nearest(starts, MAX_CLEARANCE).distances - length(ends - starts) - 2 * SKIN
    table.put("collider_clearance", rows, clearances)
    is_close = clearances < 0
    if is_close.any():
        collides = _collides(starts[:, is_close], ends[:, is_close], inputs.world)
        _slide(rows[is_close][collides], old_table, table, inputs.world)
    return new


def count_contacts(_: StepInputs, new: StepResult) -> StepResult:
    contacts = new.population.table.count_within(contact_status=ABOVE_ZERO)
    return new._replace(contacts=contacts) if contacts else new


def _collides(starts: Vectors, ends: Vectors, world: World) -> Mask:
    moves = world.box.minimum_image(ends - starts)
    collides = world.colliders.intersects(starts, starts + moves if world.box.wraps else ends)
    if world.box.wraps:
        has_wrapped = length(ends - starts - moves) > SKIN
        collides |= has_wrapped & (world.colliders.intersects(ends - moves, ends) | world.colliders.contains(ends))
    return collides | (world.hard_colliders.nearest(ends, 0).distances < 0)


def _slide(rows: Indices, old_table: Table, table: Table, world: World) -> None:
    """A bird for which no slide is free stays where it was."""
    if not len(rows):
        return
    box = world.box
    starts = old_table.take("position", rows)
    moves = box.minimum_image(table.take("position", rows) - starts)
    intended = length(moves)
    ends = starts.copy()
    is_blocked = np.ones(len(rows), bool)
    for _ in range(MAX_SLIDES):
        moves = truncate(_deflect(starts, moves, float(intended.max()) + 2 * SKIN, world), intended)
        candidates = box.confined(starts + moves).astype(np.float32)
        is_free = is_blocked & ~_collides(starts, candidates, world)
        ends[:, is_free] = candidates[:, is_free]
        is_blocked &= ~is_free
    table.put("position", rows, ends)
    is_stuck = length(box.minimum_image(ends - starts)) < STUCK_BELOW * intended
    table.put("contact_status", rows, np.where(is_stuck, Contact.STUCK, Contact.SLID))


def _deflect(starts: Vectors, moves: Vectors, reach: float, world: World) -> Vectors:
    """Sphere trace each move up to the surface, and push its end out of the tangent plane there."""
    ahead = starts
    for _ in range(MARCH_STEPS):
        contact = ahead
        gaps, normals = world.colliders.nearest(contact, reach)
        ahead = contact + normalize(moves) * np.minimum(0.9 * gaps.clip(0), length(starts + moves - contact))
    normals = world.box.in_plane(normals)
    penetration = (2 * SKIN - gaps - dot(starts + moves - contact, normals)).clip(0)
    deflected: Vectors = moves + normals * penetration / dot(normals, normals).clip(1e-6)
    return deflected
