"""Wander: each bird's own correlated noise."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector, vec

HORIZONTAL_GAIN = 3.0  # m/s²
WANDER_GAIN = vec(HORIZONTAL_GAIN, 1.8, HORIZONTAL_GAIN)  # m/s²; birds wander less up and down
CORRELATION_TIME = 0.6  # s
WANDER_STATE = {"wander_noise": (0.0, 0.0, 0.0)}  # of unit variance on each axis


@behavior(
    state=WANDER_STATE, priority=10, color="#9aa0a8", purpose="by chance", on=lambda context: context.settings.noise
)
def wander(bird: Bird) -> Vector:
    return bird.settings.noise * WANDER_GAIN * ornstein_uhlenbeck(bird)


def ornstein_uhlenbeck(bird: Bird) -> Vector:
    """Advance the noise, and return its last value. Its variance and correlation time do not depend on `dt`."""
    decay = np.exp(-bird.dt / CORRELATION_TIME)
    kick = vec(bird.random(), bird.random(), bird.random()) - 0.5  # uniform, of variance 1/12; many sum to a normal
    bird.set(wander_noise=decay * bird.wander_noise + np.sqrt(12 * (1 - decay * decay)) * kick)
    return bird.wander_noise
