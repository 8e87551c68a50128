"""Homing: in stop mode, fly toward a tree that has room."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, limit
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import NONE

HOMING_PULL = 9.0  # m/s²
FULL_PULL_FROM = 8  # free perches; a tree with fewer does not draw a whole flock through it


def head_for_trees(now: Situation) -> Vectors | None:
    perching, world, flyers = now.scene.perching, now.world, now.flyers
    if not (perching.stop_mode and perching.attraction and len(world.perches)):
        return None
    seats = np.bincount(world.roost_of_perch)
    free = seats - np.bincount(world.roost_of_perch[flyers.perches[flyers.perches != NONE]], minlength=len(seats))
    toward, nearest = np.zeros_like(flyers.positions), np.full(len(flyers), np.inf, np.float32)
    for roost in np.flatnonzero(free):
        offsets = world.roosts[:, roost, None] - flyers.positions
        room = max(min(1.0, float(free[roost] / min(seats[roost], FULL_PULL_FROM))), 0.4)
        distances = length(offsets) / room
        toward = np.where(distances < nearest, room * limit(offsets / 4, 1), toward)
        nearest = np.minimum(nearest, distances)
    return now.turning(perching.attraction * HOMING_PULL * toward * (flyers.timers <= 0))
