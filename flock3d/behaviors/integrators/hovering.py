"""How every species moves while it lands, perches or takes off, whichever integrator it flies by."""

import math

import numpy as np

from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.integrator import Motion, SteeredBird
from flock3d.behaviors.integrators.motion import banked_up
from flock3d.behaviors.limits import MAX_TURN_PER_STEP
from flock3d.behaviors.perching.stop_mode import approach_progress
from flock3d.engine.values import Vector, vec
from flock3d.engine.vectors import horizontal, length, normalize, slew, smoothstep, truncate, where

MAX_PIVOT_RATE = math.radians(540)  # rad/s


def hover(bird: SteeredBird, acceleration: Vector) -> Motion:
    """The bird can move in any direction. As it slows it levels out, and turns to face the way that it will sit."""
    limits = bird.limits
    perch = bird.steered("perch")
    velocity = truncate(bird.velocity + acceleration * bird.dt, limits.max_speed)
    course = normalize(velocity, bird.heading)
    facing = bird.context.perches.at(perch).facing
    pace = smoothstep(0.05 * limits.cruise_speed, 0.6 * limits.cruise_speed, length(velocity))
    levelled = slew(facing, normalize(horizontal(course), facing), np.pi * smoothstep(0, 0.4, pace))
    max_pitch = np.pi / 2 * pace**2 * (1 - approach_progress(bird))
    wanted = where(perch == NONE, course, slew(levelled, course, max_pitch))
    heading = slew(bird.heading, wanted, np.minimum(MAX_PIVOT_RATE * bird.dt, MAX_TURN_PER_STEP))
    up = banked_up(bird, heading, vec(0, 0, 0))
    return Motion(velocity, heading, up, effort=bird.steered("state") != State.PERCHED)
