"""The last metres to a perch and the first from it, under either flight model."""

import math

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.flocking.zones import SHARPEST_TURN
from flock3d.behaviors.integrators.kinematic import banked
from flock3d.behaviors.integrators.motion import move
from flock3d.behaviors.perching.stop_mode import nearness_to_perch, seat_of
from flock3d.engine.batch import Batch
from flock3d.engine.values.value import vec
from flock3d.engine.vectors import length, level, normalize, slew, smoothstep, truncate, where

FASTEST_PIVOT = math.radians(540)  # per second
TOUCHDOWN = 0.03  # wingspans


def flutter(batch: Batch) -> None:
    """Near a perch a bird can hover and move any way. It levels as it comes in, and turns the way it will sit."""
    if not batch.only(batch.new("state") != State.FLYING):
        return
    bird, perch = Bird(batch, "flutter"), batch.new("perch")
    velocity = truncate(bird.velocity + batch.new("acceleration") * bird.dt, bird.limits.max_speed)
    course, facing = normalize(velocity, bird.heading), bird.context.perches.at(perch).facing
    pace = smoothstep(0.05 * bird.limits.cruise_speed, 0.6 * bird.limits.cruise_speed, length(velocity))
    levelled = slew(facing, normalize(level(course), facing), np.pi * smoothstep(0, 0.4, pace))
    pitch = np.pi / 2 * pace**2 * (1 - nearness_to_perch(bird))
    wanted = where(perch == NONE, course, slew(levelled, course, pitch))
    heading = slew(bird.heading, wanted, np.minimum(FASTEST_PIVOT * bird.dt, SHARPEST_TURN))
    move(bird, velocity, heading, banked(bird, heading, vec(0, 0, 0)), effort=batch.new("state") != State.PERCHED)


def touch_down(batch: Batch) -> None:
    """The last hop onto the perch replaces this step's move, and is no longer than a step may be."""
    if not batch.only((batch.old("state") == State.LANDING) & (batch.new("state") == State.LANDING)):
        return
    bird = Bird(batch, "touch down")
    limits, seat = bird.limits, seat_of(bird, bird.perch)
    reach = np.minimum(TOUCHDOWN * limits.wingspan, np.minimum(0.99 * limits.max_speed, 0.6) * bird.dt)
    slow = length(batch.new("velocity")) < np.maximum(0.3, 0.25 * limits.max_acceleration * bird.dt)
    arrives = slow & (length(seat - bird.position) <= reach)
    batch.write(
        position=where(arrives, seat, batch.new("position")),
        velocity=where(arrives, 0, batch.new("velocity")),
        state=where(arrives, State.PERCHED, State.LANDING),
    )
