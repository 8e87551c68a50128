"""Aerodynamic flight: lift along the bird's back, drag, thrust and weight. Forces are for each kilogram, so in m/s²."""

import math

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.hunting.waves import is_in_a_wave, roll_of
from flock3d.behaviors.integrators import GRAVITY
from flock3d.behaviors.integrators.airframe import Aerodynamics
from flock3d.behaviors.integrators.motion import course_after, move
from flock3d.behaviors.wingbeat import LEVEL_EFFORT
from flock3d.engine.batch import Batch
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import TINY, UP, angle_of, cross, dot, left_of, normalize, rotate_toward, where

AIR_DENSITY = 1.225  # kg/m³
LIFT_COEFFICIENTS = (-0.8, 1.6)  # the least and the most
PROFILE_DRAG = 0.045  # the coefficient with no lift
INDUCED_DRAG = 1 / (math.pi * 6 * 0.9)  # times the lift coefficient squared: an aspect ratio of 6, 90% efficient
BRAKING_DRAG = 0.6  # the most that spread wings and tail add to the coefficient
ROLL_RESPONSE = 3.0  # 1/s; any quicker, and it would rock with every nudge from a neighbour
SNAP_RESPONSE = 20.0  # 1/s, into a wave's roll and out of it
STALL_MARGIN = 1.15  # times the speed at which it would stall
STALL_RESPONSE = 4.0  # 1/s
SLOWEST = 1.0  # m/s; below this, power gives no more thrust


def fly(batch: Batch) -> None:
    """A bird banks for the turn that is asked, but pulls no harder for it. So it sinks, unless it also asks to rise."""
    if not batch.only(batch.new("state") == State.FLYING):
        return
    bird, granted = Bird(batch, "fly"), batch.new("acceleration")
    body, heading, left = bird.settings.aerodynamics, bird.heading, left_of(bird.heading)
    skyward, sideways = cross(heading, left), dot(granted, left)
    up = _rolled(bird, toward=GRAVITY * skyward + sideways * left)

    pressure = _pressure(body, bird.airspeed)
    least, most = (pressure * coefficient for coefficient in LIFT_COEFFICIENTS)
    wanted_lift = GRAVITY * skyward.y + dot(granted, skyward)
    lift = np.clip(wanted_lift, least, most)
    direct = body.direct_share * (sideways - lift * dot(up, left))
    drag, strongest = _drag(pressure, lift), body.max_power / np.maximum(bird.airspeed, SLOWEST)
    forward = np.maximum(dot(granted, heading), _against_stalling(bird, wanted_lift))
    thrust = np.clip(drag + forward, -BRAKING_DRAG * pressure, strongest)

    force = lift * up + direct * left + (thrust - drag) * heading - GRAVITY * UP
    speed, heading, _ = course_after(bird, bird.in_plane(force))
    up = normalize(cross(heading, cross(up, heading)), cross(heading, left_of(heading)))
    move(bird, heading * speed + bird.in_plane(body.wind), heading, up, _effort(bird, thrust * speed))


def stall_speed(body: Aerodynamics, lift: Scalar = GRAVITY) -> Scalar:
    """The slowest that gives that lift."""
    return np.sqrt(lift / (LIFT_COEFFICIENTS[1] * _pressure(body, 1.0)))


def _rolled(bird: Bird, toward: Vector) -> Vector:
    """Its back after this step's roll."""
    wing = cross(bird.up, bird.heading)
    wanted = angle_of(dot(toward, wing), dot(toward, bird.up))
    response: Scalar = ROLL_RESPONSE
    if bird.settings.waves.enabled:
        wanted, response = wanted + roll_of(bird), where(is_in_a_wave(bird), SNAP_RESPONSE, response)
    most = np.radians(bird.settings.aerodynamics.max_roll_rate) * bird.dt
    return rotate_toward(bird.up, wing, np.clip(wanted * -np.expm1(-response * bird.dt), -most, most))


def _against_stalling(bird: Bird, lift: Scalar) -> Scalar:
    """The least forward acceleration, whatever is asked: it keeps the speed at which the wings can give that lift."""
    safe_speed = STALL_MARGIN * stall_speed(bird.settings.aerodynamics, np.maximum(lift, GRAVITY))
    return GRAVITY * bird.heading.y + STALL_RESPONSE * (safe_speed - bird.airspeed)


def _pressure(body: Aerodynamics, speed: Scalar) -> Scalar:
    """The force for a coefficient of 1."""
    return AIR_DENSITY / 2 * speed * speed * (body.wing_area / body.mass)


def _drag(pressure: Scalar, lift: Scalar) -> Scalar:
    return PROFILE_DRAG * pressure + INDUCED_DRAG * lift * lift / (pressure + TINY)


def _effort(bird: Bird, power: Scalar) -> Scalar:
    """Against the power of level flight at its cruise speed. That goes as the square of the stroke."""
    cruise_speed = np.maximum(bird.limits.cruise_speed, SLOWEST)
    level = _drag(_pressure(bird.settings.aerodynamics, cruise_speed), GRAVITY) * cruise_speed
    effort = np.minimum(LEVEL_EFFORT * np.sqrt(np.maximum(power, 0) / level), 1)
    # It rolls on spread wings, which is what makes the band dark.
    return where(roll_of(bird) != 0, 0.0, effort) if bird.settings.waves.enabled else effort
