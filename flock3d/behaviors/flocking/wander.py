"""Wander: each bird's own noise."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector, vec

WANDER_GAIN = vec(3.0, 1.8, 3.0)  # m/s²; birds stray less up and down
MEMORY = 0.6  # s
WANDER_NOISE = {"wander_noise": (0.0, 0.0, 0.0)}  # of unit variance on each axis


@behavior(state=WANDER_NOISE, priority=10, color="#9aa0a8", label="noise", on=lambda context: context.settings.noise)
def wander(bird: Bird) -> Vector:
    return bird.settings.noise * WANDER_GAIN * drifting_noise(bird)


def drifting_noise(bird: Bird) -> Vector:
    """An Ornstein-Uhlenbeck process, with the same variance and memory at any `dt`. Even jolts add up to normal."""
    kept = np.exp(-bird.dt / MEMORY)
    jolt = vec(bird.random(), bird.random(), bird.random()) - 0.5
    bird.set(wander_noise=kept * bird.wander_noise + np.sqrt(12 * (1 - kept * kept)) * jolt)
    return bird.wander_noise
