"""Turning an acceleration into motion, within the limits: speed, turn rate and banking."""

import math

import numpy as np

from flock3d.geometry.vectors import (
    HORIZONTAL,
    UP,
    Indices,
    Vectors,
    across,
    cross,
    dot,
    length,
    level_side,
    limit,
    rotate_toward,
    slew,
    smoothstep,
    unit,
)
from flock3d.sim.flyers import Flyers, Limits, State
from flock3d.world.world import World

GRAVITY = 9.81  # m/s²
ROLL_RESPONSE = 7.0  # 1/s
FASTEST_ROLL = math.radians(420)  # per second
FASTEST_PIVOT = math.radians(540)  # per second, of a bird fluttering near its perch


def fly(flyers: Flyers, accelerations: Vectors, limits: Limits, world: World, dt: float) -> None:
    velocities, headings = _fly_forward(flyers, accelerations, limits, dt)
    near_perch = np.flatnonzero(~flyers.are(State.FLYING))
    if len(near_perch):
        fluttering = _flutter(flyers, near_perch, accelerations, limits, world, dt)
        velocities[:, near_perch], headings[:, near_perch] = fluttering
    turning = across(velocities - flyers.velocities, headings) / dt * flyers.are(State.FLYING)
    flyers.ups = _bank(flyers.ups, flyers.headings, headings, turning, dt)
    flyers.velocities, flyers.headings = velocities, headings
    flyers.positions = flyers.positions + velocities * dt


def _fly_forward(flyers: Flyers, accelerations: Vectors, limits: Limits, dt: float) -> tuple[Vectors, Vectors]:
    """What acts along the heading changes the speed, and what acts across it turns the bird."""
    speeds = np.clip(flyers.speeds + dot(accelerations, flyers.headings) * dt, limits.min_speed, limits.max_speed)
    sideways = across(accelerations, flyers.headings)
    turn = np.minimum(np.arctan2(length(sideways) * dt, speeds), limits.max_turn_rate * dt)
    headings = rotate_toward(flyers.headings, unit(sideways), turn)
    return headings * speeds, headings


def _flutter(
    flyers: Flyers, which: Indices, accelerations: Vectors, limits: Limits, world: World, dt: float
) -> tuple[Vectors, Vectors]:
    """Near a perch a bird can hover and move any way. As it slows, it levels and faces the way it will sit."""
    velocities = limit(flyers.velocities[:, which] + accelerations[:, which] * dt, limits.max_speed)
    headings, perches = flyers.headings[:, which], flyers.perches[which]
    wanted, seated = unit(velocities, headings), np.flatnonzero(perches >= 0)
    facings = world.perches.facings[:, perches[seated]]
    pace = smoothstep(0.05 * limits.cruise_speed, 0.6 * limits.cruise_speed, length(velocities[:, seated]))
    level = slew(facings, unit(wanted[:, seated] * HORIZONTAL, facings), np.pi * smoothstep(0, 0.4, pace))
    wanted[:, seated] = slew(level, wanted[:, seated], np.pi / 2 * pace**2)
    return velocities, slew(headings, wanted, FASTEST_PIVOT * dt)


def _bank(ups: Vectors, old_headings: Vectors, headings: Vectors, turning: Vectors, dt: float) -> Vectors:
    """Carry each back round with the heading, then roll it toward the lift that a coordinated turn needs.

    That gives `tan(bank) = lateral acceleration / g`. Rolling on from the last step means no flip in vertical flight.
    """
    halfway = unit(old_headings + headings)
    carried = ups - 2 * dot(ups, halfway) * halfway
    ups = unit(across(carried, headings), cross(headings, level_side(headings)))
    sides = cross(ups, headings)
    lift = GRAVITY * UP + turning * HORIZONTAL
    error = np.arctan2(dot(lift, sides), dot(lift, ups))
    # Straight up or down, no roll is better than another.
    error *= smoothstep(0, 0.4 * GRAVITY, length(across(lift, headings)))
    roll = np.clip(error * -math.expm1(-ROLL_RESPONSE * dt), -FASTEST_ROLL * dt, FASTEST_ROLL * dt)
    return rotate_toward(ups, sides, roll)
