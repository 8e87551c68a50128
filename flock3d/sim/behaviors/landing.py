"""Landing and taking off: arrive at the claimed perch, or climb away from it."""

import numpy as np

from flock3d.geometry.vectors import (
    HORIZONTAL,
    UP,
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
from flock3d.sim.behaviors.situation import Few, Situation, for_some
from flock3d.sim.flyers import State

BRAKING = 0.22  # of the budget; the rest is left for correcting the course
FINAL_APPROACH = 5.0  # 1/s, the rate at which the last of the distance closes
RESPONSE = 12.0  # 1/s, the rate at which the wanted velocity is taken up
BERTH = 1.3  # wingspans from a solid that lies on the way
THRUST = 0.4  # of the budget


def land(now: Situation) -> Few | None:
    if not len(now.world.perches):
        return None
    return for_some(now, now.flyers.are(State.LANDING), lambda some, _: _approach(some))


def take_off(now: Situation) -> Few | None:
    if now.flyers.all_flying and not len(now.world.perches):
        return None
    return for_some(now, now.flyers.are(State.TAKING_OFF), lambda some, _: _launch(some))


def _approach(now: Situation) -> Vectors:
    flyers, limits, box = now.flyers, now.limits, now.world.box
    offsets = box.shortest(now.world.perches.positions.take(flyers.perches, 1) - flyers.positions)
    # Aiming above the perch until nearly there brings the bird down onto the branch, not up through it.
    aims = offsets + box.in_plane(UP) * np.minimum(0.5 * length(offsets * HORIZONTAL), limits.wingspan)
    distances, response = length(offsets), min(RESPONSE, 0.8 / now.dt)
    speeds = np.sqrt(2 * BRAKING * limits.max_acceleration * distances)
    speeds = np.minimum(speeds, distances * min(FINAL_APPROACH, 0.4 * response))
    wanted = limit(_round_solids(now, unit(aims), distances) * speeds, limits.cruise_speed)
    request: Vectors = response * (wanted - flyers.velocities)
    return request


def _launch(now: Situation) -> Vectors:
    flyers, limits, box = now.flyers, now.limits, now.world.box
    # Near the ceiling there is no room to climb.
    headroom = np.clip((box.high[1] - flyers.positions[1]) / (4 * limits.wingspan) - 0.5, 0, 1)
    return (
        THRUST
        * limits.max_acceleration
        * unit(now.way_of(flyers.headings * HORIZONTAL) + 0.5 * headroom * box.in_plane(UP))
    )


def _round_solids(now: Situation, ways: Vectors, distances: Scalars) -> Vectors:
    """Where a solid lies between a bird and its perch, the way along the tangent to the nearest such."""
    birds, near = now.world.solids.pairs_within(now.flyers.positions, distances)
    if not len(birds):
        return ways
    solids, straight = now.world.solids.take(near), ways[:, birds]
    to_axes = now.world.box.in_plane(-solids.offsets_from_axes(now.flyers.positions[:, birds]))
    ahead, radii = dot(to_axes, straight), solids.radii + BERTH * now.limits.wingspan
    blocked = np.flatnonzero((ahead > 0) & (ahead < distances[birds]) & (length(across(to_axes, straight)) < radii))
    blocked = blocked[np.argsort((length(to_axes) - solids.radii)[blocked], kind="stable")]
    blocked = blocked[np.unique(birds[blocked], return_index=True)[1]]
    inward, sines = unit(to_axes[:, blocked]), (radii / np.maximum(length(to_axes), radii))[blocked]
    sideways = unit(across(straight[:, blocked], inward), level_side(inward))
    ways[:, birds[blocked]] = rotate_toward(inward, sideways, np.arcsin(sines))
    return ways
