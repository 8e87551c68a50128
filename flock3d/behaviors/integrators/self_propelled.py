"""Vicsek's self-propelled particles: a constant speed, along the heading that `flocking/vicsek.py` has set."""

import numpy as np

from flock3d.behaviors.integrator import Motion, SteeredBird
from flock3d.behaviors.integrators.motion import accelerate
from flock3d.behaviors.registry import integrator
from flock3d.engine.values import Vector
from flock3d.engine.vectors import cross, dot, left_of, length, normalize, polar_angle, reject, where


@integrator(particle=False)
def self_propelled(bird: SteeredBird, acceleration: Vector) -> Motion:
    """Any other request, such as to avoid a wall, deflects that heading. The turn rate limit still holds."""
    deflection = accelerate(bird, acceleration).heading - bird.heading
    wanted = normalize(bird.in_plane(bird.steered("vicsek_course") + deflection), bird.heading)
    lateral = reject(wanted, bird.heading)
    angle = polar_angle(length(lateral), dot(wanted, bird.heading))
    max_angle = bird.limits.max_turn_rate * bird.dt
    limited = np.cos(max_angle) * bird.heading + np.sin(max_angle) * normalize(lateral, left_of(bird.heading))
    heading = normalize(where(angle <= max_angle, wanted, limited), bird.heading)
    return Motion(heading * bird.limits.cruise_speed, heading, cross(heading, left_of(heading)), effort=0.5)
