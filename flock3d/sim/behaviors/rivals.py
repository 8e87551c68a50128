"""Predators keep apart from each other."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, limit, unit
from flock3d.sim.behaviors.situation import Situation

ROOM = 4.0  # wingspans
FORESIGHT = 0.3  # s


def keep_apart(now: Situation) -> Vectors | None:
    flyers = now.flyers
    if len(flyers) < 2:
        return None
    away = np.zeros_like(flyers.positions)
    for seconds in (0, FORESIGHT):
        places = flyers.positions + seconds * flyers.velocities
        offsets = now.world.box.shortest(places[:, :, None] - places[:, None])
        closeness = np.maximum(1 - length(offsets) / (ROOM * now.limits.wingspan), 0) * ~np.eye(len(flyers), dtype=bool)
        away += (unit(offsets, now.dodges[:, :, None]) * closeness).sum(axis=2)
    return now.turning(now.limits.max_acceleration * limit(away, 1))
