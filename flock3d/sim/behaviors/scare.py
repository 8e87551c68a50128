"""A scare: birds flee a straight line, such as the ray under the pointer."""

import numpy as np

from flock3d.geometry.vectors import Vectors, across, column, length, unit
from flock3d.scene.settings.steering import Scare
from flock3d.sim.behaviors.escape import ESCAPE_GAIN
from flock3d.sim.behaviors.situation import Situation


def offsets_from_scare(scare: Scare, positions: Vectors) -> Vectors:
    return across(positions - column(scare.position), unit(column(scare.direction)))


def flee_scare(now: Situation) -> Vectors | None:
    scare = now.scene.scare
    if not (scare.active and scare.radius):
        return None
    offsets = now.world.box.in_plane(offsets_from_scare(scare, now.flyers.positions))
    fear = np.sqrt(np.maximum(1 - length(offsets) / max(scare.radius, 1e-6), 0))
    return now.turning(ESCAPE_GAIN * fear * unit(offsets, now.dodges))
