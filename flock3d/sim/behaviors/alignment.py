"""Alignment: fly as the neighbours do."""

from flock3d.geometry.vectors import Vectors
from flock3d.sim.behaviors.situation import Situation

ALIGNMENT_GAIN = 2.5  # 1/s


def align(now: Situation) -> Vectors:
    """Steer toward the mean velocity of the visible flockmates, but never past it in one step."""
    return min(now.scene.alignment.strength * ALIGNMENT_GAIN, 1 / now.dt) * now.near.velocity_difference
