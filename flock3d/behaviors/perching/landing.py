"""Landing: arrive at the claimed perch."""

import numpy as np

from flock3d.behaviors.bird import Bird, offset_from_axis
from flock3d.behaviors.columns import State
from flock3d.behaviors.distance_fields import nearest_surface
from flock3d.behaviors.perching.stop_mode import TIMES, seat_of, take_off_if
from flock3d.behaviors.registry import behavior
from flock3d.engine.batch import Row
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import UP, dot, left_of, length, level, normalize, reject, smoothstep, truncate, where

BRAKING = 0.22  # of the budget; the rest is left for correcting the course
FINAL_APPROACH = 5.0  # 1/s, the rate at which the last of the distance closes
RESPONSE = 12.0  # 1/s, the rate at which the wanted velocity is taken up
STANDOFF = 0.4  # wingspans from a mesh or a bough
FORESIGHT = 0.08  # s
BERTH = 1.3  # wingspans from a solid that lies on the way


@behavior(state=TIMES, priority=85, color="#56b4e9", on=lambda context: context.perches.count, states=(State.LANDING,))
def landing(bird: Bird) -> Vector:
    limits, offset = bird.limits, bird.offset_to(seat_of(bird, bird.perch))
    take_off_if(bird, (bird.time >= bird.gives_up_at) | (not bird.settings.perching.stop_mode))
    # Aiming above the perch until nearly there brings the bird down onto the branch, not up through it.
    aim = offset + bird.in_plane(UP) * np.minimum(0.5 * length(level(offset)), limits.wingspan)
    way, response = length(offset), np.minimum(RESPONSE, 0.8 / bird.dt)
    speed = np.sqrt(2 * BRAKING * limits.max_acceleration * way)
    speed = np.minimum(speed, way * np.minimum(FINAL_APPROACH, 0.4 * response))
    wanted = truncate(_round_solids(bird, normalize(aim), way) * speed, limits.cruise_speed)
    if bird.context.has_fields:
        wanted = _along_surfaces(bird, wanted, way)
    return response * (wanted - bird.velocity)


def _along_surfaces(bird: Bird, wanted: Vector, way: Scalar) -> Vector:
    """It closes on a mesh or a bough no faster than it could stop, and slips along it instead."""
    limits = bird.limits
    gap, outward, _ = nearest_surface(bird, bird.position + FORESIGHT * bird.velocity, way)
    is_on_the_way = smoothstep(0.25 * limits.wingspan, limits.wingspan, way)
    # A slow bird may squeeze through a fork, where it would otherwise hover.
    spare = gap - STANDOFF * limits.wingspan * is_on_the_way * np.minimum(0.2 + 4 * bird.speed / limits.cruise_speed, 1)
    allowed = np.minimum(np.sqrt(2 * BRAKING * limits.max_acceleration * np.maximum(spare, 0)), FINAL_APPROACH * spare)
    excess = np.maximum(-dot(wanted, outward) - allowed, 0) * is_on_the_way
    return wanted + excess * bird.in_plane(outward + 0.5 * normalize(reject(wanted + 0.3 * UP, outward)))


def _round_solids(bird: Bird, straight: Vector, way: Scalar) -> Vector:
    """Where a solid lies between a bird and its perch, the direction of the tangent to the nearest such."""

    def to_axis(solid: Row) -> Vector:
        return bird.in_plane(-offset_from_axis(solid, bird.position))

    solids, berth = bird.solids_near(bird.position, way), BERTH * bird.limits.wingspan
    ahead, miss = dot(to_axis(solids), straight), length(reject(to_axis(solids), straight))
    blocking = solids.where((ahead > 0) & (ahead < way) & (miss < solids.radius + berth))
    nearest = blocking.argmin(length(to_axis(solids)) - solids.radius)

    inward = normalize(to_axis(nearest))
    sine = np.minimum((nearest.radius + berth) / length(to_axis(nearest)), 1)
    sideways = normalize(reject(straight, inward), left_of(inward))
    return where(blocking.count > 0, inward * np.sqrt(1 - sine * sine) + sideways * sine, straight)
