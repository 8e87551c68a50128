"""Homing: in stop mode, fly toward a tree that has room."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, limit, unit
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import NONE, State

HOMING_PULL = 9.0  # m/s²
HOMING_GAIN = 2.0  # 1/s
FULL_PULL_FROM = 8  # free perches; a tree with fewer does not draw a whole flock through it
WEAKEST_PULL = 0.4  # of the full one


def head_for_trees(now: Situation) -> Vectors | None:
    """It asks for a velocity toward a free perch. A plain pull would leave the last birds in orbit round the tree."""
    perching, world, flyers = now.scene.perching, now.world, now.flyers
    if not (perching.stop_mode and perching.attraction and len(world.roost_of_perch)):
        return None
    seekers = flyers.are(State.FLYING) & (flyers.timers <= 0)
    free = np.setdiff1d(np.arange(len(world.perches)), flyers.perches[flyers.perches != NONE])
    request, nearest = np.zeros_like(flyers.positions), np.full(len(flyers), np.inf, np.float32)
    for roost in np.unique(world.roost_of_perch[free]):
        seats = free[world.roost_of_perch[free] == roost]
        enough = min(int(np.sum(world.roost_of_perch == roost)), int(seekers.sum()), FULL_PULL_FROM)
        room = min(max(len(seats) / max(enough, 1), WEAKEST_PULL), 1.0)
        offsets = world.perches.positions[:, seats[flyers.ids % len(seats)]] - flyers.positions
        wanted = HOMING_GAIN * (now.limits.cruise_speed * unit(offsets) - flyers.velocities)
        distances = length(offsets) / room
        request = np.where(distances < nearest, limit(wanted, room * HOMING_PULL), request)
        nearest = np.minimum(nearest, distances)
    weighted: Vectors = request * seekers * perching.attraction
    return weighted
