"""Landing: arrive at the claimed perch."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.capsules import offset_from_axis
from flock3d.behaviors.columns import State
from flock3d.behaviors.perching.stop_mode import LANDING_TIMERS, seat_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import UP, dot, horizontal, left_of, length, normalize, reject, smoothstep, truncate, where
from flock3d.engine.views import RowView

BRAKING_SHARE = 0.22  # of the budget; the rest is left for correcting the course
CLOSING_RATE = 5.0  # 1/s, over the last of the distance
RESPONSE = 12.0  # 1/s, at which the wanted velocity is taken up
MESH_CLEARANCE = 0.4  # wingspans
SOLID_CLEARANCE = 1.3  # wingspans
PREDICTION_SECONDS = 0.08


@behavior(
    state=LANDING_TIMERS,
    priority=85,
    color="#56b4e9",
    label="land",
    purpose="to land on its perch",
    on=lambda context: context.has_perches,
    states=State.LANDING,
)
def landing(bird: Bird) -> Vector:
    bird.take_off((bird.time >= bird.gives_up_at) | (not bird.settings.perching.stop_mode))

    limits = bird.limits
    offset = bird.offset_to(seat_of(bird, bird.perch))
    remaining = length(offset)
    # Aiming above the perch until nearly there brings the bird down onto the branch, not up through it.
    aim = offset + bird.in_plane(UP) * np.minimum(0.5 * length(horizontal(offset)), limits.wingspan)
    response = np.minimum(RESPONSE, 0.8 / bird.dt)
    speed = np.minimum(_stopping_speed(bird, remaining), remaining * np.minimum(CLOSING_RATE, 0.4 * response))
    wanted = truncate(_detour_round_solids(bird, normalize(aim), remaining) * speed, limits.cruise_speed)
    if bird.context.has_meshes:
        wanted = _slide_along_meshes(bird, wanted, remaining)
    return response * (wanted - bird.velocity)


def _stopping_speed(bird: Bird, metres: Scalar) -> Scalar:
    """The speed from which the bird can stop within a distance."""
    return np.sqrt(2 * BRAKING_SHARE * bird.limits.max_acceleration * metres)


def _slide_along_meshes(bird: Bird, wanted: Vector, remaining: Scalar) -> Vector:
    """Limit the velocity toward the nearest surface, and turn the excess along it."""
    limits = bird.limits
    gap, normal, _ = bird.nearest_surface(bird.position + PREDICTION_SECONDS * bird.velocity, remaining)
    fade = smoothstep(0.25 * limits.wingspan, limits.wingspan, remaining)  # the perch itself is on a surface
    # A slow bird may squeeze through a fork, where it would otherwise hover.
    squeeze = np.minimum(0.2 + 4 * bird.speed / limits.cruise_speed, 1)
    room = gap - MESH_CLEARANCE * limits.wingspan * fade * squeeze
    allowed = np.minimum(_stopping_speed(bird, np.maximum(room, 0)), CLOSING_RATE * room)
    excess = np.maximum(-dot(wanted, normal) - allowed, 0) * fade
    return wanted + excess * bird.in_plane(normal + 0.5 * normalize(reject(wanted + 0.3 * UP, normal)))


def _detour_round_solids(bird: Bird, straight: Vector, remaining: Scalar) -> Vector:
    """The direction of the tangent to the nearest solid between the bird and its perch, or else `straight`."""

    def to_axis(solid: RowView) -> Vector:
        return bird.in_plane(-offset_from_axis(solid, bird.position))

    solids = bird.solids_near(bird.position, remaining)
    clearance = SOLID_CLEARANCE * bird.limits.wingspan
    ahead = dot(to_axis(solids), straight)
    miss = length(reject(to_axis(solids), straight))
    blocking = solids.where((ahead > 0) & (ahead < remaining) & (miss < solids.radius + clearance))
    nearest = blocking.argmin(length(to_axis(solids)) - solids.radius)
    inward = normalize(to_axis(nearest))
    sine = np.minimum((nearest.radius + clearance) / length(to_axis(nearest)), 1)
    sideways = normalize(reject(straight, inward), left_of(inward))
    return where(blocking.count > 0, inward * np.sqrt(1 - sine * sine) + sideways * sine, straight)
