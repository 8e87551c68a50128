"""Landing and taking off: arrive at the claimed perch, or climb away from it."""

import numpy as np

from flock3d.geometry.vectors import (
    HORIZONTAL,
    UP,
    Indices,
    Scalars,
    Vectors,
    across,
    dot,
    length,
    level_side,
    limit,
    rotate_toward,
    unit,
)
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import State

BRAKING = 0.22  # of the budget; the rest is left for correcting the course
FINAL_APPROACH = 5.0  # 1/s, the rate at which the last of the distance closes
RESPONSE = 12.0  # 1/s, the rate at which the wanted velocity is taken up
BERTH = 1.3  # wingspans from a solid that lies on the way
THRUST = 0.4  # of the budget


def land_or_take_off(now: Situation) -> Vectors | None:
    flyers, limits = now.flyers, now.limits
    landing, leaving = np.flatnonzero(flyers.are(State.LANDING)), np.flatnonzero(flyers.are(State.TAKING_OFF))
    if not (len(landing) or len(leaving)):
        return None
    request = np.zeros_like(flyers.positions)

    box = now.world.box
    offsets = box.shortest(now.world.perches.positions[:, flyers.perches[landing]] - flyers.positions[:, landing])
    # Aiming above the perch until nearly there brings the bird down onto the branch, not up through it.
    aims = offsets + box.in_plane(UP) * np.minimum(0.5 * length(offsets * HORIZONTAL), limits.wingspan)
    distances, response = length(offsets), min(RESPONSE, 0.8 / now.dt)
    speeds = np.sqrt(2 * BRAKING * limits.max_acceleration * distances)
    speeds = np.minimum(speeds, distances * min(FINAL_APPROACH, 0.4 * response))
    wanted = limit(_round_solids(now, landing, unit(aims), distances) * speeds, limits.cruise_speed)
    request[:, landing] = response * (wanted - flyers.velocities[:, landing])

    # Near the ceiling there is no room to climb.
    headroom = np.clip((box.high[1] - flyers.positions[1, leaving]) / (4 * limits.wingspan) - 0.5, 0, 1)
    launch = unit(
        unit(flyers.headings[:, leaving] * HORIZONTAL, now.dodges[:, leaving]) + 0.5 * headroom * box.in_plane(UP)
    )
    request[:, leaving] = THRUST * limits.max_acceleration * launch
    return request


def _round_solids(now: Situation, landing: Indices, ways: Vectors, distances: Scalars) -> Vectors:
    """Where a solid lies between a bird and its perch, the way along the tangent to it."""
    solids, each = now.world.solids, np.arange(len(landing))
    if not len(solids):
        return ways
    to_axes = now.world.box.in_plane(-solids.offsets_from_axes(now.flyers.positions[:, landing]))
    ahead, radii = dot(to_axes, ways[..., None]), solids.radii + BERTH * now.limits.wingspan
    gaps = length(to_axes) - solids.radii
    blocked = (
        (ahead > 0)
        & (np.maximum(ahead, gaps) < distances[:, None])
        & (length(across(to_axes, ways[..., None])) < radii)
    )
    first = np.where(blocked, gaps, np.inf).argmin(axis=1)
    inward, sine = (
        unit(to_axes[:, each, first]),
        radii[first] / np.maximum(length(to_axes[:, each, first]), radii[first]),
    )
    tangents = rotate_toward(inward, unit(across(ways, inward), level_side(inward)), np.arcsin(sine))
    return np.where(blocked.any(axis=1), tangents, ways)
