"""What the flight models share: turning within the limits, and the move itself."""

from typing import NamedTuple

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.flocking.zones import SHARPEST_TURN
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import dot, length, normalize

EFFORT_RESPONSE = 6.0  # 1/s


class Course(NamedTuple):
    speed: Scalar  # m/s through the air
    heading: Vector
    turning: Vector  # m/s², the sideways acceleration that the limits allowed


def course_after(bird: Bird, acceleration: Vector) -> Course:
    """What acts along the heading changes the speed, and what acts across it turns the bird."""
    limits, dt = bird.limits, bird.dt
    along = dot(acceleration, bird.heading)
    speed = np.clip(bird.airspeed + along * dt, limits.min_speed, limits.max_speed)
    sideways = acceleration - along * bird.heading
    # The heading is tipped by the tangent of the turn. The small terms keep rounding from steering a bird at rest.
    most = np.tan(np.minimum(limits.max_turn_rate * dt, SHARPEST_TURN))
    tip = sideways * np.minimum(dt / (speed + 1e-6), most / (length(sideways) + 1e-4 * limits.max_acceleration))
    return Course(speed, normalize(bird.heading + tip), tip * (speed / dt))


def move(bird: Bird, velocity: Vector, heading: Vector, up: Vector, effort: Scalar) -> None:
    """The wings ease toward the effort, from 0 for a glide to 1."""
    bird.batch.write(
        position=bird.position + velocity * bird.dt,
        velocity=velocity,
        heading=heading,
        up=up,
        effort=bird.effort + (effort - bird.effort) * -np.expm1(-EFFORT_RESPONSE * bird.dt),
    )
