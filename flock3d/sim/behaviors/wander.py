"""Noise: each bird's own whims."""

import math

import numpy as np

from flock3d.geometry.vectors import Vectors, column
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import Flyers

WANDER_GAIN = column((3.0, 1.8, 3.0))  # m/s²; birds stray less up and down
WHIM_LASTS = 0.6  # s


def wander(now: Situation) -> Vectors:
    return now.scene.flock.noise * WANDER_GAIN * now.flyers.whims


def change_whims(flyers: Flyers, random: np.random.Generator, dt: float) -> None:
    """An exact Ornstein-Uhlenbeck step, so the whims are as strong and as lasting at any `dt`."""
    kept = math.exp(-dt / WHIM_LASTS)
    flyers.whims = kept * flyers.whims + math.sqrt(1 - kept**2) * random.standard_normal(flyers.whims.shape, np.float32)
