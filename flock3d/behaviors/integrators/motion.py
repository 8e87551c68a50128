"""What the integrators share: accelerating within a bird's limits, and banking."""

from typing import NamedTuple

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.limits import MAX_TURN_PER_STEP
from flock3d.behaviors.wingbeat import GRAVITY
from flock3d.engine.values import Scalar, Vector, vec
from flock3d.engine.vectors import cross, dot, left_of, length, normalize

ROLL_RESPONSE = 7.0  # 1/s


class Course(NamedTuple):
    speed: Scalar  # m/s through the air
    heading: Vector  # unit
    lateral: Vector  # m/s², the sideways acceleration that the limits allowed


def accelerate(bird: Bird, acceleration: Vector) -> Course:
    """The tangential part changes the speed and the normal part turns the heading, each within its limit."""
    limits = bird.limits
    dt = bird.dt
    tangential = dot(acceleration, bird.heading)
    normal = acceleration - tangential * bird.heading
    speed = np.clip(bird.airspeed + tangential * dt, limits.min_speed, limits.max_speed)
    max_tangent = np.tan(np.minimum(limits.max_turn_rate * dt, MAX_TURN_PER_STEP))
    # The small terms keep rounding errors from steering a bird at rest.
    tilt = normal * np.minimum(dt / (speed + 1e-6), max_tangent / (length(normal) + 1e-4 * limits.max_acceleration))
    return Course(speed, normalize(bird.heading + tilt), tilt * (speed / dt))


def banked_up(bird: Bird, heading: Vector, lateral: Vector) -> Vector:
    """The new up vector: carried along with the heading, then rolled toward the lift of a coordinated turn.

    That gives `tan(bank) = lateral acceleration / g`. Rolling on from the last step avoids a flip in vertical flight,
    where the bank angle is undefined.
    """
    lift = vec(lateral.x, GRAVITY, lateral.z)
    wing = cross(bird.up, heading)
    roll = dot(lift, wing) * -np.expm1(-ROLL_RESPONSE * bird.dt) / length(lift)
    return normalize(cross(heading, wing) + roll * wing, cross(heading, left_of(heading)))
