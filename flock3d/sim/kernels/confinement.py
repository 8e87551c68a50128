"""Keeping birds in the box, and the broad phase of collision detection. The narrow phase is an updater."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.capsules import offset_from_axis
from flock3d.behaviors.columns import Contact
from flock3d.engine.batch import Batch
from flock3d.engine.vectors import length, where
from flock3d.scene.world.colliders import SKIN

STUCK_BELOW = 0.5  # a bird that can slide less than this share of its move is stuck
MAX_CLEARANCE = 4.0  # m
MIRRORED_COLUMNS = ("velocity", "heading", "up")


def confine_to_box(batch: Batch) -> None:
    """Wrap a bird that has left a periodic box, slide it along a wall, or reflect it if it is a particle."""
    bird = Bird(batch)
    box = bird.box
    position = batch.new("position")
    contact = Contact.NONE
    is_outside = (position < box.low) | (position > box.high)
    reflects = box.boundary == "walls" and bird.settings.is_particle
    if box.wraps or reflects:
        periods = np.floor((position - box.low) / box.size)
        wrapped = position - periods * box.size
        if reflects:  # a mirror turns every second copy of the box round
            is_mirrored = is_outside & (periods != 2 * np.floor(periods / 2))
            wrapped = where(is_mirrored, box.low + box.high - wrapped, wrapped)
            batch.write(**{name: where(is_mirrored, -batch.new(name), batch.new(name)) for name in MIRRORED_COLUMNS})
        position = where(is_outside, np.clip(wrapped, box.low, box.high), position)
    elif box.boundary == "walls":
        intended = length(position - bird.position)
        position = np.clip(position, box.low, box.high)
        is_stuck = length(position - bird.position) < STUCK_BELOW * intended
        contact = where(np.any(is_outside), where(is_stuck, Contact.STUCK, Contact.SLID), contact)
    moved = length(position - bird.position)
    batch.write(position=position, contact_status=contact, collider_clearance=bird.collider_clearance - moved)


def update_clearance(batch: Batch) -> None:
    """Recompute the clearance once it is used up. Negative means a possible collision."""
    if not batch.mask(batch.new("collider_clearance") < 0):
        return
    bird = Bird(batch)
    # A minimum over nothing is 0, so each is taken relative to MAX_CLEARANCE.
    solids = bird.solids_near(bird.position, MAX_CLEARANCE)
    to_solids = length(offset_from_axis(solids, bird.position)) - solids.radius
    meshes = bird.meshes_near(MAX_CLEARANCE)
    to_meshes = bird.surface_of(meshes, bird.position).min_distance
    clearance = np.minimum(
        MAX_CLEARANCE + solids.min(to_solids - MAX_CLEARANCE), MAX_CLEARANCE + meshes.min(to_meshes - MAX_CLEARANCE)
    )
    batch.write(collider_clearance=clearance - length(batch.new("position") - bird.position) - 2 * SKIN)
