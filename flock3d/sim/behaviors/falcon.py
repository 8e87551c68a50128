"""The falcon: climb above the flock, stoop on one bird, break off and recover."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, UP, Vectors, dot, length, unit
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import NONE, Phase

HUNT_GAIN = 1.5  # 1/s
STOOP_GAIN = 4.0  # 1/s
WAITS_ABOVE = 0.9  # s of flight at top speed
STEEPEST_CLIMB = 0.8  # rise over run
LONGEST_LEAD = 2.0  # s


def hunt_like_a_falcon(now: Situation) -> Vectors | None:
    """The phases themselves change in `sim/hunting.py`."""
    falcons, birds, limits, box = now.flyers, now.whole.birds, now.limits, now.world.box
    if now.scene.predators.style != "falcon" or not len(birds):
        return None
    to_station = box.shortest(now.whole.flock_center - falcons.positions) + WAITS_ABOVE * limits.max_speed * UP
    if box.boundary == "walls":
        to_station[1] = np.minimum(to_station[1], box.high[1] - 3 * limits.wingspan - falcons.positions[1])
    rise = np.clip(to_station[1] / np.maximum(length(to_station * HORIZONTAL) / 2, 1), -STEEPEST_CLIMB, STEEPEST_CLIMB)
    level = np.where(falcons.phases == Phase.RECOVERING, falcons.headings, to_station) * HORIZONTAL
    request = HUNT_GAIN * (limits.cruise_speed * unit(now.way_of(level) + rise * UP) - falcons.velocities)

    stooping = (falcons.phases == Phase.STOOPING) & (falcons.prey != NONE)
    prey = np.where(stooping, falcons.prey, 0)
    offsets, velocities = box.shortest(birds.positions[:, prey] - falcons.positions), birds.velocities[:, prey]
    aim = offsets + velocities * _time_to_meet(offsets, velocities, np.maximum(now.speeds, limits.cruise_speed))
    stoop = STOOP_GAIN * (limits.max_speed * unit(aim) - falcons.velocities)
    return now.scene.predators.chase_weight * np.where(stooping, stoop, request)


def _time_to_meet(offsets: Vectors, velocities: Vectors, speeds: Vectors) -> Vectors:
    """The time t at which `|offset + velocity t| = speed t`: when a straight flight meets a steady bird."""
    closing, squared = -dot(offsets, velocities), dot(offsets, offsets)
    root = np.sqrt(np.maximum(closing**2 + (speeds**2 - dot(velocities, velocities)) * squared, 0))
    request: Vectors = np.minimum(squared / np.maximum(closing + root, 1e-6), LONGEST_LEAD)
    return request
