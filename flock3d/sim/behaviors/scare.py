"""A scare: birds flee a straight line, such as the ray under the pointer."""

import numpy as np

from flock3d.geometry.vectors import Vectors, across, column, length, unit
from flock3d.scene.settings.steering import Scare
from flock3d.sim.behaviors.escape import ESCAPE_GAIN
from flock3d.sim.behaviors.situation import Few, Situation, for_some


def offsets_from_scare(scare: Scare, positions: Vectors) -> Vectors:
    return across(positions - column(scare.position), unit(column(scare.direction)))


def flee_scare(now: Situation) -> Few | None:
    scare = now.scene.scare
    if not (scare.active and scare.radius):
        return None
    offsets = now.world.box.in_plane(offsets_from_scare(scare, now.flyers.positions))
    fear = np.sqrt((1 - length(offsets) / max(scare.radius, 1e-6)).clip(0))
    return for_some(
        now, fear > 0, lambda some, which: some.turning(ESCAPE_GAIN * fear[which] * some.way_of(offsets[:, which]))
    )
