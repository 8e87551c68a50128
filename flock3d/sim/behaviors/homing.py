"""Homing: in stop mode, fly toward a tree that has room."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, limit
from flock3d.sim.behaviors.situation import NOBODY_ASKS, Few, Situation

HOMING_PULL = 9.0  # m/s²
HOMING_GAIN = 2.0  # 1/s
FULL_PULL_FROM = 8  # free perches; a tree with fewer does not draw a whole flock through it
WEAKEST_PULL = 0.4  # of the full one


def head_for_trees(now: Situation) -> Vectors | Few | None:
    """It asks for a velocity toward a free perch. A plain pull would leave the last birds in orbit round the tree."""
    perching, world, flyers = now.scene.perching, now.world, now.flyers
    if not (perching.stop_mode and perching.attraction and len(world.roost_of_perch)):
        return None
    free, request, nearest = now.whole.free_perches, None, None
    for roost in np.unique(world.roost_of_perch[free]):
        seats = free[world.roost_of_perch[free] == roost]
        enough = min(int(np.sum(world.roost_of_perch == roost)), now.whole.seekers, FULL_PULL_FROM)
        room = min(max(len(seats) / max(enough, 1), WEAKEST_PULL), 1.0)
        own_seats = (flyers.trait(3) * len(seats)).astype(np.intp)
        offsets = world.perches.positions[:, seats].take(own_seats, 1, mode="clip") - flyers.positions
        distances = length(offsets)
        wanted = offsets * (now.limits.cruise_speed / (distances + 1e-6)) - flyers.velocities
        pull, distances = limit(wanted, room * HOMING_PULL / HOMING_GAIN), distances / room
        request = pull if request is None or nearest is None else np.where(distances < nearest, pull, request)
        nearest = distances if nearest is None else np.minimum(nearest, distances)
    if request is None:
        return NOBODY_ASKS
    request *= np.float32(perching.attraction * HOMING_GAIN) * (flyers.timers <= 0)
    return request
