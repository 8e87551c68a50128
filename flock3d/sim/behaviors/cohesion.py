"""Cohesion: stay with the flock."""

from flock3d.geometry.vectors import Vectors
from flock3d.sim.behaviors.situation import Situation

COHESION_GAIN = 1.6  # 1/s²


def cohere(now: Situation) -> Vectors:
    """Steer toward the centre of the visible flockmates; a lone bird feels nothing."""
    rule = now.scene.cohesion
    offsets = (
        now.world.box.shortest(now.whole.flock_center - now.flyers.positions)
        if rule.whole_flock
        else now.near.mean_offset
    )
    return rule.strength * COHESION_GAIN * offsets
