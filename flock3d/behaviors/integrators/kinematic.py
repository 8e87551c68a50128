"""Kinematic flight: a bird moves as it is steered, within its limits, and feels a little of its weight."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.hunting.waves import roll_of
from flock3d.behaviors.integrators import GRAVITY
from flock3d.behaviors.integrators.motion import course_after, move
from flock3d.behaviors.wingbeat import effort_for
from flock3d.engine.batch import Batch
from flock3d.engine.values.value import Vector, vec
from flock3d.engine.vectors import UP, cross, dot, left_of, length, normalize, reject

FELT_WEIGHT = 0.5  # of gravity along the path; the wings make up the rest
LOST_LIFT = 0.15  # of gravity, in a vertical bank
ROLL_RESPONSE = 7.0  # 1/s


def fly(batch: Batch) -> None:
    if not batch.only(batch.new("state") == State.FLYING):
        return
    bird, granted = Bird(batch, "fly"), batch.new("acceleration")
    speed, heading, turning = course_after(bird, granted + bird.in_plane(_weight(bird)))
    if bird.settings.waves.enabled:  # it banks as if for a sharp turn
        turning = turning + GRAVITY * np.tan(roll_of(bird)) * left_of(heading)
    move(bird, heading * speed, heading, banked(bird, heading, turning), effort_for(heading.y, dot(granted, heading)))


def _weight(bird: Bird) -> Vector:
    """Climbing costs speed and diving gains it, and a steep bank sinks."""
    rise = bird.heading.y
    bank_cosine = np.clip(bird.up.y / np.sqrt(1.00001 - rise * rise), 0, 1)
    felt = FELT_WEIGHT * rise * bird.heading + LOST_LIFT * (1 - bank_cosine) * reject(UP, bird.heading)
    return -GRAVITY * bird.settings.realism * felt


def banked(bird: Bird, heading: Vector, turning: Vector) -> Vector:
    """Carry its back round with the heading, then roll it toward the lift that a coordinated turn needs.

    That gives `tan(bank) = lateral acceleration / g`. Rolling on from the last step means no flip in vertical flight,
    where the lift has no side to pull to.
    """
    lift, side = vec(turning.x, GRAVITY, turning.z), cross(bird.up, heading)
    roll = dot(lift, side) * -np.expm1(-ROLL_RESPONSE * bird.dt) / length(lift)
    return normalize(cross(heading, side) + roll * side, cross(heading, left_of(heading)))
