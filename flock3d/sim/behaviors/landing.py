"""Landing and taking off: arrive at the claimed perch, or climb away from it."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, UP, Vectors, length, limit, unit
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import State

BRAKING = 0.22  # of the budget; the rest is left for correcting the course
FINAL_APPROACH = 5.0  # 1/s, the rate at which the last of the distance closes
RESPONSE = 12.0  # 1/s, the rate at which the wanted velocity is taken up
THRUST = 0.4  # of the budget


def land_or_take_off(now: Situation) -> Vectors | None:
    flyers, limits = now.flyers, now.limits
    landing, leaving = np.flatnonzero(flyers.are(State.LANDING)), np.flatnonzero(flyers.are(State.TAKING_OFF))
    if not (len(landing) or len(leaving)):
        return None
    request = np.zeros_like(flyers.positions)

    offsets = now.world.perches.positions[:, flyers.perches[landing]] - flyers.positions[:, landing]
    # Aiming above the perch until nearly there brings the bird down onto the branch, not up through it.
    aims = offsets + UP * np.minimum(0.5 * length(offsets * HORIZONTAL), limits.wingspan)
    distances, response = length(offsets), min(RESPONSE, 0.8 / now.dt)
    speeds = np.sqrt(2 * BRAKING * limits.max_acceleration * distances)
    speeds = np.minimum(speeds, distances * min(FINAL_APPROACH, 0.4 * response))
    wanted = limit(unit(aims) * speeds, limits.cruise_speed)
    request[:, landing] = response * (wanted - flyers.velocities[:, landing])

    # Near the ceiling there is no room to climb.
    headroom = np.clip((now.world.high[1] - flyers.positions[1, leaving]) / (4 * limits.wingspan) - 0.5, 0, 1)
    launch = unit(unit(flyers.headings[:, leaving] * HORIZONTAL, now.dodges[:, leaving]) + 0.5 * headroom * UP)
    request[:, leaving] = THRUST * limits.max_acceleration * launch
    return request
