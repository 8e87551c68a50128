"""Turning an acceleration into motion, within the limits: speed, turn rate and banking."""

import math

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, Vectors, cross, dot, length, level_side, limit, slew, smoothstep, unit
from flock3d.sim.flyers import Flyers, Limits, State
from flock3d.world.world import World

GRAVITY = 9.81  # m/s²
ROLL_RESPONSE = 7.0  # 1/s
FASTEST_PIVOT = math.radians(540)  # per second, of a bird fluttering near its perch
SHARPEST_TURN = 1.2  # radians in one step, however long


def fly(flyers: Flyers, accelerations: Vectors, limits: Limits, world: World, dt: float) -> None:
    """What acts along the heading changes the speed, and what acts across it turns the bird."""
    along = dot(accelerations, flyers.headings)
    speeds = (flyers.speeds + along * dt).clip(limits.min_speed, limits.max_speed)
    sideways = accelerations - along * flyers.headings
    # The heading is tipped by the tangent of the turn. The small terms keep rounding from steering a bird at rest.
    most = math.tan(min(limits.max_turn_rate * dt, SHARPEST_TURN))
    sideways *= np.minimum(dt / (speeds + 1e-6), most / (length(sideways) + 1e-4 * limits.max_acceleration))
    headings = unit(flyers.headings + sideways)
    velocities, turning = headings * speeds, sideways * (speeds / dt)
    if not flyers.all_flying:
        near_perch = np.flatnonzero(~flyers.are(State.FLYING))
        fluttering = _flutter(flyers.glimpse(near_perch), accelerations.take(near_perch, 1), limits, world, dt)
        velocities[:, near_perch], headings[:, near_perch] = fluttering
        turning[:, near_perch] = 0
    flyers.ups[:] = _bank(flyers.ups, headings, turning, dt)
    flyers.velocities[:], flyers.headings[:] = velocities, headings
    velocities *= dt
    flyers.positions += velocities


def _flutter(
    flyers: Flyers, accelerations: Vectors, limits: Limits, world: World, dt: float
) -> tuple[Vectors, Vectors]:
    """Near a perch a bird can hover and move any way. As it slows, it levels and faces the way it will sit."""
    velocities = limit(flyers.velocities + accelerations * dt, limits.max_speed)
    wanted, seated = unit(velocities, flyers.headings), np.flatnonzero(flyers.perches >= 0)
    facings = world.perches.facings.take(flyers.perches[seated], 1)
    pace = smoothstep(0.05 * limits.cruise_speed, 0.6 * limits.cruise_speed, length(velocities)[seated])
    level = slew(facings, unit(wanted[:, seated] * HORIZONTAL, facings), np.pi * smoothstep(0, 0.4, pace))
    wanted[:, seated] = slew(level, wanted[:, seated], np.pi / 2 * pace**2)
    return velocities, slew(flyers.headings, wanted, min(FASTEST_PIVOT * dt, SHARPEST_TURN))


def _bank(ups: Vectors, headings: Vectors, lift: Vectors, dt: float) -> Vectors:
    """Carry each back round with the heading, then roll it toward the lift that a coordinated turn needs.

    That gives `tan(bank) = lateral acceleration / g`. Rolling on from the last step means no flip in vertical flight,
    where the lift has no side to pull to. `lift` comes in as the turning acceleration, and is overwritten.
    """
    lift[1] = GRAVITY
    sides = cross(ups, headings)
    roll = dot(lift, sides) * -math.expm1(-ROLL_RESPONSE * dt) / length(lift)
    return unit(cross(headings, sides) + roll * sides, lambda: cross(headings, level_side(headings)))
