"""Cruising: return to an easy speed and to level flight."""

from flock3d.geometry.vectors import UP, Vectors, across
from flock3d.sim.behaviors.situation import Situation

CRUISE_GAIN = 1.2  # 1/s
LEVELLING_GAIN = 0.6  # 1/s


def cruise(now: Situation) -> Vectors:
    flyers = now.flyers
    along = CRUISE_GAIN * (now.limits.cruise_speed - now.speeds) * flyers.headings
    request: Vectors = along - LEVELLING_GAIN * flyers.velocities[1] * across(UP, flyers.headings)
    return request
