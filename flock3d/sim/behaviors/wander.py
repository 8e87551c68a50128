"""Noise: each bird's own whims."""

import math

import numpy as np

from flock3d.geometry.vectors import Vectors, column
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flyers import Flyers

WANDER_GAIN = column((3.0, 1.8, 3.0))  # m/s²; birds stray less up and down
WHIM_LASTS = 0.6  # s
JOLT_DEVIATION = 2**16 / math.sqrt(12)  # of evenly spread 16-bit integers


def wander(now: Situation) -> Vectors | None:
    return now.scene.flock.noise * WANDER_GAIN * now.flyers.whims if now.scene.flock.noise else None


def change_whims(flyers: Flyers, random: np.random.Generator, dt: float, afresh: bool) -> None:
    """An Ornstein-Uhlenbeck step, with the same variance and memory at any `dt`; or, `afresh`, with no memory."""
    if afresh:
        flyers.whims[:] = random.standard_normal(flyers.whims.shape, np.float32)
        return
    # Evenly spread integers are ten times cheaper than normal numbers, and many add up to one.
    jolts = random.bit_generator.random_raw(len(flyers)).view(np.int16)[: flyers.whims.size].reshape(3, -1)
    kept = math.exp(-dt / WHIM_LASTS)
    flyers.whims *= kept
    flyers.whims += jolts * np.float32(math.sqrt(1 - kept**2) / JOLT_DEVIATION)
