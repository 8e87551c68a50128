"""Cohesion: stay with the flock."""

from flock3d.geometry.vectors import Vectors
from flock3d.sim.behaviors.situation import Situation

COHESION_GAIN = 1.6  # 1/s²


def cohere(now: Situation) -> Vectors:
    """Steer toward the centre of the visible flockmates; a lone bird feels nothing."""
    return now.scene.cohesion.strength * COHESION_GAIN * now.near.mean_offset
