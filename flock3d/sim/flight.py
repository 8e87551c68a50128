"""Turning an acceleration into motion, within the limits: speed, turn rate and banking. Weight is no request."""

import math

import numpy as np

from flock3d.behaviors.bird import NONE, Bird, State
from flock3d.behaviors.perching import seat_of
from flock3d.behaviors.zones import SHARPEST_TURN
from flock3d.engine.algebra import (
    UP,
    cross,
    dot,
    left_of,
    length,
    level,
    normalize,
    reject,
    slew,
    smoothstep,
    truncate,
    where,
)
from flock3d.engine.batch import Batch
from flock3d.engine.values import Vector, vec

GRAVITY = 9.81  # m/s²
FELT_WEIGHT = 0.5  # of gravity along the path; the wings make up the rest
LOST_LIFT = 0.15  # of gravity, in a vertical bank
ROLL_RESPONSE = 7.0  # 1/s
FASTEST_PIVOT = math.radians(540)  # per second, of a bird fluttering near its perch
TOUCHDOWN = 0.03  # wingspans


def fly(batch: Batch) -> None:
    """What acts along the heading changes the speed, and what acts across it turns the bird."""
    if not batch.only(batch.new("state") == State.FLYING):
        return
    bird = Bird(batch, "fly")
    limits, dt, acceleration = bird.limits, bird.dt, batch.new("acceleration") + bird.in_plane(_weight(bird))
    along = dot(acceleration, bird.heading)
    speed = np.clip(bird.speed + along * dt, limits.min_speed, limits.max_speed)
    sideways = acceleration - along * bird.heading
    # The heading is tipped by the tangent of the turn. The small terms keep rounding from steering a bird at rest.
    most = np.tan(np.minimum(limits.max_turn_rate * dt, SHARPEST_TURN))
    tip = sideways * np.minimum(dt / (speed + 1e-6), most / (length(sideways) + 1e-4 * limits.max_acceleration))
    heading = normalize(bird.heading + tip)
    _move(bird, heading * speed, heading, turning=tip * (speed / dt))


def _weight(bird: Bird) -> Vector:
    """Climbing costs speed and diving gains it, and a steep bank sinks."""
    rise = bird.heading.y
    bank_cosine = np.clip(bird.up.y / np.sqrt(1.00001 - rise * rise), 0, 1)
    felt = FELT_WEIGHT * rise * bird.heading + LOST_LIFT * (1 - bank_cosine) * reject(UP, bird.heading)
    return -GRAVITY * bird.settings.realism * felt


def flutter(batch: Batch) -> None:
    """Near a perch a bird can hover and move any way. As it slows, it levels and faces the way it will sit."""
    if not batch.only(batch.new("state") != State.FLYING):
        return
    bird, perch = Bird(batch, "flutter"), batch.new("perch")
    velocity = truncate(bird.velocity + batch.new("acceleration") * bird.dt, bird.limits.max_speed)
    course, facing = normalize(velocity, bird.heading), bird.context.perches.at(perch).facing
    pace = smoothstep(0.05 * bird.limits.cruise_speed, 0.6 * bird.limits.cruise_speed, length(velocity))
    levelled = slew(facing, normalize(level(course), facing), np.pi * smoothstep(0, 0.4, pace))
    wanted = where(perch == NONE, course, slew(levelled, course, np.pi / 2 * pace**2))
    heading = slew(bird.heading, wanted, np.minimum(FASTEST_PIVOT * bird.dt, SHARPEST_TURN))
    _move(bird, velocity, heading, turning=vec(0, 0, 0))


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


def _move(bird: Bird, velocity: Vector, heading: Vector, turning: Vector) -> None:
    position = bird.position + velocity * bird.dt
    bird.batch.write(position=position, velocity=velocity, heading=heading, up=_banked(bird, heading, turning))


def _banked(bird: Bird, heading: Vector, turning: Vector) -> Vector:
    """Carry its back round with the heading, then roll it toward the lift that a coordinated turn needs.

    That gives `tan(bank) = lateral acceleration / g`. Rolling on from the last step means no flip in vertical flight,
    where the lift has no side to pull to.
    """
    lift, side = vec(turning.x, GRAVITY, turning.z), cross(bird.up, heading)
    roll = dot(lift, side) * -np.expm1(-ROLL_RESPONSE * bird.dt) / length(lift)
    return normalize(cross(heading, side) + roll * side, cross(heading, left_of(heading)))
