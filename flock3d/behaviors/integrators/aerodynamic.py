"""Aerodynamic flight: lift along the up vector, drag, thrust and weight. Forces are per kilogram, so in m/s²."""

import math

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.integrator import Motion, SteeredBird
from flock3d.behaviors.integrators.airframe import Aerodynamics
from flock3d.behaviors.integrators.motion import accelerate
from flock3d.behaviors.integrators.wave_roll import is_rolling, wave_roll
from flock3d.behaviors.registry import integrator
from flock3d.behaviors.wingbeat import GRAVITY, LEVEL_EFFORT
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import TINY, UP, cross, dot, left_of, normalize, polar_angle, rotate_toward, where

AIR_DENSITY = 1.225  # kg/m³
MIN_LIFT_COEFFICIENT = -0.8
MAX_LIFT_COEFFICIENT = 1.6
PROFILE_DRAG = 0.045  # the drag coefficient with no lift
INDUCED_DRAG = 1 / (math.pi * 6 * 0.9)  # times the lift coefficient squared: aspect ratio 6, span efficiency 0.9
BRAKING_DRAG = 0.6  # the most that spread wings and tail add to the drag coefficient
ROLL_RESPONSE = 3.0  # 1/s; any quicker, and a bird would rock with every nudge from a neighbour
WAVE_ROLL_RESPONSE = 20.0  # 1/s
STALL_MARGIN = 1.15  # times the stall speed
STALL_RESPONSE = 4.0  # 1/s
MIN_THRUST_SPEED = 1.0  # m/s; thrust is power over speed, so it needs a cap


@integrator(particle=False)
def aerodynamic(bird: SteeredBird, acceleration: Vector) -> Motion:
    """A bird banks for the turn that is asked, but pulls no harder for it. So it sinks, unless it also asks to rise."""
    airframe = bird.settings.aerodynamics
    heading = bird.heading
    left = left_of(heading)
    skyward = cross(heading, left)
    sideways = dot(acceleration, left)
    up = _roll_toward(bird, GRAVITY * skyward + sideways * left)

    pressure = _dynamic_pressure(airframe, bird.airspeed)
    wanted_lift = GRAVITY * skyward.y + dot(acceleration, skyward)
    lift = np.clip(wanted_lift, pressure * MIN_LIFT_COEFFICIENT, pressure * MAX_LIFT_COEFFICIENT)
    side_force = airframe.direct_share * (sideways - lift * dot(up, left))
    drag = _drag(pressure, lift)
    max_thrust = airframe.max_power / np.maximum(bird.airspeed, MIN_THRUST_SPEED)
    forward = np.maximum(dot(acceleration, heading), _stall_protection(bird, wanted_lift))
    thrust = np.clip(drag + forward, -BRAKING_DRAG * pressure, max_thrust)

    force = lift * up + side_force * left + (thrust - drag) * heading - GRAVITY * UP
    speed, heading, _ = accelerate(bird, bird.in_plane(force))
    up = normalize(cross(heading, cross(up, heading)), cross(heading, left_of(heading)))
    return Motion(heading * speed + bird.in_plane(airframe.wind), heading, up, _effort(bird, thrust * speed))


def stall_speed(airframe: Aerodynamics, lift: Scalar = GRAVITY) -> Scalar:
    """The lowest airspeed, m/s, that gives a lift."""
    return np.sqrt(lift / (MAX_LIFT_COEFFICIENT * _dynamic_pressure(airframe, 1.0)))


def level_power(airframe: Aerodynamics, speed: Scalar) -> Scalar:
    """The power, W/kg, of straight and level flight."""
    return _drag(_dynamic_pressure(airframe, speed), GRAVITY) * speed


def _roll_toward(bird: SteeredBird, target: Vector) -> Vector:
    """The up vector after this step's roll."""
    wing = cross(bird.up, bird.heading)
    error = polar_angle(dot(target, wing), dot(target, bird.up))
    response: Scalar = ROLL_RESPONSE
    if bird.settings.waves.enabled:
        error = error + wave_roll(bird)
        response = where(is_rolling(bird), WAVE_ROLL_RESPONSE, response)
    max_roll = np.radians(bird.settings.aerodynamics.max_roll_rate) * bird.dt
    return rotate_toward(bird.up, wing, np.clip(error * -np.expm1(-response * bird.dt), -max_roll, max_roll))


def _stall_protection(bird: Bird, lift: Scalar) -> Scalar:
    """The least forward acceleration that keeps the bird fast enough for a lift."""
    safe_speed = STALL_MARGIN * stall_speed(bird.settings.aerodynamics, np.maximum(lift, GRAVITY))
    return GRAVITY * bird.heading.y + STALL_RESPONSE * (safe_speed - bird.airspeed)


def _dynamic_pressure(airframe: Aerodynamics, speed: Scalar) -> Scalar:
    """Times wing area over mass, m/s²: the force for a coefficient of 1."""
    return AIR_DENSITY / 2 * speed * speed * (airframe.wing_area / airframe.mass)


def _drag(pressure: Scalar, lift: Scalar) -> Scalar:
    return PROFILE_DRAG * pressure + INDUCED_DRAG * lift * lift / (pressure + TINY)


def _effort(bird: SteeredBird, power: Scalar) -> Scalar:
    """Relative to level flight at cruise speed. Power goes as the square of the stroke's amplitude."""
    cruise_speed = np.maximum(bird.limits.cruise_speed, MIN_THRUST_SPEED)
    cruise_power = level_power(bird.settings.aerodynamics, cruise_speed)
    effort = np.minimum(LEVEL_EFFORT * np.sqrt(np.maximum(power, 0) / cruise_power), 1)
    # A bird rolls on spread wings, which is what makes a wave's band dark.
    return where(wave_roll(bird) != 0, 0.0, effort) if bird.settings.waves.enabled else effort
