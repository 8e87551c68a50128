"""Kinematic flight: a bird moves as it is steered, within its limits, and feels a little of its weight."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.integrator import Motion, SteeredBird
from flock3d.behaviors.integrators.motion import accelerate, banked_up
from flock3d.behaviors.integrators.wave_roll import wave_roll
from flock3d.behaviors.registry import integrator
from flock3d.behaviors.wingbeat import GRAVITY, effort_for
from flock3d.engine.values import Vector
from flock3d.engine.vectors import UP, dot, left_of, reject

FELT_WEIGHT = 0.5  # of gravity along the path; the wings make up the rest
LOST_LIFT = 0.15  # of gravity, in a vertical bank


@integrator(particle=False)
def kinematic(bird: SteeredBird, acceleration: Vector) -> Motion:
    speed, heading, lateral = accelerate(bird, acceleration + bird.in_plane(_felt_weight(bird)))
    if bird.settings.waves.enabled:  # a wave's roll is drawn as the bank of a sharp turn
        lateral = lateral + GRAVITY * np.tan(wave_roll(bird)) * left_of(heading)
    effort = effort_for(heading.y, dot(acceleration, heading))
    return Motion(heading * speed, heading, banked_up(bird, heading, lateral), effort)


def _felt_weight(bird: Bird) -> Vector:
    """Climbing costs speed, diving gains it, and a steep bank sinks."""
    climb = bird.heading.y
    bank_cosine = np.clip(bird.up.y / np.sqrt(1.00001 - climb * climb), 0, 1)
    felt = FELT_WEIGHT * climb * bird.heading + LOST_LIFT * (1 - bank_cosine) * reject(UP, bird.heading)
    return -GRAVITY * bird.settings.realism * felt
